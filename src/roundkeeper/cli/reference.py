"""Commands that tell about the games: `examples`, `new`, `rules` and `schema`."""

from typing import Annotated

from roundkeeper.cli.arguments import JsonFlag, argument, flag, option
from roundkeeper.cli.output import print_json, say, show, table, tell_notice, text
from roundkeeper.cli.table.cards import draw_rule
from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.game import AnyGame
from roundkeeper.engine.words import listed
from roundkeeper.files import example_names, json_schema, load_file
from roundkeeper.files.loading import read_title
from roundkeeper.registry import find_game, game_names
from roundkeeper.text.rulebook import Entry, find_rules, rule_json, rules_markdown, switches

GameArgument = Annotated[str, argument("GAME", "A game's name, as `examples` lists it.")]
EditionOption = Annotated[str, option("NAME", "An edition of the game.")]


def _game(name: str) -> AnyGame:
    if not name:
        raise Malformed(f"Say which game: {listed(game_names(), 'or')}.")
    return find_game(name)


def examples(as_json: JsonFlag = False) -> None:
    """Any command takes one by name in place of a file."""
    found = [(name, find_game(game), read_title(name)) for name, game in example_names()]
    if as_json:
        print_json([{"name": name, "game": game.name, "title": title} for name, game, title in found])
    else:
        rows = [[text(name, "bold"), game.title, title] for name, game, title in found]
        show(table(["Example", "Game", "Title"], rows))
    for game in dict.fromkeys(game for _, game, _ in found):
        tell_notice(game)


def new(game: GameArgument = "", edition: EditionOption = "", as_json: JsonFlag = False) -> None:
    """Keep it with `roundkeeper new pause > ambush.yaml`."""
    found = _game(game)
    tell_notice(found)
    starter = found.starter_for(edition) if edition else found.starter
    print_json({"game": found.name, "text": starter}) if as_json else say(starter.rstrip("\n"))


def rules(
    game: GameArgument = "",
    rule: Annotated[str, argument("[ID]", "A rule's id, or words to look for.")] = "",
    encounter: Annotated[str, option("FILE", "Show this encounter's edition, and its switches.")] = "",
    edition: EditionOption = "",
    markdown: Annotated[bool, flag("--markdown", "Print a page of Markdown.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Each is from the book or our ruling, and automatic or left to the GM."""
    loaded = load_file(encounter) if encounter else None
    found = loaded.game if loaded is not None and not game else _game(game)
    if loaded is not None and loaded.game is not found:
        raise Malformed(f"'{encounter}' is for {loaded.game.title}, not {found.title}.")
    if loaded is not None and edition:
        raise Malformed("Give --encounter or --edition, not both.")
    edition = found.edition(loaded.sheet.edition_name() if loaded else edition).name
    chosen = find_rules(found, rule, edition) if rule else found.rules_of(edition).values()
    entries = [Entry(one, switches(found, one, loaded)) for one in chosen]
    if as_json:
        tell_notice(found)
        print_json([rule_json(entry) for entry in entries], indent=2)
    elif markdown:
        say(rules_markdown(found, entries, edition))
    else:
        preface = filter(None, ["" if rule else found.credit, found.notice])
        show(*(text(f"{words}\n") for words in preface), *map(draw_rule, entries))


def schema(game: GameArgument = "", as_json: JsonFlag = False) -> None:
    found = _game(game)
    tell_notice(found)
    print_json(json_schema(found), indent=2)
