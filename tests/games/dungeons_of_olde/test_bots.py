from collections import Counter
from random import Random

import pytest

from roundkeeper import encounter_from_data
from roundkeeper.bots.quick_table import QuickTable
from roundkeeper.bots.tactics import RandomTactics, StyledTactics, Tactics
from roundkeeper.engine.codec import clone
from roundkeeper.games.dungeons_of_olde import GAME
from roundkeeper.games.dungeons_of_olde.go import GoQuestion
from roundkeeper.games.dungeons_of_olde.paths import route_toward
from roundkeeper.games.dungeons_of_olde.reactions import REFLEX, ReactionQuestion
from tests.games.dungeons_of_olde.scenes import ADVANCED, NEW, OLD, Scene, encounter
from tests.live.fights import written


def outcomes(rules, party, enemies, fights):
    """The standard party against its mirror image."""
    data = written(GAME.name) | {"rules": rules}
    data["enemies"] = [
        one | {"name": f"Dark {one['name']}", "at": [10 - one["at"][0], one["at"][1]]}
        for one in data["party"]
    ]
    sheet, counts = encounter_from_data(data).sheet, Counter()
    for seed in range(fights):
        fight = GAME.start(sheet)
        QuickTable(fight, Random(seed), party, enemies).play_out(GAME)
        counts[fight.outcome] += 1
    return counts


@pytest.mark.parametrize("rules", [OLD, NEW, ADVANCED])
def test_the_default_beats_random_play_and_does_not_draw_with_itself(rules):
    assert outcomes(rules, Tactics(), RandomTactics(), 10)["party"] >= 8
    assert outcomes(rules, Tactics(), Tactics(), 10)["draw"] == 0


def choice(scene, style="steady"):
    asked = GoQuestion(scene.fight, scene.ada)
    return asked.check(asked.suggest_as(style))


@pytest.mark.parametrize(
    ("ap", "foe", "action"),
    [
        (1, {}, "all-out-attack"),  # An Only action costs whatever one has (D23).
        (2, {}, "rushed-attack"),
        (3, {"armor": "Full Plate", "helm": True, "brawn": 12}, "all-out-attack"),
    ],
)
def test_it_picks_the_attack_that_does_most_for_its_ap(ap, foe, action):
    scene = Scene({"weapon": "Broadsword" if not foe else "Club"}, foe, ap=ap)
    scene.foe.revealed, scene.ada.began_with = True, 1 if ap == 1 else 6
    assert choice(scene).action == action


@pytest.mark.parametrize(("theirs", "style", "column"), [(0, "steady", 5), (6, "steady", 2), (6, "bold", 5)])
def test_only_the_bold_charge_foes_who_are_waiting_with_their_ap(theirs, style, column):
    others = [{"name": "Other", "at": [7, 1]}]
    scene = Scene(foe={"at": [6, 1]}, foes=others, rules=NEW, ap=4, others_ap=theirs)
    for who in scene.fight.fighters.values():
        who.revealed = True
    move = choice(scene, style)
    assert move.action == "move"
    assert move.square[0] == column


@pytest.mark.parametrize(("wounds", "waits"), [(0, True), (8, False)])
def test_it_stops_waiting_for_its_foe_once_its_side_is_being_shot_down(wounds, waits):
    scene = Scene(
        foe={"at": [8, 1], "weapon": "Shortbow"}, allies=[{"name": "Bo", "at": [0, 0]}], others_ap=6
    )
    scene.foe.revealed, scene.fight.stirred = True, True
    scene.fight.fighters["bo"].damage_taken = wounds
    assert (choice(scene).action == "pass") == waits


def test_one_too_large_for_the_door_is_warned_of_and_comes_up_to_it():
    wall = [[4, row] for row in range(6) if row != 1]
    sides = {"ada": {"at": [0, 1]}, "foe": {"at": [9, 1], "span": 2}}
    assert "no way there is 2 squares wide" in encounter(**sides, walls=wall).warnings[-1].message
    assert not encounter(**sides, walls=wall[1:]).warnings
    scene = Scene(**sides, walls=wall)
    assert route_toward(scene.fight, scene.foe, scene.ada, 1)[-1][0] == 5


def test_the_way_to_a_blocked_door_goes_round_a_friend():
    wall, friends = [[5, row] for row in range(6) if row != 1], {"Bo": [2, 1], "Cy": [5, 1]}
    allies = [{"name": name, "at": at} for name, at in friends.items()]
    scene = Scene(foe={"at": [9, 1]}, allies=allies, walls=wall)
    assert route_toward(scene.fight, scene.ada, scene.foe, 1)[-1] == (4, 1)


@pytest.mark.parametrize("style", GAME.styles)
def test_no_style_waits_for_ever_for_its_like(style):
    fight = Scene({"hp": 6}, {"hp": 6, "at": [14, 1]}, NEW | {"max_turns": 25}).fight
    QuickTable(fight, Random(1), *[StyledTactics(style, style)] * 2).play_out(GAME)
    assert fight.outcome != "draw"


@pytest.mark.parametrize(("wounds", "action"), [(30, "all-out-attack"), (59, "first-aid")])
def test_it_leaves_off_fighting_for_a_friend_who_is_about_to_die(wounds, action):
    scene = Scene(allies=[{"name": "Bo", "at": [0, 1]}])
    bo = scene.fight.fighters["bo"]
    bo.hp, bo.down, bo.dying = 30 - wounds, True, True
    assert choice(scene).action == action


def test_a_potion_is_not_for_a_scratch():
    assert choice(Scene({"items": ["Healing Potion"], "wounds": 5})).action.endswith("attack")


def test_a_loaded_crossbow_is_shot_before_it_is_put_away():
    ada = {"brawn": 6, "weapon": "Crossbow", "spare_weapons": ["Shortsword"]}
    assert choice(Scene(ada, {"at": [8, 1]})).action.endswith("attack")


@pytest.mark.parametrize(("walls", "action"), [([], "move"), ([[0, 1], [1, 1]], "all-out-attack")])
def test_the_frightened_strike_only_when_cornered(walls, action):
    scene = Scene({"at": [0, 0]}, {"at": [1, 0]}, walls=walls, ap=1)
    scene.apply(scene.ada, "Frightened")
    assert choice(scene).action == action


@pytest.mark.parametrize(("done", "answer"), [(False, "nothing"), (True, "parry")])
def test_it_does_not_give_up_an_all_out_attack_to_parry(done, answer):
    scene = Scene({"abilities": ["Parry"]}, ap=1)
    scene.ada.done = done
    parry = [one for one in scene.fight.edition().reflexes if one.key == "parry"]
    assert ReactionQuestion(scene.fight, REFLEX, scene.ada, scene.foe, parry).suggest().action == answer


@pytest.mark.parametrize("rules", [OLD, ADVANCED])
def test_the_party_plays_the_same_whatever_the_enemies_secrets_are(rules):
    compared = []

    class Compared(Tactics):
        def answer(self, question, state, generator):
            move = question.suggest()
            if isinstance(question, GoQuestion):
                masked = clone(state)
                for who in masked.fighters.values():
                    if not who.public():
                        who.mask()
                blind = GoQuestion(masked, masked.fighters[question.who.id]).suggest()
                compared.append(repr(blind) == repr(move))
            return move

    outcomes(rules, Compared(), Tactics(), 3)
    assert set(compared) == {True}
