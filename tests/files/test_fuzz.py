"""However a file is spoilt, it either opens as a sound fight or is refused with lines that exist."""

import json
from random import Random

import pytest
from ruamel.yaml import YAML

from roundkeeper.files import InvalidFile, parse_encounter
from tests.files.samples import ENCOUNTERS

SPLINTERS = [
    *(sign.encode() for sign in "[]{}:,-#&*!|>'\"\t\n ?%\\(\u201c"),
    b"\xff",
    b"<<: ",
    b"---\n",
    b": ",
]
ODD_VALUES = [
    None,
    "",
    "x",
    "0",
    "-1",
    "9999",
    "1e9",
    "x (",
    "2d6",
    [],
    {},
    [[]],
    ["x", {}],
    {"name": "x"},
    {"1": []},
]
SAMPLES = sorted(ENCOUNTERS.glob("*.yaml"))


def spoil_bytes(data, generator):
    at = generator.randrange(len(data))
    return data[:at] + generator.choice(SPLINTERS) + data[at + generator.choice([0, 1, 20]) :]


def spoil_value(value, generator):
    if not value or not isinstance(value, dict | list) or generator.random() < 0.12:
        return generator.choice(ODD_VALUES)
    copy = value.copy()
    key = generator.choice(list(value) if isinstance(value, dict) else range(len(value)))
    copy[key] = spoil_value(value[key], generator)
    return copy


def spoilt_files(path, count, seed):
    generator, data = Random(seed), path.read_bytes()
    values = YAML(typ="safe").load(data)
    for _ in range(count):
        yield spoil_bytes(data, generator)
        yield json.dumps(spoil_value(values, generator), indent=1).encode()


def check_opens_or_is_refused(data):
    try:
        encounter = parse_encounter(data)
    except InvalidFile as refusal:
        problems = refusal.problems
    else:
        encounter.game.check_invariants(encounter.game.start(encounter.sheet))
        return
    assert problems
    for problem in problems:
        assert 1 <= (problem.line or 1) <= data.count(b"\n") + 1
        assert "Input should" not in problem.message


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_a_spoilt_file_opens_or_is_refused(path):
    for data in spoilt_files(path, 4 if "everything" in path.stem else 15, seed=0):
        check_opens_or_is_refused(data)
