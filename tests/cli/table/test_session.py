"""The table with piped input, as a script or a file of answers meets it."""

import json
import signal
import subprocess
import sys

import pytest

from roundkeeper import Database, Fight, Reply
from roundkeeper.cli.table import pipe
from roundkeeper.cli.table.session import Session
from roundkeeper.service.service import Service
from roundkeeper.store.fights import list_fights
from tests.cli.driving import ENCOUNTERS, INITIATIVE, PLATFORM, command, written


@pytest.fixture
def play(tmp_path):
    """Type these lines from the start of Mara's turn, with real dice."""

    def play(*typed, flags=("--json",)):
        path = written(tmp_path)
        return command("play", path, "--seed", 1, "--dice", "manual", *flags, typed=[INITIATIVE, *typed])

    return play


def texts(result):
    return [line["text"] for line in result.lines[:-1]]


def saved():
    return Fight(Database.at_home(), "1")


def track(who, key):
    card = next(card for card in saved().view().cards if card.id == who)
    return next(track.value for track in card.tracks if track.key == key)


@pytest.mark.parametrize("path", sorted(ENCOUNTERS.glob("*.yaml")), ids=lambda path: path.stem)
def test_a_whole_fight_from_piped_lines(path):
    # Enter for a while, with the party's dice asked for, and then the bots finish it.
    typed = ["dice party real", *[""] * 12, "board", "options", "sheet", "bot all"]
    played = command("play", path, "--seed", 3, "--json", typed=typed)
    assert played.status == 0
    assert played.lines[-1]["outcome"]
    assert {line["rule"] for line in played.lines[:-1]} <= saved().game.rules_in(saved().state()).keys()
    assert command("log", 1, "--json").out == played.out


def test_the_screen_shows_the_board_the_tracks_and_numbered_options(play):
    screen = play(flags=()).out.rpartition("Round 1 \u00b7")[2]
    assert "A B C D E F G H I J K L M N O P" in screen
    assert " 5 \u00b7 \u00b7 Mac" in screen
    assert "\u25b6 Ma Mara" in screen
    assert " 1 Attack 2 PT  crawler 1" in screen
    assert "not now:" in screen
    assert screen.endswith("`roundkeeper resume 1` goes on from here.\n")


def test_odds_are_exact_for_each_amount(play):
    # Neither side has a modifier, and each die misses TN 5 four times in ten.
    assert "2 PT: 84% to hit" in play("odds attack", flags=()).out


def test_a_bad_line_is_reported_and_the_next_is_read(play):
    result = play("fly", "attack crawler", "attack timetable; end", "attack c2 with 3", "11 1 1", "4,7,2")
    for report in (
        "Not understood: 'fly'",
        "Ambiguous: 'crawler'",
        "(rule P44: Actions)",
        "Not done: end",
        "cannot show 11",
    ):
        assert report in result.err
    assert "Mara hits Turnstile crawler 2." in texts(result)
    assert (result.status, result.lines[-1]) == (0, {"fight": "1", "outcome": None, "rounds": 1})
    assert track("mara", "pt") == 2


def test_a_chain_never_spills_into_the_next_turn(play):
    result = play(
        "attack c1 with 4; miss; end", "place c1 at A1; end; end", "attack mara with 3; miss; brace"
    )
    assert "Zoë stays still." in texts(result)
    assert "The turn has passed to The timetable" in result.err
    assert saved().questions()[0].who == "the-timetable"


def test_a_run_goes_to_the_square_that_was_named_before_its_roll(play):
    assert "Mara runs to C10." in texts(play("run to C10", "5 6"))


def test_an_edit_in_mid_action_asks_when(play):
    result = play("attack c1", "set zoe pt 2", "later", "after", "set zoe health 3", "now", "hit")
    assert result.err.count("Make the edit now, or after it?") == 2
    lines = [text for text in texts(result) if text.startswith(("The GM sets", "Mara hits"))]
    expected = ["The GM sets Zoë's health", "Mara hits", "The GM sets Zoë's PT"]
    assert [line[: len(start)] for line, start in zip(lines, expected, strict=True)] == expected


def test_the_gm_changes_an_open_roll(play):
    assert "Mara misses Turnstile crawler 1." in texts(play("attack c1", "tn 9 dice 3", "8 8 8"))


def test_something_else_is_priced_by_the_gm(play):
    result = play("else", "pull the brake; hard", "allow 2 the train shudders")
    assert texts(result)[-2:] == [
        "Mara tries something else: pull the brake; hard",
        "The GM rules: the train shudders",
    ]
    assert track("mara", "pt") == 3


def test_undo_retracts_lines_even_past_the_end(play):
    result = play(
        "attack c1; hit", "undo 2", "end fight party", "bot all", "undo 2", "bot all off", "brace; 9"
    )
    standing = []
    for line in result.lines[:-1]:
        if "retract" in line:
            del standing[-line["retract"] :]
        elif "text" in line:
            standing.append(line)
    assert standing == command("log", 1, "--json").lines[:-1]
    assert (standing[-1]["text"], result.lines[-1]["outcome"]) == ("Mara is braced.", None)


def test_a_move_typed_at_a_roll_is_told_what_comes_first(play):
    result = play("attack c1", "walk to A1", "end")
    assert "Mara has a roll to make first (Attack)." in result.err
    assert "Answer the open question before ending the turn." in result.err


def test_an_answer_that_the_browser_got_in_first_is_not_given_to_the_next_player(play, monkeypatch):
    next_line = pipe.next_line

    def meanwhile():
        line = next_line()
        if line == "brace":
            elsewhere = saved()
            elsewhere.answer(elsewhere.questions()[0].id, Reply("end"))
        return line

    monkeypatch.setattr(pipe, "next_line", meanwhile)
    result = play("brace", "end")
    assert "answered already" in result.err
    assert texts(result)[-2:] == ["Mara stays still.", "Zoë stays still."]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_of_answers_as_windows_saves_it(tmp_path, encoding):
    notes = "# Mara waits\r\n" * 1000
    answers = f"{INITIATIVE}\r\n{notes}end\r\nZoë: end \u201cNot yet\u201d\r\n".encode(encoding)
    result = command("play", written(tmp_path), "--dice", "manual", "--json", typed=answers)
    assert texts(result)[-2:] == ["Zoë: Not yet", "Zoë stays still."]


def test_a_script_can_wait_for_each_answer_before_it_sends_the_next(tmp_path):
    arguments = [sys.executable, "-m", "roundkeeper", "play", written(tmp_path), "--dice", "manual", "--json"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    dialogue = {f"{INITIATIVE}\nend": "Mara stays still.", "Zoë: end \u201cNot yet\u201d": "Zoë: Not yet"}
    with subprocess.Popen(arguments, encoding="utf-8", **pipes) as table:
        for answer, reply in dialogue.items():
            print(answer, file=table.stdin, flush=True)
            assert reply in (json.loads(line)["text"] for line in table.stdout)
        table.communicate()
    assert table.returncode == 0


def test_an_endless_line_is_refused_and_the_next_is_read(play):
    result = play("x" * 1_000_000, "end")
    assert "at most 10000 characters" in result.err
    assert texts(result)[-1] == "Mara stays still."


@pytest.mark.skipif(sys.platform == "win32", reason="There is no kill -9.")
def test_killed_in_mid_roll_it_resumes_at_that_roll(tmp_path):
    arguments = [sys.executable, "-m", "roundkeeper", "play", written(tmp_path), "--dice", "manual", "--json"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(arguments, text=True, **pipes) as table:
        table.stdin.write(f"{INITIATIVE}\nattack crawler 2 with 3\n")
        table.stdin.flush()
        next(line for line in table.stdout if "with 3 PT" in json.loads(line)["text"])
        table.send_signal(signal.SIGKILL)
    resumed = command("resume", "--json", typed=["4 7 2"])
    assert "Mara rolls 3d10" in resumed.err
    assert "Mara hits Turnstile crawler 2." in texts(resumed)
    assert track("mara", "pt") == 2


@pytest.fixture
def ctrl_c_after_a_slice(monkeypatch):
    """With slices of one turn each, so that the fight cannot end first."""
    play_on = Service.play_on

    def interrupted(service, fight_id):
        for fight in play_on(service, fight_id):
            monkeypatch.setattr(Service, "play_on", play_on)
            yield fight
            raise KeyboardInterrupt

    monkeypatch.setattr("roundkeeper.service.service.QUICK_SECONDS", 0)
    monkeypatch.setattr("roundkeeper.service.service.SLICE_SECONDS", 0)
    monkeypatch.setattr(Service, "play_on", interrupted)


def test_ctrl_c_stops_the_bots_of_a_script_until_go(ctrl_c_after_a_slice):
    arguments = ["play", ENCOUNTERS / "action-points.yaml", "--auto", "--seed", 5, "--json"]
    stopped = command(*arguments)
    assert (stopped.status, stopped.lines[-1]["outcome"]) == (130, None)
    waiting = command("resume", "--json")
    assert "The bots are waiting for you" in waiting.err
    assert waiting.out == stopped.out
    assert texts(command("resume", "--json", typed=["go"])) == texts(command(*arguments))


def test_at_a_keyboard_ctrl_c_stops_the_bots_and_the_sitting_goes_on(ctrl_c_after_a_slice, monkeypatch):
    monkeypatch.setattr("roundkeeper.cli.table.session._is_keyboard", lambda screen: True)
    monkeypatch.setattr(Session, "_reader", lambda session: pipe.Pipe(session._printer).read)
    played = command("play", ENCOUNTERS / "action-points.yaml", "--auto", "--seed", 5, typed=["go"])
    before, _, after = played.out.partition("The bots are waiting for you")
    assert (played.status, "is saved" in before, "Fight 1 is saved" in after) == (0, False, True)


HOSTILE = ["[bold red]X[/]", "[/nope]", ":smile:", "{0} %s \\1", "undo", "007", "No"]


def test_names_stay_text(tmp_path):
    enemies = "".join(f"  - {{name: {json.dumps(name)}, type: lesser}}\n" for name in HOSTILE)
    path = written(tmp_path, PLATFORM.replace("enemies:\n", f"enemies:\n{enemies}"))
    typed = ["board", "options", "bot", "sheet [/nope]", "set 007 pt 2", "remove undo", "post", "log"]
    for result in (
        command("play", path, "--seed", 1, typed=typed),
        command("check", path),
        command("log", 1),
    ):
        assert (result.status, "Not " in result.err) == (0, False)
        assert all(name in result.out for name in HOSTILE)
    assert "The GM removes undo." in result.out


def test_escape_codes_never_reach_the_terminal_even_from_an_import(play, tmp_path):
    typed = play('brace "\x1b[2J"', "9", "note \x1b]0;x\x07", "\x1b[31m", "rename zoe to \x9b1m", flags=())
    forged = tmp_path / "forged.json"
    forged.write_text(
        command("export", 1).out.replace("Mara", "M\\u001b[2J\\r\\u202e").replace("The platform", "\\u0007")
    )
    results = [
        typed,
        command("import", forged),
        command("log", 2),
        command("fights"),
        command("log", 2, "--json"),
    ]
    results += [
        command(
            "resume", 2, typed=["board", "sheet", "options", "why", "post", "walk", "back", "undo", "bot"]
        )
    ]
    for result in results:
        assert result.status == 0
        assert not set(result.out + result.err) & set("\x1b\x07\x9b\r\u202e")


def test_a_roll_that_the_program_made_is_listed_and_overruled(play):
    shown = play("dice mara program", "brace with 2", "overrule", flags=()).out
    assert "2d10 against TN" in shown.rpartition("Faces")[2]
    for result, is_braced in (("success", True), ("failure", False)):
        play("dice mara program", "brace with 2", "overrule 1", f"roll result {result}")
        with Database.at_home() as database:
            latest = Fight(database, list_fights(database)[0].id)
            assert any("is braced" in line.text for line in latest.log()) == is_braced
