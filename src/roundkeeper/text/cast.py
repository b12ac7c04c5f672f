"""How each combatant is told apart at a glance: initials, a colour and a silhouette."""

from collections.abc import Sequence
from functools import lru_cache
from string import digits
from typing import NamedTuple

from roundkeeper.engine.state import PARTY, Combatant
from roundkeeper.engine.views import Card
from roundkeeper.live.entrances import in_order_of_entrance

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
    portrait: str = ""

    def copy_number(self) -> str:
        """What tells apart those who share a portrait."""
        last = self.name.rpartition(" ")[2]
        return last[-3:] if last.isdecimal() else ""


Cast = dict[str, Face]


def cast_of(cards: list[Card], everyone: Sequence[Combatant] = ()) -> Cast:
    """`everyone` who was ever in the fight keeps a look, so that none changes when others move or leave."""
    kinds = {who.id: (who.side == PARTY, who.base_name) for who in in_order_of_entrance(everyone)}
    kinds = {card.id: (card.side == PARTY, card.name) for card in cards if not everyone} | kinds
    cast = _cast(tuple((card.id, card.name) for card in cards), tuple(kinds.items()))
    return cast | {card.id: cast[card.id]._replace(portrait=card.portrait) for card in cards if card.portrait}


@lru_cache(maxsize=512)
def _cast(shown: tuple[tuple[str, str], ...], kinds: tuple[tuple[str, tuple[bool, str]], ...]) -> Cast:
    allies: dict[str, int] = {}
    foes: dict[str, int] = {}
    names, cast = dict(shown), {}
    marks = distinct_initials([names[key] for key, _ in kinds if key in names])
    for key, (ally, kind) in kinds:
        if ally:
            look = f"ally-{allies.setdefault(key, len(allies)) % _PARTY_LOOKS}"
        else:
            look = f"foe-{foes.setdefault(kind.rstrip('0123456789 '), len(foes)) % _ENEMY_LOOKS}"
        if key in names:
            cast[key] = Face(key, names[key], marks[names[key]], ally, look)
    return cast


def distinct_initials(names: Sequence[str]) -> dict[str, str]:
    """By name. The earlier keeps what two would share: after Halvard's `Ha`, Haggler has `Hg`."""
    owners: dict[str, str] = {}
    marks: dict[str, str] = {}
    for name in names:
        usual = initials(name)
        number = usual[len(usual.rstrip(digits)) :]
        letters = "".join(filter(str.isalpha, name)).lower()
        others = [usual[:1] + letter + number for letter in letters.partition(usual[:1].lower())[2]]
        free = (mark for mark in (usual, *others) if owners.setdefault(mark.lower(), name) == name)
        marks[name] = next(free, usual)
    return marks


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
