from itertools import pairwise

import pytest

from roundkeeper import Reply
from roundkeeper.engine.squares import distance
from roundkeeper.live.routes import routes_of
from tests.live.fights import asked, start


@pytest.mark.parametrize("game", ["pause", "dungeons-of-olde", "action-points"])
def test_a_move_ends_where_its_route_was_drawn(game):
    fight, tried = start(game), 0
    while tried < 12:
        question = asked(fight)
        for (action, target), route in list(routes_of(fight.now, question).items())[::2]:
            option = next(one for one in question.options if (one.action, one.target) == (action, target))
            if route.proviso or option.cost.startswith("from"):
                continue
            steps = route.squares[: option.amount.default] if route.by_amount else route.squares
            origin = fight.state().fighters[question.who].at
            assert {distance(*pair) for pair in pairwise([origin, *steps])} == {1}
            before = fight.steps
            fight.answer(asked(fight).id, Reply(action, target))
            if asked(fight).topic != "confirm-last-pt":
                state = fight.state(before + 1) if fight.steps > before else fight.table.state
                assert state.fighters[question.who].at == steps[-1]
                tried += 1
            fight.undo()
        fight.answer(asked(fight).id)
