"""Exceptional Techniques: the SP that a check would earn, spent on the Technique itself."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.moves import Move
from roundkeeper.engine.options import Option
from roundkeeper.engine.questions import Question
from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story import tactics, terms
from roundkeeper.games.paper_story.records import Dose, Trait
from roundkeeper.games.paper_story.rolls import Roll
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.statuses import dose_name
from roundkeeper.games.paper_story.styles import STYLES, USUAL, Style
from roundkeeper.games.paper_story.topics import EXCEPTIONAL, PRIMARY
from roundkeeper.games.paper_story.uses import Use

_TRAIT_PRICES: Final = {
    **dict.fromkeys(("Aerial", "Homing", "Indirect", "Ranged", "Reach", "Selective"), 1),
    **dict.fromkeys(("Launch", "Piercing", "Sequential", "Throw"), 2),
    **dict.fromkeys(("All", "Group"), 4),
}
_NEW_STATUS_PRICE: Final = 2
NEW_STATUSES: Final = {
    dose_name(dose): dose
    for name in terms.STATUSES
    for dose in (
        [Dose(name, about=terms.ATTACK), Dose(name, about=terms.DEFENSE)]
        if name in (terms.BOOSTED, terms.WEAKENED)
        else [Dose(name, about="Melee" if name == terms.DISARMED else "")]
    )
    if name != terms.TUTORED
}
_BOTH: Final = Move("both")
_TURN: Final = Move("turn")
_SPENDS: Final = Event("S19", "{0} makes it Exceptional, for {1} SP: {2}.")


def bank_option(who: Fighter, roll: Roll) -> Option:
    return Option(
        "bank", "Bank it" if tactics.room_to_bank(who, roll) else "Leave it", "S16", aliases=["no", "keep"]
    )


class ExceptionalQuestion(Question):
    def __init__(self, who: Fighter, use: Use, roll: Roll, strikes: int, added: list[Trait]) -> None:
        super().__init__(who, EXCEPTIONAL)
        self.use = use
        self.fighter = who
        self.roll = roll
        self.points = roll.earned
        self.primary = roll.why is PRIMARY
        self.strikes = strikes
        self.added = added

    def prompt(self) -> str:
        return f"The check earns {self.points} SP. Spend it on {self.use.plan.name}?"

    def options(self) -> list[Option]:
        options = [bank_option(self.fighter, self.roll)]
        for strike in range(self.strikes):
            options.append(
                Option("damage", "+1 damage", "S19", str(strike + 1), f"Strike {strike + 1}", cost="1 SP")
            )
        if self.use.plan.has_secondary:
            both = [Option("both", "+1 level and turn", "S19", cost="1 SP")]
            apart = [
                Option("level", "+1 level", "S19", cost="1 SP"),
                Option("turn", "+1 turn", "S19", cost="1 SP"),
            ]
            options += both if self.primary else apart
        if self.points >= _NEW_STATUS_PRICE:
            options += [
                Option("status", "New Status", "S19", name, name, cost="2 SP") for name in NEW_STATUSES
            ]
        if self.primary:
            options += [
                Option("element", "Add Element", "S19", name, name, cost="1 SP") for name in terms.ELEMENTS
            ]
            held = [trait.name for trait in (*self.use.plan.traits, *self.added)]
            options += [
                Option("add", "Add", "S19", name, name, cost=f"{price} SP")
                for name, price in _TRAIT_PRICES.items()
                if price <= self.points and name not in held
            ]
        return options

    def suggest(self) -> Move:
        return self._spend(USUAL)

    def suggest_as(self, style: str) -> Move:
        return self._spend(STYLES[style])

    def _spend(self, style: Style) -> Move:
        on_statuses = _BOTH if self.primary else _TURN
        return tactics.exceptional(self.fighter, self.use.plan, self.roll, self.strikes, on_statuses, style)


def spend_earnings(
    story: Story, table: Table, user: Fighter, use: Use, roll: Roll, strikes: int
) -> list[Trait]:
    """Takes what is spent off the roll's earnings, and gives the traits that were bought."""
    added: list[Trait] = []
    while roll.earned > 0 and not roll.stylish:
        question = ExceptionalQuestion(user, use, roll, strikes, added)
        move = table.ask(question)
        if move.action == "bank":
            break
        label = question.option(move.action, move.target) if table.listening else None
        price = _buy(use, move, added)
        roll.earned -= price
        if label is not None:
            table.say(
                _SPENDS, user, price, f"{label.label} ({label.target_label})" if move.target else label.label
            )
    return added


def _buy(use: Use, move: Move, added: list[Trait]) -> int:
    if move.action == "status":
        use.extra_doses = (*use.extra_doses, NEW_STATUSES[move.target])
        return _NEW_STATUS_PRICE
    if move.action == "add":
        added.append(Trait(move.target))
        return _TRAIT_PRICES[move.target]
    if move.action == "element":
        added.append(Trait("Element", words=(move.target,)))
    elif move.action == "damage":
        use.extra_damage = (*use.extra_damage, int(move.target) - 1)
    else:
        use.extra_level += int(move.action != "turn")
        use.extra_turns += int(move.action != "level")
    return 1
