"""The shape of encounter files, which each game extends. These models must never be compiled."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Annotated, Any, ClassVar, Generic, Literal, Self, TypeVar, get_args, get_origin

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    GetJsonSchemaHandler,
    PrivateAttr,
    ValidationError,
    model_serializer,
    model_validator,
)

from roundkeeper.engine.dice import Dice, parse_dice
from roundkeeper.engine.docstrings import field_docstrings
from roundkeeper.engine.errors import RoundkeeperError
from roundkeeper.engine.fields import Items, Name, Number, Picture, Positive, Text, between, may_guess, spelt
from roundkeeper.engine.limits import LONGEST_NAME, MOST_COMBATANTS
from roundkeeper.engine.scenery import Scenery
from roundkeeper.engine.state import ENEMIES, HEALTH_KEYS, PARTY
from roundkeeper.engine.words import closest, fold, hint, plain_digits

Path = tuple[str | int, ...]
Keys = tuple[str, ...]

COUNT: Keys = ("count",)
_DICE = re.compile(r"d\s*[0-9%]", re.IGNORECASE)
Inherited = Iterator[tuple[Path, Any]]


@dataclass(frozen=True)
class Problem:
    """Something wrong with a file, at a path of keys and list positions."""

    path: Path
    message: str
    warning: bool = False
    """It is against the rules, but can be played."""

    def under(self, *path: str | int) -> "Problem":
        return Problem((*path, *self.path), self.message, self.warning)


@dataclass(frozen=True)
class BadKey:
    """Stands in for the value of an unknown or repeated key, so that pydantic's error carries our message."""

    message: str
    meant: str | None = None
    """The key that it is most likely a misspelling of."""


@cache
def _spellings(model: type["Sheet"]) -> dict[str, str]:
    keys = [field.alias or name for name, field in model.model_fields.items()]
    return {fold(word): key for word, key in model.synonyms.items()} | {fold(key): key for key in keys}


class Sheet(BaseModel):
    """A mapping in a user's file. Keys match in any spelling, and one with no value counts as left out."""

    model_config = ConfigDict(extra="forbid", defer_build=True)
    synonyms: ClassVar[dict[str, str]] = {}
    """Other names for keys."""
    shorthand: ClassVar[str] = ""
    """The key that a bare value in place of the mapping stands for."""

    @classmethod
    def key_for(cls, spelling: str) -> str | None:
        return _spellings(cls).get(fold(spelling))

    @classmethod
    def descriptions(cls) -> dict[str, str]:
        """What each key holds, for those that say: in a docstring under the field, or in its `Field`."""
        docstrings = field_docstrings(cls)
        return {
            field.alias or name: words
            for name, field in cls.model_fields.items()
            if (words := field.description or docstrings.get(name))
        }

    @classmethod
    def __get_pydantic_json_schema__(cls, core_schema: Any, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        schema = handler(core_schema)
        properties = handler.resolve_ref_schema(schema).get("properties", {})
        for key, words in cls.descriptions().items():
            if key in properties:
                properties[key]["description"] = words
        return schema

    @model_validator(mode="before")
    @classmethod
    def _match_keys(cls, data: Any) -> Any:
        if cls.shorthand and isinstance(data, str | int):
            return {cls.shorthand: data}
        if not isinstance(data, dict):
            return data
        matched: dict[str, Any] = {}
        for written, value in data.items():
            key = cls.key_for(str(written))
            if key is None:
                matched[str(written)] = cls._unknown_key(str(written))
            elif key in matched:
                matched[f"{written} "] = BadKey(f"'{written}' repeats the key '{key}'. Keep one of them.")
            elif value is not None:
                matched[key] = value
        return matched

    @classmethod
    def _unknown_key(cls, written: str) -> BadKey:
        complaint = f"There is no key '{written[:LONGEST_NAME]}' here."
        if not may_guess():
            return BadKey(complaint)
        spellings = _spellings(cls)
        guess = closest(written, spellings)
        if guess is None:
            return BadKey(f"{complaint} {hint(written, dict.fromkeys(spellings.values()))}")
        return BadKey(f"{complaint} Did you mean '{spellings[guess]}'?", spellings[guess])

    def as_written(self) -> dict[str, Any]:
        """JSON values that validate to an equal sheet, with only the keys that were given."""
        return self.model_dump(mode="json", by_alias=True, exclude_unset=True)


def _with_settings(sheet: Sheet) -> dict[str, Any]:
    plain = {name for name, value in sheet if isinstance(value, str | int) and name not in ("title", "notes")}
    return sheet.as_written() | sheet.model_dump(mode="json", by_alias=True, include=plain)


def _is_number(annotation: Any) -> bool:
    is_wrapped = get_origin(annotation) not in (list, dict, tuple)
    return annotation is int or (is_wrapped and any(map(_is_number, get_args(annotation))))


def _attribute(model: type[Sheet], key: str) -> str:
    return next(name for name, field in model.model_fields.items() if (field.alias or name) == key)


def _written_at(model: Any, data: Any, path: Keys) -> Any:
    """What a file's mapping holds at these keys, in any spelling."""
    for key, value in data.items() if isinstance(data, dict) else ():
        if model.key_for(str(key)) == path[0]:
            inner = model.model_fields[_attribute(model, path[0])].annotation
            return _written_at(inner, value, path[1:]) if path[1:] else value
    return None


def _rewritten(model: Any, data: dict[str, Any], path: Keys, new: object) -> dict[str, Any]:
    inner = model.model_fields[_attribute(model, path[0])].annotation
    keys = [key for key, value in data.items() if value is not None and model.key_for(str(key)) == path[0]]
    return data | {key: _rewritten(inner, data[key], path[1:], new) if path[1:] else new for key in keys[:1]}


def _with_number(sheet: Any, path: Keys, number: int) -> Any:
    name = _attribute(type(sheet), path[0])
    return sheet.model_copy(
        update={name: _with_number(getattr(sheet, name), path[1:], number) if path[1:] else number}
    )


def average(dice: Dice) -> int:
    """Rounded down. It stands in a sheet until the dice are rolled."""
    return (dice.lowest() + dice.highest()) // 2


class Rollable(Sheet):
    """Some of its numbers may be dice. Its fields hold their averages, and it is written as dice."""

    rollable: ClassVar[tuple[Keys, ...]] = ()
    """The paths of the keys of health, unless it has a name like `hp` or is the first number needed."""
    _dice: dict[Keys, Dice] = PrivateAttr(default_factory=dict)

    @classmethod
    @cache
    def rollable_keys(cls) -> tuple[Keys, ...]:
        numbers = {
            one.alias or name: one for name, one in cls.model_fields.items() if _is_number(one.annotation)
        }
        health = [key for key in HEALTH_KEYS if key in numbers] + [
            key for key in numbers if numbers[key].is_required()
        ]
        return (COUNT, *(cls.rollable or [(key,) for key in health[:1]]))

    @model_validator(mode="wrap")
    @classmethod
    def _read_dice(cls, data: Any, handler: Callable[[Any], Self]) -> Self:
        found: dict[Keys, Dice] = {}
        for path in cls.rollable_keys():
            written = _written_at(cls, data, path)
            if isinstance(written, str) and _DICE.search(written := plain_digits(written)):
                try:
                    found[path] = parse_dice(written, plain=True)
                    data = _rewritten(cls, data, path, average(found[path]))
                except RoundkeeperError as error:
                    data = _rewritten(cls, data, path, BadKey(str(error)))
        for path, dice in found.items():
            for extreme in (dice.lowest(), dice.highest()):
                try:
                    handler(_rewritten(cls, data, path, extreme))
                except ValidationError as failure:
                    if any(error["loc"][:1] == path[:1] for error in failure.errors()):
                        problem = f"{dice} could come to {extreme}, which '{path[-1]}' cannot be."
                        data = _rewritten(cls, data, path, BadKey(problem))
        sheet = handler(data)
        if found:
            sheet._dice = found
        return sheet

    @model_serializer(mode="wrap", when_used="json")
    def _write_dice(self, handler: Callable[[Any], Any]) -> Any:
        written = handler(self)
        for path, dice in self._dice.items():
            written = _rewritten(type(self), written, path, str(dice))
        return written

    def unrolled(self) -> dict[Keys, Dice]:
        return self._dice

    def with_numbers(self, numbers: Mapping[Keys, int]) -> Self:
        """These take the place of whatever stood there, dice included."""
        sheet = self.model_copy()
        for path, number in numbers.items():
            sheet = _with_number(sheet, path, number)
        sheet._dice = {path: dice for path, dice in self._dice.items() if path not in numbers}
        return sheet

    def as_dice(self, values: dict[str, Any]) -> dict[str, Any]:
        """New values for its keys. Dice stay dice, with their average moved, if that keeps them positive."""
        for path, dice in self._dice.items():
            if isinstance(number := _written_at(type(self), values, path), int):
                moved = replace(dice, bonus=dice.bonus + number - average(dice))
                values = _rewritten(type(self), values, path, str(moved) if moved.lowest() > 0 else number)
        return values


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
    title: Name = "Untitled encounter"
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
