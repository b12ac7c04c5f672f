"""Saving the GM's encounters and parties, which may have problems. Each command gives the draft's id."""

import json
from dataclasses import dataclass
from typing import Any

from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.words import look_up
from roundkeeper.files.limits import DEEPEST_NESTING, LARGEST_FILE, LARGEST_FILE_MB
from roundkeeper.live.actor import Actor
from roundkeeper.live.errors import Stale
from roundkeeper.registry import game_names
from roundkeeper.service.library import Library
from roundkeeper.service.plan import Errand
from roundkeeper.store.campaigns import keep_lined_up
from roundkeeper.store.shelf import Shelf


def _depth(value: Any) -> int:
    depth, level = 0, [value]
    while level := [one for one in level if isinstance(one, dict | list)]:
        level = [item for one in level for item in (one.values() if isinstance(one, dict) else one)]
        depth += 1
    return depth


def _game_of(draft: dict[str, Any]) -> str:
    if _depth(draft) > DEEPEST_NESTING or len(json.dumps(draft, separators=(",", ":"))) > LARGEST_FILE:
        raise Malformed(f"An encounter is at most {LARGEST_FILE_MB} MB, and {DEEPEST_NESTING} levels deep.")
    return look_up(str(draft.get("game", ""))[:200], game_names(), "game")


@dataclass(frozen=True)
class SaveDraft(Errand[str]):
    """Save a new encounter or party."""

    data: dict[str, Any]
    """What a file would hold. It must name its `game`, and may have any other problem."""
    party_only: bool = False

    def commit(self, read: Library, actor: Actor, now: float) -> str:
        return Shelf(read.database).add(_game_of(self.data), self.party_only, self.data)


@dataclass(frozen=True)
class ReplaceDraft(Errand[str]):
    draft: str
    data: dict[str, Any]
    revision: int | None = None

    def commit(self, read: Library, actor: Actor, now: float) -> str:
        saved = read.shelved(self.draft)
        if _game_of(self.data) != saved.game:
            raise Malformed("A saved encounter cannot change its game. Save it as a new one.")
        if self.revision not in (None, saved.revision) and self.data != saved.data:
            raise Stale("This has been changed in another window since it was opened here.")
        Shelf(read.database).replace(saved.id, self.data)
        return saved.id


@dataclass(frozen=True)
class DeleteDraft(Errand[str]):
    draft: str

    def commit(self, read: Library, actor: Actor, now: float) -> str:
        keep_lined_up(read.database, read.shelved(self.draft).id)
        Shelf(read.database).delete(self.draft)
        return self.draft
