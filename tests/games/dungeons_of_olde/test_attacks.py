import icepool
import pytest

from roundkeeper import GM, Control, Reply, Viewer
from roundkeeper.analysis import check_odds, option_odds
from roundkeeper.engine import Move
from roundkeeper.games.dungeons_of_olde import GAME
from roundkeeper.games.dungeons_of_olde.arms import defense_roll
from roundkeeper.games.dungeons_of_olde.catalogue import ATTACK, DEFENSE
from roundkeeper.games.dungeons_of_olde.state import PRONE
from roundkeeper.testing import ScriptedTable
from tests.games.dungeons_of_olde.scenes import ADVANCED, HIT, MISS, NEW, OLD, Scene, encounter, opposed
from tests.live.fights import asked, started

BOW = {"weapon": "Shortbow", "skills": {"bows": 0}}
RAPIER = {"weapon": "Rapier", "skills": {"fencing": 0}}
QUICK, SLOW = opposed(8, 8), opposed(7, 8)


def roll_of(scene, action="attack"):
    return next(part for part in scene.option(action, "foe").note.split(", ") if "d8!" in part)


def defense_of(scene, ranged=False):
    return defense_roll(scene.fight, scene.ada, ranged).describe()


@pytest.mark.parametrize(
    ("rules", "ada", "action", "ap", "attack", "defense"),
    [
        (OLD, {}, "rushed-attack", 1, "2d8!-2", -1),
        (OLD, {}, "attack", 2, "2d8!", 0),
        (OLD, {}, "aimed-attack", 3, "2d8!+1", -1),
        (OLD, {}, "all-out-attack", 3, "2d8!+2", -3),
        (ADVANCED, {}, "panic-attack", 1, "2d8!-2", -1),
        (ADVANCED, BOW, "snapshot", 1, "2d8!-2", -1),
        (ADVANCED, BOW, "attack", 2, "2d8!", -1),
        (ADVANCED, BOW, "aimed-shot", 3, "2d8!+1", -3),
        (ADVANCED | {"aimed_shot_bonus": 2}, BOW, "aimed-shot", 3, "2d8!+2", -3),
    ],
)
def test_each_kind_of_attack(rules, ada, action, ap, attack, defense):
    scene = Scene(ada, {"at": [3, 1]}, rules)
    bonus = int(attack[4:] or 0)
    assert roll_of(scene, action) == attack
    scene.do(f"{action} foe", dice=opposed(7 - bonus, 8))
    assert (6 - scene.ada.ap, scene.ada.track(DEFENSE), "misses" in scene.log) == (ap, defense, True)


@pytest.mark.parametrize(
    ("rules", "action", "dice", "dealt"),
    [
        (OLD, "all-out-attack", [3], 7),
        (OLD, "attack", [8, 2], 10),
        (NEW, "attack", [8], 8),
        (NEW | {"exploding_damage": True}, "attack", [8, 2], 10),
    ],
)
def test_damage(rules, action, dice, dealt):
    assert Scene(rules=rules).do(f"{action} foe", dice=[*HIT, *dice]).dealt == dealt


@pytest.mark.parametrize(
    ("rules", "ada", "attack", "defense"),
    [
        (OLD, {"skills": {}}, "2d8!", "2d8!"),
        (OLD, {"skills": {"swords": 3}, "shield": "Kite"}, "2d8!+1", "2d8!+3"),
        (OLD, {"brawn": 6, "weapon": "Shortsword"}, "2d8!", "2d8!"),
        (OLD, {"weapon": {"name": "Broadsword", "attack_bonus": 1}}, "2d8!+1", "2d8!"),
        (NEW, {"skills": {}}, "2d8!-2", "2d8!"),
        (NEW, {"skills": {"swords": "Foreman", "shields": 1}, "shield": "Targe"}, "2d8!+2", "2d8!+4"),
        (NEW, {"skills": {"swords": 0, "dodge": 3}, "shield": "Targe"}, "2d8!-2", "2d8!+5"),
        (NEW, {"skills": {"swords": 0, "shields": 0}, "shield": "Kite"}, "2d8!-2", "2d8!+1"),
        (NEW, {**RAPIER, "shield": "Buckler"}, "2d8!", "2d8!+1"),
        (OLD, {**BOW, "shield": "Targe"}, "2d8!-3", "2d8!"),
    ],
)
def test_skills_and_shields(rules, ada, attack, defense):
    scene = Scene(ada, rules=rules)
    assert (roll_of(scene), defense_of(scene)) == (attack, defense)


@pytest.mark.parametrize(("kind", "dealt"), [("Undead", 5), ("beast", 3)])
def test_a_bane(kind, dealt):
    scene = Scene({"weapon": {"name": "Broadsword", "bane": "undead"}}, {"kind": kind})
    assert scene.do("attack foe", dice=[*HIT, 3]).dealt == dealt


@pytest.mark.parametrize(
    ("gap", "penalty"), [(1, "-3"), (6, ""), (7, "-3"), (12, "-3"), (13, "-6"), (24, "-6"), (48, "-9")]
)
def test_range(gap, penalty):
    assert roll_of(Scene(BOW, {"at": [1 + gap, 1]})) == f"2d8!{penalty}"


def test_nothing_is_hit_beyond_the_limit_and_the_motionless_are_easy_at_arms_length():
    assert Scene(BOW, {"at": [58, 1]}).refusal("attack", "foe")
    assert roll_of(Scene(BOW, {"effects": ["Stunned"]})) == "2d8!"
    assert "all-out-attack" not in Scene(BOW).actions()


@pytest.mark.parametrize(("wall", "penalty"), [([3, 0], ""), ([4, 2], "-3"), ([2, 1], "-6")])
def test_walls_give_cover(wall, penalty):
    assert roll_of(Scene(BOW, {"at": [6, 2]}, walls=[wall])) == f"2d8!{penalty}"


def test_a_crossbow_is_reset_by_hand_in_the_round_of_its_shot_or_else_by_crank():
    crossbow, foe = {"weapon": "Crossbow"}, {"at": [5, 1]}
    strong = Scene(crossbow, foe).do("attack foe", dice=MISS).next_round().do("attack foe", dice=MISS)
    assert strong.ada.ap == 6 - 2 - 3
    weak = Scene(crossbow | {"brawn": 7}, foe).do("attack foe", dice=MISS).next_round()
    assert (weak.refusal("attack"), weak.do("reset").ada.ap, weak.fight.current) == ("D43", 1, "")


def test_a_thrown_weapon_is_thrown_only_when_asked_and_lies_at_its_target():
    scene = Scene({"weapon": "Javelin", "spare_weapons": ["Dagger"]}, {"at": [8, 1]}).do("attack foe")
    scene.do("throw-attack", dice=MISS)
    assert (scene.ada.weapon.name, scene.fight.dropped[0].at) == ("Unarmed", (8, 1))
    assert scene.next_round().do("swap dagger").ada.ap == 3
    scene.ada.at = (7, 1)
    scene.next_round().do("pick-up dropped-1")
    assert (scene.ada.weapon.name, [one.name for one in scene.ada.spare_weapons]) == ("Javelin", ["Dagger"])


@pytest.mark.parametrize(("counted", "second"), [(False, None), (True, "D24")])
def test_arrows_run_out_only_if_they_are_counted(counted, second):
    scene = Scene(BOW | {"ammunition": 1}, {"at": [20, 1]}, {"count_ammunition": counted})
    assert scene.do("attack foe", dice=MISS).next_round().refusal("attack") == second


def test_a_sling_cannot_be_used_untrained_in_2017():
    assert "cannot use the Sling" in str(encounter({"weapon": "Sling"}, rules=NEW).warnings)
    assert Scene({"weapon": "Sling"}, {"at": [8, 1]}, NEW).refusal("attack")
    assert not Scene({"weapon": "Sling"}, {"at": [8, 1]}).refusal("attack")


@pytest.mark.parametrize(("contest", "defense"), [(QUICK, 12), (SLOW, 10)])
def test_a_shield_block_is_paid_for_even_if_it_is_too_slow(contest, defense):
    scene = Scene(foe={"shield": "Targe"}, others_ap=2).do(
        "attack foe", "shield-block", dice=[*contest, *MISS]
    )
    assert (f"against Defense {defense}." in scene.log, scene.foe.ap, scene.foe.exerted) == (True, 1, True)


@pytest.mark.parametrize(("dice", "dealt"), [(QUICK, 0), ([*SLOW, *HIT, 3], 3)])
def test_a_parry_costs_attack_either_way(dice, dealt):
    scene = Scene(foe={"abilities": "Parry"}, others_ap=1).do("attack foe", "parry", dice=dice)
    assert (scene.dealt, scene.foe.track(ATTACK)) == (dealt, -2)


def test_a_counterattack_that_downs_the_attacker_cancels_the_attack():
    scene = Scene({"hp": 4}, {"abilities": "Counterattack"}, others_ap=1)
    scene.do("attack foe", "counterattack", dice=[*QUICK, *opposed(10, 8), 4])
    assert (scene.ada.down, scene.dealt, scene.fight.outcome) == (True, 0, "enemies")


def test_a_riposte_suffers_for_the_hp_just_lost_and_meets_no_reflex():
    scene = Scene({"shield": "Roundel"}, {"abilities": "Riposte"}, others_ap=1)
    scene.do("attack foe", "riposte", dice=[*HIT, 3, *opposed(12, 8), 5])
    assert ("Attack 9 against Defense 9" in scene.log, scene.ada.hp, scene.foe.ap) == (True, 25, 0)


@pytest.mark.parametrize(
    ("rules", "ada", "foe", "ap", "offered"),
    [
        (
            OLD,
            {},
            {"shield": "Targe", "abilities": "Parry, Counterattack"},
            1,
            ["shield-block", "parry", "counterattack"],
        ),
        (OLD, {}, {"shield": "Targe", "abilities": "Parry"}, 0, []),
        (OLD, {}, {"abilities": "Parry", "effects": ["Restrained"]}, 3, []),
        (OLD, BOW, {"shield": "Targe", "abilities": "Parry"}, 1, ["shield-block"]),
        (OLD, RAPIER, {"abilities": "Counterattack", "at": [3, 1]}, 1, []),
        (NEW, {}, {"shield": "Targe", "abilities": "Parry", "skills": {"shields": 3}}, 3, []),
        (ADVANCED, {}, {"shield": "Targe", "skills": {"shields": 0, "swords": 1}}, 3, []),
        (
            ADVANCED,
            {},
            {"shield": "Targe", "skills": {"shields": 1, "swords": 3}},
            1,
            ["shield-block", "parry"],
        ),
        (ADVANCED, {}, {"skills": {"swords": 3}}, 2, ["parry", "counterattack"]),
        (ADVANCED, BOW, {"shield": "Targe", "skills": {"shields": 1}}, 3, []),
    ],
)
def test_a_reflex_is_asked_only_of_one_who_could_use_it(rules, ada, foe, ap, offered):
    scene, table = Scene(ada, foe, rules, others_ap=ap), ScriptedTable([1] * 20, [Move("attack", "foe")])
    GAME.step(scene.fight, table)
    reflexes = [
        one for question in table.asked if question.topic.key == "reflex" for one in question.options()
    ]
    assert [one.action for one in reflexes[:-1]] == offered


def test_an_advanced_parry_is_weapon_against_weapon():
    scene = Scene(foe={"skills": {"swords": 2}, "finesse": 3}, rules=ADVANCED, others_ap=1)
    assert "parries" in scene.do("attack foe", "parry", dice=opposed(6, 8)).log


def test_a_shield_block_of_2017_is_an_action_against_blows():
    scene = Scene({"shield": "Roundel", "skills": {"shields": 1}}, rules=NEW).do("shield-block")
    assert (scene.ada.ap, defense_of(scene), defense_of(scene, ranged=True)) == (4, "2d8!+4", "2d8!+2")


@pytest.mark.parametrize(
    ("ada", "margin", "die", "dealt", "cp"),
    [
        ({}, 2, [4], 1, 0),
        ({}, 3, [4], 3, 0),
        ({}, 6, [], 7, 1),
        ({}, 9, [], 13, 2),
        (RAPIER, 3, [1], 2, 0),
        (RAPIER, 8, [4], 4, 1),
        (RAPIER, 9, [], 8, 2),
        ({"weapon": "Unarmed", "skills": {"brawling": 0}}, 9, [], 5, 2),
    ],
)
def test_critical_hits(ada, margin, die, dealt, cp):
    scene = Scene(ada, {"armor": "Chainmail"}, NEW).do("attack foe", dice=[*opposed(4 + margin, 4), *die])
    assert (scene.dealt, scene.ada.cp_earned, scene.foe.cp_earned) == (dealt, cp, 0)


@pytest.mark.parametrize(
    ("margin", "pick", "die", "after"),
    [
        (2, [], [], (0, "Broadsword", 0, 30, 0)),
        (3, [], [], (-2, "Broadsword", 0, 30, 0)),
        (6, [], [], (0, "Unarmed", 0, 30, 1)),
        (8, ["trip"], [], (0, "Broadsword", PRONE, 30, 1)),
        (9, [], [], (0, "Unarmed", 0, 30, 2)),
        (9, ["strike-back"], [5], (0, "Broadsword", 0, 25, 2)),
    ],
)
def test_critical_misses(margin, pick, die, after):
    ada = Scene(rules=NEW).do("attack foe", *pick, dice=[*opposed(4, 4 + margin), *die]).ada
    assert (ada.track(DEFENSE), ada.weapon.name, ada.posture, ada.hp, ada.cp_earned) == after


@pytest.mark.parametrize(
    ("margin", "picks", "die", "told"),
    [
        (3, ["stumble"], [4], "Foe has -2 to Defense"),
        (6, ["dazzle"], [4], "Foe is under Blinded for 1 turn"),
        (6, ["disarm"], [4], "Foe drops the Broadsword"),
        (9, ["lame"], [4], "Foe is Slowed."),
        (9, ["slay", "allow"], [], "Foe dies."),
        (9, ["slay", "refuse"], [], "Foe takes 16 damage"),
    ],
)
def test_the_advanced_tables_let_the_attacker_pick(margin, picks, die, told):
    scene = Scene(foe={"hp": 40}, rules=ADVANCED).do(
        "attack foe", *picks, dice=[*opposed(4 + margin, 4), *die]
    )
    assert told in scene.log


@pytest.mark.parametrize(("faces", "dealt"), [([1, 1], 0), ([2, 3], 0), ([3, 3, 4], 4), ([6, 6], 10)])
def test_the_helpless_are_hit_on_6_and_only_hits_are_critical(faces, dealt):
    scene = Scene(foe={"effects": ["Stunned"], "shield": "Tower"}, rules=NEW).do("attack foe", dice=faces)
    assert (scene.dealt, scene.ada.track(DEFENSE)) == (dealt, 0)


def unlimited(count, sides):
    return count @ icepool.d(sides).explode(depth=14)


@pytest.mark.parametrize(
    ("attack", "defense", "bonus", "edition", "margin"),
    [
        (9, 6, 0, 2016, lambda: unlimited(2, 10) - 1 - unlimited(2, 6)),
        (14, 7, -3, 2016, lambda: unlimited(3, 10) - 4 - (unlimited(2, 8) - 1)),
        (9, 7, 2, 2017, lambda: unlimited(2, 9) + 2 - unlimited(2, 7)),
    ],
)
def test_the_odds_agree_with_icepool(attack, defense, bonus, edition, margin):
    check = GAME.odds_check({"attack": attack, "defense": defense, "bonus": bonus, "edition": edition})
    assert check_odds(check).chances[0] == pytest.approx(float(margin().probability(">=", 0)), abs=1e-9)


def facing_a_shield(**controls):
    """The Foe is so near to falling that it would block."""
    foe = {"shield": "Targe", "wounds": 29}
    fight = started(encounter(foe=foe), controls={"@all": Control(dice="manual", **controls)})
    for faces in ("7", "3"):
        fight.answer(asked(fight).id, Reply(dice=faces))
    return fight


def test_odds_go_past_a_reflex_and_a_players_know_nothing_of_it():
    fight, lead = facing_a_shield(), unlimited(2, 8) - unlimited(2, 8)
    quick, past, plain = (float(lead.probability(">=", least)) for least in (0, 4, 2))
    gm, player = (
        option_odds(GAME, fight.state(), asked(fight), one)[0] for one in (GM, Viewer(holds=("ada",)))
    )
    assert (gm.chance, gm.after_defence) == (
        pytest.approx(quick * past + (1 - quick) * plain, abs=3e-3),
        True,
    )
    assert (player.after_defence, player.before_defences) == (False, True)


@pytest.mark.parametrize(
    ("order", "topic"), [("ask", "reflex"), ("shield-block", "reflex-roll"), ("nothing", "attack")]
)
def test_an_attack_waits_for_the_reflex_or_its_standing_order(order, topic):
    fight = facing_a_shield(orders={"reflex": order})
    fight.answer(asked(fight).id, Reply("attack", "foe"))
    assert asked(fight).topic == topic


@pytest.mark.parametrize(("finesse", "typed", "ap"), [(7, "8", 4), (9, "0", 5), (5, "5", 5)])
def test_an_odd_die_may_be_typed_as_it_fell_on_the_next_one_up(finesse, typed, ap):
    fight = started(encounter({"finesse": finesse}, rules=NEW), controls={"ada": Control(dice="manual")})
    fight.answer(asked(fight).id, Reply(dice=typed))
    assert fight.state().fighters["ada"].began_with == ap
