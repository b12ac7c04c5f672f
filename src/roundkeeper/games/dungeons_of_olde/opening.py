"""From an encounter file to the state in which a fight opens."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from roundkeeper.engine.dice import parse_dice
from roundkeeper.engine.phases import deploy
from roundkeeper.engine.roster import Recruit, roll_call
from roundkeeper.engine.words import spelling
from roundkeeper.games.dungeons_of_olde.catalogue import (
    BRAWLING,
    DIVINITY,
    HINDRANCES,
    MANA,
    TRACKS,
    Catalogue,
    Deed,
    Effect,
    Formula,
    Guard,
    Item,
    Use,
    Weapon,
)
from roundkeeper.games.dungeons_of_olde.entries import DeedSheet, SpellSheet, WeaponSheet, read_formula
from roundkeeper.games.dungeons_of_olde.house_rules import HouseRules, Rulebook
from roundkeeper.games.dungeons_of_olde.sheets import HeldWeapon, Hero, Member, as_known, is_blank
from roundkeeper.games.dungeons_of_olde.skills import AT_RANGE, FENCING, SKILLS
from roundkeeper.games.dungeons_of_olde.state import PRONE, UPRIGHT, Carried, Crisis, Fighter, Running, Sheet

_THROWN = "Thrown Weapons"


def open_fight(encounter: Any) -> Crisis:
    rules: HouseRules = encounter.rules
    fight = Crisis(settings=rules.settings(), catalogue=_catalogue(rules.book), grid=encounter.grid())
    fighters = [add_fighter(fight, encounter, recruit) for recruit in roll_call(encounter)]
    for fighter in fighters:
        fighter.surprised = fighter.side in encounter.surprised or "both" in encounter.surprised
    deploy(fight, [fighter for fighter in fighters if not fighter.hidden])
    return fight


def add_fighter(fight: Crisis, encounter: Any, recruit: Recruit) -> Fighter:
    member: Member = recruit.sheet
    book, sheet = encounter.rules.book, _sheet(encounter.rules, member)
    hp = sheet.hp - member.wounds
    fighter = recruit.enlist(
        Fighter(
            sheet=sheet,
            at=encounter.wish(member, recruit.side),
            until_reset=[0] * len(TRACKS),
            hp=hp,
            bindable_to=hp + (member.unbound_wounds if isinstance(member, Hero) else 0),
            down=hp <= 0,
            posture=PRONE if hp <= 0 else UPRIGHT,
            power=[max(0, sheet.mana - member.mana_spent), max(0, sheet.divinity - member.divinity_spent)],
            weapon=_weapon(book, member.weapon),
            spare_weapons=[
                _weapon(book, spare) for spare in member.spare_weapons for _ in range(spare.count)
            ],
            ammunition=member.ammunition,
        )
    )
    carried: dict[str, Carried] = {}
    for written in member.items:
        item = fight.catalogue.items[book.keys[book.items.name(written.name)]]
        carried.setdefault(item.key, Carried(item, 0)).count += written.count
    running: dict[str, Running] = {}
    for starting in member.effects:
        effect = fight.catalogue.effects[book.effects.name(starting.name)]
        turns = starting.turns or effect.turns
        running[effect.name] = Running(turns, "", effect, 0 if turns else effect.challenge)
    fighter.items, fighter.effects = list(carried.values()), list(running.values())
    fighter.recount()
    fight.fighters[fighter.id] = fighter
    return fighter


def _sheet(rules: HouseRules, member: Member) -> Sheet:
    book, build = rules.book, member.build()
    stats = build.stats()
    sheet = Sheet(
        brawn=stats["brawn"],
        finesse=stats["finesse"],
        savvy=stats["savvy"],
        nerve=stats["nerve"],
        hp=member.most_hp(rules),
        mana=member.most_power()[MANA],
        divinity=member.most_power()[DIVINITY],
        free_steps=member.steps(),
        kind=spelling(member.kind or ""),
        helm=member.helm,
        coins=member.coins,
        skills=build.ranks(),
        abilities=tuple(dict.fromkeys(member.abilities)),
        spells=tuple(dict.fromkeys(book.keys[book.spells.name(spell)] for spell in member.spells)),
    )
    if member.armor is not None and not is_blank(member.armor):
        name, armor = as_known(book.armor, member.armor)
        sheet = replace(sheet, armor=Guard(name, armor.reduction, armor.minimum))
    if member.shield is not None and not is_blank(member.shield):
        name, shield = as_known(book.shields, member.shield)
        sheet = replace(sheet, shield=Guard(name, shield.bonus, shield.minimum, bool(shield.fencing)))
    if isinstance(member, Hero):
        costs, choices = tuple(build.costs()), tuple(build.choices())
        sheet = replace(sheet, character_points=member.character_points, costs=costs, choices=choices)
    return sheet


def _weapon(book: Rulebook, held: HeldWeapon) -> Weapon:
    name, weapon = as_known(book.weapons, held)
    swung = book.weapons.entries[book.weapons.name(weapon.in_melee)] if weapon.in_melee else weapon
    return Weapon(
        name,
        _blows(swung),
        _shot(weapon),
        weapon.attack_bonus,
        weapon.damage_bonus,
        spelling(weapon.bane or ""),
        bool(weapon.natural),
        bool(weapon.improvised),
    )


def _use(weapon: WeaponSheet, skill: str) -> Use:
    return Use(skill, SKILLS[skill][0], parse_dice(weapon.damage) if weapon.damage else None, weapon.minimum)


def _blows(weapon: WeaponSheet) -> tuple[Use, ...]:
    skills = [skill for skill in weapon.skill if skill not in AT_RANGE] or [BRAWLING] * (weapon.range is None)
    lighter = min(weapon.two_handed_minimum, weapon.minimum)
    return tuple(
        replace(
            _use(weapon, skill), two_handed_minimum=0 if skill == FENCING else lighter, reach=weapon.reach
        )
        for skill in skills
    )


def _shot(weapon: WeaponSheet) -> Use | None:
    if weapon.range is None:
        return None
    skill = next((skill for skill in weapon.skill if skill in AT_RANGE), _THROWN if weapon.skill else "Bows")
    limit, thrown = weapon.range * weapon.range_limit, skill == _THROWN
    return replace(
        _use(weapon, skill),
        reach=limit,
        base_range=weapon.range,
        thrown=thrown,
        reset_brawn=weapon.reset_brawn,
    )


def _formula(text: str | None) -> Formula | None:
    return None if text is None else read_formula(text)


@lru_cache(maxsize=8)
def _catalogue(book: Rulebook) -> Catalogue:
    deeds = [_deed(book, name, spell) for name, spell in book.spells.entries.items()]
    items = []
    for name, item in book.items.entries.items():
        items.append(Item(book.keys[name], name, item.adjust.listed(), not item.reusable))
        if item.casts:
            spell = _deed(book, name, book.spells.entries[book.spells.name(item.casts)])
            deeds.append(replace(spell, is_spell=False, cost=item.cost or 0, power=0))
        elif item.does_something():
            deeds.append(_deed(book, name, item))
    effects = {
        name: Effect(
            name,
            one.adjust.listed(),
            sum({HINDRANCES[condition] for condition in one.acts_as}),
            one.turns or 0,
            one.challenge or 0,
            _formula(one.damage),
            one.text,
        )
        for name, one in book.effects.entries.items()
    }
    return Catalogue({deed.key: deed for deed in deeds}, {item.key: item for item in items}, effects)


def _deed(book: Rulebook, name: str, sheet: DeedSheet) -> Deed:
    deed = Deed(
        key=book.keys[name],
        name=name,
        cost=sheet.cost or 0,
        pool=DIVINITY if sheet.divine else MANA,
        aim=sheet.aim(),
        reach=sheet.range,
        many=bool(sheet.many),
        challenge=sheet.challenge or 0,
        is_attack=bool(sheet.attack),
        damage=_formula(sheet.damage),
        ignores_armor=bool(sheet.ignores_armor),
        heal=_formula(sheet.heal),
        effect=book.effects.name(sheet.effect) if sheet.effect else "",
        turns=sheet.turns or 0,
        ends=tuple(map(book.effects.name, sheet.ends)),
        at_table=bool(sheet.at_table),
        text=sheet.text,
        ours=bool(sheet.ours),
    )
    if isinstance(sheet, SpellSheet):
        return replace(deed, is_spell=True, power=sheet.power, gestures=sheet.gestures, spoken=sheet.spoken)
    return deed
