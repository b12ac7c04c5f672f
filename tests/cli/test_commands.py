"""Each command's contract: its JSON, its exit status and its messages."""

import os
import re
import subprocess
import sys

import jsonschema
import pytest

from roundkeeper import Database, load_encounter
from roundkeeper.cli.simulating.flags import read_share
from roundkeeper.registry import find_game
from roundkeeper.service.library import Library
from tests.cli.driving import ENCOUNTERS, PLATFORM, command, written

GAMES = ["dungeons-of-olde", "paper-story", "pause", "action-points"]
BRIDGE = ENCOUNTERS / "action-points.yaml"


@pytest.mark.parametrize(("flag", "words"), [("--help", "resume"), ("--version", " (")])
def test_help_and_version_load_nothing_heavy(flag, words):
    script = f"import sys; from roundkeeper.cli.main import run; run(['{flag}']); print(*sys.modules)"
    output = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert words in output
    assert not {"pydantic", "rich", "prompt_toolkit", "fastapi", "sqlite3", "ruamel"} & set(output.split())


def test_every_listed_command_loads_with_its_summary():
    listed = re.findall(
        r"^  (\w+)  +(\w+ \w+)", command("--help").out.partition("Commands:")[2], re.MULTILINE
    )
    assert {"serve", "import", "campaign", "post"} <= dict(listed).keys()
    for name, first_words in listed:
        assert f"\n\n  {first_words}" in command(name, "--help").out
    assert "Did you mean 'play'" in command("ply").err


def test_version_names_the_build():
    assert re.fullmatch(r"roundkeeper [0-9.]+ \((pure Python|compiled)\)\n", command("--version").out)


def test_a_closed_pipe_and_an_ascii_terminal_are_no_faults(tmp_path):
    arguments = [sys.executable, "-m", "roundkeeper", "play", written(tmp_path), "--dice", "manual"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(arguments, env=os.environ | {"PYTHONIOENCODING": "ascii"}, **pipes) as table:
        assert next(line for line in table.stdout if b"Zo Zo" in line).count(b"Zoe") == 1
        table.stdout.close()
        assert table.communicate(b"help\n")[1] == b""


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("play pause-eesy", "Did you mean 'pause-easy'"),
        ("play pause-easy --dice loaded", "kind of dice"),
        ("play pause-easy --bots nobody", "no combatant or side 'nobody'"),
        ("play pause-easy --auto --tactics cunning", "no tactics"),
        ("play pause-easy --seed x", "--seed"),
        ("play pause-easy --webhook nonsense", "webhook's address"),
        ("play pause-easy --with Odile", "need --campaign"),
        ("resume", "No fight is under way"),
        ("resume 7", "no fight '7'"),
        ("log x", "no fight 'x'"),
        ("export 7", "no fight '7'"),
        ("delete 7", "no fight '7'"),
        ("import missing.json", "no file"),
        ("import -", "not an export"),
        ("import .", "cannot be read"),
        ("check missing.yaml", "no file"),
        ("import ambush.yaml", "needs no importing"),
        ("new", "dungeons-of-olde, paper-story, pause or action-points"),
        ("new chess", "no game 'chess'"),
        ("schema paws", "Did you mean 'pause'"),
        ("rules pause P999", "no rule 'P999'"),
        ("rules pause --encounter action-points-easy", "is for Action Points"),
    ],
)
def test_bad_input_exits_2_and_stores_nothing(arguments, words):
    result = command(*arguments.split(), "--json")
    assert (result.status, result.out) == (2, "")
    assert words in result.err
    assert command("fights", "--json").json == []


def test_a_seeded_fight_is_played_listed_carried_and_deleted(tmp_path):
    first, second = (command("play", BRIDGE, "--auto", "--seed", 5, "--json") for _ in range(2))
    *events, last = first.lines
    assert events == second.lines[:-1]
    assert all({"text", "rule"} <= event.keys() for event in events)
    assert (last["fight"], last["outcome"] in ("party", "enemies"), last["rounds"] > 0) == ("1", True, True)
    assert command("resume", 1, "--json").out == first.out

    export = tmp_path / "fight.json"
    export.write_text(command("export", 1).out, encoding="utf-16")
    assert command("import", export, "--json").json == {"fight": "3"}
    assert command("log", 3, "--json").lines == [*events, last | {"fight": "3"}]
    assert len(command("log", 3, "--public", "--json").lines) < len(events)

    assert command("delete", 2, typed=["n"]).status == command("delete", 2).status == 1
    assert [one["fight"] for one in command("fights", "--json").json] == ["3", "2", "1"]
    assert command("delete", 2, typed=["Y"]).status == command("delete", 3, "--yes").status == 0
    assert [(one["fight"], one["outcome"]) for one in command("fights", "--json").json] == [
        ("1", last["outcome"])
    ]


def test_bots_play_those_named_and_resume_can_hand_them_the_rest(tmp_path):
    command("play", written(tmp_path), "--bots", "crawler, zoe", "--dice", "manual", "--seed", 1)
    assert Library(Database.at_home()).fight("1").waiting_for() == ["mara", "the-timetable"]
    assert command("resume", "--auto", "--json").lines[-1]["outcome"]


def test_a_bad_webhook_is_refused_before_bots_play_on(tmp_path):
    command("play", written(tmp_path), "--seed", 1)
    assert command("resume", "--auto", "--webhook", "nonsense").status == 2
    assert not command("fights", "--json").json[0]["finished"]


@pytest.mark.parametrize(("typed", "share"), [("0.7", 0.7), ("70", 0.7), ("0,5 %", 0.005), ("1", 0.01)])
def test_a_share_is_read_as_it_is_meant(typed, share):
    assert read_share(typed, "--precision") == share


@pytest.mark.parametrize("certainty", ["1", "1.0", "100%"])
def test_a_certain_win_is_refused_and_not_taken_for_one_in_a_hundred(certainty, tmp_path):
    result = command("balance", "action-points-easy", "--win", certainty, "--out", tmp_path / "out.yaml")
    assert (result.status, "from 1% to 99%" in result.err) == (2, True)


def test_check_loads_nothing_that_only_playing_needs():
    script = "import sys; from roundkeeper.cli.main import run; run(['check', 'pause-easy'])"
    script += "; print(*sys.modules)"
    output = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "No problems found." in output
    unwanted = {"roundkeeper.live", "roundkeeper.games.paper_story", "prompt_toolkit", "sqlite3"}
    assert not unwanted & set(output.split())


def test_a_campaign_gives_the_party_and_travels_through_import(tmp_path):
    first = command("play", BRIDGE, "--auto", "--seed", 5, "--campaign", "Tolls")
    assert ("Tolls is a new campaign" in first.err, "up to date in Tolls" in first.out) == (True, True)
    played = command(
        "play", "action-points-easy", "--campaign", "Tolls", "--with", "Fustus", "--dice", "manual"
    )
    assert ("Fustus" in played.out, "Keen" in played.out, "new campaign" in played.err) == (
        True,
        False,
        False,
    )
    export = tmp_path / "campaign.json"
    export.write_text(command("campaign", "export", "Tolls").out, encoding="utf-8")
    assert command("import", export, "--name", "Copy", "--json").json == {"campaign": "Copy"}


def test_check_numbers_copies_and_prices_techniques():
    found = command("check", ENCOUNTERS / "paper-story.yaml", "--json").json
    assert found["game"] == "paper-story"
    names = [one["name"] for one in found["combatants"]]
    assert names == ["Bramble", "Wick", "Kite", "Snapvine 1", "Snapvine 2", "Hedge moth"]
    assert {one["name"]: one["fp"] for one in found["combatants"][0]["techniques"]}["Thorn rake"] == 4


def test_check_warns_refuses_and_reads_a_party_file(tmp_path):
    illegal = command("check", written(tmp_path, PLATFORM.replace("str: 3", "str: 4")))
    assert (illegal.status, "warning: " in illegal.err, "Turnstile crawler 1 to 2" in illegal.out) == (
        0,
        True,
        True,
    )
    wrong = command("check", written(tmp_path, PLATFORM.replace("title", "titel").replace("count", "cont")))
    assert (wrong.status, len(re.findall(r"encounter\.yaml:[0-9]+: .* Did you mean", wrong.err))) == (2, 2)
    party = "game: pause\n" + re.sub(
        "    at: .*\n", "", PLATFORM[PLATFORM.index("party:") : PLATFORM.index("enemies:")]
    )
    assert command("check", written(tmp_path, party), "--json").json["party_only"]


def test_examples_has_three_for_each_game():
    listed = {(one["name"], one["game"]) for one in command("examples", "--json").json}
    assert listed >= {(f"{game}-{grade}", game) for game in GAMES for grade in ("easy", "fair", "deadly")}


@pytest.mark.parametrize("game", GAMES)
def test_a_new_file_is_commented_checks_and_fits_the_schema(game, tmp_path):
    starter = command("new", game).out
    assert "# " in starter
    path = written(tmp_path, starter)
    assert command("check", path).out.endswith("No problems found.\n")
    jsonschema.validate(load_encounter(path).sheet.as_written(), command("schema", game).json)


@pytest.mark.parametrize("game", GAMES)
def test_rules_lists_every_rule_in_every_form(game):
    rules, listed = find_game(game).rules_of(), command("rules", game, "--json").json
    assert [(one["id"], one["origin"], one["automatic"], one["text"]) for one in listed] == [
        (rule.id, rule.origin, rule.automatic, rule.text) for rule in rules.values()
    ]
    table = command("rules", game, "--markdown").out
    assert re.findall(r"^\| (\w+) \| \*\*", table, re.MULTILINE) == list(rules)


def test_a_rule_shows_its_switch_and_keeps_our_ruling_apart(tmp_path):
    assert "success: reach" in command("rules", "Pause", "p7").out
    house = written(tmp_path, f"{PLATFORM}rules: {{P7: beat}}")
    (switch,) = command("rules", "pause", "7", "--encounter", house, "--json").json[0]["switches"]
    assert (switch["key"], switch["value"], switch["choices"]) == ("success", "beat", ["reach", "beat"])
    assert "\n    Our ruling: " in command("rules", "pause", "P44").out


def test_an_encounter_says_whose_rules_to_list():
    listed = command("rules", "--encounter", "paper-story-easy", "--json").json
    assert [one["id"] for one in listed] == list(find_game("paper-story").rules_of("1.6.1"))


def test_a_games_notice_shows_wherever_it_is_met():
    notice = " ".join(find_game("action-points").notice.split())
    uses = [f"{verb} action-points" for verb in ("new", "rules", "schema")]
    uses += ["check action-points-easy", "play action-points-easy", "resume 1", "log 1", "fights", "examples"]
    for arguments in uses:
        result = command(*arguments.split())
        assert notice in " ".join((result.out + result.err).split()), arguments
