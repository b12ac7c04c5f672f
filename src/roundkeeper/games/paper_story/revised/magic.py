"""Magic that is paid for in steps, and that can enhance an ally's check (S151 to S154)."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.moves import Move, Refusal
from roundkeeper.engine.options import Amount, Option
from roundkeeper.engine.table import Table
from roundkeeper.engine.words import counted
from roundkeeper.games.paper_story import menu
from roundkeeper.games.paper_story.checks import magic_dice, stat
from roundkeeper.games.paper_story.costs import pay
from roundkeeper.games.paper_story.manners import magic_price
from roundkeeper.games.paper_story.rolls import Roll
from roundkeeper.games.paper_story.spells import FP_A_GRADE, most_paid
from roundkeeper.games.paper_story.state import Fighter, Story

_SPIRIT_A_STEP: Final = 2
_ENHANCES: Final = Event("S152", "{0} spends {2} FP to enhance {1}'s next action with Magic.")


def _own(who: Fighter, specialised: bool) -> tuple[int, int]:
    """The dice and the Spirit that have to be unlocked. What Boosts and equipment add is free."""
    return who.sheet.skills.get("Magic", 0) + int(specialised), who.sheet.stats.get("Spirit", 0)


def _unlocked(who: Fighter, steps: int, specialised: bool) -> tuple[int, int]:
    dice, spirit = _own(who, specialised)
    return min(steps, dice), min(_SPIRIT_A_STEP * steps, spirit)


def most_steps(story: Story, who: Fighter, specialised: bool) -> int:
    dice, spirit = _own(who, specialised)
    return max(dice, (spirit + _SPIRIT_A_STEP - 1) // _SPIRIT_A_STEP)


def unlock(story: Story, who: Fighter, steps: int, specialised: bool) -> tuple[int, int]:
    own_dice, own_spirit = _own(who, specialised)
    dice, spirit = _unlocked(who, steps, specialised)
    free_dice, free_spirit = (
        magic_dice(story, who, specialised) - own_dice,
        stat(story, who, "Spirit") - own_spirit,
    )
    return dice + free_dice, max(0, spirit + free_spirit)


def limits(who: Fighter, roll: Roll, steps: int, specialised: bool) -> str:
    most, choices = max(_unlocked(who, steps, specialised)), counted(roll.grade, "choice")
    return (
        f"As an enchantment or a curse it lasts {counted(most, 'turn')}, "
        f"with {choices} of another turn, trait or target. "
        f"As a Technique it scores Nice, with 1 Power and up to {most} positive and {most} negative traits, "
        f"and {choices} of {FP_A_GRADE} FP of traits, another Grade or another Power."
    )


def options(story: Story, who: Fighter) -> list[Option]:
    found = menu.spell_options(story, who, False)
    found += menu.spell_options(story, who, True) if who.has("Devotion") else []
    price = magic_price(who)
    most = most_paid(story, who, False, price)
    for ally in story.allies(who) if "Magic" in who.sheet.skills else []:
        if ally.standing() and ally.is_player():
            option = Option("enhance", "Enhance", "S152", ally.id, ally.name, "Help", f"{price} FP a step")
            option.note = "half the dice, and Spirit as nudges, on their next action"
            option.amount = Amount(1, max(1, most), max(1, most), "steps", "S151")
            option.refusal = None if most else Refusal("S151", f"A step takes {price} FP.")
            found.append(option)
    return found


def enhance(story: Story, table: Table, who: Fighter, move: Move) -> bool:
    ally, price = story.fighters[move.target], move.amount * magic_price(who)
    dice, nudges = unlock(story, who, move.amount, False)
    pay(who, price)
    ally.lent_dice, ally.lent_nudges = ally.lent_dice + max(0, dice) // 2, ally.lent_nudges + nudges
    table.say(_ENHANCES, who, ally, price)
    return True
