"""What the state of every game has in common.

State is a tree of dataclasses: ids for links; no sets, functions or shared mutable parts. Frozen
dataclasses are shared between copies. Every field has a default, so that old saves load when one is added.
"""

from dataclasses import dataclass
from typing import Final

from mypy_extensions import mypyc_attr

from roundkeeper.engine.scenery import Scenery

PARTY: Final = "party"
ENEMIES: Final = "enemies"
DRAW: Final = "draw"
HEALTH_KEYS: Final = ("hp", "health", "hit_points", "life", "stamina", "vitality")
UNSEEN: Final = -1
OVER: Final = "over"
"""The outcome of a scene that ended with no fight."""


@dataclass(frozen=True)
class Condition:
    """One that the GM has made up. It names combatants by their lasting ids."""

    name: str = ""
    bearer: str = ""
    follows: str = ""
    """Whose turns it counts."""
    turns: int = 0
    """How many of those have yet to end; 0 if it is not counted down."""
    until_turn: bool = False
    """It ends as the next of them begins."""
    counted_in: int = 0
    """The last round in which it was counted down, or else that in which it began."""
    adjustments: tuple[tuple[str, str, int], ...] = ()
    """The key and the label of each of the bearer's values that it has moved, and by how much."""


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass
class Combatant:
    id: str = ""
    """Made from the first name that players knew it by. A hidden enemy's may change when it appears."""
    name: str = ""
    base_name: str = ""
    """The name without its copy number."""
    side: str = PARTY
    hidden: bool = False
    removed: bool = False
    revealed: bool = False
    """Players may see an enemy's numbers."""
    entrance: int = 0
    """`UNSEEN` if players have never seen it. Otherwise it orders whom they saw first; 0 until needed."""
    joined_as: str = ""
    """The id that it joined with, if that has changed."""

    # Running totals, which the rules add to and reports read.
    damage_dealt: int = 0
    damage_taken: int = 0
    healing_received: int = 0
    spent: int = 0
    falls: int = 0

    arrives: int = 0
    """While it is hidden: the round in which the GM is asked to reveal it, or 0 for none."""

    carries: tuple[str, ...] = ()
    """What its sheet says, which an enemy leaves as loot."""
    helping: str = ""
    """In a scene, the id of the one whose next check it helps."""
    temporary: int = 0
    """Temporary health, which is lost first."""
    health_in_words: bool = False
    """Players are told how hurt it is, in a word."""
    portrait: str = ""
    """A stored picture's reference."""
    fogged: bool = False
    """It is hidden only by fog, and appears when that is cleared."""
    span: int = 1
    """How many squares across it is. Its position is that of its top left square."""

    def lasting_id(self) -> str:
        """For what is kept outside the state. It may hold a secret name."""
        return self.joined_as or self.id

    def present(self) -> bool:
        """Whether it takes part in the fight, standing or not."""
        return not self.hidden and not self.removed

    def public(self) -> bool:
        """Whether players may know its numbers."""
        return self.revealed or self.side == PARTY

    def standing(self) -> bool:
        """Whether it is present and still in the fight."""
        return self.present()

    def lost(self) -> bool:
        """Whether it is dead, or otherwise gone for good. Verdicts give the chance that a character is.

        It is asked once the fight is decided and before the aftermath, so it must foresee what that settles.
        """
        return False

    def stock(self) -> list[str]:
        """The names of the items that it could use up, once for each copy."""
        return []

    def drop_stock(self) -> None:
        """Take those away, to see whether a verdict hangs on them."""

    def mask(self) -> None:
        """Replace each secret number by a neutral one, in the copy that a player's odds come from."""


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass
class State:
    round: int = 0
    actions: int = 0
    """Moves and actions taken so far; dice, nudges and passes do not count."""
    extra_rounds: int = 0
    """Rounds that the GM has allowed beyond the round cap."""
    outcome: str = ""
    """Once decided: `party`, `enemies`, `draw` or a group's name."""
    finished: bool = False
    """The aftermath is settled too."""
    scene: bool = False
    """There is no order of turns yet, and no side wins by being alone."""
    conditions: tuple[Condition, ...] = ()
    scenery: Scenery | None = None

    def combatants(self) -> list[Combatant]:
        """Everyone who was ever in the fight, in the order they joined."""
        raise NotImplementedError

    def round_of_next_step(self) -> int:
        """A game that opens a round by rolling for it gives `round + 1` just before, so arrivals roll too."""
        return self.round

    def edition_name(self) -> str:
        """That of one of its game's `editions`, if it has any."""
        return ""

    def quick_copy(self) -> "State | None":
        """What `clone` would give, if the game has a quicker way to it."""
        return None
