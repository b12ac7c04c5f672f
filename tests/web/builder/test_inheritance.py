"""In every game, a blank field shows the value that applies: so saving what it shows changes nothing."""

import pytest

from roundkeeper.registry import find_game, game_names
from roundkeeper.web.builder.forms import form_of
from roundkeeper.web.builder.inheritance import inherited
from roundkeeper.web.examples import examples_of
from tests.web.builder.drafts import fields_of, full_draft, meaning, problems, written


def blanks(game, data):
    """Each blank field's path, its group, itself, and what it shows."""
    form, beneath = form_of(game), dict(inherited(game, data))
    for path, group, field, value in fields_of(form, form.root, data):
        # What is inherited whole is written whole.
        if value is None and not any(
            path[:length] in beneath for length in range(len(path)) if not _has(data, path[:length])
        ):
            yield path, group, field, beneath.get(path, field.default)


def _has(data, path):
    for step in path:
        if isinstance(data, dict) and step not in data:
            return False
        data = data[step]
    return True


@pytest.mark.parametrize("name", game_names())
def test_saving_what_the_blank_fields_show_leaves_the_meaning(name):
    game = find_game(name)
    for data in [full_draft(game), *(one.sheet.as_written() for one in examples_of(game).values())]:
        shown = [(path, value) for path, _, _, value in blanks(game, data) if value is not None]
        # An entry may refuse a key outright, which is no silent change.
        refused = {problem.path for problem in problems(written(data, *shown))}
        shown = [(path, value) for path, value in shown if not refused & {path, path[:-1]}]
        # A state says "its effect's usual time" with a 0, so the same meaning reads differently there.
        shown = [one for one in shown if (name, one[0][0], one[0][-1]) != ("action-points", "rules", "turns")]
        before = meaning(data)
        assert before
        assert shown
        if meaning(written(data, *shown)) != before:
            pytest.fail(f"Changed by {[one for one in shown if meaning(written(data, one)) != before]}")


@pytest.mark.parametrize("name", game_names())
def test_a_number_that_shows_nothing_has_no_value_to_count_from(name):
    """If this fails for a game, its encounter's `inherited` should give that path."""
    game = find_game(name)
    data = full_draft(game, each=2)
    before = meaning(data)
    unknown = {
        (id(group), field.key): (path, field.shape.low or 0)
        for path, group, field, value in blanks(game, data)
        if value is None and field.shape.kind == "number"
    }
    for path, low in unknown.values():
        alike = [meaning(written(data, (path, number))) == before for number in range(low, low + 10)]
        assert sum(alike) != 1, path


def test_a_spell_inherits_its_effects_turns():
    data = {"game": "action-points", "rules": {"spells": {"hobble": {}}}}
    assert dict(inherited(find_game("action-points"), data))["rules", "spells", "hobble", "turns"] == 3


def test_what_is_inherited_is_known_beside_a_faulty_entry():
    enemies = [7, {"type": "lesser", "pt": "x"}, {"name": "It", "type": "greater", "traits": {"agi": 0}}]
    beneath = dict(inherited(find_game("pause"), {"game": "pause", "enemies": enemies, "map": {"width": 1}}))
    assert [beneath["enemies", index, "traits", "str"] for index in (1, 2)] == [2, 5]
