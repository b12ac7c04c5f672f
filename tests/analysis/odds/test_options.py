import pickle

import pytest

from roundkeeper import GM, Control, Fight, Viewer, encounter_from_data
from roundkeeper.engine.words import percent
from roundkeeper.text.odds import question_odds
from tests.games.pause.scenes import foe, hero

ADA = Viewer(holds=("ada",))


def adas_odds(viewer, enemy):
    written = {"game": "pause", "party": [hero()], "enemies": [enemy | {"pt": 0}]}
    fight = Fight.start(encounter_from_data(written), seed=1, controls={"@enemies": Control(bot="default")})
    (question,) = fight.questions(viewer)
    before = fight.state()
    found = question_odds(fight, question.id, viewer)
    assert before == fight.state()
    return {(odds.action, odds.amount): odds for odds in found}


def test_more_time_buys_better_odds():
    odds = adas_odds(GM, foe(tn=8))
    assert odds["melee", 3].chance == pytest.approx(1 - 0.7**3)
    assert odds["melee", 3].text == "66% to hit, 0.7 lgt"
    assert (odds["melee", 3].percent, odds["melee", 3].aim, odds["melee", 3].outlook) == (
        "66%",
        "to hit",
        "0.7 lgt",
    )
    assert pickle.loads(pickle.dumps(odds)) == odds
    assert odds["melee", 4].text == "76% to hit, 0.8 lgt"


def test_the_gm_sees_the_defenders_bonus_and_the_chance_to_fell():
    odds = adas_odds(GM, foe(tn=6, traits={"hea": 4}, wounds=13))["melee", 2]
    assert odds.chance == pytest.approx(0.25)
    assert odds.felling == pytest.approx(0.25)
    assert not odds.before_defences
    assert "25% to fell" in odds.text


def test_a_players_odds_rest_on_nothing_secret():
    tough, dying = adas_odds(ADA, foe(traits={"hea": 5})), adas_odds(ADA, foe(traits={"hea": 1}, wounds=7))
    assert tough == dying
    assert tough["melee", 2].text == "84% to hit, 0.8 lgt (before its defences)"


def test_revealed_numbers_count_for_a_player():
    assert adas_odds(ADA, foe(traits={"hea": 5}, revealed=True))["melee", 2].chance == pytest.approx(0.36)


def test_what_rolls_nothing_has_no_odds():
    assert {action for action, _ in adas_odds(GM, foe())}.isdisjoint({"walk", "end", "mode"})


def test_a_doubt_is_never_rounded_to_a_certainty():
    assert [percent(chance) for chance in (0, 0.005, 0.5, 0.999, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]
