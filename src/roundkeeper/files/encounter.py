"""A file that has been read and found playable."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from roundkeeper.engine.game import AnyGame
from roundkeeper.files.problems import FileProblem

if TYPE_CHECKING:
    from roundkeeper.engine.encounter_sheets import AnyEncounter
    from roundkeeper.files.pictures import PictureFile


@dataclass(frozen=True)
class Encounter:
    game: AnyGame
    sheet: "AnyEncounter"
    """The validated model, with any party and house-rules files resolved into it."""
    warnings: list[FileProblem] = field(default_factory=list)
    source: str = ""
    """The path, the example's name or the upload's name."""
    party_only: bool = False
    """It came from a party file: it can be shown and copied, but has nobody to fight."""
    pictures: dict[str, "PictureFile"] = field(default_factory=dict)
    """Those that its files name, by the references that stand for them in the sheet."""
