"""Catalogue entries put into words, from their mechanics."""

from collections.abc import Sequence
from dataclasses import replace

from roundkeeper.engine.words import counted, listed
from roundkeeper.games.paper_story import perks
from roundkeeper.games.paper_story.building.effect_sheets import EffectSheet
from roundkeeper.games.paper_story.building.equipment_sheets import (
    ActionSheet,
    GearSheet,
    GivenTechniqueSheet,
    ItemSheet,
    TerrainKindSheet,
)
from roundkeeper.games.paper_story.building.quirk_text import read_all_quirks
from roundkeeper.games.paper_story.building.species_sheets import SpeciesSheet, SubspeciesSheet, blanks_in
from roundkeeper.games.paper_story.records import Dose, Perk
from roundkeeper.games.paper_story.statuses import dose_name
from roundkeeper.games.paper_story.trait_wording import quirks_text
from roundkeeper.games.paper_story.wording import dose_text, trait_text

_EFFECTS = {
    perks.ATTACK_UP: "{n:+} Attack{for_}",
    perks.POWER_UP: "{n:+} Power",
    perks.DEFENSE_UP: "{n:+} Defense",
    perks.STAT_UP: "{n:+} {on}",
    perks.DICE: "{n:+}d6{for_}",
    perks.HARDER: "{n:+} to the Grades needed{for_}",
    perks.STATUS_UP: "{n:+} level and turn on Statuses given{for_}",
    perks.REGAIN_HP: "+{n} HP a turn{roll}",
    perks.REGAIN_FP: "+{n} FP a turn{roll}",
    perks.HURT: "{n} damage a turn",
    perks.HURT_DODGED: "{n} damage to a melee attacker who is dodged",
    perks.HURT_FAILED: "{n} damage to a melee attacker who fails",
    perks.HALVE: "halves the damage that gets past Defense",
    perks.HALVE_RAW: "halves Raw Damage taken",
    perks.DISCOUNT: "Techniques cost {n} FP less, down to 1",
    perks.ADD_ON: "for {fp} FP adds {gains}",
    perks.TRAIT: "{quirks}",
    perks.REMOVE_TRAIT: "takes away {quirks}",
    perks.ADD_TRAITS: "adds {traits}",
    perks.ONLY_ATTACKS: "allows no other attacks",
    perks.UNSCREENED: "reaches past the front",
    perks.SPECIALISATION: "{n:+}d6{for_} where it fits ({text})",
    perks.SPECIALISED_NUDGES: "{n:+} nudges{for_} where a Specialisation fits",
    perks.DEFLECT: "{n:+}d6 to Guard against ranged attacks",
    perks.NO_SP: "earns no SP",
    perks.SP_GRADES: "earns SP as for {n:+} Grade",
    perks.NO_SPENDING: "no FP or SP can be spent",
    perks.NO_ACTIONS: "no actions",
    perks.EACH_TURN: "always {doses}",
    perks.FREE_SWAP: "Swaps are free",
    perks.TRADE_PLACES: "on Great, trades places with an ally as enemies attack",
    perks.ALERT: "suffers no First Strike",
    perks.DODGE_THEN_BLOCK: "may Dodge and then Guard",
    perks.EXPOSED: "attackers have {n:+} Attack",
    perks.TAKES_DOUBLE: "takes double damage",
    perks.OUTCLASS: "double damage to foes whose max HP is below the wearer's level",
    perks.IGNORE_CONTACT: "ignores {on} Contact",
    perks.RETURN_DAMAGE: "whoever touches it takes half the damage they deal, Piercing",
    perks.RETURN_BLUNT: "whoever touches it takes half the damage they deal",
    perks.DRAIN_HP: "+{n} HP for each Strike that hurts",
    perks.DRAIN_FP: "+{n} FP for each Strike that hurts",
    perks.CONSOLATION_FP: "when hurt, 1 FP for each Grade of Steady, up to the damage",
    perks.ENRAGED: "when hurt, is Provoked at the attacker",
    perks.ATTACK_COINS: "{dice} Coins for each attack that hurts",
    perks.UNTIL_ATTACK: "until the next attack",
    perks.EXTRA_ITEMS: "one Item this turn takes no action",
    perks.REFUND: "gives back {n}% of the price of each Item used",
    perks.RELISH: "{on} Items restore {n}% more",
    perks.OPENING_LUCK: "one of {count} random benefits for the first {n} turns",
    perks.VICTORY_HP: "+{dice} HP after a victory",
    perks.VICTORY_FP: "+{dice} FP after a victory",
    perks.VICTORY_COINS: "{dice} Coins{each} after a victory",
    perks.VICTORY_FIND: "after a victory, {n} Grades of {on} may find something",
    perks.MAX_HP: "{n:+} max HP",
    perks.MAX_FP: "{n:+} max FP",
    perks.SLOTS: "{n:+} inventory slots",
}
_WHEN = {
    "low-hp": "at 5 HP or less",
    "last-hp": "at 1 HP",
    "grounded": "on the ground",
    "surprise": "in the Surprise Round",
    "provoked": "while Provoked",
    "nimble": "while Dodge is Boosted",
}
_MARKS = {"Single": "single-target", "Technique": "all", "Damaging": "damaging", "Touching": "touching"}
_DEEDS = {
    "drains": "its user regains the damage",
    "swaps": "swaps the target's HP and FP",
    "lifts": "lifts the target",
    "dispels": "ends good Statuses, Power-Ups and flight",
    "banishes": "sends away foes with up to 5 HP for each Grade",
    "peeks": "shows one foe's HP for each Grade",
    "poisons": "halves the HP of whoever the poison takes hold of",
    "renews": "adds up if used again",
}
_TARGETS = {"group": "a group", "foes": "all foes", "self": "its user"}
_ENDLESS = " x9"


def perk_text(perk: Perk) -> str:
    on, traits = listed(perk.on, "or"), [trait_text(trait) for trait in perk.traits]
    words = _EFFECTS[perk.kind].format(
        n=perk.amount,
        on=on,
        for_=f" for {on}" if on else "",
        each=f" for each Grade of {on}" if on else "",
        roll=f" on a d6 of {perk.roll}+" if perk.roll else "",
        dice=f"{perk.amount}d6" if perk.d6 else perk.amount,
        fp=perk.fp,
        gains=listed([*([f"{perk.amount:+} Attack"] if perk.amount else []), *traits]),
        traits=listed(traits),
        quirks=quirks_text(perk.quirks),
        doses=listed(f"{dose_name(dose)} ({dose.level})" for dose in perk.doses),
        count=len(perk.doses),
        text=perk.text.lower(),
    )
    marks = [_MARKS.get(mark, mark.replace("no ", "non-")) for mark in perk.using if mark != "no Power-Up"]
    using = f"on {' '.join(marks)} Techniques" if marks and perk.kind != perks.ONLY_ATTACKS else ""
    return " ".join(filter(None, (words, using, _WHEN.get(perk.when))))


def effects_text(effects: Sequence[EffectSheet]) -> list[str]:
    return [perk_text(effect.perk("")) for effect in effects]


def rarer_effects(item: ItemSheet) -> list[str]:
    """What an option's own note does not say."""
    parts = [_DEEDS[deed] for deed in item.does]
    parts += [f"its user has {words}" for words in effects_text(item.user_effects)]
    parts += [f"a roll makes it {listed(dict.fromkeys(item.outcomes), 'or')}"] if item.outcomes else []
    return parts + ["from the air, it first crashes onto a foe"] * bool(item.if_aloft)


def _item(item: ItemSheet) -> list[str]:
    manner = " ".join([*["Piercing"] * item.piercing, *item.tags, "damage"])
    parts = [f"{'+'.join([str(item.damage)] * item.times)} {manner}"] if item.damage else []
    parts += ["revives"] * item.revives + ["works by itself at a knockout"] * item.automatic
    parts += [f"+{amount} {unit}" for amount, unit in ((item.hp, "HP"), (item.fp, "FP")) if amount]
    parts += ["cures bad Statuses"] * item.cures + [_dose(status.dose()) for status in item.statuses]
    if item.effects:
        parts.append(f"for {counted(item.turns, 'turn')}: {', '.join(effects_text(item.effects))}")
    whom = _TARGETS.get(item.targets, "") + " on a surface" * (item.range == "quake")
    parts += [f"on {whom}"] if whom else []
    return [*parts, *item.traits, *rarer_effects(item), *(["the GM rules on the rest"] if item.text else [])]


def _dose(dose: Dose) -> str:
    return dose_text(replace(dose, tags=()))


def action_text(action: ActionSheet) -> str:
    parts = (
        [f"as a {action.like}"] if action.like else ["damage by Power"] * action.uses_power + _item(action)
    )
    parts += [f"rolls {listed(action.check, 'or')}"] if action.check else []
    return ", ".join(parts + ["a free action"] * action.free)


def _technique(technique: GivenTechniqueSheet) -> str:
    cost = "" if technique.fp is None else f"{technique.fp} FP: "
    return f"{technique.name} ({cost}{', '.join(technique.traits).replace(_ENDLESS, '')})"


def _gear(gear: GearSheet) -> list[str]:
    actions = [f"{one.name} ({one.cost} FP: {action_text(one)})" for one in gear.actions]
    risk = ["poisons whoever takes it"] * bool(gear.poison)
    return [*effects_text(gear.effects), *map(_technique, gear.techniques), *actions, *risk]


def _stock(stock: SpeciesSheet | SubspeciesSheet) -> list[str]:
    if isinstance(stock, SpeciesSheet):
        numbers = [f"Power {stock.power}", f"Defense {stock.defense}"]
    else:
        numbers = [f"{n:+} {name}" for n, name in ((stock.power, "Power"), (stock.defense, "Defense")) if n]
    fixed = [line for line in stock.traits if not blanks_in(line)]
    traits = [
        quirks_text(read_all_quirks(fixed), brief=True),
        "traits to choose" * (len(fixed) < len(stock.traits) or bool(stock.gifts)),
    ]
    sets = [one.traits.partition(" on ")[0] for one in stock.tech_defaults if not blanks_in(one.traits)]
    sets += ["sets to choose"] * bool(stock.listed_sets or stock.custom_sets)
    return [
        ", ".join([stock.stats, *numbers]),
        ", ".join(filter(None, traits)),
        f"free: {' / '.join(sets)}" * bool(sets),
    ]


def describe(entry: object) -> str:
    if isinstance(entry, ActionSheet):
        words = f"{entry.cost} SP: {action_text(entry)}"
    elif isinstance(entry, ItemSheet):
        words = ", ".join(_item(entry))
    elif isinstance(entry, GearSheet):
        words = "; ".join(_gear(entry))
    elif isinstance(entry, TerrainKindSheet):
        words = "; ".join(effects_text(entry.effects))
    else:
        assert isinstance(entry, SpeciesSheet | SubspeciesSheet)
        words = "; ".join(filter(None, _stock(entry)))
    return f"{words[:1].upper()}{words[1:]}." if words else ""
