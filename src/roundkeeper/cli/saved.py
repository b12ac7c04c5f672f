"""Commands for saved fights: `fights`, `log`, `export`, `import` and `delete`."""

import sys
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from roundkeeper.cli.arguments import FightArgument, JsonFlag, YesFlag
from roundkeeper.cli.opening import home
from roundkeeper.cli.output import print_json, say, show, table, tell, tell_notice
from roundkeeper.cli.streams import agrees
from roundkeeper.engine.errors import Malformed, NotFound, RoundkeeperError
from roundkeeper.engine.words import counted


def fights(as_json: JsonFlag = False) -> None:
    """List the saved fights, the most recently played first."""
    from roundkeeper.registry import find_game, game_names

    with home(to_read=True) as service:
        saved = [(one, datetime.fromtimestamp(one.updated).astimezone()) for one in service.read.fights()]
    games = {name: find_game(name) for name in {one.game for one, _ in saved} if name in game_names()}
    if as_json:
        print_json(
            [
                {"fight": one.id, "game": one.game, "title": one.title, "outcome": one.outcome or None}
                | {
                    "rounds": one.round,
                    "finished": one.finished,
                    "updated": when.isoformat(timespec="seconds"),
                }
                for one, when in saved
            ]
        )
    elif saved:
        titles = {name: game.title for name, game in games.items()}
        rows = [
            (
                one.id,
                one.title,
                titles.get(one.game, one.game),
                one.round,
                one.outcome if one.finished else "under way",
                f"{when:%Y-%m-%d %H:%M}",
            )
            for one, when in saved
        ]
        show(table(["Fight", "Title", "Game", "Round", "Outcome", "Last played"], rows, [0, 3]))
    else:
        say("There are no saved fights. `roundkeeper examples` lists some to play.")
    for game in games.values():
        tell_notice(game)


def log(
    fight: FightArgument,
    public: Annotated[bool, typer.Option("--public", help="Only what the players may read.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Print all that has happened in a fight, each line with its rule."""
    from roundkeeper.cli.table.ink import STRONG, ink
    from roundkeeper.cli.table.printer import Printer, summary_json
    from roundkeeper.engine.views import GM, SPECTATOR
    from roundkeeper.text.campaigns import last_word

    with home(to_read=True) as service:
        reader, printer = service.read.fight(fight), Printer(as_json)
        tell_notice(reader.game)
        printer.follow(reader.log(SPECTATOR if public else GM))
        if as_json:
            print_json(summary_json(reader))
        elif reader.finished:
            printer.show([ink(last_word(reader, service.read.campaign_of(reader.id)), STRONG)])


def export(fight: FightArgument, as_json: JsonFlag = False) -> None:
    """Write a whole fight to standard output as JSON.

    It holds the seed and every secret, so it is for the GM.
    """
    with home(to_read=True) as service:
        print(service.read.export_fight(fight))


def _read_export(file: str) -> bytes:
    """From a file, or from standard input for `-`. A byte past the limit is enough to have it refused."""
    from roundkeeper.service.importing import LARGEST_IMPORT

    if file == "-":
        return sys.stdin.buffer.read(LARGEST_IMPORT + 1)
    try:
        with Path(file).open("rb") as stream:
            return stream.read(LARGEST_IMPORT + 1)
    except (FileNotFoundError, ValueError):
        raise NotFound(f"There is no file '{file[:300]}'.") from None
    except OSError as error:
        raise RoundkeeperError(f"'{file[:300]}' cannot be read: {error.strerror}.") from None


def import_(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="An export, or - for standard input.", show_default=False)
    ],
    name: Annotated[str, typer.Option(help="Another name for a campaign.", show_default=False)] = "",
    as_json: JsonFlag = False,
) -> None:
    """Store an export as a new fight, or as a new campaign."""
    from roundkeeper.service.importing import Import
    from roundkeeper.service.service import THE_GM

    if file.lower().endswith((".yaml", ".yml")):
        raise Malformed(
            "An export is JSON. An encounter needs no importing: `roundkeeper play FILE` runs it."
        )
    with home() as service:
        made = service.execute(THE_GM, Import(_read_export(file), name))
        if made.campaign:
            campaign = service.read.campaign(made.campaign)
            told = f"Imported {campaign.name}, with {counted(len(campaign.fights), 'fight')}."
            print_json({"campaign": campaign.name}) if as_json else say(told)
        else:
            fight = service.read.fight(made.fight)
            tell_notice(fight.game)
            told = f"'{fight.title}' is now fight {fight.id}. `roundkeeper resume {fight.id}` opens it."
            print_json({"fight": fight.id}) if as_json else say(told)


def delete(fight: FightArgument, yes: YesFlag = False, as_json: JsonFlag = False) -> None:
    """Delete a saved fight for good. It asks first."""
    from roundkeeper.service.fights import DeleteFight
    from roundkeeper.service.service import THE_GM

    with home() as service:
        question = f"Delete fight {fight}, '{service.read.title(fight)}', for good?"
        if not yes and not agrees(question):
            tell("It has been kept.")
            raise typer.Exit(1)
        service.execute(THE_GM.at(fight), DeleteFight())
    print_json({"deleted": fight}) if as_json else say(f"Fight {fight} is deleted.")
