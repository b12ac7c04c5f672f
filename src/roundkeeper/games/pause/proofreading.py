"""What is wrong with a character, and builds that break the rules."""

from collections.abc import Iterator

from roundkeeper.engine.sheets import Problem
from roundkeeper.engine.words import counted, spelling
from roundkeeper.games.pause.powers import ABERRATION
from roundkeeper.games.pause.sheets import Character
from roundkeeper.games.pause.state import HIGHEST_TRAIT

_STARTING_TRAIT_POINTS = 15


def character_problems(character: Character) -> Iterator[Problem]:
    for name in character.domains:
        if spelling(name) == spelling(ABERRATION):
            yield Problem(("domains", name), "The Aberration Domain is open only to Aberrations (P57).")
    yield from _build_warnings(character)
    if character.pt == 0 and not character.corrupted:
        yield Problem(("pt",), "A character must hold at least 1 PT (P26).")
    if character.corrupted and "Locked Out" in character.effects:
        yield Problem(("effects",), f"{character.name} is corrupted, and cannot start Locked Out (P84).")


def _build_warnings(character: Character) -> Iterator[Problem]:
    name, pauses, scores = character.name, character.pauses, character.scores().values()
    points, allowed = sum(scores), _STARTING_TRAIT_POINTS + pauses * (1 + character.corrupted)
    if not _STARTING_TRAIT_POINTS <= points <= allowed:
        whose = f"one who has come through {counted(pauses, 'Pause')}" if pauses else "a new character"
        yield Problem(("traits",), f"{name} has {points} Trait points; {whose} has {allowed} (P13).", True)
    if max(scores) > HIGHEST_TRAIT:
        yield Problem(("traits",), f"{name} has a Trait above {HIGHEST_TRAIT} (P13).", True)
    ranks, allowed = sum(character.domains.values()), character.traits.knowledge + pauses
    if ranks > allowed:
        yield Problem(("domains",), f"{name} has {ranks} Domain ranks; our ruling P15 gives {allowed}.", True)
