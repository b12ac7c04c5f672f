"""One striking party for each group of players (S86 to S88)."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.moves import Move, Refusal
from roundkeeper.engine.options import Allotment, Option, Slot
from roundkeeper.engine.questions import Question, Topic
from roundkeeper.engine.table import Table
from roundkeeper.engine.words import counted
from roundkeeper.games.paper_story import tactics
from roundkeeper.games.paper_story.edition import rule_of
from roundkeeper.games.paper_story.records import GEAR, INNATE, Technique
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.terms import grade_name
from roundkeeper.games.paper_story.trait_rule import SPREADS
from roundkeeper.games.paper_story.uses import Use

STRIKES_FIRST: Final[Event] = Event("S86", "{0} gets a First Strike.")

_PARTY: Final = Topic("striking-party", "The striking party", "S86", routine_by_post=True)
_COSTS: Final = Refusal("S87", "A First Strike must cost nothing.")
_BORROWED: Final = Refusal("S87", "A First Strike must be an Innate or a Gear Technique.")


def _able(players: list[Fighter], size: int) -> list[Fighter]:
    """Those who may be in a party of this size."""
    return [who for who in players if who.initiative > size]


class PartyQuestion(Question):
    def __init__(self, players: list[Fighter], largest: int) -> None:
        super().__init__(players[0], _PARTY)
        self.players = players
        self.largest = largest

    def prompt(self) -> str:
        filled = " In a party, the best rolls fill any place left." if self.largest > 1 else ""
        return f"Not everyone can have a First Strike. Who goes?{filled}"

    def options(self) -> list[Option]:
        options = []
        for size in range(self.largest, 1, -1):
            slots = [
                Slot(who.id, f"{who.name} ({grade_name(who.initiative)})", 1)
                for who in _able(self.players, size)
            ]
            option = Option("send", "Send", "S86", str(size), counted(size, "striker"))
            option.allotment = Allotment(size, slots, "S86")
            options.append(option)
        for who in self.players:
            options.append(
                Option("alone", "Send only", "S86", who.id, who.name, note=grade_name(who.initiative))
            )
        return options

    def suggest(self) -> Move:
        best = tactics.best_strikers(_able(self.players, self.largest))[: self.largest]
        if self.largest == 1:
            return Move("alone", best[0].id)
        return Move("send", str(self.largest), shares={who.id: 1 for who in best})


def striking_parties(story: Story, table: Table, players: list[Fighter]) -> list[Fighter]:
    strikers: list[Fighter] = []
    for group in story.groups:
        able = _able([who for who in players if who.group == group.name], 1)
        largest = len(able)
        while len(_able(able, largest)) < largest:
            largest -= 1
        strikers += able if largest == len(able) else _chosen(table, able, largest)
    return strikers


def _chosen(table: Table, players: list[Fighter], largest: int) -> list[Fighter]:
    move = table.ask(PartyQuestion(players, largest))
    if move.action == "alone":
        return [who for who in players if who.id == move.target]
    size = int(move.target)
    others = [who.id for who in tactics.best_strikers(_able(players, size)) if who.id not in move.shares]
    party = [*move.shares, *others][:size]
    return [who for who in players if who.id in party]


def first_strike_refusal(technique: Technique) -> Refusal | None:
    return _COSTS if technique.cost else None if technique.plan.source in (INNATE, GEAR) else _BORROWED


def shape_first_strike(story: Story, user: Fighter, use: Use) -> None:
    """The Initiative Grades stand for both checks (S88), and nothing passes on to a second enemy."""
    use.given_primary = use.given_secondary = user.initiative
    use.dropped = tuple([one.name for one in use.plan.traits if SPREADS in rule_of(story, one).roles])
