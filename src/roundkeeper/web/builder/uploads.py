"""Reading an upload: one encounter or party, with the files that it names."""

from collections.abc import Mapping

from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.words import listed
from roundkeeper.files import Encounter, parse_file


def _names(data: bytes, name: str) -> bool:
    text = data.replace(b"\0", b"").decode(errors="replace").casefold()
    return any(name.casefold() in line.partition("#")[0] for line in text.splitlines())


def read_upload(files: Mapping[str, bytes]) -> Encounter:
    """The main file is the one that no other names. The server's disk is never touched."""
    mains = [
        name
        for name in files
        if not any(_names(data, name) for other, data in files.items() if other != name)
    ] or list(files)[:1]
    if len(mains) > 1:
        raise Malformed(
            f"Send one encounter at a time, with the files it names. Nothing names {listed(mains, 'or')}."
        )
    return parse_file(files[mains[0]], mains[0], attachments=files)
