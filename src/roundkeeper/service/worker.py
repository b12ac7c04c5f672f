"""A worker process. It does one piece of work for each message and replies, so it never runs unasked.

A message is a function with its arguments, or None for the next item of the iterator that the last one gave.
"""

import os
import pickle
import sys
import traceback
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from roundkeeper.engine.errors import RoundkeeperError

SIZE_BYTES = 4
"""Of the number before each reply, which is its length."""


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(19)
    # Whatever a plug-in prints must not be taken for a reply.
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    work: Any = None
    while True:
        message = pickle.load(sys.stdin.buffer)
        try:
            work = work if message is None else message[0](*message[1:])
            reply = next(work) if isinstance(work, Iterator) else work
        except RoundkeeperError as error:
            reply = error
        except Exception as error:
            traceback.print_exc()
            reply = RuntimeError(f"A worker failed: {error!r}")
        data = pickle.dumps(reply)
        replies.write(len(data).to_bytes(SIZE_BYTES) + data)
        replies.flush()


if __name__ == "__main__":
    with suppress(EOFError, OSError):  # The server has gone. Windows has no BrokenPipeError for that.
        main()
