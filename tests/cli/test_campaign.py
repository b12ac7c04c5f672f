import io
import json
import sys

import pytest

from roundkeeper import Database
from roundkeeper.cli.main import run
from roundkeeper.files import encounter_from_data, to_yaml
from tests.campaigns.parties import OpenCampaign
from tests.games.pause.scenes import foe, hero

PARTY = [hero("Ada Lee", wounds=4, domain_points=1), hero("[red]Bo")]


@pytest.fixture
def command(capsys, monkeypatch, tmp_path):
    """Runs `roundkeeper campaign` beside a campaign called Saga, and gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pause.yaml").write_text(to_yaml({"game": "pause", "party": PARTY, "enemies": [foe()]}))

    def call(*words, typed="", terminal=False, group=("campaign",)):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        sys.stdin.isatty = lambda: terminal
        return run([*group, *words]), *capsys.readouterr()

    assert call("new", "Saga", "pause.yaml")[0] == 0
    return call


def characters(command, name="Saga"):
    return json.loads(command("show", name, "--json")[1])["characters"]


def test_bots_play_a_fight_and_choose_its_rewards(command, tmp_path):
    (tmp_path / "quiet.yaml").write_text("game: pause\nbreak: {successes: 1, tn: 1}\n")
    assert command("play", "quiet.yaml", "--campaign", "saga", "--auto", "--seed", "1", group=())[0] == 0
    party = encounter_from_data({"game": "pause", "party": characters(command)}).sheet.party
    assert [(one.pauses, sum(one.scores().values())) for one in party] == [(1, 13), (1, 13)]
    assert "the party wins" in command("history", "Saga")[1]


def test_undo_says_what_it_took_back(command):
    command("remove", "Saga", "Ada Lee", "--yes")
    assert command("undo", "Saga")[:2] == (0, "Undone: Ada Lee is deleted.\n")
    assert characters(command) == PARTY


def test_an_activity_is_answered_by_words_and_then_by_input(command):
    assert command("do", "Saga", "days", "2")[1].endswith(
        "Ada Lee heals 1 mod, and will be whole in 2 days.\n"
    )
    assert "against TN 1" in command("do", "Saga", "check", "ada", "lee", "agility", "1")[1]
    _, told, asked = command("do", "Saga", "domain", "Ada Lee", typed="what\n2\n", terminal=True)
    assert "2. Exchange, now rank 0" in asked
    assert told == "Ada Lee spends a Domain point on Exchange 1.\n"


def test_a_number_picks_no_option_of_a_menu_that_was_not_shown(command):
    command("new", "Olde", "dungeons-of-olde-fair")
    code, _, refusal = command("do", "Olde", "days", "2")
    assert (code, "Give In comfort, In fair conditions" in refusal) == (2, True)
    assert "After 2 days" in command("do", "Olde", "days", "comfort", "2")[1]
    assert "After 1 day" in command("do", "Olde", "days", typed="2\n", terminal=True)[1]


def test_a_sheet_between_fights_has_no_counters_of_a_turn(command):
    command("new", "Olde", "dungeons-of-olde-fair")
    assert "Aldith: HP 12/12\n" in command("show", "Olde")[1]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["do", "Saga", "days", "2", "3"], "no use for '3'"),
        (["do", "Saga", "days", "-2"], "takes 1 to"),
        (["do", "Saga", "days"], "has no answer"),
        (["do", "Saga", "check"], "Say which character"),
        (["do", "Saga", "dais"], "Did you mean 'days'"),
        (["edit", "Saga", "Ada Lee", "pt=many"], "pt"),
        (["edit", "Saga", "Ada Lee", "name.x=1"], "no keys within it"),
        (["edit", "Saga", "Ada Lee"], "needs a terminal"),
        (["remove", "Saga", "Ada Lee"], "Nothing was deleted"),
        (["undo", "Saga"], "nothing to undo"),
        (["delete", "Saga"], "Nothing was deleted"),
        (["new", "saga", "pause.yaml"], "already"),
        (["import", "pause.yaml"], "An export is JSON"),
    ],
)
def test_bad_input_changes_nothing(command, words, message):
    status, output, errors = command(*words)
    assert (status, output) == (2, "")
    assert message in errors
    assert characters(command) == PARTY


def test_a_sheet_is_edited_by_keys_in_any_spelling(command):
    changes = [
        "Traits.STR=4",
        "personal time=7",
        "wounds=",
        "anchor={name: Key, weapon: ranged}",
        "notes=No: 1, 2",
    ]
    assert command("edit", "Saga", "ada-lee", *changes)[0] == 0
    anchor = {"name": "Key", "weapon": "ranged"}
    assert characters(command)[0] == hero(
        "Ada Lee", {"str": 4}, domain_points=1, pt=7, anchor=anchor, notes="No: 1, 2"
    )


def test_a_sheet_is_edited_in_the_users_editor(command, monkeypatch, tmp_path):
    (tmp_path / "editor.py").write_text("import sys; open(sys.argv[1], 'a').write('pt: 9\\n')")
    monkeypatch.setenv("VISUAL", f"'{sys.executable}' editor.py")
    assert command("edit", "Saga", "Ada Lee", terminal=True)[1] == "Ada Lee: Personal Time now 9.\n"


def test_the_overview_and_the_printed_sheet_keep_names_as_text(command):
    command("add", "Saga", "pause.yaml", "--enemy")
    shown = command("show", "Saga")[1]
    assert "[red]Bo: PT 5" in shown
    assert "Gnaw (enemy)" in shown
    first, _ = command("sheet", "Saga")[1].split("\f")
    assert "Health +2[X] +1[X] -1[ ] -2[ ] -3[ ]" in first


def test_a_campaign_is_exported_deleted_and_imported(command, tmp_path):
    (tmp_path / "saga.json").write_text(command("export", "Saga")[1])
    assert command("delete", "Saga", typed="y\n")[0] == 0
    assert command("list", "--json")[1] == "[]\n"
    assert command("import", "saga.json", "--name", "Again")[0] == 0
    assert characters(command, "Again") == PARTY
    with Database.at_home() as database:
        assert len(OpenCampaign(database, "Again").history()) == 1


def test_an_amount_in_place_of_a_choice_is_told_the_choices(capsys):
    assert run(["campaign", "new", "Tale", "paper-story-easy"]) == 0
    assert run(["campaign", "do", "Tale", "coins", "Pennant", "50"]) == 2
    assert "Give Gain or Spend, not '50'." in capsys.readouterr().err


@pytest.mark.parametrize(("who", "visits"), [("[red]Bo", 1), ("Ada Lee", 2)])
def test_what_is_typed_in_the_editor_is_private_and_outlasts_other_changes(command, monkeypatch, who, visits):
    modes = []

    def editor(path):
        if not modes:
            path.write_text(path.read_text() + "pt: 9\n")
            assert run(["campaign", "edit", "Saga", who, "notes=Meanwhile"]) == 0
        modes.append(path.stat().st_mode & 0o077)

    monkeypatch.setattr("roundkeeper.cli.campaigns.editing._run_editor", editor)
    _, told, asked = command("edit", "Saga", "Ada Lee", typed="y\n", terminal=True)
    assert ("Personal Time now 9" in told, modes) == (True, [0] * visits)
    assert ("has just changed. Ada Lee: Notes now Meanwhile." in asked) == (visits == 2)


def test_the_overview_marks_the_corrupted(command):
    assert "Corrupted" not in command("show", "Saga")[1]
    assert command("edit", "Saga", "Ada Lee", "corrupted=yes")[1] == "Ada Lee: Corrupted no → yes.\n"
    assert command("show", "Saga")[1].count("Corrupted: has no Anchor") == 1


def test_a_line_up_is_kept_simulated_and_played(command):
    assert command("line-up", "Saga", "days=9", "pause.yaml")[0] == 0
    assert "Days pass (9 days) comes first" in command("next", "Saga")[2]
    quick = ["-n", "2", "-j", "1", "--tactics", "random"]
    told = json.loads(command("simulate", "--campaign", "Saga", *quick, "--json", group=())[1])
    assert (told["runs"], [one["after"] for one in told["arc"]]) == (2, [["Days pass (9 days)"]])
    assert "[red]Bo" in command("simulate", "pause.yaml", "pause.yaml", *quick, group=())[1]
    assert command("simulate", "pause.yaml", "pause.yaml", "--open", "worst", group=())[0] == 2
    assert command("line-up", "Saga", "--move", "2", "1")[1].startswith("1. Untitled encounter")
    assert command("next", "Saga", "--auto")[0] == 0
    assert command("line-up", "Saga")[1] == "1. Days pass (9 days)\n"


def test_an_encounter_without_a_party_is_checked_with_the_campaigns(command, tmp_path):
    (tmp_path / "next.yaml").write_text(to_yaml({"game": "pause", "enemies": [foe()]}))
    assert command("check", "next.yaml", group=())[0] == 2
    status, out, _ = command("check", "next.yaml", "--campaign", "saga", "--json", group=())
    assert (status, json.loads(out)["combatants"][0]["name"]) == (0, "Ada Lee")
