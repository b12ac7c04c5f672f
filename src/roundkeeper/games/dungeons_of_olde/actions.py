"""The actions that are neither attacks, spells, items nor movements."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.moves import Move
from roundkeeper.engine.squares import square_name
from roundkeeper.engine.table import Table
from roundkeeper.games.dungeons_of_olde import hands
from roundkeeper.games.dungeons_of_olde.budget import pay_for_action
from roundkeeper.games.dungeons_of_olde.catalogue import GUARD, STUNNED
from roundkeeper.games.dungeons_of_olde.conditions import lower
from roundkeeper.games.dungeons_of_olde.editions import (
    FIRST_AID,
    FLOP,
    GUIDE,
    PICK_UP,
    RECOVER,
    RESET_BY_HAND,
    RISE,
    SHIELD_BLOCK,
    SWAP,
)
from roundkeeper.games.dungeons_of_olde.health import give_first_aid
from roundkeeper.games.dungeons_of_olde.magic import regain
from roundkeeper.games.dungeons_of_olde.movement import clamber, drop, rising
from roundkeeper.games.dungeons_of_olde.paths import in_reach
from roundkeeper.games.dungeons_of_olde.state import KNEELING, PHASES, PRONE, Crisis, Fighter

GUIDANCE: Final = {"guide-down": PRONE, "guide-to-sit": KNEELING}
POOL_KEYS: Final = ["mana", "divinity"]
BLOCKING: Final = 2

_AIDS: Final = Event("D45", "{0} gives {1} first aid for {2} AP.")
_GUIDES: Final = Event("D59", "{0} guides {1} {2} for {3} AP.")
_BLOCKS: Final = Event("D54", "{0} sets a Shield Block for {1} AP.")


def can_guide(fight: Crisis, who: Fighter, ally: Fighter) -> bool:
    is_stunned = bool(ally.hindrances & STUNNED) and ally.standing()
    return is_stunned and ally.side == who.side and in_reach(fight, who.at, ally.at, 1, who.span, ally.span)


def take_action(fight: Crisis, table: Table, who: Fighter, move: Move) -> None:
    key, acts = move.action, fight.edition().acts
    reset = hands.resetting(fight, who)
    if key == SWAP:
        hands.swap(fight, table, who, move.target)
    elif key == PICK_UP:
        hands.pick_up(fight, table, who, move.target)
    elif key == RESET_BY_HAND and reset is not None:
        hands.reset_crossbow(fight, table, who, reset)
    elif key == FIRST_AID:
        patient = fight.fighters[move.target]
        table.say(_AIDS, who, patient, pay_for_action(fight, who, acts[key]))
        give_first_aid(fight, table, who, patient)
    elif key == RECOVER:
        table.say(
            Event(acts[key].rule, "{0} Recovers for {1} AP."), who, pay_for_action(fight, who, acts[key])
        )
        regain(fight, table, who, POOL_KEYS.index(move.target), fight.edition().recovery, acts[key].rule)
    elif key == SHIELD_BLOCK:
        table.say(_BLOCKS, who, pay_for_action(fight, who, acts[key]))
        PHASES.adjust(table, who, GUARD, BLOCKING)
    elif key == FLOP:
        drop(table, who, acts[key], move.target, pay_for_action(fight, who, acts[key]))
    elif key == GUIDE or key in GUIDANCE:
        _guide(fight, table, who, move)
    else:
        clamber(fight, table, who, rising(fight, who) if key == RISE else acts[key], move)


def _guide(fight: Crisis, table: Table, who: Fighter, move: Move) -> None:
    ally, cost = fight.fighters[move.target], pay_for_action(fight, who, fight.edition().acts[GUIDE])
    if move.action == GUIDE:
        ally.at = move.square
        table.say(_GUIDES, who, ally, "a step" if fight.grid is None else f"to {square_name(ally.at)}", cost)
    else:
        lower(ally, GUIDANCE[move.action])
        table.say(_GUIDES, who, ally, "to lie down" if ally.posture == PRONE else "to sit", cost)
