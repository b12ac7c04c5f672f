"""Founding a campaign, deleting one and doing its activities."""

from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

from roundkeeper.campaigns.activities import attempt
from roundkeeper.campaigns.commands import founding
from roundkeeper.campaigns.players import FinishActivity
from roundkeeper.engine.log import LogLine, seen_by
from roundkeeper.engine.views import SPECTATOR
from roundkeeper.engine.words import fold, never_hinting
from roundkeeper.files import Encounter
from roundkeeper.live.actor import AT_PLAY, Actor
from roundkeeper.live.prompts import OpenQuestion
from roundkeeper.live.records import Reply
from roundkeeper.service.library import Library
from roundkeeper.service.pictures import with_pictures
from roundkeeper.service.plan import Errand, Plan
from roundkeeper.service.requests import plan_players_command, secrets_from
from roundkeeper.store.campaigns import amend, delete_campaign


@dataclass(frozen=True)
class FoundCampaign(Errand[str]):
    """Begin one with the characters of an encounter or a party. It gives the campaign's id."""

    name: str
    source: Encounter

    def plan(self, read: Library, actor: Actor, now: float) -> Plan[str]:
        amendment = founding(self.name, self.source)
        return with_pictures(read, self.source, Plan(lambda: amend(read.database, amendment, now)), now)


@dataclass(frozen=True)
class DeleteCampaign(Errand[str]):
    """For good, even if it no longer opens. Its fights stay, as fights of no campaign."""

    def commit(self, read: Library, actor: Actor, now: float) -> str:
        delete_campaign(read.database, actor.campaign)
        return actor.campaign


@dataclass(frozen=True)
class Progress:
    __pydantic_config__: ClassVar[Any] = {"arbitrary_types_allowed": True}

    lines: list[LogLine] = field(default_factory=list)
    question: OpenQuestion | None = None
    """What must be answered next. With none, it is done and saved."""
    waits: bool = False
    """It is done once the GM approves it."""
    public: list[LogLine] = field(default_factory=list)
    """Once it is done, the lines as anybody may read them."""


def _without(secrets: frozenset[str], question: OpenQuestion) -> OpenQuestion:
    options = [
        one for one in question.options if secrets.isdisjoint(map(fold, (one.label, one.target_label)))
    ]
    replies, suggestion = (
        [Reply(one.action, one.target) for one in options if not one.refusal],
        question.suggestion,
    )
    if (
        options != question.options
        and suggestion
        and Reply(suggestion.action, suggestion.target) not in replies
    ):
        suggestion = next(iter(replies), Reply())
    return replace(question, options=options, suggestion=suggestion)


@dataclass(frozen=True)
class Undertake(Errand[Progress]):
    """Do something between fights. Nothing is kept until there is no next question."""

    roles = AT_PLAY
    gives = Progress
    activity: str = ""
    """Its key. The web takes that from the path."""
    who: str = ""
    """A character's name, unless it is for the whole party."""
    replies: list[Reply] = field(default_factory=list)
    """The answers so far, in order."""
    auto: bool = False
    """Bots answer the rest."""
    keep: bool = True
    """False only finds the next question, and changes nothing even if there is none."""
    revision: int | None = None
    """The campaign's, when it was read. If it has changed since, this is stale."""

    def plan(self, read: Library, actor: Actor, now: float) -> Plan[Progress]:
        campaign = read.campaign(actor.campaign)
        campaign.require_revision(self.revision)
        command = FinishActivity(self.activity, self.who, self.replies, self.auto, campaign.luck)
        command.require_allowed(campaign, actor)
        secrets = secrets_from(actor, campaign)
        with never_hinting(secrets):
            tried = attempt(campaign, self.activity, self.who, self.replies, self.auto)
        question = tried.question and _without(secrets, tried.question)
        if question or not self.keep:
            return Plan(lambda: Progress(tried.lines, question) if question else Progress(), writes=False)
        plan = plan_players_command(read, actor, command, now)
        public = seen_by(SPECTATOR, tried.table.entries)
        return Plan(lambda: Progress(tried.lines, waits=not plan.commit(), public=public), plan.writes)
