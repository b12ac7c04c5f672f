"""Commands for saved fights: `fights`, `log`, `export`, `import` and `delete`."""

import sys
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from roundkeeper.cli.arguments import FightArgument, JsonFlag, YesFlag, argument, flag
from roundkeeper.cli.opening import home
from roundkeeper.cli.output import print_json, say, show, table, tell_notice
from roundkeeper.cli.streams import agrees, tell
from roundkeeper.cli.table.ink import STRONG, ink
from roundkeeper.cli.table.printer import Printer, summary_json
from roundkeeper.engine.errors import Malformed, NotFound, RoundkeeperError
from roundkeeper.engine.game import AnyGame
from roundkeeper.engine.views import GM, SPECTATOR
from roundkeeper.engine.words import counted
from roundkeeper.registry import find_game, game_names
from roundkeeper.service.fights import DeleteFight
from roundkeeper.service.importing import LARGEST_IMPORT, Import
from roundkeeper.service.library import FightSummary
from roundkeeper.service.service import THE_GM
from roundkeeper.text.campaigns import last_word


def _fight_json(one: FightSummary) -> dict[str, object]:
    updated = datetime.fromtimestamp(one.updated).astimezone().isoformat(timespec="seconds")
    about = {"fight": one.id, "game": one.game, "title": one.title, "outcome": one.outcome or None}
    return {**about, "rounds": one.round, "finished": one.finished, "updated": updated}


def _fight_row(one: FightSummary, game: AnyGame | None) -> list[object]:
    played = f"{datetime.fromtimestamp(one.updated):%Y-%m-%d %H:%M}"
    title, word = (game.title, game.round_word) if game else (one.game, "round")
    return [
        one.id,
        one.title,
        title,
        f"{word} {one.round}",
        one.outcome if one.finished else "under way",
        played,
    ]


def fights(as_json: JsonFlag = False) -> None:
    with home(to_read=True) as service:
        saved = service.read.fights()
    games = {name: find_game(name) for name in {one.game for one in saved} if name in game_names()}
    if as_json:
        print_json(list(map(_fight_json, saved)))
    elif saved:
        rows = [_fight_row(one, games.get(one.game)) for one in saved]
        show(table(["Fight", "Title", "Game", "Reached", "Outcome", "Last played"], rows, [0]))
    else:
        say("There are no saved fights. `roundkeeper examples` lists some to play.")
    for game in games.values():
        tell_notice(game)


def log(
    fight: FightArgument,
    public: Annotated[bool, flag("--public", "Only what the players may read.")] = False,
    as_json: JsonFlag = False,
) -> None:
    with home(to_read=True) as service:
        reader, printer = service.read.fight(fight), Printer(as_json)
        tell_notice(reader.game)
        printer.follow(reader.log(SPECTATOR if public else GM))
        if as_json:
            print_json(summary_json(reader))
        elif reader.finished:
            printer.show([ink(last_word(reader, service.read.campaign_of(reader.id)), STRONG)])


def export(fight: FightArgument, as_json: JsonFlag = False) -> None:
    """It holds the seed and every secret, so it is for the GM."""
    with home(to_read=True) as service:
        print(service.read.export_fight(fight))


def _read_export(file: str) -> bytes:
    """From a file, or from standard input for `-`. A byte past the limit is enough to have it refused."""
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
    file: Annotated[str, argument("FILE", "An export, or - for standard input.")],
    name: Annotated[str, typer.Option(help="Another name for a campaign.")] = "",
    as_json: JsonFlag = False,
) -> None:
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
    """It asks first."""
    with home() as service:
        question = f"Delete fight {fight}, '{service.read.title(fight)}', for good?"
        if not yes and not agrees(question):
            tell("It has been kept.")
            raise typer.Exit(1)
        service.execute(THE_GM.at(fight), DeleteFight())
    print_json({"deleted": fight}) if as_json else say(f"Fight {fight} is deleted.")
