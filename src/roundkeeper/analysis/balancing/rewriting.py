"""Writing a line-up into the GM's own file, with its comments and layout kept."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ruamel.yaml.error import YAMLError

from roundkeeper.analysis.balancing.lineups import Lineup, differences
from roundkeeper.analysis.balancing.spans import Document, Span
from roundkeeper.engine.encounter_sheets import MemberSheet
from roundkeeper.engine.errors import RoundkeeperError
from roundkeeper.engine.scenery import PICTURE
from roundkeeper.engine.state import ENEMIES, PARTY
from roundkeeper.files import read_member, to_yaml
from roundkeeper.files.decoding import decode, undo_autocorrect
from roundkeeper.files.locating import models_under
from roundkeeper.files.parsing import parse

_MOST_PASSES = 4
_COMMENT = re.compile(r"(?m)(?:^|(?<=\s))#.*")


@dataclass(frozen=True)
class Rewritten:
    text: str
    in_place: bool
    """False for a file too irregular to edit. It is then written anew, with its comments at the top."""


class _Irregular(Exception):
    """The text cannot be edited so as to read back right."""


def rewrite(original: bytes | str, lineup: Lineup, moving: tuple[Path, Path] | None = None) -> Rewritten:
    """The original file with the line-up's changes.

    `moving` is its folder and the new file's, so that the files that it names are still found.
    """
    text = decode(original, "")
    windows = "\r\n" in original if isinstance(original, str) else b"\r\n" in original
    for attempt in dict.fromkeys([text, undo_autocorrect(text)]):
        document = Document(attempt)
        with suppress(_Irregular, YAMLError, RoundkeeperError):
            _remove_and_split_enemies(document, lineup)
            _edit_enemies(document, lineup)
            if moving is not None:
                _redirect_files(document, *moving)
            edited = _naming_pictures(document.text, lineup)
            return Rewritten(edited.replace("\n", "\r\n") if windows else edited, True)
    comments = "".join(f"{comment}\n" for comment in _COMMENT.findall(text))
    return Rewritten(comments + _naming_pictures(to_yaml(lineup.encounter.sheet.as_written()), lineup), False)


def _naming_pictures(text: str, lineup: Lineup) -> str:
    """What is written anew has references, which mean nothing without the files that they stand for."""
    for reference, picture in lineup.encounter.pictures.items():
        path = json.dumps(Path(picture.name).resolve().as_posix(), ensure_ascii=False)
        text = re.sub(f"([\"']?){reference}\\1", path.replace("\\", "\\\\"), text)
    return text


def _enemies(document: Document, lineup: Lineup) -> Span:
    if span := document.root().get(ENEMIES, (type(lineup.encounter.sheet),)):
        return span
    raise _Irregular


def _remove_and_split_enemies(document: Document, lineup: Lineup) -> None:
    for index, parts in reversed(list(enumerate(lineup.entries))):
        if len(parts) != 1 and not (lone := _enemies(document, lineup)).is_list:
            document.make_list(lone)
        if not parts:
            document.remove(_enemies(document, lineup), index)
        for _ in parts[1:]:
            document.repeat(_enemies(document, lineup), index)


def _in_full(member: MemberSheet) -> dict[str, Any]:
    """With the defaults filled in, so that a value inherited by mistake is noticed too."""
    hidden = {"hidden": member.hidden and not member.is_fogged()}
    return member.model_dump(mode="json", by_alias=True, exclude={"portrait"}) | hidden


def _edit_enemies(document: Document, lineup: Lineup) -> None:
    """Edit until the text reads back right, since an edit may reach other entries through an anchor."""
    sheet = lineup.encounter.sheet
    models = models_under((type(sheet),), ENEMIES)
    wanted = [_in_full(enemy) for enemy in sheet.enemies]
    entries = [entry for parts in lineup.entries for entry in parts]
    for _ in range(_MOST_PASSES):
        written = parse(document.text, "")[0].get(ENEMIES)
        items = [] if written is None else written.items()
        for item in items:
            item.pop("portrait")
        present = [_in_full(read_member(lineup.encounter, ENEMIES, item.plain())) for item in items]
        if present == wanted:
            return
        if len(present) != len(wanted):
            break
        for place, *path in differences(present, wanted):
            index, enemies = int(place), _enemies(document, lineup)
            # A lone entry may stand in place of the list.
            span = enemies.parts[index] if enemies.is_list else enemies
            # An alias is written out afresh, and then needs no defaults.
            whole = wanted[index] | entries[index] if span.is_mapping else entries[index]
            document.put(span, models, tuple(path), whole)
    raise _Irregular


def _file_names(root: Span) -> Iterator[Span | None]:
    for keys in ([PARTY], ["rules"], ["rules", "file"], ["backdrop"], ["map", "picture"]):
        span: Span | None = root
        for key in keys:
            span = span and span.get(key, ())
        yield span
    for members in filter(None, [root.get(PARTY, ()), root.get(ENEMIES, ())]):
        yield from (one.get("portrait", ()) for one in (members.parts if members.is_list else [members]))


def _redirect_files(document: Document, old_folder: Path, new_folder: Path) -> None:
    if old_folder.resolve() == new_folder.resolve():
        return
    # From the end, since each edit moves what follows it.
    for span in sorted(filter(None, _file_names(document.root())), key=lambda one: -one.start):
        if span.written and not Path(span.written).is_absolute() and not PICTURE.fullmatch(span.written):
            named = (old_folder / span.written.strip().replace("\\", "/")).resolve()
            # On Windows there is no relative path from one drive to another.
            with suppress(ValueError):
                named = Path(os.path.relpath(named, new_folder.resolve()))
            document.replace(span, named.as_posix())
