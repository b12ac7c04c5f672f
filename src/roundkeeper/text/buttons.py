"""Open questions arranged for tapping: first an action, and then its target."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from roundkeeper.engine.options import Amount, Option, Route, Slot
from roundkeeper.engine.squares import Square
from roundkeeper.live.prompts import OpenQuestion
from roundkeeper.live.routes import Routes
from roundkeeper.live.wording import MOVE, is_journey
from roundkeeper.text.cast import Cast, Face
from roundkeeper.text.menu import available, by_action

# These are tuples, so that what is drawn of them can be looked up quickly.


class Region(NamedTuple):
    """A `Zone` of destinations."""

    style: str
    label: str
    cost: int
    note: str
    squares: tuple[Square, ...]


class Walk(NamedTuple):
    """What the path to a square keeps to, beside the squares on offer."""

    through: tuple[Square, ...]
    cuts_corners: bool


class Pick(NamedTuple):
    """One option of an action."""

    target: str
    label: str
    face: Face | None
    cost: str
    note: str
    reason: str
    """Why it is unavailable; empty if it is available."""
    rule: str
    amount: Amount | None
    squares: tuple[Square, ...]
    points: int
    slots: tuple[Slot, ...]
    """What the points may be spread over."""
    zones: tuple[Region, ...]
    walk: Walk | None
    route: Route | None


class Button(NamedTuple):
    key: str
    label: str
    cost: str
    note: str
    reason: str
    aim: str
    """`hostile` if it is used only on the other side, `friendly` if only on its own, or else empty."""
    at_once: bool
    """Nothing is left to choose, so one tap answers."""


class Action(NamedTuple):
    button: Button
    picks: tuple[Pick, ...]
    """The available ones come first."""
    amount: Amount | None
    """Spans the amounts of all its picks, if there is any choice."""
    text_prompt: str


@dataclass(frozen=True)
class Menu:
    """A question's options, which are the same for every seat that may answer it."""

    question: OpenQuestion
    actions: list[Action]
    dice: list[tuple[int, Option | None]]
    """Each face that the question is about, with the option that a tap on it picks."""
    opened: str
    """The action whose details show from the start."""
    stroll: Action | None
    """The move that a tap on the board begins, with no action picked."""


def arrange(question: OpenQuestion, cast: Cast, routes: Routes | None = None) -> Menu:
    groups = by_action([option for option in question.options if not _is_on_a_die(option, question)])
    actions = [_action(group, cast, cast.get(question.who), routes or {}) for group in groups]
    actions.sort(key=lambda action: bool(action.button.reason))
    by_face = {one.face: one for one in reversed(question.options) if _is_on_a_die(one, question)}
    first = actions[0].button if 0 < len(actions) <= 4 else None
    opened = first.key if first and not (question.turn or first.at_once or by_face) else ""
    stroll = next(
        (one for one in actions if question.turn and one.picks[0].walk and one.picks[0].squares), None
    )
    return Menu(question, actions, [(face, by_face.get(face)) for face in question.faces], opened, stroll)


def _is_on_a_die(option: Option, question: OpenQuestion) -> bool:
    return option.face in question.faces and option.refusal is None and not option.takes_details()


def _action(options: list[Option], cast: Cast, actor: Face | None, routes: Routes) -> Action:
    options = sorted(options, key=lambda option: option.refusal is not None)
    allowed = available(options)
    first, picks = options[0], tuple(_pick(option, options, cast, routes) for option in options)
    at_once = len(allowed) == len(options) == 1 and not (first.target or first.takes_details())
    aim = "" if first.kind == MOVE else _aim(picks, actor)
    return Action(
        Button(first.action, first.label, first.cost, first.note, picks[0].reason, aim, at_once),
        picks,
        _span([option.amount for option in allowed if option.amount]),
        next((option.text_prompt for option in allowed if option.text_prompt), ""),
    )


def _aim(picks: tuple[Pick, ...], actor: Face | None) -> str:
    aims = {"friendly" if one.face.ally == actor.ally else "hostile" for one in picks if one.face and actor}
    return aims.pop() if len(aims) == 1 else ""


def _span(amounts: list[Amount]) -> Amount | None:
    if all(amount.low == amount.high for amount in amounts):
        return None
    return replace(amounts[0], low=min(one.low for one in amounts), high=max(one.high for one in amounts))


def _pick(option: Option, options: list[Option], cast: Cast, routes: Routes) -> Pick:
    refusal, label = option.refusal, option.target_label or option.label
    squares = option.destinations.squares if option.destinations and refusal is None else []
    zones = option.destinations.zones if option.destinations and refusal is None else []
    ways = option.destinations if option.kind == MOVE else None
    return Pick(
        option.target,
        f"Toward {option.target_label}" if is_journey(option, options) else label,
        cast.get(option.target),
        option.cost,
        option.note,
        refusal.reason if refusal else "",
        refusal.rule if refusal else option.rule,
        option.amount,
        tuple(squares),
        option.allotment.points if option.allotment else 0,
        tuple(option.allotment.slots) if option.allotment else (),
        tuple(Region(one.style, one.label, one.cost, one.note, tuple(one.squares)) for one in zones),
        Walk(tuple(ways.through), ways.cuts_corners) if ways else None,
        routes.get((option.action, option.target)),
    )
