"""The book's 23 examples."""

import pytest

from roundkeeper.engine import parse_dice
from roundkeeper.games.dungeons_of_olde import checks
from roundkeeper.games.dungeons_of_olde.catalogue import BRAWN, DEFENSE, FINESSE
from roundkeeper.games.dungeons_of_olde.dice import Roll
from roundkeeper.games.dungeons_of_olde.reset import ap_roll
from roundkeeper.testing import ScriptedTable
from tests.games.dungeons_of_olde.scenes import MISS, NEW, Scene, opposed, to

FISTS = {"weapon": "Unarmed"}


def test_e1_free_steps_and_a_rushed_attack_take_one_round_and_1_ap():
    scene = Scene(foe={"at": [4, 1]}).do("rushed-attack foe", dice=MISS)
    assert (scene.ada.at, scene.ada.ap, scene.ada.track(DEFENSE), scene.fight.current) == ((3, 1), 5, -1, "")
    assert scene.reset().ada.track(DEFENSE) == 0


def test_e2_a_zephyr_adds_to_the_ap_roll():
    scene = Scene({"finesse": 9, "effects": ["Zephyr"]}).reset().do(dice=[4, 1])
    assert scene.ada.ap == 6


@pytest.mark.parametrize(
    ("dice", "faces", "total"),
    [("1d8", [8, 8, 3], 19), ("2d4+1", [2, 4, 4, 3], 14), ("3d6", [2, 3, 6, 4], 15)],
)
@pytest.mark.parametrize("listening", [True, False])
def test_e3_and_e23_dice_are_unlimited(dice, faces, total, listening):
    table = ScriptedTable(faces)
    table.listening = listening
    assert (Roll(parse_dice(dice), 0, True).total(table, Scene().ada, checks.CHECK), table.spent) == (
        total,
        True,
    )


@pytest.mark.parametrize(
    ("brawn", "nerve", "rules", "hp"), [(9, 6, {}, 12), (5, 9, {}, 9), (4, 7, {"hit_points": "higher"}, 9)]
)
def test_e4_and_e22_hit_points(brawn, nerve, rules, hp):
    assert Scene({"brawn": brawn, "nerve": nerve, "hp": None}, rules=rules).ada.hp == hp


def test_e5_armor_that_is_too_heavy():
    scene = Scene({"brawn": 5, "finesse": 6, "armor": "Hardened Leather"})
    fight, ada = scene.fight, scene.ada
    rolls = checks.stat_roll(fight, ada, FINESSE), ap_roll(fight, ada), checks.stat_roll(fight, ada, BRAWN)
    assert [roll.describe() for roll in rolls] == ["2d6!-1", "1d4!+1", "2d6!-2"]


def test_e6_a_tie_goes_to_the_one_who_attempts():
    scene = Scene({"skills": {"sneak": 5}})
    table = ScriptedTable(opposed(5, 12))
    assert checks.oppose(scene.fight, table, scene.ada, "Sneak", scene.foe, "Insight")
    assert "10 against Foe's 10" in table.log


@pytest.mark.parametrize(("faces", "bonus"), [([4, 4], 0), ([4, 5], 1), ([5, 5], 2)])
def test_e7_helping(faces, bonus):
    scene = Scene(foe={"brawn": 9})
    assert checks.help_with(scene.fight, ScriptedTable(faces), scene.ada, scene.foe, "Brawn") == bonus


def test_e8_spending_the_last_ap_loses_the_free_steps():
    scene = Scene(ap=2).do("attack foe", dice=MISS)
    assert (scene.ada.ap, scene.ada.can_go(), scene.fight.current) == (0, False, "")


def test_e9_eight_squares_in_a_round_or_five_with_no_penalty():
    far = {"at": [40, 1]}
    assert max(x for x, _ in Scene(foe=far).option("move").destinations.squares) == 1 + 8
    assert Scene(foe=far).do(to("move", 9)).ada.track(DEFENSE) == -3
    assert Scene(foe=far).do(to("move", 6)).ada.track(DEFENSE) == 0
    assert Scene(foe=far).do(to("move", 7)).ada.track(DEFENSE) == -2


def test_e10_all_out_and_then_a_step_and_a_rushed_attack():
    scene = Scene(ap=5).do("all-out-attack foe", dice=opposed(2, 8))
    assert scene.ada.ap == 2
    assert scene.next_round().do(to("step", 1, 2), "rushed-attack foe", dice=MISS).ada.ap == 0


def test_e11_all_out_as_an_only_action():
    assert Scene(ap=2).do("all-out-attack foe", dice=opposed(2, 8)).ada.ap == 0


def test_e12_a_potion_after_a_spell():
    audacia = {"spells": ["Fire Bolt"], "items": ["Healing Potion"], "wounds": 6}
    scene = Scene(audacia, ap=4).do("fire-bolt foe", dice=MISS).next_round()
    assert scene.refusal("healing-potion", "ada") == "D23"
    scene.reset().do(dice=[1, 1]).next_round().do("healing-potion ada", dice=[4])
    assert (scene.ada.hp, scene.ada.ap) == (28, 0)


def test_e13_a_charge():
    scene = Scene(foe={"at": [6, 1]}).do("all-out-attack foe", "run-all-out-attack", dice=opposed(2, 8))
    assert (scene.ada.at, scene.ada.ap, scene.ada.track(DEFENSE)) == ((5, 1), 1, -5)


def test_e14_a_punch_is_half_the_effect_roll():
    scene = Scene({"brawn": 9, **FISTS}).do("attack foe", dice=[8, 7, 4, 4, 6])
    assert ("Attack 14 against Defense 8" in scene.log, scene.dealt) == (True, 4)


def test_e15_a_mace_that_is_too_heavy():
    weak = {"brawn": 5, "weapon": "Mace"}
    one_handed = weak | {"shield": {"name": "Lid", "bonus": 1}}
    assert (Scene(one_handed).option("attack").note, Scene(weak).option("attack").note) == (
        "2d6!-4",
        "2d6!-2",
    )
    scene = Scene(one_handed).do("attack foe", dice=[5, 5, 1, 1, 2])
    assert ("hits" in scene.log, scene.dealt) == (True, 0)


@pytest.mark.parametrize(("helm", "dealt"), [(False, 5), (True, 2)])
def test_e16_a_gap_in_the_armor(helm, dealt):
    scene = Scene(foe={"armor": "Chainmail", "helm": helm}).do("attack foe", dice=[*opposed(12, 7), 5])
    assert scene.dealt == dealt


def test_e17_a_targe():
    assert "misses" in Scene(foe={"shield": "Targe"}).do("attack foe", dice=opposed(9, 8)).log


@pytest.mark.parametrize(("weapon", "dealt"), [("Unarmed", 4), ("Improvised Weapon", 5)])
def test_e18_a_beer_mug(weapon, dealt):
    ada = {"brawn": 9, "weapon": weapon, "skills": {"brawling": 0}}
    assert Scene(ada, rules=NEW).do("attack foe", dice=[*opposed(8, 8), 7]).dealt == dealt


def test_e19_ranks_of_success():
    scene, table = Scene(rules=NEW), ScriptedTable([5, 6])
    assert checks.attempt(scene.fight, table, scene.ada, "Savvy", 6) == 2
    assert "2 ranks of success" in table.log


def test_e20_a_ring():
    scene = Scene({"brawn": 10, **FISTS}, {"items": ["Ring of Protection"]})
    scene.foe.until_reset[DEFENSE] = -2
    scene.do("rushed-attack foe", dice=[*opposed(13, 9), 8])
    assert ("Attack 11 against Defense 8" in scene.log, scene.dealt) == (True, 3)


def test_e21_leather():
    assert Scene(foe={"armor": "Leather"}).do("attack foe", dice=[*opposed(11, 8), 4]).dealt == 3
