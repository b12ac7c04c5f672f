"""The ways in. Each raises InvalidFile with every problem, or NotFound if there is no such file."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from roundkeeper.engine.state import ENEMIES, PARTY
from roundkeeper.engine.words import look_up
from roundkeeper.files.encounter import Encounter
from roundkeeper.files.sources import Source, among, open_source
from roundkeeper.files.tree import tree_of

if TYPE_CHECKING:
    from roundkeeper.engine.encounter_sheets import MemberSheet
    from roundkeeper.files.assembling import Assembly


def _read(source: Source) -> "Assembly":
    from roundkeeper.files.assembling import Assembly
    from roundkeeper.files.parsing import parse

    return Assembly(*parse(source.data, source.name), source.find)


def load_encounter(
    source: str | Path, *, party: list[dict[str, Any]] | None = None, brings: Mapping[str, Any] | None = None
) -> Encounter:
    """Read a file, or the bundled example of that name.

    `party` replaces the file's. Each of its members stands where the file's member of that name does, or else
    the one at that position in the list, or else at `party_at`. `brings` holds the house rules and
    catalogues that its sheets rely on, as a party file would.
    """
    return _read(open_source(source)).bring(brings).finish(party)


def load_party(source: str | Path) -> Encounter:
    """Read the characters of a party file or an encounter, without asking for anyone to fight."""
    return _read(open_source(source)).finish(party_only=True)


def load_file(source: str | Path) -> Encounter:
    """Read an encounter or a party file, whichever it is; `party_only` tells."""
    return _read(open_source(source)).finish_either()


def read_title(source: str | Path) -> str:
    """Without validating the rest, which takes far longer."""
    from roundkeeper.files.parsing import parse

    found = open_source(source)
    title = parse(found.data, found.name)[0].get("title")
    return load_encounter(source).sheet.title if title is None else str(title.value)


def parse_encounter(
    data: bytes | str,
    name: str = "upload",
    *,
    attachments: Mapping[str, bytes] | None = None,
    party: list[dict[str, Any]] | None = None,
    brings: Mapping[str, Any] | None = None,
) -> Encounter:
    """Read an upload. The disk is never touched: any file that it names must be among the attachments."""
    return _read(Source(name, data, among(attachments or {}))).bring(brings).finish(party)


def parse_file(
    data: bytes | str, name: str = "upload", *, attachments: Mapping[str, bytes] | None = None
) -> Encounter:
    """`parse_encounter` for an upload that may also be a party file."""
    return _read(Source(name, data, among(attachments or {}))).finish_either()


def encounter_from_data(
    data: Mapping[str, Any], *, party: list[dict[str, Any]] | None = None, party_only: bool = False
) -> Encounter:
    """Validate what a file would hold. The disk is never touched, and problems have paths but no lines."""
    from roundkeeper.files.assembling import Assembly

    return Assembly(*tree_of(data), among({})).finish(party, party_only)


def read_member(encounter: Encounter, side: str, data: Mapping[str, Any] | str) -> "MemberSheet":
    """Validate a newcomer to `party` or `enemies`: a mapping, or YAML such as `{name: Ogre, hp: 9}`."""
    from roundkeeper.files.parsing import parse_entry
    from roundkeeper.files.validating import validate

    root, problems = parse_entry(data) if isinstance(data, str) else tree_of(data)
    model = encounter.sheet.member_model(look_up(side, (PARTY, ENEMIES), "side"))
    return validate(root, model, encounter.sheet.member_problems, problems)[0]
