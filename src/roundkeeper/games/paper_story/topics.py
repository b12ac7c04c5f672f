"""What the game's rolls and questions are about, where several modules or a standing order need to know."""

from typing import Final

from roundkeeper.engine.questions import Topic

TURN: Final = Topic("turn", "Taking a turn", "S21", turn=True)

# Rolls.
INITIATIVE_ROLL: Final = Topic("initiative", "Initiative", "S22", routine_by_post=True)
PRIMARY: Final = Topic("primary", "Primary Check", "S33")
SECONDARY: Final = Topic("secondary", "Secondary Check", "S39")
BLOCK_ROLL: Final = Topic("block", "Guard", "S47", routine_by_post=True)
DODGE_ROLL: Final = Topic("dodge", "Dodge", "S50", routine_by_post=True)
STEADY_ROLL: Final = Topic("steady", "Steady reaction", "S51", routine_by_post=True)
STATUS_DIE: Final = Topic("status-die", "A Status's d6", "S67", routine_by_post=True)
OUT_OF_TURN: Final = Topic("out-of-turn", "Other rolls out of turn", "S27", routine_by_post=True)

# Choices that come in somebody else's turn.
ORDER: Final = Topic("order", "Directing the Charmed", "S67", routine_by_post=True)
FEAR: Final = Topic("fear", "Fear", "S42", routine_by_post=True)

# Questions that answer themselves.
NUDGE: Final = Topic("nudge", "Nudging", "S6", routine=True)
TRY_AGAIN: Final = Topic("try-again", "Try Again", "S17", routine=True)
LEND_TRY: Final = Topic("lend-try", "Try Again on other dice (1.6.2)", "S17", routine=True)
LOWER: Final = Topic("lower", "Taking a lower Grade (1.6.2)", "S12", routine=True)
EFFORT: Final = Topic("effort", "Exceptional Effort", "S17", routine=True)
EXCEPTIONAL: Final = Topic("exceptional", "Exceptional Techniques", "S16", routine=True)
SPECIALISATION: Final = Topic("specialisation", "Using a Specialisation", "S5", routine=True)
STYLISH: Final = Topic("stylish", "Stylish Moves", "S58", routine=True)
MAGIC_AID: Final = Topic("magic-aid", "Aiding a check with Magic", "S59", routine=True)
DEFENCE: Final = Topic("defence", "Guard or Dodge", "S46", routine=True)
SPREAD: Final = Topic("spread", "Spreading a Block or a Dodge", "S47", routine=True)
LINE: Final = Topic("line", "Keeping the line", "S26", routine=True)
ITEM_ROLL: Final = Topic("item-roll", "Rolling for an Item", "S56", routine=True)
ADD_ON: Final = Topic("add-on", "Paid add-ons", "S80", routine=True)
DETAIL: Final = Topic("detail", "The details of a Technique", "S42", routine=True)

CALLED: Final = "check"


def called_check(skill: str, rule: str) -> Topic:
    """One that is no part of an action, and so goes by its Skill."""
    return Topic(CALLED, f"{skill} check", rule)


STANDING_ORDERS: Final = (
    *(INITIATIVE_ROLL, BLOCK_ROLL, DODGE_ROLL, STEADY_ROLL, STATUS_DIE, OUT_OF_TURN, ORDER, FEAR),
    *(NUDGE, TRY_AGAIN, LEND_TRY, LOWER, EFFORT, EXCEPTIONAL, SPECIALISATION, STYLISH, MAGIC_AID),
    *(DEFENCE, SPREAD, LINE, ITEM_ROLL, ADD_ON, DETAIL),
)
