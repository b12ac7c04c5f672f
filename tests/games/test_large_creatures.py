"""Creatures larger than a square, in every game with a map."""

from itertools import product
from random import Random

import pytest

from roundkeeper import Control, Edit, Illegal, InvalidFile, Reply, encounter_from_data
from roundkeeper.engine.large_paths import way_for_the_large
from roundkeeper.engine.squares import apart, distance, footprint, gap_between, make_grid
from roundkeeper.testing import check_conformance
from roundkeeper.text.posts.summary import summary
from tests.live.fights import started, texts, written
from tests.web.table.scenes import SKIRMISHES, play_until, turn_of

SCALES = {"pause": 5, "action-points": 1, "dungeons-of-olde": 1}
every_game = pytest.mark.parametrize("game", SCALES)


def lair(game, ada, imp, walls=(), span=2, **changes):
    """Nine squares by five, with a large Imp."""
    scale, data = SCALES[game], SKIRMISHES[game]

    def at(square):
        return [length * scale for length in square]

    encounter = {
        "game": game,
        "map": {"width": 9 * scale, "height": 5 * scale, "walls": [at(wall) for wall in walls]},
        "party": [data["party"][0] | {"at": at(ada)}],
        "enemies": [data["enemies"][0] | {"at": at(imp), "span": span}],
    }
    return encounter | ({"break": {"at": at((8, 4)), "hidden": True}} if game == "pause" else {}) | changes


def options_of(data, who):
    return [one for one in play_until(started(data), turn_of(who)).options if not one.refusal]


def walks(options):
    return {
        at for one in options if one.kind == "Move" and one.destinations for at in one.destinations.squares
    }


def test_distance_is_between_the_nearest_squares():
    for a, a_span, b_span in product(product(range(9), repeat=2), (1, 2, 3), (1, 3)):
        pairs = product(footprint(a, a_span), footprint((4, 4), b_span))
        assert apart(a, (4, 4), a_span, b_span) == min(distance(*pair) for pair in pairs)


def test_any_square_will_do_for_sight_but_none_reaches_between_walls_at_a_corner():
    grid = make_grid(6, 4, [(2, 0)])
    assert (grid.in_sight((0, 0), (3, 0)), grid.in_sight((0, 0), (3, 0), 1, 3)) == (False, True)
    assert gap_between(make_grid(4, 4, [(2, 1), (1, 2)]), (0, 0), (2, 2), 2) == 2


def test_the_large_go_only_where_all_of_them_fits_and_by_a_shortest_way():
    generator = Random(1)
    for _ in range(30):
        others = generator.sample([one for one in product(range(8), repeat=2) if max(one) > 1], 7)
        grid, blocked, goal = make_grid(8, 8, others[:4]), others[4:], others[-1]
        steps, edge = {(0, 0): 0}, [(0, 0)]
        for x, y in edge:
            for there in product((x - 1, x, x + 1), (y - 1, y, y + 1)):
                is_open = any(grid.fits(one, [], 2) for one in ((there[0], y), (x, there[1])))
                if there not in steps and grid.fits(there, blocked, 2) and is_open:
                    steps[there] = steps[x, y] + 1
                    edge.append(there)
        assert dict(grid.reachable((0, 0), 99, blocked, 2)) | {(0, 0): 0} == steps
        if beside := [count for at, count in steps.items() if grid.in_reach(at, goal, 1, 2)]:
            assert len(way_for_the_large(grid, ((0, 0), 2), [(goal, 1)], 1, 99, blocked, [])) == min(beside)


@every_game
def test_nobody_steps_on_any_of_it_and_its_far_side_is_in_reach(game):
    fight = started(lair(game, (5, 2), (2, 1), span=3))
    question = play_until(fight, turn_of("ada"))
    options = [one for one in question.options if not one.refusal]
    assert walks(options).isdisjoint(footprint((2, 1), 3))
    assert (5, 1) in walks(options)
    kinds = {one.kind for one in options if one.target == "imp"}
    assert kinds
    assert "Move" not in kinds
    assert " 3 . . i i i A . . ." in summary(fight.now, "plain")


@every_game
@pytest.mark.parametrize(("gap", "passes"), [((2,), False), ((1, 2), True)])
def test_it_passes_only_a_gap_as_wide_as_itself(game, gap, passes):
    cell = [(7, 0), (7, 1), (8, 1)]  # It keeps Ada out of the way.
    walls = [(3, y) for y in range(5) if y not in gap] + cell
    squares = walks(options_of(lair(game, (8, 0), (1, 1), walls), "imp"))
    assert any(x > 1 for x, _ in squares) == passes
    assert all(y < 4 for _, y in squares)


@every_game
def test_a_bot_takes_it_round_by_the_wide_way(game):
    walls = [(4, 1), (4, 2)]
    fight = started(lair(game, (7, 0), (0, 0), walls), controls={"@enemies": Control(bot="default")})
    for _ in range(60):
        ada, imp = map({token.id: token for token in fight.view().board.tokens}.get, ("ada", "imp"))
        if apart(ada.at, imp.at, 1, 2) == 1:
            break
        question = fight.questions()[0]
        idle = [one for one in question.options if one.action in ("end", "pass")]
        fight.answer(question.id, *(Reply(one.action) for one in idle[:1]))
    assert (ada.at, apart(ada.at, imp.at, 1, 2)) == ((7, 0), 1), texts(fight)


@every_game
def test_it_is_placed_only_where_there_is_room(game):
    fight = started(lair(game, (0, 0), (4, 1)))
    for who, square in (("imp", (8, 0)), ("ada", (5, 2))):
        with pytest.raises(Illegal, match="not a free square"):
            fight.edit(Edit("move", who, square=square), "now")
    fight.edit(Edit("move", "imp", square=(5, 2)), "now")
    fight.edit(Edit("add", sheet=lair(game, (0, 0), (4, 1))["enemies"][0] | {"count": 2}), "now")
    filled = [at for one in fight.view().board.tokens if one.kind == "combatant" for at in one.squares()]
    assert len(set(filled)) == len(filled) == 13


@every_game
def test_a_file_says_where_it_does_not_fit(game):
    with pytest.raises(InvalidFile, match="meet a wall or the edge"):
        encounter_from_data(lair(game, (0, 0), (4, 1), [(5, 2)]))
    crowd = lair(game, (0, 0), (1, 0), span=4)
    crowd["enemies"][0]["count"] = 3
    with pytest.raises(InvalidFile, match="no room for Imp"):
        encounter_from_data(crowd)


@every_game
def test_in_a_scene_the_large_stroll_only_where_they_fit(game):
    data = lair(game, (0, 0), (6, 0), [(3, y) for y in range(4)], scene=True)
    data["party"][0]["span"], data["enemies"][0]["hidden"] = 2, True
    question = next(one for one in started(data).questions() if one.who == "ada")
    assert walks(question.options) == set(product(range(2), range(4))) - {(0, 0)}


@every_game
def test_whole_fights_keep_every_promise(game):
    data = written(game)
    for member in (data["party"][0], data["enemies"][0]):
        member.pop("at", None)
        member["span"] = 2
    check_conformance(encounter_from_data(data), fights=1, answers=15)
