"""Building Items, equipment and enemies' attacks for play."""

from collections.abc import Sequence
from dataclasses import replace

from roundkeeper.engine.words import slug
from roundkeeper.games.paper_story.building.catalogue import Catalogue
from roundkeeper.games.paper_story.building.describing import rarer_effects
from roundkeeper.games.paper_story.building.design import complete
from roundkeeper.games.paper_story.building.effect_sheets import EffectSheet, read_mark
from roundkeeper.games.paper_story.building.equipment_sheets import (
    ActionSheet,
    GearSheet,
    GivenTechniqueSheet,
    ItemSheet,
)
from roundkeeper.games.paper_story.building.move_sheets import MOST_ON_A_SHEET, AttackSheet
from roundkeeper.games.paper_story.building.phrases import read_tag
from roundkeeper.games.paper_story.building.tech_defaults import Defaults
from roundkeeper.games.paper_story.building.techniques import (
    Owner,
    best_skill,
    build_all,
    build_technique,
    keyed_apart,
)
from roundkeeper.games.paper_story.building.trait_text import read_trait
from roundkeeper.games.paper_story.edition import StoryEdition
from roundkeeper.games.paper_story.effects import with_elements
from roundkeeper.games.paper_story.payloads import UNEATEN
from roundkeeper.games.paper_story.perks import ADD_ON, TRAIT
from roundkeeper.games.paper_story.plans import flatten
from roundkeeper.games.paper_story.records import (
    ALLY,
    ANYONE,
    FOE,
    GEAR,
    Dose,
    Gear,
    Payload,
    Plan,
    Quirk,
    Technique,
    Trait,
)
from roundkeeper.games.paper_story.terms import AFFECTED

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

_AIMS = {"ally": ALLY, "anyone": ANYONE}
_HINDERING = ("dispels", "banishes")


def _lasting(sheet: ItemSheet, effects: Sequence[EffectSheet]) -> tuple[Dose, ...]:
    perks = tuple(one.perk(sheet.name) for one in effects)
    return (Dose(AFFECTED, 1, sheet.turns, sheet.name, perks=perks),) if perks else ()


def _payload(catalogue: Catalogue, sheet: ItemSheet, owner: Owner) -> Payload:
    given = sheet.power_up and catalogue.power_ups[sheet.power_up]
    return Payload(
        strikes=(sheet.damage,) * sheet.times if sheet.damage else (),
        doses=(*(status.dose() for status in sheet.statuses), *_lasting(sheet, sheet.effects)),
        hp=sheet.hp,
        fp=sheet.fp,
        cures=sheet.cures,
        revives=sheet.revives or sheet.automatic,
        power_up=build_gear(catalogue, given, "Power-Up", owner) if given else None,
        item=True,
        text=sheet.text,
        does=tuple(sheet.does),
        kinds=tuple(map(read_tag, sheet.kinds)),
        user_doses=_lasting(sheet, sheet.user_effects),
        outcomes=tuple(build_item(catalogue, name, owner) for name in sheet.outcomes),
        if_aloft=build_item(catalogue, sheet.if_aloft, owner) if sheet.if_aloft else None,
        note=", ".join(rarer_effects(sheet)),
    )


def _item_plan(edition: StoryEdition, sheet: ItemSheet, payload: Payload) -> Plan:
    traits = [*_traits(sheet), *complete([read_trait(text, edition) for text in sheet.traits], edition)]
    at_foes = sheet.targets == "foes" or any(deed in _HINDERING for deed in sheet.does)
    plan = _plan(edition, sheet.name, payload, traits, at_foes)
    return replace(plan, aims=_AIMS.get(sheet.targets, plan.aims))


def build_item(catalogue: Catalogue, name: str, owner: Owner) -> Technique:
    sheet = catalogue.items[name]
    payload = _payload(catalogue, sheet, owner)
    return Technique(
        f"item:{catalogue.item_id(name)}",
        sheet.name,
        plan=_item_plan(owner.edition, sheet, payload),
        coins=sheet.coins,
        automatic=sheet.automatic,
    )


def build_latent(catalogue: Catalogue, quirk: Quirk, owner: Owner) -> Technique:
    """An Item that its owner can use again and again, for FP."""
    item = build_item(catalogue, quirk.tag, owner)
    payload = item.plan.payload
    assert payload is not None
    times = 2 if any(one.name == "Efficient" and not one.tag for one in owner.sheet.quirks) else 1
    doses = tuple(replace(dose, turns=dose.turns * times) for dose in payload.doses)
    payload = replace(payload, doses=doses)
    if owner.edition.lends_latent and payload.power_up is None:
        sheet = catalogue.items[quirk.tag]
        single = sheet.model_copy(update={"targets": "one"}) if sheet.targets in ("group", "foes") else sheet
        plan = _item_plan(owner.edition, single, replace(payload, fp=min(payload.fp, quirk.amount)))
    else:
        plan = _plan(owner.edition, item.name, payload, [Trait("Self")], False)
    key = f"latent:{catalogue.item_id(quirk.tag)}"
    return Technique(key, f"Latent {item.name}", quirk.amount, plan)


def build_action(catalogue: Catalogue, action: ActionSheet, owner: Owner, further: int = 0) -> Technique:
    """`further` copies of its Badge each pay more, and give its lasting effects again."""
    sheet: ItemSheet = action
    if action.like:
        targets = {"targets": action.targets} if "targets" in action.model_fields_set else {}
        sheet = catalogue.items[action.like].model_copy(update={"name": action.name, **targets})
    payload = _payload(catalogue, sheet, owner)
    payload = replace(
        payload,
        doses=payload.doses * (1 + further),
        strikes=(owner.sheet.power,) if action.uses_power else payload.strikes,
        item=not action.uses_power,
        kinds=(UNEATEN,),
        skills=tuple(action.check),
    )
    name = f"{action.name} x{1 + further}" if further else action.name
    cost = action.cost + further * (action.each_copy.fp if action.each_copy else 0)
    plan = replace(_item_plan(owner.edition, sheet, payload), name=name, source=owner.source)
    return Technique(f"action:{slug(name)}", name, cost, plan, free=action.free)


def build_star_power(catalogue: Catalogue, name: str, owner: Owner) -> Technique:
    technique = build_action(catalogue, catalogue.star_powers[name], replace(owner, source="Star Power"))
    return replace(
        technique, key=f"star-power:{slug(technique.name)}", plan=replace(technique.plan, currency="SP")
    )


def _given(sheet: GivenTechniqueSheet, owner: Owner, further: int) -> list[Technique]:
    extra = sheet.each_copy
    changes: dict[str, object] = {
        "primary": sheet.primary or best_skill(owner.sheet, sheet.primary_skills) or None,
        "secondary": sheet.secondary or best_skill(owner.sheet, sheet.secondary_skills) or None,
    }
    if further and extra:
        changes |= {"name": f"{sheet.name} x{1 + further}", "traits": sheet.traits + extra.traits * further}
    sheet = sheet.model_copy(update=changes)
    if sheet.strikes_of:
        power = owner.sheet.power + build_technique(sheet, owner).plan.power
        count = min(max(2, 2 * power // sheet.strikes_of), MOST_ON_A_SHEET)
        sheet = sheet.model_copy(update={"strikes": [sheet.strikes_of] * count})
    if sheet.plummets:
        built = [
            replace(build_technique(sheet, owner, True), key=f"technique:{slug(sheet.name)}", name=sheet.name)
        ]
    else:
        built = build_all([sheet], owner)
    if sheet.fp is None:
        return built
    cost = sheet.fp + further * (extra.fp if extra else 0)
    return [replace(one, cost=cost, bill=(("Its set price", cost),)) for one in built]


def build_gear(catalogue: Catalogue, sheet: GearSheet, kind: str, owner: Owner, copies: int = 1) -> Gear:
    """Gear (S79), a Badge or a Power-Up. With several copies, the Techniques that use them together too."""
    fit = tuple(map(read_mark, sheet.add_ons_fit))
    perks = [effect.perk(sheet.name) for effect in sheet.effects]
    perks = [replace(perk, using=perk.using + fit) if perk.kind == ADD_ON else perk for perk in perks]
    gifts = tuple(quirk for perk in perks if perk.kind == TRAIT for quirk in perk.quirks)
    wearer = replace(owner.sheet, quirks=owner.sheet.quirks + gifts)
    by_kind = [owner.edition.gear_refunds.get(one.title(), 0) for one in sheet.kinds if kind == GEAR]
    refunds = sheet.refunds or max(by_kind, default=0)
    owner = replace(owner, sheet=wearer, refunds=refunds, defaults=Defaults(), source=kind)
    techniques = []
    for given in sheet.techniques:
        for further in range(copies if given.each_copy else 1):
            techniques += _given(given, owner, further)
    for action in sheet.actions:
        techniques += [
            build_action(catalogue, action, owner, more) for more in range(copies if action.each_copy else 1)
        ]
    keyed = keyed_apart([replace(one, key=f"{slug(sheet.name)}:{one.key}") for one in techniques])
    return Gear(sheet.name, kind, tuple(perks), tuple(keyed), sheet.bp)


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
    return Technique(f"attack:{slug(sheet.name)}", sheet.name, sheet.fp, plan)
