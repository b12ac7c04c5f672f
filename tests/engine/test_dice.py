import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from roundkeeper.engine.dice import SumCheck, parse_dice
from roundkeeper.engine.errors import Malformed


@pytest.mark.parametrize(
    ("text", "tidy", "lowest", "highest"),
    [
        ("2d6-1", "2d6-1", 1, 11),
        ("1d6-6", "1d6-6", -5, 0),
        ("9+2d6", "2d6+9", 11, 21),
        ("D8 + 1", "1d8+1", 2, 9),
        ("d6 \u2212 d4", "1d6-1d4", -3, 5),
        ("3", "3", 3, 3),
    ],
)
def test_sums_as_people_write_them(text, tidy, lowest, highest):
    dice = parse_dice(text)
    assert (str(dice), dice.lowest(), dice.highest()) == (tidy, lowest, highest)


@pytest.mark.parametrize(
    "text", ["", "d", "2d6 3", "2d6+", "0d6", "1d0", "999999d6", "60d6+60d6", "9" * 5000]
)
def test_nonsense_and_excess_are_refused(text):
    with pytest.raises(Malformed):
        parse_dice(text)


@settings(derandomize=True, max_examples=300, database=None)
@given(st.text("0123456789dD+- .x²٣", max_size=12))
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
