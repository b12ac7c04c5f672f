"""What the routes that start a fight have in common."""

from dataclasses import dataclass, replace
from typing import Any, Self

from pydantic import Field, model_validator

from roundkeeper.engine.roster import roll_call
from roundkeeper.engine.state import PARTY, State
from roundkeeper.files import Encounter, encounter_from_data
from roundkeeper.live.controls import EVERYONE, WIDE_SCOPES, Control, control_from
from roundkeeper.live.fight import Fight
from roundkeeper.web.api.bodies import Body
from roundkeeper.web.examples import load_example


class SourceBody(Body):
    example: str = ""
    """A bundled example's name."""
    encounter: dict[str, Any] | None = None
    """What an encounter or party file would hold."""

    @model_validator(mode="after")
    def _names_one_source(self) -> Self:
        if bool(self.example) == (self.encounter is not None):
            raise ValueError("give either 'example' or 'encounter'")
        return self

    def read(self, party_only: bool = False) -> Encounter:
        if self.encounter is None:
            return load_example(self.example)
        return encounter_from_data(self.encounter, party_only=party_only)


class Beginning(Body):
    seed: int | str | None = None
    controls: dict[str, Control] = Field(default_factory=dict)
    """By scope: a combatant's id, `@party`, `@enemies`, `@gm` or `@all`."""
    keep_controls: bool = False
    """Keep the standing orders, and each character's kind of dice, of the fight that the players come from.

    A retry keeps bots too.
    """


class NewFightBody(SourceBody, Beginning):
    by_post: bool = False
    seats_from: str = ""
    """A fight whose players bring their links over to this one."""


@dataclass(frozen=True)
class Started:
    fight: str


def _controls_of(fight: Fight, combatants: list[str]) -> dict[str, Control]:
    """A wider scope resets those within it, so the order matters."""
    settings = fight.header.controls
    return {
        scope: control_from(settings[scope], fight.game)
        for scope in [*WIDE_SCOPES, *combatants]
        if scope in settings
    }


def _under(given: dict[str, Control], kept: dict[str, Control]) -> dict[str, Control]:
    """What is given for a scope wins over what is kept for it, but not over one character's own settings."""
    controls = dict(kept)
    for scope, new in given.items():
        old = kept.get(scope, Control())
        orders = (old.orders or {}) | (new.orders or {})
        controls[scope] = Control(new.bot or old.bot, new.dice or old.dice, orders)
    return dict(sorted(controls.items(), key=lambda one: (*WIDE_SCOPES, one[0]).index(one[0])))


def controls_to_retry(given: dict[str, Control], fight: Fight, opening: State) -> dict[str, Control]:
    """A fight that bots played out alone is tried again by people."""
    kept = _controls_of(fight, [who.id for who in opening.combatants() if not who.removed])
    if EVERYONE in kept:
        kept[EVERYONE] = replace(kept[EVERYONE], bot=None)
    return _under(given, kept)


def controls_after(given: dict[str, Control], earlier: Fight, encounter: Encounter) -> dict[str, Control]:
    """For the next fight of the same players. Bots, and the dice of a whole side, are settled afresh."""
    if earlier.game is not encounter.game:
        return given
    kept = _controls_of(earlier, [one.id for one in roll_call(encounter.sheet) if one.side == PARTY])
    for scope, one in kept.items():
        kept[scope] = Control(dice=None if scope in WIDE_SCOPES else one.dice, orders=one.orders)
    return _under(given, kept)
