"""Files that name other files, examples, plain data and newcomers."""

import os
import subprocess
import sys

import pytest

from roundkeeper.engine.errors import NotFound, RoundkeeperError
from roundkeeper.files import (
    InvalidFile,
    encounter_from_data,
    example_names,
    load_encounter,
    load_file,
    load_party,
    parse_encounter,
    parse_file,
    read_member,
)
from roundkeeper.files.merging import merged
from tests.files.samples import GAMES, PLAIN, changed, problems, sample

TRAITS = "{str: 4, agi: 2, hea: 3, kno: 2, soc: 1, per: 3}"
HEROES = f"game: pause\nparty:\n  - name: Ada\n    traits: {TRAITS}\n    at: [10, 0]\n"
FIGHT = "game: pause\nmap: {width: 40, height: 20}\nparty: heroes.yaml\nenemies: [{name: Gnaw}]\n"


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    return write


def hero(name, **fields):
    return {"name": name, "traits": "STR 4 AGI 2 HEA 3 KNO 2 SOC 1 PER 3", **fields}


def test_every_game_has_three_examples_and_a_starter_that_load_without_a_warning():
    for game in GAMES:
        for level in ("easy", "fair", "deadly"):
            assert (f"{game}-{level}", game) in example_names()
            example = load_encounter(f"{game}-{level}")
            assert (example.source, example.warnings) == (f"{game}-{level}", [])
        assert parse_encounter(example.game.starter).warnings == []


def test_what_is_not_there_gets_a_suggestion(write):
    with pytest.raises(NotFound, match="Did you mean 'pause-fair'"):
        load_encounter("pause-fiar")
    path = write("bridge.yaml.txt", PLAIN)
    with pytest.raises(NotFound, match=r"Did you mean '.*bridge\.yaml\.txt'"):
        load_encounter(path.with_name("Bridge.yaml"))


@pytest.mark.parametrize("name", ["", "a\0b", "x" * 5000, "~nobody-at-all/x"], ids=range(4))
def test_a_name_that_no_file_could_have_is_a_plain_error(name):
    with pytest.raises(RoundkeeperError):
        load_encounter(name)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="This system has no named pipes.")
def test_only_regular_files_are_read(write, tmp_path):
    os.mkfifo(tmp_path / "heroes.yaml")
    with pytest.raises(InvalidFile, match=r"fight\.yaml:3: .* is not a regular file"):
        load_encounter(write("fight.yaml", FIGHT))
    with pytest.raises(RoundkeeperError, match="is a folder"):
        load_encounter(tmp_path)


def test_a_party_file_is_found_beside_the_encounter_and_placed_by_party_at(write):
    write("night/heroes.yaml", HEROES)
    for extra, square in (("", (2, 0)), ("party_at: [5, 15]\n", (1, 3))):
        encounter = load_encounter(write("night/fight.yaml", FIGHT + extra))
        assert encounter.game.start(encounter.sheet).fighters["ada"].at == square
    assert encounter_from_data(encounter.sheet.as_written()).sheet == encounter.sheet


def test_a_party_brings_its_own_domains():
    heroes = HEROES + "    domains: Echo 1\ndomains: {Echo: {effect: heal}}\n"
    fight = FIGHT + "domains: {Drag: {effect: delay}}\n"
    assert set(parse_encounter(fight, attachments={"heroes.yaml": heroes}).sheet.domains) == {"Echo", "Drag"}


def test_each_problem_names_its_own_file():
    files = {"heroes.yaml": changed("agi: 2", "agi: 0", text=HEROES) + "map: 1\n", "ours.yaml": "\np7: bet\n"}
    assert [line[:38] for line in problems(FIGHT + "rules: ours.yaml\ntitel: x\n", attachments=files)] == [
        "f.yaml:6: There is no key 'titel' here",
        "heroes.yaml:4: 'agi' must be at least ",
        "heroes.yaml:6: There is no key 'map' i",
        "ours.yaml:2: There is no choice 'bet'.",
    ]


def test_a_missing_party_file_does_not_hide_other_problems(write):
    write("heroes.yml", HEROES)
    with pytest.raises(InvalidFile) as refusal:
        load_encounter(write("fight.yaml", FIGHT + "titel: x\n"))
    missing, misspelt = refusal.value.problems
    assert (missing.line, misspelt.line) == (3, 5)
    assert missing.message.endswith("Did you mean 'heroes.yml'?")


def test_a_party_file_of_another_game_is_refused():
    (only,) = problems(FIGHT, attachments={"heroes.yaml": sample("action-points")})
    assert only == "heroes.yaml:1: This file is for 'action-points', but the encounter is for pause."


@pytest.mark.parametrize(
    "ours", ["p7: beat\npt_cap: yes\n", "game: pause\nrules: {success: beat, pt cap: on}\n"]
)
def test_inline_rules_win_over_a_rules_file_in_any_spelling(ours):
    text = PLAIN + "rules: {file: ours.yaml, Success: reach}\n"
    rules = parse_encounter(text, attachments={"ours.yaml": ours}).sheet.rules
    assert (rules.success, rules.pt_cap) == ("reach", True)


def test_mappings_of_a_party_file_merge_key_by_key():
    heroes = HEROES + "rules: {p7: beat, max_rounds: 9}\n"
    rules = parse_encounter(
        FIGHT + "rules: {max rounds: 7}\n", attachments={"heroes.yaml": heroes}
    ).sheet.rules
    assert (rules.success, rules.max_rounds) == ("beat", 7)


def test_uploads_and_data_never_read_the_disk(write, monkeypatch):
    path = write("heroes.yaml", HEROES)
    monkeypatch.chdir(path.parent)
    for name in ("heroes.yaml", str(path)):
        assert "did not come with this one" in problems(changed("heroes.yaml", name, text=FIGHT))[0]
        with pytest.raises(InvalidFile, match="did not come with this one"):
            encounter_from_data({"game": "pause", "party": [hero("Ada")], "rules": {"file": name}})


@pytest.mark.parametrize("game", GAMES)
def test_a_party_file_can_be_checked_by_itself(game, write):
    text = f"game: {game}\nparty:" + sample(game).partition("\nparty:")[2].partition("\nenemies:")[0]
    path = write("heroes.yaml", text)
    for party in (load_file(path), load_party(path), parse_file(text)):
        assert party.party_only
        assert len(party.game.start(party.sheet).combatants()) == len(party.sheet.party)
    assert not parse_file(sample(game)).party_only


def test_a_misspelt_enemies_key_does_not_make_a_party_file():
    with pytest.raises(InvalidFile, match="Did you mean 'enemies'"):
        parse_file(HEROES + "enemys: []\n")


def test_a_replacement_party_stands_by_name_then_by_position_then_at_party_at():
    written = [hero("Ada", at=[0, 0]), hero("Bo", at=[5, 0]), hero("Cy", at=[10, 0])]
    data = {"game": "pause", "map": {"width": 40, "height": 20}, "party": written, "party_at": [20, 15]}
    party = [hero("cy", at=[900, 900]), hero("Di"), hero("Ed"), hero("Flo")]
    assert [member.at for member in encounter_from_data(data, party=party).sheet.party] == [
        (10, 0),
        (5, 0),
        None,
        None,
    ]
    assert party[0]["at"] == [900, 900]


def test_problems_in_data_have_paths_and_no_lines():
    with pytest.raises(InvalidFile) as refusal:
        encounter_from_data({"game": "pause", "party": [hero("Ada", pt="many")]})
    (problem,) = refusal.value.problems
    assert (problem.line, problem.path) == (None, ("party", 0, "pt"))
    assert str(problem) == "party[0].pt: 'pt' should be a whole number, not 'many'."


@pytest.mark.parametrize(
    "entry",
    [
        {"name": "No", "pt": 9},
        "{name: No, pt: 9}",
        "name: No, pt: 9",
        "name: No\npt: 9",
        "- name: No\n  pt: 9",
    ],
)
def test_a_newcomer_is_read_in_any_form(entry):
    member = read_member(parse_encounter(PLAIN), "enemies", entry)
    assert (member.name, member.pt) == ("No", 9)


def test_a_newcomer_is_checked_against_the_encounter():
    with pytest.raises(InvalidFile) as refusal:
        read_member(parse_encounter(PLAIN), "enemies", "{name: Ogre, at: [90, 0], pt: -1}")
    assert {problem.path for problem in refusal.value.problems} == {("at",), ("pt",)}


def test_importing_the_package_loads_no_heavy_library():
    code = "import sys, roundkeeper.files; sys.exit(len({'pydantic', 'ruamel.yaml'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_plain_data_merges_as_files_do():
    top = {"rules": {"Power Attack": {"cost": 2}, "items": ["Rope"], "order": None}}
    beneath = {"rules": {"power_attack": {"cost": 3, "range": 2}, "items": ["Torch"], "order": "ap"}}
    assert merged(top, beneath) == {
        "rules": {"Power Attack": {"cost": 2, "range": 2}, "items": ["Rope"], "order": "ap"}
    }
