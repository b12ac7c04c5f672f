"""Bots, real dice and standing orders."""

from collections.abc import Mapping, Sequence

from roundkeeper.engine.state import Combatant
from roundkeeper.engine.words import capital, fold, listed
from roundkeeper.live.controls import AUTO, EVERYONE, MANUAL, NO_BOT, WIDE_SCOPES, Control
from roundkeeper.live.errors import Forbidden
from roundkeeper.text.grammar import Slot
from roundkeeper.text.intents import Orders
from roundkeeper.text.lines import LONGEST_LISTING, skip, split_listing
from roundkeeper.text.names import Names, ambiguous
from roundkeeper.text.scene import Scene

DICE_KINDS = {"real": MANUAL, "manual": MANUAL, "program": AUTO, "auto": AUTO}
_SIDES = {scope.removeprefix("@"): scope for scope in WIDE_SCOPES} | {"everyone": EVERYONE}


class Scopes:
    """Sides and names, between commas. A name that copies share means them all."""

    def __init__(self, everyone: Sequence[Combatant], handles: Mapping[str, Sequence[str]] = {}) -> None:
        named = [(who, who.name, handles.get(who.id, [who.id])) for who in everyone if not who.removed]
        self._names = Names("combatant or side", named)

    def _parts(self, words: list[str]) -> list[list[str]]:
        return [words] if self._names.matching(words) else split_listing(words)

    def fits(self, words: list[str]) -> bool:
        return all(_side(part) or self._names.matching(part) for part in self._parts(words))

    def read(self, words: list[str]) -> list[str]:
        return [scope for part in self._parts(words) for scope in _side(part) or self._copies(part)]

    def _copies(self, words: list[str]) -> list[str]:
        found = self._names.matching(words)
        if not found:
            raise self._names.unknown(words)
        if len({who.base_name for who in found}) > 1:
            raise ambiguous(words, [who.name for who in found])
        return [who.id for who in found]


def _side(words: list[str]) -> list[str]:
    scope = _SIDES.get(fold(" ".join(skip(words, "the"))))
    return [scope] if scope else []


def scopes_slot(scene: Scene) -> Slot:
    scopes = Scopes(scene.in_sight, {who.id: scene.handles(who.id) for who in scene.in_sight})
    sides = ["party", "enemies", "all"] if scene.viewer.gm else []
    offers = [*(scene.short(who.name) for who in scene.controlled), *sides]
    return Slot(scopes.fits, scopes.read, offers, LONGEST_LISTING)


def _set(scene: Scene, scopes: Sequence[str], control: Control) -> Orders:
    """With no scope, it is for everyone whom the viewer controls."""
    if scene.viewer.gm:
        return Orders(list(scopes) or [EVERYONE], control)
    own = [who.id for who in scene.controlled]
    if not own or not set(scopes) <= set(own):
        raise Forbidden("A player can give orders only for their own characters.")
    return Orders(list(scopes) or own, control)


def bots(scene: Scene, scopes: Sequence[str] = (), tactics: str = "default") -> Orders:
    return _set(scene, scopes, Control(bot=tactics))


def dice(scene: Scene, kind: str, scopes: Sequence[str] = ()) -> Orders:
    return _set(scene, scopes, Control(dice=kind))


def order(usual: str, scene: Scene, topic: str, scopes: Sequence[str] = (), name: str = "") -> Orders:
    """`name` is that of an action to take."""
    return _set(scene, scopes, Control(orders={topic: name or usual}))


def control_words(scene: Scene, change: Orders) -> str:
    cards, control = scene.cards, change.control
    who = listed(cards[scope].name if scope in cards else scope.removeprefix("@") for scope in change.scopes)
    if control.bot is not None:
        what = "played by a person" if control.bot == NO_BOT else f"played by a bot ({control.bot})"
    elif control.dice is not None:
        what = "real dice" if control.dice == MANUAL else "the program rolls"
    else:
        what = ", ".join(f"{topic} is now `{order}`" for topic, order in (control.orders or {}).items())
    return f"{capital(who)}: {what}."
