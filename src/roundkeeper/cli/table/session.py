"""A sitting at the table: read a line, do what it says, show what happened."""

import sys

from roundkeeper.cli.output import print_json
from roundkeeper.cli.parsing.intents import (
    AddNote,
    Answers,
    ChangeRoll,
    Draft,
    Intent,
    MakeEdit,
    ReopenRoll,
    SetControl,
    Show,
    Steer,
    Unfinished,
)
from roundkeeper.cli.parsing.lines import Sentence, plain, split_line, whole_line
from roundkeeper.cli.parsing.reading import is_unnamed_move, read
from roundkeeper.cli.parsing.scene import Scene
from roundkeeper.cli.table.answering import Answerer
from roundkeeper.cli.table.ink import STRONG, ink
from roundkeeper.cli.table.odds import OddsDesk
from roundkeeper.cli.table.pages import Pages
from roundkeeper.cli.table.pipe import Pipe
from roundkeeper.cli.table.printer import Printer, summary_json, verdict
from roundkeeper.cli.table.prompt import LineSource, Prompt
from roundkeeper.cli.table.screen import TALLEST, draw_table
from roundkeeper.engine.errors import Ambiguous, Malformed, NotFound, RoundkeeperError
from roundkeeper.engine.words import listed
from roundkeeper.live.controls import MANUAL, NO_BOT
from roundkeeper.live.errors import Stale
from roundkeeper.live.fight import Fight
from roundkeeper.live.post.summary import summary
from roundkeeper.store.database import StorageError

_ENDS_TURN = ("end", "end turn", "done", "pass")


def at_keyboard(printer: Printer) -> bool:
    screen = printer.console
    return sys.stdin.isatty() and screen.file.isatty() and not screen.is_dumb_terminal


class Session:
    def __init__(self, fight: Fight, printer: Printer) -> None:
        self.fight = fight
        self.printer = printer
        self._at_keyboard = at_keyboard(printer)
        self._scene = Scene(fight)
        self._odds = OddsDesk()
        self._unfinished: Unfinished | None = None
        self._answerer = Answerer(fight)
        self._summed_up = False

    def run(self, linger: bool) -> None:
        """Until the fight or the input ends. With `linger`, a finished fight can still be undone."""
        try:
            self._catch_up()
            source = self._source() if linger or not self.fight.finished else None
            while source is not None and (linger or not self.fight.finished):
                line = source.read(self.prompt())
                linger |= line is not None
                if line is not None and not self.obey(line):
                    break
                self.fight.refresh()
                self._catch_up()
        except EOFError:
            self._leave()
        except KeyboardInterrupt:
            self._leave()
            raise
        else:
            self._leave()

    def _source(self) -> LineSource:
        if not self._at_keyboard:
            return Pipe(self.printer)
        from roundkeeper.cli.table.keyboard import Keyboard

        return Keyboard(self.printer)

    def prompt(self) -> Prompt:
        # A script that reads JSON has no use for odds that it did not ask for.
        if self._at_keyboard or not self.printer.as_json:
            self._odds.start(self._scene)
            self._odds.wait()
        return Prompt(self._scene, self._odds, self._unfinished)

    def _catch_up(self) -> None:
        fight = self.fight
        self.printer.tell_notices()
        if fight.revision != self._scene.revision:
            self._scene = Scene(fight)
            still_open = [question.id for question in self._scene.questions]
            if isinstance(self._unfinished, Draft) and self._unfinished.question.id not in still_open:
                self._unfinished = None
        openings = (
            {id(step[0].line) for step in fight.entries_by_step() if step} if self._at_keyboard else None
        )
        if self.printer.follow(fight.log(), openings):
            self._summed_up = False
        if fight.finished and not self._summed_up:
            self._summed_up = True
            last_look = (
                [] if self.printer.as_json else draw_table(self._scene, self.printer.console.width, TALLEST)
            )
            self.printer.show([*last_look, ink(verdict(fight), STRONG)])
            if self.printer.as_json:
                print_json(summary_json(fight))
        self._summed_up &= fight.finished

    def _leave(self) -> None:
        self.fight.refresh()
        self._catch_up()
        if not self.fight.finished:
            self.printer.remark(f"Saved. `roundkeeper resume {self.fight.id}` goes on from here.")
            if self.printer.as_json:
                print_json(summary_json(self.fight))

    def obey(self, line: str) -> bool:
        """Carry out a line as far as its first error. False if it is time to leave."""
        sentences: list[Sentence] = []
        try:
            wants_text = isinstance(self._unfinished, Draft) and self._unfinished.missing == "text"
            sentences = [whole_line(line)] if wants_text else split_line(line)
            actor = self._scene.actor
            while sentences:
                # In `attack; end` the attack may have ended the turn already.
                passed = actor not in ("", self._scene.actor) and is_unnamed_move(self._scene, sentences[0])
                ends_turn = plain(sentences[0].bare) in _ENDS_TURN
                if passed and not ends_turn:
                    name = self._scene.cards[self._scene.actor].name
                    raise Stale(f"The turn has passed to {name}. In a chain, start with their name.")
                sentence = sentences.pop(0)
                if passed:
                    actor = ""
                    continue
                intent = read(self._scene, sentence, self._unfinished)
                if isinstance(intent, Answers | Draft | Steer):
                    actor = "" if ends_turn or isinstance(intent, Steer) else self._scene.actor
                if intent == Steer("quit"):
                    return False
                self._carry_out(intent)
                self._catch_up()
        except RoundkeeperError as error:
            # A person can make room and try again, but a script's next lines would miss their questions.
            if isinstance(error, StorageError) and not sys.stdin.isatty():
                raise
            if self.fight.finished and isinstance(error, Malformed) and not self._at_keyboard:
                return False  # More answers than the fight needed.
            self.printer.complain(error, self.fight)
            if sentences:
                self.printer.remark(f"Not done: {'; '.join(one.text for one in sentences)[:200]}")
        return True

    def _carry_out(self, intent: Intent) -> None:
        unfinished = self._unfinished
        if not isinstance(intent, Show | AddNote):
            self._unfinished = None
        match intent:
            case Answers():
                self._answerer.give(self._scene, intent)
            case Draft():
                self._unfinished = intent
            case MakeEdit():
                self._edit(intent)
            case ChangeRoll() | ReopenRoll():
                self._overrule(intent)
            case AddNote():
                self.fight.note(intent.text, intent.public)
            case SetControl():
                self._control(intent)
            case Show("post", style):
                self.printer.verbatim(summary(self.fight, style or "markdown"))
            case Show():
                for part in Pages(self._scene, self._odds, self.printer.console.width).draw(intent):
                    self.printer.page(part)
            case Steer() if unfinished is None or intent.verb not in ("back", "undo"):
                self._steer(intent)

    def _overrule(self, intent: ChangeRoll | ReopenRoll) -> None:
        if isinstance(intent, ChangeRoll):
            self.fight.change_roll(intent.question, intent.terms, intent.result)
        else:
            self.fight.reopen_roll(intent.roll)
            self.printer.remark("Give other faces or a result, or change it with `roll`. Enter keeps it.")

    def _edit(self, intent: MakeEdit) -> None:
        waiting = len(self.fight.queued_edits)
        try:
            self.fight.edit(intent.edit, intent.when)
        except Ambiguous:
            self._unfinished = intent
        if len(self.fight.queued_edits) > waiting:
            self.printer.remark("That edit waits for the end of this action.")

    def _control(self, intent: SetControl) -> None:
        for scope in intent.scopes:
            self.fight.control(scope, intent.control)
        cards, control = self._scene.cards, intent.control
        who = listed(
            cards[scope].name if scope in cards else scope.removeprefix("@") for scope in intent.scopes
        )
        if control.bot is not None:
            what = "played by a person" if control.bot == NO_BOT else f"played by a bot ({control.bot})"
        elif control.dice is not None:
            what = "real dice" if control.dice == MANUAL else "the program rolls"
        else:
            what = ", ".join(f"{topic} is now `{order}`" for topic, order in (control.orders or {}).items())
        self.printer.remark(f"{who[:1].upper()}{who[1:]}: {what}.")

    def _steer(self, intent: Steer) -> None:
        self._answerer.heading = None
        if intent.verb == "back":
            raise NotFound("No answer is half given. `undo` takes back the last whole one.")
        for _ in range(intent.times):
            if intent.verb == "undo":
                self.printer.remark(f"Undone: {self.fight.undo()}.")
            elif intent.verb == "redo":
                self.printer.remark(f"Redone: {self.fight.redo()}.")
            else:
                self.fight.go()
                if self.fight.revision == self._scene.revision:
                    self.printer.remark("No bot is waiting.")
