"""A campaign between its fights: sheets, loot, the shop, and changes that wait for the GM."""

from collections.abc import Callable, Iterator, Sequence

from roundkeeper.campaigns.belongings import Belongings, so_many
from roundkeeper.campaigns.campaign import Campaign
from roundkeeper.campaigns.commands import UndoChange
from roundkeeper.campaigns.players import PlayersCommand, TakeLoot
from roundkeeper.campaigns.shops import Buy, Sell
from roundkeeper.discord.desk import PLAYS_NOBODY, Call
from roundkeeper.discord.messages import Button, Choice, Menu, Message, Press, joined, paged, saying, tag
from roundkeeper.discord.pages import sheet_lines, show_page
from roundkeeper.engine.errors import NotFound
from roundkeeper.engine.game import Explanation
from roundkeeper.engine.words import listed
from roundkeeper.live.actor import Actor
from roundkeeper.live.errors import Forbidden, Stale
from roundkeeper.service.channels.telling import Announce, ChannelPost, GatherNews
from roundkeeper.service.requests import Approve, Decline, current_requests
from roundkeeper.service.service import THE_GM
from roundkeeper.text.homes import Home, OwnCharacter, Thing, home_of
from roundkeeper.text.intents import Show
from roundkeeper.text.lines import number
from roundkeeper.text.posts.markup import MARKDOWN

WAITS = "That waits for the GM's approval."


def campaign_at(call: Call) -> Campaign:
    if not call.venue.gm.campaign:
        raise NotFound("This fight belongs to no campaign, so nothing is kept after it.")
    return call.desk.service.read.campaign(call.venue.gm.campaign)


def member(call: Call) -> Actor:
    """One who sits out the present fight still plays in the campaign."""
    campaign, seat = campaign_at(call), call.venue.seat_of(call.user)
    if call.is_gm:
        return Actor(call.actor.role, campaign=campaign.id)
    if seat is None or not seat.characters:
        raise Forbidden(PLAYS_NOBODY)
    return seat.actor


def home_at(call: Call) -> Home:
    actor = member(call)
    campaign = campaign_at(call)
    return home_of(campaign, actor, current_requests(call.desk.service.read, campaign))


def sheet(call: Call, *_: object) -> Message:
    """From the fight while it lasts, and else from the campaign."""
    fight = call.venue.fight
    if fight is not None and call.is_gm and not fight.finished:
        who = call.scene.actor or next(iter(call.scene.cards))
        return show_page(call, Show("sheet", who))
    if fight is not None and call.actor.holds and not (fight.finished and call.venue.campaign):
        pages = [show_page(call, Show("sheet", who.id)) for who in call.scene.controlled]
        return Message([line for page in pages for line in page.lines] or [PLAYS_NOBODY])
    if call.venue.campaign is None:
        raise Forbidden(PLAYS_NOBODY)
    return Message(
        [line for one in home_at(call).characters for line in sheet_lines(one.card, Explanation())]
    )


def with_count(thing: Thing) -> str:
    return so_many(thing.name, thing.count or 0)


def _things(
    prompt: str, things: Sequence[Thing], here: Press, action: str, money: Callable[[int], str]
) -> list[Menu]:
    choices = [
        Choice(
            with_count(one),
            here._replace(action=action, detail=tag(one.name), amount=str(one.price), page=""),
            joined(money(one.price) if one.price else "", one.summary),
        )
        for one in things
    ]
    return paged(prompt, choices, here, action[0])


def thing_of(things: Sequence[Thing], press: Press) -> str:
    for one in things:
        if tag(one.name) == press.detail:
            return one.name
    raise Stale("That is no longer there.")


def _trade(home: Home, who: OwnCharacter, press: Press) -> PlayersCommand:
    thing = thing_of({"take": home.loot, "buy": home.offers}.get(press.action, who.things), press)
    if press.action == "buy":
        return Buy(who.name, thing, number(press.amount))
    return TakeLoot(who.name, thing) if press.action == "take" else Sell(who.name, thing)


def character_of(home: Home, press: Press) -> OwnCharacter:
    for one in sorted(home.characters, key=lambda one: bool(one.fate)):
        if press.target in ("", tag(one.name)):
            return one
    raise Stale("That is no longer one of your characters.")


def announce(call: Call, posts: Sequence[ChannelPost], key: str) -> None:
    """Once for each `key`, and after whatever the log has yet to tell."""
    call.desk.service.execute(THE_GM, GatherNews(call.venue.channel))
    for at, post in enumerate(posts):
        call.desk.service.execute(THE_GM, Announce(call.channel, post), f"post {at} {key}")


def for_approval(call: Call) -> ChannelPost:
    gm = call.venue.channel.gm
    return ChannelPost(f"<@{gm}>: a change by <@{call.user}> waits for you under `/loot`.", [gm])


def _unless_in_a_scene(call: Call, words: str) -> list[ChannelPost]:
    """A scene's own log tells of it already."""
    fight = call.venue.fight
    return [] if fight and fight.is_scene and not fight.finished else [ChannelPost(MARKDOWN.escape(words))]


def carry_out(call: Call, press: Press, command: PlayersCommand) -> Message:
    """`about` is the interaction that drew the menu, so that a choice from it applies once."""
    key = f"{call.user} {press}"
    title = call.desk.service.execute(member(call), command, key)
    announce(call, _unless_in_a_scene(call, f"{title}.") if title else [for_approval(call)], key)
    return saying(_overview(call, press), MARKDOWN.escape(f"{title}.") if title else WAITS)


def _answer(call: Call, press: Press) -> str:
    """A change that waits. Its player is told of the GM's answer."""
    actor, approves = member(call), press.action == "approve"
    seats = {one.id: one.seat for one in call.desk.service.read.requests(actor.campaign)}
    title = call.desk.service.execute(actor, (Approve if approves else Decline)(press.detail))
    if not call.is_gm:
        return f"Withdrawn: {title}."
    user = call.venue.users.get(seats.get(press.detail, ""))
    words = f"Approved: {title}." if approves else f"Declined: {title}."
    if user or approves:
        post = ChannelPost(MARKDOWN.escape(words) + f" <@{user}>" * bool(user), [user] if user else [])
        announce(call, [post], call.id)
    return words


def _undo(call: Call, press: Press) -> str:
    """The channel is not told which change it was, since that may be a secret."""
    title = call.desk.service.execute(member(call), UndoChange(number(press.detail)))
    announce(call, _unless_in_a_scene(call, "The GM takes back the campaign's last change."), call.id)
    return f"Undone: {title}."


def party(call: Call, press: Press, _: str = "") -> Message:
    if press.action in ("take", "buy", "sell"):
        return carry_out(call, press, _trade(home := home_at(call), character_of(home, press), press))
    done = [(_undo if press.action == "undo" else _answer)(call, press)] if press.action else []
    return saying(_overview(call, press), *map(MARKDOWN.escape, done))


def _overview(call: Call, press: Press) -> Message:
    home = home_at(call)
    who = character_of(home, press)
    here = Press("party", about=call.id, target=tag(who.name), page=press.page)
    money = Belongings(campaign_at(call)).in_money
    things = listed(map(with_count, who.things))
    body = [
        f"### {MARKDOWN.escape(who.name)}",
        MARKDOWN.escape(joined(who.purse, things) or "Carries nothing."),
    ]
    body.append(MARKDOWN.escape(f"Loot: {listed(map(with_count, home.loot)) or 'none'}."))
    body.append(MARKDOWN.escape(f"{home.shop} is open." if home.shop else "No shop is open."))
    body += [
        MARKDOWN.escape(f"{'Declined' if one.declined else 'Waiting'}: {one.title}") for one in home.requests
    ]
    menus = [
        *_things("Take from the loot", home.loot, here, "take", money),
        *_things("Buy", [one for one in home.offers if one.count != 0], here, "buy", money),
        *_things("Sell", [one for one in who.things if one.price], here, "sell", money),
    ]
    others = [Choice(one.name, here._replace(target=tag(one.name), page="")) for one in home.characters]
    menus += paged("Another character", others, here, "c") if others[1:] else []
    buttons = [Button("Between fights", Press("downtime", target=tag(who.name)))]
    buttons += [Button("Give", Press("hand", target=tag(who.name)))] * bool(home.party[1:])
    return Message(body=body, menus=menus, buttons=[*buttons, *_second_thoughts(call, home, here)])


def _second_thoughts(call: Call, home: Home, here: Press) -> Iterator[Button]:
    """Four menus leave one row for buttons, so only the oldest change that waits has any."""
    for request in home.requests[:1]:
        answer = here._replace(action="decline", detail=request.id)
        if call.is_gm:
            yield Button(f"Approve: {request.title}", answer._replace(action="approve"), "success")
        yield Button("Decline" if call.is_gm else f"Withdraw: {request.title}", answer, "danger")
    campaign = campaign_at(call)
    if call.is_gm and campaign.last_change:
        undo = here._replace(action="undo", detail=str(campaign.revision))
        yield Button(f"Undo: {campaign.last_change.title}", undo)
