"""What a channel has yet to hear. It follows from what it has heard, so nothing is missed while away."""

from dataclasses import dataclass, replace

from roundkeeper.engine.log import LogLine, lines_in_common
from roundkeeper.engine.scenes import ANY_TIME
from roundkeeper.engine.views import SPECTATOR
from roundkeeper.live.actor import Actor
from roundkeeper.live.controls import THE_GM
from roundkeeper.live.snapshot import Awaited, Snapshot
from roundkeeper.service.channels.venues import Venue
from roundkeeper.service.library import Library
from roundkeeper.service.plan import Errand, Plan
from roundkeeper.service.posts.news import difference, people_awaited
from roundkeeper.store.channels import Channel, ChannelPost, ChannelRows, Shown, Told
from roundkeeper.store.database import Moved
from roundkeeper.text.campaigns import last_word
from roundkeeper.text.posts.markup import MARKDOWN
from roundkeeper.text.posts.news import correction, messages
from roundkeeper.text.posts.summary import recent_log

__all__ = ["Announce", "ChannelPost", "GatherNews", "MarkSent", "MarkShown", "Shown", "called_on"]

_AWAY = "*The bot was away, and any presses meanwhile did not reach it. This is what happened:*"


def called_on(fight: Snapshot) -> list[Awaited]:
    """In a scene everyone may act at any time, which is no reason to ping them."""
    at_leisure = {one.who.id if one.who else "" for one in fight.table.pending if one.topic is ANY_TIME}
    return [one for one in people_awaited(fight) if one.who not in at_leisure]


def _bare(lines: list[LogLine]) -> list[LogLine]:
    return [LogLine(line.text, "") for line in lines]


def _news(venue: Venue, fight: Snapshot, told: Told, opening: list[str]) -> tuple[list[ChannelPost], Told]:
    log, heard = fight.log(SPECTATOR), [LogLine(text, "") for text in told.lines]
    same = lines_in_common(heard, _bare(log))
    taken_back, fresh = difference(heard[same:], _bare(log[same:]))
    headings = {line.text for line in log[same:] if line.heading}
    fresh = [replace(line, heading=line.text in headings) for line in fresh]
    text = [*correction(taken_back), *MARKDOWN.log(fresh)]
    if fight.finished and not told.finished:
        text.append(MARKDOWN.bold(last_word(fight, venue.campaign)))
    awaited, is_new_round = called_on(fight), fight.rounds != told.round
    news = [one for one in awaited if taken_back or is_new_round or one.who not in told.awaited]
    users = venue.players(fight.id) | {THE_GM: venue.channel.gm}
    # The GM answers for whoever has no seat. One who has only a link is no concern of the GM's.
    seated = {who for seat in venue.seats for who in seat.sittings.get(fight.id, ())}
    users = {one.who: venue.channel.gm for one in awaited if one.who not in seated} | users
    has_answered = bool(fight.moment.question) and not (taken_back or opening)
    present = (fight.moment.player or THE_GM) if has_answered else ""
    found = messages([*opening, *text] if text or news else [], awaited if news else [], news, users, present)
    posts = [ChannelPost(content, pings) for content, pings in found]
    posts[-1:] = [replace(last, invites=bool(news)) for last in posts[-1:]]
    # While bots play nobody is awaited, and that must not make news of those who were already.
    waiting = (told.awaited, told.round) if fight.running else ([one.who for one in awaited], fight.rounds)
    return posts, Told(fight.id, [line.text for line in log], *waiting, fight.finished)


def _all_news(venue: Venue, told: Told, was_away: bool) -> tuple[list[ChannelPost], Told]:
    """The rest of the fight that it was following, and every later one."""
    posts: list[ChannelPost] = []
    away, is_following = [_AWAY] * was_away, told.fight in venue.fights
    for fight_id in venue.fights[venue.fights.index(told.fight) if is_following else -1 :]:
        fight, opening = venue.read.fight(fight_id), [] if posts else away
        if fight_id != told.fight:
            log, is_late = fight.log(SPECTATOR), not is_following and fight.header.cursor > 0
            earlier = log[: len(log) - len(recent_log(fight))] if is_late else []
            told = Told(fight_id, [line.text for line in earlier])
            opening = [*opening, f"## {MARKDOWN.escape(fight.title)}"]
        more, told = _news(venue, fight, told, opening)
        posts += more
    return posts, told


@dataclass(frozen=True)
class GatherNews(Errand[str]):
    """Store the posts that bring a channel up to date, together with what it will then have heard."""

    channel: Channel
    was_away: bool = False

    def plan(self, read: Library, actor: Actor, now: float) -> Plan[str]:
        venue = Venue(read, self.channel)
        before = venue.rows.told()
        posts, told = _all_news(venue, before, self.was_away)
        if told == before:
            return Plan(lambda: "", writes=False)

        def commit() -> str:
            if venue.rows.told() != before:
                raise Moved
            venue.rows.set_told(told)
            for post in posts:
                venue.rows.add_post(post)
            return ""

        return Plan(commit)


@dataclass(frozen=True)
class Announce(Errand[str]):
    """Post something that is in no fight's log."""

    channel: str
    post: ChannelPost

    def commit(self, read: Library, actor: Actor, now: float) -> str:
        ChannelRows(read.database, self.channel).add_post(self.post)
        return ""


@dataclass(frozen=True)
class MarkSent(Errand[str]):
    channel: str
    post: str

    def commit(self, read: Library, actor: Actor, now: float) -> str:
        ChannelRows(read.database, self.channel).delete_post(self.post)
        return ""


@dataclass(frozen=True)
class MarkShown(Errand[str]):
    channel: str
    shown: Shown

    def commit(self, read: Library, actor: Actor, now: float) -> str:
        ChannelRows(read.database, self.channel).set_shown(self.shown)
        return ""
