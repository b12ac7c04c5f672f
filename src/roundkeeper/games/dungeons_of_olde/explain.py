"""A character's rolls, gear, spells and cost, put into words."""

from roundkeeper.engine.codec import clone
from roundkeeper.engine.game import Explanation
from roundkeeper.engine.views import Fact
from roundkeeper.engine.words import counted, listed
from roundkeeper.games.dungeons_of_olde.arms import (
    attack_roll,
    blow,
    damage_from,
    damage_roll,
    defense_roll,
    shot,
)
from roundkeeper.games.dungeons_of_olde.catalogue import SELF, Deed, Use, Weapon
from roundkeeper.games.dungeons_of_olde.dice import formula_roll
from roundkeeper.games.dungeons_of_olde.magic import act_of, casting_roll, known_deeds
from roundkeeper.games.dungeons_of_olde.reactions import has_reaction
from roundkeeper.games.dungeons_of_olde.reset import ap_roll
from roundkeeper.games.dungeons_of_olde.state import Crisis, Fighter


def damage_in_words(fight: Crisis, who: Fighter, use: Use) -> str:
    roll, adjustment = damage_roll(fight, who, use), damage_from(fight, who, use, 0)
    if use.damage is None:
        return f"half of {roll.describe()}" + (f", then {adjustment:+}," if adjustment else "")
    roll.bonus += adjustment
    return roll.describe()


def _describe_use(fight: Crisis, who: Fighter, use: Use) -> str:
    damage = damage_in_words(fight, who, use)
    reach = (
        f", range {use.base_range} to {use.reach}"
        if use.base_range
        else f", reach {use.reach}" * (use.reach > 1)
    )
    return f"{attack_roll(fight, who, use).describe()} to hit, {damage} damage{reach}"


def holding(who: Fighter, weapon: Weapon) -> Fighter:
    holder = clone(who)
    holder.weapon = weapon
    return holder


def uses_of(fight: Crisis, who: Fighter) -> list[Use]:
    """Of the weapon in its hand."""
    ranged = shot(fight, who)
    return [blow(fight, who)] * bool(who.weapon.blows) + ([ranged] if ranged else [])


def describe_weapon(fight: Crisis, who: Fighter, weapon: Weapon) -> str:
    holder = holding(who, weapon)
    uses = ["thrown " * use.thrown + _describe_use(fight, holder, use) for use in uses_of(fight, holder)]
    return f"{weapon.name} ({' / '.join(uses) or 'cannot be used'})"


def reactions_of(fight: Crisis, who: Fighter) -> list[str]:
    edition = fight.edition()
    return [one.label for one in (*edition.reflexes, *edition.responses) if has_reaction(fight, who, one)]


def unspent(who: Fighter) -> int:
    return who.sheet.character_points + who.cp_earned - sum(points for _, points in who.sheet.costs)


def describe_deed(fight: Crisis, who: Fighter, deed: Deed) -> str:
    act, check = act_of(fight, deed), casting_roll(fight, who, deed).describe()
    parts = [f"{act.cost}/Only" if act.only else f"{act.cost} AP"]
    parts += [f"{deed.power} {fight.edition().pools[deed.pool]}"] * bool(deed.power)
    parts += [f"range {deed.reach}"] * (deed.aim != SELF) + ["as many as an Effect die shows"] * deed.many
    parts += [f"{check} against CR {deed.challenge}"] * bool(deed.challenge) + [
        f"{check} to hit"
    ] * deed.is_attack
    if deed.damage is not None:
        parts.append(
            f"{formula_roll(fight, who, deed.damage).describe()} damage" + " past armor" * deed.ignores_armor
        )
    if deed.heal is not None:
        parts.append(f"heals {formula_roll(fight, who, deed.heal).describe()}")
    if deed.effect:
        effect = fight.catalogue.effects[deed.effect]
        turns, does = deed.turns or effect.turns, listed(map(str, effect.adjustments))
        parts.append(effect.name + f" ({does})" * bool(does) + f" for {counted(turns, 'turn')}" * bool(turns))
    parts += [f"ends {listed(deed.ends)}"] * bool(deed.ends) + ["the GM gives the result"] * deed.at_table
    return ". ".join(filter(None, [", ".join(parts), deed.text, "Ours, not the book's" * deed.ours]))


def points_in_words(who: Fighter) -> str:
    """Empty for anyone but a hero."""
    left, spent = unspent(who), sum(points for _, points in who.sheet.costs)
    standing = f"{left} left" if left >= 0 else f"{-left} too many"
    return f"{spent} of {spent + left} CP spent, {standing}" * bool(who.sheet.costs)


def _cost(who: Fighter) -> list[Fact]:
    lines = ", ".join(f"{name} ({points})" for name, points in who.sheet.costs)
    facts = [Fact("CP spent on", lines), Fact("Still to choose", "; ".join(who.sheet.choices))]
    return [fact for fact in facts if fact.text]


def explain(fight: Crisis, who: Fighter) -> Explanation:
    ap, defense = ap_roll(fight, who).describe(), defense_roll(fight, who, False).describe()
    deeds = [Fact(deed.name, describe_deed(fight, who, deed)) for deed in known_deeds(fight, who)]
    data = {
        "ap": ap,
        "defense": defense,
        "hp": who.sheet.hp,
        "mana": who.sheet.mana,
        "divinity": who.sheet.divinity,
    }
    cost = {"cp": sum(points for _, points in who.sheet.costs)} if who.sheet.costs else {}
    return Explanation([*_cost(who), *deeds], data | cost)
