import pytest

from roundkeeper.engine import Move
from roundkeeper.games.dungeons_of_olde import GAME, checks
from roundkeeper.games.dungeons_of_olde.arms import attack_roll, defense_roll, usual_use
from roundkeeper.games.dungeons_of_olde.health import status
from roundkeeper.games.dungeons_of_olde.reset import ap_roll
from roundkeeper.games.dungeons_of_olde.state import PRONE
from roundkeeper.testing import ScriptedTable
from tests.games.dungeons_of_olde.scenes import HIT, NEW, OLD, Scene, to

FAR = {"at": [40, 1]}


def with_bo_dying(ada=(), hp=-2, **keys):
    scene = Scene(ada, allies=[{"name": "Bo", "hp": 4, "wounds": 4 - hp, "at": [1, 2]}], **keys)
    scene.bo = scene.fight.fighters["bo"]
    scene.bo.dying = True
    return scene


@pytest.mark.parametrize(
    ("wounds", "word"), [(0, "Healthy"), (15, "Bruised"), (16, "Bloodied"), (30, "Incapacitated")]
)
def test_statuses(wounds, word):
    assert status(Scene(foe={"wounds": wounds}, foes=[{"name": "Other"}]).foe) == word


def test_the_dying_lose_1_hp_a_turn_even_if_bleeding_and_die_at_minus_their_maximum():
    scene = with_bo_dying()
    scene.apply(scene.bo, "Bleeding").reset().do(dice=[1, 2])
    assert (scene.bo.hp, scene.bo.ap, scene.bo.lost()) == (-3, 0, False)
    assert scene.reset().bo.lost()


@pytest.mark.parametrize(
    ("skills", "faces", "dying"),
    [({"healing": 0}, [4, 5], False), ({"healing": 0}, [4, 4], True), ({}, [5, 5], True)],
)
def test_first_aid(skills, faces, dying):
    scene = with_bo_dying({"skills": skills}).do("first-aid bo", dice=faces)
    assert (scene.bo.dying, scene.bo.hp, scene.ada.ap) == (dying, -2, 3)


@pytest.mark.parametrize(("wounds", "challenge"), [(1, "CR 9"), (20, "CR 12")])
def test_first_aid_on_oneself(wounds, challenge):
    assert Scene({"wounds": wounds, "effects": ["Bleeding"]}).option("first-aid").note == challenge


@pytest.mark.parametrize(("face", "hp", "down"), [(2, 0, True), (3, 1, False)])
def test_magic_stabilises_and_adds_to_negative_hp(face, hp, down):
    bo = with_bo_dying({"items": ["Healing Potion"]}).do("healing-potion bo", dice=[face]).bo
    assert (bo.hp, bo.down, bo.dying, bo.posture, bo.ap) == (hp, down, False, PRONE, 0)


@pytest.mark.parametrize(("faces", "effects"), [([4, 4], 1), ([4, 5], 0)])
def test_bleeding_costs_1_hp_and_may_be_shaken_off(faces, effects):
    ada = Scene({"effects": ["Bleeding"]}).reset(faces).ada
    assert (ada.hp, len(ada.effects)) == (29, effects)


@pytest.mark.parametrize(
    ("rules", "dice", "stunned"),
    [(NEW, [5], False), (NEW, [6, 3, 3], False), (NEW, [6, 2, 3], True), (OLD, [6], False)],
)
def test_a_stunning_blow(rules, dice, stunned):
    assert (
        Scene(foe={"hp": 10}, rules=rules).do("attack foe", dice=[*HIT, *dice]).foe.is_helpless() == stunned
    )


def test_the_stunned_recover_in_time_for_that_resets_ap():
    scene = Scene(rules=NEW)
    assert scene.apply(scene.foe, "Stunned", 7).reset([3, 3]).do(dice=[5]).foe.ap == 0
    assert scene.reset([3, 4]).do(dice=[5, 4]).foe.ap == 4


def test_a_stunned_ally_can_be_guided():
    scene = Scene(rules=NEW, allies=[{"name": "Bo", "effects": ["Stunned"], "at": [1, 2]}])
    scene.do(Move("guide", "bo", square=(0, 2))).next_round().do("guide-down bo")
    bo = scene.fight.fighters["bo"]
    assert (bo.at, bo.posture, scene.ada.ap) == ((0, 2), PRONE, 4)


@pytest.mark.parametrize(
    ("condition", "weapon", "bonuses"),
    [
        ("Slowed", "Broadsword", (0, 0, 0, -3, 0)),
        ("Prone", "Broadsword", (-3, -3, 3, 0, 0)),
        ("Prone", "Shortbow", (-3, -3, 3, 0, 0)),
        ("Prone", "Crossbow", (2, -3, 3, 0, 0)),
        ("Blinded", "Broadsword", (-5, -5, -5, 0, 0)),
        ("Dazed", "Broadsword", (0, -2, -2, 0, 0)),
        ("Fatigued", "Broadsword", (0, 0, 0, -2, 0)),
        ("Exhausted", "Broadsword", (-2, -2, -2, -3, 0)),
        ("Frightened", "Broadsword", (-2, -2, -2, 0, -2)),
    ],
)
def test_what_conditions_do_to_attack_defense_ap_and_savvy(condition, weapon, bonuses):
    scene = Scene({"weapon": weapon})
    fight, ada = scene.apply(scene.ada, condition).fight, scene.ada
    rolls = [
        attack_roll(fight, ada, usual_use(fight, ada)),
        *(defense_roll(fight, ada, shot) for shot in (False, True)),
    ]
    assert (
        tuple(roll.bonus for roll in [*rolls, ap_roll(fight, ada), checks.named_roll(fight, ada, "Savvy")])
        == bonuses
    )


@pytest.mark.parametrize(
    ("condition", "left"),
    [
        ("Rooted", {"attack", "fire-bolt", "dread"}),
        ("Dazed", {"move"}),
        ("Restrained", {"dread"}),
        ("Silenced", {"attack", "move"}),
    ],
)
def test_what_conditions_leave_open(condition, left):
    scene = Scene({"spells": ["Fire Bolt", "Dread"], "effects": [condition]})
    assert scene.actions() & {"attack", "move", "fire-bolt", "dread"} == left


def test_the_dazed_move_one_square_in_a_round():
    scene = Scene({"effects": ["Dazed"]}, FAR)
    assert len(scene.option("move").destinations.squares) == 8
    assert scene.do(to("move", 2)).refusal("step") == "D48"


@pytest.mark.parametrize(
    ("x", "dice", "at", "prone"), [(2, [], 2, False), (5, [3, 3], 5, False), (5, [2, 3], 3, True)]
)
def test_the_blinded_may_trip(x, dice, at, prone):
    ada = Scene({"effects": ["Blinded"]}, FAR).do(to("move", x), dice=dice).ada
    assert (ada.at[0], ada.posture == PRONE) == (at, prone)


def test_a_frightened_bot_flees():
    scene = Scene({"effects": ["Frightened"], "at": [10, 1]}, {"at": [9, 1]}).do()
    assert scene.ada.at[0] == 18


def test_a_spell_costs_its_mana_and_a_shield_hampers_arcane_gestures():
    scene = Scene({"spells": ["Mage Ward"], "shield": "Targe", "mana": 3}).do("mage-ward", dice=[3, 4])
    assert (scene.ada.effects, scene.ada.power[0], scene.next_round().refusal("mage-ward")) == ([], 1, "D36")


def test_a_blessing_reaches_as_many_as_the_effect_die_shows():
    allies = [{"name": "Bo", "at": [1, 2]}, {"name": "Cy", "at": [1, 4]}]
    scene = Scene({"spells": ["Blessing"], "shield": "Targe"}, allies=allies).do(
        "blessing ada", dice=[3, 3, 2]
    )
    assert [who.name for who in scene.fight.combatants() if who.effects] == ["Ada", "Bo"]


def test_a_scroll_is_used_up_and_costs_no_mana():
    scene = Scene({"items": ["Scroll of Fire Bolt"]}).do("scroll-of-fire-bolt foe", dice=[*HIT, 5])
    assert (scene.dealt, scene.ada.ap, scene.ada.power[0], scene.ada.items) == (5, 3, 12, [])


def test_worn_things():
    worn = ["Belt of Brawn", "Boots of Striding", "Ring of Regeneration"]
    scene = Scene({"items": worn, "wounds": 3, "hp": None, "armor": "Scale"}, FAR)
    assert scene.option("move").cost == "3 free, then AP"
    assert (scene.ada.modified(0), scene.ada.modified(1), scene.ada.sheet.hp, scene.reset().ada.hp) == (
        9,
        8,
        12,
        10,
    )


@pytest.mark.parametrize(
    ("rules", "ada", "name", "roll"),
    [
        (OLD, {}, "Sneak", "2d8!-2"),
        (OLD, {"helm": True}, "Alertness", "2d8!-2"),
        (NEW, {"helm": True}, "Alertness", "2d8!"),
        (OLD, {"shield": "Kite", "skills": {"tumble": 0}}, "Tumble", "2d8!-2"),
        (NEW, {"finesse": 11, "skills": {"climb": 1}}, "Climb", "2d11!+1"),
        (NEW, {"skills": {"knowledge (tombs)": 2}}, "Knowledge: tombs", "2d8!+2"),
        (NEW, {"savvy": 1}, "Savvy", "2d2!"),
        (OLD, {"savvy": 14}, "Savvy", "3d10!-1"),
    ],
)
def test_checks(rules, ada, name, roll):
    scene = Scene(ada, rules=rules)
    assert name in GAME.editor.checks(scene.fight)
    assert checks.named_roll(scene.fight, scene.ada, name).describe() == roll


def test_some_skills_cannot_be_tried_untrained():
    scene, table = Scene(), ScriptedTable()
    GAME.editor.call_check(scene.fight, table, scene.ada, "Literacy", 6, 0)
    assert "cannot be tried untrained" in table.log


def test_ranks_and_help_in_2017():
    assert [checks.ranks(margin) for margin in (-6, -5, -3, -2, -1, 0, 2, 3, 6)] == [
        -3,
        -2,
        -2,
        -1,
        -1,
        1,
        1,
        2,
        3,
    ]
    scene, table = Scene(rules=NEW), ScriptedTable([5, 6, 2, 2])
    GAME.scenes.check(GAME.editor, scene.fight, table, scene.ada, "Brawn", 6, [scene.foe])
    assert "passes the Brawn check: 6 against CR 6" in table.log
