"""Throws that are given whole: as a sum, as a result, or with the dice that they add."""

import pytest

from roundkeeper import Control, Malformed, Reply, Viewer
from roundkeeper.games.pause.dice import ON_ALL_DICE, ON_ANY_DIE, PoolCheck
from roundkeeper.text.keys import throw_keys
from tests.live.fights import asked, duel, started, take_suggestions, texts
from tests.web.table.scenes import play_until, skirmish

ADAS_DICE = {"ada": Control(dice="manual")}


@pytest.mark.parametrize("game", ["dungeons-of-olde", "action-points"])
@pytest.mark.parametrize(("who", "is_public"), [("ada", True), ("imp", False)])
def test_a_sum_is_logged_with_no_faces(game, who, is_public):
    fight = started(skirmish(game), controls={who: Control(dice="manual")})
    roll = play_until(fight, lambda question: question.count > 1 and question.topic == "attack")
    fight.answer(roll.id, Reply(dice="7"))
    (line,) = [line for line in fight.log() if "a sum of" in line.text]
    bonus = int(roll.check.partition("d")[2].lstrip("0123456789!") or 0)
    making = f", making {7 + bonus}" * (bonus != 0)
    assert line.text == f"{roll.name} rolls a sum of 7 on {roll.check} for {roll.label}{making}."
    assert (line.faces, line.text in texts(fight, Viewer())) == ([], is_public)


def test_an_exploding_die_has_a_key_for_each_total():
    fight = started(skirmish("dungeons-of-olde"), controls=ADAS_DICE)
    roll = asked(fight)
    keys = {key.label: key.dice for key in throw_keys(roll)}
    top = roll.sides
    assert (keys["3"], keys[f"{top}+"], keys[f"{top + 2}"]) == ("3", f"{top}", f"{top} 2")
    fight.answer(roll.id, Reply(dice=keys[f"{top + 2}"]))
    assert [top, 2] in [line.faces for line in fight.log()]


def test_a_pool_of_pauses_is_given_by_what_it_shows():
    fight = duel(controls=ADAS_DICE | {"@enemies": Control(bot="default")})
    take_suggestions(fight, until=lambda fight: asked(fight).turn)
    fight.answer(asked(fight).id, Reply("melee", "gnaw", 3))
    roll = asked(fight)
    target = int(roll.check.split("TN ")[1].partition(",")[0])
    success, failure = throw_keys(roll)
    assert (success.note, failure.note) == (f"any die {target} or more", f"all below {target}")
    fight.answer(roll.id, Reply(dice=success.dice))
    assert {f"Ada rolls 3d10 against TN {target}: a success.", "Ada hits Gnaw."} <= set(texts(fight))


def test_a_pools_keys_tell_of_its_modifiers_and_criticals():
    settings = duel().state().settings
    assert PoolCheck(settings, 3, 6, 1, 2).handling() == (
        "First you may re-roll the lowest die, then discard the highest 2 dice."
    )
    assert PoolCheck(settings, 3, 6, -1, -2).handling() == (
        "First discard the highest die, then you may re-roll the lowest die, 2 times."
    )
    assert list(PoolCheck(settings, 2, 10, criticals=ON_ANY_DIE).signs().values()) == [
        *("all below 10, but no 1", "any die 10", "all below 10, with a 1")
    ]
    assert list(PoolCheck(settings, 2, 5, criticals=ON_ALL_DICE).signs().values())[2:] == [
        "all 10s",
        "all 1s",
    ]
    assert PoolCheck(settings, 1, 6).signs() == {}


def at_adas_two_dice(edition):
    fight = started(skirmish("paper-story", rules={"edition": edition}), controls=ADAS_DICE)
    return fight, play_until(fight, lambda question: question.count == 2)


@pytest.mark.parametrize("edition", ["1.6.1", "1.6.2"])
@pytest.mark.parametrize("typed", ["6 3 6 3", "6363"])
def test_the_dice_that_sixes_add_go_in_with_the_rest(edition, typed):
    fight, roll = at_adas_two_dice(edition)
    fight.answer(roll.id, Reply(dice=typed))
    # Two nudges make Successes of the 3s.
    assert "Nudged automatically, Ada's dice become 6, 4, 6, 4." in texts(fight)


def test_an_added_die_that_is_left_out_is_asked_for_and_one_too_many_is_refused():
    fight, roll = at_adas_two_dice("1.6.2")
    with pytest.raises(Malformed, match="one more after each 6"):
        fight.answer(roll.id, Reply(dice="6 3 3 3"))
    fight.answer(roll.id, Reply(dice="6 6 2"))
    assert (asked(fight).count, asked(fight).lying) == (1, [6, 6, 2])
