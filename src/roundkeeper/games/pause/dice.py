"""Pools of d10 against a target number (P4), and the modifiers on them."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.limits import MOST_DICE
from roundkeeper.engine.moves import Move
from roundkeeper.engine.options import Option
from roundkeeper.engine.questions import Question, Topic
from roundkeeper.engine.state import Combatant
from roundkeeper.engine.table import Check, Table
from roundkeeper.engine.words import counted
from roundkeeper.games.pause.state import Settings

SIDES: Final = 10

CRITICAL_FAILURE: Final = 0
FAILURE: Final = 1
SUCCESS: Final = 2
CRITICAL_SUCCESS: Final = 3

# How a pool judges criticals.
NO_CRITICALS: Final = 0
ON_ANY_DIE: Final = 1
ON_ALL_DICE: Final = 2

REROLL: Final = Topic("reroll", "Re-rolling the lowest die", "P12", routine=True)
_TAKE_REROLL: Final = Move("reroll")
_KEEP_DICE: Final = Move("keep")

_ROLLS: Final = Event("P7", "{0} rolls {1} against TN {2}.", sides=SIDES)
_STATES: Final = Event("P7", "{0} rolls {1} against TN {2}: a {3}.")
_REROLLS: Final = Event("P10", "{0} re-rolls the {1} and gets {2}.", sides=SIDES)
_PENALTY: Final = Event("P10", "{0}'s penalty discards the {1}.")
_DEFENCE: Final = Event("P47", "The defender's bonus discards the {0}.")
_NO_DICE: Final = Event("P12", "Every die of {0}'s would be discarded, so there is nothing to roll.")


def modifier(settings: Settings, score: int) -> int:
    """How many bonuses a Trait score gives (P11); negative for penalties."""
    if settings.modifier_steps:
        return score - 3
    return -1 if score <= 1 else 1 if score >= 4 else 0


def lowest_success(settings: Settings, target_number: int) -> int:
    return min(target_number, SIDES - 1) + 1 if settings.must_beat_target else target_number


def discards(own: int, opposing: int) -> int:
    """How many dice the roller's and the defender's modifiers take away."""
    return max(0, -own) + max(0, opposing)


def critical_rule(settings: Settings) -> int:
    return ON_ALL_DICE if settings.criticals_need_all_dice else ON_ANY_DIE


def _may_reroll(times: int) -> str:
    if times < 1:
        return ""
    return f"you may re-roll the lowest die{'' if times == 1 else f', {times} times'}"


class RerollQuestion(Question):
    def __init__(self, who: Combatant, faces: list[int], needed: int) -> None:
        super().__init__(who, REROLL)
        self.faces = faces
        self.needed = needed

    def prompt(self) -> str:
        return f"Re-roll the {self.faces[0]}? It takes a {self.needed} or more."

    def dice(self) -> tuple[list[int], int]:
        return list(self.faces), SIDES

    def options(self) -> list[Option]:
        return [
            Option("reroll", "Re-roll", "P12", aliases=["yes"], face=self.faces[0]),
            Option("keep", "Keep", "P12", aliases=["no"]),
        ]

    def suggest(self) -> Move:
        return _TAKE_REROLL if self.faces[0] < self.needed else _KEEP_DICE


class PoolCheck(Check):
    """Roll the pool, apply the roller's modifier and then the defender's, and look for one good die."""

    def __init__(
        self,
        settings: Settings,
        dice: int,
        tn: int,
        own: int = 0,
        opposing: int = 0,
        criticals: int = NO_CRITICALS,
    ) -> None:
        self.settings = settings
        self.dice = dice
        self.tn = tn
        self.own = own
        self.opposing = opposing
        self.criticals = criticals

    def roll(self, table: Table, who: Combatant, why: Topic) -> int:
        if self.dice <= discards(self.own, self.opposing):
            table.say(_NO_DICE, who)
            return FAILURE
        faces = table.roll(who, self.dice, SIDES, why)
        table.say(_ROLLS, who, faces, self.tn)
        if self.own or self.opposing:
            faces.sort()
            for rerolls in range(self.own, 0, -1):
                self._offer_reroll(table, who, why, faces, rerolls, max(0, self.opposing))
            for _ in range(-self.own):
                table.say(_PENALTY, who, faces.pop())
            for _ in range(self.opposing):
                table.say(_DEFENCE, faces.pop())
            for rerolls in range(-self.opposing, 0, -1):
                self._offer_reroll(table, who, why, faces, rerolls, 0)
        return self._judge(faces)

    def _offer_reroll(
        self, table: Table, who: Combatant, why: Topic, faces: list[int], rerolls: int, to_discard: int
    ) -> None:
        needed = lowest_success(self.settings, self.tn)
        if not self.criticals and faces[-1 - to_discard] >= needed:
            return  # It succeeds already, so a re-roll could change nothing.
        if to_discard >= rerolls and faces[rerolls - 1 - to_discard] < needed:
            return  # The defender would discard every good die that re-rolling could bring.
        if table.ask(RerollQuestion(who, faces, needed)).action == "reroll":
            new_face = table.roll(who, 1, SIDES, why)
            table.say(_REROLLS, who, faces[0], new_face)
            faces[0] = new_face[0]
            faces.sort()

    def _judge(self, faces: list[int]) -> int:
        lowest, highest = SIDES, 1
        for face in faces:
            lowest, highest = min(lowest, face), max(highest, face)
        if highest >= lowest_success(self.settings, self.tn):
            telling = lowest if self.criticals == ON_ALL_DICE else highest
            return CRITICAL_SUCCESS if self.criticals and telling == SIDES else SUCCESS
        telling = highest if self.criticals == ON_ALL_DICE else lowest
        return CRITICAL_FAILURE if self.criticals and telling == 1 else FAILURE

    def key(self) -> tuple[int, ...]:
        return (self.dice, lowest_success(self.settings, self.tn), self.own, self.opposing, self.criticals)

    def thresholds(self) -> list[int]:
        needed = lowest_success(self.settings, self.tn)
        return sorted({2, needed, SIDES}) if self.criticals else [needed]

    def describe(self) -> str:
        parts = [f"{self.dice}d{SIDES} against TN {self.tn}"]
        for owner, steps in (("with", self.own), ("and the defender has", self.opposing)):
            if steps:
                words = ("bonus", "bonuses") if steps > 0 else ("penalty", "penalties")
                parts.append(f"{owner} {counted(abs(steps), words[0], words[1])}")
        return ", ".join(parts)

    def signs(self) -> dict[int, str]:
        """A lone die that cannot be re-rolled is as quickly given by its face."""
        if self.dice == 1 and self.own <= 0 <= self.opposing:
            return {}
        needed, is_any = lowest_success(self.settings, self.tn), self.criticals == ON_ANY_DIE
        signs: dict[int, str] = {}
        if not is_any:
            signs[SUCCESS] = f"any die {needed} or more"
        elif needed < SIDES:
            signs[SUCCESS] = f"highest die {needed}" + (f" to {SIDES - 1}" if needed < SIDES - 1 else "")
        if needed > 1:
            signs[FAILURE] = f"all below {needed}" + (", but no 1" if is_any else "")
        if self.criticals:
            signs[CRITICAL_SUCCESS] = f"any die {SIDES}" if is_any else f"all {SIDES}s"
        if self.criticals and needed > 1:
            signs[CRITICAL_FAILURE] = f"all below {needed}, with a 1" if is_any else "all 1s"
        return signs

    def handling(self) -> str:
        lost = discards(self.own, self.opposing)
        discard = f"discard the highest {'die' if lost == 1 else f'{lost} dice'}" if lost else ""
        steps = [step for step in (_may_reroll(self.own), discard, _may_reroll(-self.opposing)) if step]
        return f"First {', then '.join(steps)}." if steps else ""

    def tell_stated(self, table: Table, who: Combatant, why: Topic, result: int) -> None:
        table.say(_STATES, who, f"{self.dice}d{SIDES}", self.tn, self.name_result(result))

    def terms(self) -> dict[str, tuple[int, int]]:
        return {"tn": (1, SIDES), "dice": (1, MOST_DICE)}

    def results(self) -> dict[str, int]:
        words = {"success": SUCCESS, "failure": FAILURE, "hit": SUCCESS, "miss": FAILURE, "fail": FAILURE}
        if self.criticals:
            words |= {"critical success": CRITICAL_SUCCESS, "critical failure": CRITICAL_FAILURE}
            words |= {"crit": CRITICAL_SUCCESS, "fumble": CRITICAL_FAILURE}
        return words


def succeeds(table: Table, who: Combatant, check: PoolCheck, why: Topic) -> bool:
    return table.check(who, check, why) >= SUCCESS


def roll_unopposed(
    settings: Settings, table: Table, who: Combatant, dice: int, tn: int, score: int, why: Topic
) -> bool:
    """Whether a pool succeeds with the modifier of the roller's Trait alone."""
    return table.check(who, PoolCheck(settings, dice, tn, modifier(settings, score)), why) >= SUCCESS


def roll_off(table: Table, count: int, why: Topic) -> list[int]:
    """Rank `count` tied people by d10s that the program rolls: their positions, winner first."""
    if count == 1:
        return [0]
    faces = table.roll(None, count, SIDES, why)
    ranking: list[int] = []
    for face in sorted(set(faces), reverse=True):
        tied = [position for position in range(count) if faces[position] == face]
        ranking.extend([tied[place] for place in roll_off(table, len(tied), why)])
    return ranking
