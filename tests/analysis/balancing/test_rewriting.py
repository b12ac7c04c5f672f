import json
from pathlib import Path

import pytest

from roundkeeper.analysis.balancing import rewrite
from roundkeeper.analysis.balancing.lineups import Lineups
from roundkeeper.analysis.balancing.plans import Plan
from roundkeeper.files import load_encounter, parse_encounter
from tests.analysis.simulation.duels import duel_installed  # noqa: F401

HEAD = "# Für Zoë 🎲\ngame: duel\nparty: [{name: Hero}]\n"


def rewritten(original, plan, keep=()):
    lineup = Lineups(parse_encounter(original), keep).build(plan)
    result = rewrite(original, lineup)
    assert parse_encounter(result.text).sheet.model_dump() == lineup.encounter.sheet.model_dump()
    return result


@pytest.mark.parametrize(
    ("before", "plan", "after"),
    [
        (
            "Enemies:\n- name: Rat   # small\n  HP: 9       # was 8\n\n# The end\n",
            Plan(1, 2),
            "Enemies:\n- name: Rat   # small\n  HP: 10      # was 8\n  count: 2\n\n# The end\n",
        ),
        ("enemies: [{name: Rat}]  # one\n", Plan(1, 2), "enemies: [{name: Rat, count: 2, hp: 2}]  # one\n"),
        ("enemies:\n  name: Rat\n  hp:", Plan(0, 1), "enemies:\n  name: Rat\n  hp: 2"),
        (
            "enemies:\n  - name: Rat\n    notes: |\n      Bites.\nrules: {}\n",
            Plan(1),
            "enemies:\n  - name: Rat\n    notes: |\n      Bites.\n    count: 2\nrules: {}\n",
        ),
        (
            "enemies:\n  - name: Rat\n  - name: Cat # fierce\n    hp: 3\n",
            Plan(-1),
            "enemies:\n  - name: Rat\n#   - name: Cat # fierce\n#     hp: 3\n",
        ),
        ("enemies: [{name: Rat}, {name: Cat}]\n", Plan(-1), "enemies: [{name: Rat}]\n"),
        (
            "enemies:\n  - &rat {name: Rat, hp: 3}\n  - {<<: *rat, name: Cat}\n",
            Plan(1),
            "enemies:\n  - &rat {name: Rat, hp: 3, count: 2}\n  - {<<: *rat, name: Cat, count: 1}\n",
        ),
        (
            "enemies:\n  - {name: Rat, hp: &hp 3}\n  - {name: Cat, hp: *hp}\n",
            Plan(0, 1),
            "enemies:\n  - {name: Rat, hp: &hp 4}\n  - {name: Cat, hp: 3}\n",
        ),
    ],
)
def test_only_the_changed_values_are_touched(before, plan, after):
    assert rewritten(HEAD + before, plan).text == HEAD + after


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "\n  # Vermin\n  - name: 'Rat #1'  # small\n    # Too many?\n    count: 3\n\n# End\n",
            "\n  # Vermin\n  - name: 'Rat #1'  # small\n    # Too many?\n    count: 2\n"
            "  - name: 'Rat #1'\n    count: 1\n    hp: 2\n\n# End\n",
        ),
        (
            " [{name: Rat, count: 3}]  # few\n",
            " [{name: Rat, count: 2}, {name: Rat, count: 1, hp: 2}]  # few\n",
        ),
        (
            "\n- &rat {name: Rat, count: &n 3} # a\n",
            "\n- &rat {name: Rat, count: &n 2} # a\n- {name: Rat, count: 1, hp: 2}\n",
        ),
        (
            "\n  name: Rat\n  count: 3",
            "\n  - name: Rat\n    count: 2\n  - name: Rat\n    count: 1\n    hp: 2",
        ),
        (
            "\n- name: Rat\n  count: 3\n  notes: |\n    R&D #2\nrules: {}\n",
            "\n- name: Rat\n  count: 2\n  notes: |\n    R&D #2\n"
            "- name: Rat\n  count: 1\n  notes: |\n    R&D #2\n  hp: 2\nrules: {}\n",
        ),
    ],
)
def test_a_copy_that_differs_gets_an_entry_of_its_own_in_the_same_layout(before, after):
    assert rewritten(f"{HEAD}enemies:{before}", Plan(0, 1)).text == f"{HEAD}enemies:{after}"


def test_copies_keep_their_names_and_places_when_their_entry_is_split():
    whole = load_encounter("action-points-easy")
    split = Lineups(whole).build(Plan(0, 0, 2)).encounter
    assert [(one.count, one.health) for one in split.sheet.enemies] == [(3, 9), (2, 10)]
    before, after = (one.game.start(one.sheet).combatants() for one in (whole, split))
    assert [(who.id, who.name, who.at) for who in after] == [(who.id, who.name, who.at) for who in before]


def test_a_file_from_windows_keeps_its_line_ends():
    original = (HEAD + "enemies:\n  - name: Rat\n").replace("\n", "\r\n")
    assert rewritten(original.encode("utf-8-sig"), Plan(1)).text == original + "    count: 2\r\n"


def test_json_stays_json():
    original = json.dumps(
        {"game": "duel", "party": [{"name": "Hero"}], "enemies": [{"name": "Rat"}]}, indent=2
    )
    assert json.loads(rewritten(original, Plan(2)).text)["enemies"] == [{"name": "Rat", "count": 3}]
    assert json.loads(rewritten(original, Plan(1, 1)).text)["enemies"] == [
        {"name": "Rat"},
        {"name": "Rat", "hp": 2},
    ]


def test_a_file_too_irregular_to_edit_still_keeps_its_comments():
    result = rewritten(HEAD + "enemies: [{name: Rat, hp:3}]  # squeezed\n", Plan(0, 1))
    assert not result.in_place
    assert result.text.startswith("# Für Zoë 🎲\n# squeezed\n")


@pytest.mark.parametrize("game", ["pause", "paper-story", "dungeons-of-olde", "action-points"])
def test_every_comment_of_a_real_encounter_stays(game):
    original = Path(f"tests/encounters/{game}.yaml").read_text(encoding="utf-8")
    result = rewritten(original, Plan(1, 13))
    assert result.in_place
    assert [line.partition("#")[2] for line in result.text.splitlines() if "#" in line] == [
        line.partition("#")[2] for line in original.splitlines() if "#" in line
    ]


def test_party_and_rules_files_are_found_from_the_new_folder(tmp_path):
    original = "game: duel\nparty: heroes.yaml\nrules: {file: house.yaml}\nenemies: [{name: Rat}]\n"
    (tmp_path / "heroes.yaml").write_text("party: [{name: Hero}]")
    (tmp_path / "house.yaml").write_text("odds: 9")
    (tmp_path / "old.yaml").write_text(original)
    (tmp_path / "new").mkdir()
    lineup = Lineups(load_encounter(tmp_path / "old.yaml")).build(Plan(1))
    (tmp_path / "new/new.yaml").write_text(rewrite(original, lineup, (tmp_path, tmp_path / "new")).text)
    assert load_encounter(tmp_path / "new/new.yaml").sheet == lineup.encounter.sheet
