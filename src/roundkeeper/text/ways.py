"""The ways of taking an option that would go on to ask how, so that one choice can answer both questions."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from roundkeeper.engine.codec import clone
from roundkeeper.engine.options import Option
from roundkeeper.engine.state import State
from roundkeeper.engine.views import Viewer
from roundkeeper.live.pretence import continuation
from roundkeeper.live.prompts import OpenQuestion
from roundkeeper.live.snapshot import Snapshot
from roundkeeper.text.menu import available
from roundkeeper.text.odds import Odds, WordedOdds, worded_odds


class Way(NamedTuple):
    option: Option
    topic: str
    """Of the question that it answers."""
    odds: WordedOdds | None


@dataclass(frozen=True)
class Prospects:
    """All that is worked out about a question's options."""

    odds: Odds = field(default_factory=Odds)
    ways: dict[tuple[str, str], list[Way]] = field(default_factory=dict)

    def ways_of(self, option: Option) -> list[Way]:
        return self.ways.get((option.action, option.target), [])

    def brief(self, option: Option) -> str:
        likely = (way.odds.brief for way in self.ways_of(option) if way.odds)
        return self.odds.brief(option) or next(likely, "")


def prospects(fight: Snapshot, state: State, question: OpenQuestion, viewer: Viewer) -> Prospects:
    """`state` is before the question's step. It can take seconds."""
    odds = Odds(worded_odds(fight.game, state, question, viewer))
    if not question.turn or state.scene:
        return Prospects(odds)
    known = viewer.mask(clone(state))
    ways = {
        (one.action, one.target): _ways(fight, known, question, one, viewer)
        for one in available(question.options)
        if one.target and not (odds.at(one) or one.takes_details())
    }
    return Prospects(odds, ways)


def _ways(fight: Snapshot, state: State, question: OpenQuestion, option: Option, viewer: Viewer) -> list[Way]:
    found = continuation(fight, state, question.who, option.move())
    if found is None:
        return []
    every = [one for one in available(found.options) if one.way_of and not one.takes_details()]
    options = [one for one in every if one.way_of == option.action] or every
    odds = Odds(worded_odds(fight.game, found.state, replace(question, options=options), viewer))
    return [Way(one, found.topic, odds.at(one)) for one in options]
