import json
from functools import cache

import pytest
from jsonschema import Draft202012Validator
from ruamel.yaml import YAML

from roundkeeper.files import json_schema
from roundkeeper.registry import find_game
from tests.files.samples import ENCOUNTERS, GAMES, changed

SCHEMAS = ENCOUNTERS.parent.parent / "schemas"


@cache
def schema(game):
    return json_schema(find_game(game))


def complaints(game, text):
    # As an editor reads it, with every key as text.
    data = json.loads(json.dumps(YAML(typ="safe").load(text)))
    return [error.message for error in Draft202012Validator(schema(game)).iter_errors(data)]


@pytest.mark.parametrize("game", GAMES)
def test_the_published_schema_is_current(game):
    published = json.loads((SCHEMAS / f"{game}.schema.json").read_text(encoding="utf-8"))
    assert published == schema(game), "Run scripts/write_references.py."


def test_it_is_a_valid_schema():
    Draft202012Validator.check_schema(schema("pause"))


@pytest.mark.parametrize("game", GAMES)
def test_it_accepts_every_bundled_file(game):
    paths = [*ENCOUNTERS.glob(f"{game}*.yaml"), *find_game(game).examples.values()]
    for text in [find_game(game).starter, *(path.read_text(encoding="utf-8") for path in paths)]:
        assert complaints(game, text) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("[Braced]", "Braced, locked out"),
        ("type: lesser", "type: Lesser\n    hidden: yes\n    wounds: 1 mod\n    pt: '3'"),
        ("name: Mara", "name: 007\n    anchor: Pocket watch"),
        ("str: 4", "strength: 4"),
        ("game:", "$schema: pause.schema.json\ngame:"),
        ("{exchange: 2}", "Exchange 2"),
        ("[5, 10]", "5, 10"),
        ("break:", "rules: ours.yaml\nbreak:"),
        ("break:", "rules: {file: ours.yaml, P7: beat}\nbreak:"),
    ],
)
def test_it_accepts_the_short_forms(old, new):
    assert complaints("pause", changed(old, new)) == []


def test_it_accepts_a_party_files_name():
    assert complaints("pause", "game: pause\nparty: heroes.yaml") == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("type:", "typ:"),
        ("lesser", "least"),
        ("str: 4, ", ""),
        ("str: 4", "str: four"),
        ("str: 4", "str: 21"),
        ("game: pause", "game: paper-story"),
    ],
)
def test_it_catches_mistakes(old, new):
    assert complaints("pause", changed(old, new))
