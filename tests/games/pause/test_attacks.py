import pytest

from roundkeeper.engine.errors import Illegal
from roundkeeper.engine.moves import Move
from tests.games.pause.scenes import MAP, foe, hero, question, refusal, run_to, scene, step

ARCHER = {"weapon": "ranged"}


@pytest.mark.parametrize(("dice", "damage"), [([4, 1], 0), ([5, 1], 1), ([9, 10], 1)])
def test_one_die_that_reaches_the_target_number_deals_the_damage_once(dice, damage):
    pause = scene()
    step(pause, Move("melee", "gnaw", 2), dice=dice)
    assert pause.fighters["gnaw"].damage == damage


def test_committed_time_is_rolled_and_moves_to_external_time():
    pause = scene()
    step(pause, Move("melee", "gnaw", 3), dice=[1, 1, 1])
    assert (pause.fighters["ada"].personal_time, pause.external_time) == (2, 3)


def test_example_15_the_defenders_bonus_discards_the_highest_die():
    pause = scene(enemies=[foe(traits={"hea": 4}, tn=6)])
    step(pause, Move("melee", "gnaw", 2), dice=[9, 4])
    assert pause.fighters["gnaw"].damage == 0


def test_example_16_a_ranged_hit_on_a_braced_defender_deals_1_lgt():
    pause = scene([hero(anchor=ARCHER)], [foe(effects="Braced")])
    step(pause, Move("ranged", "gnaw", 3), dice=[9, 1, 1])
    assert pause.fighters["gnaw"].damage == 1


def test_melee_out_of_reach_names_the_rule():
    pause = scene([hero(at=[0, 0])], [foe(at=[25, 0])], map=MAP)
    with pytest.raises(Illegal, match=r"not adjacent.*P44"):
        step(pause, Move("melee", "gnaw", 2))


def test_melee_walks_up_first_if_the_move_is_unspent():
    pause = scene([hero(at=[0, 0])], [foe(at=[20, 0])], map=MAP)
    step(pause, Move("melee", "gnaw", 2), dice=[5, 1])
    ada = pause.fighters["ada"]
    assert (ada.at[0], ada.personal_time, pause.fighters["gnaw"].damage) == (3, 2, 1)
    assert refusal(pause, "walk") == "P43"


@pytest.mark.parametrize(
    ("action", "anchor", "trait"), [("melee", {}, "str"), ("ranged", ARCHER, "agi")], ids=["melee", "ranged"]
)
def test_strength_modifies_melee_and_agility_a_ranged_attack(action, anchor, trait):
    pause = scene([hero(traits={trait: 1}, anchor=anchor)])
    step(pause, Move(action, "gnaw", 3), dice=[9, 4, 4])
    assert pause.fighters["gnaw"].damage == 0


@pytest.mark.parametrize(
    ("feet", "own_tn", "tn"), [(30, 5, 5), (35, 5, 6), (60, 5, 6), (65, 5, 7), (95, 9, 10)]
)
def test_the_target_number_rises_with_each_further_30_ft(feet, own_tn, tn):
    for face, damage in ((tn - 1, 0), (tn, 2)):
        pause = scene([hero(anchor=ARCHER, at=[0, 0])], [foe(at=[feet, 0], tn=own_tn)], map=MAP)
        step(pause, Move("ranged", "gnaw", 3), dice=[face, 1, 1])
        assert pause.fighters["gnaw"].damage == damage


def test_an_enemy_may_cost_more_to_shoot_at():
    pause = scene([hero(anchor=ARCHER)], [foe(ranged_surcharge=1)])
    assert question(pause).option("ranged", "gnaw").amount.low == 4


def test_a_wall_stops_a_shot():
    pause = scene([hero(anchor=ARCHER, at=[0, 0])], [foe(at=[20, 0])], map=MAP | {"walls": [[10, 0]]})
    assert refusal(pause, "ranged", "gnaw") == "P50"


def test_an_anchor_has_one_weapon_form_and_attacks_only_as_a_weapon():
    pause = scene()
    assert "ranged" not in {option.action for option in question(pause).options()}
    step(pause, Move("mode"))
    assert (refusal(pause, "melee", "gnaw"), pause.external_time) == ("P25", 1)
    step(pause, Move("mode"))
    assert refusal(pause, "melee", "gnaw") is None


@pytest.mark.parametrize(("health", "dice", "braced"), [(2, [6], True), (2, [5], False), (4, [5, 6], True)])
def test_bracing_is_1_pt_at_tn_6_with_health(health, dice, braced):
    pause = scene([hero(traits={"hea": health})])
    step(pause, Move("brace", "", 1), dice=dice)
    assert (pause.fighters["ada"].braced, pause.external_time) == (braced, 1)


@pytest.mark.parametrize(("switch", "damage"), [("round", 0), ("next-hit", 1), ("minimum-damage", 2)])
def test_what_a_brace_leaves_of_two_light_hits(switch, damage):
    pause = scene([hero(pt=9)], [foe(effects="Braced")], rules={"brace": switch})
    for _ in range(2):
        step(pause, Move("melee", "gnaw", 2), dice=[9, 1])
    assert pause.fighters["gnaw"].damage == damage


def test_a_brace_does_not_stack_and_ends_with_the_round():
    pause = scene([hero(effects="Braced")])
    assert refusal(pause, "brace") == "P52"
    run_to(pause, 1)
    assert not pause.fighters["ada"].braced


@pytest.mark.parametrize(("switch", "damage"), [("any-die", 1), ("extra-damage", 2)])
def test_a_critical_hit_adds_damage_only_by_the_switch(switch, damage):
    pause = scene(rules={"criticals": switch})
    step(pause, Move("melee", "gnaw", 2), dice=[10, 3])
    assert pause.fighters["gnaw"].damage == damage


@pytest.mark.parametrize(("kind", "damage"), [("lesser", 1), ("normal", 1), ("greater", 2), ("corrupted", 2)])
def test_enemies_attack_without_an_anchor_at_tn_6(kind, damage):
    pause = scene(enemies=[foe(type=kind, pt=4)], turn="gnaw")
    step(pause, Move("melee", "ada", 2), dice=[5, 5])
    step(pause, Move("melee", "ada", 2), dice=[6, 1])
    assert pause.fighters["ada"].damage == damage


def test_the_default_amount_leaves_a_die_whatever_a_secret_health_is():
    pause = scene([hero(traits={"str": 1})])
    assert question(pause).option("melee", "gnaw").amount.default == 3
