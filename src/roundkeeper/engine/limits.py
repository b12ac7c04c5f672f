"""The stated limits on input. Anything past one is refused."""

from typing import Final

MOST_COMBATANTS: Final = 500
MOST_DICE: Final = 100
MOST_SIDES: Final = 1000
MOST_EXPLOSIONS: Final = 50
"""How often one exploding die is thrown again."""
MOST_KEPT_SIDES: Final = 1000
"""For the odds of a sum that keeps or drops dice: the sides of all the dice kept."""
LARGEST_NUMBER: Final = 9999
LONGEST_NAME: Final = 80
LONGEST_TEXT: Final = 2000
WIDEST_CREATURE: Final = 6
"""In squares."""
WIDEST_MAP: Final = 200
"""In squares."""
