"""How a check or a sum of dice may fall, as a table."""

from collections import defaultdict
from itertools import accumulate

from roundkeeper.analysis import Distribution
from roundkeeper.engine.table import Check
from roundkeeper.text.phrases import Chance, Line, Table

_MOST_ROWS = 40
_UNSEEN = 5e-5


def outcome_chances(check: Check, distribution: Distribution) -> dict[str, float]:
    """Worst first, with those that the check names but cannot bring."""
    outcomes: dict[str, float] = defaultdict(int)
    for result in sorted({*distribution.chances, *check.results().values()}):
        outcomes[check.outcome(result)] += distribution.chances.get(result, 0)
    return outcomes


def chances_heading(check: Check, distribution: Distribution) -> str:
    method = f"sampled from {distribution.samples:,} rolls" if distribution.samples else "exact"
    return f"{check.describe()} ({method})"


def chances_table(check: Check, distribution: Distribution, longest_bar: int) -> Table:
    outcomes = outcome_chances(check, distribution)
    names = {check.outcome(result): check.name_result(result) for result in distribution.chances}
    labels, chances = list(outcomes), list(outcomes.values())
    at_least = list(accumulate(reversed(chances)))[::-1]
    faintest = _UNSEEN * max(chances)
    seen = [index for index, chance in enumerate(chances) if chance >= faintest]
    width = -(-(seen[-1] - seen[0] + 1) // _MOST_ROWS)
    bars = []
    for first in range(seen[0], seen[-1] + 1, width):
        last = min(first + width - 1, seen[-1])
        label = labels[first] if first == last else f"{labels[first]} to {labels[last]}"
        name = names.get(label, label)
        label += f" {name}" if name != label and label.isdigit() and not name.isdigit() else ""
        bars.append((label, sum(chances[first : last + 1]), at_least[first]))
    likeliest = max(chance for _, chance, _ in bars)
    rows: list[list[Line]] = [
        [label, f"{chance:.2%}", f"{better:.2%}", Chance("█" * round(longest_bar * chance / likeliest))]
        for label, chance, better in bars
    ]
    return Table(rows, ["", "chance", "or better", ""], [1, 2])
