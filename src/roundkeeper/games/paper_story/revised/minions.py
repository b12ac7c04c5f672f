"""Minions by Tiers (S137, S138)."""

from typing import Final

from roundkeeper.engine.moves import Move
from roundkeeper.engine.options import Allotment, Amount, Option, Slot
from roundkeeper.engine.questions import Choice, Topic
from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story.minions import HP_A_POINT, room_for_minions, summon
from roundkeeper.games.paper_story.records import Minion, Sheet
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.terms import divide
from roundkeeper.games.paper_story.topics import DETAIL
from roundkeeper.games.paper_story.uses import Use

POINTS_A_TIER: Final = 5
HP_A_TIER: Final = 5

_DESIGN: Final = Topic("minion", "Designing minions", "S138", judged=True)


def summon_by_tiers(story: Story, table: Table, use: Use, copies: int, tiers: int) -> None:
    """A design's `grades` is its Tier, which each such minion both costs and scores."""
    user = story.fighters[use.user]
    room = room_for_minions(story, user)
    if not room:
        return
    designs = sorted([one for one in use.plan.minions if one.grades <= tiers], key=lambda one: -one.grades)
    designs = designs or [_ask_gm(table, user, tiers)]
    options = []
    for index, design in enumerate(designs):
        most = min(room, tiers // design.grades)
        option = Option("summon", "Summon", "S137", str(index + 1), f"{design.name} (Tier {design.grades})")
        option.amount = Amount(1, most, most, "minions", "S137")
        options.append(option)
    move = table.ask(Choice(user, DETAIL, f"Spend {tiers} Tiers on what?", options))
    design = designs[int(move.target) - 1]
    summon(story, table, use, copies, design, move.amount, design.grades)


def _ask_gm(table: Table, user: Fighter, tiers: int) -> Minion:
    """For a Technique with no design that this result pays for."""
    which = Option("tier", "Tier", "S137", amount=Amount(1, tiers, tiers, "Tiers each", "S137"))
    tier = table.ask(Choice(None, _DESIGN, f"Of which Tier are {user.name}'s minions?", [which])).amount
    points, most, hp = POINTS_A_TIER * tier, divide(tier, 2), HP_A_TIER * tier
    slots = [
        Slot("hp", f"HP: {HP_A_POINT} a point, up to {hp}", hp // HP_A_POINT),
        Slot("power", "Power", most),
        Slot("defense", "Defense", most),
    ]
    option = Option("build", "Build", "S138", allotment=Allotment(points, slots, "S138"))
    prompt = f"Each minion has {points} build points. Keep back any for its traits and Technique."
    usual = Move("build", shares={slot.key: slot.most for slot in slots})
    shares = table.ask(Choice(None, _DESIGN, prompt, [option], usual)).shares
    sheet = Sheet(
        max_hp=min(hp, 1 + HP_A_POINT * shares.get("hp", 0)),
        power=shares.get("power", 0),
        defense=shares.get("defense", 0),
        techniques=user.sheet.techniques[:1],
    )
    return Minion(f"{user.name}'s minion", 1, tier, sheet)
