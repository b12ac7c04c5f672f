"""A hero's printed sheet: every roll that it can be asked for, worked out."""

from collections import Counter

from roundkeeper.engine.papers import Block, Part, Rows
from roundkeeper.engine.views import Fact
from roundkeeper.engine.words import listed
from roundkeeper.games.dungeons_of_olde.arms import attack_roll, defense_roll, style_bonus
from roundkeeper.games.dungeons_of_olde.catalogue import FREE_STEPS, PROTECTION, STATS, TRACKS, Weapon
from roundkeeper.games.dungeons_of_olde.checks import has_shield, named_roll, stat_roll
from roundkeeper.games.dungeons_of_olde.dice import effect_roll
from roundkeeper.games.dungeons_of_olde.edition import Act
from roundkeeper.games.dungeons_of_olde.explain import (
    damage_in_words,
    describe_deed,
    holding,
    points_in_words,
    uses_of,
)
from roundkeeper.games.dungeons_of_olde.reactions import has_reaction
from roundkeeper.games.dungeons_of_olde.reset import ap_roll
from roundkeeper.games.dungeons_of_olde.skills import COMMON, RANKS
from roundkeeper.games.dungeons_of_olde.state import Crisis, Fighter


def _rows(facts: dict[str, str], caption: str = "") -> Rows:
    return Rows([Fact(label, text) for label, text in facts.items() if text], caption)


def _times(name: str, count: int) -> str:
    return f"{name} x{count}" if count > 1 else name


def _stat(fight: Crisis, who: Fighter, name: str, stat: int) -> Block:
    base, modified = getattr(who.sheet, name), who.modified(stat)
    rolls = {
        "Check": stat_roll(fight, who, stat).describe(),
        "Effect": effect_roll(fight, who, stat).describe(),
        "Base": str(base) * (base != modified),
    }
    return Block(TRACKS[stat], str(modified), tables=[_rows(rolls)])


def _numbers(fight: Crisis, who: Fighter) -> list[Block]:
    close, far = (defense_roll(fight, who, ranged).describe() for ranged in (False, True))
    numbers = {
        "AP roll": ap_roll(fight, who).describe(),
        "Defense roll": "CR " * who.is_helpless() + close,
        "Against shots": far * (far != close),
        "Armor": str(who.sheet.armor.rating + who.track(PROTECTION)),
        "Free Steps": str(max(0, who.track(FREE_STEPS))),
        "Dead at": f"{-who.sheet.hp} HP",
    }
    return [Block(name, number) for name, number in numbers.items() if number]


def _weapon(fight: Crisis, who: Fighter, weapon: Weapon, count: int, is_held: bool) -> Block:
    holder, tables = holding(who, weapon), []
    for use in uses_of(fight, holder):
        way = "Thrown" if use.thrown else "At range" if use.base_range else "Hand to hand"
        facts = {
            "To hit": attack_roll(fight, holder, use).describe(),
            "Damage": damage_in_words(fight, holder, use).removesuffix(","),
            "Range": f"{use.base_range} to {use.reach}" * bool(use.base_range),
            "Reach": str(use.reach) * (use.reach > 1 and not use.base_range),
        }
        tables.append(_rows(facts, f"{way} · {use.skill}"))
    remark = f"Bane of {weapon.bane}." * bool(weapon.bane) if tables else "Cannot be used."
    return Block(_times(weapon.name, count), "in hand" * is_held, remark, tables)


def _style(fight: Crisis, style: Act) -> str:
    changes = {"to hit": style_bonus(fight, style), "damage": style.damage, "Defense": style.defense}
    cost = f"{style.cost}/Only" if style.only else f"{style.cost} AP"
    return ", ".join([cost, *(f"{amount:+} {what}" for what, amount in changes.items() if amount)])


def _skills(fight: Crisis, who: Fighter) -> dict[str, str]:
    ranks = {name: RANKS[bonus] for name, bonus in who.sheet.skills.items() if 0 <= bonus < len(RANKS)}
    return {
        name: named_roll(fight, who, name).describe() + (f" · {ranks[name]}" if name in ranks else "")
        for name in sorted({*who.sheet.skills, *COMMON})
    }


def _belongings(fight: Crisis, who: Fighter, stowed: list[str]) -> dict[str, str]:
    sheet, deeds = who.sheet, fight.catalogue.deeds
    shield = f"{sheet.shield.rating:+} Defense" + ", slung" * (not has_shield(who))
    worn = {
        sheet.armor.name: f"{sheet.armor.rating} off damage" * bool(sheet.armor.name),
        "Full helm": "Worn" * sheet.helm,
        sheet.shield.name: shield * bool(sheet.shield.name),
    }
    items = {
        _times(one.item.name, one.count): describe_deed(fight, who, deeds[one.item.key])
        if one.item.key in deeds
        else listed(map(str, one.item.adjustments)) or "Carried"
        for one in who.items
    }
    rest = {
        "Stowed": ", ".join(stowed),
        "Ammunition": str(who.ammunition) * fight.settings.count_ammunition,
        "Coins": str(sheet.coins),
        "Carries": ", ".join(who.carries),
    }
    return {name: text for group in (worn, items, rest) for name, text in group.items() if text}


def paper_of(fight: Crisis, who: Fighter, stowed: list[str]) -> list[Part]:
    edition, sheet = fight.edition(), who.sheet
    weapons = [_weapon(fight, who, who.weapon, 1, True)]
    weapons += [_weapon(fight, who, one, count, False) for one, count in Counter(who.spare_weapons).items()]
    reactions = (one for one in (*edition.reflexes, *edition.responses) if has_reaction(fight, who, one))
    attacks = _rows({one.label: _style(fight, one) for one in edition.attacks})
    reflexes = _rows({one.label: f"{one.cost} AP" for one in reactions}, "Reflexes")
    doings = [
        Block("Skills", tables=[_rows(_skills(fight, who))]),
        Block("Attacks", tables=[attacks] + [reflexes] * bool(reflexes.facts)),
    ]
    spells = (fight.catalogue.deeds[key] for key in sheet.spells)
    lists = {
        "Spells": {one.name: describe_deed(fight, who, one) for one in spells},
        "Belongings": _belongings(fight, who, stowed),
        "Character Points": {
            "In all": points_in_words(who),
            "Spent on": ", ".join(f"{name} ({points})" for name, points in sheet.costs),
            "Still to choose": "; ".join(sheet.choices),
        },
    }
    return [
        Part("", [_stat(fight, who, name, stat) for name, stat in STATS.items()], "scores"),
        Part("", _numbers(fight, who), "numbers"),
        Part("Weapons", weapons, "boxes"),
        Part("", doings, "boxes"),
        *(Part(name, [Block(tables=[_rows(facts)])]) for name, facts in lists.items() if any(facts.values())),
        Part("", [Block(text="A die marked ! explodes: on its highest face, roll it again and add.")]),
    ]
