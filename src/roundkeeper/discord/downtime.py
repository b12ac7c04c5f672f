"""A campaign's activities between fights, by menus or in one line. Nothing is kept until all is answered."""

from collections.abc import Collection
from dataclasses import replace
from functools import cached_property

from roundkeeper.campaigns.activities import attempt, find_activity
from roundkeeper.discord.asking import STEPS, Asking
from roundkeeper.discord.desk import Call
from roundkeeper.discord.markdown import prose
from roundkeeper.discord.messages import Button, Choice, Message, Press, paged, saying, tag
from roundkeeper.discord.panels import Panel
from roundkeeper.discord.party import (
    WAITS,
    announce,
    campaign_at,
    character_of,
    for_approval,
    home_at,
    member,
)
from roundkeeper.discord.state import PARTY_BUTTON
from roundkeeper.engine.campaign import Activity
from roundkeeper.engine.errors import RoundkeeperError
from roundkeeper.engine.views import GM
from roundkeeper.live.errors import Stale
from roundkeeper.live.prompts import OpenQuestion
from roundkeeper.live.records import Reply
from roundkeeper.service.campaigns import Progress, Undertake
from roundkeeper.service.channels.drafts import Drafting
from roundkeeper.service.channels.telling import ChannelPost
from roundkeeper.text.activities import read_replies, split_off_name
from roundkeeper.text.intents import Answers
from roundkeeper.text.lines import split_words
from roundkeeper.text.posts.markup import MARKDOWN, into_posts
from roundkeeper.text.scene import AnswerScene

MARK = "!"
"""Begins the `about` of a press in an activity."""
_SUBJECT = "activity"


def _go_on(call: Call, draft: Drafting, key: str) -> Message:
    """Do it if nothing more is asked, once for each `key`."""
    command = Undertake(draft.activity, draft.who, draft.moves)
    progress = call.desk.service.execute(member(call), command, key)
    draft = replace(draft, of=_as_shown(call, progress))
    call.keep_draft(_SUBJECT, draft if progress.question else None)
    if progress.question is not None:
        return _Activity(call, Press("act"), draft).overview()
    # What only the GM can do for one character, such as a check, may be meant as a secret.
    if not draft.who or find_activity(campaign_at(call), draft.activity).for_players:
        announce(call, [for_approval(call)] if progress.waits else _posts(progress), key)
    return Message(
        [*MARKDOWN.log(progress.lines), WAITS if progress.waits else "Done."], buttons=[PARTY_BUTTON]
    )


def _posts(progress: Progress) -> list[ChannelPost]:
    """They are due in a scene too, whose own log has only the activity's title."""
    return list(map(ChannelPost, into_posts(MARKDOWN.log(progress.public))))


class _Activity(Asking):
    def __init__(self, call: Call, press: Press, draft: Drafting) -> None:
        super().__init__(call, press)
        self.draft, self.about = draft, MARK + tag(draft, call.user)

    @cached_property
    def progress(self) -> Progress:
        command = Undertake(self.draft.activity, self.draft.who, self.draft.moves, keep=False)
        return self.call.desk.service.execute(member(self.call), command)

    def question(self) -> OpenQuestion:
        if self.progress.question is None:
            raise Stale("That is no longer asked.")
        return replace(self.progress.question, id=self.about)

    def panel(self, question: OpenQuestion) -> Panel:
        tried = attempt(campaign_at(self.call), self.draft.activity, self.draft.who, self.draft.moves)
        return Panel(self.call.venue.read, AnswerScene(tried, GM), None, question)

    def overview(self) -> Message:
        return self.present(self.question())

    def present(self, question: OpenQuestion, page: str = "") -> Message:
        message = self.panel(question).opening(page)
        return replace(
            message,
            lines=MARKDOWN.log(self.progress.lines),
            body=[*message.body, "-# Nothing is done until the last answer."],
            buttons=[*message.buttons, Button("Leave it", Press("downtime"))],
            narration=self.call.narration,
        )

    def take(self, answers: Answers, then: Reply | None = None) -> Message:
        self.call.narration = ""
        draft = replace(self.draft, moves=[*self.draft.moves, *answers.replies.values()])
        return _go_on(self.call, draft, self.call.id)


def _as_shown(call: Call, progress: Progress) -> str:
    """Answers hold while they lead to what was shown, whatever the rest of the party has done meanwhile."""
    asked = progress.question
    terms = asked and (asked.prompt, asked.faces, [(one.action, one.target) for one in asked.options])
    return tag(campaign_at(call).id, [line.text for line in progress.lines], terms)


def pressed(call: Call, press: Press, words: str) -> Message:
    draft = call.venue.rows.draft(call.user, _SUBJECT)
    if draft is None or press.verb not in STEPS:
        return saying(choose(call, Press("downtime")), "That is done already.")
    activity = _Activity(call, press, draft)
    try:
        if draft.of != _as_shown(call, activity.progress):
            raise Stale("The campaign has changed since, so nothing was done. Begin it again.")
    except RoundkeeperError as error:
        return saying(choose(call, Press("downtime")), prose(str(error)))
    try:
        if press.about != activity.about:
            raise Stale("That has been answered already.")
        return STEPS[press.verb](activity, words)
    except RoundkeeperError as error:
        return saying(activity.overview(), prose(str(error)))


def open_activities(call: Call, names: Collection[str]) -> list[Activity]:
    """What the caller may do now, for one of these characters or for the whole party."""
    campaign = campaign_at(call)
    theirs = {one.key for who in campaign.profiles() if who.character.name in names for one in who.activities}
    return [
        one
        for one in campaign.activities
        if (one.key in theirs or not one.open_to) and (call.is_gm or one.for_players)
    ]


def choose(call: Call, press: Press, _: str = "") -> Message:
    """`about` is the interaction that drew the menu, so that a choice from it applies once."""
    home = home_at(call)
    who = character_of(home, press)
    activities = open_activities(call, [who.name])
    refusal = "That is no longer open." if press.action else ""
    for one in activities:
        if tag(one.key) == press.action:
            draft = Drafting("", activity=one.key, who=who.name if one.open_to else "")
            try:
                return _go_on(call, draft, f"{call.user} {press}")
            except RoundkeeperError as error:
                refusal = prose(str(error))
    here = Press("downtime", about=call.id, target=tag(who.name), page=press.page)
    choices = [
        Choice(one.label, here._replace(action=tag(one.key), page=""), one.summary) for one in activities
    ]
    others = [Choice(one.name, here._replace(target=tag(one.name), page="")) for one in home.characters]
    body = [MARKDOWN.bold(f"{who.name}, between fights")]
    body += [prose(f"`/downtime {one.key}`: {one.summary}") for one in activities] or ["Nothing is open now."]
    menus = [
        *paged("Do", choices, here),
        *(paged("Another character", others, here, "c") if others[1:] else []),
    ]
    return Message([refusal] * bool(refusal), body, menus=menus, buttons=[PARTY_BUTTON])


def typed(call: Call, line: str) -> Message:
    """An activity with its answers, as `campaign do` takes them. Menus ask for any that are missing."""
    if not line.strip():
        return choose(call, Press("downtime"))
    campaign, actor, (key, *words) = campaign_at(call), member(call), split_words(line)
    name, rest = split_off_name(campaign, key, words)
    own = [one.name for one in campaign.party if one.id in actor.characters]
    if len(own) == 1 and name.casefold() != own[0].casefold():
        name, rest = own[0], words
    # So that reading tells nothing forbidden.
    call.desk.service.execute(actor, Undertake(key, name, keep=False))
    replies = read_replies(campaign, key, name, [], " ".join(rest)) if rest else []
    draft = Drafting("", replies, activity=find_activity(campaign, key).key, who=name)
    return _go_on(call, draft, call.id)
