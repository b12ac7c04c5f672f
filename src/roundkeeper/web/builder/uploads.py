"""Reading an upload: one encounter or party, with the files that it names."""

from collections.abc import Mapping

from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.words import listed
from roundkeeper.files import Encounter, parse_file
from roundkeeper.files.decoding import decode


def _names(text: str, name: str) -> bool:
    return any(name.casefold() in line.partition("#")[0] for line in text.casefold().splitlines())


def read_upload(files: Mapping[str, bytes]) -> Encounter:
    """The main file is the one that no other names. The server's disk is never touched."""
    texts = {name: decode(data, name) for name, data in files.items()}
    mains = [
        name
        for name in files
        if not any(_names(text, name) for other, text in texts.items() if other != name)
    ] or list(files)[:1]
    if len(mains) > 1:
        raise Malformed(
            f"Send one encounter at a time, with the files it names. Nothing names {listed(mains, 'or')}."
        )
    return parse_file(files[mains[0]], mains[0], attachments=files)
