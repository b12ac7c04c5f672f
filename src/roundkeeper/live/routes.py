"""The paths that a turn's options would take, to be drawn before one is chosen."""

from collections import Counter

from roundkeeper.engine.options import Option, Route
from roundkeeper.engine.questions import Question
from roundkeeper.live.prompts import OpenQuestion
from roundkeeper.live.snapshot import Snapshot
from roundkeeper.live.wording import MOVE

Routes = dict[tuple[str, str], Route]
"""By action and target."""

_MOST_JOURNEYS = 20
"""For one way of moving. Each is a search of the whole map, and more could not be told apart on it."""


def routes_of(fight: Snapshot, shown: OpenQuestion) -> Routes:
    question = fight.pending[shown.id].question
    return routes_among(question, shown.options) if question else {}


def routes_among(question: Question, options: list[Option]) -> Routes:
    aimed = [one for one in options if one.target and one.refusal is None]
    journeys = Counter(one.action for one in aimed if one.kind == MOVE)
    return {
        (one.action, one.target): route
        for one in aimed
        if journeys[one.action] <= _MOST_JOURNEYS
        if (route := question.route(one)) and route.squares
    }
