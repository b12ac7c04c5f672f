"""What a person at a terminal sees and presses."""

import io
from threading import Event

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input

from roundkeeper import GM, Control, Database, Edit, Fight, Reply, load_encounter
from roundkeeper.cli.table.ink import draw_hint
from roundkeeper.cli.table.keyboard import Keyboard
from roundkeeper.cli.table.odds import OddsDesk
from roundkeeper.cli.table.printer import Printer
from roundkeeper.cli.table.prompt import Prompt
from roundkeeper.cli.table.screen import draw_panel
from roundkeeper.engine.errors import RoundkeeperError
from roundkeeper.service.conversation import Conversation
from roundkeeper.service.library import Library
from roundkeeper.service.service import THE_GM, Service
from roundkeeper.service.starting import Start
from roundkeeper.text.hints import typing_hint
from roundkeeper.text.intents import Draft
from roundkeeper.text.names import short_names
from roundkeeper.text.odds import Odds, worded_odds
from roundkeeper.text.scene import Scene
from tests.cli.driving import ENCOUNTERS, PLATFORM, maras_turn
from tests.live.fights import started
from tests.web.table.scenes import play_until, skirmish, turn_of


def panel(fight, width, height, fresh=5):
    return draw_panel(Scene(fight, GM), Odds(), None, width, height, fresh, False)


@pytest.mark.parametrize("name", ["pause", "paper-story", "dungeons-of-olde", "action-points"])
def test_everyone_and_what_just_happened_fit_in_80_by_24(name):
    fight = started(load_encounter(ENCOUNTERS / f"{name}.yaml"), seed=1)
    for _ in range(8):
        lines, scene = panel(fight, 79, 24), Scene(fight, GM)
        assert len(lines) <= 24 - 2 - 4, "two rows are the prompt's, and four the log's"
        assert max(line.cell_len for line in lines) <= 79
        assert all(any(scene.short(card.name) in line.plain for line in lines) for card in scene.view.cards)
        fight.answer(scene.question.id)


@pytest.mark.parametrize(("width", "height"), [(79, 24), (40, 20), (200, 60)])
def test_a_large_fight_is_cropped_around_whoever_acts(width, height):
    large = PLATFORM.replace("width: 80, height: 50", "width: 900, height: 900").replace(
        "[10, 20]", "[600, 700]"
    )
    fight = maras_turn(large.replace("count: 2", "count: 80"))
    while not fight.questions()[0].turn:
        fight.answer_together({question.id: Reply(dice="1") for question in fight.questions()})
    lines = panel(fight, width, height)
    assert len(lines) <= height - 2
    assert max(line.cell_len for line in lines) <= width
    assert any(line.plain.startswith("141 ") and " Ma\u00b7" in line.plain for line in lines)


def test_the_risk_of_a_nudge_is_never_cut_off():
    fight = started(load_encounter("paper-story-easy"), seed=4)
    fight.control("@party", Control(dice="manual", orders={"nudge": "ask"}))
    while not (notes := [one.note for one in fight.questions()[0].options if "risks" in one.note]):
        # As many 1s as other dice, so that the die which a 6 adds could be one too many.
        roll = fight.questions()[0]
        faces = " ".join("51"[place % 2] for place in range(roll.count))
        fight.answer(roll.id, Reply(dice=faces) if faces else None)
    shown = " ".join(word for line in panel(fight, 60, 30) for word in line.plain.split())
    assert [note for note in notes if note not in shown] == []


def test_people_keep_their_names_and_kinds_are_shortened():
    names = ["Tamsin Foldwell", "The timetable", "Turnstile crawler 2", "Lantern eater"]
    assert list(short_names(names).values()) == ["Tamsin Foldwell", "timetable", "crawler 2", "Lantern eater"]


def test_the_hint_says_what_enter_would_do():
    scene, odds = Scene(maras_turn(), GM), OddsDesk()
    hint = draw_hint(typing_hint(scene, odds.awaited(scene), None, "att c2 3"), 200).plain
    assert hint.startswith("Enter: Attack crawler 2 with 3 PT \u00b7 94% to hit")
    assert "2 PT: 84%" in hint
    assert "rule P44" in draw_hint(typing_hint(scene, odds.known, None, "attack timetable"), 80).plain


def test_slow_odds_never_hold_up_the_prompt(monkeypatch):
    asked = Event()
    monkeypatch.setattr(
        "roundkeeper.cli.table.odds.worded_odds", lambda *given: asked.wait() and worded_odds(*given)
    )
    scene, odds = Scene(maras_turn(), GM), OddsDesk()
    odds.start(scene)
    attack = next(option for option in scene.question.options if option.refusal is None)
    assert odds.known.brief(attack) == ""
    asked.set()
    assert odds.awaited(scene).brief(attack) == odds.known.brief(attack) == "84%"


def test_odds_that_fail_leave_the_fight_playable_and_say_why(monkeypatch):
    monkeypatch.setattr("roundkeeper.cli.table.odds.worded_odds", lambda *given: 1 / 0)
    scene, odds = Scene(maras_turn(), GM), OddsDesk()
    with pytest.raises(RoundkeeperError, match="ZeroDivisionError"):
        odds.awaited(scene)
    assert odds.known.brief(scene.question.options[0]) == ""


@pytest.fixture
def keys(monkeypatch):
    monkeypatch.setattr("sys.stdout", io.StringIO())
    with create_pipe_input() as pressed, create_app_session(pressed):
        yield pressed


def test_tab_completes_and_up_recalls(keys):
    fight = maras_turn()
    keyboard = Keyboard(Printer(False), Library(fight.database))
    prompt = Prompt(Scene(fight.now, GM), OddsDesk(), None)
    keys.send_text("att\tcra\t\t\r")
    assert keyboard.read(prompt) == "attack crawler 2 "
    keys.send_text("junk\x03\x1b[Awith 3\r")
    assert keyboard.read(prompt) == "attack crawler 2 with 3"
    keys.send_text("\x04")
    with pytest.raises(EOFError):
        keyboard.read(prompt)


def test_a_change_from_elsewhere_redraws_and_keeps_what_was_typed(keys):
    fight = maras_turn()
    keyboard = Keyboard(Printer(False), Library(fight.database))
    before = Prompt(Scene(fight.now, GM), OddsDesk(), None)
    Fight(fight.database, fight.id).note("From the browser")
    keys.send_text("bra")
    assert keyboard.read(before) is None
    fight.refresh()
    keys.send_text("ce\r")
    assert keyboard.read(Prompt(Scene(fight, GM), OddsDesk(), None)) == "brace"


def test_free_stepped_and_run_squares_are_told_apart_without_colour():
    fight = started(skirmish("dungeons-of-olde", imp={"at": [7, 4]}, ada={"at": [0, 1]}))
    play_until(fight, turn_of("ada"))
    fight.edit(Edit("set", "ada", "ap", 3))
    fight.edit(Edit("move", "imp", square=(7, 4)))
    question = fight.questions()[0]
    draft = Draft(question, [next(one for one in question.options if one.action == "move")], missing="square")
    drawn = "\n".join(line.plain for line in draw_panel(Scene(fight, GM), Odds(), draft, 120, 40, 0, False))
    assert "+  +  1  2  3  2! 3!" in drawn
    assert "Run 2 AP, Defense -2" in drawn


def test_a_condition_on_the_whole_party_can_be_read_in_80_by_24(tmp_path):
    with Database(tmp_path / "data.sqlite") as database:
        service = Service(database)
        talk = Conversation(service, THE_GM.at(service.execute(THE_GM, Start("pause-fair", seed=3))))
        list(talk.obey("apply sheltered from the rain to party for 3 turns"))
        lines = [line.plain for line in panel(talk.scene.fight, 79, 24)]
    (told,) = [line for line in lines if "sheltered from the rain" in line.lower()]
    assert all(name in told for name in ("Odile", "Renzo", "Yusra", "Halvard"))
