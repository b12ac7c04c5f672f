"""Field types for sheets. Each takes a value in the forms that people type it."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any, TypeVar, get_args

from pydantic import AfterValidator, BeforeValidator, Field, GetCoreSchemaHandler

from roundkeeper.engine.by_name import ByName
from roundkeeper.engine.dice import parse_dice
from roundkeeper.engine.errors import RoundkeeperError
from roundkeeper.engine.limits import LARGEST_NUMBER, LONGEST_NAME, LONGEST_TEXT
from roundkeeper.engine.scenery import PICTURE
from roundkeeper.engine.words import fold, hint, plain_digits, printable, split_list

T = TypeVar("T")

_LONGEST_LIST = 1000
_MOST_GUESSES = 200
_guesses_left: ContextVar[int | None] = ContextVar("guesses_left", default=None)


@contextmanager
def few_guesses() -> Iterator[None]:
    """Guessing what a word meant is slow, so a file of nothing but mistakes gets only so many guesses."""
    token = _guesses_left.set(_MOST_GUESSES)
    try:
        yield
    finally:
        _guesses_left.reset(token)


def may_guess() -> bool:
    left = _guesses_left.get()
    if left:
        _guesses_left.set(left - 1)
    return left != 0


def _as_text(value: Any) -> Any:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return str(value)
    return unicodedata.normalize("NFC", printable(value)).strip() if isinstance(value, str) else value


def _as_line(value: Any) -> Any:
    text = _as_text(value)
    return " ".join(text.split()) if isinstance(text, str) else text


def _as_number(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("This should be a whole number.")
    return plain_digits(value).strip() if isinstance(value, str) else value


def _as_list(value: Any) -> Any:
    if isinstance(value, str):
        value = split_list(value)
    if not isinstance(value, list | tuple):
        return [value]
    if len(value) > _LONGEST_LIST:
        raise ValueError(f"This list is past the limit of {_LONGEST_LIST:,} entries.")
    # YAML splits an unquoted [Weakness (Fire, +2)] at the comma.
    items: list[Any] = []
    for item in value:
        if items and isinstance(items[-1], str) and items[-1].count("(") > items[-1].count(")"):
            items[-1] = f"{items[-1]}, {item}"
        else:
            items.append(item)
    return items


def as_sentences(value: Any) -> Any:
    return [line for line in value.splitlines() if line.strip()] if isinstance(value, str) else value


def _as_pair(value: Any) -> Any:
    if isinstance(value, str):
        value = re.split(r"[\s,;]+", plain_digits(value).strip("()[] "))
    if isinstance(value, dict):
        by_axis = {fold(str(key)): number for key, number in value.items()}
        value = [by_axis["x"], by_axis["y"]] if by_axis.keys() == {"x", "y"} else None
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise ValueError("A position is two numbers, like [10, 25].")
    return value


def _as_dice(text: str) -> str:
    try:
        return str(parse_dice(text, plain=True))
    except RoundkeeperError as error:
        raise ValueError(str(error)) from None


def _as_picture(text: str) -> str:
    if not PICTURE.fullmatch(text):
        raise ValueError("A picture goes by its file's name only in a file. Here, choose it in the browser.")
    return text


@lru_cache(maxsize=256)
def _by_name(names: tuple[str, ...]) -> ByName[str]:
    return ByName((name, name) for name in names)


def term(word: Any, known: Iterable[str], what: str) -> str:
    """`words.look_up` for validators, which raise ValueError. A line may end with a full stop."""
    text, names = str(word), tuple(known)
    name = text if text in names else _by_name(names).find(text)
    if name is None:
        advice = hint(text, names) if may_guess() else ""
        raise ValueError(f"There is no {what} '{text[:LONGEST_NAME]}'. {advice}".strip())
    return name


class TermReader:
    """Gives the term that a word is a spelling or a synonym of."""

    def __init__(self, terms: tuple[str, ...], synonyms: dict[str, str], what: str) -> None:
        self.terms = terms
        self.synonyms = synonyms
        self._by_fold = {fold(word): name for word, name in synonyms.items()}
        self._what = what

    def __call__(self, word: Any) -> str:
        if isinstance(word, dict | list):
            raise ValueError(f"This should be one {self._what}. {hint('', self.terms)}")
        return self._by_fold.get(fold(str(word).removesuffix("."))) or term(word, self.terms, self._what)


@dataclass(frozen=True)
class Spelt:
    """Annotates a `Literal` of game terms, so that it takes any spelling of one, or one of its `synonyms`."""

    what: str = "choice"
    synonyms: tuple[tuple[str, str], ...] = ()

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> Any:
        match = BeforeValidator(TermReader(get_args(source), dict(self.synonyms), self.what))
        return match.__get_pydantic_core_schema__(source, handler)


def spelt(what: str = "choice", **synonyms: str) -> Spelt:
    return Spelt(what, tuple(synonyms.items()))


Name = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME), BeforeValidator(_as_line)]
Text = Annotated[str, Field(max_length=LONGEST_TEXT), BeforeValidator(_as_text)]
Number = Annotated[int, Field(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER), BeforeValidator(_as_number)]
Count = Annotated[int, Field(ge=0, le=LARGEST_NUMBER), BeforeValidator(_as_number)]
Positive = Annotated[int, Field(ge=1, le=LARGEST_NUMBER), BeforeValidator(_as_number)]
Position = Annotated[tuple[Count, Count], BeforeValidator(_as_pair)]
DiceText = Annotated[Text, AfterValidator(_as_dice)]
Picture = Annotated[str, AfterValidator(_as_picture), Field(json_schema_extra={"x-picture": True})]
"""A stored picture's reference. A file gives the name of a picture beside it, which is read first."""
Items = Annotated[list[T], BeforeValidator(_as_list)]
"""A list, which may also be written as its only item or as one line with commas."""
Sentences = Annotated[list[Text], BeforeValidator(as_sentences)]
"""A list of texts that may have commas in them."""


@dataclass(frozen=True)
class _Between:
    low: int
    high: int

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> Any:
        """A `Field` would add its bounds after the usual ones, which a refusal would then cite."""
        schema: Any = handler(source)
        number = schema
        while "schema" in number:
            number = number["schema"]
        number.update(ge=self.low, le=self.high)
        return schema


def between(low: int, high: int) -> Any:
    """Annotates a `Number` with tighter bounds."""
    return _Between(low, high)
