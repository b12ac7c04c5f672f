"""What the margin of an attack does, where an edition has critical hits and misses (D58)."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.moves import Move
from roundkeeper.engine.options import Option
from roundkeeper.engine.questions import Choice, Question, Topic
from roundkeeper.engine.state import PARTY
from roundkeeper.engine.table import Table
from roundkeeper.games.dungeons_of_olde.arms import blow
from roundkeeper.games.dungeons_of_olde.catalogue import BRAWN, DEFENSE
from roundkeeper.games.dungeons_of_olde.conditions import begin_effect, lower
from roundkeeper.games.dungeons_of_olde.hands import break_weapon, disarm
from roundkeeper.games.dungeons_of_olde.health import match_hp
from roundkeeper.games.dungeons_of_olde.paths import in_reach
from roundkeeper.games.dungeons_of_olde.state import PHASES, PRONE, Crisis, Fighter
from roundkeeper.games.dungeons_of_olde.wounding import Strike, wound

_SOLID: Final = 3
_CRITICAL: Final = 6
_LEGENDARY: Final = 9
_NEAR_MISS: Final = -2
_CLEAN_MISS: Final = -5
_CRITICAL_MISS: Final = -8
MARGINS: Final = [_CRITICAL_MISS, _CLEAN_MISS, _NEAR_MISS, 0, _SOLID, _CRITICAL, _LEGENDARY]
"""The least of each row of the table."""
_EXTRA: Final = 2

FUMBLE: Final = Topic("fumble", "What a critical miss does", "D58", routine_by_post=True, foreseen=True)
CALLED_SHOT: Final = Topic(
    "called-shot", "What a critical hit does", "D58", routine_by_post=True, foreseen=True
)
_CONSENT: Final = Topic("slaying", "Slaying outright", "D58", foreseen=True)

_IT_IS: Final = Event("D58", "It is a {0}.")
_EARNS: Final = Event("D58", "{0} earns {1} CP.")
_TRIPS: Final = Event("D58", "{0} falls prone.")
_STRIKES_BACK: Final = Event("D58", "{0} strikes {1} through the opening.")

_LABELS: Final = {
    "damage": "Extra damage",
    "stumble": "Stumble: -2 Defense until Reset",
    "dazzle": "Blind until Reset",
    "disarm": "Drop the weapon",
    "trip": "Fall prone",
    "blind": "Blind for the fight",
    "lame": "Lame for the fight",
    "break": "Break the weapon",
    "slay": "Slay outright",
    "strike-back": "Take the defender's weapon damage",
}
_CALLED: Final = {
    _SOLID: ["stumble"],
    _CRITICAL: ["dazzle", "disarm", "trip"],
    _LEGENDARY: ["blind", "lame", "break", "slay"],
}


def land_hit(fight: Crisis, table: Table, strike: Strike, margin: int) -> None:
    attacker, target = strike.attacker, strike.target
    outcome = "damage"
    if margin:
        table.say(
            _IT_IS,
            f"{'solid' if margin == _SOLID else 'critical' if margin == _CRITICAL else 'legendary'} hit",
        )
        _award(table, strike, margin // _SOLID - 1)
        if fight.edition().called_shots and not target.down:
            outcome = _call_shot(table, strike, margin)
    if outcome == "damage":
        _deal(fight, table, strike, margin)
        return
    if outcome != "slay":
        _deal(fight, table, strike, 0)
    if not target.dead:
        _inflict(fight, table, outcome, target, attacker)


def _deal(fight: Crisis, table: Table, strike: Strike, margin: int) -> None:
    attacker, target = strike.attacker, strike.target
    if strike.use.stat == BRAWN:
        dealt = strike.maximum(fight) if margin >= _CRITICAL else strike.rolled(fight, table)
        wound(
            fight,
            table,
            attacker,
            target,
            2 * dealt if margin == _LEGENDARY else dealt + _EXTRA * (margin > 0),
            False,
        )
    else:
        dealt = strike.maximum(fight) if margin == _LEGENDARY else strike.rolled(fight, table)
        wound(fight, table, attacker, target, dealt, margin >= _CRITICAL, _EXTRA if margin == _SOLID else 0)


def _call_shot(table: Table, strike: Strike, margin: int) -> str:
    attacker, target = strike.attacker, strike.target
    prompt = f"{attacker.name} may give up the extra damage for something else that befalls {target.name}."
    outcome = _pick(table, attacker, CALLED_SHOT, prompt, ["damage", *_open_to(target, _CALLED[margin])])
    if outcome != "slay":
        return outcome
    options = [
        Option("allow", "Allow", "D58", aliases=["yes"]),
        Option("refuse", "Refuse", "D58", aliases=["no"]),
    ]
    consent = table.ask(Choice(None, _CONSENT, f"May {attacker.name} slay {target.name} outright?", options))
    return outcome if consent.action == "allow" else "damage"


def land_miss(fight: Crisis, table: Table, strike: Strike, margin: int) -> None:
    attacker, target = strike.attacker, strike.target
    if margin == _NEAR_MISS:
        return
    if margin == _CLEAN_MISS:
        table.say(_IT_IS, "clean miss")
        _inflict(fight, table, "stumble", attacker, target)
        return
    critical = margin == _CRITICAL_MISS
    table.say(_IT_IS, "critical miss" if critical else "disastrous miss")
    _award(table, strike, 1 if critical else 2)
    outcomes = _open_to(attacker, ["disarm", "trip"] if critical else ["break"])
    if not critical and in_reach(
        fight, target.at, attacker.at, blow(fight, target).reach, target.span, attacker.span
    ):
        outcomes.append("strike-back")
    if outcomes:
        outcome = _pick(table, None, FUMBLE, f"What befalls {attacker.name}?", outcomes)
        _inflict(fight, table, outcome, attacker, target)


def _open_to(victim: Fighter, outcomes: list[str]) -> list[str]:
    barred = ["disarm", "break"] * victim.weapon.natural + ["trip"] * (victim.posture == PRONE)
    return [outcome for outcome in outcomes if outcome not in barred]


class _OutcomeQuestion(Question):
    def __init__(self, who: Fighter | None, topic: Topic, prompt: str, outcomes: list[str]) -> None:
        super().__init__(who, topic)
        self.text = prompt
        self.outcomes = outcomes

    def prompt(self) -> str:
        return self.text

    def options(self) -> list[Option]:
        return [Option(one, _LABELS[one], "D58") for one in self.outcomes]

    def suggest(self) -> Move:
        return Move(self.outcomes[0])


def _pick(table: Table, who: Fighter | None, topic: Topic, prompt: str, outcomes: list[str]) -> str:
    return table.ask(_OutcomeQuestion(who, topic, prompt, outcomes)).action


def _award(table: Table, strike: Strike, points: int) -> None:
    for who in (strike.attacker, strike.target):
        if points and who.side == PARTY:
            who.cp_earned += points
            table.say(_EARNS, who, points)


def _inflict(fight: Crisis, table: Table, outcome: str, victim: Fighter, other: Fighter) -> None:
    if outcome == "stumble":
        PHASES.adjust(table, victim, DEFENSE, -_EXTRA)
    elif outcome == "disarm":
        disarm(fight, table, victim)
    elif outcome == "break":
        break_weapon(table, victim)
    elif outcome == "trip":
        lower(victim, PRONE)
        table.say(_TRIPS, victim)
    elif outcome == "strike-back":
        table.say(_STRIKES_BACK, other, victim)
        wound(
            fight,
            table,
            other,
            victim,
            Strike(other, victim, blow(fight, other), 0).rolled(fight, table),
            False,
        )
    elif outcome == "slay":
        victim.hp = -victim.sheet.hp
        match_hp(fight, table, victim)
    else:
        condition = fight.catalogue.effects["Slowed" if outcome == "lame" else "Blinded"]
        begin_effect(table, victim, condition, 1 if outcome == "dazzle" else 0)
