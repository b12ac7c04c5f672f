"""Summoning minions."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.limits import MOST_COMBATANTS
from roundkeeper.engine.moves import Move
from roundkeeper.engine.options import Allotment, Amount, Option, Slot
from roundkeeper.engine.questions import Choice, Topic
from roundkeeper.engine.table import Table
from roundkeeper.engine.words import identity, slug
from roundkeeper.games.paper_story.lines import place_in
from roundkeeper.games.paper_story.perks import refresh
from roundkeeper.games.paper_story.records import Dose, Minion, Sheet
from roundkeeper.games.paper_story.state import Fighter, Status, Story
from roundkeeper.games.paper_story.terms import SUMMONED
from roundkeeper.games.paper_story.topics import DETAIL
from roundkeeper.games.paper_story.uses import Hit, Use

POINTS_A_GRADE: Final = 5
HP_A_POINT: Final = 2
QUALITY_PRICE: Final = 2
"""In points, of 1 Power, 1 Defense or a Personal Trait."""

_DESIGN: Final = Topic("minion", "Designing minions", "S43", judged=True)
_SUMMONS: Final = Event("S43", "{0} summons {1}, for {2:round|rounds} after this one.")


def room_for_minions(story: Story, user: Fighter) -> int:
    return max(0, MOST_COMBATANTS - len(story.fighters)) if user.in_line() else 0


def summon_for_points(story: Story, table: Table, use: Use, copies: int, grades: int) -> None:
    user = story.fighters[use.user]
    room = room_for_minions(story, user)
    if not room:
        return
    designs = [design for design in use.plan.minions if design.grades <= grades]
    design = _choose(table, user, designs) if designs else _ask_gm(table, user, min(copies, room), grades)
    summon(story, table, use, copies, design, min(design.count, room), grades)


def summon(
    story: Story, table: Table, use: Use, copies: int, design: Minion, count: int, grades: int
) -> None:
    """They become the Technique's targets, and so get its other effects."""
    user = story.fighters[use.user]
    assert design.sheet is not None
    place, rounds = _place(story, table, user, design), max(1, copies + use.plan.lengthen)
    for _ in range(count):
        minion = Fighter(
            side=user.side, sheet=design.sheet, group=user.group, camp=user.camp, hp=design.sheet.max_hp
        )
        _christen(story, minion, design.name)
        minion.minion_grade, minion.had_turn = grades, True
        minion.statuses.append(Status(Dose(SUMMONED), 1, rounds))
        refresh(minion)
        minion.aloft = minion.can_rise()
        story.fighters[minion.id] = minion
        story.group(user.group).members.insert(place + len(use.hits), minion.id)
        use.hits.append(Hit(minion.id, landed=True))
        table.say(_SUMMONS, user, minion, rounds)


def _choose(table: Table, user: Fighter, designs: list[Minion]) -> Minion:
    designs = sorted(designs, key=lambda design: -design.grades)
    options = [
        Option("summon", "Summon", "S43", str(index + 1), f"{design.name} x{design.count}")
        for index, design in enumerate(designs)
    ]
    return designs[int(table.ask(Choice(user, DETAIL, "Summon what?", options)).target) - 1]


def _place(story: Story, table: Table, user: Fighter, design: Minion) -> int:
    line = story.line(user)
    options = [Option("ahead", "Ahead of", "S43", who.id, who.name) for who in line]
    options.append(Option("back", "At the back", "S43"))
    usual = options[0 if design.in_front else -1].move()
    move = table.ask(Choice(user, DETAIL, "Where do they stand?", options, usual))
    return place_in(line, story.fighters[move.target]) if move.target else len(line)


def _ask_gm(table: Table, user: Fighter, most: int, grades: int) -> Minion:
    """For a Technique with no design that this result pays for."""
    how_many = Option("summon", "Summon", "S43", amount=Amount(1, most, 1, "minions", "S43"))
    count = table.ask(Choice(None, _DESIGN, f"How many minions does {user.name} summon?", [how_many])).amount
    points = POINTS_A_GRADE * grades // count
    slots = [
        Slot("hp", f"HP: {HP_A_POINT} a point", points),
        Slot("power", f"Power: {QUALITY_PRICE} points each", points),
        Slot("defense", f"Defense: {QUALITY_PRICE} points each", points),
    ]
    option = Option("build", "Build", "S43", allotment=Allotment(points, slots, "S43"))
    on_power = points // (2 * QUALITY_PRICE) * QUALITY_PRICE
    usual = Move("build", shares={"power": on_power, "hp": points - on_power})
    prompt = f"Each minion has {points} build points. Keep back any for its traits and Technique."
    shares = table.ask(Choice(None, _DESIGN, prompt, [option], usual)).shares
    sheet = Sheet(
        max_hp=1 + HP_A_POINT * shares.get("hp", 0),
        power=shares.get("power", 0) // QUALITY_PRICE,
        defense=shares.get("defense", 0) // QUALITY_PRICE,
        techniques=user.sheet.techniques[:1],
    )
    return Minion(f"{user.name}'s minion", count, grades, sheet)


def _christen(story: Story, minion: Fighter, base_name: str) -> None:
    number = 1
    names = [identity(who.name) for who in story.fighters.values()]
    while slug(f"{base_name} {number}") in story.fighters or identity(f"{base_name} {number}") in names:
        number += 1
    minion.base_name, minion.name = base_name, f"{base_name} {number}"
    minion.id = slug(minion.name)
