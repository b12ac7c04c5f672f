"""From a table's rulebook to the catalogue that a fight plays by."""

from dataclasses import replace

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
)
from roundkeeper.games.action_points.entries import ActionSheet, DeedSheet, EffectSheet, read_formula
from roundkeeper.games.action_points.house_rules import USE_ITEM, Rulebook

_AIMS = {"self": SELF, "ally": ALLY, "enemy": ENEMY, "anyone": ANYONE}


def _formula(text: str | None) -> Formula | None:
    return None if text is None else read_formula(text)


def _effect(name: str, sheet: EffectSheet) -> Effect:
    damage, heal = _formula(sheet.damage), _formula(sheet.heal)
    return Effect(
        name, sheet.turns or 1, sheet.adjust.listed(), damage, heal, bool(sheet.at_table), sheet.text
    )


def make_catalogue(book: Rulebook) -> Catalogue:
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
        items.append(Item(book.keys[name], name, sheet.adjust.listed(), not sheet.reusable))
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
        key=book.keys[name],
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
