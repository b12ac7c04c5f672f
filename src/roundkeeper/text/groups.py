"""Naming several at once: `rat 1, rat 2`, `rats`, `enemies`, `all`."""

from collections.abc import Callable
from typing import NamedTuple

from roundkeeper.engine.errors import NotFound
from roundkeeper.engine.state import PARTY, Combatant
from roundkeeper.engine.words import identity
from roundkeeper.text.grammar import Slot
from roundkeeper.text.lines import LONGEST_LISTING, plain, quoted, skip, split_listing
from roundkeeper.text.names import Fit, fit
from roundkeeper.text.scene import AnswerScene

_SIDES: dict[str, Callable[[Combatant], bool]] = {
    "all": lambda who: True,
    "everyone": lambda who: True,
    "party": lambda who: who.side == PARTY,
    "enemies": lambda who: who.side != PARTY,
}
_PLURALS = {"s": "", "es": "", "ies": "y", "ves": "f", "ives": "ife", "men": "man", "ice": "ouse"}


class Named(NamedTuple):
    """What stood between two commas."""

    words: list[str]
    people: list[Combatant]
    is_group: bool


def _singulars(phrase: str) -> list[str]:
    return [phrase.removesuffix(end) + instead for end, instead in _PLURALS.items() if phrase.endswith(end)]


def group_named(scene: AnswerScene, words: list[str]) -> list[Combatant]:
    """A side, or a kind in the plural or after `all`. Somebody's own name comes first."""
    whole = " ".join(words).rstrip(",:")
    if any(identity(who.name) == identity(whole) for who in scene.in_sight):
        return []
    rest = skip(words, "all", "every", "each", "both", "the") or words
    phrase = plain(" ".join(rest))
    if phrase in _SIDES:
        return list(filter(_SIDES[phrase], scene.in_sight))
    is_all = len(rest) < len(words) and plain(words[0]) != "the"
    kinds = [*_singulars(phrase), *([phrase] if is_all else [])]
    fits = [
        (min((fit(kind, who.base_name) for kind in kinds), default=Fit.NONE), who) for who in scene.in_sight
    ]
    best = min((rank for rank, _ in fits), default=Fit.NONE)
    return [who for rank, who in fits if rank == best <= Fit.WORDS]


def several_slot(scene: AnswerScene) -> Slot:
    def parts(words: list[str]) -> list[list[str]]:
        return [words] if scene.people.matching(words) else split_listing(words)

    def fits(words: list[str]) -> bool:
        return all(
            part and (scene.people.matching(part) or group_named(scene, part)) for part in parts(words)
        )

    def named(words: list[str]) -> Named:
        if group := group_named(scene, words):
            return Named(words, group, True)
        one = scene.people.one(words)
        return Named(words, [who for who in scene.in_sight if who.id == one], False)

    offers = [*map(scene.short, scene.people.names()), "party", "enemies", "all"]
    return Slot(fits, lambda words: list(map(named, parts(words))), offers, LONGEST_LISTING)


def _is_open_to(kind: str, who: Combatant) -> bool:
    if kind == "reveal":
        return who.hidden
    if kind == "heal":
        return who.standing() or (who.side == PARTY and who.present() and not who.lost())
    if kind in ("show-numbers", "hide-numbers", "show-health", "hide-health"):
        return who.side != PARTY
    return who.present() if kind in ("hide", "remove", "end-effect", "set", "change") else who.standing()


def ids_meant(kind: str, whom: list[Named]) -> list[str]:
    """Of a group, those whom this kind of edit is for; or if none are, the hidden."""
    ids = []
    for words, people, is_group in whom:
        meant = [who for who in people if not is_group or _is_open_to(kind, who)]
        if not (meant := meant or [who for who in people if who.hidden]):
            state = "hidden" if kind == "reveal" else "left to do that to"
            raise NotFound(f"Nobody among {quoted(words)} is {state}.")
        ids += [who.id for who in meant]
    return list(dict.fromkeys(ids))
