"""The campaign's commands for the rest of an evening: players, scenes, loot, shops and gifts."""

from typing import Annotated

import typer

from roundkeeper.campaigns.loot import Reshare, SetLoot
from roundkeeper.campaigns.players import Give, TakeLoot
from roundkeeper.campaigns.shops import Buy, CloseShop, OpenShop, Sell
from roundkeeper.cli.arguments import JsonFlag, Words, argument, flag, option
from roundkeeper.cli.campaigns.desk import Desk, Name, Who, open_desk
from roundkeeper.cli.output import print_json, say, show, table
from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.words import identity, listed, look_up
from roundkeeper.live.actor import Role
from roundkeeper.service.players import FillPlayers, Invite, SeatPlayer, SetApproval
from roundkeeper.service.requests import Approve, Decline, current_requests
from roundkeeper.service.seats import RevokeSeat
from roundkeeper.text.campaigns import loot_lines, shop_lines
from roundkeeper.text.clues import clue_lines
from roundkeeper.text.goods import read_listing, read_shares
from roundkeeper.text.lines import number
from roundkeeper.text.names import Names

app = typer.Typer()

Thing = Annotated[list[str], argument("THING...")]
_USUAL_ADDRESS = "http://127.0.0.1:8420"


def _whole(desk: Desk, who: str) -> str:
    """As at the table, a part of a character's name will do."""
    return Names.of("character", [one.name for one in desk.campaign.roster.characters]).one(who.split())


@app.command()
def players(
    name: Name,
    fill: Annotated[bool, flag("--fill", "Add a player for each character who has none.")] = False,
    invite: Annotated[bool, flag("--invite", "Add one link with which anyone asks to be let in.")] = False,
    url: Annotated[str, option("URL", "Where players reach `roundkeeper serve`.")] = _USUAL_ADDRESS,
    as_json: JsonFlag = False,
) -> None:
    """List the players, each with the one link that lasts for the whole campaign."""
    with open_desk(name) as desk:
        for command in [FillPlayers()] * fill + [Invite()] * invite:
            desk.execute(command)
        names = {one.id: one.name for one in desk.campaign.roster.characters}
        found = [
            {"seat": seat.id, "name": seat.name, "role": seat.role}
            | {"characters": [names[one] for one in seat.characters if one in names]}
            | {"link": f"{url.rstrip('/')}/join?token={seat.token}"}
            for seat in desk.service.read.seats(desk.actor)
        ]
    if as_json:
        print_json(found)
        return
    for one in found:
        plays = "asks to be let in" if one["role"] is Role.KNOCKING else ", ".join(one["characters"])
        say(f"{one['seat']}. {one['name']}{f' ({plays})' * bool(plays)}: {one['link']}")
    if not found:
        say("Nobody has a link yet. --fill makes one for each character, and --invite one for the group.")


@app.command()
def seat(
    name: Name,
    player: Annotated[str, argument("PLAYER", "A seat's number, or a new player's name.")],
    characters: Annotated[Words, argument("[WHO]...", "The characters that they play.")] = None,
    revoke: Annotated[bool, flag("--revoke", "End that link instead.")] = False,
) -> None:
    """Add a player, let in one who is waiting, or change whom one plays."""
    with open_desk(name) as desk:
        seats = desk.service.read.seats(desk.actor)
        known = next((one.id for one in seats if identity(player) in (one.id, identity(one.name))), "")
        if revoke:
            desk.execute(RevokeSeat(known or player))
            say("That link no longer opens anything.")
        else:
            played = [_whole(desk, who) for who in characters or ()]
            desk.execute(SeatPlayer(played, "" if known else player, known))
            called = next((one.name for one in seats if one.id == known), player)
            say(f"{called} plays {listed(played) or 'nobody yet'}. `campaign players` gives the link.")


@app.command()
def requests(
    name: Name,
    approve: Annotated[str, option("N", "Make this change.")] = "",
    decline: Annotated[str, option("N", "Turn this change down.")] = "",
    wait: Annotated[str, option("none|edits|all", "Which of the players' changes wait for you.")] = "",
) -> None:
    """List the players' changes that wait for approval, and answer them."""
    with open_desk(name) as desk:
        if wait:
            desk.execute(SetApproval(look_up(wait, ["none", "edits", "all"], "kind of change")))  # type: ignore[arg-type]
        if approve:
            say(f"{desk.execute(Approve(approve))}.")
        if decline:
            say(f"Declined: {desk.execute(Decline(decline))}.")
        read = desk.service.read
        waiting = [one for one in current_requests(read, read.campaign(desk.campaign.id)) if not one.declined]
        rows = [(one.id, " ".join([f"{one.title}.", *(line.text for line in one.lines)])) for one in waiting]
        show(table(["N", "Change"], rows, [0])) if rows else say("No change is waiting.")


@app.command()
def give(name: Name, who: Who, to: Annotated[str, argument("TO")], thing: Thing) -> None:
    """Hand a thing, or an amount of money, from one character to another."""
    amount = number(thing[0]) if len(thing) == 1 else None
    with open_desk(name) as desk:
        who, to = _whole(desk, who), _whole(desk, to)
        gift = Give(who, to, " ".join(thing)) if amount is None else Give(who, to, money=amount)
        say(f"{desk.execute(gift)}.")


@app.command()
def loot(
    name: Name,
    add: Annotated[Words, option("THING", "Put this in it; repeat for more.")] = None,
    clear: Annotated[bool, flag("--clear", "Leave behind what nobody has taken.")] = False,
    share: Annotated[Words, option("WHAT:WHO=N,...", "Share anew, such as coins:Ada=20,Bo=5.")] = None,
) -> None:
    """Show what the last fight left, and change how it is shared."""
    with open_desk(name) as desk:
        if add or clear:
            desk.execute(SetLoot(add or [], clear))
        for written in share or ():
            desk.execute(Reshare(*read_shares(written)))
        say("\n".join(loot_lines(desk.campaign)) or "There is no loot.")


@app.command()
def take(name: Name, who: Who, thing: Thing) -> None:
    """Have a character take a thing from the loot."""
    with open_desk(name) as desk:
        say(f"{desk.execute(TakeLoot(_whole(desk, who), ' '.join(thing)))}.")


@app.command()
def shop(
    name: Name,
    listings: Annotated[Words, argument("[THING[=PRICE][*STOCK]]...", "Open a shop with these.")] = None,
    everything: Annotated[bool, flag("--all", "Open one with all of the catalogue.")] = False,
    called: Annotated[str, option("TITLE", "Its name.")] = "",
    close: Annotated[bool, flag("--close", "Close it.")] = False,
) -> None:
    """Open a shop, show it or close it."""
    if sum(map(bool, (listings, everything, close))) > 1:
        raise Malformed("Give things to sell, --all or --close, but only one of those.")
    with open_desk(name) as desk:
        if listings or everything:
            desk.execute(OpenShop(list(map(read_listing, listings or ())), called))
        elif close:
            desk.execute(CloseShop())
        say("\n".join(shop_lines(desk.campaign)) or "No shop is open.")


@app.command()
def buy(name: Name, who: Who, thing: Thing) -> None:
    """Have a character buy a thing in the open shop."""
    with open_desk(name) as desk:
        say(f"{desk.execute(Buy(_whole(desk, who), ' '.join(thing)))}.")


@app.command()
def sell(name: Name, who: Who, thing: Thing) -> None:
    """Have a character sell a thing to the open shop, for half its price."""
    with open_desk(name) as desk:
        say(f"{desk.execute(Sell(_whole(desk, who), ' '.join(thing)))}.")


@app.command()
def clues(name: Name) -> None:
    """Show the clues that the party has kept."""
    with open_desk(name, to_read=True) as desk:
        say("\n".join(clue_lines(desk.campaign.clues())) or "The party has kept no clues.")
