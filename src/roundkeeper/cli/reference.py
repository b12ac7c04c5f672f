"""Commands that tell about the games: `examples`, `new`, `rules` and `schema`."""

from typing import TYPE_CHECKING, Annotated

import typer

from roundkeeper.cli.arguments import GameArgument, JsonFlag
from roundkeeper.cli.output import print_json, say, show, table, tell_notice, text
from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.words import listed

if TYPE_CHECKING:
    from roundkeeper.engine.game import AnyGame


def _game(name: str) -> "AnyGame":
    from roundkeeper.registry import find_game, game_names

    if not name:
        raise Malformed(f"Say which game: {listed(game_names(), 'or')}.")
    return find_game(name)


def examples(as_json: JsonFlag = False) -> None:
    """List the bundled encounters. Any command takes one by name in place of a file."""
    from roundkeeper.files import example_names
    from roundkeeper.files.loading import read_title
    from roundkeeper.registry import find_game

    found = [(name, find_game(game), read_title(name)) for name, game in example_names()]
    if as_json:
        print_json([{"name": name, "game": game.name, "title": title} for name, game, title in found])
    else:
        rows = [[text(name, "bold"), game.title, title] for name, game, title in found]
        show(table(["Example", "Game", "Title"], rows))
    for game in dict.fromkeys(game for _, game, _ in found):
        tell_notice(game)


def new(game: GameArgument = "", as_json: JsonFlag = False) -> None:
    """Print a commented encounter file to start from.

    Keep it with `roundkeeper new pause > ambush.yaml`.
    """

    found = _game(game)
    tell_notice(found)
    if as_json:
        print_json({"game": found.name, "text": found.starter})
    else:
        say(found.starter.rstrip("\n"))


def rules(
    game: GameArgument = "",
    rule: Annotated[
        str, typer.Argument(metavar="[ID]", help="A rule's id, or words to look for.", show_default=False)
    ] = "",
    encounter: Annotated[
        str,
        typer.Option(
            metavar="FILE", help="Show the switches as this encounter sets them.", show_default=False
        ),
    ] = "",
    markdown: Annotated[bool, typer.Option("--markdown", help="Print a page of Markdown.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """List a game's rules. Each is from the book or our ruling, and automatic or left to the GM."""
    from roundkeeper.cli.table.cards import draw_rule
    from roundkeeper.files import load_file
    from roundkeeper.text.rulebook import Entry, find_rules, rule_json, rules_markdown, switches

    found = _game(game)
    loaded = load_file(encounter) if encounter else None
    if loaded is not None and loaded.game is not found:
        raise Malformed(f"'{encounter}' is for {loaded.game.title}, not {found.title}.")
    chosen = find_rules(found, rule) if rule else found.rules.values()
    entries = [Entry(one, switches(found, one, loaded)) for one in chosen]
    if as_json:
        tell_notice(found)
        print_json([rule_json(entry) for entry in entries], indent=2)
    elif markdown:
        say(rules_markdown(found, entries))
    else:
        preface = filter(None, ["" if rule else found.credit, found.notice])
        show(*(text(f"{words}\n") for words in preface), *map(draw_rule, entries))


def schema(game: GameArgument = "", as_json: JsonFlag = False) -> None:
    """Print the JSON Schema of a game's encounter files."""
    from roundkeeper.files import json_schema

    found = _game(game)
    tell_notice(found)
    print_json(json_schema(found), indent=2)
