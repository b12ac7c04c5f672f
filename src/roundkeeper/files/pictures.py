"""The pictures that a file names. Each name gives way to a reference, made from the picture's bytes."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from hashlib import sha256

from roundkeeper.engine.errors import RoundkeeperError
from roundkeeper.engine.scenery import PICTURE
from roundkeeper.engine.state import ENEMIES, PARTY
from roundkeeper.files.problems import FileProblem, Path
from roundkeeper.files.sources import Finder
from roundkeeper.files.tree import Node

SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".webp")


@dataclass(frozen=True)
class PictureFile:
    name: str
    data: bytes = field(repr=False)


def reference_to(data: bytes) -> str:
    return f"picture:{sha256(data).hexdigest()[:32]}"


def portraits(members: Node | None, side: str) -> Iterator[tuple[Path, Node | None]]:
    for member in members.items() if members else ():
        yield (side, member.position, "portrait"), member.get("portrait")


def pictures_named(root: Node) -> Iterator[tuple[Path, Node | None]]:
    plan = root.get("map")
    yield ("map", "picture"), plan and plan.get("picture")
    yield ("backdrop",), root.get("backdrop")
    for side in (PARTY, ENEMIES):
        yield from portraits(root.get(side), side)


def include_pictures(
    named: Iterator[tuple[Path, Node | None]], find: Finder, found: dict[str, PictureFile]
) -> list[FileProblem]:
    """Adds them to those `found`, by reference."""
    problems, references = [], dict[str, str]()
    for path, node in named:
        if node is None or not isinstance(node.value, str) or PICTURE.fullmatch(name := node.value.strip()):
            continue
        try:
            if name and name not in references:
                picture = _read(find, name)
                references[name] = reference_to(picture.data)
                found[references[name]] = picture
        except RoundkeeperError as error:
            problems.append(node.problem(path, str(error).replace(", or write its contents here", "")))
        node.value = references.get(name)
    return problems


def _read(find: Finder, name: str) -> PictureFile:
    from roundkeeper.files.imaging import decoded

    source = find(name)
    data = source.data if isinstance(source.data, bytes) else source.data.encode()
    decoded(data)
    return PictureFile(source.name, data)
