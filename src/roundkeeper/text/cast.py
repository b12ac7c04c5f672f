"""How each combatant is told apart at a glance: initials, a colour and a silhouette."""

from functools import lru_cache
from typing import NamedTuple

from roundkeeper.engine.state import PARTY
from roundkeeper.engine.views import Card

_ARTICLES = ("the", "a", "an")
_PARTY_LOOKS = 6
_ENEMY_LOOKS = 4


class Face(NamedTuple):
    id: str
    name: str
    initials: str
    ally: bool
    look: str
    """The name of a colour and a silhouette. Copies of one monster share it."""


Cast = dict[str, Face]


def cast_of(cards: list[Card]) -> Cast:
    """The hidden are given their looks last, so that the GM and the players see the same colours."""
    in_turn = sorted(cards, key=lambda card: card.hidden)
    return _cast(tuple((card.id, card.name, card.side == PARTY) for card in in_turn))


@lru_cache(maxsize=512)
def _cast(people: tuple[tuple[str, str, bool], ...]) -> Cast:
    allies: dict[str, int] = {}
    foes: dict[str, int] = {}
    cast = {}
    for identity, name, ally in people:
        if ally:
            look = f"ally-{allies.setdefault(identity, len(allies)) % _PARTY_LOOKS}"
        else:
            look = f"foe-{foes.setdefault(name.rstrip('0123456789 '), len(foes)) % _ENEMY_LOOKS}"
        cast[identity] = Face(identity, name, initials(name), ally, look)
    return cast


def initials(name: str) -> str:
    """`Ma` for Mara, `OV` for Odile Varga, `C2` for Turnstile crawler 2."""
    words = name.split()
    if len(words) > 1 and words[0].lower() in _ARTICLES:
        words = words[1:]
    words = [letters for word in words if (letters := "".join(filter(str.isalnum, word)))]
    if not words:
        return name[:1]
    if len(words) == 1:
        return words[0][:2].capitalize()
    if words[-1].isdecimal():
        return words[-2][0].upper() + words[-1][-3:]
    return (words[0][0] + words[-1][0]).upper()
