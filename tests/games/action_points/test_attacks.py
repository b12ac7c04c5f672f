import pytest

from roundkeeper.engine.errors import Illegal
from roundkeeper.engine.moves import Move
from roundkeeper.games.action_points import GAME
from tests.games.action_points.scenes import HIT, MAP, MISS, foe, go, hero, scene, step, tracks

ATTACK = Move("attack", "gnaw")
RUSH = Move("rushed-attack", "gnaw")


def damage(fight):
    return fight.fighters["gnaw"].damage_taken


@pytest.mark.parametrize(
    ("move", "fields", "rules", "dice", "hits"),
    [
        (RUSH, {}, {}, [3, 4, 3, 4], True),
        (RUSH, {}, {}, [3, 3, 3, 4], False),
        (ATTACK, {}, {}, [3, 3, 3, 4], True),
        (RUSH, {"attack": 2}, {}, [3, 2, 3, 4], True),
        (RUSH, {}, {"ties_hit": False}, [3, 4, 3, 4], False),
        (RUSH, {}, {"attack_dice": "1d20", "defense_dice": "10"}, [10], True),
        (RUSH, {}, {"attack_dice": "1d20", "defense_dice": "1d4+10"}, [10, 1], False),
    ],
)
def test_an_attack_hits_when_its_total_reaches_the_defense(move, fields, rules, dice, hits):
    fight = scene([hero(**fields)], rules=rules)
    step(fight, move, dice=dice + [1] * hits)
    assert damage(fight) == 2 * hits


def test_the_defense_track_counts_even_on_0_ap_and_costs_nothing():
    fight = scene(enemies=[foe(defense=1)])
    fight.fighters["gnaw"].ap = 0
    step(fight, RUSH, dice=[3, 4, 3, 4])
    assert (damage(fight), fight.fighters["gnaw"].ap) == (0, 0)


@pytest.mark.parametrize(("action", "defense", "ways"), [(1, 0, 721), (0, 0, 861), (1, -1, 861), (1, 1, 575)])
def test_exact_odds_are_55_6_percent_rushed_and_66_4_percent_unhurried(action, defense, ways):
    check = GAME.odds_check({"action": action, "attack": 0, "defense": defense})
    assert check.solve()[check.read_result("hit")] == pytest.approx(ways / 6**4)


@pytest.mark.parametrize(
    ("armor", "rules", "face", "dealt"),
    [(0, {}, 5, 7), (2, {}, 5, 5), (6, {}, 1, 1), (6, {"min_damage": 0}, 1, 0), (6, {"min_damage": 2}, 1, 2)],
)
def test_damage_is_the_might_die_and_the_weapon_less_armor(armor, rules, face, dealt):
    fight = scene([hero(might=9, weapon="Sword")], [foe(armor=armor)], rules=rules)
    step(fight, RUSH, dice=[*HIT, face])
    ada, gnaw = fight.fighters.values()
    assert (gnaw.health, gnaw.damage_taken, ada.damage_dealt) == (20 - dealt, dealt, dealt)
    assert (ada.ap, ada.spent, fight.actions) == (4, 2, 1)


def test_rolls_that_can_change_nothing_are_skipped():
    fight = scene([hero(attack=10)], [foe(armor=6)])
    step(fight, RUSH)
    assert damage(fight) == 1
    fight = scene(enemies=[foe(defense=11)])
    step(fight, RUSH)
    assert damage(fight) == 0


@pytest.mark.parametrize(("stack", "defense"), [(True, -2), (False, -1)])
def test_two_rushed_attacks_lower_defense_hit_or_miss(stack, defense):
    fight = scene(rules={"adjustments_stack": stack})
    step(fight, RUSH, dice=MISS)
    go(fight, "ada", RUSH, dice=[*HIT, 1])
    assert tracks(fight, "ada")["defense"].value == defense


@pytest.mark.parametrize(
    ("gnaw_at", "fields", "total"),
    [
        ([5, 0], {"map": MAP}, 4),
        ([1, 1], {"map": MAP}, 2),
        ([1, 1], {"map": MAP, "rules": {"close_range_penalty": 1}}, 3),
        ([1, 1], {}, 4),
    ],
)
def test_a_bow_takes_a_penalty_only_with_an_enemy_adjacent_on_a_map(gnaw_at, fields, total):
    fight = scene([hero(weapon="Bow", at=[0, 0])], [foe(at=gnaw_at)], **fields)
    assert f"Attack {total} against" in step(fight, RUSH, dice=[2, 2, 6, 6]).log


@pytest.mark.parametrize(
    ("at", "walls", "why"),
    [([15, 0], [], "15 steps away"), ([8, 0], [[4, row] for row in range(5)], "behind a wall")],
)
def test_range_and_walls_name_the_rule(at, walls, why):
    fight = scene([hero(weapon="Bow", at=[0, 0])], [foe(at=at)], ap=2, map=MAP | {"walls": walls})
    with pytest.raises(Illegal, match=f"{why}.*A28"):
        step(fight, RUSH)


@pytest.mark.parametrize(
    ("health", "rules", "down", "dead"),
    [
        (8, {}, False, False),
        (7, {}, True, False),
        (3, {}, True, False),
        (2, {}, True, True),
        (7, {"death_at": 0}, True, True),
        (1, {"death_at": "-7"}, True, False),
        (1, {"death_at": "never"}, True, False),
    ],
)
def test_7_damage_against_might_5_downs_at_0_and_kills_at_minus_might(health, rules, down, dead):
    fight = scene(enemies=[foe(health=health, might=5), foe("Other")], rules=rules)
    step(fight, RUSH, dice=[*HIT, 6])
    gnaw = fight.fighters["gnaw"]
    assert (gnaw.down, gnaw.dead, gnaw.falls, gnaw.ap) == (down, dead, int(down), 0 if down else 6)


def test_the_fallen_are_hit_without_a_roll_and_the_dead_are_no_target():
    fight = scene(enemies=[foe(wounds=20), foe("Other")])
    step(fight, RUSH, dice=[6])
    assert fight.fighters["gnaw"].dead
    with pytest.raises(Illegal):
        go(fight, "ada", RUSH)


def test_the_fight_ends_the_moment_one_side_is_down():
    fight = scene(enemies=[foe(health=1)])
    step(fight, RUSH, dice=[*HIT, 1])
    assert fight.outcome == "party"
