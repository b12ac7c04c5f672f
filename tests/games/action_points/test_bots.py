from random import Random

import pytest

from roundkeeper.bots.quick_table import QuickTable
from roundkeeper.bots.tactics import RandomTactics, StyledTactics, Tactics, random_details
from roundkeeper.engine.codec import clone
from roundkeeper.files import load_encounter
from roundkeeper.games.action_points import GAME
from tests.games.action_points.scenes import MAP, foe, hero, opening, question, scene


def choice(fight):
    asked = question(fight)
    move = asked.check(asked.suggest())
    return move.action, move.target


def play(start, seed, party=None, enemies=None):
    fight = clone(start)
    QuickTable(fight, Random(seed), party or Tactics(), enemies or Tactics()).play_out(GAME)
    return fight


@pytest.mark.parametrize(
    ("ap", "action"),
    [(1, "defend"), (2, "rushed-attack"), (3, "attack"), (4, "rushed-attack"), (5, "attack")],
)
def test_it_spends_its_ap_on_the_most_hits(ap, action):
    assert choice(scene(ap=ap))[0] == action


def test_it_focuses_on_the_foe_seen_to_be_hurt_and_not_on_secret_health():
    fight = scene(enemies=[foe(health=2), foe("Other")])
    fight.fighters["other"].damage_taken = 5
    assert choice(fight)[1] == "other"


@pytest.mark.parametrize(
    ("party", "expected"),
    [
        ([hero(actions="Heal"), hero("Bo", wounds=21)], ("heal", "bo")),
        ([hero(actions="Heal"), hero("Bo", wounds=2)], ("rushed-attack", "gnaw")),
        ([hero(items="Healing Potion", wounds=14)], ("healing-potion", "")),
        ([hero(items="Antidote", effects="Poisoned")], ("antidote", "ada")),
    ],
)
def test_it_heals_and_drinks_when_that_helps(party, expected):
    assert choice(scene(party)) == expected


def test_a_crowded_archer_steps_back_or_else_draws_a_sword():
    fight = scene([hero(weapon="Bow", spare_weapons="Sword", at=[4, 2])], [foe(at=[5, 2])], map=MAP)
    assert choice(fight) == ("move", "")
    fight.fighters["ada"].free_steps_green = False
    assert choice(fight) == ("swap", "sword")


@pytest.mark.parametrize(
    ("at", "ap", "action"), [([9, 0], 2, "move"), ([1, 0], 2, "rushed-attack"), ([1, 0], 1, "roar")]
)
def test_an_action_that_is_left_to_the_gm_is_its_last_resort(at, ap, action):
    rules = {"actions": {"Roar": {"cost": 1, "target": "enemy", "range": 12, "at_table": True}}}
    assert (
        choice(scene([hero(actions="Roar", at=[0, 0])], [foe(at=at)], ap, map=MAP, rules=rules))[0] == action
    )


def test_it_finds_the_way_round_walls_to_a_foe_that_only_waits():
    class Waiting(Tactics):
        def answer(self, question, state, generator):
            return question.option("done").move()

    walls = [[4, row] for row in range(4)] + [[8, row] for row in range(1, 5)]
    start = opening([hero(at=[0, 0])], [foe(at=[15, 4])], map=MAP | {"walls": walls})
    assert play(start, 0, enemies=Waiting()).outcome == "party"


def test_sides_that_cannot_reach_each_other_draw_at_the_cap():
    walls = [[4, row] for row in range(5)]
    start = opening([hero(at=[0, 0])], [foe(at=[9, 0])], map=MAP | {"walls": walls}, rules={"max_turns": 5})
    fight = play(start, 0)
    assert (fight.outcome, fight.round) == ("draw", 5)


def test_each_added_enemy_lowers_the_partys_chance():
    starts = [opening([hero(health=9, count=2)], [foe(health=9, count=count)]) for count in (1, 2, 3)]
    wins = [sum(play(start, seed).outcome == "party" for seed in range(40)) for start in starts]
    assert wins[0] > wins[1] > wins[2]


class Recording(Tactics):
    """Tries whatever is still unused, and is otherwise half sound and half random."""

    def __init__(self):
        self.used = set()

    def answer(self, question, state, generator):
        new = [one for one in question.options() if one.refusal is None and one.action not in self.used]
        tactics = RandomTactics() if generator.random() < 0.5 else Tactics()
        move = random_details(new[0], generator) if new else tactics.answer(question, state, generator)
        self.used.add(question.check(move).action)
        return move


def test_random_fights_use_every_action_item_and_effect_and_keep_the_invariants():
    start = GAME.start(load_encounter("tests/encounters/action-points-everything.yaml").sheet)
    wanted = {*start.catalogue.actions, *start.catalogue.effects, "move", "paid-move", "pass", "done"}
    tactics = Recording()
    for seed in range(8):
        fight = clone(start)
        table = QuickTable(fight, Random(seed), tactics, tactics)
        while not fight.outcome:
            GAME.step(fight, table)
            GAME.check_invariants(fight)
            tactics.used |= {
                running.effect.name for one in fight.fighters.values() for running in one.effects
            }
    assert wanted - tactics.used == set()


@pytest.mark.parametrize(("effects", "action"), [([], "potion-of-the-zephyr"), (["Zephyr"], "attack")])
def test_an_odd_ap_goes_on_a_potion_that_is_not_yet_at_work(effects, action):
    assert choice(scene([hero(items="Potion of the Zephyr", effects=effects)], ap=5))[0] == action


@pytest.mark.parametrize(("style", "action"), [("steady", "attack"), ("bold", "potion-of-the-zephyr")])
def test_a_potion_is_kept_while_the_party_has_the_upper_hand(style, action):
    fight = scene([hero(items="Potion of the Zephyr"), hero("Bo")], ap=5)
    assert question(fight).suggest_as(style).action == action


def test_a_crowded_archer_keeps_a_strong_bow_rather_than_draw_a_feeble_knife():
    bow, knife = {"name": "Great Bow", "bonus": 6, "range": 12}, {"name": "Knife", "bonus": 0}
    fight = scene([hero(weapon=bow, spare_weapons=[knife], at=[4, 2])], [foe(at=[5, 2])], 4, map=MAP)
    fight.fighters["ada"].free_steps_green = False
    assert choice(fight)[1] == "gnaw"


@pytest.mark.parametrize("style", GAME.styles)
def test_no_style_waits_for_ever_for_its_like(style):
    start = opening([hero(health=6, count=3, at=[0, 0])], [foe(health=6, count=3, at=[15, 4])], map=MAP)
    assert play(start, 0, *[StyledTactics(style, style)] * 2).round < 20


def test_an_enemy_knows_how_badly_its_own_side_is_hurt():
    fight = scene(enemies=[foe(actions="Heal"), foe("Other", health=20, wounds=19)], ap=3)
    fight.current, fight.yet_to_go = "gnaw", []
    assert choice(fight) == ("heal", "other")
