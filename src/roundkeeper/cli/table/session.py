"""A sitting at the table: read a line, do what it says, show what happened."""

import sys
from collections.abc import Callable
from contextlib import suppress

from rich.console import Console

from roundkeeper.cli.output import print_json
from roundkeeper.cli.table.ink import STRONG, ink
from roundkeeper.cli.table.odds import OddsDesk
from roundkeeper.cli.table.pages import show_page
from roundkeeper.cli.table.pipe import Pipe
from roundkeeper.cli.table.printer import Printer, summary_json
from roundkeeper.cli.table.prompt import Prompt
from roundkeeper.cli.table.screen import TALLEST, draw_table
from roundkeeper.engine.errors import Malformed, RoundkeeperError
from roundkeeper.live.commands.pace import Stop
from roundkeeper.live.snapshot import Snapshot
from roundkeeper.service.conversation import Conversation, Quit
from roundkeeper.service.service import THE_GM, Service
from roundkeeper.store.database import StorageError
from roundkeeper.text.campaigns import last_word
from roundkeeper.text.intents import Show
from roundkeeper.text.reading import complaint


def _is_keyboard(screen: Console) -> bool:
    return sys.stdin.isatty() and screen.file.isatty() and not screen.is_dumb_terminal


class Session:
    def __init__(self, service: Service, fight_id: str, printer: Printer) -> None:
        self._service = service
        self._printer = printer
        self._talk = Conversation(service, THE_GM.at(fight_id), self._play_out)
        self._at_keyboard = _is_keyboard(printer.console)
        self._odds = OddsDesk()
        self._summed_up = False

    @property
    def fight(self) -> Snapshot:
        return self._talk.scene.fight

    def run(self, linger: bool) -> None:
        """Until the fight or the input ends. With `linger`, a finished fight can still be undone."""
        try:
            with suppress(EOFError, Quit):
                self._sit(linger)
        except KeyboardInterrupt:
            self._leave()
            raise
        self._leave()

    def _sit(self, linger: bool) -> None:
        read = None
        while True:
            self._play_out(self.fight.id)
            self._catch_up()
            if self.fight.finished and not linger:
                return
            read = read or self._reader()
            if (line := read(self.prompt())) is not None:
                linger = True
                self.obey(line)

    def prompt(self) -> Prompt:
        # A script that reads JSON has no use for odds that it did not ask for.
        if self._at_keyboard or not self._printer.as_json:
            self._odds.start(self._talk.scene)
        return Prompt(self._talk.scene, self._odds, self._talk.unfinished)

    def _reader(self) -> Callable[[Prompt], str | None]:
        """It shows a prompt and gives a line, or None to be asked again. At the end it raises EOFError."""
        if not self._at_keyboard:
            return Pipe(self._printer).read
        from roundkeeper.cli.table.keyboard import Keyboard  # Slow to load.

        return Keyboard(self._printer, self._service.read).read

    def _play_out(self, fight_id: str) -> None:
        """Ctrl-C stops the bots, and at a keyboard nothing else."""
        try:
            for fight in self._service.play_on(fight_id):
                self._follow(fight)
        except KeyboardInterrupt:
            self._service.execute(THE_GM.at(fight_id), Stop())
            if not self._at_keyboard:
                raise
            self._printer.console.line()  # After the ^C that the terminal has echoed.

    def _follow(self, fight: Snapshot) -> None:
        self._printer.tell_notices()
        openings = {id(step[0].line) for step in fight.entries_by_step() if step}
        if self._printer.follow(fight.log(), openings if self._at_keyboard else None):
            self._summed_up = False

    def _catch_up(self) -> None:
        self._talk.refresh()
        fight, printer = self.fight, self._printer
        self._follow(fight)
        if fight.finished and not self._summed_up:
            table = [] if printer.as_json else draw_table(self._talk.scene, printer.console.width, TALLEST)
            printer.show([*table, ink(last_word(fight, self._service.read.campaign_of(fight.id)), STRONG)])
            if printer.as_json:
                print_json(summary_json(fight))
        self._summed_up = fight.finished

    def _leave(self) -> None:
        self._catch_up()
        if not self.fight.finished:
            self._printer.remark(f"Saved. `roundkeeper resume {self.fight.id}` goes on from here.")
            if self._printer.as_json:
                print_json(summary_json(self.fight))

    def obey(self, line: str) -> None:
        """Carry out a line as far as its first error."""
        try:
            for reply in self._talk.obey(line):
                if isinstance(reply, Show):
                    show_page(self._printer, self._talk.scene, reply, self._odds)
                elif reply:
                    self._printer.remark(reply)
                else:
                    self._catch_up()
        except RoundkeeperError as error:
            # A person can make room and try again, but a script's next lines would miss their questions.
            if isinstance(error, StorageError) and not sys.stdin.isatty():
                raise
            if self.fight.finished and isinstance(error, Malformed) and not self._at_keyboard:
                raise Quit from None  # More answers than the fight needed.
            self._printer.complain(complaint(self._talk.scene, error))
            if left := self._talk.not_done:
                self._printer.remark(f"Not done: {'; '.join(one.text for one in left)[:200]}")
