"""One person's typed lines at one fight: read, carried out and replied to, whatever they are typed into."""

from collections.abc import Callable, Iterator

from roundkeeper.engine.errors import Ambiguous, Malformed, NotFound
from roundkeeper.engine.squares import Square
from roundkeeper.live.actor import Actor, Command
from roundkeeper.live.commands.answers import GiveAnswer, GiveAnswers, SetControl
from roundkeeper.live.commands.free_rolls import FreeRoll
from roundkeeper.live.commands.history import Redo, Undo, moment_name
from roundkeeper.live.commands.orders import OrderCopies
from roundkeeper.live.commands.pace import Go
from roundkeeper.live.commands.rulings import AddNote, MakeEdit, ReopenRoll
from roundkeeper.live.errors import Stale
from roundkeeper.live.records import Reply
from roundkeeper.service.service import Service
from roundkeeper.text.controls import control_words
from roundkeeper.text.intents import Address, Answers, Draft, Intent, Orders, Show, Steer, Unfinished
from roundkeeper.text.lines import Sentence, plain, split_line, whole_line
from roundkeeper.text.menu import available
from roundkeeper.text.reading import is_unnamed_move, read
from roundkeeper.text.scene import Scene

_ENDS_TURN = ("end", "end turn", "done", "pass")


class Quit(Exception):
    """They have asked to leave."""


class Conversation:
    def __init__(self, service: Service, actor: Actor, play_out: Callable[[str], None] | None = None) -> None:
        """`play_out` sees a run of bots to its end. An interface gives its own to show it meanwhile."""
        self._service, self._actor = service, actor
        self._play_out = play_out or service.play_out
        self.scene = Scene(service.read.fight(actor.fight), actor.viewer)
        self.unfinished: Unfinished | None = None
        self.not_done: list[Sentence] = []
        """What was left of the last line at its first error."""
        self._heading: tuple[str, Square] | None = None
        """Who has named a square for a move that has yet to ask for it."""

    def refresh(self) -> None:
        fight = self._service.read.fight(self._actor.fight)
        if fight.revision != self.scene.fight.revision:
            # Whoever is being typed for stays so, whatever the others do meanwhile.
            self.scene = Scene(
                fight, self._actor.viewer, self.scene.actor if self.scene.is_open_floor else ""
            )
            self.take_up(self.unfinished)

    def take_up(self, unfinished: Unfinished | None) -> None:
        """Go on with what an earlier conversation left half said, unless its question has closed."""
        is_late = isinstance(unfinished, Draft) and unfinished.question.id not in self.scene.fight.pending
        self.unfinished = None if is_late else unfinished

    def obey(self, line: str, chains: bool = True) -> Iterator[Show | str]:
        """Carry out a line, giving pages to show and remarks. An empty remark ends each of its sentences."""
        self.not_done = []
        wants_text = isinstance(self.unfinished, Draft) and self.unfinished.missing == "text"
        self.not_done = split_line(line) if chains and not wants_text else [whole_line(line)]
        mover = self.scene.actor
        while self.not_done:
            scene, sentence = self.scene, self.not_done[0]
            # In `attack; end` the attack may have ended the turn already.
            ends_turn = plain(sentence.bare) in _ENDS_TURN
            passed = mover not in ("", scene.actor) and (ends_turn or is_unnamed_move(scene, sentence))
            if passed and not ends_turn:
                name = scene.cards[scene.actor].name if scene.actor else "somebody else"
                raise Stale(f"The turn has passed to {name}. In a chain, start with their name.")
            del self.not_done[0]
            if passed:
                mover = ""
                continue
            intent = read(scene, sentence, self.unfinished)
            if isinstance(intent, Answers | Draft | OrderCopies | Steer):
                mover = "" if ends_turn or scene.is_open_floor or isinstance(intent, Steer) else scene.actor
            yield from self._carry_out(intent)
            yield ""

    def _execute(self, *commands: Command[str]) -> str:
        results = [self._service.execute(self._actor, command) for command in commands]
        was_running = self._service.read.fight(self._actor.fight).running
        self._play_out(self._actor.fight)
        self.refresh()
        if self.scene.is_open_floor and self.scene.actor:
            self.scene = self.scene.turned_to("")
        if was_running and self.scene.fight.held and self.not_done:
            raise Stale("The bots were stopped.")
        return results[-1]

    def _carry_out(self, intent: Intent) -> Iterator[Show | str]:
        unfinished, scene = self.unfinished, self.scene
        if not isinstance(intent, Show | AddNote | FreeRoll):
            self.unfinished = None
        match intent:
            case Show():
                yield intent
            case Address(who, then):
                self.scene = scene.turned_to(who)
                yield from [then] if then else []
            case Draft():
                self.unfinished, self.scene = intent, scene.turned_to(intent.question.who)
            case Answers():
                self.answer(intent)
            case MakeEdit():
                yield from self._edit(intent)
            case Orders(scopes, control):
                self._execute(*(SetControl(scope, control) for scope in scopes))
                yield control_words(scene, intent)
            case Steer(verb, times):
                if unfinished is None or verb not in ("back", "undo"):
                    yield from (self._steer(verb) for _ in range(times))
            case _:
                self._execute(intent)
                if isinstance(intent, ReopenRoll):
                    yield "Give other faces or a result, or change it with `roll`. Enter keeps it."
                elif isinstance(intent, FreeRoll) and intent.secret and not scene.viewer.gm:
                    yield "Rolled, for the GM alone."

    def _edit(self, edit: MakeEdit) -> Iterator[str]:
        waiting = len(self.scene.fight.queued_edits)
        try:
            self._execute(edit)
        except Ambiguous:
            self.unfinished = edit
        if len(self.scene.fight.queued_edits) > waiting:
            yield "That edit waits for the end of this action."

    def _steer(self, verb: str) -> str:
        self._heading, fight = None, self.scene.fight
        moment = moment_name(fight, self._actor.viewer)
        match verb:
            case "quit":
                raise Quit
            case "back":
                raise NotFound("No answer is half given. `undo` takes back the last whole one.")
            case "undo":
                return f"Undone: {self._execute(Undo(moment)) or 'your last answer'}."
            case "redo":
                return f"Redone: {self._execute(Redo(moment))}."
        self._execute(Go())
        return "No bot is waiting." if self.scene.fight is fight else ""

    def answer(self, answers: Answers) -> None:
        """With the later answers that these imply."""
        scene, replies = self.scene, answers.replies
        rolls = [roll for roll in scene.rolls if roll.id in replies]
        (question, reply), *others = replies.items()
        try:
            self._execute(GiveAnswers(replies) if others else GiveAnswer(question, reply))
        except Malformed as error:
            if others or not rolls or not reply.dice[:1].isalpha():
                raise
            # Words that are no dice were most likely meant for the turn, by someone who missed the roll.
            raise Malformed(f"{rolls[0].name} has a roll to make first ({rolls[0].label}). {error}") from None
        if answers.heading_for is not None:
            mover = next(one.who for one in scene.questions if one.id == question)
            self._heading = (mover, answers.heading_for)
        if self._heading is not None:
            self._go_on_to(*self._heading)

    def _go_on_to(self, mover: str, square: Square) -> None:
        """Give the square that was named before the roll, if the roll has brought it into reach."""
        question = self.scene.question
        if question is None or question.turn or question.who != mover:
            self._heading = None
            return
        for option in available(question.options):
            if option.destinations is not None:
                self._heading = None
                if square in option.destinations.squares:
                    self._execute(GiveAnswer(question.id, Reply(option.action, option.target, square=square)))
                return
