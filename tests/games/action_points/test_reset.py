import pytest

from roundkeeper.engine.moves import Move
from roundkeeper.games.action_points.dice import effect_die
from tests.games.action_points.scenes import (
    MISS,
    end_phase,
    foe,
    go,
    hero,
    opening,
    reset,
    scene,
    step,
    tracks,
)

DRINK = Move("potion-of-the-zephyr")


def dice_for(scores, **rules):
    settings = opening(rules=rules).settings
    return [effect_die(settings, score).describe() for score in scores]


def test_the_effect_die_table():
    assert " ".join(dice_for(range(1, 15))) == (
        "1 1d2 1d2+1 1d4 1d4+1 1d6 1d6+1 1d8 1d8+1 1d10 1d10+1 1d12 1d12+1 1d12+2"
    )


def test_a_table_replaces_rows_and_adds_them():
    dice = dice_for([7, 8, 14, 15, 17], effect_die={"8": "2d4", "15": "2d8"})
    assert dice == ["1d6+1", "2d4", "1d12+2", "2d8", "2d8+2"]


@pytest.mark.parametrize(("change", "dice", "ap"), [(2, [8], 9), (-20, [], 1)])
def test_a_modified_score_chooses_the_die_and_is_at_least_1(change, dice, ap):
    fight = opening([hero(items="Ring")], rules={"items": {"Ring": {"adjust": {"finesse": change}}}})
    step(fight, dice=[*dice, 1])
    assert fight.fighters["ada"].ap == ap


@pytest.mark.parametrize(("rules", "ap"), [({}, 1), ({"min_ap": 0}, 0), ({"min_ap": 3}, 3)])
def test_ap_have_a_floor(rules, ap):
    fight = opening([hero(effects="Slowed")], rules=rules)
    step(fight, dice=[1, 1])
    assert fight.fighters["ada"].ap == ap


def test_the_fallen_and_the_hidden_do_not_roll():
    fight = opening([hero(), hero("Bo", wounds=20)], [foe(), foe("Lurker", hidden=True)])
    step(fight, dice=[2, 3])
    assert [fighter.ap for fighter in fight.fighters.values()] == [3, 0, 4, 0]


def test_the_reset_is_told_in_its_order():
    fight = scene([hero(effects="Zephyr")])
    step(fight, Move("defend"))
    fight.fighters["ada"].ap = fight.fighters["gnaw"].ap = 0
    entries = end_phase(fight).entries + step(fight, dice=[1, 1]).entries
    assert list(dict.fromkeys(entry.public.rule for entry in entries if entry.public)) == [
        "A1",
        "A8",
        "A9",
        "A10",
    ]


def test_the_zephyr_boosts_three_rolls_and_never_the_ap_in_hand():
    fight = scene([hero(items="Potion of the Zephyr")])
    step(fight, DRINK)
    ada = fight.fighters["ada"]
    assert (ada.ap, ada.items) == (5, [])
    rolls = []
    for _ in range(4):
        reset(fight, [3, 1])
        rolls.append(ada.ap)
    assert rolls == [5, 5, 5, 4]


def test_the_opening_roll_counts_nothing_down():
    fight = opening([hero(effects="Zephyr (1)")])
    step(fight, dice=[3, 1])
    assert (fight.fighters["ada"].ap, fight.fighters["ada"].effects[0].turns) == (5, 1)


@pytest.mark.parametrize(("left", "kept"), [(2, 4), (9, 9)])
def test_a_second_dose_keeps_the_longer_duration_and_does_not_stack(left, kept):
    fight = scene([hero(items="Potion of the Zephyr", effects=f"Zephyr ({left})")])
    step(fight, DRINK)
    assert [running.turns for running in fight.fighters["ada"].effects] == [kept]
    reset(fight, [3, 1])
    assert fight.fighters["ada"].ap == 5


def test_a_track_goes_back_to_its_start_and_the_effects_still_running():
    fight = scene([hero(defense=1, effects="Warded")])
    step(fight, Move("rushed-attack", "gnaw"), dice=MISS)
    assert tracks(fight, "ada")["defense"].value == 2
    end_phase(fight)
    assert tracks(fight, "ada")["defense"].value == 3


@pytest.mark.parametrize("target", ["ada", "bo", "cy"], ids=["went first", "is acting", "has not gone"])
def test_a_one_turn_effect_lasts_until_the_reset_wherever_its_bearer_is_in_the_order(target):
    fight = scene([hero(), hero("Bo", spells="Ward"), hero("Cy")], rules={"spells": {"Ward": {"turns": 1}}})
    step(fight, Move("pass"))
    step(fight, Move("ward", target))
    for answer in [(), (Move("pass"),), (Move("pass"),)]:
        step(fight, *answer)
        assert tracks(fight, target)["defense"].value == 2
    end_phase(fight)
    assert tracks(fight, target)["defense"].value == 0


def test_ongoing_damage_ignores_armor_and_is_its_sources_doing():
    bite = {"cost": 1, "target": "enemy", "effect": "Poisoned", "turns": 1}
    fight = scene([hero(actions="Bite")], [foe(armor=5)], rules={"actions": {"Bite": bite}})
    go(fight, "ada", Move("bite", "gnaw"))
    end_phase(fight, dice=[2])
    ada, gnaw = fight.fighters.values()
    assert (gnaw.health, gnaw.effects, ada.damage_dealt) == (18, [], 2)


def test_a_reset_that_fells_both_sides_is_a_draw():
    fight = scene([hero(health=1, effects="Poisoned")], [foe(health=1, effects="Poisoned")])
    end_phase(fight, dice=[1, 1])
    assert fight.outcome == "draw"
