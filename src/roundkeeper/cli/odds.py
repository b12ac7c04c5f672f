"""`roundkeeper odds`: dice sums and each game's checks, drawn as bars."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate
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

_BAR_WIDTH = 40
_MOST_BARS = 40
_UNSEEN = 5e-5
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
    outcomes: dict[str, float] = defaultdict(int)
    for result in sorted({*distribution.chances, *check.results().values()}):
        outcomes[check.outcome(result)] += distribution.chances.get(result, 0)
    if as_json:
        print_json({"outcomes": outcomes, "exact": not distribution.samples, "samples": distribution.samples})
        return
    method = f"sampled from {distribution.samples:,} rolls" if distribution.samples else "exact"
    say(f"{check.describe()} ({method})")
    _draw(outcomes, {check.outcome(result): check.name_result(result) for result in distribution.chances})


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


def _draw(outcomes: dict[str, float], names: dict[str, str]) -> None:
    labels, chances = list(outcomes), list(outcomes.values())
    at_least = list(accumulate(reversed(chances)))[::-1]
    faintest = _UNSEEN * max(chances)
    seen = [index for index, chance in enumerate(chances) if chance >= faintest]
    width = -(-(seen[-1] - seen[0] + 1) // _MOST_BARS)
    bars = []
    for first in range(seen[0], seen[-1] + 1, width):
        last = min(first + width - 1, seen[-1])
        label = labels[first] if first == last else f"{labels[first]} to {labels[last]}"
        name = names.get(label, label)
        label += f" {name}" if name != label and label.isdigit() and not name.isdigit() else ""
        bars.append((label, sum(chances[first : last + 1]), at_least[first]))
    longest = max(chance for _, chance, _ in bars)
    rows = [
        [label, f"{chance:.2%}", f"{better:.2%}", text("█" * round(_BAR_WIDTH * chance / longest), "cyan")]
        for label, chance, better in bars
    ]
    show(table(["", "chance", "or better", ""], rows, right=[1, 2]))
