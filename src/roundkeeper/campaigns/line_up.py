"""The encounters that the GM means to play next, with any rests between them. Players never see it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import sha256

from roundkeeper.campaigns.activities import find_activity
from roundkeeper.campaigns.amendment import Amendment
from roundkeeper.campaigns.campaign import Campaign
from roundkeeper.campaigns.casting import Source
from roundkeeper.campaigns.commands import CampaignCommand
from roundkeeper.campaigns.records import MOST_PLANNED, Planned
from roundkeeper.campaigns.rests import read_rests
from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.words import listed
from roundkeeper.live.errors import Stale


def _word(activity: str, amount: int | None) -> str:
    return activity if amount is None else f"{activity}={amount}"


def as_steps(campaign: Campaign) -> list[Source]:
    """As an arc takes them."""
    line_up = campaign.roster.line_up
    if all(one.encounter is None for one in line_up):
        raise Malformed(f"{campaign.name} has no encounter lined up.")
    return [_word(one.activity, one.amount) if one.encounter is None else one.encounter for one in line_up]


def basis_of(campaign: Campaign) -> str:
    """Differs whenever the line-up might go differently."""
    roster = campaign.roster
    return sha256(
        ascii([roster.characters, roster.brings, roster.shared.kept, roster.line_up]).encode()
    ).hexdigest()


def find_planned(campaign: Campaign, planned: int) -> Planned:
    for one in campaign.roster.line_up:
        if one.id == planned:
            return one
    raise Stale("That is no longer in the line-up.")


def planned_rests(campaign: Campaign, word: str) -> list[Planned]:
    rests = read_rests(campaign, word)
    if any(find_activity(campaign, one.activity).open_to for one in rests):
        raise Malformed(f"'{word[:80]}' is for one character. A line-up holds what the whole party does.")
    return [Planned(0, activity=one.activity, amount=one.amount, label=one.label) for one in rests]


def _becoming(campaign: Campaign, line_up: list[Planned], title: str) -> Amendment:
    """The history does not tell of plans."""
    roster = replace(campaign.roster, line_up=line_up)
    return Amendment(campaign, roster, title, undo="untouched" if roster == campaign.roster else "possible")


def lining_up(campaign: Campaign, new: Sequence[Planned]) -> Amendment:
    old = campaign.roster.line_up
    if len(old) + len(new) > MOST_PLANNED:
        raise Malformed(f"A line-up holds at most {MOST_PLANNED} encounters and rests.")
    # Past the revision, so that a late click on one that has gone seldom meets another under its id.
    first = max([campaign.revision, *(one.id for one in old)]) + 1
    added = [replace(one, id=number) for number, one in enumerate(new, first)]
    title = f"{listed(one.title for one in new)} {'is' if len(new) == 1 else 'are'} lined up"
    return _becoming(campaign, old + added, title)


@dataclass(frozen=True)
class RestOnOffer:
    activity: str
    label: str
    summary: str
    is_usual: bool
    unit: str = ""
    """That of its number, if it takes one."""
    low: int = 0
    high: int = 0
    usual: int = 0


def rests_to_offer(campaign: Campaign) -> list[RestOnOffer]:
    offers, usual = [], campaign.game.campaign.usual_rest()[-1:]
    for one in (one for one in campaign.activities if one.open_to is None):
        offer = RestOnOffer(one.key, one.label, one.summary, one.key in usual)
        if limits := read_rests(campaign, one.key)[-1].limits:
            offer = replace(offer, unit=limits.unit, low=limits.low, high=limits.high, usual=limits.default)
        offers.append(offer)
    return offers


@dataclass(frozen=True)
class LineUpRest(CampaignCommand):
    """Add one of the whole party's activities to the end of the line-up."""

    activity: str
    amount: int | None = None
    """The answer to its first question, such as a number of days."""

    def amendment(self, campaign: Campaign) -> Amendment:
        return lining_up(campaign, planned_rests(campaign, _word(self.activity, self.amount)))


@dataclass(frozen=True)
class MoveInLineUp(CampaignCommand):
    """Change the line-up's order."""

    planned: int
    """Its `id`."""
    place: int
    """1 is next."""

    def amendment(self, campaign: Campaign) -> Amendment:
        moved, order = find_planned(campaign, self.planned), list(campaign.roster.line_up)
        if not 1 <= self.place <= len(order):
            raise Malformed(f"The line-up has places 1 to {len(order)}.")
        order.remove(moved)
        order.insert(self.place - 1, moved)
        return _becoming(campaign, order, f"{moved.title} moves to place {self.place} in the line-up")


@dataclass(frozen=True)
class TakeOffLineUp(CampaignCommand):
    """Remove an encounter or a rest from the line-up."""

    planned: int
    """Its `id`."""

    def amendment(self, campaign: Campaign) -> Amendment:
        gone = find_planned(campaign, self.planned)
        others = [one for one in campaign.roster.line_up if one is not gone]
        return _becoming(campaign, others, f"{gone.title} leaves the line-up")
