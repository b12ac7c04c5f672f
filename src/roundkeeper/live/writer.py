"""Changing a saved fight: one transaction for a command and for everything that follows from it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from time import time

from roundkeeper.live.campaigns.write_back import reverse_write_back, write_back
from roundkeeper.live.luck import Luck
from roundkeeper.live.position import Position, Runner
from roundkeeper.live.post.news import public_scene, spread_news
from roundkeeper.live.post.stand_ins import StandIns
from roundkeeper.live.post.waiting import WaitingFight
from roundkeeper.live.records import Moment, OpenStep
from roundkeeper.live.table import Pending
from roundkeeper.store.posts import set_due


def cause_of(label: str) -> Moment:
    """What led to a moment whose place is not known yet."""
    return Moment(0, OpenStep(), label=label)


class FightWriter(WaitingFight):
    @contextmanager
    def _command(self) -> Iterator[None]:
        """Act on the latest revision, whoever wrote it, and commit; or fail, and be as before."""
        before = None
        try:
            with self.database.transaction():
                self.refresh()
                before = self.header, self.moment, self._position, self._table
                with self._consequences():
                    yield
                revision = self.journal.rows.revision()
        except BaseException:
            if before is not None:
                self._rest_at(*before)
                del self._log[self.steps + 1 :]
            raise
        self.revision = revision

    @contextmanager
    def _consequences(self) -> Iterator[None]:
        """Save what the block changes, and pass it on to the campaign, the deadline and those who follow."""
        header, moment, finished, was_held = self.header, self.moment, self.finished, self.can_redo
        asked, scene = self._open_since(), public_scene(self)
        yield
        if (self.header, self.moment) == (header, moment):
            return
        if self.header.by_post or self.header.open_since:
            since = {one: asked.get(one, time()) for one in self._pending()} if self.header.by_post else {}
            self.header = replace(self.header, open_since=since)
        if header.deadline and was_held and not self.can_redo:
            self.header = replace(self.header, deadline_from=time())
        self.journal.save_header(self.header, self._position.state)
        if self.finished != finished:
            (write_back if self.finished else reverse_write_back)(self)
        if self.header.deadline or header.deadline:
            set_due(self.database, self.id, min(self._due().values(), default=None))
        if scene is not None:
            spread_news(self, scene)

    def _stand_ins(self, overdue: Sequence[Pending] = ()) -> StandIns:
        return StandIns(self.header.queued_turns, self.moment.progress, overdue, self.steps, self.rounds)

    def _play_on(self, position: Position, cause: Moment, overdue: Sequence[Pending] = ()) -> None:
        """Run on from a changed position, and make where that ends the next moment."""
        header, stand_ins = self.header, self._stand_ins(overdue)
        self.journal.rows.drop_after(header.cursor, self.steps)
        runner = Runner(self.journal, Luck(header.seed), self.controls)
        position, table = runner.advance(position)
        while answers := stand_ins.answers(table, position.head):
            position, table = runner.advance(position.with_answers(position.given | answers))
        moment = replace(
            cause,
            head=position.head,
            open=position.open,
            at=time(),
            showed_dice=cause.showed_dice or runner.rolled or stand_ins.rolled,
            progress=stand_ins.progress,
        )
        self.journal.add_moment(header.cursor + 1, moment)
        if len(self._log) == self.steps + 1:
            self._log += runner.told
        self._rest_at(
            replace(header, cursor=header.cursor + 1, last=header.cursor + 1), moment, position, table
        )

    def _let_bots_play(self, label: str = "letting bots play on") -> None:
        if self.finished:
            return
        table = Runner(self.journal, Luck(self.header.seed), self.controls).run(self._position)
        stand_ins = self._stand_ins()
        if (
            table.answers != self._position.given
            or not table.pending
            or stand_ins.answers(table, self.steps)
            or stand_ins.progress != self.moment.progress
        ):
            self._play_on(self._position, cause_of(label))
