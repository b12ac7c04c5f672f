"""Exceptional Techniques, which can now lose traits as well as gain them (S101)."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.moves import Move
from roundkeeper.engine.options import Option
from roundkeeper.engine.questions import Choice, Question
from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story import tactics, terms
from roundkeeper.games.paper_story.edition import edition_of
from roundkeeper.games.paper_story.effects import elements_of
from roundkeeper.games.paper_story.exceptional import NEW_STATUSES, bank_option
from roundkeeper.games.paper_story.records import Dose, Extra, Trait
from roundkeeper.games.paper_story.rolls import Roll
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.statuses import dose_name
from roundkeeper.games.paper_story.styles import STYLES, USUAL, Style
from roundkeeper.games.paper_story.topics import EXCEPTIONAL, PRIMARY
from roundkeeper.games.paper_story.trait_rule import GIVES_FP, HEALS
from roundkeeper.games.paper_story.uses import Use

_TRAIT_PRICES: Final = {
    **dict.fromkeys(("Aerial", "Burst", "Delayed", "Indirect", "Launch"), 1),
    **dict.fromkeys(("Ranged", "Reach", "Selective", "Strike-Through", "Throw"), 1),
    **dict.fromkeys(("Blowback", "Homing", "Sequential"), 2),
    **dict.fromkeys(("All", "Exhausting", "Overrun", "Piercing"), 3),
    "Group": 5,
}
_ON_PRIMARY: Final = {"damage": 1, "element": 1, "no-element": 1, "both": 2, "status": 3}
_ON_SECONDARY: Final = {"both": 1, "more": 1, "end": 1, "restore": 2, "status": 2}
_BOTH: Final = Move("both")
_SPENDS: Final = Event("S101", "{0} makes it Exceptional, for {1} SP: {2}.")


def _price(roll: Roll, action: str, target: str) -> int:
    if action in ("add", "remove"):
        return _TRAIT_PRICES[target]
    return (_ON_PRIMARY if roll.why is PRIMARY else _ON_SECONDARY)[action]


def _endable(story: Story, use: Use) -> dict[str, Dose]:
    people = [story.fighters[one] for one in (use.user, *[hit.target for hit in use.hits])]
    doses = [status.dose for who in people for status in who.statuses]
    return {dose_name(dose): dose for dose in doses if dose.name in terms.STATUSES}


class ExceptionalQuestion(Question):
    def __init__(self, story: Story, use: Use, roll: Roll, strikes: int, changes: list[Trait]) -> None:
        super().__init__(story.fighters[use.user], EXCEPTIONAL)
        self.story = story
        self.use = use
        self.roll = roll
        self.strikes = strikes
        self.changes = changes

    def prompt(self) -> str:
        return f"The check earns {self.roll.earned} SP. Spend it on {self.use.plan.name}?"

    def _inflicts(self) -> bool:
        edition = edition_of(self.story)
        return any(bool(edition[trait.name].inflicts) for trait in self.use.plan.traits)

    def options(self) -> list[Option]:
        wares = self._on_primary() if self.roll.why is PRIMARY else self._on_secondary()
        wares += [("both", "+1 level and turn", "")] if self._inflicts() else []
        wares += [("status", "New Status", name) for name in NEW_STATUSES]
        options = [bank_option(self.story.fighters[self.use.user], self.roll)]
        for action, label, target in wares:
            price = _price(self.roll, action, target)
            if price <= self.roll.earned:
                shown = f"Strike {target}" if action == "damage" else target
                options.append(Option(action, label, "S101", target, shown, cost=f"{price} SP"))
        return options

    def _on_primary(self) -> list[tuple[str, str, str]]:
        edition = edition_of(self.story)
        traits = tuple(edition.join_traits(edition, list(self.use.plan.traits), self.changes))
        held, elements = {trait.name: trait.copies for trait in traits}, elements_of(edition, traits)
        wares = [("damage", "+1 damage", str(strike + 1)) for strike in range(self.strikes)]
        for name in _TRAIT_PRICES:
            clashes = any(name in edition[one].clashes or one in edition[name].clashes for one in held)
            patterned = edition[name].strikes is not None and (
                self.use.plan.open_ended or len(self.use.plan.strikes) > 1
            )
            if held.get(name, 0) < edition[name].cap and not (clashes or patterned):
                wares.append(("add", "Add", name))
        wares += [("remove", "Remove", name) for name in _TRAIT_PRICES if name in held]
        wares += [("element", "Add Element", name) for name in terms.ELEMENTS if name not in elements]
        return wares + [("no-element", "Remove Element", name) for name in elements]

    def _on_secondary(self) -> list[tuple[str, str, str]]:
        edition, traits = edition_of(self.story), self.use.plan.traits
        restores = edition.count(traits, HEALS) + edition.count(traits, GIVES_FP)
        wares = [("more", "+1 to what it restores", "")] if restores else []
        wares += [("end", "End", name) for name in _endable(self.story, self.use)]
        # A Technique cannot win back what it is paid in.
        return wares + [
            ("restore", "Restore 1", unit)
            for unit in ("HP", "FP")
            if unit == "FP" or self.use.plan.currency != unit
        ]

    def suggest(self) -> Move:
        return self._spend(USUAL)

    def suggest_as(self, style: str) -> Move:
        return self._spend(STYLES[style])

    def _spend(self, style: Style) -> Move:
        affordable = self._inflicts() and _price(self.roll, "both", "") <= self.roll.earned
        user = self.story.fighters[self.use.user]
        return tactics.exceptional(
            user, self.use.plan, self.roll, self.strikes, _BOTH if affordable else None, style
        )


def spend_earnings(
    story: Story, table: Table, user: Fighter, use: Use, roll: Roll, strikes: int
) -> list[Trait]:
    """A trait that is removed is given as one of -1 copies."""
    changes: list[Trait] = []
    while roll.earned > 0 and not (roll.stylish or roll.sp_spent):
        question = ExceptionalQuestion(story, use, roll, strikes, changes)
        move = table.ask(question)
        if move.action == "bank":
            break
        price = _price(roll, move.action, move.target)
        if table.listening:
            option = question.option(move.action, move.target)
            table.say(
                _SPENDS,
                user,
                price,
                f"{option.label} ({option.target_label})" if move.target else option.label,
            )
        roll.earned -= price
        _buy(story, table, use, move, changes, roll.why is PRIMARY)
    return changes


def _buy(story: Story, table: Table, use: Use, move: Move, changes: list[Trait], primary: bool) -> None:
    action, target = move.action, move.target
    if action in ("add", "remove"):
        changes.append(Trait(target, 1 if action == "add" else -1))
    elif action in ("element", "no-element"):
        changes.append(Trait("Element", 1 if action == "element" else -1, (target,)))
    elif action == "damage":
        use.extra_damage = (*use.extra_damage, int(target) - 1)
    elif action == "both":
        use.extra_level, use.extra_turns = use.extra_level + 1, use.extra_turns + 1
    elif action == "more":
        use.extra_restored += 1
    else:
        options = [Option("targets", "The targets", "S101"), Option("user", "The user", "S101")]
        options += [] if primary else [Option("everyone", "Both", "S101")]
        whom = table.ask(Choice(story.fighters[use.user], EXCEPTIONAL, "On whom?", options)).action
        dose = NEW_STATUSES[target] if action == "status" else _endable(story, use).get(target, Dose())
        use.extras += (
            Extra(target if action == "restore" else action, dose, whom != "targets", whom != "user"),
        )
