"""Between fights: what a fight leaves on a sheet, and what the party can do before the next."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from roundkeeper.engine.campaign import Activity, Camp, CampaignRules, Member, Written, ask_number
from roundkeeper.engine.events import Event
from roundkeeper.engine.goods import as_entries
from roundkeeper.engine.limits import LARGEST_NUMBER
from roundkeeper.engine.moves import Refusal
from roundkeeper.engine.options import Amount, Option
from roundkeeper.engine.questions import Choice, Topic
from roundkeeper.engine.table import Table
from roundkeeper.engine.views import Fact
from roundkeeper.engine.words import slug, spelling
from roundkeeper.games.dungeons_of_olde.actions import POOL_KEYS
from roundkeeper.games.dungeons_of_olde.building import SETS, STARTING_POINTS, STAT_COSTS, Build
from roundkeeper.games.dungeons_of_olde.catalogue import UNARMED
from roundkeeper.games.dungeons_of_olde.checks import (
    attempt,
)
from roundkeeper.games.dungeons_of_olde.explain import unspent
from roundkeeper.games.dungeons_of_olde.goods import OldeGoods
from roundkeeper.games.dungeons_of_olde.health import status
from roundkeeper.games.dungeons_of_olde.recovery import (
    RESTING,
    best_healer,
    bind_wounds,
    recuperate,
    unbound_wounds,
)
from roundkeeper.games.dungeons_of_olde.scenes import ask_check
from roundkeeper.games.dungeons_of_olde.skills import COMMON, RANKS, SKILLS, WITH_A_FIELD
from roundkeeper.games.dungeons_of_olde.state import Crisis, Fighter

_MOST_DAYS = 365

_DAYS = Topic("days", "Days pass", "D47")
_AWARD = Topic("award", "Award", "D40")
_SPENDING = Topic("spend", "Spending CP", "D40")

_NOTHING_TO_BIND = Event("D46", "Nobody has wounds that can still be bound.")
_DAY = Event("D47", "Day {0}", heading=True)
_DAYS_PASSED = Event("D47", "After {0:day|days}, Mana and {1} are full again.")
_AWARDED = Event("D40", "Each hero earns {0} CP.")
_BUYS = Event("D40", "{0} spends {1} CP on {2}.")


def _hero(camp: Camp[Crisis], who: Fighter) -> Any:
    return type(camp.encounter).member_model("party").model_validate(camp.members[who.id].sheet)


def _write_condition(camp: Camp[Crisis], who: Fighter) -> None:
    member, most_hp = camp.members[who.id], _hero(camp, who).most_hp(camp.encounter.rules)
    # A sheet cannot hold a dead character's wounds, and the GM may yet bring them back.
    member.write_loss("wounds", 1 if who.dead else who.hp, who.sheet.hp, most_hp)
    member.write("unbound_wounds", min(unbound_wounds(who), member.sheet.get("wounds", 0)), usual=0)
    for pool, most in enumerate(who.most_power()):
        member.write(f"{POOL_KEYS[pool]}_spent", most - who.power[pool], usual=0)


def _write_points(member: Member, who: Fighter) -> None:
    total = who.sheet.character_points + who.cp_earned
    member.write("character_points", min(total, LARGEST_NUMBER), usual=STARTING_POINTS)


def _bind(camp: Camp[Crisis], table: Table, _: None) -> None:
    party = camp.party()
    patients = [who for who in party if unbound_wounds(who)]
    if not patients:
        table.say(_NOTHING_TO_BIND)
    for patient in patients:
        healer = best_healer(camp.state, party, patient)
        if healer is not None:
            bind_wounds(camp.state, table, healer, patient)
            _write_condition(camp, patient)


def _pass_days(camp: Camp[Crisis], table: Table, _: None) -> None:
    fight, party = camp.state, camp.party()
    days = Amount(1, _MOST_DAYS, 1, "days", _DAYS.rule)
    options = [
        Option(slug(how), how, _DAYS.rule, note=f"CR {cr}", amount=days) for how, cr in RESTING.items()
    ]
    rest = table.ask(Choice(None, _DAYS, "How does the party rest, and for how many days?", options))
    challenge = next(cr for how, cr in RESTING.items() if slug(how) == rest.action)
    for day in range(1, rest.amount + 1):
        wounded = [who for who in party if who.hp < who.sheet.hp]
        if wounded and rest.amount > 1:
            table.say(_DAY, day)
        for patient in wounded:
            recuperate(fight, table, patient, best_healer(fight, party, patient), challenge)
    table.say(_DAYS_PASSED, rest.amount, fight.edition().pools[1])
    camp.days_passed = rest.amount
    for who in party:
        who.power, who.bindable_to = who.most_power(), who.hp
        _write_condition(camp, who)


def _award(camp: Camp[Crisis], table: Table, _: None) -> None:
    points = ask_number(table, _AWARD, "How many CP does each hero earn?", "CP", 1)
    table.say(_AWARDED, points)
    for who in camp.party():
        who.cp_earned += points
        _write_points(camp.members[who.id], who)


def _improvements(build: Build) -> Iterator[tuple[str, str, Build]]:
    """Each single step that CP could buy: its name, what it leads to, and the hero after it."""
    stats, ranks = build.stats(), dict.fromkeys(COMMON, 0) | build.ranks()
    for name, value in stats.items():
        if value in STAT_COSTS and value + 1 in STAT_COSTS:
            yield name.title(), str(value + 1), replace(build, given=stats | {name: value + 1})
    for skill in dict.fromkeys([*ranks, *(skill for skill in SKILLS if skill not in WITH_A_FIELD)]):
        if (rank := ranks.get(skill, -1) + 1) < len(RANKS):
            yield skill, RANKS[rank], replace(build, skills={**build.skills, skill: rank})
    for name in SETS:
        if name not in build.all_sets():
            yield name, "set", replace(build, sets=[*build.sets, name])


def _spend(camp: Camp[Crisis], table: Table, who: Fighter) -> None:
    member = camp.members[who.id]
    build = _hero(camp, who).build()
    steps = {slug(name): (name, result, after) for name, result, after in _improvements(build)}
    prices = {key: max(0, after.cost() - build.cost()) for key, (_, _, after) in steps.items()}
    options = [Option("keep", "Keep them", "D40")]
    for key, (name, result, _) in steps.items():
        dear = Refusal("D40", f"It costs {prices[key]} CP.") if prices[key] > max(0, unspent(who)) else None
        options.append(Option(key, name, "D40", cost=f"{prices[key]} CP", note=result, refusal=dear))
    key = table.ask(
        Choice(who, _SPENDING, f"{who.name} has {unspent(who)} CP. What do they buy?", options)
    ).action
    if key in steps:
        name, result, after = steps[key]
        member.sheet |= after.stats() if after.given != build.given else {}
        member.write("skills", dict(after.skills), usual={})
        member.write("skill_sets", list(after.sets), usual=[])
        table.say(_BUYS, who, prices[key], f"{name} ({result})")


def _check(camp: Camp[Crisis], table: Table, who: Fighter) -> None:
    attempt(camp.state, table, who, *ask_check(camp.state, table, who))


def _lives(member: Member) -> bool:
    return not member.fate


def _without_broken(camp: Camp[Crisis], sheet: Written, broken: list[str]) -> None:
    """Weapons that were thrown or dropped come back after the fight (D43), and broken ones do not."""
    book = camp.encounter.rules.book

    def is_called(weapon: dict[str, Any], name: str) -> bool:
        written = weapon.get("name", "Weapon")
        return spelling(book.weapons.find(written) or written) == spelling(name)

    for name in broken:
        spares = sheet.get("spare_weapons", [])
        spare = next((weapon for weapon in spares if is_called(weapon, name)), None)
        if spare is not None and spare.get("count", 1) > 1:
            spare["count"] -= 1
        elif spare is not None:
            spares.remove(spare)
        elif is_called(sheet.get("weapon", {"name": UNARMED.name}), name):
            sheet.pop("weapon", None)


class OldeCampaign(CampaignRules[Crisis, Fighter]):
    activities = (
        Activity(
            "bind", "Bind wounds", "D46", "The best healer tends each wound of the last fight, once.", _bind
        ),
        Activity(
            "days", "Days pass", "D47", "Each day a Brawn or Nerve Check heals, and Mana returns.", _pass_days
        ),
        Activity("award", "Award CP", "D40", "A session earns each hero about 1.", _award),
        Activity(
            "spend",
            "Spend CP",
            "D40",
            "Raise a Stat or a skill, or buy a set.",
            _spend,
            _lives,
            for_players=True,
        ),
        Activity("check", "Roll a Check", "D14", "A Stat or a skill against a Challenge.", _check, _lives),
    )
    goods = OldeGoods()

    def usual_rest(self) -> list[str]:
        return ["bind", "days"]

    def carry_over(self, camp: Camp[Crisis], who: Fighter) -> None:
        member = camp.members[who.id]
        _write_condition(camp, who)
        _write_points(member, who)
        items = as_entries(one.item.name for one in who.items for _ in range(one.count))
        member.write("items", items, usual=[])
        if camp.state.settings.count_ammunition:
            member.write("ammunition", who.ammunition)
        member.write("effects", None)
        _without_broken(camp, member.sheet, who.broken)
        member.fate = "Dead" if who.dead else ""

    def facts(self, camp: Camp[Crisis], who: Fighter) -> list[Fact]:
        fresh = unbound_wounds(who)
        return [Fact("State", status(who) + ", not yet bound" * bool(fresh))]


CAMPAIGN = OldeCampaign()
