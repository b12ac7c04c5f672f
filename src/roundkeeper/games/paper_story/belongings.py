"""What a character owns, by the names that shops and loot use, and how that is written on its sheet."""

from collections import Counter
from typing import Any

from roundkeeper.engine.campaign import Member, Written
from roundkeeper.engine.errors import Illegal
from roundkeeper.engine.goods import Ware
from roundkeeper.games.paper_story.breeds import Breed
from roundkeeper.games.paper_story.budgets import Budget, Budgets
from roundkeeper.games.paper_story.building.catalogue import SHELVES, Catalogue
from roundkeeper.games.paper_story.building.catalogue_hints import about
from roundkeeper.games.paper_story.carrying import inventory
from roundkeeper.games.paper_story.perks import MAX_FP, MAX_HP
from roundkeeper.games.paper_story.sheets import Character

OWNED = ("items", "gear", "badges")


def trade_name(catalogue: Catalogue, shelf: str, name: str) -> str:
    """The Badge called HP Drain is not the Item."""
    own: str = getattr(catalogue, shelf)[name].name
    is_taken = any(own in getattr(catalogue, other) for other in OWNED[: OWNED.index(shelf)])
    return f"{own} {SHELVES[shelf][1]}" if is_taken else own


def shelved(catalogue: Catalogue, name: str) -> tuple[str, Any] | None:
    """The shelf and the entry that a trade name means."""
    plain = [(shelf, name) for shelf in OWNED]
    suffixed = [(shelf, name.removesuffix(f" {SHELVES[shelf][1]}")) for shelf in OWNED[1:]]
    for shelf, typed in (*plain, *suffixed):
        if typed in getattr(catalogue, shelf):
            return shelf, getattr(catalogue, shelf)[typed]
    return None


def as_ware(catalogue: Catalogue, shelf: str, entry: Any) -> Ware:
    kind = "Power-Up" if getattr(entry, "power_up", None) else SHELVES[shelf][1]
    summary = (f"{entry.bp} BP. " if shelf == "badges" else "") + about(catalogue, entry)
    return Ware(trade_name(catalogue, shelf, entry.name), kind, entry.coins, summary)


def badges_of(catalogue: Catalogue, written: list[str]) -> list[str]:
    return [catalogue.badges[name].name for name in catalogue.badge_names(written)]


def held(catalogue: Catalogue, sheet: Character) -> list[str]:
    items = map(catalogue.count_items, sheet.items)
    badges = badges_of(catalogue, sheet.badges) + badges_of(catalogue, sheet.spare_badges)
    return [
        *(catalogue.items[name].name for name, count in items for _ in range(count)),
        *(trade_name(catalogue, "gear", name) for name in sheet.gear),
        *(trade_name(catalogue, "badges", name) for name in badges),
    ]


def slots(catalogue: Catalogue, sheet: Character) -> Budget:
    return Budgets(catalogue, Breed(catalogue, sheet)).slots()


def why_not_worn(catalogue: Catalogue, sheet: Character, worn: list[str], name: str) -> str:
    """Empty if the Badge can be put on beside these."""
    badge = catalogue.badges[name]
    free = Budgets(catalogue, Breed(catalogue, sheet.model_copy(update={"badges": worn}))).bp().left()
    if name in worn and any(not one.each_copy for one in badge.techniques):
        return "A second copy would do nothing."
    return f"Only {max(0, free)} BP are free." if badge.bp > max(0, free) else ""


def write_badges(
    catalogue: Catalogue, sheet: Character, written: Written, worn: list[str], spare: list[str]
) -> None:
    """HP and FP stay as they are, as far as their new maximums allow."""

    def added(badges: list[str], kind: str) -> int:
        effects = [one for name in badges for one in catalogue.badges[name].effects]
        return sum(one.perk("").amount for one in effects if one.effect == kind)

    member = Member(written)
    member.write("badges", worn, usual=[])
    member.write("spare_badges", spare, usual=[])
    for key, kind in (("wounds", MAX_HP), ("fp_spent", MAX_FP)):
        if more := added(worn, kind) - added(badges_of(catalogue, sheet.badges), kind):
            member.write(key, max(0, getattr(sheet, key) + more), usual=0)


def write_held(catalogue: Catalogue, sheet: Character, written: Written, names: list[str]) -> None:
    """The Badges worn stay on, and a new one is put on if it can be."""
    owned: dict[str, list[str]] = {shelf: [] for shelf in OWNED}
    for shelf, entry in filter(None, (shelved(catalogue, name) for name in names)):
        owned[shelf].append(entry.name)
    left = Counter(owned["badges"])
    worn = list((Counter(badges_of(catalogue, sheet.badges)) & left).elements())
    left -= Counter(worn)
    spare = list((Counter(badges_of(catalogue, sheet.spare_badges)) & left).elements())
    for name in (left - Counter(spare)).elements():
        (spare if why_not_worn(catalogue, sheet, worn, name) else worn).append(name)
    carried = {"items": inventory(owned["items"]), "gear": owned["gear"]}
    before, after = slots(catalogue, sheet), slots(catalogue, sheet.model_copy(update=carried))
    if after.left() < 0 and after.used > before.used:
        raise Illegal("SC5", f"{sheet.name} has no room for that: all {after.allowed} slots are full.")
    for key, things in carried.items():
        Member(written).write(key, things, usual=[])
    write_badges(catalogue, sheet, written, worn, spare)
