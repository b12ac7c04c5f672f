"""The shape of encounter files, which each game extends."""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, Generic, Literal, Self, TypeVar

from pydantic import (
    Field,
    model_validator,
)

from roundkeeper.engine.fields import Items, Name, Number, Picture, Positive, Text, between, spelt
from roundkeeper.engine.limits import MOST_COMBATANTS
from roundkeeper.engine.rollable import COUNT, Rollable
from roundkeeper.engine.scenery import Scenery
from roundkeeper.engine.sheets import Path, Problem, Sheet
from roundkeeper.engine.state import ENEMIES, PARTY

Inherited = Iterator[tuple[Path, Any]]
UNTITLED = "Untitled encounter"


def _with_settings(sheet: Sheet) -> dict[str, Any]:
    plain = {name for name, value in sheet if isinstance(value, str | int) and name not in ("title", "notes")}
    return sheet.as_written() | sheet.model_dump(mode="json", by_alias=True, include=plain)


class MemberSheet(Rollable):
    """One entry under `party:` or `enemies:`."""

    name: Name
    count: Annotated[Number, between(1, MOST_COMBATANTS)] = 1
    """How many copies. An enemy's number and health may be dice, like 1d4+1."""
    hidden: bool = False
    """Out of the fight, and unknown to players, until the GM reveals it."""
    arrives: Positive | None = Field(default=None, title="Arrives in round")
    """Hidden until then, when the GM is asked. If it is only hidden, simulations bring it in at round 2."""
    revealed: bool = False
    """Players may see an enemy's numbers."""
    health_in_words: bool = False
    """Players are told how hurt an enemy is, in a word."""
    bot: bool = False
    """A bot plays it."""
    dice: Annotated[Literal["auto", "manual"], spelt(real="manual")] = "auto"
    """`manual` if its player rolls real dice."""
    carries: Annotated[Items[Name], Field(max_length=MOST_COMBATANTS)] = Field(default_factory=list)
    """Things that need only a name, such as a rusty key. An enemy leaves them as loot."""
    notes: Text = ""
    """For the GM only."""
    portrait: Picture | None = None
    """A PNG, JPEG or WebP file, for its token, its card and its printed sheet."""

    def most_copies(self) -> int:
        return self._dice[COUNT].highest() if COUNT in self._dice else self.count

    @model_validator(mode="after")
    def _hide_until_it_arrives(self) -> Self:
        # Not by assignment, which would count as written, and outlast `arrives` in a saved file.
        self.__dict__["hidden"] = self.hidden or self.arrives is not None
        return self

    def squares_across(self) -> int:
        return 1

    def hide_in_fog(self) -> None:
        """This too is not written down, so that it does not outlast the fog."""
        if not self.hidden:
            self.__dict__["hidden"] = True
            self.model_fields_set.discard("hidden")

    def is_fogged(self) -> bool:
        return self.hidden and self.arrives is None and "hidden" not in self.model_fields_set


Character = TypeVar("Character", bound=MemberSheet)
Enemy = TypeVar("Enemy", bound=MemberSheet)


class EncounterSheet(Sheet, Generic[Character, Enemy]):
    game: Name
    title: Name = UNTITLED
    notes: Text = ""
    """For the GM only."""
    scene: bool = Field(default=False, title="Begins as a scene")
    """There are no turns until enemies appear, or the GM begins the fight."""
    backdrop: Picture | None = None
    """A PNG, JPEG or WebP file, shown behind a fight that has no map."""
    party: Annotated[Items[Character], Field(max_length=MOST_COMBATANTS)]
    """The characters, or the name of a party file."""
    enemies: Annotated[Items[Enemy], Field(max_length=MOST_COMBATANTS)] = Field(default_factory=list)

    needs_enemies: ClassVar[bool] = True
    party_brings: ClassVar[tuple[str, ...]] = ("rules",)
    """The keys beside `party` that a party file may hold: whatever defines the things on its sheets."""

    @classmethod
    def member_model(cls, side: str) -> type[MemberSheet]:
        annotation: Any = cls.model_fields[side].annotation
        model: type[MemberSheet] = annotation.__args__[0]
        return model

    @classmethod
    def profiles(cls) -> dict[str, dict[str, Any]]:
        """Ready-made enemies by name, as a file would hold them."""
        return {}

    def members(self) -> Iterator[tuple[str, int, Character | Enemy]]:
        """Each entry with its side and its position there."""
        yield from ((PARTY, index, member) for index, member in enumerate(self.party))
        yield from ((ENEMIES, index, member) for index, member in enumerate(self.enemies))

    def as_saved(self) -> dict[str, Any]:
        """As written, and with every setting and house rule, so that no later default can change a save."""
        rules = getattr(self, "rules", None)
        return _with_settings(self) | ({"rules": _with_settings(rules)} if isinstance(rules, Sheet) else {})

    def edition_name(self) -> str:
        return str(getattr(getattr(self, "rules", None), "edition", ""))

    def scenery(self) -> Scenery:
        return Scenery(self.backdrop or "")

    def square_of(self, member: Character | Enemy) -> tuple[int, int] | None:
        """The square that an entry names, if it does."""
        return None

    def headcount(self) -> int:
        return sum(member.most_copies() for _, _, member in self.members())

    def problems(self) -> Iterator[Problem]:
        """Whatever is wrong between fields that are each well formed. A game adds its own."""
        if self.headcount() > MOST_COMBATANTS:
            side = max(self.members(), key=lambda entry: entry[2].most_copies())[0]
            yield Problem(
                (side,), f"That makes {self.headcount()} combatants. The limit is {MOST_COMBATANTS}."
            )
        if all(member.hidden for member in self.party):
            yield Problem((PARTY,), "A fight needs at least one character who is not hidden.")
        if self.needs_enemies and not self.scene and not self.has_opposition():
            yield Problem((ENEMIES,), "There is nobody to fight. Add at least one enemy.")
        for side, index, member in self.members():
            yield from (problem.under(side, index) for problem in self.member_problems(member))
            if member.unrolled():
                yield from (problem.under(side, index) for problem in self._dice_problems(side, member))

    def _dice_problems(self, side: str, member: Character | Enemy) -> Iterator[Problem]:
        if side == PARTY:
            yield from (
                Problem(path, "Only an enemy's can be rolled. Give a number.") for path in member.unrolled()
            )
        else:
            yield from self.member_problems(
                member.with_numbers({path: dice.lowest() for path, dice in member.unrolled().items()})
            )

    def inherited(self) -> Inherited:
        """What each key would come to if it were left out, where that is not its field's default.

        A mapping or a list here is lost whole once its key is given. The encounter may have `problems`.
        """
        return iter(())

    def party_problems(self) -> Iterator[Problem]:
        """What is wrong with a party file, which needs nobody to fight."""
        return (problem for problem in self.problems() if problem.path != (ENEMIES,))

    def has_opposition(self) -> bool:
        return bool(self.enemies)

    def member_problems(self, member: Character | Enemy) -> Iterator[Problem]:
        """What is wrong with one entry, at paths within it. Those who join in mid-fight are checked too."""
        return iter(())


AnyEncounter = EncounterSheet[Any, Any]
