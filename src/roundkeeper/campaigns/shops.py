"""A shop is a list that the GM opens. It buys anything that has a price, at half of that."""

from dataclasses import dataclass, field, replace

from roundkeeper.campaigns.amendment import Amendment
from roundkeeper.campaigns.belongings import Belongings
from roundkeeper.campaigns.campaign import Campaign
from roundkeeper.campaigns.commands import CampaignCommand
from roundkeeper.campaigns.players import PlayersCommand, money_of, own
from roundkeeper.campaigns.records import Offer, Shop
from roundkeeper.engine.errors import Illegal, Malformed
from roundkeeper.engine.limits import LARGEST_NUMBER, LONGEST_NAME
from roundkeeper.engine.words import look_up
from roundkeeper.live.actor import Actor
from roundkeeper.live.errors import Stale
from roundkeeper.live.free_text import tidy_name, tidy_text

MOST_OFFERS = 500


def open_shop(campaign: Campaign) -> Shop:
    if campaign.roster.shop is None:
        raise Stale("No shop is open.")
    return campaign.roster.shop


def selling_price(belongings: Belongings, shop: Shop, name: str) -> int:
    """Half the lower of the shop's price and the catalogue's, rounded down to at least 1; 0 for no price."""
    listed = [offer.price for offer in shop.offers if offer.name == name]
    lowest = min([*listed, *filter(None, [belongings.ware(name).price])], default=0)
    return lowest and max(1, lowest // 2)


@dataclass(frozen=True)
class Listing:
    name: str
    """Anything in the catalogue, or a thing that is only a name."""
    price: int | None = None
    """The catalogue's unless given."""
    stock: int | None = None
    """Without end unless given."""


@dataclass(frozen=True)
class OpenShop(CampaignCommand):
    """Open a shop, in place of any that is open."""

    listings: list[Listing] = field(default_factory=list)
    """With none, it has everything in the catalogue that has a price."""
    name: str = ""

    def amendment(self, campaign: Campaign) -> Amendment:
        has = Belongings(campaign)
        money_of(has)
        listings = self.listings or [Listing(ware.name) for ware in has.wares.values() if ware.price]
        if not 1 <= len(listings) <= MOST_OFFERS:
            raise Malformed(f"A shop lists 1 to {MOST_OFFERS} things.")
        offers = {offer.name: offer for offer in (_offer(has, listing) for listing in listings)}
        shop = Shop(tidy_text(self.name)[:LONGEST_NAME] or "The shop", list(offers.values()))
        return Amendment(campaign, replace(campaign.roster, shop=shop), f"{shop.name} opens", [])


def _offer(belongings: Belongings, listing: Listing) -> Offer:
    ware = belongings.ware(tidy_name(listing.name, "A thing's name"))
    if listing.price is None and not ware.price:
        raise Malformed(f"The catalogue has no price for '{ware.name}'. Give it one.")
    price = ware.price if listing.price is None else listing.price
    if not all(0 <= number <= LARGEST_NUMBER for number in (price, listing.stock or 0)):
        raise Malformed(f"A price or a stock is from 0 to {LARGEST_NUMBER}.")
    return Offer(ware.name, price, listing.stock)


@dataclass(frozen=True)
class CloseShop(CampaignCommand):
    """Close it."""

    def amendment(self, campaign: Campaign) -> Amendment:
        return Amendment(campaign, replace(campaign.roster, shop=None), f"{open_shop(campaign).name} closes")


def _restocked(shop: Shop, name: str, by: int) -> Shop:
    offers = [
        replace(offer, stock=offer.stock + by) if offer.name == name and offer.stock is not None else offer
        for offer in shop.offers
    ]
    return replace(shop, offers=offers)


@dataclass(frozen=True)
class Buy(PlayersCommand):
    """Buy one thing in the shop that is open."""

    who: str
    thing: str
    price: int | None = None
    """As it was seen. If it has changed since, this is stale."""

    def amendment(self, campaign: Campaign, actor: Actor) -> Amendment:
        buyer, shop, has = own(campaign, actor, self.who), open_shop(campaign), Belongings(campaign)
        offers = {offer.name: offer for offer in shop.offers}
        offer = offers[look_up(self.thing, offers, "thing for sale called")]
        if offer.stock == 0:
            raise Stale(f"{offer.name} is sold out.")
        if self.price not in (None, offer.price):
            raise Stale(f"{offer.name} now costs {has.in_money(offer.price)}.")
        roster = has.adding(buyer, money_of(has), -offer.price).gaining(buyer, offer.name).roster
        title = f"{buyer.name} buys {offer.name} for {has.in_money(offer.price)}"
        return Amendment(campaign, replace(roster, shop=_restocked(shop, offer.name, -1)), title, [])


@dataclass(frozen=True)
class Sell(PlayersCommand):
    """Sell one thing to the shop that is open, for half its price."""

    who: str
    thing: str

    def amendment(self, campaign: Campaign, actor: Actor) -> Amendment:
        seller, shop, has = own(campaign, actor, self.who), open_shop(campaign), Belongings(campaign)
        thing = has.owned(seller, self.thing)
        if not (price := selling_price(has, shop, thing)):
            raise Illegal("GM", f"{thing} has no price, so the shop does not buy it.")
        roster = has.losing(seller, thing).adding(seller, money_of(has), price).roster
        title = f"{seller.name} sells {thing} for {has.in_money(price)}"
        return Amendment(campaign, replace(roster, shop=_restocked(shop, thing, 1)), title, [])
