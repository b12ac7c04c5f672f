"""What is wrong with a file, and where."""

from collections.abc import Iterable
from dataclasses import dataclass

from roundkeeper.engine.errors import RoundkeeperError
from roundkeeper.engine.words import printable

Path = tuple[str | int, ...]


@dataclass(frozen=True)
class FileProblem:
    file: str
    """Empty for data that came from no file."""
    line: int | None
    path: Path
    """The keys and list positions (from 0) that lead to the value."""
    message: str
    warning: bool = False

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.file and self.line else self.file
        steps = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in self.path)
        parts = [place, "" if self.line and self.file else steps.removeprefix("."), self.message]
        return printable(": ".join(part for part in parts if part)).replace("\n", " ")


class InvalidFile(RoundkeeperError):
    """A file that cannot be played, with every problem that was found in it."""

    def __init__(self, problems: Iterable[FileProblem]) -> None:
        self.problems = list(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(str(problem) for problem in self.problems)


def refusal(file: str, line: int | None, message: str) -> InvalidFile:
    """A problem that stops the reading."""
    return InvalidFile([FileProblem(file, line, (), message)])


def quoted(text: str) -> str:
    """A user's text, short enough for a message."""
    return f"'{text}'" if len(text) <= 40 else f"'{text[:37]}...'"
