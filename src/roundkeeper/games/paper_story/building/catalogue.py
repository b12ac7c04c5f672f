"""Looking up Items, equipment and Terrain by name, and building them and enemies' attacks for play."""

import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import TypeVar

from roundkeeper.engine.by_name import ByName, ids_for
from roundkeeper.engine.sheets import Problem
from roundkeeper.engine.words import fold, hint, slug
from roundkeeper.games.paper_story.building.design import complete
from roundkeeper.games.paper_story.building.equipment_sheets import CatalogueSheet, GearSheet, ItemSheet
from roundkeeper.games.paper_story.building.move_sheets import AttackSheet
from roundkeeper.games.paper_story.building.phrases import read_tag
from roundkeeper.games.paper_story.building.techniques import Owner, build_all
from roundkeeper.games.paper_story.building.trait_text import read_trait, split_copies
from roundkeeper.games.paper_story.building.worth import payload_worth
from roundkeeper.games.paper_story.edition import StoryEdition
from roundkeeper.games.paper_story.effects import with_elements
from roundkeeper.games.paper_story.plans import flatten
from roundkeeper.games.paper_story.records import (
    ALLY,
    FOE,
    Dose,
    Gear,
    Payload,
    Plan,
    Quirk,
    Technique,
    TerrainKind,
    Trait,
)
from roundkeeper.games.paper_story.terms import AFFECTED
from roundkeeper.games.paper_story.trait_rule import IDLES

ATTACK_TRAITS = (
    *("Aerial", "All", "Blowback", "Burst", "Cooldown", "Delayed", "Drain", "Element", "Exhausting", "Group"),
    *("Homing", "Indirect", "Overrun", "Penalty", "Piercing", "Quake", "Ranged", "Reach", "Safe"),
    *("Selective", "Side-Effect", "Spillover", "Strike-Through", "Throw", "Underfoot"),
)
"""The Technique traits that need no check, and so can be on an enemy's attack."""
_TARGET_TRAITS = {
    "group": ("Group",),
    "foes": ("All", "Safe"),
    "all": ("All",),
    "self": ("Self",),
    "allies": ("Allies",),
}


Named = TypeVar("Named", GearSheet, ItemSheet)


@cache
def bundled() -> CatalogueSheet:
    text = (files("roundkeeper.games.paper_story") / "catalogue.toml").read_text(encoding="utf-8")
    return CatalogueSheet.model_validate(tomllib.loads(text))


def _terrains(sheet: CatalogueSheet) -> dict[str, TerrainKind]:
    return {
        one.name: TerrainKind(
            one.name, tuple(effect.perk(one.name) for effect in one.effects), one.text, fold(one.family or "")
        )
        for one in sheet.terrains
    }


@cache
def _bundled_terrains() -> dict[str, TerrainKind]:
    return _terrains(bundled())


def _named(sheets: Sequence[Named]) -> list[tuple[str, Named]]:
    return [(sheet.name, sheet) for sheet in sheets]


class Catalogue:
    """The bundled things and an encounter's own, by name."""

    def __init__(self, own: CatalogueSheet) -> None:
        ours = bundled()
        self.gear = ByName(_named(ours.gear), _named(own.gear))
        self.badges = ByName(_named(ours.badges), _named(own.badges))
        self.power_ups = ByName(_named(ours.power_ups), _named(own.power_ups))
        # Each Power-Up can also be carried as the Item that gives it.
        givers = [ItemSheet(name=one.name, power_up=one.name) for one in self.power_ups.values()]
        self.items = ByName(_named([*givers, *ours.items]), _named(own.items))
        self._item_ids = ids_for([one.name for one in self.items.values()])
        self.terrains = ByName(_bundled_terrains().items(), _terrains(own).items())

    def missing(self, shelf: str, what: str, name: str, *path: str | int) -> Iterator[Problem]:
        known = getattr(self, shelf)
        if name not in known:
            advice = hint(name, [one.name for one in known.values()])
            yield Problem(
                path, f"There is no {what} '{name}'. {advice} Your own go in the encounter's 'catalogue'."
            )

    def count_items(self, text: str) -> tuple[str, int]:
        """`small heal x3`."""
        return (text, 1) if text in self.items else split_copies(text)

    def item(self, name: str, owner: Owner) -> Technique:
        sheet = self.items[name]
        lasting = Dose(
            AFFECTED, 1, sheet.turns, sheet.name, perks=tuple(one.perk(sheet.name) for one in sheet.effects)
        )
        payload = Payload(
            strikes=(sheet.damage,) if sheet.damage else (),
            doses=(*(status.dose() for status in sheet.statuses), *([lasting] if sheet.effects else [])),
            hp=sheet.hp,
            fp=sheet.fp,
            cures=sheet.cures,
            revives=sheet.revives or sheet.automatic,
            power_up=build_gear(self.power_ups[sheet.power_up], "Power-Up", owner)
            if sheet.power_up
            else None,
            item=True,
            text=sheet.text,
        )
        plan = _plan(owner.edition, sheet.name, payload, _traits(sheet), sheet.targets == "foes")
        worth = payload_worth(payload)
        key = f"item:{self._item_ids[sheet.name]}"
        return Technique(
            key, sheet.name, plan=plan, worth=worth, coins=sheet.coins, automatic=sheet.automatic
        )

    def latent(self, quirk: Quirk, owner: Owner) -> Technique:
        """An Item that its owner can use on itself, again and again, for FP."""
        item = self.item(quirk.tag, owner)
        payload = item.plan.payload
        assert payload is not None
        times = 2 if any(one.name == "Efficient" for one in owner.sheet.quirks) else 1
        doses = tuple(replace(dose, turns=dose.turns * times) for dose in payload.doses)
        plan = _plan(owner.edition, item.name, replace(payload, doses=doses), [Trait("Self")], False)
        return Technique(
            f"latent:{self._item_ids[item.name]}", f"Latent {item.name}", quirk.amount, plan, worth=item.worth
        )


def build_gear(sheet: GearSheet, kind: str, owner: Owner) -> Gear:
    """Gear (S79), a Badge or a Power-Up."""
    techniques = build_all(
        sheet.techniques, replace(owner, source=kind, refunds=sheet.refunds, tech_defaults=())
    )
    return Gear(
        sheet.name,
        kind,
        tuple(effect.perk(sheet.name) for effect in sheet.effects),
        tuple(replace(one, key=f"{slug(sheet.name)}:{one.key}") for one in techniques),
    )


def _traits(sheet: AttackSheet | ItemSheet) -> list[Trait]:
    names = [sheet.range.title()] * (sheet.range != "melee") + ["Piercing"] * sheet.piercing
    names += _TARGET_TRAITS.get(sheet.targets, ())
    tags = tuple(read_tag(tag) for tag in sheet.tags)
    return [*map(Trait, names), *([Trait("Element", len(tags), tags)] if tags else [])]


def _plan(edition: StoryEdition, name: str, payload: Payload, traits: Sequence[Trait], at_foes: bool) -> Plan:
    payload = replace(
        payload, doses=tuple(with_elements(edition, dose, tuple(traits)) for dose in payload.doses)
    )
    hinders = at_foes or any(dose.is_bad() for dose in payload.doses)
    base = Plan(
        name=name,
        payload=payload,
        aims=FOE if hinders or payload.strikes else ALLY,
        hinders=hinders,
        on_fallen=payload.revives or (payload.item and payload.hp > 0),
    )
    return flatten(edition, (*traits, *([] if payload.strikes else [Trait("Harmless")])), base)


def build_attack(sheet: AttackSheet, edition: StoryEdition) -> Technique:
    """An enemy's attack (S75)."""
    doses = tuple(status.dose() for status in sheet.statuses)
    payload = Payload(tuple(sheet.strikes), doses, hp=sheet.heals, text=sheet.text)
    traits = [*_traits(sheet), *complete([read_trait(text, edition) for text in sheet.traits], edition)]
    traits += [Trait("Cooldown", sheet.cooldown)] * (sheet.cooldown > 0) + [Trait("Others")] * (
        sheet.targets == "ally"
    )
    helps = sheet.heals > 0 or bool(doses) or sheet.targets in ("self", "ally", "allies")
    plan = _plan(edition, sheet.name, payload, traits, not helps)
    worth = max(1, payload_worth(payload)) // (1 + edition.count(plan.traits, IDLES))
    return Technique(f"attack:{slug(sheet.name)}", sheet.name, sheet.fp, plan, worth=worth)
