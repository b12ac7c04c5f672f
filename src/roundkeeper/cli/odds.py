"""`roundkeeper odds`: dice sums and each game's checks, drawn as bars."""

import re
from collections.abc import Sequence
from typing import Annotated

from roundkeeper.analysis import check_odds
from roundkeeper.cli.arguments import JsonFlag, argument
from roundkeeper.cli.output import print_json, say, show, table, tell_notice, text
from roundkeeper.engine.dice import SumCheck, parse_dice
from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.game import AnyGame, OddsParameter
from roundkeeper.engine.table import Check
from roundkeeper.engine.words import look_up
from roundkeeper.registry import find_game, game_names
from roundkeeper.text.chances import chances_heading, chances_table, outcome_chances

_BAR_WIDTH = 40
_LOOKS_LIKE_DICE = re.compile(r"[^a-z]|d\s*[0-9%]", re.IGNORECASE)


def odds(
    words: Annotated[list[str], argument("DICE | GAME [FLAGS]")],
    as_json: JsonFlag = False,
) -> None:
    """
    \b
    roundkeeper odds 2d6-1     or '2d8!', 4d6kh3, d%
    roundkeeper odds pause --dice 3 --tn 6 --defender bonus
    roundkeeper odds GAME      lists that game's flags
    """
    check = _read_check(words)
    distribution = check_odds(check)
    if as_json:
        outcomes = outcome_chances(check, distribution)
        print_json({"outcomes": outcomes, "exact": not distribution.samples, "samples": distribution.samples})
        return
    say(chances_heading(check, distribution))
    rows, headings, numbers = chances_table(check, distribution, _BAR_WIDTH)
    show(table(headings, [[*figures, text(bar, "cyan")] for *figures, bar in rows], numbers))


def _read_check(words: Sequence[str]) -> Check:
    if words[0] not in game_names() and _LOOKS_LIKE_DICE.match(words[0] + "".join(words[1:2])):
        return SumCheck(parse_dice(" ".join(words)))
    game = find_game(words[0])
    if not game.odds_parameters:
        raise Malformed(f"{game.title} has no check of its own. Give a dice sum, like 2d6-1.")
    tell_notice(game)
    return game.odds_check(_read_flags(game, words[1:]))


def _read_flags(game: AnyGame, words: Sequence[str]) -> dict[str, int]:
    parameters = {parameter.name: parameter for parameter in game.odds_parameters}
    choices = {name: "|".join(one.words) or f"{one.low}..{one.high}" for name, one in parameters.items()}
    usage = "\n".join(f"  --{name} {choices[name]}: {one.help}" for name, one in parameters.items())
    values = {name: one.default for name, one in parameters.items() if one.default is not None}
    parts = [part for word in words for part in word.split("=", 1)]
    if len(parts) % 2 or not all(flag.startswith("--") for flag in parts[::2]):
        raise Malformed(f"Give each flag one value. {game.title} takes:\n{usage}")
    for flag, value in zip(parts[::2], parts[1::2], strict=True):
        parameter = parameters[look_up(flag[2:], parameters, "flag called")]
        values[parameter.name] = _read_value(parameter, value)
    if missing := [f"--{name}" for name in parameters if name not in values]:
        raise Malformed(f"Give {' and '.join(missing)}. {game.title} takes:\n{usage}")
    return values


def _read_value(parameter: OddsParameter, value: str) -> int:
    if parameter.words:
        return parameter.words[look_up(value, parameter.words, f"--{parameter.name}")]
    if not re.fullmatch(r"[+-]?[0-9]{1,9}", value) or not parameter.low <= int(value) <= parameter.high:
        raise Malformed(f"--{parameter.name} is a whole number from {parameter.low} to {parameter.high}.")
    return int(value)
