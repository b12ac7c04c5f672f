from random import Random

import pytest

from roundkeeper.bots.quick_table import QuickTable
from roundkeeper.bots.tactics import RandomTactics, Tactics
from roundkeeper.files import load_encounter
from roundkeeper.games.pause import GAME
from tests.games.pause.scenes import MAP, foe, hero, opening, question, scene


def suggestion(pause):
    asked = question(pause)
    move = asked.check(asked.suggest())
    return move.action, move.target


def outcome(pause, seed=0, party=None, enemies=None):
    QuickTable(pause, Random(seed), party or Tactics(), enemies or Tactics()).play_out(GAME)
    return pause.outcome


def test_enemies_go_for_whoever_is_mending():
    party = [hero(wounds=2, at=[5, 0]), hero("Bo", anchor={"mode": "tool"}, at=[15, 0])]
    pause = scene(party, [foe(at=[10, 0])], "gnaw", map=MAP, **{"break": {"at": [20, 0]}})
    assert suggestion(pause) == ("melee", "bo")


def test_enemies_finish_off_the_wounded():
    assert suggestion(scene([hero(), hero("Bo", wounds=7)], turn="gnaw")) == ("melee", "bo")


def test_an_enemy_gets_round_a_brace_with_a_domain():
    pause = scene([hero(effects="Braced")], [foe(domains="Correlation 2")], "gnaw")
    assert suggestion(pause) == ("correlation-2-harm", "ada")


@pytest.mark.parametrize("turn", ["ada", "gnaw"])
def test_both_sides_use_exchange_once_they_have_moved(turn):
    pause = scene(
        [hero(domains="Exchange 1", at=[0, 0])], [foe(domains="Exchange 1", at=[60, 0])], turn, map=MAP
    )
    pause.moved_this_turn = True
    assert suggestion(pause) == ("exchange-1-travel", turn)


def test_a_character_goes_to_unlock_an_ally():
    for feet, expected in ((60, "run"), (5, "unlock")):
        pause = scene([hero(at=[0, 0]), hero("Bo", effects="Locked Out", at=[feet, 0])], [], map=MAP)
        assert suggestion(pause) == (expected, "bo")


def test_a_character_heals_a_critical_wound():
    pause = scene([hero(domains="Correlation 3"), hero("Bo", wounds=5)])
    assert suggestion(pause) == ("correlation-3-heal", "bo")


def test_nobody_spends_a_last_pt():
    assert suggestion(scene([hero(anchor={"mode": "tool"}, pt=2)], [])) == ("end", "")


WALL = MAP | {"walls": [[85, y] for y in range(0, 20, 5)]}


@pytest.mark.parametrize(
    "fields",
    [
        pytest.param({"party": [hero(name) for name in "ABCDEF"], "break": {"successes": 8}}, id="a crowd"),
        pytest.param({"party": [hero(domains="Exchange 1")], "map": WALL}, id="a wall"),
        pytest.param(
            {
                "party": [hero(domains="Exchange 2"), hero("Bo"), hero("Cy")],
                "break": {"successes": 6, "cure": {"domain": "Exchange", "rank": 2}},
            },
            id="only one has the cure",
        ),
    ],
)
def test_an_unopposed_party_never_stalls(fields):
    assert {outcome(opening(enemies=[], **{"map": MAP} | fields), seed) for seed in range(3)} == {"party"}


@pytest.mark.parametrize("side", ["party", "enemies"])
def test_default_tactics_beat_random_ones(side):
    sheet = load_encounter("pause-fair").sheet
    other = {"enemies" if side == "party" else "party": RandomTactics()}
    assert [outcome(GAME.start(sheet), seed, **other) for seed in range(6)].count(side) >= 5


@pytest.mark.parametrize(("time", "action"), [(12, "brace"), (3, "end")])
def test_an_enemy_that_cannot_get_at_anyone_spends_its_hoard_so_that_time_flows_on(time, action):
    corridor = {"width": 30, "height": 5}
    enemies = [foe(at=[10, 0]), foe("Snap", at=[5, 0])]
    pause = scene([hero(at=[0, 0])], enemies, "gnaw", map=corridor, **{"break": {"at": [25, 0]}})
    pause.fighters["gnaw"].personal_time = time
    assert suggestion(pause) == (action, "")
