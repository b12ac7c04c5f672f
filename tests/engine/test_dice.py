import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from roundkeeper.engine.dice import SumCheck, parse_dice
from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.questions import Topic
from roundkeeper.engine.state import Combatant
from roundkeeper.live.luck import Luck
from roundkeeper.live.records import Reply
from roundkeeper.live.replies import read_reply
from roundkeeper.live.table import LiveTable, Waiting
from roundkeeper.testing import ScriptedTable

WHO, WHY = Combatant("ada", "Ada"), Topic("roll", "A roll", "GM")


@pytest.mark.parametrize(
    ("text", "tidy", "lowest", "highest"),
    [
        ("2d6-1", "2d6-1", 1, 11),
        ("1d6-6", "1d6-6", -5, 0),
        ("9+2d6", "2d6+9", 11, 21),
        ("D8 + 1", "1d8+1", 2, 9),
        ("d6 \u2212 d4", "1d6-1d4", -3, 5),
        ("3", "3", 3, 3),
        ("d%", "1d100", 1, 100),
        ("2d8! - 1", "2d8!-1", 1, 2 * 8 * 51 - 1),
        ("4d6 KH3", "4d6kh3", 3, 18),
        ("4d6dl1", "4d6kh3", 3, 18),
        ("4d6dh", "4d6kl3", 3, 18),
        ("2d20k", "2d20kh1", 1, 20),
        ("2d6kh2", "2d6", 2, 12),
        ("10-3d4kl2!", "-3d4!kl2+10", 10 - 2 * 4 * 51, 8),
    ],
)
def test_sums_as_people_write_them(text, tidy, lowest, highest):
    dice = parse_dice(text)
    assert (str(dice), dice.lowest(), dice.highest()) == (tidy, lowest, highest)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "d",
        "2d6 3",
        "2d6+",
        "0d6",
        "1d0",
        "999999d6",
        "60d6+60d6",
        "9" * 5000,
        "1d1!",
        "3!",
        "2d6kh3",
        "2d6dl2",
        "2d6kh0",
        "2d6!!",
    ],
)
def test_nonsense_and_excess_are_refused(text):
    with pytest.raises(Malformed):
        parse_dice(text)


@settings(derandomize=True, max_examples=300, database=None)
@given(st.text("0123456789dD!khl%+- .x²٣", max_size=12))
def test_any_text_gives_dice_that_read_back_or_a_clear_error(text):
    try:
        dice = parse_dice(text)
    except Malformed:
        return
    assert parse_dice(str(dice)) == dice


def test_a_stated_sum_is_of_the_dice_unless_called_a_total():
    check = SumCheck(parse_dice("2d6+1"), 2)
    assert (check.read_result("7"), check.read_result("total 7"), check.read_result("hit")) == (10, 7, None)
    with pytest.raises(Malformed, match="2 to 12"):
        check.read_result("13")


@pytest.mark.parametrize(
    ("text", "faces", "total", "dropped"),
    [
        ("1d8!", [8, 8, 3], 19, []),
        ("2d4!+1", [2, 4, 4, 3], 14, []),
        ("4d6kh3", [2, 6, 1, 5], 13, [1]),
        ("-3d6kl1", [4, 2, 6], -2, [4, 6]),
        ("3d6!kh1", [6, 5, 6, 1, 6, 2], 14, [5, 7]),
        ("1d2!", [2] * 51, 102, []),
    ],
)
def test_how_dice_explode_and_are_kept(text, faces, total, dropped):
    check, table = SumCheck(parse_dice(text)), ScriptedTable(faces)
    assert (table.check(WHO, check, WHY), table.spent) == (total, True)
    assert [(throw.faces, throw.dropped) for throw in check.throws] == [(faces, dropped)]


def test_a_plain_sum_can_be_insisted_on():
    with pytest.raises(Malformed, match="Only a plain sum"):
        parse_dice("2d6!", plain=True)


def typed(text, lines):
    """The total that these lines of real dice come to, or else the dice that are still called for."""
    given, lines = {}, list(lines)
    while True:
        table = LiveTable(None, given, None, Luck(0), "")
        try:
            return table.check(WHO, SumCheck(parse_dice(text)), WHY)
        except Waiting:
            pending = table.pending[0]
            if not lines:
                return f"{pending.count}d{pending.sides}"
            given = table.answers | {pending.key: read_reply(table, pending, Reply(dice=lines.pop(0)))}


@pytest.mark.parametrize(
    ("text", "lines", "outcome"),
    [
        ("2d8!-1", ["8 3 8 2"], 20),
        ("2d8!-1", ["8 3", "8", "2"], 20),
        ("2d8!-1", ["8,3", "8 2"], 20),
        ("2d8!-1", ["8 8 8"], "2d8"),
        ("2d8!-1", ["21"], 20),
        ("2d8!-1", ["total 20"], 20),
        ("1d8!+1", ["11"], 12),
        ("1d8!+1", ["8", "11"], 12),
        ("1d10!", ["0 4"], 14),
        ("d%", ["00"], 100),
        ("4d6kh3", ["1 2 3 4"], 9),
    ],
)
def test_real_dice_are_faces_with_their_explosions_or_a_total(text, lines, outcome):
    assert typed(text, lines) == outcome


@pytest.mark.parametrize(
    ("text", "line"), [("2d8!", "2 3 4"), ("2d8!", "2 3 8"), ("2d8", "8 3 4"), ("2d8!", "9 2")]
)
def test_faces_that_no_die_called_for_are_refused(text, line):
    with pytest.raises(Malformed, match="d8"):
        typed(text, [line])
