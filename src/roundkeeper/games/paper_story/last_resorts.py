"""What a bot does when it has no good move: find a way, make itself useful, or run."""

from typing import Final

from roundkeeper.engine.moves import Move
from roundkeeper.engine.state import PARTY
from roundkeeper.games.paper_story.actions import grades_to_flee
from roundkeeper.games.paper_story.chances import chances_of
from roundkeeper.games.paper_story.compulsions import attack_on
from roundkeeper.games.paper_story.figures import Figure
from roundkeeper.games.paper_story.knacks import Knack
from roundkeeper.games.paper_story.lines import reach_refusal
from roundkeeper.games.paper_story.marks import Mark
from roundkeeper.games.paper_story.outlook import Outlook
from roundkeeper.games.paper_story.state import SURPRISE
from roundkeeper.games.paper_story.statuses import ailments
from roundkeeper.games.paper_story.terms import DEFENSE, SECURE

_WAIT: Final = Move("wait")
_GUARD: Final = Move("guard")
_TAKE_OFF: Final = Move("take-off")
_LAND: Final = Move("land")

_A_FAIR_CHANCE: Final = 10
_ROUNDS_OF_GRACE: Final = 3
_ROUNDS_A_POINT: Final = 2
"""A side that cannot attack holds on while Superguards or Statuses do a point of damage this often."""
_TOO_LONG: Final = 30


def should_run(outlook: Outlook) -> bool:
    """From a fight that is clearly lost, if there is a fair chance of getting away."""
    story, who, style = outlook.story, outlook.who, outlook.style
    runs = not style.reckless if who.is_player() else style.routs and who.side != PARTY
    if not (runs and story.round > 1 and who.damage_taken + int(outlook.has_fallen) and outlook.is_lost()):
        return False
    if not who.is_player():
        return True
    return chances_of(story, who, "Athletics").at_least(grades_to_flee(story, who)) >= _A_FAIR_CHANCE


def is_stuck(outlook: Outlook) -> bool:
    """Whether nobody on its side has a way to hurt the foes, and waiting is not wearing them down."""
    story, hurt = outlook.story, 0
    if not (outlook.foes and any(knack.strikes for knack in outlook.own.repertoire.ranked)):
        return False  # There is nobody to fight, or it was never meant to.
    for foe in outlook.foes:
        hurt += foe.who.damage_taken if outlook.who.is_player() or ailments(foe.who) else 0
        is_covered = foe.who.guard_defense or foe.who.level(SECURE) or foe.who.boost(DEFENSE) > 0
        if is_covered and story.round <= _TOO_LONG:
            return False
    if story.round <= min(_TOO_LONG, _ROUNDS_OF_GRACE + _ROUNDS_A_POINT * hurt):
        return False
    return has_only_items(outlook) and not any(
        _would_hurt(outlook, friend, friend.repertoire.knack(item))
        for friend in outlook.friends
        for item in friend.who.items
    )


def has_only_items(outlook: Outlook) -> bool:
    """Whether nobody on its side has any other way to hurt the foes."""
    for friend in outlook.friends:
        who = friend.who
        if not who.aloft and who.has("Fly") and any(foe.who.aloft for foe in outlook.foes):
            return False
        gifts = () if who.power_up is None else who.power_up.techniques
        for knack in friend.repertoire.ranked + [friend.repertoire.knack(gift) for gift in gifts]:
            if knack.technique.cost <= who.fp and _would_hurt(outlook, friend, knack):
                return False
    return True


def _would_hurt(outlook: Outlook, friend: Figure, knack: Knack) -> bool:
    story, who = outlook.story, friend.who
    for foe in outlook.foes if knack.hostile and knack.strikes else []:
        if reach_refusal(story, who, knack.plan, foe.who) is None and (
            Mark(outlook, foe).worth_of(knack, knack.outcomes(story, who, 0, True)) > 0
        ):
            return True
    return False


def fall_back(outlook: Outlook) -> Move:
    story, who = outlook.story, outlook.who
    if story.compelled:
        attack = attack_on(story, who, story.fighters[story.compelled])
        return _WAIT if attack is None or story.stage == SURPRISE else Move(attack.key, story.compelled)
    if story.stage == SURPRISE:
        return _WAIT
    rises = who.has("Fly") or any(foe.who.aloft for foe in outlook.foes)
    if who.aloft != rises and who.can_rise() and not {"take-off", "land"} & set(story.free_actions):
        return _TAKE_OFF if rises else _LAND
    if not who.is_player():
        return _WAIT
    return cheer(outlook) or (_WAIT if who.defended or who.braced else _GUARD)


def cheer(outlook: Outlook) -> Move | None:
    """For a friend who lacks only the FP."""
    who = outlook.who
    if chances_of(outlook.story, who, "Cheer").at_least(who.cheers + 1) < _A_FAIR_CHANCE:
        return None
    for friend in outlook.friends:
        ally = friend.who
        for knack in friend.repertoire.ranked if ally is not who and ally.is_player() else []:
            short = ally.fp < knack.technique.cost <= ally.sheet.max_fp and knack.plan.currency == "FP"
            if short and _would_hurt(outlook, friend, knack):
                return Move("cheer", ally.id)
    return None
