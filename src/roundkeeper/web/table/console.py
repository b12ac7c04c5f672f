"""The fight page's command line, which takes the terminal's words."""

import asyncio
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from threading import Lock
from typing import Annotated, Any, TypeVar
from weakref import WeakKeyDictionary

from fastapi import APIRouter, Query
from fastapi.concurrency import run_in_threadpool

from roundkeeper.engine.errors import RoundkeeperError
from roundkeeper.engine.squares import square_name
from roundkeeper.live.actor import Actor
from roundkeeper.service import jobs
from roundkeeper.service.conversation import Conversation, Quit
from roundkeeper.text.asking import call_for_rest
from roundkeeper.text.completion import complete
from roundkeeper.text.hints import typing_hint
from roundkeeper.text.intents import Show, Unfinished
from roundkeeper.text.lines import LONGEST_LINE
from roundkeeper.text.odds import Odds
from roundkeeper.text.pages import Block, Board, page
from roundkeeper.text.phrases import Quiet, Strong, Table, Wrong
from roundkeeper.text.reading import complaint
from roundkeeper.text.scene import Scene
from roundkeeper.text.tracks import state_words
from roundkeeper.web.access import Seated, Sitting
from roundkeeper.web.api.bodies import Body
from roundkeeper.web.room import Room
from roundkeeper.web.table.drawing import draw

T = TypeVar("T")
_MOST_COMPLETIONS = 40

router = APIRouter(prefix="/api/fights/{fight_id}/line")


class LineBody(Body):
    text: str


@dataclass(frozen=True)
class Replied:
    html: str
    failed: bool
    is_unfinished: bool


@dataclass
class _Talk:
    """What is kept of one seat's typing from line to line."""

    unfinished: Unfinished | None = None
    last: tuple[str, Replied] | None = None
    """With its key, since a line that is sent again must apply once."""
    lock: Lock = field(default_factory=Lock)


_TALKS: WeakKeyDictionary[Room, dict[Actor, _Talk]] = WeakKeyDictionary()


def _talk_of(sitting: Sitting) -> _Talk:
    return _TALKS.setdefault(sitting.room, {}).setdefault(sitting.actor, _Talk())


def _everyone(scene: Scene) -> Table:
    """The page has the board itself."""
    squares = {one.id: square_name(one.at) for one in scene.view.tokens()}
    return Table(
        [[[Strong(one.name), Quiet(squares.get(one.id, ""))], state_words(one)] for one in scene.view.cards]
    )


def _obey(
    sitting: Sitting, talk: _Talk, line: str, wait: Callable[[Coroutine[Any, Any, Any]], Any]
) -> Replied:
    conversation = Conversation(sitting.hub.service, sitting.actor, lambda _: wait(sitting.room.catch_up()))
    conversation.take_up(talk.unfinished)

    def odds() -> Odds:
        question = conversation.scene.question
        return Odds(wait(sitting.reckon(jobs.odds, question.id)) if question and question.turn else ())

    blocks: list[Block] = []
    failed = False
    try:
        for reply in conversation.obey(line):
            blocks += page(conversation.scene, reply, odds) if isinstance(reply, Show) else [reply]
    except Quit:
        blocks.append("Everything is saved. Close the page to leave.")
    except RoundkeeperError as error:
        failed, left = True, "; ".join(one.text for one in conversation.not_done)[:200]
        blocks += [Wrong(complaint(conversation.scene, error)), Quiet(left and f"Not done: {left}")]
    scene, talk.unfinished = conversation.scene, conversation.unfinished
    if talk.unfinished is not None:
        blocks.append(Strong(call_for_rest(scene, talk.unfinished)))
    shown = [_everyone(scene) if isinstance(block, Board) else block for block in blocks if block]
    return Replied(draw("console.replies", shown).strip(), failed, talk.unfinished is not None)


@router.post("")
async def obey_line(sitting: Seated, body: LineBody) -> Replied:
    loop, talk = asyncio.get_running_loop(), _talk_of(sitting)

    def wait(work: Coroutine[Any, Any, T]) -> T:
        return asyncio.run_coroutine_threadsafe(work, loop).result()

    def obey() -> Replied:
        with talk.lock:
            if talk.last is None or not sitting.key or talk.last[0] != sitting.key:
                talk.last = sitting.key, _obey(sitting, talk, body.text, wait)
            return talk.last[1]

    # Not on the loop's own threads, which the work that it waits for may need.
    return await run_in_threadpool(obey)


@dataclass(frozen=True)
class Advice:
    completions: list[tuple[str, int]]
    """Each with how many characters at the end of the line it replaces."""
    hint: str


@router.get("")
def advise(sitting: Seated, text: Annotated[str, Query(max_length=LONGEST_LINE)] = "") -> Advice:
    conversation = Conversation(sitting.hub.service, sitting.actor)
    conversation.take_up(_talk_of(sitting).unfinished)
    scene, unfinished = conversation.scene, conversation.unfinished
    hint = typing_hint(scene, Odds(), unfinished, text)
    words = "" if hint.key == "Tab" else draw("console.hint", hint).strip()
    return Advice(complete(scene, text, unfinished)[:_MOST_COMPLETIONS], words)
