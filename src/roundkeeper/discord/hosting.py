"""Setting a table up in a channel: starting, tying, and who plays whom."""

from dataclasses import dataclass, replace

from roundkeeper.campaigns.casting import Source
from roundkeeper.discord.desk import PLAYS_NOBODY, Call
from roundkeeper.discord.markdown import prose
from roundkeeper.discord.messages import Choice, Message, Press, paged, saying, tag
from roundkeeper.discord.playing import present, require_fight
from roundkeeper.engine.errors import Malformed, NotFound
from roundkeeper.engine.words import listed, look_up
from roundkeeper.files import parse_encounter
from roundkeeper.files.sources import example_names
from roundkeeper.live.commands.pace import SetPace
from roundkeeper.live.controls import THE_ENEMIES, Control
from roundkeeper.live.errors import Forbidden, Stale
from roundkeeper.service.channels.claims import AnswerClaim, ClaimPart, GivePart, Part, Unseat, parts
from roundkeeper.service.channels.venues import Channel, Tie, Untie, find_venue
from roundkeeper.service.library import Library
from roundkeeper.service.sequels import GoOn
from roundkeeper.service.service import THE_GM
from roundkeeper.service.starting import Start
from roundkeeper.text.posts.durations import duration_words, read_duration
from roundkeeper.text.posts.markup import MARKDOWN


def encounters(read: Library) -> dict[str, Source]:
    """The GM's saved ones and the examples, by name. Nothing that is typed in Discord is taken for a path."""
    saved = [one for one in read.shelf() if not one.party_only]
    named: dict[str, Source] = {
        f"{one.data.get('title') or 'Untitled'} (saved {one.id})": one.data for one in saved
    }
    return named | {name: name for name, _ in example_names()}


def tables(read: Library) -> dict[str, tuple[str, str]]:
    """What can be tied, by name: each a campaign's id or a fight's."""
    found = {one.name: (one.id, "") for one in read.campaigns()}
    return found | {f"Fight {one.id}: {one.title}": ("", one.id) for one in read.fights()}


def _named(typed: str, names: list[str], what: str) -> str:
    """Completion cuts a long name short, and people leave off the end of one."""
    begun = [name for name in names if name.casefold().startswith(typed.rstrip("\u2026").casefold())]
    return begun[0] if len(begun) == 1 else look_up(typed, names, what)


def _tie(call: Call, campaign: str, fight: str, move: bool = False) -> Call:
    """Gives the call as it now stands."""
    channel = Channel(call.channel, call.server, call.user, campaign, fight)
    call.desk.service.execute(THE_GM, Tie(channel, move))
    return replace(call)


def tie(call: Call, table: str, move: bool) -> Message:
    known = tables(call.desk.service.read)
    name = _named(f"Fight {table}:" if table.isdecimal() else table, list(known), "campaign or fight called")
    _tie(call, *known[name], move)
    return Message([MARKDOWN.escape(f"{name} is now played in this channel.")])


def untie(call: Call) -> Message:
    call.execute(Untie(call.venue.channel.id))
    return Message(["Nothing is played in this channel now. The game and its players' seats are kept."])


@dataclass(frozen=True)
class StartOptions:
    """What `/gm start` was given."""

    encounter: str
    uploads: list[tuple[str, bytes]]
    """An encounter file, and then whatever it names."""
    campaign: str
    bots: bool
    by_post: bool | None
    scene: bool


def _source(read: Library, given: StartOptions, campaign: str) -> Source:
    known = read.campaign_named(campaign) if campaign and read.has_campaign(campaign) else None
    if given.uploads:
        (name, data), *beside = given.uploads
        party, brings = ([one.sheet for one in known.party], known.roster.brings) if known else (None, None)
        return parse_encounter(data, name, attachments=dict(beside), party=party, brings=brings)
    if given.encounter:
        choices = encounters(read)
        return choices[_named(given.encounter, list(choices), "encounter called")]
    if known is None or not given.scene:
        raise Malformed("Choose an `encounter` or attach a `file`. Only a campaign's scene needs neither.")
    return {"game": known.game.name, "title": "A scene", "scene": True}


def start(call: Call, given: StartOptions) -> Message:
    service, read = call.desk.service, call.desk.service.read
    before = find_venue(read, call.channel)
    campaign = given.campaign or (before.campaign.name if before and before.campaign else "")
    source = _source(read, given, campaign)
    if given.campaign and read.has_campaign(campaign):
        _tie(call, read.campaign_named(campaign).id, "")  # First, since it may be another server's.
    controls = {THE_ENEMIES: Control(bot="default")} if given.bots else {}
    earlier = before.channel.fight if before and before.campaign is None else ""
    command = Start(
        source, given.by_post, earlier, campaign, scene=given.scene, controls=controls, keep_controls=True
    )
    return _follow(call, service.execute(THE_GM, command))


def _follow(call: Call, fight: str) -> Message:
    read = call.desk.service.read
    campaign, before = read.campaign_of(fight), find_venue(read, call.channel)
    # A thread for one of a campaign's fights does not take the campaign from its channel.
    is_aside = campaign is not None and before is not None and bool(before.channel.fight and before.campaign)
    call = _tie(call, campaign.id, "") if campaign and not is_aside else _tie(call, "", fight)
    call.desk.let_bots_finish(fight)
    return saying(present(call), MARKDOWN.escape(f"{call.scene.fight.title} has begun, as fight {fight}."))


def sequel(call: Call, press: Press, _: str) -> Message:
    require_fight(call, press)
    return _follow(call, call.execute(GoOn()))


def pace(call: Call, by_post: bool | None, deadline: str) -> Message:
    call.play(SetPace(by_post, read_duration(deadline) if deadline else None))
    header = call.scene.fight.header
    limit = (
        f"The deadline is {duration_words(header.deadline)}." if header.deadline else "There is no deadline."
    )
    return Message([f"Play by post is {'on' if header.by_post else 'off'}. {limit}"])


def _part_named(call: Call, character: str) -> Part:
    known = {part.name: part for part in parts(call.venue)}
    return known[_named(character, list(known), "character in the party called")]


def _claim(call: Call, part: Part) -> Message:
    if call.is_gm:
        return seat(call, call.user, call.name, part.name)
    call.execute(ClaimPart(call.venue.channel, call.user, call.name, part.key))
    return Message([MARKDOWN.escape(f"The GM has been asked to let you play {part.name}.")])


def claim(call: Call, character: str) -> Message:
    return _claim(call, _part_named(call, character)) if character else claiming(call, Press("claim"))


def claiming(call: Call, press: Press, _: str = "") -> Message:
    venue = call.venue
    known = {tag(part.key, part.name): part for part in parts(venue)}
    if press.target and press.target not in known:
        raise Stale("That character is no longer in the party.")
    if press.target:
        return _claim(call, known[press.target])

    def choice(key: str, part: Part) -> Choice:
        players = listed(one.name for one in part.holders(venue) if one.id in venue.users)
        return Choice(part.name, Press("claim", target=key), f"Played by {players}" if players else "")

    menus = paged("A character", [choice(*one) for one in known.items()], press)
    return Message(["Whom do you want to play? The GM is asked first."], menus=menus)


def answer_claim(call: Call, press: Press, _: str) -> Message:
    words = call.execute(AnswerClaim(call.venue.channel, press.about, press.verb == "allow"))
    return Message([MARKDOWN.escape(words)])


def seat(call: Call, user: str, name: str, character: str) -> Message:
    words = call.execute(GivePart(call.venue.channel, user, name, _part_named(call, character).key))
    return Message([MARKDOWN.escape(words)])


def unseat(call: Call, user: str) -> Message:
    return Message([MARKDOWN.escape(call.execute(Unseat(call.venue.channel, user)))])


def link(call: Call) -> Message:
    """Never the GM's, which opens everything and so stays out of Discord."""
    own = call.venue.seat_of(call.user)
    if own is None:
        raise Forbidden(PLAYS_NOBODY)
    if call.desk.link is None:
        raise NotFound("No web table is open to other devices. The GM's is, with `serve --discord --lan`.")
    return Message([prose("This link is yours alone, and opens the same seat:"), f"<{call.desk.link(own)}>"])
