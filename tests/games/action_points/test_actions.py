import pytest

from roundkeeper.engine.errors import Illegal
from roundkeeper.engine.moves import Move
from tests.games.action_points.scenes import (
    HIT,
    MAP,
    MISS,
    end_phase,
    foe,
    go,
    hero,
    reset,
    scene,
    step,
    tracks,
)

HEAL = Move("heal", "bo")
TRIP = {
    "cost": 2,
    "target": "enemy",
    "adjust_self": {"defense": -1},
    "at_table": True,
    "text": "It may fall.",
}


def clinic(wounds, **fields):
    return scene([hero(actions="Heal", spirit=9), hero("Bo", wounds=wounds)], **fields)


def with_action(action, enemies=None, **rules):
    return scene([hero(actions="Trick")], enemies, rules={"actions": {"Trick": action}, **rules})


def test_defend_comes_once_a_turn():
    fight = scene()
    step(fight, Move("defend"))
    assert (tracks(fight, "ada")["defense"].value, fight.fighters["ada"].ap) == (1, 5)
    with pytest.raises(Illegal, match=r"1 use a turn.*A27"):
        go(fight, "ada", Move("defend"))
    reset(fight, [1, 1])
    go(fight, "ada", Move("defend"))


@pytest.mark.parametrize(
    ("wounds", "dice", "health"), [(10, [4], 15), (3, [8], 20), (2, [], 20), (24, [4], 5)]
)
def test_heal_rolls_the_spirit_die_from_no_less_than_0_to_no_more_than_full(wounds, dice, health):
    fight = clinic(wounds)
    step(fight, HEAL, dice=dice)
    bo = fight.fighters["bo"]
    assert (bo.health, bo.healing_received) == (health, health - max(0, 20 - wounds))


def test_heal_is_for_casters_and_twice_a_fight():
    fight = clinic(19, ap=9)
    for _ in range(2):
        go(fight, "ada", HEAL, dice=[1])
    reset(fight, [6, 6, 6])
    with pytest.raises(Illegal, match="2 uses a fight"):
        go(fight, "ada", HEAL)
    with pytest.raises(Illegal, match="not one of the options"):
        go(fight, "bo", HEAL)


def test_the_dead_cannot_be_healed():
    fight = clinic(26)
    go(fight, "gnaw", Move("attack", "bo"), dice=[1])
    with pytest.raises(Illegal):
        go(fight, "ada", HEAL)


def test_the_revived_stand_on_a_free_square_with_no_ap_until_the_reset():
    fight = scene(
        [hero(actions="Heal", at=[0, 0]), hero("Bo", wounds=20, at=[1, 0])], [foe(at=[2, 0])], map=MAP
    )
    go(fight, "gnaw", Move("move", square=(1, 0)))
    go(fight, "ada", HEAL, dice=[1])
    bo = fight.fighters["bo"]
    assert (bo.standing(), bo.ap) == (True, 0)
    assert bo.at in [(2, 0), (1, 1)]
    reset(fight, [1, 3, 1])
    assert bo.ap == 4


def test_a_healing_potion_restores_1d6_plus_1_and_is_used_up():
    fight = scene([hero(items="Healing Potion x2", wounds=10)])
    step(fight, Move("healing-potion"), dice=[3])
    ada = fight.fighters["ada"]
    assert (ada.health, ada.ap, ada.items[0].count) == (14, 5, 1)


def test_swapping_weapons_costs_1_ap_and_changes_the_adjustments_in_hand():
    fight = scene([hero(weapon={"name": "Staff", "adjust": "Defense +1"}, spare_weapons="Bow")])
    assert tracks(fight, "ada")["defense"].value == 1
    step(fight, Move("swap", "bow"))
    ada = fight.fighters["ada"]
    assert (ada.weapon.reach, ada.spare_weapons[0].name, ada.ap) == (12, "Staff", 5)
    assert tracks(fight, "ada")["defense"].value == 0


def test_items_take_the_price_adjustments_and_limit_of_use_item():
    use_item = {"cost": 2, "adjust_self": "-1 to Defence", "per_turn": 1}
    fight = scene(
        [hero(items="Potion of the Zephyr", spare_weapons="Bow")], rules={"actions": {"use-item": use_item}}
    )
    step(fight, Move("potion-of-the-zephyr"))
    assert (fight.fighters["ada"].ap, tracks(fight, "ada")["defense"].value) == (4, -1)
    with pytest.raises(Illegal, match="Use Item has 1 use a turn"):
        go(fight, "ada", Move("swap", "bow"))


def test_a_reusable_item_stays_and_an_antidote_ends_poison():
    horn = {"reusable": True, "adjust_self": {"damage": 2}}
    fight = scene([hero(items="Horn, Antidote", effects="Poisoned")], rules={"items": {"Horn": horn}})
    step(fight, Move("horn"))
    go(fight, "ada", Move("antidote", "ada"))
    go(fight, "ada", Move("attack", "gnaw"), dice=[*HIT, 1])
    ada, gnaw = fight.fighters.values()
    assert ([carried.item.name for carried in ada.items], ada.effects, gnaw.health) == (["Horn"], [], 16)


def test_an_entry_named_like_a_default_changes_only_the_keys_that_it_gives():
    fight = scene(rules={"actions": {"ATTACK": {"cost": 5}, "Defend": {"everyone": False}}})
    assert "Attack 3 against" in step(fight, Move("attack", "gnaw"), dice=MISS).log
    assert fight.fighters["ada"].ap == 1
    assert "defend" not in fight.fighters["ada"].sheet.actions


def test_a_default_action_can_be_rewritten_as_a_spell():
    fight = clinic(10, rules={"spells": {"Heal": {"heal": "3"}}})
    step(fight, HEAL)
    assert fight.fighters["bo"].health == 13


@pytest.mark.parametrize(
    ("action", "dice", "dealt"),
    [
        ({"damage": "spirit + 1d4"}, [3, 2], 4 + 2 - 2),
        ({"damage": "2d4 + might", "ignores_armor": True}, [3, 1, 1], 4 + 2),
        ({"weapon": True, "damage": "2", "attack_roll": False}, [3], 4 + 2 - 2),
        ({"damage": "9", "attack_roll": True}, MISS, 0),
    ],
)
def test_a_tables_own_damage(action, dice, dealt):
    fight = with_action({"cost": 1, **action}, [foe(armor=2)])
    step(fight, Move("trick", "gnaw"), dice=dice)
    assert fight.fighters["gnaw"].damage_taken == dealt


@pytest.mark.parametrize(("dice", "defense"), [(HIT, -2), (MISS, 0)])
def test_an_adjustment_from_anothers_action_comes_only_with_a_hit(dice, defense):
    fight = with_action({"cost": 1, "attack_roll": True, "adjust_target": {"defense": -2}})
    step(fight, Move("trick", "gnaw"), dice=dice)
    assert tracks(fight, "gnaw")["defense"].value == defense


def test_an_action_resolved_at_the_table_is_charged_and_adjusts_before_the_gm_gives_the_result():
    fight = with_action(TRIP)
    table = step(fight, Move("trick", "gnaw"), Move("damage", "gnaw", 4))
    ruling = table.asked[-1]
    assert (ruling.who, ruling.topic.judged, ruling.topic.label) == (None, True, "Trick")
    assert ruling.prompt() == "Ada uses Trick on Gnaw. It may fall."
    assert (fight.fighters["ada"].ap, tracks(fight, "ada")["defense"].value) == (4, -1)
    assert fight.fighters["gnaw"].health == 16


def test_the_gm_is_not_asked_about_a_miss():
    table = step(with_action(TRIP | {"attack_roll": True}), Move("trick", "gnaw"), dice=MISS)
    assert len(table.asked) == 1


def test_with_no_target_the_gm_gives_as_many_results_as_it_takes():
    fight = with_action({"cost": 1, "at_table": True}, [foe(wounds=5)])
    results = [Move("heal", "gnaw", 2), Move("apply:Slowed", "ada", 5), Move("rule", text="The bell cracks.")]
    assert "The bell cracks." in step(fight, Move("trick"), *results).log
    assert (fight.fighters["gnaw"].health, fight.fighters["ada"].effects[0].turns) == (17, 5)


def test_effects_heal_or_ask_the_gm_at_each_reset():
    effects = {"Knitting": {"turns": 2, "heal": "2"}, "Haunted": {"turns": 2, "at_table": True}}
    fight = scene([hero(wounds=9, effects="Knitting, Haunted")], rules={"effects": effects})
    end_phase(fight, Move("damage", "ada", 1))
    assert fight.fighters["ada"].health == 11 + 2 - 1
