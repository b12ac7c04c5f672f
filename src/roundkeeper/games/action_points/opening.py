"""From an encounter file to the state in which a fight opens."""

from dataclasses import replace
from typing import TYPE_CHECKING

from roundkeeper.engine.roster import Recruit, roll_call
from roundkeeper.engine.words import slug
from roundkeeper.games.action_points.catalogue import (
    ALLY,
    ANYONE,
    BOON,
    ENEMY,
    MEND,
    SELF,
    STANCE,
    STRIKE,
    SWAP,
    UNUSED,
    Action,
    Catalogue,
    Effect,
    Formula,
    Item,
    Weapon,
)
from roundkeeper.games.action_points.entries import ActionSheet, DeedSheet, EffectSheet, read_formula
from roundkeeper.games.action_points.house_rules import USE_ITEM, Rulebook
from roundkeeper.games.action_points.rounds import deploy
from roundkeeper.games.action_points.state import Battle, Carried, Fighter, Running, Sheet

if TYPE_CHECKING:
    from roundkeeper.games.action_points.sheets import ActionPointsEncounter, HeldWeapon, Member

_AIMS = {"self": SELF, "ally": ALLY, "enemy": ENEMY, "anyone": ANYONE}


def open_fight(encounter: "ActionPointsEncounter") -> Battle:
    book = Rulebook(encounter.rules)
    fight = Battle(settings=encounter.rules.settings(), catalogue=_catalogue(book), grid=encounter.grid())
    fighters = [add_fighter(fight, encounter, book, recruit) for recruit in roll_call(encounter)]
    deploy(fight, [fighter for fighter in fighters if not fighter.hidden])
    return fight


def add_fighter(
    fight: Battle, encounter: "ActionPointsEncounter", book: Rulebook, recruit: Recruit
) -> Fighter:
    member: Member = recruit.sheet
    fighter = recruit.enlist(
        Fighter(
            sheet=_sheet(book, member),
            at=encounter.wish(member, recruit.side),
            health=member.health - member.wounds,
            down=member.wounds >= member.health,
            weapon=_weapon(book, member.weapon),
            spare_weapons=[_weapon(book, spare) for spare in member.spare_weapons],
        )
    )
    carried: dict[str, Carried] = {}
    for written in member.items:
        item = fight.catalogue.items[slug(book.items.name(written.name))]
        carried.setdefault(item.key, Carried(item, 0)).count += written.count
    running: dict[str, Running] = {}
    for starting in member.effects:
        effect = fight.catalogue.effects[book.effect(starting.name) or ""]
        dose = running.setdefault(effect.name, Running(effect, 0))
        dose.turns = max(dose.turns, starting.turns or effect.turns)
    fighter.items, fighter.effects = list(carried.values()), list(running.values())
    fighter.recount()
    fight.fighters[fighter.id] = fighter
    return fighter


def _sheet(book: Rulebook, member: "Member") -> Sheet:
    own = {book.deed(name) for name in [*member.actions, *member.spells]}
    deeds = book.actions.entries | book.spells.entries
    names = [name for name, deed in deeds.items() if deed.everyone or name in own]
    return Sheet(
        **member.model_dump(include={"finesse", "might", "spirit", "health", "armor", "attack", "defense"}),
        actions=tuple(slug(name) for name in names if name != USE_ITEM),
        uses_items=USE_ITEM in names,
    )


def _weapon(book: Rulebook, held: "HeldWeapon") -> Weapon:
    name = book.weapons.find(held.name) or held.name
    known = book.weapons.entries.get(name)
    changes = {key: getattr(held, key) for key in held.model_fields_set - {"name"}}
    weapon = held if known is None else known.model_copy(update=changes)
    return Weapon(name, weapon.bonus, weapon.range, read_formula(weapon.damage), weapon.adjust.listed())


def _formula(text: str | None) -> Formula | None:
    return None if text is None else read_formula(text)


def _effect(name: str, sheet: EffectSheet) -> Effect:
    damage, heal = _formula(sheet.damage), _formula(sheet.heal)
    return Effect(
        name, sheet.turns or 1, sheet.adjust.listed(), damage, heal, bool(sheet.at_table), sheet.text
    )


def _catalogue(book: Rulebook) -> Catalogue:
    actions = [
        _action(book, name, sheet, kind)
        for chapter, kind in ((book.actions, "Action"), (book.spells, "Spell"))
        for name, sheet in chapter.entries.items()
        if name != USE_ITEM
    ]
    use_item = _action(book, USE_ITEM, book.use_item(), "Item")
    actions.append(replace(use_item, key=SWAP, name="Swap to", aliases=("swap", "draw"), purpose=UNUSED))
    items = []
    for name, sheet in book.items.entries.items():
        items.append(Item(slug(name), name, sheet.adjust.listed(), not sheet.reusable))
        if sheet.does_something():
            actions.append(_through(use_item, _action(book, name, sheet, "Item"), sheet.cost))
    return Catalogue(
        {action.key: action for action in actions},
        {item.key: item for item in items},
        {name: _effect(name, sheet) for name, sheet in book.effects.entries.items()},
    )


def _through(use_item: Action, use: Action, own_cost: int | None) -> Action:
    """An item is used with the Use Item action, and so has its price, adjustments and limits."""
    return replace(
        use,
        cost=use_item.cost if own_cost is None else own_cost,
        adjusts_self=use_item.adjusts_self + use.adjusts_self,
        counts_as=USE_ITEM,
        per_turn=use_item.per_turn,
        per_fight=use_item.per_fight,
    )


def _action(book: Rulebook, name: str, sheet: DeedSheet, kind: str) -> Action:
    verbs = {"Item": ["use", "drink"], "Spell": ["cast"]}.get(kind, [])
    per_turn, per_fight = (sheet.per_turn, sheet.per_fight) if isinstance(sheet, ActionSheet) else (0, 0)
    return Action(
        key=slug(name),
        name=name,
        kind="Attack" if kind == "Action" and sheet.weapon else kind,
        aliases=(*sheet.aliases, *(f"{verb} {word}" for verb in verbs for word in [name, *sheet.aliases])),
        cost=sheet.cost or 0,
        aim=_AIMS[sheet.aim()],
        reach=sheet.range or 1,
        with_weapon=bool(sheet.weapon),
        rolls_attack=sheet.rolls_attack(),
        attack_bonus=sheet.attack_bonus,
        damage=_formula(sheet.damage),
        ignores_armor=bool(sheet.ignores_armor),
        heal=_formula(sheet.heal),
        adjusts_self=sheet.adjust_self.listed(),
        adjusts_target=sheet.adjust_target.listed(),
        effect="" if sheet.effect is None else book.effects.name(sheet.effect),
        turns=sheet.turns or 0,
        ends=tuple(book.effects.name(ended) for ended in sheet.ends),
        counts_as=name,
        per_turn=per_turn,
        per_fight=per_fight,
        at_table=bool(sheet.at_table),
        text=sheet.text,
        purpose=_purpose(book, sheet),
    )


def _purpose(book: Rulebook, sheet: DeedSheet) -> int:
    """What a bot can see that it is good for."""
    aim = sheet.aim()
    if aim == "enemy" or (aim == "anyone" and (sheet.weapon or sheet.damage or sheet.rolls_attack())):
        return STRIKE
    if sheet.damage or sheet.weapon or sheet.rolls_attack():
        return UNUSED
    if sheet.heal or sheet.ends:
        return MEND
    if sheet.effect:
        name = book.effects.name(sheet.effect)
        gain = _effect(name, book.effects.entries[name]).gain()
        return BOON if gain > 0 else STRIKE if aim == "anyone" and gain else UNUSED
    lasts = isinstance(sheet, ActionSheet) and not sheet.per_fight
    gain = sum(adjustment.amount for adjustment in sheet.adjust_self.listed())
    return STANCE if aim == "self" and lasts and gain > 0 and not sheet.has_result() else UNUSED
