"""The one vocabulary of effects that Gear, Badges, Power-Ups, lasting Items and Terrain are written in."""

from typing import Final

from roundkeeper.games.paper_story.edition import edition_of, rule_of
from roundkeeper.games.paper_story.records import RANGED, Perk, Plan, Quirk
from roundkeeper.games.paper_story.state import SURPRISE, Fighter, Story, Terrain
from roundkeeper.games.paper_story.terms import BOOSTED, CURSED, PROVOKED, divide
from roundkeeper.games.paper_story.trait_rule import WIELDED

ATTACK_UP: Final = "attack"
POWER_UP: Final = "power"
DEFENSE_UP: Final = "defense"
STAT_UP: Final = "stat"
DICE: Final = "dice"
HARDER: Final = "harder"
STATUS_UP: Final = "statuses"
REGAIN_HP: Final = "regain-hp"
REGAIN_FP: Final = "regain-fp"
HURT: Final = "hurt"
HURT_DODGED: Final = "hurt-dodged"
HURT_FAILED: Final = "hurt-failed"
HALVE: Final = "halve-damage"
DISCOUNT: Final = "discount"
ADD_ON: Final = "add-on"
FREE_SWAP: Final = "free-swap"
ALERT: Final = "no-first-strike"
DODGE_THEN_BLOCK: Final = "dodge-then-block"
VICTORY_HP: Final = "victory-hp"
VICTORY_FP: Final = "victory-fp"
VICTORY_COINS: Final = "victory-coins"
TRAIT: Final = "trait"
REMOVE_TRAIT: Final = "remove-trait"
ADD_TRAITS: Final = "add-traits"
ONLY_ATTACKS: Final = "only-attacks"
UNSCREENED: Final = "unscreened"
SPECIALISATION: Final = "specialisation"
SPECIALISED_NUDGES: Final = "specialised-nudges"
DEFLECT: Final = "deflect"
NO_SP: Final = "no-sp"
SP_GRADES: Final = "sp-grades"
NO_SPENDING: Final = "no-spending"
NO_ACTIONS: Final = "no-actions"
EACH_TURN: Final = "each-turn"
HALVE_RAW: Final = "halve-raw"
EXPOSED: Final = "exposed"
TAKES_DOUBLE: Final = "double-damage"
OUTCLASS: Final = "outclass"
IGNORE_CONTACT: Final = "ignore-contact"
RETURN_DAMAGE: Final = "return-damage"
RETURN_BLUNT: Final = "return-blunt"
DRAIN_HP: Final = "drain-hp"
DRAIN_FP: Final = "drain-fp"
CONSOLATION_FP: Final = "consolation-fp"
ENRAGED: Final = "enraged"
ATTACK_COINS: Final = "attack-coins"
UNTIL_ATTACK: Final = "until-attack"
EXTRA_ITEMS: Final = "extra-items"
REFUND: Final = "refund"
RELISH: Final = "relish"
OPENING_LUCK: Final = "opening-luck"
TRADE_PLACES: Final = "trade-places"
VICTORY_FIND: Final = "victory-find"
MAX_HP: Final = "max-hp"
MAX_FP: Final = "max-fp"
SLOTS: Final = "slots"

LOW_HP: Final = 5
_HABITATS: Final[dict[str, tuple[str, ...]]] = {
    "Water": ("Rain", "Underwater"),
    "Sand": ("Sandstorm",),
    "Burrowing": ("Underground",),
    "Climbing": ("Elevated",),
}
"""The Terrains that an Adapted covers without naming them."""


def refresh(who: Fighter) -> None:
    """Gather what its sheet, equipment, Power-Up and Statuses give it or take away. Call when one changes."""
    worn = [*who.sheet.gear, *([] if who.power_up is None else [who.power_up])]
    perks = [perk for gear in worn for perk in gear.perks]
    perks += [perk for status in who.statuses for perk in status.dose.perks]
    quirks = [quirk for quirk in who.sheet.quirks if not _is_removed(quirk, "", perks)]
    for perk in [perk for perk in perks if perk.kind != REMOVE_TRAIT]:
        quirks += [quirk for quirk in perk.quirks if not _is_removed(quirk, perk.source, perks)]
    could_fly = who.has("Fly")
    who.perks = tuple(perks)
    who.quirks = tuple([quirk for quirk in quirks if who.status(CURSED, quirk.name) is None])
    # Whoever gains Fly takes to the air with it.
    who.aloft = who.can_rise() and (who.aloft or (who.has("Fly") and not could_fly and not who.knocked_out))


def _is_removed(quirk: Quirk, source: str, perks: list[Perk]) -> bool:
    """Nothing takes away what it gives itself."""
    for perk in perks:
        if perk.kind == REMOVE_TRAIT and perk.source != source:
            for gone in perk.quirks:
                if gone.name == quirk.name and gone.tag in ("", quirk.tag):
                    return True
    return False


def is_modified(story: Story, who: Fighter) -> bool:
    """Whether anything could make its numbers differ from its sheet's. Most often nothing does."""
    return len(who.statuses) + len(who.perks) + len(story.terrains) > 0


def applies(perk: Perk, who: Fighter) -> bool:
    return _holds_for(perk, who) and _is_meant_for(perk, who)


def _holds_for(perk: Perk, who: Fighter) -> bool:
    when = perk.when
    if when in ("low-hp", "last-hp"):
        return who.hp <= (LOW_HP if when == "low-hp" else 1)
    if when == "provoked":
        return who.level(PROVOKED) > 0
    if when == "nimble":
        return who.level(BOOSTED, "Dodge") > 0
    return when != "grounded" or not who.aloft


def _is_meant_for(perk: Perk, who: Fighter) -> bool:
    return (not perk.only or _has_any(who, perk.only)) and not _has_any(who, perk.unless)


def _has_any(who: Fighter, quirks: tuple[Quirk, ...]) -> bool:
    for wanted in quirks:
        own = who.quirk(wanted.name, wanted.tag)
        # An Immune that heals is asked for by writing one.
        if own is not None and not (wanted.name == "Immune" and wanted.amount and not own.amount):
            return True
    return False


def _is_about(perk: Perk, about: tuple[str, ...]) -> bool:
    return not perk.on or any(name in about for name in perk.on)


def _is_drawback(kind: str, amount: int) -> bool:
    return amount > 0 if kind in (HARDER, HURT_DODGED, HURT_FAILED) else amount < 0


def _scaled(perk: Perk, terrain: Terrain) -> int:
    amount = perk.amount * (1 if perk.flat else terrain.level) + (terrain.age if perk.rising else 0)
    return divide(amount, 2) if perk.half else amount


def terrains_at(story: Story, who: Fighter) -> list[Terrain]:
    """One that covers just its place overrides a like one that covers everyone."""
    members = story.group(who.group).members if who.in_line() else []
    underfoot = [
        terrain
        for terrain in story.terrains
        if terrain.group == who.group and members[terrain.spot : terrain.spot + 1] == [who.id]
    ]
    for place in range(len(underfoot) - 1, 0, -1):
        top = underfoot[place] if place < len(underfoot) else None
        if top is not None and top.overlays:
            underfoot[:place] = [one for one in underfoot[:place] if not one.kind.is_like(top.kind)]
    overhead = [
        terrain
        for terrain in story.terrains
        if not terrain.group and not any(terrain.kind.is_like(other.kind) for other in underfoot)
    ]
    return overhead + underfoot


def _is_used_to(who: Fighter, terrain: Terrain, perk: Perk) -> bool:
    """Adapted lifts an environment's hazards and its penalties on checks (S159)."""
    hinders = perk.kind == HURT or (
        perk.kind not in (ATTACK_UP, STATUS_UP) and _is_drawback(perk.kind, perk.amount)
    )
    for quirk in who.quirks if hinders else ():
        if quirk.name == "Adapted" and (
            quirk.tag in ("Any", terrain.kind.name) or terrain.kind.name in _HABITATS.get(quirk.tag, ())
        ):
            return True
    return False


def terrain_effects(
    story: Story, who: Fighter, kind: str, target: Fighter | None = None
) -> list[tuple[Perk, int]]:
    """Those of one kind where a fighter is, and where its target is, each with its amount just now."""
    found = []
    for terrain in terrains_at(story, who):
        for perk in terrain.kind.perks:
            if (
                perk.kind == kind
                and perk.aimed != "into"
                and applies(perk, who)
                and not _is_used_to(who, terrain, perk)
            ):
                found.append((perk, _scaled(perk, terrain)))
    if target is not None:
        for terrain in terrains_at(story, target):
            for perk in terrain.kind.perks:
                inward = perk.aimed != "from" if perk.aimed else _is_drawback(kind, perk.amount)
                if (
                    perk.kind == kind
                    and inward
                    and _holds_for(perk, target)
                    and _is_meant_for(perk, who)
                    and not _is_used_to(who, terrain, perk)
                ):
                    found.append((perk, _scaled(perk, terrain)))
    return found


def _terrain_bonus(
    story: Story, who: Fighter, kind: str, about: tuple[str, ...], target: Fighter | None
) -> int:
    """Terrains never add up, and a drawback outranks a benefit."""
    amounts = [amount for perk, amount in terrain_effects(story, who, kind, target) if _is_about(perk, about)]
    drawbacks = [amount for amount in amounts if _is_drawback(kind, amount)]
    return max(drawbacks or amounts, key=abs) if amounts else 0


def modifiers(
    story: Story, who: Fighter, kind: str, about: tuple[str, ...] = (), target: Fighter | None = None
) -> list[int]:
    """The effects of one kind on a fighter. `about` names the check, Stat or elements."""
    amounts = [_terrain_bonus(story, who, kind, about, target)] if story.terrains else []
    for perk in who.perks:
        if perk.kind == kind and not perk.using and _is_about(perk, about) and _is_live(story, perk, who):
            amounts.append(perk.amount)
    return amounts


def _is_live(story: Story, perk: Perk, who: Fighter) -> bool:
    return applies(perk, who) and (perk.when != "surprise" or story.stage == SURPRISE)


def _is(story: Story, plan: Plan, mark: str) -> bool:
    if mark == "Single":
        return not any(rule_of(story, trait).targets is not None for trait in plan.traits)
    if mark == "Weapon":
        return edition_of(story).count(plan.traits, WIELDED) > 0 and plan.reach != RANGED
    if mark == "Ranged":
        return plan.reach == RANGED and (
            plan.copies(mark) + edition_of(story).count(plan.traits, WIELDED) > 0
        )
    if mark in ("Damaging", "Touching"):
        return not plan.harmless and (plan.touches or mark == "Damaging")
    return mark in ("Technique", plan.source) or plan.copies(mark) > 0


def fits(story: Story, perk: Perk, plan: Plan) -> bool:
    """Each entry of `using` is a mark, several with / between them, or `no` and a mark."""
    for entry in perk.using:
        marks = entry.removeprefix("no ").split("/")
        if any(_is(story, plan, mark) for mark in marks) == entry.startswith("no "):
            return False
    return plan.payload is None


def fitted(story: Story, who: Fighter, kind: str, plan: Plan, about: tuple[str, ...] = ()) -> list[int]:
    """The effects of one kind that are only for some Techniques, such as this. `modifiers` has the rest."""
    return [
        perk.amount
        for perk in who.perks
        if perk.kind == kind
        and perk.using
        and _is_about(perk, about)
        and _is_live(story, perk, who)
        and fits(story, perk, plan)
    ]


def niches(who: Fighter, skill: str) -> tuple[str, ...]:
    """Its Specialisations, and the dice of its equipment that likewise count only where they fit."""
    names = who.sheet.specialisations.get(skill, ())
    for perk in who.perks:
        if perk.kind == SPECIALISATION and skill in perk.on:
            names += (perk.text,) * perk.amount
    return names


def niches_naming(who: Fighter, skill: str, word: str) -> int:
    """How many of its Specialisations in the Skill say by their wording that they fit."""
    names = who.sheet.specialisations.get(skill)
    return sum([word in name.lower() for name in names]) if names else 0


def bonus(
    story: Story, who: Fighter, kind: str, about: tuple[str, ...] = (), target: Fighter | None = None
) -> int:
    if not (who.perks or story.terrains):
        return 0
    return sum(amount for amount in modifiers(story, who, kind, about, target))


def in_force(story: Story, who: Fighter, kind: str) -> list[tuple[Perk, int]]:
    """Each effect of one kind on a fighter, with its amount just now."""
    own = [(perk, perk.amount) for perk in who.perks if perk.kind == kind and _is_live(story, perk, who)]
    return own + terrain_effects(story, who, kind)
