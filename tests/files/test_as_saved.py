"""A file as people really save or type it gives the same fight as a clean one."""

import codecs
import json
import re
import unicodedata

import pytest
from ruamel.yaml import YAML

from roundkeeper.files import parse_encounter
from tests.files.samples import GAMES, PLAIN, changed, opening, sample

DATA = YAML(typ="safe").load(PLAIN)

SAVED = {
    "utf-8 with a mark": PLAIN.encode("utf-8-sig"),
    "utf-16": PLAIN.encode("utf-16"),
    "utf-16, big-endian": codecs.BOM_UTF16_BE + PLAIN.encode("utf-16-be"),
    "utf-16 with no mark": PLAIN.encode("utf-16-le"),
    "utf-16, big-endian with no mark": PLAIN.encode("utf-16-be"),
    "utf-32": PLAIN.encode("utf-32"),
    "utf-32, big-endian": codecs.BOM_UTF32_BE + PLAIN.encode("utf-32-be"),
    "utf-8 after much ascii": ("# Notes\n" * 50_000 + PLAIN).encode(),
    "windows-1252 after much ascii": ("# Notes\n" * 50_000 + PLAIN).encode("cp1252"),
    "windows-1252": PLAIN.encode("cp1252"),
    "crlf": PLAIN.replace("\n", "\r\n"),
    "cr": PLAIN.replace("\n", "\r"),
    "separate accents": unicodedata.normalize("NFD", PLAIN),
    "non-breaking spaces": PLAIN.replace(" ", "\u00a0"),
    "tabs": PLAIN.replace("  ", "\t"),
    "a tab for two spaces on one line": changed("  - name: Mara", "\t- name: Mara"),
    "a tab for four spaces on one line": changed("    type", "\ttype"),
    "a tab for each four spaces": PLAIN.replace("    ", "\t"),
    "a tab after a dash": changed("  - name: Mara", "  -\tname: Mara"),
    "a line of only a tab": changed("enemies:", "\t\nenemies:"),
    "document marks": f"---\n{PLAIN}...\n---\n",
    "pasted from a chat": f"```yaml\n{PLAIN}```\n",
    "curly quotes": changed('"One', "\u201cOne", '."', ".\u201d", "Mara", "\u2018Mara\u2019"),
    "dashes made bullets": changed("  - ", "  \u2013 "),
    "json": json.dumps(DATA),
    "json with tabs": json.dumps(DATA, indent="\t", ensure_ascii=False),
    "json with comments": "// Ours\n" + json.dumps(DATA, indent=1).replace("\n", "\n  // Mind this\n", 2),
    "json that names its schema": json.dumps({"$schema": "pause.schema.json"} | DATA),
    "json with a last comma": json.dumps(DATA)[:-1] + ",}",
    "json with no spaces": json.dumps(DATA, separators=(",", ":")),
    "capitals": changed("game: pause", "GAME: Pause", "type: lesser", "Type: LESSER", "str:", "STR:"),
    "spaces between words": changed("needs_clues", "Needs Clues"),
    "hyphens between words": changed("needs_clues", "needs-clues"),
    "a full stop after a term": changed("game: pause", "game: Pause.", "lesser", "lesser."),
    "synonyms": changed("str:", "strength:", "type:", "profile:"),
    "numbers in quotes": changed("width: 40", 'width: "40"', "[5, 10]", "['5', '10']"),
    "a list as one line": changed("[Braced]", "braced", "[5, 10]", "5, 10"),
    "scores as one line": re.sub(r"\{str.*", "STR 4 AGI 2, HEA 3, KNO 2; SOC 1, PER 3", PLAIN),
    "ranks as a list": changed("{exchange: 2}", "[Exchange 2]"),
    "a position by its axes": changed("[5, 10]", "{y: 10, x: 5}"),
    "no space after a colon in braces": changed("str: 4", "str:4"),
    "keys with no value": changed("enemies:", "notes:\nrules: ~\nenemies:", "break:", "  -\nbreak:"),
}


@pytest.mark.parametrize("form", SAVED)
def test_it_gives_the_same_fight(form):
    assert opening(SAVED[form]) == opening(PLAIN)


@pytest.mark.parametrize("game", GAMES)
def test_every_game_takes_keys_in_capitals_numbers_in_quotes_and_json(game):
    text = sample(game)
    shouted = re.sub(r"\b([a-z_]+):(?=\s)", lambda key: key[0].upper().replace("_", " "), text)
    in_quotes = re.sub(r": ([0-9]+)\b", r': "\1"', text)
    as_json = json.dumps(YAML(typ="safe").load(text))
    assert opening(shouted) == opening(in_quotes) == opening(as_json) == opening(text)


@pytest.mark.parametrize(
    ("game", "clean", "typed"),
    [
        ("paper-story", '["Weakness (Fire, +2)"]', "[Weakness (Fire, +2)]"),
        ("paper-story", '["Weakness (Fire, +2)"]', "Weakness (Fire, +2)"),
        ("paper-story", "defense:", "defence:"),
        ("paper-story", "specialisations:", "specializations:"),
        ("paper-story", "[attack booster, reviver, fire burst]", "Attack-Booster, REVIVER, fire burst"),
        ("paper-story", "[attack booster, reviver, fire burst]", "attack_booster, reviver, fire burst"),
        ("action-points", "armor:", "armour:"),
        ("action-points", "game: action-points", "game: Action Points"),
    ],
)
def test_game_terms_match_in_any_spelling(game, clean, typed):
    assert opening(changed(clean, typed, text=sample(game))) == opening(sample(game))


@pytest.mark.parametrize("name", ["No", "007", "1e3", "Null", "0x1F", "2024-01-01", "12:30", "Who?", "[b]x"])
def test_a_name_stays_as_typed(name):
    typed = f'"{name}"' if name.startswith("[") else name
    text = changed(
        "name: Mara", f"name: {typed}", "break:", f"objects: [{{name: {typed}, at: [0, 0]}}]\nbreak:"
    )
    sheet = parse_encounter(text).sheet
    assert (sheet.party[0].name, sheet.objects[0].name) == (name, name)


def test_null_in_json_is_no_name():
    assert parse_encounter(json.dumps(DATA | {"title": None})).sheet.title == "Untitled encounter"


def test_json_escapes_of_an_emoji_are_one_character():
    assert (
        parse_encounter(json.dumps(DATA | {"title": "\U0001f570 \\ud83d"})).sheet.title
        == "\U0001f570 \\ud83d"
    )


@pytest.mark.parametrize("name", ['"a\\e[2Jb"', "a\x1b[2Jb"])
def test_escape_codes_never_reach_a_name(name):
    assert parse_encounter(changed("Mara", name)).sheet.party[0].name == "a\ufffd[2Jb"


def test_curly_quotes_inside_a_sentence_are_kept():
    clue = "It says, \u201cstop\u201d, twice."
    text = changed('"One clock, the largest: it runs backwards."', clue)
    assert parse_encounter(text).sheet.the_break.clues == [clue]


def test_a_merge_key_copies_an_anchor_and_own_keys_win_in_any_spelling():
    copy = "  - {<<: *crawler, Name: Creeper, TYPE: greater}\nbreak:"
    text = changed("  - name: Crawler", "  - &crawler\n    name: Crawler", "break:", copy)
    creeper = parse_encounter(text).sheet.enemies[1]
    assert (creeper.name, creeper.type, creeper.effects) == ("Creeper", "greater", ["Braced"])


@pytest.mark.parametrize("pure", [False, True])
@pytest.mark.parametrize(
    "text",
    [
        changed("type: lesser", "type: &wächter.1 lesser", "[5, 10]", "[5, &zéro 10]", "30, 10", "30, *zéro"),
        json.dumps(DATA, separators=(",", " :")),
        changed(
            ": ",
            ":\t",
            ", ",
            ",\t",
            "lesser",
            "lesser\t# Small",
            "Mara",
            "Mara\t",
            "clock,\tthe largest:\t",
            "clock, the largest: ",
        ),
    ],
    ids=["anchors in any script", "a space before the colon", "tabs between words"],
)
def test_either_parser_reads_all_that_the_other_does(monkeypatch, pure, text):
    if pure:
        monkeypatch.setattr("roundkeeper.files.parsing.YAML", lambda **_: YAML(typ="safe", pure=True))
    assert opening(text) == opening(PLAIN)


def test_a_name_from_a_catalogue_may_end_with_a_full_stop():
    data = YAML(typ="safe").load(sample("action-points"))
    healer = next(member for member in data["party"] if "actions" in member)
    healer["actions"] = [f"{action}." for action in healer["actions"]]
    assert opening(json.dumps(data)) == opening(sample("action-points"))
