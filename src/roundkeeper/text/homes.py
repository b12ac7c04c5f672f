"""A campaign as one of its players may see it: nothing of the GM's notes, enemies or history."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from roundkeeper.campaigns.belongings import Belongings
from roundkeeper.campaigns.campaign import Campaign, Profile
from roundkeeper.campaigns.records import Request
from roundkeeper.campaigns.sheets import for_its_player
from roundkeeper.campaigns.shops import selling_price
from roundkeeper.engine.campaign import Written
from roundkeeper.engine.views import Card, ClueCard
from roundkeeper.live.actor import Actor, Role


@dataclass(frozen=True)
class Thing:
    name: str
    count: int | None
    """None for a shop's stock without end."""
    price: int
    """What the open shop asks for it, or would pay; 0 if it would not."""
    kind: str
    summary: str


@dataclass(frozen=True)
class Deed:
    """An activity that is open to a character."""

    key: str
    label: str
    summary: str


@dataclass(frozen=True)
class OwnCharacter:
    name: str
    fate: str
    fight: str
    """The id of the fight that holds their sheet for now."""
    card: Card
    sheet: Written
    money: int
    purse: str
    """The same in words; empty if the game has no money."""
    things: list[Thing]
    activities: list[Deed]


@dataclass(frozen=True)
class Waiting:
    id: str
    title: str
    lines: list[str]
    declined: bool


@dataclass(frozen=True)
class Home:
    campaign: str
    game: str
    money: str
    """What it is called; empty if the game has none."""
    characters: list[OwnCharacter]
    party: list[str]
    shop: str
    """Its name; empty if none is open."""
    offers: list[Thing]
    loot: list[Thing]
    requests: list[Waiting]
    clues: list[ClueCard]
    """Those that the party has kept."""


def home_of(
    campaign: Campaign, actor: Actor, requests: Sequence[Request], profiles: Sequence[Profile] = ()
) -> Home:
    """To the GM, every character is their own. `profiles` are the campaign's, if they are at hand."""
    has, shop, is_gm = Belongings(campaign), campaign.roster.shop, actor.role is Role.GM
    own = [one for one in profiles or campaign.profiles() if is_gm or one.character.id in actor.characters]
    return Home(
        campaign.name,
        campaign.game.name,
        has.money_label,
        [_character(has, one) for one in own],
        [one.name for one in campaign.party],
        shop.name if shop else "",
        [_thing(has, offer.name, offer.stock, offer.price) for offer in (shop.offers if shop else ())],
        [_thing(has, name, count, 0) for name, count in Counter(campaign.roster.shared.things).items()],
        [
            Waiting(one.id, one.title, [line.text for line in one.lines], one.declined)
            for one in requests
            if (not one.declined if is_gm else one.seat == actor.seat)
        ],
        clues.cards if (clues := campaign.clues()) else [],
    )


def _thing(has: Belongings, name: str, count: int | None, price: int) -> Thing:
    ware = has.ware(name)
    return Thing(name, count, price, ware.kind, ware.summary)


def _character(has: Belongings, profile: Profile) -> OwnCharacter:
    who, shop = profile.character, has.roster.shop
    things = [
        _thing(has, name, count, selling_price(has, shop, name) if shop else 0)
        for name, count in Counter(has.things(who)).items()
    ]
    money = has.amount(who, has.goods.money) if has.goods.money else 0
    deeds = [Deed(one.key, one.label, one.summary) for one in profile.activities if one.for_players]
    fight = profile.fight.id if profile.fight else ""
    purse, sheet = has.goods.money and has.in_money(money), for_its_player(who.sheet)
    return OwnCharacter(who.name, who.fate, fight, profile.card, sheet, money, purse, things, deeds)
