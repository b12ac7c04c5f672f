"""`roll 4d6kh3 # why`, which shares its verb with the GM's change to an open roll."""

import re

from roundkeeper.engine.dice import parse_dice
from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.words import plain_digits
from roundkeeper.live.commands.free_rolls import FreeRoll
from roundkeeper.live.commands.rulings import ChangeRoll
from roundkeeper.text.rolls import askers, read_roll_change
from roundkeeper.text.scene import Scene

_BEGINS_AS_DICE = re.compile(r"[\d\s+-]*d\s*[\d%]", re.IGNORECASE)


def begins_as_dice(text: str) -> bool:
    return bool(_BEGINS_AS_DICE.match(plain_digits(text)))


def free_roll(scene: Scene, text: str = "", secret: bool = False) -> FreeRoll:
    dice, _, comment = (part.strip() for part in text.partition("#"))
    try:
        parse_dice(plain_digits(dice))
    except Malformed as error:
        problem = str(error) if dice else "Say which dice, like `roll 2d6+1`."
        raise Malformed(problem + (" A comment goes after #." if " " in dice else "")) from None
    return FreeRoll(dice, comment, secret)


def read_roll(scene: Scene, text: str = "") -> FreeRoll | ChangeRoll:
    """On the board `d2` may be the second dog, as in `roll d2 tn 7`."""
    checks = [question for question in scene.questions if question.check]
    if not scene.viewer.gm or not (text or checks):
        return free_roll(scene, text)
    if not begins_as_dice(text):
        return read_roll_change(scene, text)
    try:
        return free_roll(scene, text)
    except Malformed:
        if not askers(scene, checks).leading(text.split(), 1):
            raise
    return read_roll_change(scene, text)
