from random import Random

import pytest
from ruamel.yaml import YAML

from roundkeeper.files import load_encounter, parse_encounter, to_yaml
from roundkeeper.files.parsing import parse
from tests.files.samples import ENCOUNTERS

PIECES = [
    *"ab1 ,:#-?[]{}()'\"\\\n\t&*!|>%@`~.",
    "no",
    "null",
    "<<",
    "1d6",
    "é",
    "\u00a0",
    "\u201c",
    "\u2013",
    "\U0001f570",
]


def test_short_things_go_on_one_line_and_entries_in_blocks():
    data = {
        "game": "pause",
        "title": "No",
        "party": [{"name": "Ada", "traits": {"str": 4}, "at": [0, 5], "hidden": True}],
        "break": {"clues": ["It ticks, slowly."]},
    }
    assert to_yaml(data).splitlines() == [
        "game: pause",
        'title: "No"',
        "",
        "party:",
        "  - name: Ada",
        "    traits: {str: 4}",
        "    at: [0, 5]",
        "    hidden: true",
        "",
        "break:",
        "  clues:",
        "    - It ticks, slowly.",
    ]


@pytest.mark.parametrize("path", sorted(ENCOUNTERS.glob("*.yaml")), ids=lambda path: path.stem)
def test_an_encounter_loads_back_the_same(path):
    sheet = load_encounter(path).sheet
    assert parse_encounter(to_yaml(sheet.as_written())).sheet == sheet


def test_any_text_loads_back_the_same_here_and_in_a_plain_yaml_reader():
    generator = Random(1)
    for _ in range(150):
        text = "".join(generator.choices(PIECES, k=generator.randint(0, 5)))
        data = {"a": text, "b": [text, "x)"], "c": [{text: {text: text}, "other": [[text], {}]}]}
        written = to_yaml(data)
        assert parse(written, "f")[0].plain() == data == YAML(typ="safe").load(written), written
