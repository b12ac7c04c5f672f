"""Reflexes (D25), which answer an attack before it is rolled, and Responses (D26), which follow it."""

from typing import Final

from roundkeeper.engine.advice import STYLES, USUAL
from roundkeeper.engine.events import Event
from roundkeeper.engine.moves import Move
from roundkeeper.engine.options import Option
from roundkeeper.engine.questions import Question, Topic
from roundkeeper.engine.table import Table
from roundkeeper.games.dungeons_of_olde.arms import attack_roll, blow, shield_skill
from roundkeeper.games.dungeons_of_olde.budget import spend
from roundkeeper.games.dungeons_of_olde.catalogue import ATTACK, BRAWN, DAZED, FINESSE, Use
from roundkeeper.games.dungeons_of_olde.checks import arms_bonus, has_shield, stat_roll
from roundkeeper.games.dungeons_of_olde.dice import FAILED, PASS_OR_FAIL, Contest, Roll, Side
from roundkeeper.games.dungeons_of_olde.edition import Reaction
from roundkeeper.games.dungeons_of_olde.editions import COUNTERATTACK, PARRY, RIPOSTE, SHIELD_BLOCK
from roundkeeper.games.dungeons_of_olde.paths import in_reach
from roundkeeper.games.dungeons_of_olde.reflexes import choose_reaction
from roundkeeper.games.dungeons_of_olde.state import PHASES, Crisis, Fighter
from roundkeeper.games.dungeons_of_olde.strikes import resolve
from roundkeeper.games.dungeons_of_olde.wounding import Strike

NOTHING: Final = "nothing"
STOPPED: Final = -1
_PENALTY: Final = -2
_DO_NOTHING: Final = Move(NOTHING)

REFLEX: Final = Topic("reflex", "A Reflex against an attack", "D25", routine_by_post=True, foreseen=True)
RESPONSE: Final = Topic("response", "A Response after an attack", "D26", routine_by_post=True)
REFLEX_ROLL: Final = Topic("reflex-roll", "Reflex contest", "D25", routine_by_post=True)

_TRIES: Final = Event("D25", "{0} tries a {1} for {2} AP.")
_CONTEST: Final = Event("D25", "{0} gets {1} against {2}'s {3}.")
_TOO_SLOW: Final = Event("D25", "{0} is too slow.")
_BLOCKS: Final = Event("D25", "{0} gets the shield up: its bonus is doubled.")
_PARRIES: Final = Event("D25", "{0} parries the attack.")
_STRIKES_FIRST: Final = Event("D25", "{0} strikes first.")
_CANCELLED: Final = Event("D27", "{0}'s attack never lands.")
_RIPOSTES: Final = Event("D26", "{0} ripostes for {1} AP.")


def has_reaction(fight: Crisis, who: Fighter, reaction: Reaction) -> bool:
    """Whether it has what that takes, AP aside."""
    if reaction.key == SHIELD_BLOCK:
        return has_shield(who) and (reaction.rank < 0 or shield_skill(fight, who) >= reaction.rank)
    if reaction.ability:
        return reaction.ability in who.sheet.abilities
    skill = blow(fight, who).skill
    return skill in reaction.skills and arms_bonus(fight, who, skill) >= reaction.rank


def open_to(
    fight: Crisis, who: Fighter, attacker: Fighter, ranged: bool, reactions: tuple[Reaction, ...]
) -> list[Reaction]:
    """D27."""
    found: list[Reaction] = []
    if who.ap > 0 and not who.is_helpless() and who.present():
        for reaction in reactions:
            if (
                reaction.cost <= who.ap
                and (reaction.against_shots or not ranged)
                and has_reaction(fight, who, reaction)
                and (reaction.key not in (COUNTERATTACK, RIPOSTE) or _can_strike(fight, who, attacker))
            ):
                found.append(reaction)
    return found


def _can_strike(fight: Crisis, who: Fighter, attacker: Fighter) -> bool:
    reach = blow(fight, who).reach
    return (
        attacker.standing()
        and not who.hindrances & DAZED
        and in_reach(fight, who.at, attacker.at, reach, who.span, attacker.span)
    )


class ReactionQuestion(Question):
    def __init__(
        self,
        fight: Crisis,
        topic: Topic,
        defender: Fighter,
        attacker: Fighter,
        reactions: list[Reaction],
        hp_lost: int = 0,
    ) -> None:
        super().__init__(defender, topic)
        self.fight = fight
        self.defender = defender
        self.attacker = attacker
        self.reactions = reactions
        self.hp_lost = hp_lost

    def prompt(self) -> str:
        deed, answer = ("attacks", "A Reflex") if self.topic is REFLEX else ("has attacked", "A Response")
        return f"{self.attacker.name} {deed} {self.defender.name}, who has {self.defender.ap} AP. {answer}?"

    def options(self) -> list[Option]:
        notes = {
            SHIELD_BLOCK: f"{self.defender.sheet.shield.rating:+} more Defense",
            PARRY: f"stops it; Attack {_PENALTY} until Reset",
            COUNTERATTACK: f"strike first, at {_PENALTY}",
            RIPOSTE: f"strike back, at -{self.hp_lost}" if self.hp_lost else "strike back",
        }
        options = [
            Option(one.key, one.label, one.rule, cost=f"{one.cost} AP: {notes[one.key]}")
            for one in self.reactions
        ]
        label = "No Reflex" if self.topic is REFLEX else "No Response"
        return [*options, Option(NOTHING, label, self.topic.rule, aliases=["no", "none", "pass"])]

    def suggest(self) -> Move:
        return self.suggest_as(USUAL)

    def suggest_as(self, style: str) -> Move:
        me, attacker = self.defender, self.attacker
        best = choose_reaction(self.fight, me, STYLES[style], attacker, self.reactions, self.hp_lost)
        return _DO_NOTHING if best is None else Move(best.key)


def _ask(table: Table, question: ReactionQuestion) -> Reaction | None:
    key = table.ask(question).action
    for reaction in question.reactions:
        if reaction.key == key:
            return reaction
    return None


def meet_with_reflex(fight: Crisis, table: Table, attacker: Fighter, target: Fighter, use: Use | None) -> int:
    """Gives what is added to the Defense roll, or `STOPPED`. A spell has no `use`, and counts as a shot."""
    reflexes = open_to(fight, target, attacker, use is None or use.base_range > 0, fight.edition().reflexes)
    reflex = _ask(table, ReactionQuestion(fight, REFLEX, target, attacker, reflexes)) if reflexes else None
    if reflex is None:
        return 0
    spend(fight, target, reflex.cost)
    table.say(_TRIES, target, reflex.label, reflex.cost)
    quick = _is_quick_enough(fight, table, attacker, target, use, reflex)
    if reflex.key == PARRY:
        PHASES.adjust(table, target, ATTACK, _PENALTY)
    if not quick:
        table.say(_TOO_SLOW, target)
        return 0
    if reflex.key == SHIELD_BLOCK:
        table.say(_BLOCKS, target)
        return target.sheet.shield.rating
    if reflex.key == PARRY:
        table.say(_PARRIES, target)
        return STOPPED
    return _counterattack(fight, table, attacker, target)


def _is_quick_enough(
    fight: Crisis, table: Table, attacker: Fighter, target: Fighter, use: Use | None, reflex: Reaction
) -> bool:
    ours: Roll
    if not reflex.by_skill or use is None:
        ours, theirs = stat_roll(fight, target, FINESSE), stat_roll(fight, attacker, FINESSE)
    elif reflex.key == SHIELD_BLOCK:
        ours, theirs = (
            stat_roll(fight, target, BRAWN, shield_skill(fight, target)),
            attack_roll(fight, attacker, use),
        )
    else:
        ours, theirs = attack_roll(fight, target, blow(fight, target)), attack_roll(fight, attacker, use)
    contest = Contest(
        Side(target, ours, REFLEX_ROLL), Side(attacker, theirs, REFLEX_ROLL), PASS_OR_FAIL, _CONTEST
    )
    return table.check(target, contest, REFLEX_ROLL) != FAILED


def _counterattack(fight: Crisis, table: Table, attacker: Fighter, target: Fighter) -> int:
    table.say(_STRIKES_FIRST, target)
    wielded = attacker.weapon
    resolve(fight, table, Strike(target, attacker, blow(fight, target), _PENALTY))
    if attacker.is_helpless() or attacker.weapon is not wielded or target.dead:
        table.say(_CANCELLED, attacker)
        return STOPPED
    return 0


def responses(fight: Crisis, attacker: Fighter, target: Fighter) -> list[Reaction]:
    return open_to(fight, target, attacker, False, fight.edition().responses)


def respond(fight: Crisis, table: Table) -> None:
    """A step of its own, so that an attack's odds end with the attack."""
    attacker, who, lost = fight.fighters[fight.current], fight.fighters[fight.responder], fight.responder_lost
    fight.responder = ""
    open_ones = responses(fight, attacker, who)
    response = (
        _ask(table, ReactionQuestion(fight, RESPONSE, who, attacker, open_ones, lost)) if open_ones else None
    )
    if response is not None:
        spend(fight, who, response.cost)
        table.say(_RIPOSTES, who, response.cost)
        resolve(fight, table, Strike(who, attacker, blow(fight, who), -lost))
