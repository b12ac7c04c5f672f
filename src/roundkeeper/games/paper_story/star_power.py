"""Earning, passing and spending Star Power as actions."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.gm import leave_to_gm
from roundkeeper.engine.moves import Move
from roundkeeper.engine.options import Option
from roundkeeper.engine.questions import Choice, Topic
from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story import recovery, tactics
from roundkeeper.games.paper_story.checks import act, gain_sp
from roundkeeper.games.paper_story.costs import pay
from roundkeeper.games.paper_story.edition import edition_of
from roundkeeper.games.paper_story.rolls import Roll
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.terms import SP_USE, grade_name
from roundkeeper.games.paper_story.topics import DETAIL

_CHEER: Final = Topic("cheer", "Cheer", "S57")
_APPEAL: Final = Topic("appeal", "Appeal", "S57")
_SECOND_WIND: Final = Topic("second-wind", "Second Wind", "S17")
_IMPROVISE: Final = Topic("improvise", "Improvised Techniques", "S18", judged=True)

_CHEERS: Final = Event("S57", "{0} cheers {1} on.", success=True)
_APPEALS: Final = Event("S57", "{0} wins the crowd over.", success=True)
_FALLS_FLAT: Final = Event("S57", "{0}'s effort falls flat.")
_PASSES: Final = Event("S15", "{0} passes {2} SP to {1}.")
_WIND: Final = Event("S17", "{0} spends {2} SP on a Second Wind, and rolls {1}.", sides=6)
_IMPROVISES: Final = Event("S18", "{0} spends {1} SP to Improvise: {2}")


def cheer(story: Story, table: Table, who: Fighter, move: Move) -> bool:
    ally, for_sp = story.fighters[move.target], move.action == "cheer-sp"
    roll = Roll("Cheer", _CHEER, harder=who.cheers)
    roll.banks, roll.takes_magic = not for_sp or edition_of(story).cheer_earns, False
    grades = act(story, table, who, roll).grade
    who.cheers += 1
    table.say(_CHEERS if grades > 0 else _FALLS_FLAT, who, ally)
    if grades > 0 and for_sp:
        gain_sp(table, ally, 2 * grades)
    elif grades > 0:
        recovery.restore(table, ally, 2 * grades)
    return True


def appeal(story: Story, table: Table, who: Fighter, move: Move) -> bool:
    roll = Roll("Perform", _APPEAL, harder=who.appeals)
    roll.banks = roll.takes_magic = False
    grades = act(story, table, who, roll).grade
    who.appeals += 1
    table.say(_APPEALS if grades > 0 else _FALLS_FLAT, who)
    gain_sp(table, who, 2 * grades)
    return True


def pass_sp(story: Story, table: Table, who: Fighter, move: Move) -> bool:
    other = story.fighters[move.target]
    giver, taker = (who, other) if move.action == "give-sp" else (other, who)
    giver.sp -= move.amount
    taker.sp += move.amount
    table.say(_PASSES, giver, taker, move.amount)
    return False


def second_wind(story: Story, table: Table, who: Fighter, move: Move) -> bool:
    pay(who, SP_USE * move.amount, "SP")
    faces = table.roll(who, 2 * move.amount, 6, _SECOND_WIND)
    table.say(_WIND, who, faces, SP_USE * move.amount)
    for face in sorted(faces, reverse=True):
        options = [Option("hp", "HP", "S17"), Option("fp", "FP", "S17")]
        usual = options[int(tactics.takes_as_fp(who, face))].move()
        if table.ask(Choice(who, DETAIL, f"Take the {face} as HP or FP?", options, usual)).action == "hp":
            recovery.heal(table, who, face)
        else:
            recovery.restore(table, who, face)
    return True


def improvise(story: Story, table: Table, who: Fighter, move: Move) -> bool:
    size, spent = move.amount, SP_USE * move.amount
    pay(who, spent, "SP")
    table.say(_IMPROVISES, who, spent, move.text or "(not described)")
    traits = f"up to {size} positive and {size} negative traits"
    limits = f"a Tech Default set and {traits}, worth {spent // 2} FP at most"
    leave_to_gm(table, _IMPROVISE, f"{who.name} Improvises: {limits}. Both checks score {grade_name(size)}.")
    return True
