"""The Strikes that are on their way to a defender, and what the defender makes of them."""

from mypy_extensions import mypyc_attr

from roundkeeper.engine.moves import Move
from roundkeeper.games.paper_story.rolls import Roll
from roundkeeper.games.paper_story.state import Fighter
from roundkeeper.games.paper_story.uses import Hit, Use


@mypyc_attr(acyclic=True, free_list_len=1)
class Threat:
    """One Strike."""

    def __init__(
        self, attacker: Fighter, target: Fighter, use: Use, hit: Hit, place: int, damage: int
    ) -> None:
        self.attacker = attacker
        self.target = target
        self.use = use
        self.hit = hit
        self.place = place
        self.damage = damage
        """What gets past everything but Block."""

    def is_dodged(self, dodging: tuple[str, ...]) -> bool:
        return len(dodging) > 0 and self.attacker.id in dodging and not self.use.plan.homing

    def label(self) -> str:
        strike = f", Strike {self.place + 1}" if len(self.hit.raws) > 1 else ""
        return f"{self.attacker.name}'s {self.use.plan.name}{strike} ({self.damage} damage)"


@mypyc_attr(acyclic=True, free_list_len=1)
class Stand:
    """What one defender makes of the attacks on it."""

    def __init__(self, who: Fighter, threats: list[Threat]) -> None:
        self.dodge_roll: Roll | None = None
        self.block_roll: Roll | None = None
        self.block = who.block
        self.dodges = who.dodges
        self.dodging = who.dodging
        self.threats = threats
        """Those that are not dodged."""
        self.evaded: list[Threat] | None = None
        """Those that are dodged one by one."""
        self.spread: Move | None = None
