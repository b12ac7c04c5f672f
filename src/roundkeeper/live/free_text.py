"""Words of a person's own, made fit to store and to show."""

from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.limits import LONGEST_NAME, LONGEST_TEXT
from roundkeeper.engine.words import printable


def tidy_text(text: str) -> str:
    """A person's free text as one line that is safe to show."""
    if len(text) > LONGEST_TEXT:
        raise Malformed(f"Keep it to {LONGEST_TEXT} characters.")
    return " ".join(printable(text).split())


def tidy_name(typed: str, what: str = "A name") -> str:
    if not 0 < len(name := tidy_text(typed)) <= LONGEST_NAME:
        raise Malformed(f"{what} has 1 to {LONGEST_NAME} characters.")
    return name


def tidy_note(typed: str) -> str:
    if not (text := tidy_text(typed)):
        raise Malformed("The note is empty.")
    return text
