"""What is stored of a campaign. These fields are the format: never rename one, or change its default."""

from dataclasses import dataclass, field

from roundkeeper.engine.campaign import Written
from roundkeeper.engine.log import LogLine


@dataclass(frozen=True)
class Character:
    id: int
    """Outlasts a change of name, and is never reused."""
    sheet: Written
    fate: str = ""
    """Why it goes to no more fights; empty while it does."""

    @property
    def name(self) -> str:
        return str(self.sheet["name"])


@dataclass(frozen=True)
class Roster:
    seed: str
    """The dice between fights derive from this and the campaign's revision."""
    characters: list[Character]
    last_id: int
    brings: Written = field(default_factory=dict)
    """What a party file holds beside its characters: house rules, and whatever defines things on sheets."""
    enemies: list[Written] = field(default_factory=list)
    day: int = 0
    """How many days have passed."""
    undone: int = 0
    """How many revisions the dice do not count, so that undoing a roll does not bring a new one."""


@dataclass(frozen=True)
class Change:
    """Something done between fights, with what undoing it needs."""

    title: str
    before: Roster
    revision: int
    """The campaign's, before it."""


@dataclass(frozen=True)
class Link:
    """What ties a fight to its campaign. All but `cast` is there to reverse a finished fight's changes."""

    cast: dict[str, int]
    """The character that each combatant is."""
    before: list[Character] = field(default_factory=list)
    after: list[Character] = field(default_factory=list)
    """With those who joined in mid-fight."""
    new_enemies: list[Written] = field(default_factory=list)


@dataclass(frozen=True)
class HistoryEntry:
    at: float
    day: int
    title: str
    lines: list[LogLine] = field(default_factory=list)
    fight: str = ""
    """The id of the fight that it tells of, while that is kept. It is stored beside the record."""
