"""The house rules of a Paper Story encounter."""

from typing import Annotated, ClassVar, Literal

from pydantic import AfterValidator, Field

from roundkeeper.engine.fields import Name, Positive, spelt, term
from roundkeeper.engine.sheets import Sheet
from roundkeeper.games.paper_story.edition import EDITIONS, FIRST_EDITION


class HouseRules(Sheet):
    """A key may also be written as its rule's id, such as `S38`."""

    edition: Annotated[
        Name,
        AfterValidator(lambda name: term(name, EDITIONS, "edition")),
        Field(json_schema_extra={"enum": [*EDITIONS]}),
    ] = FIRST_EDITION
    """The edition of the rulebook. 1.6.2 is the current one."""
    minimum_damage: Annotated[
        Literal["after-defense", "before-defense"], spelt(raw="before-defense", rawdamage="before-defense")
    ] = "after-defense"
    """In 1.6.1 a Strike takes at least 1 HP `after-defense`, or has 1 Raw Damage `before-defense`."""
    max_rounds: Positive = 50
    """After this many rounds the GM is asked; between bots it is a draw."""

    synonyms: ClassVar[dict[str, str]] = {"S38": "minimum_damage", "S28": "max_rounds", "S42": "edition"}
