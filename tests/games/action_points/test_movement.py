from random import Random

import pytest

from roundkeeper.engine.errors import Illegal
from roundkeeper.engine.moves import Move
from roundkeeper.games.action_points.paths import route_to
from tests.games.action_points.scenes import MAP, MISS, foe, go, hero, scene, step


def apart(gnaw_at=(15, 4), walls=(), **fields):
    return scene([hero(at=[0, 0])], [foe(at=gnaw_at)], map=MAP | {"walls": list(walls)}, **fields)


def ada(fight):
    fighter = fight.fighters["ada"]
    return fighter.at, fighter.ap, fighter.free_steps_green


@pytest.mark.parametrize(
    ("square", "rules", "ap"),
    [
        ((1, 0), {}, 6),
        ((2, 2), {}, 6),
        ((5, 3), {}, 3),
        ((5, 3), {"free_steps": 4}, 5),
        ((4, 0), {"step_cost": 3}, 0),
    ],
)
def test_a_move_uses_up_the_free_steps_and_pays_for_the_rest(square, rules, ap):
    fight = apart(rules=rules)
    step(fight, Move("move", square=square))
    assert ada(fight) == (square, ap, False)


def test_free_steps_come_once_a_turn():
    fight = apart()
    step(fight, Move("move", square=(1, 0)))
    go(fight, "ada", Move("move", square=(2, 0)))
    assert ada(fight) == ((2, 0), 5, False)


def test_a_player_may_keep_the_free_steps_for_a_later_move():
    fight = apart()
    step(fight, Move("paid-move", square=(1, 0)))
    assert ada(fight) == ((1, 0), 5, True)


def test_a_move_must_be_affordable():
    with pytest.raises(Illegal, match=r"within 8 steps.*A24"):
        step(apart(), Move("move", square=(9, 0)))


def test_steps_are_counted_round_walls():
    fight = apart(walls=[[1, 0], [1, 1], [1, 2]])
    step(fight, Move("move", square=(2, 0)))
    assert ada(fight) == ((2, 0), 6 - (6 - 2), False)


@pytest.mark.parametrize("blocker", [hero("Bo", at=[1, 0]), hero("Bo", at=[1, 0], wounds=20)])
def test_an_ally_blocks_a_corridor_only_while_standing(blocker):
    fight = scene([hero(at=[0, 0]), blocker], [foe(at=[9, 0])], map={"width": 10, "height": 1})
    if "wounds" in blocker:
        step(fight, Move("move", square=(2, 0)))
        assert ada(fight)[0] == (2, 0)
    else:
        with pytest.raises(Illegal, match="A24"):
            step(fight, Move("move", square=(2, 0)))


def test_an_attack_steps_into_reach_in_one_command():
    fight = apart((4, 0))
    step(fight, Move("attack", "gnaw"), dice=MISS)
    assert ada(fight) == ((3, 0), 6 - 1 - 3, False)
    assert (fight.actions, fight.current) == (2, "gnaw")


def test_stepping_into_reach_must_leave_the_cost_of_the_action():
    with pytest.raises(Illegal, match="A28"):
        step(apart((7, 0)), Move("attack", "gnaw"))


def test_an_archer_steps_out_to_a_line_of_sight():
    fight = scene([hero(weapon="Bow", at=[0, 1])], [foe(at=[8, 1])], map=MAP | {"walls": [[1, 1]]})
    step(fight, Move("attack", "gnaw"), dice=MISS)
    assert ada(fight)[1:] == (3, False)


@pytest.mark.parametrize(("steps", "column", "ap"), [(3, 3, 5), (8, 5, 3)])
def test_a_move_toward_someone_stops_beside_them(steps, column, ap):
    fight = apart((6, 0))
    step(fight, Move("move", "gnaw", steps))
    assert ada(fight) == ((column, 0), ap, False)


def test_a_move_toward_someone_who_is_walled_off_costs_nothing():
    fight = apart(walls=[[1, row] for row in range(5)])
    assert "no way nearer" in step(fight, Move("move", "gnaw", 3)).log
    assert (ada(fight), fight.current) == (((0, 0), 6, True), "ada")


def test_without_a_map_moving_only_costs_what_it_costs():
    fight = scene()
    step(fight, Move("move", amount=5))
    assert ada(fight)[1:] == (3, False)


@pytest.mark.parametrize("seed", range(15))
def test_routes_are_as_short_as_a_plain_flood_of_the_map_finds(seed):
    generator = Random(seed)
    squares = [[x, y] for x in range(9) for y in range(7)]
    start, other, *walls = generator.sample(squares, 20)
    fight = scene([hero(at=start)], [foe(at=other)], map={"width": 9, "height": 7, "walls": walls})
    mover = fight.fighters["ada"]
    for square, steps in fight.grid.reachable(mover.at, 99, fight.taken_squares(mover)):
        path = route_to(fight, mover, square)
        assert (len(path), path[-1]) == (steps, square)
        assert not {*path} & {tuple(blocked) for blocked in [other, *walls]}
