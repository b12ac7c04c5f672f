import pytest

from roundkeeper.registry import find_game, game_names
from roundkeeper.web.builder.forms import form_of
from roundkeeper.web.builder.preview import preview
from roundkeeper.web.examples import blank_member, examples_of

KINDS = {
    "text": str,
    "number": int,
    "flag": bool,
    "choice": str,
    "position": list,
    "list": list,
    "table": dict,
    "group": dict,
}


def field_of(group, key):
    return next(field for field in group.fields if field.key == key)


def test_initials_are_the_tables_even_for_an_entry_with_a_problem():
    crawlers = {"name": "Turnstile crawler", "type": "lesser", "count": 2}
    shown = preview({"game": "pause", "enemies": [crawlers, {"name": "Ticket barrier 2", "type": 7}, None]})
    assert shown.initials == {"party": [], "enemies": ["TC", "B2", "?"]}
    assert [entry.initials for entry in shown.entries] == [["C1", "C2"]]


def assert_fits(form, shape, value):
    assert isinstance(value, KINDS[shape.kind]), (shape, value)
    if shape.kind == "group":
        for key, inner in value.items():
            assert_fits(form, field_of(form.groups[shape.group], key).shape, inner)
    elif shape.item is not None:
        for inner in value.values() if shape.kind == "table" else value:
            assert_fits(form, shape.item, inner)


@pytest.mark.parametrize("name", game_names())
def test_every_value_of_every_example_has_a_field_of_its_kind(name):
    game = find_game(name)
    form = form_of(game)
    for example in examples_of(game).values():
        for key, value in example.sheet.as_written().items():
            assert_fits(form, field_of(form.root, key).shape, value)


@pytest.mark.parametrize("name", game_names())
def test_members_made_from_scratch_can_fight_at_once(name):
    sides = {side: [blank_member(find_game(name), side)] for side in ("party", "enemies")}
    assert preview({"game": name, **sides}).playable


@pytest.mark.parametrize("name", game_names())
def test_every_name_that_a_list_offers_is_one_that_the_game_takes(name):
    game = find_game(name)
    form, blank = form_of(game), blank_member(game, "party")
    for field in form.groups[field_of(form.root, "party").shape.item.group].fields:
        item = field.shape.item
        for choice in item.choices if field.shape.kind == "list" and item.kind == "text" else ():
            draft = {"game": name, "party": [blank | {field.key: [choice]}]}
            drafts = [draft, *(draft | {"rules": {"edition": one.name}} for one in game.editions[1:])]
            assert any(preview(one, party_only=True).playable for one in drafts), choice


def test_every_trait_offered_for_a_technique_can_be_read():
    game = find_game("paper-story")
    offered = field_of(form_of(game).groups["TechniqueSheet"], "traits").shape.item.choices
    assert len(offered) == 82
    techniques = [{"name": "Move", "traits": list(offered)[half::2]} for half in (0, 1)]
    game.encounter_model().member_model("party").model_validate(
        blank_member(game, "party") | {"techniques": techniques}
    )
