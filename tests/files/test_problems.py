"""Every problem at once, each at its line, in plain words."""

import pickle

import pytest

from roundkeeper.files import InvalidFile, parse_encounter
from tests.files.samples import PLAIN, changed, problems, sample


def test_faults_in_values_and_between_them_come_together_in_order():
    text = changed("agi:", "agii:", "exchange", "exchnge", "lesser", "leser", "[30, 10]", "[300, 10]")
    text = changed(
        "needs_clues: 1",
        "tn: six",
        "  - name: Crawler",
        "  - {name: B, domains: Ecko 1}\n  - name: C",
        text=text,
    )
    assert problems(text) == [
        "f.yaml:6: There is no key 'agii' here. Did you mean 'agi'?",
        "f.yaml:7: There is no Domain 'exchnge'. Did you mean 'Exchange'? "
        "Your own go under the encounter's 'domains'.",
        "f.yaml:10: There is no Domain 'Ecko'. Choose from: Correlation, Exchange, Aberration. "
        "Your own go under the encounter's 'domains'.",
        "f.yaml:12: There is no type 'leser'. Did you mean 'lesser'?",
        "f.yaml:14: [300, 10] is off the map, whose last square is [35, 15].",
        "f.yaml:16: 'tn' should be a whole number, not 'six'.",
    ]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("str: 4", "str: four"),
        ("str: 4", "str: 99"),
        ("str: 4", "strr: 4"),
        ("str: 4, ", ""),
        ("traits:", "#"),
        ("{str: 4, agi: 2, hea: 3, kno: 2, soc: 1, per: 3}", "strong"),
        ("name: Mara", "name:"),
        ("[300, 10]", "[300, 10]\n    tn: six"),
        ("[300, 10]", "[300, 10]\n    colour: red"),
        ("[300, 10]", "[300, 10]\n    hidden: maybe"),
    ],
)
def test_one_bad_value_hides_none_of_the_same_characters_other_mistakes(old, new):
    text = changed("exchange", "Corelation", "[5, 10]", "[300, 10]")
    others, found = problems(text), problems(changed(old, new, text=text))
    assert (len(others), len(found), set(others) < set(found)) == (2, 3, True)


def test_a_clash_between_keys_shows_beside_a_bad_number_that_it_does_not_rest_on():
    found = problems(changed("str: 4", "str: four", "[5, 10]", "[5, 10]\n    pt: 0\n    tn: 99"))
    assert found[1] == "f.yaml:9: A character must hold at least 1 PT (P26)."


def test_a_misspelt_key_is_not_also_called_missing():
    (only,) = problems(changed("hp: 12", "hpp: 12", text=sample("paper-story")))
    assert only.endswith("There is no key 'hpp' here. Did you mean 'hp'?")


def test_a_faulty_definition_is_not_blamed_again_where_it_is_used():
    text = changed("{exchange: 2}", "{echo: 1}") + "domains:\n  Echo: {rank: 9, effect: heal}\n"
    assert problems(text) == ["f.yaml:19: 'rank' must be at most 5, not 9."]


def test_lines_and_paths_stay_right_after_an_entry_that_cannot_be_read():
    text = changed("enemies:\n", "enemies:\n  - {type: lesser}\n", "[30, 10]", "[300, 10]")
    with pytest.raises(InvalidFile) as refusal:
        parse_encounter(text)
    places = [(problem.line, problem.path) for problem in refusal.value.problems]
    assert places == [(10, ("enemies", 0, "name")), (14, ("enemies", 1, "at"))]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (
            "    type: lesser\n",
            "    type: lesser\n    type: normal\n",
            "12: 'type' repeats the key 'type' on line 11",
        ),
        (
            "    type: lesser\n",
            "    type: lesser\n    TYPE:\n",
            "12: 'TYPE' repeats the key 'type' on line 11",
        ),
        (
            "    type: lesser\n",
            "    type: lesser\n    profile: normal\n",
            "12: 'profile' repeats the key 'type'",
        ),
        ("{exchange: 2}", "{exchange: 2, Exchange: 1}", "7: 'Exchange' repeats the key 'exchange'"),
        ("{exchange: 2}", "exchange 2, Exchange 1", "7: 'Exchange' is given twice"),
        ("    type: lesser\n", "    colour:\n", "11: There is no key 'colour' here"),
        ("type: lesser", "count: 1000000", "11: 'count' must be at most 500, not 1000000."),
        ("type: lesser", "count: -1000000", "11: 'count' must be at least 1, not -1000000."),
        ("str: 4", "str: 1000000", "6: 'str' must be at most 20, not 1000000."),
        (
            "hea: 3, kno: 2, soc: 1, per: 3}",
            "hea: x, kno: 2, soc: 1, per: 3}\n    wounds: 9",
            "6: 'hea' should",
        ),
        ("[5, 10]", "[five, 10]", "8: Each entry of 'at' should be a whole number"),
        ("str: 4, ", "", "6: 'str' is missing from Mara."),
        ("str: 4", "strength: 0", "6: 'str' must be at least 1, not 0."),
        ("str: 4", "str: 2.5", "6: 'str' should be a whole number, not '2.5'."),
        ("type: lesser", "hidden: maybe", "11: 'hidden' should be yes or no, not 'maybe'."),
        ("type: lesser", "type: [a, b]", "11: This should be one type. Choose from: lesser"),
        ("[5, 10]", "[5]", "8: A position is two numbers"),
        ("{width: 40, height: 20}", "big", "3: 'map' should hold keys with values"),
        ("Mara", "x" * 81, "5: 'name' is longer than the limit of 80 characters."),
        (
            '"One clock, the largest: it runs backwards."',
            "Look: a clock",
            "17: Each entry of 'clues' should be text",
        ),
        ("game: pause", "game: paws", "1: There is no game 'paws'."),
        ("game: pause", "gaem: pause", "1: There is no key 'gaem' here. Did you mean 'game'?"),
        ("game: pause\n", "", "1: This does not say which game it is for."),
    ],
)
def test_one_mistake_gives_one_message(old, new, expected):
    (only,) = problems(changed(old, new))
    assert only.startswith(f"f.yaml:{expected}")


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("    type", "\t type", "11: This line does not line up"),
        ("    type: lesser\n    effects: [Braced]", "\ttype: lesser\n    effects: [Braced", "12: A '['"),
        (
            "  needs_clues: 1\n  clues:",
            "    cure:\n\tdomain: Exchange\n    clues:",
            "16: Tabs and spaces are mixed",
        ),
        ("    type", "   type", "11: This line does not line up"),
        ("    type", "     type", "11: This line does not line up"),
        ("type: lesser", "type:lesser", "11: Put a space after 'type:'."),
        ("name: Crawler", "name:Crawler", "10: Put a space after 'name:'."),
        ("- name: Crawler", "-name: Crawler", "10: Put a space after the '-'."),
        ("type: lesser", "type lesser", "11: This line needs a colon"),
        ("[5, 10]", "[5, 10", "8: A '[' on this line is not closed"),
        ("height: 20}", "height: 20", "3: A '{' on this line is not closed"),
        ('backwards."', "backwards.", "17: A quote on this line is never closed."),
        ("Mara", "Act 2: Mara", "5: This line has a second ': '."),
        ("Mara", '"Red" Mara', "5: There is more on this line after the closing quote"),
        ("Mara", "@everyone", "5: A value here begins with a sign that YAML reserves"),
        ("Mara", '"C:\\games"', "5: A backslash has a special meaning"),
        ("Mara", "!important x", "5: A value cannot begin with '!'."),
        ("Mara", "*mara", "5: No complete value above is marked '&mara'."),
        ("[5, 10]", "&loop [*loop]", "8: No complete value above is marked '&loop'."),
        ("enemies:", "---\nenemies:", "10: A second document begins here."),
    ],
)
def test_broken_yaml_names_the_cause(old, new, expected):
    (only,) = problems(changed(old, new))
    assert only.startswith(f"f.yaml:{expected}")


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"# nothing\n", "This file is empty."),
        (b'{"format": "roundkeeper-campaign", "game": "pause"}', "This is an export"),
        (b"game: pause\nrules: {pt_cap: yes}", "This has house rules, but no 'party'."),
        (b"- a\n", "This is not an encounter or a party."),
        (b"PK\x03\x04\x14\x00\x06\x00word/", "This is not a plain text file."),
        (b"{\\rtf1 game: pause}", "This is not a plain text file."),
        (PLAIN.encode("utf-16")[:-1], "This file's text is damaged."),
    ],
    ids=["empty", "export", "rules", "list", "zip", "rtf", "cut short"],
)
def test_what_is_no_encounter_is_called_what_it_is(data, expected):
    (only,) = problems(data)
    assert expected in only


def test_an_illegal_build_is_a_warning():
    (warning,) = parse_encounter(changed("soc: 1", "soc: 2"), "f.yaml").warnings
    assert warning.warning
    assert str(warning).startswith("f.yaml:6: Mara has 16 Trait points")


def test_a_message_carries_no_escape_code_or_line_break():
    (only,) = problems(changed("type: lesser", '"a\\e[2J\\nb": 1'))
    assert only.isprintable()


def test_a_refusal_crosses_between_processes():
    with pytest.raises(InvalidFile) as refusal:
        parse_encounter("game: paws")
    assert pickle.loads(pickle.dumps(refusal.value)).problems == refusal.value.problems
