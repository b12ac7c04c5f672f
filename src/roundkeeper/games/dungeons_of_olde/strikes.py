"""The Attack roll against the Defense roll (D28), and what a hit does."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.questions import Topic
from roundkeeper.engine.squares import apart
from roundkeeper.engine.table import Table
from roundkeeper.games.dungeons_of_olde.arms import attack_roll, defense_roll, range_penalty, sight_penalty
from roundkeeper.games.dungeons_of_olde.criticals import MARGINS, land_hit, land_miss
from roundkeeper.games.dungeons_of_olde.dice import PASS_OR_FAIL, Contest, Roll, Side
from roundkeeper.games.dungeons_of_olde.state import Crisis, Fighter
from roundkeeper.games.dungeons_of_olde.wounding import Strike, wound

ATTACK_ROLL: Final = Topic("attack", "Attack", "D28")
ATTACK_BACK: Final = Topic("attack-back", "Attack out of turn", "D27", routine_by_post=True)
DEFENSE_ROLL: Final = Topic("defense", "Defense", "D28", routine_by_post=True)

TOTALS: Final = Event("D28", "Attack {1} against Defense {3}.")
_AGAINST_THE_HELPLESS: Final = Event("D44", "Attack {1} against CR {3}: {2} makes no Defense roll.")
_COVER: Final = Event("D41", "Walls hide some of {0}: {1:+} to the Attack roll.")
_RANGE: Final = Event("D42", "At {0:square|squares} the shot has {1:+} to the Attack roll.")
_HITS: Final = Event("D28", "{0} hits {1}.", success=True)
_HITS_BACK: Final = Event("D28", _HITS.text)
_MISSES: Final = Event("D28", "{0} misses {1}.")
_PIERCES: Final = Event("D33", "The blow finds a gap in {0}'s armor.")


def roll_to_hit(
    fight: Crisis,
    table: Table,
    attacker: Fighter,
    attack: Roll,
    target: Fighter,
    defense: Roll,
    margins: list[int],
) -> int:
    """Gives the greatest of the margins that is reached."""
    told = TOTALS if defense.pools else _AGAINST_THE_HELPLESS
    why = ATTACK_ROLL if attacker.id == fight.current or not fight.current else ATTACK_BACK
    contest = Contest(Side(attacker, attack, why), Side(target, defense, DEFENSE_ROLL), margins, told)
    margin = table.check(attacker, contest, why)
    # The odds of an action are those of its own attack, and not of one that answers it.
    table.say(
        _MISSES if margin < 0 else _HITS if attacker.id == fight.current else _HITS_BACK, attacker, target
    )
    return margin


def cover(fight: Crisis, table: Table, attacker: Fighter, target: Fighter) -> int:
    penalty = sight_penalty(fight, attacker, attacker.at, target)
    if penalty:
        table.say(_COVER, target, -penalty)
    return penalty


def resolve(fight: Crisis, table: Table, strike: Strike) -> None:
    attacker, target, use, edition = strike.attacker, strike.target, strike.use, fight.edition()
    gap = apart(attacker.at, target.at, attacker.span, target.span)
    for_range = range_penalty(use, gap, target)
    if for_range:
        table.say(_RANGE, gap, -for_range)
    attack = attack_roll(
        fight, attacker, use, strike.attack - for_range - cover(fight, table, attacker, target)
    )
    defense = defense_roll(fight, target, use.base_range > 0, strike.defense)
    if edition.criticals:
        margin = roll_to_hit(fight, table, attacker, attack, target, defense, MARGINS)
        if margin >= 0:
            land_hit(fight, table, strike, margin)
        elif defense.pools:
            land_miss(fight, table, strike, margin)
        return
    margins = (
        [0, edition.piercing[1 if target.sheet.helm else 0]] if target.sheet.armor.rating else PASS_OR_FAIL
    )
    margin = roll_to_hit(fight, table, attacker, attack, target, defense, margins)
    if margin > 0:
        table.say(_PIERCES, target)
    if margin >= 0:
        wound(fight, table, attacker, target, strike.rolled(fight, table), margin > 0)
