"""Files to read, and to spoil."""

from pathlib import Path

import pytest

from roundkeeper.files import InvalidFile, parse_encounter

ENCOUNTERS = Path(__file__).parent.parent / "encounters"
GAMES = ["pause", "paper-story", "dungeons-of-olde", "action-points"]

PLAIN = """\
game: pause
title: Zoë’s platform
map: {width: 40, height: 20}
party:
  - name: Mara
    traits: {str: 4, agi: 2, hea: 3, kno: 2, soc: 1, per: 3}
    domains: {exchange: 2}
    at: [5, 10]
enemies:
  - name: Crawler
    type: lesser
    effects: [Braced]
    at: [30, 10]
break:
  needs_clues: 1
  clues:
    - "One clock, the largest: it runs backwards."
"""  # noqa: RUF001 (the curly apostrophe differs between encodings)


def changed(*pairs, text=PLAIN):
    """The text with each old part, which must be there, replaced by the new one after it."""
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


def sample(game):
    return (ENCOUNTERS / f"{game}.yaml").read_text(encoding="utf-8")


def opening(data, **options):
    encounter = parse_encounter(data, **options)
    return encounter.sheet.title, encounter.game.start(encounter.sheet)


def problems(data, **options):
    with pytest.raises(InvalidFile) as refusal:
        parse_encounter(data, "f.yaml", **options)
    return [str(problem) for problem in refusal.value.problems]
