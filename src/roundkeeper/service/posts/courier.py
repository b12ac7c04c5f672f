"""Sending the posts that wait in the database: in order, at least once, and never within a command."""

from collections.abc import Callable
from threading import Event, Thread
from time import sleep, time
from typing import Self

from roundkeeper.engine.words import counted
from roundkeeper.store.database import Database, StorageError
from roundkeeper.store.posts import Outbox, Post, backlogs, retry_now

_LEASE = 30
"""Seconds after which a post that a killed program was sending is sent again."""
_LONGEST_BACKOFF = 600
_TRIES_AT_EXIT = 2
_PATIENCE = 40
"""How many seconds a program that is done waits on a server's rate limit."""
_POLL = 0.5

Report = Callable[[str], None]


def send_next(database: Database, report: Report) -> bool:
    """Try the oldest post of each fight whose webhook is ready, and say whether there was any."""
    tried = False
    for backlog in backlogs(database):
        if backlog.ready > time():
            continue
        outbox = Outbox(database, backlog.fight)
        with database.transaction():
            post = outbox.claim(time(), time() + _LEASE)
        if post is not None:
            _deliver(outbox, post, report)
            tried = True
    return tried


def _deliver(outbox: Outbox, post: Post, report: Report) -> None:
    from roundkeeper.service.posts.discord import send

    try:
        receipt = send(post.address, post.content, post.pings)
    except BaseException:
        outbox.release(post)
        raise
    pause, failures, notice = receipt.pause, 0, ""
    with outbox.database.transaction():
        if receipt.verdict == "sent":
            outbox.mark_sent(post)
        elif receipt.verdict == "refused":
            outbox.set_aside(post)
            notice = f"A post to the webhook of fight {post.fight} is set aside: {receipt.cause}."
        elif receipt.verdict == "dead":
            notice = (
                f"The webhook of fight {post.fight} is turned off: {receipt.cause}. Set a new one to go on."
            )
        elif receipt.verdict == "failed":
            failures = post.failures + 1
            pause = min(2 ** min(failures, 20) / 4, _LONGEST_BACKOFF)
            notice = f"Posts are waiting for the webhook of fight {post.fight}: {receipt.cause}."
        outbox.release(post, time() + pause, failures, notice)
        if receipt.verdict == "dead":
            outbox.turn_off(post)
    if notice and failures <= 1:
        report(notice)


def send_all(database: Database, report: Report, patience: float = _PATIENCE) -> int:
    """Send what waits, sitting out short pauses. Gives how many posts are left."""
    give_up = time() + patience
    while True:
        if send_next(database, report):
            continue
        waiting = backlogs(database)
        soon = [one.ready for one in waiting if one.ready < give_up and one.failures < _TRIES_AT_EXIT]
        if not soon:
            return sum(one.posts for one in waiting)
        sleep(min(max(min(soon) - time(), 0), _POLL))


def finish_sending(database: Database, report: Report) -> int:
    """For a program that is about to exit: `send_all`, and say if anything is left."""
    left = send_all(database, report)
    if left:
        report(f"Still waiting to be sent: {counted(left, 'post')}. `roundkeeper post send` tries again.")
    return left


def retry_sending(database: Database, report: Report) -> int:
    """`finish_sending`, without waiting out the pauses after earlier failures."""
    retry_now(database)
    return finish_sending(database, report)


class Courier:
    """Within `with`, posts go out from a thread. Leaving it sends what still waits."""

    def __init__(self, database: Database, report: Report = lambda _: None) -> None:
        self._database = database
        self._report = report
        self._stopping = Event()
        self._thread = Thread(target=self._run, name="courier", daemon=True)

    def _run(self) -> None:
        busy = False
        while not self._stopping.wait(0 if busy else _POLL):
            try:
                busy = send_next(self._database, self._report)
            except StorageError:
                busy = False  # The next command meets the same trouble, and says so.
            except Exception as error:
                # Left to rise, it would end all posting while every webhook is still said to be on.
                self._report(
                    f"Posts could not be sent ({type(error).__name__}). They are kept for another try."
                )
                busy = False
                self._stopping.wait(_LEASE)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """Return once the post in hand has gone. The rest stay in the database."""
        self._stopping.set()
        self._thread.join()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, kind: object, *_: object) -> None:
        self.stop()
        if kind is not SystemExit:  # A program that is told to stop does not sit out rate limits first.
            finish_sending(self._database, self._report)
