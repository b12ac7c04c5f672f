"""The 2016 edition, and what 2017 and its advanced tables change."""

from dataclasses import replace
from typing import Final

from roundkeeper.engine.dice import Dice, parse_dice
from roundkeeper.engine.editions import revise
from roundkeeper.engine.events import Event
from roundkeeper.games.dungeons_of_olde.catalogue import (
    DAZED,
    DIVINITY,
    HIGHEST_STAT,
    MANA,
    RESTRAINED,
    ROOTED,
    Settings,
)
from roundkeeper.games.dungeons_of_olde.edition import (
    CLEAR,
    COUNT_DOWN,
    ONLY,
    REGAIN,
    RUNNING,
    SHAKE_OFF,
    STEPPING,
    WORK,
    Act,
    OldeEdition,
    Reaction,
)
from roundkeeper.games.dungeons_of_olde.skills import FENCING, FOREMAN, JOURNEYMAN, MASTER

MOST_AP_ON_MOVING: Final = 3
_MOST_AP_IN_A_ROUND: Final = 3

PLAIN_ATTACK: Final = "attack"
ALL_OUT: Final = "all-out-attack"
CAST: Final = "cast"
USE: Final = "use"
FIRST_AID: Final = "first-aid"
RECOVER: Final = "recover"
SWAP: Final = "swap"
PICK_UP: Final = "pick-up"
RESET_BY_HAND: Final = "reset"
RESET_BY_CRANK: Final = "crank"
GUIDE: Final = "guide"
CLIMB: Final = "climb"
LEAP: Final = "leap"
DROP: Final = "drop"
FLOP: Final = "flop"
RISE: Final = "rise"
STAND: Final = "stand"
SHIELD_BLOCK: Final = "shield-block"
PARRY: Final = "parry"
COUNTERATTACK: Final = "counterattack"
RIPOSTE: Final = "riposte"

_HELD: Final = ROOTED | RESTRAINED
_DEADLY_ARMS: Final = ("Axes", "Maces", "Swords", "Spears", FENCING)


def _dice(table: str) -> tuple[Dice, ...]:
    return tuple([parse_dice(text) for text in table.split()])


def _true_dice(count: int) -> tuple[Dice, ...]:
    """D49, with at least a d2 (D50)."""
    return tuple([Dice(((count, max(2, stat)),)) for stat in range(1, HIGHEST_STAT + 1)])


def _by_key(*acts: Act) -> dict[str, Act]:
    return {act.key: act for act in acts}


def _in_listed_pairs(freed: bool, gait: int, spent: int, act: Act) -> bool:
    """D24."""
    most = act.after_step if gait == STEPPING else act.after_run if gait == RUNNING else 0
    return not gait or (not freed and 0 < spent <= most)


def _within_three_ap(freed: bool, gait: int, spent: int, act: Act) -> bool:
    """D53."""
    return not spent or spent + act.cost <= _MOST_AP_IN_A_ROUND


_ATTACK: Final = Act(
    PLAIN_ATTACK, "Attack", "D22", 2, barred_by=RESTRAINED | DAZED, hand_to_hand=True, ranged=True
)
_RUSHED: Final = replace(_ATTACK, key="rushed-attack", label="Rushed Attack", cost=1, attack=-2, defense=-1)
_AIMED: Final = replace(_ATTACK, key="aimed-attack", label="Aimed Attack", cost=3, attack=1, defense=-1)
_ALL_OUT: Final = replace(
    _ATTACK,
    key=ALL_OUT,
    label="All-Out Attack",
    cost=3,
    only=True,
    ranged=False,
    attack=2,
    damage=4,
    defense=-3,
)
_IN_BOTH: Final = _by_key(
    Act(CAST, "Cast", "D36", 2, barred_by=DAZED),
    Act(USE, "Use", "D38", 3, True),
    Act(FIRST_AID, "First aid", "D45", 3, True),
    Act(SWAP, "Swap to", "D27", 1),
    Act(PICK_UP, "Pick up", "D27", 1),
    Act(RESET_BY_HAND, "Reset", "D43", 1),
    Act(RESET_BY_CRANK, "Reset", "D43", 3, True),
)

OF_2016: Final = OldeEdition(
    "2016",
    "Crisis Mode, with Reflexes and Running",
    (),
    # D9
    check_dice=_dice(
        "2d2-1 2d2 2d3 2d4 2d6-1 2d6 2d8-1 2d8 2d10-1 2d10 "
        "2d12-1 2d12 2d12+1 3d10-1 3d10 3d10+1 3d12-1 3d12 2d20-1 2d20"
    ),
    effect_dice=_dice(
        "1d2-1 1d2 1d3 1d4 1d4+1 1d6 1d6+1 1d8 1d8+1 1d10 "
        "1d10+1 1d12 1d12+1 2d6+1 2d8-1 2d8 2d8+1 3d6 3d6+1 1d20"
    ),
    all_dice_explode=True,
    challenges={"Trivial": 4, "Easy": 6, "Hard": 8, "Heroic": 10, "Superhuman": 12, "Impossible": 15},
    ranked_checks=False,
    points_for_help=1,
    pools=("Mana", "Divinity"),
    opens_with_reset=False,
    reset=(
        (Event("D3", "Step 1: until-Reset adjustments are cleared."), (CLEAR,)),
        (Event("D3", "Step 2: long-term effects count down."), (WORK, COUNT_DOWN, SHAKE_OFF)),
    ),
    setting_ap=Event("D4", "Step 3: AP are rolled afresh, and Free Steps turn green."),
    joins=_in_listed_pairs,
    joining_rule="D24",
    joining="Paid movement joins only some attacks, and never after Free Steps.",
    runs=True,
    attacks=(
        replace(_ATTACK, after_step=1),
        replace(_RUSHED, after_step=2, after_run=2),
        _AIMED,
        replace(_ALL_OUT, after_step=MOST_AP_ON_MOVING, after_run=MOST_AP_ON_MOVING),
    ),
    acts=_IN_BOTH
    | _by_key(
        Act(RECOVER, "Recover", "D22", ONLY, True, barred_by=0),
        Act(CLIMB, "Climb", "D22", 2, True, _HELD),
        Act(DROP, "Drop", "D27", 1),
        Act(RISE, "Rise", "D22", 1, True),
        Act(STAND, "Rise", "D22", 3, True),
    ),
    reflexes=(
        Reaction(SHIELD_BLOCK, "Shield Block", "D25", 1, against_shots=True),
        Reaction(PARRY, "Parry", "D25", 1, "Parry"),
        Reaction(COUNTERATTACK, "Counterattack", "D25", 1, "Counterattack"),
    ),
    responses=(Reaction(RIPOSTE, "Riposte", "D26", 1, "Riposte"),),
    recovery=1,
    recovers=(MANA,),
    own_spell_costs=True,
    own_item_costs=False,
    untrained_at_arms=0,
    skill_in_defense=False,
    heavy_shields_drag=False,
    piercing=(4, 7),
    criticals=False,
    called_shots=False,
    improvised_bonus=False,
    stunning_blows=False,
)

OF_2017: Final = revise(
    OF_2016,
    "2017",
    "the Core Rules, with skills and critical hits",
    check_dice=_true_dice(2),
    effect_dice=_true_dice(1),
    all_dice_explode=False,
    challenges={
        "Trivial": 3,
        "Easy": 6,
        "Moderate": 9,
        "Hard": 12,
        "Heroic": 15,
        "Superhuman": 18,
        "Godly": 21,
    },
    ranked_checks=True,
    points_for_help=2,
    pools=("Mana", "Faith"),
    opens_with_reset=True,
    reset=(
        (Event("D52", "Step 1: per-turn effects do their work."), (WORK,)),
        (Event("D52", "Step 2: temporary conditions and adjustments end."), (CLEAR, COUNT_DOWN)),
        (Event("D52", "Step 3: Checks are made against persistent conditions."), (SHAKE_OFF,)),
        (Event("D52", "Step 4: Mana or Faith returns."), (REGAIN,)),
    ),
    setting_ap=Event("D52", "Step 5: AP are rolled afresh, and Free Steps turn green."),
    joins=_within_three_ap,
    joining_rule="D53",
    joining="Movement and an action cost at most 3 AP in one Round.",
    runs=False,
    attacks=(replace(_ATTACK, rule="D54"),),
    acts=_IN_BOTH
    | _by_key(
        Act(RECOVER, "Recover", "D54", 3, True, barred_by=0),
        Act(SHIELD_BLOCK, "Shield Block", "D54", 2),
        Act(GUIDE, "Guide", "D59", 1),
        Act(CLIMB, "Climb", "D54", 2, barred_by=_HELD),
        Act(LEAP, "Leap", "D54", 1, barred_by=_HELD | DAZED),
        Act(DROP, "Drop", "D54", 1, barred_by=_HELD),
        Act(FLOP, "Flop", "D54", 0),
        Act(RISE, "Rise", "D54", 2, True, _HELD),
        Act(STAND, "Rise", "D54", 2, True, _HELD),
    ),
    reflexes=(),
    responses=(),
    recovery=2,
    recovers=(MANA, DIVINITY),
    own_spell_costs=False,
    untrained_at_arms=-2,
    skill_in_defense=True,
    heavy_shields_drag=True,
    piercing=(),
    criticals=True,
    improvised_bonus=True,
    stunning_blows=True,
)

_ADVANCED_2017: Final = replace(
    OF_2017,
    runs=True,
    attacks=(
        replace(_ATTACK, rule="D55", ranged=False),
        replace(_RUSHED, key="panic-attack", label="Panic Attack", rule="D55", ranged=False),
        replace(_ALL_OUT, rule="D55"),
        replace(_ATTACK, label="Shot", rule="D55", hand_to_hand=False, defense=-1),
        replace(_RUSHED, key="snapshot", label="Snapshot", rule="D55", hand_to_hand=False),
        replace(
            _AIMED,
            key="aimed-shot",
            label="Aimed Shot",
            rule="D55",
            hand_to_hand=False,
            defense=-3,
            house_bonus=True,
        ),
    ),
    acts={key: act for key, act in OF_2017.acts.items() if key != SHIELD_BLOCK}
    | _by_key(
        Act(CLIMB, "Climb", "D55", 2, barred_by=_HELD, tumbled=1),
        Act(DROP, "Drop", "D55", 1, barred_by=_HELD, tumbled=0),
        Act(RISE, "Rise", "D55", 1, barred_by=_HELD, tumbled=0),
        Act(STAND, "Rise", "D55", 3, True, _HELD, tumbled=1),
    ),
    reflexes=(
        Reaction(SHIELD_BLOCK, "Shield Block", "D55", 1, rank=JOURNEYMAN, by_skill=True),
        Reaction(PARRY, "Parry", "D55", 1, skills=_DEADLY_ARMS, rank=FOREMAN, by_skill=True),
        Reaction(COUNTERATTACK, "Counterattack", "D55", 2, skills=_DEADLY_ARMS, rank=MASTER),
    ),
    responses=(Reaction(RIPOSTE, "Riposte", "D55", 1, skills=(FENCING,), rank=JOURNEYMAN),),
    own_item_costs=True,
    called_shots=True,
)

EDITIONS: Final = {OF_2016.name: OF_2016, OF_2017.name: OF_2017}
WITH_ADVANCED_TABLES: Final = {OF_2017.name: _ADVANCED_2017}


def edition_under(settings: Settings) -> OldeEdition:
    if settings.advanced:
        return WITH_ADVANCED_TABLES[settings.edition]
    # Every rule comes here, and comparing names is quicker than looking one up.
    return OF_2016 if settings.edition == OF_2016.name else OF_2017
