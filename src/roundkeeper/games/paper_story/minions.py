"""Summoning minions."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.limits import MOST_COMBATANTS
from roundkeeper.engine.moves import Move
from roundkeeper.engine.options import Allotment, Amount, Option, Slot
from roundkeeper.engine.questions import Choice, Topic
from roundkeeper.engine.table import Table
from roundkeeper.engine.words import slug
from roundkeeper.games.paper_story.lines import join_line
from roundkeeper.games.paper_story.perks import refresh
from roundkeeper.games.paper_story.records import Dose, Sheet
from roundkeeper.games.paper_story.state import Fighter, Status, Story
from roundkeeper.games.paper_story.terms import SUMMONED
from roundkeeper.games.paper_story.uses import Hit, Use

_POINTS_A_GRADE: Final = 5
_DESIGN: Final = Topic("minion", "Designing minions", "S43", judged=True)
_SUMMONS: Final = Event("S43", "{0} summons {1}, for {2:round|rounds} after this one.")


def summon(story: Story, table: Table, use: Use, copies: int, grades: int) -> None:
    """The GM designs them. They become the Technique's targets, and so get its other effects."""
    user = story.fighters[use.user]
    most = min(copies, MOST_COMBATANTS - len(story.fighters))
    if most < 1 or not user.in_line():
        return
    how_many = Option("summon", "Summon", "S43", amount=Amount(1, most, 1, "minions", "S43"))
    count = table.ask(Choice(None, _DESIGN, f"How many minions does {user.name} summon?", [how_many])).amount
    sheet = _design(table, user, _POINTS_A_GRADE * grades // count)
    rounds = max(1, copies + use.plan.lengthen)
    for _ in range(count):
        minion = Fighter(side=user.side, sheet=sheet, group=user.group, camp=user.camp, hp=sheet.max_hp)
        _christen(story, minion, f"{user.name}'s minion")
        minion.minion_grade, minion.had_turn = grades, True
        minion.statuses.append(Status(Dose(SUMMONED), 1, rounds))
        refresh(minion)
        story.fighters[minion.id] = minion
        join_line(story, minion)
        use.hits.append(Hit(minion.id, landed=True))
        table.say(_SUMMONS, user, minion, rounds)


def _design(table: Table, user: Fighter, points: int) -> Sheet:
    slots = [
        Slot("hp", "HP: 2 a point", points),
        Slot("power", "Power: 2 points each", points),
        Slot("defense", "Defense: 2 points each", points),
    ]
    option = Option("build", "Build", "S43", allotment=Allotment(points, slots, "S43"))
    on_power = points // 4 * 2
    usual = Move("build", shares={"power": on_power, "hp": points - on_power})
    prompt = f"Each minion has {points} build points. Keep back any for its traits and Technique."
    shares = table.ask(Choice(None, _DESIGN, prompt, [option], usual)).shares
    return Sheet(
        max_hp=1 + 2 * shares.get("hp", 0),
        power=shares.get("power", 0) // 2,
        defense=shares.get("defense", 0) // 2,
        techniques=user.sheet.techniques[:1],
    )


def _christen(story: Story, minion: Fighter, base_name: str) -> None:
    number = 1
    while slug(f"{base_name} {number}") in story.fighters:
        number += 1
    minion.base_name, minion.name = base_name, f"{base_name} {number}"
    minion.id = slug(minion.name)
