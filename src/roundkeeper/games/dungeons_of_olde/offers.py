"""The options of a go. What is of no use now, such as first aid with no patient, is left out."""

from roundkeeper.engine.advice import DONE, PASS
from roundkeeper.engine.gm import SOMETHING_ELSE, something_else_option
from roundkeeper.engine.moves import Refusal
from roundkeeper.engine.options import Destinations, Option
from roundkeeper.games.dungeons_of_olde import hands
from roundkeeper.games.dungeons_of_olde.actions import BLOCKING, GUIDANCE, POOL_KEYS, can_guide
from roundkeeper.games.dungeons_of_olde.arms import can_block
from roundkeeper.games.dungeons_of_olde.attack_offers import attack_options
from roundkeeper.games.dungeons_of_olde.catalogue import RESTRAINED, ROOTED, SELF, Deed
from roundkeeper.games.dungeons_of_olde.editions import (
    EDITIONS,
    FIRST_AID,
    GUIDE,
    PICK_UP,
    RECOVER,
    RESET_BY_HAND,
    SHIELD_BLOCK,
    SWAP,
    WITH_ADVANCED_TABLES,
)
from roundkeeper.games.dungeons_of_olde.health import is_bleeding, tending_challenge
from roundkeeper.games.dungeons_of_olde.magic import act_of, can_aim, drained, known_deeds
from roundkeeper.games.dungeons_of_olde.move_offers import act_option, clamber_options, walk_options
from roundkeeper.games.dungeons_of_olde.movement import MOVE, RUN, STEP
from roundkeeper.games.dungeons_of_olde.paths import in_reach, reachable
from roundkeeper.games.dungeons_of_olde.state import PRONE, UPRIGHT, Crisis, Fighter


def go_options(fight: Crisis, who: Fighter, begun: bool) -> list[Option]:
    options = attack_options(fight, who) + walk_options(fight, who)
    for deed in known_deeds(fight, who):
        options += _deed_options(fight, who, deed)
    options += _care_options(fight, who) + _gear_options(fight, who) + clamber_options(fight, who)
    return [
        *options,
        something_else_option(),
        Option(DONE, "Done for this turn", "D18", kind="Pass", note="until the Reset", aliases=["done"]),
        Option(PASS, "End this go" if begun else "Pass", "D16", kind="Pass", aliases=["end", "pass", "wait"]),
    ]


def _out_of_range(fight: Crisis, who: Fighter, target: Fighter, reach: int, rule: str) -> Refusal | None:
    if in_reach(fight, who.at, target.at, reach, who.span, target.span):
        return None
    return Refusal(
        rule, f"{target.name} is not {'adjacent' if reach == 1 else f'in sight within {reach} squares'}."
    )


def deed_option(fight: Crisis, who: Fighter, deed: Deed, target: Fighter) -> Option:
    names = ("", "") if deed.aim == SELF else (target.id, target.name)
    option = act_option(
        fight, who, act_of(fight, deed), "Spell" if deed.is_spell else "Item", names[0], names[1]
    )
    option.aliases = [f"{verb} {deed.name}" for verb in (["cast"] if deed.is_spell else ["use", "drink"])]
    if deed.power:
        option.cost += f", {deed.power} {fight.edition().pools[deed.pool]}"
    return option


def deed_refusal(fight: Crisis, who: Fighter, deed: Deed, target: Fighter) -> Refusal | None:
    """AP and range aside."""
    if deed.power > who.power[deed.pool]:
        return Refusal(
            "D36", f"{who.name} has only {who.power[deed.pool]} {fight.edition().pools[deed.pool]}."
        )
    only_heals = deed.heal is not None and not (deed.effect or deed.ends or deed.at_table or deed.many)
    if only_heals and target.side == who.side and target.hp >= target.sheet.hp and not is_bleeding(target):
        return Refusal("D45", f"{target.name} is unhurt.")
    return None


def _deed_options(fight: Crisis, who: Fighter, deed: Deed) -> list[Option]:
    options = []
    for target in fight.fighters.values():
        if can_aim(who, deed, target):
            option = deed_option(fight, who, deed, target)
            option.refusal = option.refusal or deed_refusal(fight, who, deed, target)
            option.refusal = option.refusal or _out_of_range(fight, who, target, deed.reach, option.rule)
            options.append(option)
    return options


def _care_options(fight: Crisis, who: Fighter) -> list[Option]:
    edition, options = fight.edition(), list[Option]()
    for patient in fight.fighters.values():
        if patient.in_play() and is_bleeding(patient) and patient.side == who.side:
            option = act_option(fight, who, edition.acts[FIRST_AID], "Care", patient.id, patient.name)
            option.note, option.aliases = (
                f"CR {tending_challenge(who, patient)}",
                ["aid", "stabilise", "stabilize"],
            )
            option.refusal = option.refusal or _out_of_range(fight, who, patient, 1, "D45")
            options.append(option)
        if GUIDE in edition.acts and can_guide(fight, who, patient):
            options += _guide_options(fight, who, patient)
    for pool in drained(fight, who, edition.recovers) if who.sheet.spells else []:
        options.append(
            act_option(fight, who, edition.acts[RECOVER], "Care", POOL_KEYS[pool], edition.pools[pool])
        )
    if SHIELD_BLOCK in edition.acts and can_block(fight, who):
        options.append(act_option(fight, who, edition.acts[SHIELD_BLOCK], "Care"))
        options[-1].note = f"Defense {BLOCKING:+} hand to hand until Reset"
    return options


def _guide_options(fight: Crisis, who: Fighter, ally: Fighter) -> list[Option]:
    act, options = fight.edition().acts[GUIDE], list[Option]()
    squares = [square for square, _ in reachable(fight, ally, 1)]
    if (
        ally.posture == UPRIGHT
        and not ally.hindrances & (ROOTED | RESTRAINED)
        and (squares or fight.grid is None)
    ):
        options.append(act_option(fight, who, act, "Care", ally.id, ally.name))
        options[0].destinations = (
            Destinations(squares, act.rule, "A guided step is one square.") if squares else None
        )
    for key, posture in GUIDANCE.items():
        if posture > ally.posture:
            options.append(act_option(fight, who, act, "Care", ally.id, ally.name))
            options[-1].action, options[-1].label = key, "Lay down" if posture == PRONE else "Sit down"
    return options


def _gear_options(fight: Crisis, who: Fighter) -> list[Option]:
    acts, options = fight.edition().acts, list[Option]()
    reset = hands.resetting(fight, who)
    if reset is not None:
        options.append(act_option(fight, who, reset, "Gear"))
        options[0].action, options[0].aliases = RESET_BY_HAND, ["reload", "load"]
    for name, key in hands.spare_keys(who).items():
        options.append(act_option(fight, who, acts[SWAP], "Gear", key, name))
        options[-1].aliases = ["swap", "draw"]
    lying = hands.at_hand(fight, who)
    return options + [act_option(fight, who, acts[PICK_UP], "Gear", one.id, one.weapon.name) for one in lying]


def own_keys() -> list[str]:
    """The actions of every edition, which no spell or item may share a key with."""
    editions = [*EDITIONS.values(), *WITH_ADVANCED_TABLES.values()]
    acts = [act.key for edition in editions for act in (*edition.attacks, *edition.acts.values())]
    return sorted({*acts, *GUIDANCE, MOVE, STEP, RUN, PASS, DONE, SOMETHING_ELSE, "bind-wounds"})
