"""What a server has its worker processes do for a fight. They open the database themselves."""

import copyreg
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from roundkeeper.engine.moves import Refusal
from roundkeeper.engine.options import Option
from roundkeeper.engine.squares import Square
from roundkeeper.engine.views import SquareBoard, Viewer
from roundkeeper.live.errors import Stale
from roundkeeper.live.habits import Memory
from roundkeeper.live.records import Reply
from roundkeeper.live.rehearsal import Rehearsal, rehearse
from roundkeeper.service.service import Service
from roundkeeper.store.database import Database
from roundkeeper.text.odds import WordedOdds, called_odds, question_odds, worded_odds
from roundkeeper.text.queued import queueable
from roundkeeper.text.scene import Scene
from roundkeeper.text.ways import Prospects, prospects

# Options hold these, and pickle cannot remake a compiled class without its arguments.
copyreg.pickle(Refusal, lambda refusal: (Refusal, (refusal.rule, refusal.reason)))


@cache
def _service(path: Path) -> Service:
    return Service(Database(path))


def play_slice(path: Path, fight_id: str) -> bool:
    """Gives whether the bots have more to play."""
    fight = next(_service(path).play_on(fight_id), None)
    return fight is not None and fight.running


def odds(path: Path, fight_id: str, question: str, viewer: Viewer) -> list[WordedOdds]:
    return question_odds(_service(path).read.fight(fight_id), question, viewer)


def check_odds(
    path: Path, fight_id: str, question: str, action: str, at: list[int], _: Viewer
) -> list[WordedOdds]:
    return called_odds(_service(path).read.fight(fight_id), question, action, at)


def rehearsal(path: Path, fight_id: str, who: str, moves: list[Reply], viewer: Viewer) -> Rehearsal:
    return replace(rehearse(_service(path).read.fight(fight_id), who, viewer, moves), state=None)


class Draft(NamedTuple):
    rehearsal: Rehearsal
    earlier: tuple[Reply, ...]
    """Its moves and the combatant's habits, the latest first."""
    at: Square | None
    """Where its next move starts from."""


def draft(path: Path, fight_id: str, who: str, moves: list[Reply], viewer: Viewer) -> Draft:
    fight = _service(path).read.fight(fight_id)
    found = rehearse(fight, who, viewer, moves)
    board = fight.game.view(found.state, viewer).board if found.state else None
    tokens = board.tokens if isinstance(board, SquareBoard) else []
    at = next((token.at for token in tokens if token.id == who), None)
    habits = Memory().habits(fight, found.question).replies if found.question else ()
    return Draft(replace(found, state=None), (*reversed(moves), *habits), at)


def draft_odds(path: Path, fight_id: str, who: str, moves: list[Reply], viewer: Viewer) -> list[WordedOdds]:
    fight = _service(path).read.fight(fight_id)
    found = rehearse(fight, who, viewer, moves)
    if found.question is None or found.state is None:
        return []
    return worded_odds(fight.game, found.state, found.question, viewer)


def live_prospects(path: Path, fight_id: str, question: str, viewer: Viewer) -> Prospects:
    fight = _service(path).read.fight(fight_id)
    asked = next((one for one in fight.questions(viewer) if one.id == question), None)
    if asked is None:
        raise Stale("That question is not open to this seat.")
    return prospects(fight, fight.state(), asked, viewer)


def draft_prospects(path: Path, fight_id: str, who: str, moves: list[Reply], viewer: Viewer) -> Prospects:
    fight = _service(path).read.fight(fight_id)
    found = rehearse(fight, who, viewer, moves)
    if found.question is None or found.state is None:
        return Prospects()
    return prospects(fight, found.state, found.question, viewer)


def queue_options(path: Path, fight_id: str, who: str, moves: list[Reply], viewer: Viewer) -> list[Option]:
    """What could be typed after these moves."""
    fight = _service(path).read.fight(fight_id)
    found = rehearse(fight, who, viewer, moves)
    sequel = found.question.options if found.question and found.follows else []
    return [*sequel, *queueable(Scene(fight, viewer), found)]
