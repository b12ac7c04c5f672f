"""Two answers in one choice: an attack with how to make it, or a move with the attack that it allows."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from roundkeeper.engine.codec import clone
from roundkeeper.engine.options import Option
from roundkeeper.engine.state import State
from roundkeeper.engine.views import Viewer
from roundkeeper.live.pretence import continuation, mask_for
from roundkeeper.live.prompts import OpenQuestion
from roundkeeper.live.records import Reply
from roundkeeper.live.snapshot import Snapshot
from roundkeeper.live.wording import MOVE, is_journey, option_of
from roundkeeper.text.menu import available
from roundkeeper.text.odds import Odds, WordedOdds, worded_odds


class Way(NamedTuple):
    option: Option
    topic: str
    """Of the question that it answers, if that only fills in the first answer; else it is a move itself."""
    odds: WordedOdds | None


@dataclass(frozen=True)
class Prospects:
    """All that is worked out about a question's options."""

    odds: Odds = field(default_factory=Odds)
    ways: dict[tuple[str, str], list[Way]] = field(default_factory=dict)

    def ways_of(self, option: Option) -> list[Way]:
        return self.ways.get((option.action, option.target), [])

    def brief(self, option: Option) -> str:
        for way in self.ways_of(option):
            if way.odds:
                return way.odds.brief if way.topic else f"then {way.option.label} {way.odds.brief}"
        return self.odds.brief(option)


def prospects(fight: Snapshot, state: State, question: OpenQuestion, viewer: Viewer) -> Prospects:
    """`state` is before the question's step. It can take seconds."""
    odds = Odds(worded_odds(fight.game, state, question, viewer))
    if not question.turn or state.scene:
        return Prospects(odds)
    known = mask_for(viewer, clone(state))
    ways = {
        (one.action, one.target): _ways(fight, known, question, one, viewer)
        for one in available(question.options)
        if one.target and not (odds.at(one) or one.destinations or one.allotment or one.text_prompt)
    }
    return Prospects(odds, ways)


def _ways(fight: Snapshot, state: State, question: OpenQuestion, option: Option, viewer: Viewer) -> list[Way]:
    found = continuation(fight, state, question.who, option.move())
    if found is None:
        return []

    def with_odds(options: list[Option], topic: str) -> list[Way]:
        odds = Odds(worded_odds(fight.game, found.state, replace(question, options=options), viewer))
        return [Way(one, topic, odds.at(one)) for one in options]

    if found.topic.continues:
        every = [one for one in available(found.options) if one.way_of and not one.takes_details()]
        return with_odds([one for one in every if one.way_of == option.action] or every, found.topic.key)
    if not is_journey(option, question.options):
        return []
    # A game lists its plain attack before any other thing that is aimed at the same target.
    aimed = [one for one in available(found.options) if one.target == option.target and one.kind != MOVE][:1]
    needs_move = [
        one for one in aimed if not option_of(available(question.options), Reply(one.action, one.target))
    ]
    return [way for way in with_odds(needs_move, "") if way.odds]
