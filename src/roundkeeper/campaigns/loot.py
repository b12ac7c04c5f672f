"""What beaten enemies leave. Amounts are shared at once, so that nobody waits; things wait to be taken."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import cycle

from roundkeeper.campaigns.amendment import Amendment
from roundkeeper.campaigns.belongings import Belongings, tallied
from roundkeeper.campaigns.campaign import Campaign
from roundkeeper.campaigns.commands import CampaignCommand
from roundkeeper.campaigns.records import Character, Roster
from roundkeeper.engine.errors import Illegal, Malformed
from roundkeeper.engine.goods import Spoils
from roundkeeper.engine.limits import LARGEST_NUMBER, LONGEST_NAME
from roundkeeper.engine.log import LogLine
from roundkeeper.engine.rules import GM_RULE
from roundkeeper.engine.words import listed, look_up
from roundkeeper.files import InvalidFile
from roundkeeper.live.free_text import tidy_text

MOST_THINGS = 500


def share_out(
    campaign: Campaign, roster: Roster, spoils: Sequence[Spoils], winners: Sequence[Character], deal: bool
) -> tuple[Roster, list[LogLine]]:
    """Evenly, and what is left over from the front. With `deal` the things are handed round as well."""
    has, totals = Belongings(campaign, roster), sum((Counter(one.amounts) for one in spoils), Counter[str]())
    things = [has.ware(thing).name for one in spoils for thing in one.things][:MOST_THINGS]
    if not winners or not (totals or things):
        return roster, []
    found = [*(has.goods.worded(key, total) for key, total in totals.items()), *tallied(things)]
    shares: dict[str, dict[str, int]] = {key: {} for key in totals}
    for key, total in totals.items():
        for place, who in enumerate(winners):
            even = total // len(winners) + (place < total % len(winners))
            shares[key][str(who.id)] = share = min(even, LARGEST_NUMBER - has.amount(who, key))
            has = has.adding(who, key, share)
    for who, thing in zip(cycle(winners), list(things) if deal else []):
        with suppress(InvalidFile, Illegal):  # What they cannot carry stays in the pile.
            has = has.gaining(who, thing)
            things.remove(thing)
    shared = replace(roster.shared, things=[*roster.shared.things, *things], shares=shares)
    return replace(has.roster, shared=shared), [LogLine(f"The loot: {listed(found)}.", GM_RULE.id)]


@dataclass(frozen=True)
class Reshare(CampaignCommand):
    """Share the last loot's money or experience in another way."""

    what: str
    """Such as `coins`."""
    shares: Mapping[str, int]
    """By character. They add up to what was found, and whoever is not named gets none."""

    def amendment(self, campaign: Campaign) -> Amendment:
        has, shared = Belongings(campaign), campaign.roster.shared
        key = look_up(self.what, shared.shares, "part of the last loot called")
        by_id, label = {str(one.id): one for one in campaign.roster.characters}, has.goods.counted[key]
        old = {who: share for who, share in shared.shares[key].items() if who in by_id}
        new = {str(campaign.character(name).id): share for name, share in self.shares.items()}
        if sum(new.values()) != sum(old.values()) or min(new.values(), default=0) < 0:
            raise Malformed(
                f"The shares must add up to the {has.goods.worded(key, sum(old.values()))} found."
            )
        for who in old | new:
            if more := new.get(who, 0) - old.get(who, 0):
                has = has.adding(campaign.free_character(by_id[who].name), key, more)
        roster = replace(has.roster, shared=replace(shared, shares=shared.shares | {key: new}))
        line = LogLine(f"{listed(f'{by_id[who].name} {share}' for who, share in new.items())}.", GM_RULE.id)
        return Amendment(campaign, roster, f"The GM shares out the {label} anew", [line])


@dataclass(frozen=True)
class SetLoot(CampaignCommand):
    """Put things in the loot, for anyone to take; or clear it."""

    add: list[str] = field(default_factory=list)
    """From the catalogue, or only names."""
    clear: bool = False

    def amendment(self, campaign: Campaign) -> Amendment:
        has, shared = Belongings(campaign), campaign.roster.shared
        added = [has.ware(name[:LONGEST_NAME]).name for name in map(tidy_text, self.add) if name]
        if not added and not self.clear:
            raise Malformed("Name something to add to the loot.")
        shared = replace(shared, things=[], shares={}) if self.clear else shared
        if len(shared.things) + len(added) > MOST_THINGS:
            raise Malformed(f"The loot holds at most {MOST_THINGS} things.")
        roster = replace(campaign.roster, shared=replace(shared, things=[*shared.things, *added]))
        title = (
            f"The party finds {listed(tallied(added))}" if added else "The rest of the loot is left behind"
        )
        return Amendment(campaign, roster, title, [])
