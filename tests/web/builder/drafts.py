"""Drafts that use all that a game offers, and what a draft means."""

from copy import deepcopy

from roundkeeper.files import InvalidFile, encounter_from_data
from roundkeeper.web.builder.forms import form_of
from roundkeeper.web.examples import starter_of


def meaning(data):
    """The state in which its fight opens; None if it cannot be played."""
    try:
        encounter = encounter_from_data(data)
    except InvalidFile:
        return None
    return encounter.game.codec.dump(encounter.game.start(encounter.sheet))


def problems(data):
    try:
        encounter_from_data(data)
    except InvalidFile as error:
        return error.problems
    return []


def written(data, *changes):
    """With a value at each path."""
    data = deepcopy(data)
    for (*above, last), value in changes:
        holder = data
        for step in above:
            holder = holder[step] if isinstance(step, int) else holder.setdefault(step, {})
        holder[last] = value
    return data


def fields_of(form, group, values, path=()):
    """Each field's path, its group, itself and its value, as deep as the forms would show them."""
    for field in group.fields:
        here, shape, value = (*path, field.key), field.shape, values.get(field.key)
        yield here, group, field, value
        if shape.kind == "group" and (
            value or not any(one.required for one in form.groups[shape.group].fields)
        ):
            yield from fields_of(form, form.groups[shape.group], value or {}, here)
        elif shape.item is not None and value:
            yield from _entries_of(form, shape, value, here)


def _entries_of(form, shape, value, path):
    for step, entry in value.items() if shape.kind == "table" else enumerate(value):
        if shape.item.kind == "group":
            yield from fields_of(form, form.groups[shape.item.group], entry, (*path, step))
        elif shape.item.item is not None:
            yield from _entries_of(form, shape.item, entry, (*path, step))


def full_draft(game, each=None):
    """The starter with the profiles, and an empty entry over each of the game's own (or `each` of a kind)."""
    form, data = form_of(game), starter_of(game).sheet.as_written()
    data["enemies"] = [*data.get("enemies", []), *list(game.encounter_model().profiles().values())[:each]]
    data = encounter_from_data(data).sheet.as_written()
    entries = [
        ((*path, name), {})
        for path, _, field, value in fields_of(form, form.root, data)
        if field.shape.kind == "table" and field.shape.item.kind == "group"
        for name in list(field.shape.choices)[:each]
        if name not in (value or {})
    ]
    return encounter_from_data(written(data, *entries)).sheet.as_written()
