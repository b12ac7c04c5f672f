"""Casting Spontaneous Magic. Its use within another check is in `checks.py`."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.gm import leave_to_gm
from roundkeeper.engine.moves import Move
from roundkeeper.engine.questions import Topic
from roundkeeper.engine.table import Table
from roundkeeper.engine.words import counted
from roundkeeper.games.paper_story.checks import act, pool, stat
from roundkeeper.games.paper_story.costs import pay
from roundkeeper.games.paper_story.edition import edition_of
from roundkeeper.games.paper_story.manners import magic_price
from roundkeeper.games.paper_story.records import Dose, Perk, Quirk
from roundkeeper.games.paper_story.rolls import Roll
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.terms import AFFECTED, grade_name

_GIFTS: Final = (
    *("Fly", "Elevation", "Hover", "Contact", "Resilient"),
    *("Aquatic", "Efficient", "Intangibility", "Invisibility", "Mimicry"),
)
"""The Personal Traits that the GM can give by name alone."""
ENCHANTMENTS: Final = {f"Enchanted {trait}": trait for trait in _GIFTS}
CURSES: Final = (*_GIFTS, "Immune", "Resist")

FP_A_GRADE: Final = 3
_SPELL_ROLL: Final = Topic("spell", "Spontaneous Magic", "S59")
_SPELL: Final = Topic("spell-effect", "Spontaneous Magic", "S59", judged=True)

_CASTS: Final = Event("S59", "{0} spends {1} FP on a spell: {2}")
_SPELL_WORKS: Final = Event("S59", "The spell works.", success=True)
_FIZZLES: Final = Event("S59", "The spell fizzles.")


def most_paid(story: Story, who: Fighter, specialised: bool, price: int) -> int:
    """The most dice or steps that it can use and pay for. A pool of none still costs the price of one."""
    return min(max(1, edition_of(story).most_magic(story, who, specialised)), who.fp // price)


def spell_price(who: Fighter, specialised: bool, restricted: bool) -> int:
    """Devotion doubles the price of what it restricts."""
    return magic_price(who, specialised) * (2 if restricted else 1)


def cast(story: Story, table: Table, who: Fighter, move: Move) -> bool:
    edition, specialised = edition_of(story), move.action.endswith("specialised-spell")
    price = move.amount * spell_price(who, specialised, move.action.startswith("restricted"))
    pay(who, price)
    table.say(_CASTS, who, price, move.text or "(not described)")
    dice, nudges = edition.unlock_magic(story, who, move.amount, specialised)
    roll = Roll("Magic", _SPELL_ROLL, dice=dice - pool(story, who, "Magic"))
    roll.counting, roll.specialisations, roll.nudges = True, -1, nudges - stat(story, who, "Spirit")
    if act(story, table, who, roll).passed:
        table.say(_SPELL_WORKS)
        spell = f"{who.name}'s spell ({move.text or 'not described'}) is {grade_name(roll.grade)}"
        leave_to_gm(table, _SPELL, f"{spell}. {edition.spell_limits(who, roll, move.amount, specialised)}")
    else:
        table.say(_FIZZLES)
    return True


def limits(who: Fighter, roll: Roll, dice: int, specialised: bool) -> str:
    choices = counted(roll.grade, "choice")
    return (
        f"As an enchantment or a curse it lasts {counted(dice, 'turn')}, "
        f"with {choices} of another turn, trait or target. "
        f"As a Technique it scores Nice and has up to {counted(roll.successes, 'trait')}, with {choices} of "
        f"{FP_A_GRADE} FP of traits or another Grade."
    )


def enchantment(name: str, amount: int) -> Dose:
    """A Personal Trait, for as long as the Status lasts."""
    trait = ENCHANTMENTS[name]
    quirk = Quirk(trait, amount=amount if trait == "Contact" else 0)
    return Dose(AFFECTED, about=name, perks=(Perk("trait", quirks=(quirk,), source=trait),))
