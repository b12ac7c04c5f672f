"""What a command does to a campaign."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from roundkeeper.campaigns.campaign import Campaign
from roundkeeper.campaigns.records import Link, Roster
from roundkeeper.engine.log import LogLine


@dataclass(frozen=True)
class Amendment:
    campaign: Campaign
    """As it was."""
    roster: Roster
    title: str = ""
    lines: Sequence[LogLine] | None = None
    """Given lines, even none, the history tells of it."""
    undo: Literal["possible", "done", "ended", "untouched"] = "possible"
    """It can be undone; it is an undo; nothing up to here can be undone any more; it has no part in undo."""
    name: str = ""
    """A new one for the campaign."""
    links: Mapping[str, Link | None] = field(default_factory=dict)
    """By fight; None lets a fight go. The history forgets what it told of each."""
    fight: str = ""
    """The one that it tells of."""
    made: int = 0
    """The id of a new character, whom whoever made them will play."""
    joined: Mapping[str, int] = field(default_factory=dict)
    """The characters that newcomers to that fight have become, by combatant."""
