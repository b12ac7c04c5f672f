"""What the routes that start a fight have in common."""

from dataclasses import dataclass
from typing import Any, Self

from pydantic import Field, model_validator

from roundkeeper.files import Encounter, encounter_from_data
from roundkeeper.live.controls import Control
from roundkeeper.service.starting import Beginning, Start
from roundkeeper.web.access import Caller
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

    def party(self) -> Encounter:
        if self.encounter is None:
            return load_example(self.example)
        return encounter_from_data(self.encounter, party_only=True)


class NewFightBody(SourceBody):
    seed: int | str | None = None
    controls: dict[str, Control] = Field(default_factory=dict)
    """By scope: a combatant's id, `@party`, `@enemies`, `@gm` or `@all`."""
    by_post: bool = False
    seats_from: str = ""
    """A fight whose players bring their links over to this one."""
    keep_controls: bool = False
    """Keep that fight's standing orders, and each character's kind of dice."""

    def command(self) -> Start:
        """Its source is never a name, which would be looked for on the disk."""
        source = load_example(self.example) if self.encounter is None else self.encounter
        kept = self.keep_controls
        return Start(
            source, self.by_post, self.seats_from, seed=self.seed, controls=self.controls, keep_controls=kept
        )


@dataclass(frozen=True)
class Started:
    fight: str


async def begin(caller: Caller, command: Beginning) -> Started:
    room = await caller.hub.room(await caller.execute(command))
    await room.let_bots_finish()
    return Started(room.id)
