import pytest

from roundkeeper import Control, Edit, Reply
from roundkeeper.engine import Move
from roundkeeper.games.dungeons_of_olde import GAME
from roundkeeper.games.dungeons_of_olde.attacks import ways_to_strike
from roundkeeper.games.dungeons_of_olde.catalogue import DEFENSE
from roundkeeper.games.dungeons_of_olde.go import HowQuestion
from roundkeeper.games.dungeons_of_olde.reset import ap_roll
from roundkeeper.games.dungeons_of_olde.state import KNEELING, PRONE, UPRIGHT
from roundkeeper.testing import ScriptedTable
from tests.games.dungeons_of_olde.scenes import ADVANCED, MISS, NEW, OLD, Scene, encounter, opposed, to
from tests.live.fights import asked, started, texts

FAR = {"at": [40, 1]}


def opened(dice, steps=2, **keys):
    fight, table = GAME.start(encounter(**keys).sheet), ScriptedTable(dice)
    for _ in range(steps):
        GAME.step(fight, table)
    assert table.spent
    return fight


@pytest.mark.parametrize(
    ("dice", "foe", "first"),
    [
        ([3, 4], {}, "foe"),
        ([4, 3], {"finesse": 9}, "foe"),
        ([4, 4], {"finesse": 9, "armor": "Plate-and-mail"}, "ada"),
        ([4, 4, *opposed(6, 7)], {}, "foe"),
        ([4, 4, *opposed(6, 6), *opposed(7, 6)], {}, "ada"),
    ],
)
def test_a_round_goes_by_ap_then_modified_finesse_then_a_check(dice, foe, first):
    assert opened(dice, foe=foe).current == first


@pytest.mark.parametrize(("sides", "dice", "ap"), [(["enemies"], [5], [5, 1]), (["both"], [], [1, 1])])
def test_the_surprised_have_1_ap_and_no_roll(sides, dice, ap):
    assert [who.ap for who in opened(dice, 1, surprised=sides).combatants()] == ap


@pytest.mark.parametrize(
    ("rules", "dice", "ap"),
    [(OLD, [8, 2, 1], 10), (NEW, [8, 1], 8), (NEW | {"exploding_ap": True}, [8, 2, 1], 10)],
)
def test_whether_the_ap_die_explodes(rules, dice, ap):
    assert opened(dice, 1, rules=rules).fighters["ada"].ap == ap


@pytest.mark.parametrize(("rules", "ap"), [(OLD, 1), ({"min_ap": 0}, 0)])
def test_ap_have_a_floor(rules, ap):
    assert opened([2, 1], 1, rules=rules, ada={"effects": ["Fatigued"]}).fighters["ada"].ap == ap


def test_the_phase_ends_when_all_pass_in_one_round_and_free_steps_are_no_pass():
    scene = Scene(foe=FAR).do(to("move", 2), "pass").do()
    assert (scene.fight.action_round, scene.ada.free_steps_green, scene.ada.ap) == (2, False, 6)
    assert scene.do("pass").do().fight.awaiting_ap


def test_small_folk_have_one_free_step_and_the_zones_say_what_each_square_costs():
    zones = Scene({"size": "small"}, FAR).option("move").destinations.zones
    furthest = [(zone.style, zone.cost, max(x for x, _ in zone.squares) - 1) for zone in zones]
    assert furthest == [
        ("free", 0, 1),
        ("paid", 1, 2),
        ("paid", 2, 3),
        ("paid", 3, 4),
        ("risky", 2, 5),
        ("risky", 3, 7),
    ]


def ways(gap, rules=OLD, ap=6):
    scene = Scene(foe={"at": [2 + gap, 1]}, rules=rules, ap=ap)
    scene.fight.intent = "foe"
    return {one.label: one.cost for one in HowQuestion(scene.fight, scene.ada).options()[:-1]}


def test_the_ways_to_move_and_strike():
    assert ways(3) == {
        "Step 3 + All-Out Attack": "6 AP, Defense -3",
        "Run 3 + Rushed Attack": "3 AP, Defense -3",
        "Run 3 + All-Out Attack": "5 AP, Defense -5",
    }
    assert ways(5) == {"Run 5 + All-Out Attack": "6 AP, Defense -6"}
    assert ways(3, ap=2) == ways(7) == ways(4, NEW) == {}
    assert ways(3, NEW) == {"2 Free Steps, Step 1 + Attack": "3 AP"}
    assert list(ways(6, ADVANCED)) == ["2 Free Steps, Run 4 + Panic Attack"]


def test_no_ap_go_on_movement_unasked():
    scene = Scene(foe={"at": [5, 1]}).do("attack foe")
    assert (scene.ada.at, scene.ada.ap, scene.fight.intent) == ((1, 1), 6, "foe")
    assert (scene.do("back").fight.current, scene.fight.intent) == ("ada", "")
    assert Scene(foe=FAR).option("move", "foe").amount.default == 2


@pytest.mark.parametrize(
    ("moves", "allowed"),
    [
        ([to("step", 1, 2)], {"attack", "rushed-attack", "all-out-attack"}),
        ([to("step", 3, 2)], {"rushed-attack", "all-out-attack"}),
        ([to("run", 1, 2)], {"rushed-attack", "all-out-attack"}),
        ([to("move", 1, 2)], {"attack", "rushed-attack", "aimed-attack", "all-out-attack"}),
        ([to("move", 1, 2), to("step", 2, 2)], set()),
    ],
)
def test_what_may_follow_a_move_in_2016(moves, allowed):
    scene = Scene().do(*moves)
    assert {way.style.key for way in ways_to_strike(scene.fight, scene.ada, scene.foe)} == allowed


def test_a_round_of_2017_has_free_steps_a_movement_and_an_action_for_3_ap():
    assert "attack" in Scene(rules=NEW).do(to("move", 1, 2), to("step", 2, 2)).actions()
    assert Scene(rules=NEW).do(to("step", 3, 2)).refusal("attack") == "D53"
    assert not Scene(rules=NEW).actions() & {"run", "rushed-attack"}


def test_no_step_cuts_a_corner_or_passes_through_anyone():
    zones = Scene(walls=[[1, 0], [1, 2]]).option("step").destinations.zones
    assert zones[0].squares == [(0, 1)]


def test_recover_is_an_only_action():
    mage = {"spells": ["Fire Bolt"], "mana_spent": 5}
    assert (Scene(mage).do("recover mana").ada.power[0], Scene(mage).do("recover mana").ada.ap) == (8, 0)
    assert Scene(mage).do("attack foe", dice=MISS).next_round().refusal("recover", "mana") == "D23"
    scene = Scene(mage, rules=NEW).do("recover mana")
    assert (scene.ada.power[0], scene.ada.ap) == (9, 3)


@pytest.mark.parametrize(
    ("rules", "posture", "cost"),
    [
        (OLD, "Prone", 3),
        (OLD, "Kneeling", 1),
        (NEW, "Kneeling", 2),
        (ADVANCED, "Prone", 3),
        (ADVANCED, "Kneeling", 1),
    ],
)
def test_rising(rules, posture, cost):
    scene = Scene(rules=rules)
    assert scene.apply(scene.ada, posture).refusal("move") == "D21"
    scene.do("rise")
    assert (scene.ada.posture, scene.ada.ap, scene.ada.free_steps_green) == (UPRIGHT, 6 - cost, False)


@pytest.mark.parametrize(("dice", "cost"), [([4, 5], 1), ([4, 4], 3)])
def test_a_tumbler_may_rise_cheaply(dice, cost):
    scene = Scene({"skills": {"tumble": 0}}, rules=ADVANCED)
    assert scene.apply(scene.ada, "Prone").do("rise", dice=dice).ada.ap == 6 - cost


def test_dropping_flopping_leaping_and_climbing():
    dropped = Scene(rules=NEW).do("drop kneeling")
    assert (dropped.ada.posture, dropped.ada.ap, "attack" in dropped.actions()) == (KNEELING, 5, True)
    flopped = Scene(rules=NEW).do(to("step", 0), "flop prone")
    assert (flopped.ada.posture, flopped.ada.ap) == (PRONE, 5)
    assert Scene(rules=NEW).do(to("leap", 3)).ada.at == (3, 1)
    assert (Scene().do("climb").ada.ap, Scene(ap=1).do("climb").ada.ap) == (4, 0)


def test_an_effect_counts_down_from_its_own_turn_and_a_second_dose_does_not_stack():
    scene = Scene({"items": ["Potion of the Zephyr x2"]}).do("potion-of-the-zephyr")
    scene.next_round().do("potion-of-the-zephyr")
    bonuses = []
    for _ in range(4):
        bonuses.append(ap_roll(scene.reset().fight, scene.ada).bonus)
        scene.do(dice=[1, 2])
    assert bonuses == [1, 1, 1, 0]


def test_the_reset_of_2017_has_five_steps_and_returns_mana_or_faith():
    both = {"spells": ["Fire Bolt", "Blessing"], "mana_spent": 2, "faith_spent": 2}
    scene = Scene(both, rules=NEW).reset(moves=["divinity"])
    assert (scene.ada.power, scene.log.count("Step ")) == ([10, 11], 4)
    assert "Step 5" in scene.do(dice=[1, 2]).log
    assert Scene(both).reset().ada.power == [10, 10]


def test_the_last_reset_clears_everything_and_costs_the_dying_nothing():
    scene = Scene({"effects": ["Blessed"]}, {"hp": 1}, allies=[{"name": "Bo", "wounds": 31}])
    bo = scene.fight.fighters["bo"]
    bo.dying = True
    scene.do("rushed-attack foe", dice=[*opposed(9, 8), 1])
    GAME.aftermath(scene.fight, ScriptedTable())
    assert (scene.fight.outcome, scene.ada.effects, scene.ada.track(DEFENSE)) == ("party", [], 0)
    assert (bo.hp, bo.dying) == (-1, False)


def three_in_order():
    """Ada, Bo and the Foe, in that order, with a spare enemy who is stunned."""
    spare = {"name": "Spare", "effects": ["Stunned"]}
    fight = started(
        encounter(allies=[{"name": "Bo"}], foes=[spare]), controls={"@all": Control(dice="manual")}
    )
    for faces in ("7", "6", "5"):
        fight.answer(asked(fight).id, Reply(dice=faces))
    fight.answer(asked(fight).id, Reply("pass"))
    return fight


@pytest.mark.parametrize(("removed", "then"), [("ada", "bo"), ("bo", "foe")])
def test_removing_someone_costs_nobody_else_a_go(removed, then):
    fight = three_in_order()
    fight.edit(Edit("remove", removed), "now")
    assert (asked(fight).who, fight.state().action_round) == (then, 1)


def test_a_newcomer_rolls_ap_at_once_and_goes_from_the_next_round():
    fight = three_in_order()
    fight.edit(Edit("add", side="enemies", sheet={"name": "Late"}), "now")
    fight.answer(asked(fight).id, Reply(dice="3"))
    assert (asked(fight).who, fight.state().yet_to_go, fight.state().fighters["late"].ap) == (
        "bo",
        ["foe"],
        4,
    )


def test_sides_that_cannot_meet_are_warned_of_and_drawn():
    walled = encounter(foe=FAR, walls=[[20, y] for y in range(6)], rules={"max_turns": 3})
    assert "Nobody can hurt Foe" in str(walled.warnings)
    fight = started(walled, controls={"@all": Control(bot="default")})
    assert (fight.outcome, "After 3 turns the fight is called a draw." in texts(fight)) == ("draw", True)


def test_without_a_map_everyone_is_in_reach_and_a_move_is_only_paid_for():
    scene = Scene(map=None).do(Move("run", amount=4), "rushed-attack foe", dice=MISS)
    assert (scene.ada.ap, scene.ada.track(DEFENSE)) == (3, -3)
