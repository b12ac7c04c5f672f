"""What is stored of a campaign. These fields are the format: never rename one, or change its default."""

from dataclasses import dataclass, field
from typing import Literal

from roundkeeper.engine.campaign import Written
from roundkeeper.engine.encounter_sheets import UNTITLED
from roundkeeper.engine.log import LogLine

MOST_PLANNED = 40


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
class Shared:
    """What the party has between them, which a fight may change."""

    kept: Written = field(default_factory=dict)
    """The game's own: see `Camp.kept`."""
    things: list[str] = field(default_factory=list)
    """Loot that nobody has taken."""
    shares: dict[str, dict[str, int]] = field(default_factory=dict)
    """How the last loot's amounts were shared: by key, and then by character id."""


@dataclass(frozen=True)
class Offer:
    name: str
    price: int
    stock: int | None = None


@dataclass(frozen=True)
class Shop:
    name: str
    offers: list[Offer]


@dataclass(frozen=True)
class Planned:
    """One of the line-up: an encounter, or else an activity between two."""

    id: int
    encounter: Written | None = None
    shelved: str = ""
    """The saved encounter whose edits it follows, for as long as that is kept."""
    activity: str = ""
    amount: int | None = None
    """The answer to the activity's first question, such as a number of days."""
    label: str = ""
    """The activity's, with that answer."""

    @property
    def title(self) -> str:
        return self.label if self.encounter is None else str(self.encounter.get("title") or UNTITLED)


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
    shared: Shared = field(default_factory=Shared)
    shop: Shop | None = None
    """The one that is open."""
    line_up: list[Planned] = field(default_factory=list)
    """What the GM means to play next. It is a secret."""


@dataclass(frozen=True)
class Ways:
    """How the table likes to play. Undo leaves it alone."""

    by_post: bool = False
    deadline: int = 0
    controls: dict[str, dict[str, str]] = field(default_factory=dict)
    """As a fight's, but by character id."""
    pings: dict[str, str] = field(default_factory=dict)
    """Discord's user ids, by character id or `@gm`."""
    approval: Literal["none", "edits", "all"] = "none"


@dataclass(frozen=True)
class Request:
    """A player's change that waits for the GM."""

    kind: str
    command: str
    """As JSON."""
    title: str
    lines: list[LogLine] = field(default_factory=list)
    declined: bool = False
    id: str = ""
    seat: str = ""
    characters: dict[str, int] = field(default_factory=dict)
    """Whom each of the command's fields names, by id: names can change while it waits."""
    portrait: str = ""
    """A new one that it brings, for the GM to look at."""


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
    shared: tuple[Shared, Shared] | None = None
    """Before and after, if the fight changed it."""
    loot: str = ""
    """What was found, as a sentence."""


@dataclass(frozen=True)
class HistoryEntry:
    at: float
    day: int
    title: str
    lines: list[LogLine] = field(default_factory=list)
    fight: str = ""
    """The id of the fight that it tells of, while that is kept. It is stored beside the record."""
