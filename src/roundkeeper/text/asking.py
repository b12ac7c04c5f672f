"""The words in which a question is put."""

from roundkeeper.engine.options import Option, Zone
from roundkeeper.engine.squares import Square
from roundkeeper.engine.words import capital, listed
from roundkeeper.live.commands.rulings import WHEN_TO_EDIT, MakeEdit
from roundkeeper.live.prompts import OpenQuestion
from roundkeeper.text.intents import Draft, Unfinished
from roundkeeper.text.menu import available
from roundkeeper.text.scene import AnswerScene, Scene

NOW_OR_AFTER = {"now": "(the action starts again, with the answers that still fit)", "after": ""}


def squares_in_reach(scene: AnswerScene, unfinished: Unfinished | None) -> dict[Square, Zone | None]:
    """The squares to choose among, when a square is what is being asked for, each with its zone."""
    if isinstance(unfinished, Draft):
        options = unfinished.options if unfinished.missing == "square" else []
    else:
        options = scene.question.options if scene.question and not scene.question.turn else []
    for allowed in (one.destinations for one in available(options) if one.destinations):
        return dict.fromkeys(allowed.squares) | {at: zone for zone in allowed.zones for at in zone.squares}
    return {}


def amount_range(option: Option) -> str:
    amount = option.amount
    return f"{amount.low} to {amount.high} {amount.unit}" if amount and amount.low < amount.high else ""


def least_cost(entry: list[Option]) -> str:
    """The least that a menu can say of it: nothing, if it takes a phrase."""
    cost = min((option.cost for option in entry), key=len)
    return cost if len(cost.split()) == 1 or any(map(str.isdigit, cost)) else ""


def target_words(scene: AnswerScene, option: Option) -> str:
    if scene.question is not None and scene.question.turn and option.target == scene.question.who != "":
        return "self"
    return "" if option.target_label in option.label else scene.short(option.target_label)


def _dice(roll: OpenQuestion) -> str:
    """A re-roll or an added die is only a part of its check."""
    dice = f"{roll.count}d{roll.sides}"
    return roll.check if roll.check.startswith(dice) else f"{dice} (of {roll.check})" if roll.check else dice


def call_for_dice(scene: AnswerScene) -> tuple[str, list[tuple[str, str]]]:
    """The call; and if several roll, their names, each with their dice unless all have the same."""
    rolls = scene.rolls
    if len(rolls) == 1:
        return f"{capital(rolls[0].label)}: {rolls[0].name} rolls {_dice(rolls[0])}.", []
    alike = len(set(map(_dice, rolls))) == 1
    call = capital(listed(dict.fromkeys(roll.label for roll in rolls)))
    call += f": {_dice(rolls[0])} each, for" if alike else ":"
    return call, [(scene.short(roll.name), "" if alike else _dice(roll)) for roll in rolls]


def call_for_rest(scene: AnswerScene, unfinished: Unfinished) -> str:
    if isinstance(unfinished, MakeEdit):
        return WHEN_TO_EDIT
    option = unfinished.options[0]
    about = f"{option.label} {target_words(scene, option)}".strip()
    return {
        "target": f"{option.label}: which target?",
        "square": f"{about}: to which square?",
        "shares": f"{about}: how are they shared out?",
        "amount": f"{about}: how many?",
        "text": option.text_prompt,
    }[unfinished.missing]


def hold_up(scene: Scene) -> str:
    """Why nothing is being played."""
    if scene.question is None:
        return "The bots are waiting."
    waiting = "Players and bots" if scene.fight.rewound else "The bots"
    return f"{waiting} are waiting for you: `go` lets them play."
