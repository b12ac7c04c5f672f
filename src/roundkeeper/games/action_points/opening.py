"""From an encounter file to the state in which a fight opens."""

from roundkeeper.engine.phases import deploy
from roundkeeper.engine.roster import Recruit, roll_call
from roundkeeper.games.action_points.catalogue import Weapon
from roundkeeper.games.action_points.cataloguing import make_catalogue
from roundkeeper.games.action_points.entries import read_formula
from roundkeeper.games.action_points.house_rules import USE_ITEM, HouseRules, Rulebook
from roundkeeper.games.action_points.sheets import HeldWeapon, Member, Muster
from roundkeeper.games.action_points.state import Battle, Carried, Fighter, Running, Sheet, no_adjustments


def open_fight(muster: Muster, rules: HouseRules) -> Battle:
    fight = Battle(settings=rules.settings(), catalogue=make_catalogue(rules.book), grid=muster.grid())
    fighters = [add_fighter(fight, muster, rules.book, recruit) for recruit in roll_call(muster)]
    deploy(fight, [fighter for fighter in fighters if not fighter.hidden])
    return fight


def add_fighter(fight: Battle, muster: Muster, book: Rulebook, recruit: Recruit) -> Fighter:
    member: Member = recruit.sheet
    fighter = recruit.enlist(
        Fighter(
            sheet=_sheet(book, member),
            until_reset=no_adjustments(),
            at=muster.wish(member, recruit.side),
            health=member.health - member.wounds,
            down=member.wounds >= member.health,
            weapon=_weapon(book, member.weapon),
            spare_weapons=[_weapon(book, spare) for spare in member.spare_weapons],
        )
    )
    carried: dict[str, Carried] = {}
    for written in member.items:
        item = fight.catalogue.items[book.keys[book.items.name(written.name)]]
        carried.setdefault(item.key, Carried(item, 0)).count += written.count
    running: dict[str, Running] = {}
    for starting in member.effects:
        effect = fight.catalogue.effects[book.effect(starting.name) or ""]
        dose = running.setdefault(effect.name, Running(0, "", effect))
        dose.turns = max(dose.turns, starting.turns or effect.turns)
    fighter.items, fighter.effects = list(carried.values()), list(running.values())
    fighter.recount()
    fight.fighters[fighter.id] = fighter
    return fighter


def _sheet(book: Rulebook, member: Member) -> Sheet:
    own = {book.deed(name) for name in [*member.actions, *member.spells]}
    names = [name for name, deed in book.deeds.items() if deed.everyone or name in own]
    return Sheet(
        **member.model_dump(include={"finesse", "might", "spirit", "health", "armor", "attack", "defense"}),
        actions=tuple(book.keys[name] for name in names if name != USE_ITEM),
        uses_items=USE_ITEM in names,
        coins=member.coins,
    )


def _weapon(book: Rulebook, held: HeldWeapon) -> Weapon:
    name = book.weapons.find(held.name) or held.name
    known = book.weapons.entries.get(name)
    changes = {key: getattr(held, key) for key in held.model_fields_set - {"name"}}
    weapon = held if known is None else known.model_copy(update=changes)
    return Weapon(name, weapon.bonus, weapon.range, read_formula(weapon.damage), weapon.adjust.listed())
