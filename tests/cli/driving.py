"""Ways for tests to sit at the table: through the command line, or straight at the parser."""

import io
import json
import sys
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

from roundkeeper import GM, Control, Reply
from roundkeeper.cli.main import run
from roundkeeper.files import parse_encounter
from roundkeeper.text.lines import split_line
from roundkeeper.text.reading import read
from roundkeeper.text.scene import Scene
from tests.live.fights import started

ENCOUNTERS = Path(__file__).parent.parent / "encounters"

PLATFORM = """
game: pause
title: The platform
map: {width: 80, height: 50}
party:
  - name: Mara
    traits: {str: 3, agi: 2, hea: 3, kno: 2, soc: 2, per: 3}
    anchor: {name: Watch, weapon: melee}
    at: [10, 20]
  - name: Zoë
    traits: {str: 2, agi: 3, hea: 2, kno: 3, soc: 2, per: 3}
    anchor: {name: Card, weapon: ranged}
    at: [0, 30]
enemies:
  - {name: Turnstile crawler, type: lesser, count: 2, at: [15, 20]}
  - {name: The timetable, type: greater, at: [65, 25]}
break: {at: [75, 25], tn: 6, successes: 3}
"""
INITIATIVE = "9 8 3 2 1"
"""Mara acts first, beside both crawlers."""


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def json(self):
        return json.loads(self.out)


def command(*arguments, typed=()):
    """`typed` is lines, or bytes as a file would hold them."""
    data = typed if isinstance(typed, bytes) else "".join(f"{line}\n" for line in typed).encode()
    out, err = io.StringIO(), io.StringIO()
    keys = io.TextIOWrapper(io.BufferedReader(io.BytesIO(data)))
    with patch.object(sys, "stdin", keys), redirect_stdout(out), redirect_stderr(err):
        status = run([str(argument) for argument in arguments])
    return Result(status, out.getvalue(), err.getvalue())


def written(folder, text=PLATFORM):
    path = folder / "encounter.yaml"
    path.write_text(text, encoding="utf-8")
    return path


def with_real_dice(text=PLATFORM):
    return started(parse_encounter(text), controls={"@all": Control(dice="manual")})


def maras_turn(text=PLATFORM):
    fight = with_real_dice(text)
    faces = zip(fight.questions(), INITIATIVE.split(), strict=False)
    fight.answer_together({question.id: Reply(dice=face) for question, face in faces})
    return fight


def parse(scene, line, unfinished=None):
    scene = scene if isinstance(scene, Scene) else Scene(scene.now, GM)
    return read(scene, split_line(line)[0], unfinished)


def reply(scene, line, unfinished=None):
    (only,) = parse(scene, line, unfinished).replies.values()
    return only
