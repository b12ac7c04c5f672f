"""Moments at which every game turns to the GM."""

from collections.abc import Callable
from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.options import Amount, Option
from roundkeeper.engine.questions import Choice, Topic
from roundkeeper.engine.state import DRAW, ENEMIES, PARTY, Combatant, State
from roundkeeper.engine.table import Table

SOMETHING_ELSE: Final = "something-else"

_PRICE: Final = Topic("price", "Something else", "GM", judged=True)
RESERVES: Final = Topic("reserves", "Hidden combatants", "GM")
_ALLOWED: Final = Event("GM", "{0} tries something else: {1}", detail="[[It costs {2} {3}.]]")
_RULED: Final = Event("GM", "The GM rules: {0}")
_NOT_ALLOWED: Final = Event("GM", "The GM does not allow what {0} proposes: {1}")
_SOAKED: Final = Event("GM", "{0}'s temporary health takes {1}, and is down to {2}.")
_SOAKED_UNSEEN: Final = Event("GM", _SOAKED.text, gm_only=True)
APPEARS: Final = Event("GM", "{0} appears.")
_ENDINGS: Final = {
    PARTY: "No enemy is left standing. The party wins.",
    ENEMIES: "No character is left standing. The enemies win.",
    DRAW: "Nobody is left standing. It is a draw.",
}


def something_else_option() -> Option:
    """Every turn offers this."""
    return Option(
        SOMETHING_ELSE,
        "Something else",
        "GM",
        kind="Other",
        cost="the GM's price",
        aliases=["else", "other"],
        text_prompt="What do you try?",
    )


def price_something_else(table: Table, who: Combatant, deed: str, unit: str, most: int) -> int | None:
    """Have the GM price a deed and rule on it. Gives the cost to charge, or None if it is not allowed."""
    deed = deed or "(not described)"
    price = Amount(0, most, min(1, most), unit, "GM")
    options = [
        Option("allow", "Allow", "GM", aliases=["yes"], amount=price, text_prompt="What comes of it?"),
        Option("refuse", "Refuse", "GM", aliases=["no"]),
    ]
    ruling = table.ask(Choice(None, _PRICE, f"{who.name} tries: {deed}", options))
    if ruling.action == "refuse":
        table.say(_NOT_ALLOWED, who, deed)
        return None
    table.say(_ALLOWED, who, deed, ruling.amount, unit)
    if ruling.text:
        table.say(_RULED, ruling.text)
    return ruling.amount


def leave_to_gm(table: Table, topic: Topic, prompt: str) -> None:
    """Stop for an effect that takes a person's judgement, and log the ruling."""
    option = Option("rule", "Rule on it", topic.rule, aliases=["ok"], text_prompt="What comes of it?")
    ruling = table.ask(Choice(None, topic, prompt, [option]))
    if ruling.text:
        table.say(Event(topic.rule, _RULED.text), ruling.text)


def soak(table: Table, who: Combatant, damage: int) -> int:
    """Take damage off temporary health, and give what is left of it."""
    soaked = max(0, min(damage, who.temporary))
    if soaked:
        who.temporary -= soaked
        table.say(_SOAKED if who.public() else _SOAKED_UNSEEN, who, soaked, who.temporary)
    return damage - soaked


def enforce_round_cap(state: State, table: Table, cap: int, rule: str, unit: str = "rounds") -> None:
    """Call as a round ends. At the cap the GM may play on; between bots it is a draw."""
    if state.outcome or state.round < cap + state.extra_rounds:
        return
    options = [Option(DRAW, "Call it a draw", rule, aliases=["draw"]), Option("on", "Play on", rule)]
    prompt = f"The fight is undecided after {state.round} {unit}."
    if table.ask(Choice(None, Topic("round-cap", "A long fight", rule), prompt, options)).action == DRAW:
        state.outcome = DRAW
        table.say(Event(rule, "After {0} {1} the fight is called a draw."), state.round, unit)
    else:
        state.extra_rounds = state.round


def call_reserves(state: State, table: Table, side: str) -> list[Combatant]:
    """Call when a side has nobody left. Gives those whom the GM reveals, for the game to bring in."""
    hidden = [who for who in state.combatants() if who.side == side and who.hidden and not who.removed]
    if not hidden:
        return []
    options = [
        Option("reveal", "Reveal them", "GM"),
        Option("end", "End the fight", "GM", aliases=["end fight"]),
    ]
    prompt = f"Still hidden: {', '.join([who.name for who in hidden])}."
    if table.ask(Choice(None, RESERVES, prompt, options)).action == "end":
        return []
    table.introduce(hidden)
    for who in hidden:
        who.hidden = False
        table.say(APPEARS, who)
    return hidden


def last_side_standing(
    state: State, table: Table, rule: str, bring_in: Callable[[list[Combatant]], None] | None = None
) -> bool:
    """End the fight if at most one side has anyone standing, reserves included, and say whether it ended.

    `bring_in` is given any reserves whom the GM reveals, if they need more than that to take part.
    """
    if state.scene:
        return False
    sides = []
    for side in (PARTY, ENEMIES):
        revealed = [] if _stands(state, side) else call_reserves(state, table, side)
        if revealed and bring_in is not None:
            bring_in(revealed)
        if _stands(state, side):
            sides.append(side)
    if len(sides) < 2:
        state.outcome = sides[0] if sides else DRAW
        table.say(Event(rule, _ENDINGS[state.outcome], heading=True))
    return len(sides) < 2


def _stands(state: State, side: str) -> bool:
    return any(who.side == side and who.standing() for who in state.combatants())
