"""A campaign between its fights: sheets, loot, the shop, and changes that wait for the GM."""

from collections.abc import Callable, Sequence

from roundkeeper.campaigns.belongings import Belongings
from roundkeeper.campaigns.campaign import Campaign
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
from roundkeeper.service.channels.telling import Announce, ChannelPost
from roundkeeper.service.requests import Approve, Decline, current_requests
from roundkeeper.service.service import THE_GM
from roundkeeper.text.homes import Home, OwnCharacter, Thing, home_of
from roundkeeper.text.intents import Show
from roundkeeper.text.lines import number
from roundkeeper.text.posts.markup import MARKDOWN, into_posts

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


def _things(
    prompt: str, things: Sequence[Thing], here: Press, action: str, money: Callable[[int], str]
) -> list[Menu]:
    choices = [
        Choice(
            one.name + (f" \u00d7{one.count}" if (one.count or 0) > 1 else ""),
            here._replace(action=action, detail=tag(one.name), amount=str(one.price), page=""),
            joined(money(one.price) if one.price else "", one.summary),
        )
        for one in things
    ]
    return paged(prompt, choices, here, action[0])


def _trade(home: Home, who: OwnCharacter, press: Press) -> PlayersCommand:
    things = {"take": home.loot, "buy": home.offers}.get(press.action, who.things)
    thing = next((one.name for one in things if tag(one.name) == press.detail), None)
    if thing is None:
        raise Stale("That is no longer there.")
    if press.action == "buy":
        return Buy(who.name, thing, number(press.amount))
    return TakeLoot(who.name, thing) if press.action == "take" else Sell(who.name, thing)


def character_of(home: Home, press: Press) -> OwnCharacter:
    for one in sorted(home.characters, key=lambda one: bool(one.fate)):
        if press.target in ("", tag(one.name)):
            return one
    raise Stale("That is no longer one of your characters.")


def announce(call: Call, lines: Sequence[str], waits: bool, key: str) -> None:
    """What has been done, or that it waits. A scene's own log tells it already."""
    gm, fight = call.venue.channel.gm, call.venue.fight
    if waits:
        posts = [ChannelPost(f"<@{gm}>: a change by <@{call.user}> waits for you under `/loot`.", [gm])]
    elif fight is not None and fight.is_scene and not fight.finished:
        return
    else:
        posts = list(map(ChannelPost, into_posts(lines)))
    for at, post in enumerate(posts):
        call.desk.service.execute(THE_GM, Announce(call.channel, post), f"post {at} {key}")


def party(call: Call, press: Press, _: str = "") -> Message:
    done, execute = [], call.desk.service.execute
    if press.action in ("approve", "decline"):
        title = execute(member(call), (Approve if press.action == "approve" else Decline)(press.detail))
        done = [f"{press.action.title()}d: {title}."]
    elif press.action:
        # `about` is the interaction that drew the menu, so that a choice from it applies once.
        command = _trade(home := home_at(call), character_of(home, press), press)
        title = execute(member(call), command, f"{call.user} {press}")
        done = [f"{title}." if title else WAITS]
        announce(call, [MARKDOWN.escape(f"{title}.")], not title, f"{call.user} {press}")
    return saying(_overview(call, press), *map(MARKDOWN.escape, done))


def _overview(call: Call, press: Press) -> Message:
    home = home_at(call)
    who = character_of(home, press)
    here = Press("party", about=call.id, target=tag(who.name), page=press.page)
    money = Belongings(campaign_at(call)).in_money
    things = listed(one.name + f" \u00d7{one.count}" * (one.count != 1) for one in who.things)
    body = [
        f"### {MARKDOWN.escape(who.name)}",
        MARKDOWN.escape(joined(who.purse, things) or "Carries nothing."),
    ]
    body.append(MARKDOWN.escape(f"Loot: {listed(one.name for one in home.loot) or 'none'}."))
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
    for request in home.requests[:2] if call.is_gm else []:
        answer = here._replace(detail=request.id)
        buttons.append(Button(f"Approve: {request.title}", answer._replace(action="approve"), "success"))
        buttons.append(Button("Decline", answer._replace(action="decline"), "danger"))
    return Message(body=body, menus=menus, buttons=buttons)
