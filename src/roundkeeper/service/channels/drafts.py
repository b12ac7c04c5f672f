"""What a user has put together so far. It is stored, since a button's id has no room for it."""

from dataclasses import dataclass

from roundkeeper.live.actor import Actor
from roundkeeper.service.library import Library
from roundkeeper.service.plan import Errand
from roundkeeper.store.channels import ChannelRows, Drafting

__all__ = ["Drafting", "KeepDraft"]


@dataclass(frozen=True)
class KeepDraft(Errand[str]):
    channel: str
    user: str
    subject: str
    draft: Drafting | None
    """None forgets it."""

    def commit(self, read: Library, actor: Actor, now: float) -> str:
        ChannelRows(read.database, self.channel).set_draft(self.user, self.subject, self.draft)
        return ""
