"""What the blank fields of a draft come to, even while it has problems."""

from copy import deepcopy
from typing import Any

from pydantic import ValidationError

from roundkeeper.engine.fields import few_guesses
from roundkeeper.engine.game import AnyGame
from roundkeeper.engine.sheets import Path
from roundkeeper.engine.state import ENEMIES, PARTY
from roundkeeper.files.messages import error_path
from roundkeeper.web.drafts import Data
from roundkeeper.web.examples import blank_member

_MOST_CUTS = 5


def inherited(game: AnyGame, data: Data) -> list[tuple[Path, Any]]:
    """Faulty values are left out, and no entry of a side changes its place."""
    data = {PARTY: [], **deepcopy(data)}
    for _ in range(_MOST_CUTS):
        try:
            with few_guesses():
                return list(game.encounter_model().model_validate(data).inherited())
        except ValidationError as failure:
            for error in failure.errors(include_url=False):
                _cut(game, data, error_path(error))
    return []


def _cut(game: AnyGame, data: Data, path: Path) -> None:
    """The innermost key on a path goes. A member that lacks what it must have gets a blank one's."""
    holder: Any = data
    keys = []
    for step in path:
        if isinstance(holder, dict) and step in holder:
            keys.append((holder, step))
        elif not (isinstance(holder, list) and isinstance(step, int) and step < len(holder)):
            break
        holder = holder[step]
    match path:
        case (str(side), int(index), *_) if side in (PARTY, ENEMIES) and len(keys) == 1:
            if isinstance(data[side], list):
                data[side][index] = blank_member(game, side) | (holder if isinstance(holder, dict) else {})
        case _ if keys:
            holder, key = keys[-1]
            del holder[key]
