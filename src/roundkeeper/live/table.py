"""The live table: it plays from the answers so far, and stops the step where a person is needed."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from roundkeeper.engine.errors import BrokenInvariant, RoundkeeperError
from roundkeeper.engine.events import Event
from roundkeeper.engine.log import LogEntry, write_entry
from roundkeeper.engine.moves import Move
from roundkeeper.engine.questions import Question, Topic
from roundkeeper.engine.state import Combatant, State
from roundkeeper.engine.table import Check, Person, Result, Table
from roundkeeper.live.controls import NO_BOT, Controls
from roundkeeper.live.entrances import introduce_together
from roundkeeper.live.luck import Luck
from roundkeeper.live.records import Answer, Answers, Reply

_GM_CHANGES_ROLL = Event("GM", "The GM changes {0}'s roll[[ to {1}]].")
_GM_SETS_RESULT = Event("GM", "The GM sets the result of {0}'s roll[[: {1}]].")
_GM_SETS_DICE = Event("GM", "The GM sets {0}'s dice[[ to {1}]].")


@dataclass(frozen=True)
class OpenCheck:
    key: str
    fingerprint: str
    check: Check
    who: Combatant


@dataclass(frozen=True)
class Pending:
    """What a person must answer: a question, or else `count` dice."""

    key: str
    fingerprint: str
    who: Combatant | None
    topic: Topic
    within: OpenCheck | None
    question: Question | None = None
    count: int = 0
    sides: int = 0
    explodes: bool = False
    """Each die that shows its highest face is thrown again."""
    adds: bool = False
    """For each highest face, one more die may be given with the rest."""
    again: bool = False
    """These dice are explosions."""

    def opens_its_check(self) -> bool:
        return self.within is not None and self.key == f"{self.within.key}.r1"


class Waiting(Exception):
    """Stops a step that lacks an answer."""


class _Stated(Exception):
    """Cuts a check short with the result that a person gave."""

    def __init__(self, result: int, ruled: bool) -> None:
        self.result = result
        self.ruled = ruled


@dataclass
class _Branch:
    path: str
    trusted: bool = True
    """False once an answer in it has not fitted; those after that one are dropped too."""
    within: OpenCheck | None = None
    decisions: int = 0
    rolls: int = 0
    left_to_program: bool = False
    """Whoever has the program roll a check wants it to roll that check's re-rolls and added dice too."""
    exploding_since: int | None = None
    """While exploding dice are rolled, what `rolls` was before them."""


class LiveTable(Table):
    """With no `controls` it makes up no answer of its own, and so only shows where the step stands."""

    def __init__(
        self,
        state: State,
        given: Answers,
        controls: Controls | None,
        luck: Luck,
        place: str,
        checked: bool = False,
    ) -> None:
        super().__init__(True)
        self.state = state
        self.answers: Answers = {}
        """Those given that fitted, and the new ones."""
        self.entries: list[LogEntry] = []
        self.pending: list[Pending] = []
        self.asked: set[str] = set()
        self.rolled = False
        """Whether the program rolled any new dice."""
        self._given = given
        self._checked = checked
        self._controls = controls
        self._luck = luck
        self._place = place
        self._branch = _Branch("")

    def _decision_key(self) -> str:
        self._branch.decisions += 1
        return f"{self._branch.path}q{self._branch.decisions}"

    def _roll_key(self) -> str:
        # Rolls are counted apart from decisions, so that a different choice does not bring different dice.
        self._branch.rolls += 1
        return f"{self._branch.path}r{self._branch.rolls}"

    def _recall(self, key: str, fingerprint: str) -> Answer | None:
        answer = self._given.get(key) if self._branch.trusted else None
        if answer is not None and answer.fingerprint != fingerprint:
            self._branch.trusted = False
            return None
        return answer

    def _accept(self, key: str, answer: Answer, who: Combatant | None, topic: Topic) -> None:
        self.answers[key] = answer
        self.asked.add("" if who is None else who.id)
        if answer.narration:
            self.say(Event(topic.rule, "{0}: {1}"), who or "GM", answer.narration)
        within = self._branch.within
        if answer.ruled and answer.result is not None and within is not None:
            self.say(_GM_SETS_RESULT, within.who, within.check.name_result(answer.result))
        elif answer.ruled:
            self.say(_GM_SETS_DICE, who, answer.faces)
        if answer.result is not None:
            raise _Stated(answer.result, answer.ruled)

    def _wait_for(self, pending: Pending) -> Waiting:
        self.pending.append(pending)
        return Waiting()

    def roll(self, who: Combatant | None, count: int, sides: int, why: Topic) -> list[int]:
        return self._roll(who, count, sides, why, False)

    def roll_ahead(self, who: Combatant, count: int, sides: int, why: Topic) -> list[int]:
        return self._roll(who, count, sides, why, True)

    def _roll(self, who: Combatant | None, count: int, sides: int, why: Topic, ahead: bool) -> list[int]:
        if count < 1:
            return []
        key, fingerprint = self._roll_key(), f"{_about(who, why)} {count}d{sides}"
        answer = self._recall(key, fingerprint)
        branch, controls = self._branch, self._controls
        if answer is None:
            if controls is None or (controls.rolls_by_hand(who, why) and not branch.left_to_program):
                call = Pending(key, fingerprint, who, why, branch.within, None, count, sides, adds=ahead)
                raise self._wait_for(self._with_explosions(call))
            answer = Answer(fingerprint, "dice", faces=self.program_roll(key, count, sides))
            self.rolled = True
        branch.left_to_program |= answer.rolled and branch.within is not None
        self._accept(key, answer, who, why)
        return list(answer.faces or [])

    def _with_explosions(self, call: Pending) -> Pending:
        since = self._branch.exploding_since
        if since is None:
            return call
        return replace(call, explodes=True, adds=True, again=self._branch.rolls > since + 1)

    def roll_exploding(self, who: Combatant | None, count: int, sides: int, why: Topic) -> list[int]:
        self._branch.exploding_since = self._branch.rolls
        faces = super().roll_exploding(who, count, sides, why)
        self._branch.exploding_since = None
        return faces

    def program_roll(self, key: str, count: int, sides: int) -> list[int]:
        generator = self._luck.generator(f"{self._place}/{key}")
        return [int(generator.random() * sides) + 1 for _ in range(count)]

    def ask(self, question: Question) -> Move:
        key, fingerprint = self._decision_key(), _about(question.who, question.topic)
        answer = self._recall(key, fingerprint)
        if answer is not None and answer.move is not None and not self._checked:
            try:
                question.check(answer.move.as_move())
            except RoundkeeperError:
                answer, self._branch.trusted = None, False
        if answer is None:
            answer = self._decide(key, fingerprint, question)
        self._accept(key, answer, question.who, question.topic)
        return (answer.move or Reply()).as_move()

    def first_to_answer(self, questions: list[Question]) -> tuple[Question, Move]:
        """No bot or standing order acts for a character here, or the scene would never stand still."""
        asked = [
            (f"{one.who.id if one.who else ''}/first", _about(one.who, one.topic), one) for one in questions
        ]
        for key, fingerprint, question in asked:
            answer = self._given.get(key)
            if (
                answer is None
                and question.who is None
                and self._controls
                and self._controls.bot(None) != NO_BOT
            ):
                answer = Answer(fingerprint, "bot", Reply.of(question.suggest()))
            if answer is not None and answer.move is not None:
                try:
                    move = question.check(answer.move.as_move())
                except RoundkeeperError:
                    continue
                self._accept(key, answer, question.who, question.topic)
                return question, move
        self.pending += [Pending(key, about, one.who, one.topic, None, one) for key, about, one in asked]
        raise Waiting

    def _decide(self, key: str, fingerprint: str, question: Question) -> Answer:
        generator = self._luck.generator(f"{self._place}/{key}")
        decision = None if self._controls is None else self._controls.decide(question, self.state, generator)
        if decision is None:
            within = self._branch.within
            raise self._wait_for(Pending(key, fingerprint, question.who, question.topic, within, question))
        move, source = decision
        try:
            return Answer(fingerprint, source, Reply.of(question.check(move)))
        except RoundkeeperError as error:
            raise BrokenInvariant(f"A {source} answered {fingerprint} with {move}: {error}") from error

    def check(self, who: Combatant, check: Check, why: Topic) -> int:
        key, fingerprint = self._roll_key(), f"{_about(who, why)} {list(check.key())}"
        changes = self._recall(key, fingerprint)
        if changes is not None:
            self.answers[key] = changes
            for term in changes.terms.keys() & check.terms().keys():
                setattr(check, term, changes.terms[term])
            if changes.terms:
                self.say(_GM_CHANGES_ROLL, who, check.describe())
        outer = self._branch
        self._branch = _Branch(f"{key}.", outer.trusted, OpenCheck(key, fingerprint, check, who))
        try:
            return check.roll(self, who, why)
        except _Stated as stated:
            if not stated.ruled:
                check.tell_stated(self, who, why, stated.result)
            return stated.result
        finally:
            outer.trusted = self._branch.trusted
            self._branch = outer

    def each(self, people: list[Person], procedure: Callable[[Person], Result]) -> list[Result]:
        key, outer = self._roll_key(), self._branch
        already_said, already_pending = len(self.entries), len(self.pending)
        results, paths = [], set()
        for person in people:
            path = f"{key}/{person.id}/"
            while path in paths:
                path += "/"
            paths.add(path)
            self._branch = _Branch(path, outer.trusted)
            try:
                results.append(procedure(person))
            except Waiting:
                continue
            finally:
                self._branch = outer
        if len(self.pending) > already_pending:
            # Held back until all are in, so that the log only ever grows at its end.
            del self.entries[already_said:]
            raise Waiting
        return results

    def chose_for_real_dice(self) -> bool:
        path = self._branch.path
        dice, choice = self.answers.get(f"{path}r1"), self.answers.get(f"{path}q{self._branch.decisions}")
        return dice is not None and choice is not None and (dice.source, choice.source) == ("person", "order")

    def introduce(self, people: list[Combatant]) -> None:
        introduce_together(self.state, self, people)

    def say(
        self,
        event: Event,
        a: object = None,
        b: object = None,
        c: object = None,
        d: object = None,
        e: object = None,
        f: object = None,
    ) -> None:
        self.entries.append(write_entry(event, (a, b, c, d, e, f)))


def _about(who: Combatant | None, topic: Topic) -> str:
    return f"{topic.key} {'@gm' if who is None else who.id}"
