"""Checks of Stats and skills: against a Challenge, against each other, and with help."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.questions import Topic
from roundkeeper.engine.table import Table
from roundkeeper.engine.words import counted
from roundkeeper.games.dungeons_of_olde.catalogue import (
    BRAWN,
    CHECKS,
    FINESSE,
    NERVE,
    PHYSICAL,
    STATS,
    TRACKS,
)
from roundkeeper.games.dungeons_of_olde.dice import FAILED, PASS_OR_FAIL, Contest, Roll, Side, fixed
from roundkeeper.games.dungeons_of_olde.skills import (
    ALERTNESS,
    AT_ARMS,
    COMMON,
    SKILLS,
    TRAINED_ONLY,
    TUMBLE,
    UNTRAINED,
    WITH_A_FIELD,
    family,
)
from roundkeeper.games.dungeons_of_olde.state import Crisis, Fighter

HARDINESS: Final = (BRAWN, NERVE)

_POINTS_A_RANK: Final = 3
_FULL_HELM: Final = -2

CHECK: Final = Topic("check", "Check", "D14")
_HELP: Final = Topic("help", "Helping", "D15")

_AGAINST: Final = Event("D14", "{0} gets {1} against CR {3}.")
_AGAINST_UNSEEN: Final = Event("D14", _AGAINST.text, gm_only=True)
_TOTALS: Final = Event("D14", "{0} gets {2} on the {1} check[[{3}]].")
_PASSES: Final = Event("D14", "{0} passes the {1} check: {2} against CR {3}{4}.", success=True)
_FAILS: Final = Event("D14", "{0} fails the {1} check: {2} against CR {3}{4}.")
_UNTRAINED: Final = Event("D14", "{0} fails the {1} check: it cannot be tried untrained.")
_OPPOSED: Final = Event("D14", "{0} gets {1} against {2}'s {3}.")
_PREVAILS: Final = Event("D14", "The Opposed Attempt goes to {0}.")
_HELPS: Final = Event("D15", "{0} helps {1}: {2} gives {3:+}.")


def has_shield(who: Fighter) -> bool:
    """It is slung while a bow, a crossbow or a sling is in hand (D35)."""
    shot = who.weapon.shot
    return bool(who.sheet.shield.name) and (shot is None or shot.thrown)


def shield_shortfall(who: Fighter) -> int:
    return who.short_of(who.sheet.shield.minimum) if has_shield(who) else 0


def check_adjustment(fight: Crisis, who: Fighter, stat: int) -> int:
    """What every Check of that Stat takes: conditions, and too heavy armor (D32) or shield (D57)."""
    adjustment = who.track(CHECKS)
    if stat <= FINESSE:
        adjustment += who.track(PHYSICAL)
        if fight.edition().heavy_shields_drag:
            adjustment -= shield_shortfall(who)
    return adjustment - who.short_of(who.sheet.armor.minimum) if stat == BRAWN else adjustment


def stat_roll(fight: Crisis, who: Fighter, stat: int, adjustment: int = 0) -> Roll:
    dice = fight.edition().check_dice[who.modified(stat) - 1]
    return Roll(dice, adjustment + check_adjustment(fight, who, stat), True)


def better_stat(fight: Crisis, who: Fighter, stats: tuple[int, ...]) -> int:
    """A point of a Stat is worth a point on the roll (D60)."""
    values = [who.modified(stat) + check_adjustment(fight, who, stat) for stat in stats]
    return stats[values.index(max(values))]


def arms_bonus(fight: Crisis, who: Fighter, skill: str) -> int:
    """D30, D56."""
    return who.sheet.skills.get(skill, fight.edition().untrained_at_arms)


def _skill_bonus(fight: Crisis, who: Fighter, skill: str) -> int:
    if skill in AT_ARMS:
        return arms_bonus(fight, who, skill)
    bonus = who.sheet.skills.get(skill, 0 if skill in COMMON else UNTRAINED)
    if skill == ALERTNESS and who.sheet.helm and fight.edition().piercing:
        return bonus + _FULL_HELM
    return bonus + balance(fight, who) if skill == TUMBLE else bonus


def balance(fight: Crisis, who: Fighter) -> int:
    """What a heavy shield takes off a Check to keep one's feet (D34), unless it tells on them all."""
    return 0 if fight.edition().heavy_shields_drag else -shield_shortfall(who)


def check_names(fight: Crisis) -> list[str]:
    """The Stats, the skills, and the fields that anyone present has learnt."""
    fields = {skill for who in fight.fighters.values() if who.present() for skill in who.sheet.skills}
    skills = {skill for skill in SKILLS if skill not in WITH_A_FIELD} | fields
    return [*[TRACKS[stat] for stat in STATS.values()], *sorted(skills)]


def can_try(fight: Crisis, who: Fighter, name: str) -> bool:
    if name in who.sheet.skills or family(name) not in TRAINED_ONLY:
        return True
    return name in AT_ARMS and not fight.edition().skill_in_defense


def stat_for(fight: Crisis, who: Fighter, name: str) -> int:
    stat = STATS.get(name.lower())
    return better_stat(fight, who, SKILLS[family(name)]) if stat is None else stat


def named_roll(fight: Crisis, who: Fighter, name: str, adjustment: int = 0) -> Roll:
    """The Check of one of the `check_names` that it `can_try`."""
    bonus = 0 if name.lower() in STATS else _skill_bonus(fight, who, name)
    return stat_roll(fight, who, stat_for(fight, who, name), adjustment + bonus)


def ranks(margin: int) -> int:
    """Of success, or below 0 of failure (D51)."""
    return 1 + margin // _POINTS_A_RANK if margin >= 0 else -1 - -margin // _POINTS_A_RANK


def passes(table: Table, who: Fighter, roll: Roll, challenge: int, why: Topic) -> bool:
    """A Check that the rules call for, of which only the passing matters."""
    told = _AGAINST if who.public() else _AGAINST_UNSEEN
    contest = Contest(Side(who, roll, why), Side(who, fixed(challenge), why), PASS_OR_FAIL, told)
    return table.check(who, contest, why) != FAILED


def attempt(fight: Crisis, table: Table, who: Fighter, name: str, challenge: int, adjustment: int = 0) -> int:
    """Gives the ranks of success or failure; or 0, and just tells the total, if there is no `challenge`."""
    edition = fight.edition()
    if not can_try(fight, who, name):
        table.say(_UNTRAINED, who, name)
        return -1
    total = named_roll(fight, who, name, adjustment).total(table, who, CHECK)
    if not challenge:
        met = [word for word, least in edition.challenges.items() if total >= least]
        table.say(_TOTALS, who, name, total, f": enough for {met[-1]}" if met else "")
        return 0
    earned = ranks(total - challenge)
    grade = f", {counted(abs(earned), 'rank')} of {'success' if earned > 0 else 'failure'}"
    table.say(_PASSES if earned > 0 else _FAILS, who, name, total, challenge, grade * edition.ranked_checks)
    return earned


def oppose(
    fight: Crisis, table: Table, who: Fighter, name: str, rival: Fighter, rivals: str, adjustment: int = 0
) -> bool:
    """Whether the one who attempts wins, as on a tie."""
    ours, theirs = named_roll(fight, who, name, adjustment), named_roll(fight, rival, rivals)
    contest = Contest(Side(who, ours, CHECK), Side(rival, theirs, CHECK), PASS_OR_FAIL, _OPPOSED)
    wins = table.check(who, contest, CHECK) != FAILED
    table.say(_PREVAILS, who if wins else rival)
    return wins


def help_with(fight: Crisis, table: Table, helper: Fighter, doer: Fighter, name: str) -> int:
    """The Adjustment that the doer's Check gains."""
    total = named_roll(fight, helper, name).total(table, helper, _HELP)
    over = total - doer.modified(stat_for(fight, doer, name))
    gain = 0 if over < 0 else 1 + over // fight.edition().points_for_help
    table.say(_HELPS, helper, doer, total, gain)
    return gain
