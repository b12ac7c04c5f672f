"""A process that simulates. It takes one short step for each line that it reads, and so never runs unasked.

A line is a job as JSON, or empty for the next step of the last job. Each gets one line of JSON in reply.
"""

import json
import os
import sys
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from roundkeeper.analysis.balancing import Wish, balance
from roundkeeper.analysis.simulation import Bots, Goal, Result, Scenario, simulate
from roundkeeper.engine.errors import RoundkeeperError
from roundkeeper.files import encounter_from_data

News = dict[str, Any]


def _report(result: Result) -> News:
    win = result.win
    return (
        result.as_json()
        | win.as_json()
        | {
            "progress": result.progress,
            "text": result.verdict,
            "summary": result.summary,
            "assumptions": result.assumptions + [f"Left out: {effect}." for effect in result.left_out],
        }
    )


def _simulate(job: dict[str, Any]) -> Iterator[News]:
    scenario = Scenario(**job["scenario"] | {"bots": Bots(**job["scenario"]["bots"])})
    return map(_report, simulate(scenario, Goal(precision=job["precision"])))


def _balance(job: dict[str, Any]) -> Iterator[News]:
    for news in balance(encounter_from_data(job["encounter"]), Wish(**job["wish"]), seed=job["seed"]):
        yield {"complete": news.complete, "message": news.message} | (
            {
                "reached": news.reached,
                "changes": [asdict(change) | {"text": str(change)} for change in news.changes],
                "encounter": news.encounter.sheet.as_written(),
                "difficulty": _report(news.result),
            }
            if news.complete
            else {}
        )


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(15)
    # Whatever a plug-in prints must not be taken for a reply.
    replies, sys.stdout = sys.stdout, sys.stderr
    steps: Iterator[News] = iter(())
    for line in sys.stdin:
        try:
            if line.strip():
                job = json.loads(line)
                steps = _balance(job) if "wish" in job else _simulate(job)
            news = next(steps)
        except RoundkeeperError as error:
            news = {"complete": True, "error": "malformed", "message": str(error)}
        print(json.dumps(news), file=replies, flush=True)


if __name__ == "__main__":
    main()
