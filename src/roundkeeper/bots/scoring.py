"""How well a fight has gone for one side."""

from roundkeeper.engine.state import State


def damage_margin(ended: State, side: str) -> float:
    """From -1 to 1. It tells ways of playing apart far sooner than wins alone do."""
    ours = theirs = 0
    for who in ended.combatants():
        if who.side == side:
            ours += who.damage_taken
        else:
            theirs += who.damage_taken
    return (theirs - ours) / (theirs + ours + 1)
