"""Commands for saved fights: `fights`, `log`, `export`, `import` and `delete`."""

import json
import sys
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from roundkeeper.cli.arguments import FightArgument, JsonFlag, YesFlag
from roundkeeper.cli.output import print_json, say, show, table, tell, tell_notice
from roundkeeper.cli.streams import agrees
from roundkeeper.engine.errors import Malformed, NotFound, RoundkeeperError


def fights(as_json: JsonFlag = False) -> None:
    """List the saved fights, the most recently played first."""
    from roundkeeper.registry import find_game, game_names
    from roundkeeper.store.database import Database
    from roundkeeper.store.fights import list_fights

    with Database.at_home_to_read() as database:
        saved = [(one, datetime.fromtimestamp(one.updated).astimezone()) for one in list_fights(database)]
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
    from roundkeeper.cli.table.printer import Printer, summary_json, verdict
    from roundkeeper.engine.views import GM, SPECTATOR
    from roundkeeper.live.reader import FightReader
    from roundkeeper.store.database import Database

    with Database.at_home_to_read() as database:
        reader, printer = FightReader(database, fight), Printer(as_json)
        tell_notice(reader.game)
        printer.follow(reader.log(SPECTATOR if public else GM))
        if as_json:
            print_json(summary_json(reader))
        elif reader.finished:
            printer.show([ink(verdict(reader), STRONG)])


def export(fight: FightArgument, as_json: JsonFlag = False) -> None:
    """Write a whole fight to standard output as JSON.

    It holds the seed and every secret, so it is for the GM.
    """
    from roundkeeper.live.archive import export_fight
    from roundkeeper.live.reader import FightReader
    from roundkeeper.store.database import Database

    with Database.at_home_to_read() as database:
        print_json(json.loads(export_fight(FightReader(database, fight))))


def read_export(file: str) -> bytes:
    """From a file, or from standard input for `-`. A byte past the limit is enough to have it refused."""
    from roundkeeper.live.archive import LARGEST_IMPORT

    if file == "-":
        return sys.stdin.buffer.read(LARGEST_IMPORT + 1)
    try:
        with Path(file).open("rb") as stream:
            return stream.read(LARGEST_IMPORT + 1)
    except (FileNotFoundError, ValueError):
        raise NotFound(f"There is no file '{file[:300]}'.") from None
    except OSError as error:
        raise RoundkeeperError(f"'{file[:300]}' cannot be read: {error.strerror}.") from None


def _format_of(data: bytes) -> object:
    """Whatever is wrong with an export is for its reader to say."""
    try:
        return json.loads(data)["format"]
    except (ValueError, LookupError, TypeError, RecursionError):
        return None


def import_(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="An export, or - for standard input.", show_default=False)
    ],
    name: Annotated[str, typer.Option(help="Another name for a campaign.", show_default=False)] = "",
    as_json: JsonFlag = False,
) -> None:
    """Store an export as a new fight, or as a new campaign."""
    from roundkeeper.live.archive import import_fight
    from roundkeeper.live.campaigns import archive as campaigns
    from roundkeeper.store.database import Database

    if file.lower().endswith((".yaml", ".yml")):
        raise Malformed(
            "An export is JSON. An encounter needs no importing: `roundkeeper play FILE` runs it."
        )
    data = read_export(file)
    with Database.at_home() as database:
        if _format_of(data) == campaigns.FORMAT:
            name = campaigns.import_campaign(database, data, name).name
            if as_json:
                print_json({"campaign": name})
            else:
                say(f"The campaign '{name}' is stored.")
            return
        fight = import_fight(database, data)
        tell_notice(fight.game)
        if as_json:
            print_json({"fight": fight.id})
        else:
            say(f"'{fight.title}' is now fight {fight.id}. `roundkeeper resume {fight.id}` opens it.")


def delete(fight: FightArgument, yes: YesFlag = False, as_json: JsonFlag = False) -> None:
    """Delete a saved fight for good. It asks first."""
    from roundkeeper.store.database import Database
    from roundkeeper.store.fights import FightRows

    with Database.at_home() as database:
        # By its rows, so that a fight too damaged to open can still be deleted.
        rows = FightRows(database, fight)
        if not yes and not agrees(f"Delete fight {rows.id}, '{rows.title}', for good?"):
            tell("It has been kept.")
            raise typer.Exit(1)
        with database.transaction():
            rows.delete()
    if as_json:
        print_json({"deleted": rows.id})
    else:
        say(f"Fight {rows.id} is deleted.")
