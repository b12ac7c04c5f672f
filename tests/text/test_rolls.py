from dataclasses import replace

import pytest

from roundkeeper import GM, Ambiguous, Illegal, Malformed
from roundkeeper.text.intents import ChangeRoll
from roundkeeper.text.scene import Scene
from tests.cli.driving import maras_turn, parse, reply, with_real_dice


@pytest.fixture(scope="module")
def initiative():
    return Scene(with_real_dice(), GM)


@pytest.fixture(scope="module")
def pools():
    """Mara rolls two dice and Zoë three, for a check with Grades."""
    scene = Scene(with_real_dice(), GM)
    graded = {"sides": 6, "check": "a check", "results": ["Nice", "Good", "Great"]}
    scene.rolls = scene.questions = [
        replace(one, count=count, **graded) for one, count in zip(scene.rolls, (2, 3), strict=False)
    ]
    scene.question = scene.rolls[0]
    return scene


def dice(scene, line):
    """What each is given, in the order asked; None where the roll stays open."""
    replies = parse(scene, line).replies
    return [replies[roll.id].dice if roll.id in replies else None for roll in scene.rolls]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("", ["", "", "", "", ""]),
        ("9 8 3 2 0", ["9", "8", "3", "2", "0"]),
        ("9,8, 3,2,1", ["9", "8", "3", "2", "1"]),
        ("9 8", ["9", "8", None, None, None]),
        ("9 - 3", ["9", "", "3", None, None]),
        ("zoe 4, MARA 7", ["7", "4", None, None, None]),
        ("crawler 2 5 crawler 1 2 time 1", [None, None, "2", "5", "1"]),
        ("c2: 5", [None, None, None, "5", None]),
        ("crawler 7 8", [None, None, "7", "8", None]),
        ("zo roll", [None, "", None, None, None]),
    ],
)
def test_everyones_initiative_on_one_line(initiative, line, expected):
    assert dice(initiative, line) == expected


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("4 5 1 2 3", ["4 5", "1 2 3"]),
        ("4 5, 1 2 3", ["4 5", "1 2 3"]),
        ("45 123", ["45", "123"]),
        ("4 5", ["4 5", None]),
        ("4 5 / good", ["4 5", "good"]),
        ("good great", ["good", "great"]),
        ("2 successes, 1 2 3", ["2 successes", "1 2 3"]),
        ("zoe 1 2 3 mara great", ["great", "1 2 3"]),
        ("- 1 2 3", ["", "1 2 3"]),
    ],
)
def test_faces_and_results_for_several(pools, line, expected):
    assert dice(pools, line) == expected


@pytest.mark.parametrize(
    ("line", "error", "words"),
    [
        ("1 2 3 4 5 6", Malformed, "6 numbers"),
        ("9 11", Malformed, "Zoë's d10 cannot show 11"),
        ("mara 4 mara 5", Malformed, "twice"),
        ("crawler 7", Ambiguous, "could be"),
        ("roll tn 7", Illegal, "No check is open"),
    ],
)
def test_bad_lines_of_dice(initiative, line, error, words):
    with pytest.raises(error, match=words):
        parse(initiative, line)


def test_an_open_check_takes_dice_a_result_or_the_gms_change():
    fight = maras_turn()
    fight.answer(fight.questions()[0].id, reply(fight, "attack c1 with 3"))
    scene, question = Scene(fight, GM), fight.questions()[0].id
    assert [reply(scene, line).dice for line in ("4,7,2", "hit", "mara 4 7 2", "roll")] == [
        "4,7,2",
        "hit",
        "4 7 2",
        "",
    ]
    assert reply(scene, 'miss "So close"').narration == "So close"
    assert (
        parse(scene, "tn 7 dice 4")
        == parse(scene, "roll mara TN 7 dice 4")
        == ChangeRoll(question, {"tn": 7, "dice": 4})
    )
    assert parse(scene, "roll result hit") == parse(scene, "roll hit") == ChangeRoll(question, {}, "hit")
