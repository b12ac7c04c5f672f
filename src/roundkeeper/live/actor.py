"""Who gives a command, and what every command has in common."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, ClassVar, Generic, Self, TypeVar

from roundkeeper.engine.views import Viewer
from roundkeeper.live.errors import Forbidden

R = TypeVar("R")


class Role(StrEnum):
    GM = "gm"
    PLAYER = "player"
    SPECTATOR = "spectator"
    INVITED = "invited"
    """Whoever has a campaign's invitation."""
    KNOCKING = "knocking"
    """One who has asked to be let in."""


GM_ONLY = (Role.GM,)
AT_PLAY = (Role.GM, Role.PLAYER)
ANOTHER_FIGHT = "This link is for another fight. Open the link that the GM gave you again."
NOT_THEIR_OWN = "A player can do that only for their own characters."
_REFUSALS = dict.fromkeys(Role, "That is not for this link.") | {
    Role.SPECTATOR: "A spectator only watches.",
    Role.KNOCKING: "The GM has not let you in yet.",
}


@dataclass(frozen=True)
class Actor:
    """Somebody in a role, and where they sit: a command is for the actor's fight or campaign."""

    role: Role
    fight: str = ""
    campaign: str = ""
    holds: tuple[str, ...] = ()
    """The ids of a player's combatants."""
    seat: str = ""
    """Keeps one person's retries apart from another's."""
    characters: tuple[int, ...] = ()
    """The ids of a player's characters in the campaign."""
    name: str = "The GM"

    @classmethod
    def of(cls, viewer: Viewer, fight: str) -> Self:
        role = Role.GM if viewer.gm else Role.PLAYER if viewer.holds else Role.SPECTATOR
        return cls(role, fight, holds=viewer.holds)

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.role is Role.GM, self.holds)

    def at(self, fight: str) -> Self:
        """Only the GM goes from fight to fight."""
        if self.role is not Role.GM and fight != self.fight:
            raise Forbidden(ANOTHER_FIGHT)
        return replace(self, fight=fight)

    def require(self, roles: tuple[Role, ...]) -> None:
        if self.role not in roles:
            raise Forbidden("Only the GM can do that." if roles == GM_ONLY else _REFUSALS[self.role])


class Command(Generic[R]):
    """Something to be done, as a frozen dataclass. Its fields are its body in the web's API too."""

    # A misspelt key is refused, or it would quietly turn an answer into "take the suggestion".
    __pydantic_config__: ClassVar[Any] = {"extra": "forbid", "use_attribute_docstrings": True}

    roles: ClassVar[tuple[Role, ...]] = GM_ONLY
    gives: ClassVar[type[Any]] = str
    """`R`, for reading back the result of a command that is sent again."""
