"""Characters and enemies to pick: the game's profiles, and everyone from earlier encounters."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice
from typing import Any

from roundkeeper.engine.game import AnyGame
from roundkeeper.engine.state import ENEMIES, PARTY
from roundkeeper.engine.views import Card
from roundkeeper.engine.words import fold
from roundkeeper.files.drafting import formed
from roundkeeper.service.library import Library
from roundkeeper.web.builder.forms import Form, FormField, form_of
from roundkeeper.web.builder.inheritance import inherited
from roundkeeper.web.builder.preview import preview
from roundkeeper.web.drafts import Data, members, title_of, unplaced
from roundkeeper.web.examples import examples_of

_MOST_FIGHTS = 30
_FACTS_IN_BRIEF = 3


@dataclass(frozen=True)
class Definition:
    """Something that a file defines for sheets to name, such as a weapon."""

    path: tuple[str, ...]
    """Of the table or list that holds it."""
    name: str
    value: Any
    listed: bool = False
    """It is an entry of a list, and bears its own name."""
    inherits: Data = field(default_factory=dict)
    """What it would lose under another name."""


@dataclass(frozen=True)
class Pick:
    side: str
    source: str
    """The title of where it is from."""
    sheet: Data
    brings: list[Definition]
    """Those that its sheet names."""
    brief: str
    """Its chief numbers in words; empty if it has problems, or could not fight."""


def _sources(read: Library, game: AnyGame) -> Iterator[tuple[str, Data]]:
    model = game.encounter_model()
    profiles = map(model.member_model(ENEMIES).model_validate, model.profiles().values())
    for _, campaign in read.opened_campaigns():
        if campaign is not None and campaign.game is game:
            party = campaign.party_data(campaign.roster, campaign.party)
            yield f"Campaign: {campaign.name}", party | {ENEMIES: campaign.roster.enemies}
    yield "Profiles", {ENEMIES: [profile.as_written() for profile in profiles]}
    for saved in sorted(read.shelf(), key=lambda saved: not saved.party_only):
        if saved.game == game.name:
            yield title_of(saved.data), formed(model, saved.data)
    for example in examples_of(game).values():
        yield f"Example: {example.sheet.title}", example.sheet.as_written()
    for fight in islice((one for one in read.fights() if one.game == game.name), _MOST_FIGHTS):
        yield f"Fight: {fight.title}", read.encounter(fight.id)


def picks(read: Library, game: AnyGame) -> list[Pick]:
    """Each sheet once, from the first place that has it."""
    form = form_of(game)
    brought = [one for one in form.root.fields if one.key in form.party_brings]
    found: dict[str, Pick] = {}
    for source, data in _sources(read, game):
        sheets = [(side, unplaced(member)) for side in (PARTY, ENEMIES) for member in members(data, side)]
        definitions = list(_definitions(form, brought, data, ()))
        for side, sheet in sheets:
            brings = _needed(sheet, definitions)
            alone = _defining(brings) | {"game": game.name, side: [sheet]}
            key = json.dumps(alone, sort_keys=True)
            if key not in found:
                whole = _with_inheritance(game, alone, brings)
                found[key] = Pick(side, source, sheet, whole, _in_brief(json.dumps(alone)))
    return list(found.values())


def _with_inheritance(game: AnyGame, draft: Data, definitions: list[Definition]) -> list[Definition]:
    beneath = inherited(game, draft) if definitions else []
    return [
        replace(
            one, inherits={str(at[-1]): value for at, value in beneath if at[:-1] == (*one.path, one.name)}
        )
        for one in definitions
    ]


def _defining(definitions: list[Definition]) -> Data:
    """A draft that holds only these."""
    draft: Data = {}
    for one in definitions:
        holder = draft
        for key in one.path[:-1]:
            holder = holder.setdefault(key, {})
        if one.listed:
            holder.setdefault(one.path[-1], []).append(one.value)
        else:
            holder.setdefault(one.path[-1], {})[one.name] = one.value
    return draft


@lru_cache(maxsize=1024)
def _in_brief(draft: str) -> str:
    """Of the only member of a draft, which is JSON."""
    entries = preview(json.loads(draft), party_only=True).entries
    return _described(entries[0].card) if entries else ""


def _described(card: Card) -> str:
    # A box is two points long.
    sizes = {"bar": 1, "boxes": 2}
    numbers = [
        f"{track.label} {track.high // sizes[track.style] if track.style in sizes else track.value}"
        for track in card.tracks
        if track.value and track.style != "counter"
    ]
    facts = [f"{fact.label}: {fact.text}" for fact in card.sheet[:_FACTS_IN_BRIEF]]
    return " \u00b7 ".join([*numbers, *facts])


def _definitions(
    form: Form, fields: list[FormField], data: Data, path: tuple[str, ...]
) -> Iterator[Definition]:
    for part in fields:
        value, shape, here = data.get(part.key), part.shape, (*path, part.key)
        if isinstance(value, dict) and shape.kind == "group":
            yield from _definitions(form, form.groups[shape.group].fields, value, here)
        elif isinstance(value, dict) and shape.item is not None and shape.item.kind in ("group", "list"):
            yield from (Definition(here, name, defined) for name, defined in value.items())
        elif isinstance(value, list):
            named = (one for one in value if isinstance(one, dict) and isinstance(one.get("name"), str))
            yield from (Definition(here, one["name"], one, listed=True) for one in named)


def _needed(sheet: Data, definitions: list[Definition]) -> list[Definition]:
    """Definitions name others in turn, as an item does its effect."""
    needed: list[Definition] = []
    unread: list[Any] = [sheet]
    while unread:
        words = fold(json.dumps(unread.pop(), ensure_ascii=False))
        named = [one for one in definitions if fold(one.name) in words and one not in needed]
        needed += named
        unread += [one.value for one in named]
    return needed
