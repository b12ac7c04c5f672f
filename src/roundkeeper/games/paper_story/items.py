"""Using an Item, and the optional rolls that get more out of one."""

from dataclasses import replace
from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.moves import Move
from roundkeeper.engine.options import Allotment, Option, Slot
from roundkeeper.engine.questions import Choice, Question, Topic
from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story import tactics
from roundkeeper.games.paper_story.checks import act
from roundkeeper.games.paper_story.edition import edition_of
from roundkeeper.games.paper_story.exceptional import NEW_STATUSES
from roundkeeper.games.paper_story.payloads import is_restorative
from roundkeeper.games.paper_story.perks import REGAIN_FP, REGAIN_HP
from roundkeeper.games.paper_story.personal_traits import healing_skill
from roundkeeper.games.paper_story.records import Payload, Perk, Plan, Technique
from roundkeeper.games.paper_story.rolls import Roll
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.techniques import begin, carry_on
from roundkeeper.games.paper_story.terms import GREAT, divide
from roundkeeper.games.paper_story.topics import DETAIL, ITEM_ROLL
from roundkeeper.games.paper_story.uses import Use

ADDED_TURNS: Final = 3
HEAL_ROLL: Final = Topic("item-heal", "Heal roll", "S56")
AIM_ROLL: Final = Topic("item-aim", "Aim roll", "S56")
_BACKFIRE: Final = Topic("backfire", "An Item backfiring", "S56", judged=True)

_WASTED: Final = Event("S56", "The {1} is wasted.")
KEPT: Final = Event("S56", "{0} keeps the {1}.")


class ItemRollQuestion(Question):
    def __init__(self, who: Fighter, item: Technique, skill: str) -> None:
        super().__init__(who, ITEM_ROLL)
        self.item = item
        self.skill = skill
        self.readied = ITEM_ROLL.key in who.readied

    def prompt(self) -> str:
        return f"Roll {self.skill} for the {self.item.name}?"

    def options(self) -> list[Option]:
        return [
            Option("plain", "Just use it", "S56", aliases=["no"]),
            Option("roll", f"Roll {self.skill}", "S56", note="a failure may waste it", aliases=["yes"]),
        ]

    def suggest(self) -> Move:
        return Move("roll" if self.readied else "plain")


def use_item(story: Story, table: Table, user: Fighter, item: Technique, aim: Fighter) -> None:
    use = begin(story, table, user, item, aim)
    if use is None:
        return
    del user.items[next(place for place, one in enumerate(user.items) if one is item)]
    edition = edition_of(story)
    skill = edition.item_skill(use.plan, aim) if user.is_player() else ""
    if (
        skill
        and _wants_to_roll(table, user, item, skill)
        and not edition.roll_for_item(story, table, item, use, skill)
    ):
        table.say(_WASTED, user, item.name)
    else:
        carry_on(story, table, user, use)


def skill_for(plan: Plan, aim: Fighter) -> str:
    restores = plan.payload is not None and is_restorative(plan.payload)
    return "Aim" if plan.hostile() else healing_skill(aim) if restores else ""


def roll_for(story: Story, table: Table, item: Technique, use: Use, skill: str) -> bool:
    user, payload = story.fighters[use.user], use.plan.payload
    assert payload is not None
    payload = (
        _aimed(story, table, user, item, payload)
        if skill == "Aim"
        else _tended(story, table, user, skill, payload)
    )
    if payload is not None:
        use.plan = replace(use.plan, payload=payload)
    return payload is not None


def backfires(table: Table, user: Fighter, item: Technique, likely: bool) -> bool:
    options = [Option("works", "It works", "S56", aliases=["no"]), Option("backfires", "It backfires", "S56")]
    prompt = f"{user.name} rolled below Great. Does the {item.name} backfire?"
    return table.ask(Choice(None, _BACKFIRE, prompt, options, options[int(likely)].move())).action != "works"


def _wants_to_roll(table: Table, user: Fighter, item: Technique, skill: str) -> bool:
    question = ItemRollQuestion(user, item, skill)
    user.unready(ITEM_ROLL.key)
    return table.ask(question).action == "roll"


def _tended(story: Story, table: Table, user: Fighter, skill: str, payload: Payload) -> Payload | None:
    grades = act(story, table, user, Roll(skill, HEAL_ROLL)).grade
    if grades < 1:
        return None
    doses = [
        replace(dose, perks=tuple([_richer(perk, grades) for perk in dose.perks])) for dose in payload.doses
    ]
    return replace(
        payload, hp=_raised(payload.hp, grades), fp=_raised(payload.fp, grades), doses=tuple(doses)
    )


def _raised(amount: int, quarters: int) -> int:
    return amount + quarters * divide(amount, 4)


def _richer(perk: Perk, grades: int) -> Perk:
    return replace(perk, amount=_raised(perk.amount, grades)) if perk.kind in (REGAIN_HP, REGAIN_FP) else perk


def _aimed(story: Story, table: Table, user: Fighter, item: Technique, payload: Payload) -> Payload | None:
    grades = max(0, act(story, table, user, Roll("Aim", AIM_ROLL)).grade)
    bought = _spend_aim(table, user, payload, grades) if grades else {}
    if grades < GREAT and "safe" not in bought and backfires(table, user, item, not grades):
        return None
    doses = [
        replace(dose, level=dose.level + bought.get("level", 0), turns=dose.turns + bought.get("turns", 0))
        for dose in payload.doses[:1]
    ]
    doses += payload.doses[1:]
    if bought.get("status", 0) == 2:
        options = [
            Option("status", "Add", "S56", name, name) for name, dose in NEW_STATUSES.items() if dose.is_bad()
        ]
        added = NEW_STATUSES[table.ask(Choice(user, DETAIL, "Which Status?", options)).target]
        doses.append(replace(added, turns=ADDED_TURNS))
    if bought.get("keep", 0) == 2:
        user.items.append(item)
        table.say(KEPT, user, item.name)
    strikes = [_raised(base, bought.get("damage", 0)) for base in payload.strikes]
    return replace(payload, strikes=tuple(strikes), doses=tuple(doses))


def _spend_aim(table: Table, user: Fighter, payload: Payload, points: int) -> dict[str, int]:
    slots = [Slot("safe", "No backfire", 1)] if points < GREAT else []
    slots += [Slot("damage", "A quarter more damage", points)] if payload.strikes else []
    slots += [Slot("level", "+1 level", points), Slot("turns", "+1 turn", points)] if payload.doses else []
    slots += [Slot("status", "Add a Status (takes 2)", 2, 2), Slot("keep", "Keep the Item (takes 2)", 2, 2)]
    usual = tactics.item_points(points, payload)
    option = Option("spend", "Spend", "S56", allotment=Allotment(points, slots, "S56"))
    return table.ask(
        Choice(user, DETAIL, "Spend a point for each Grade.", [option], Move("spend", shares=usual))
    ).shares
