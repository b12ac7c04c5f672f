"""How bots reason in games with the turn of `phases`, where AP buy blows, steps and safety alike.

All worth is in points of damage to the foe that the bot is after. The party's bots play as its players would
have to, so of an enemy that is not `public` they use only what everyone has seen.
"""

from dataclasses import dataclass
from math import sqrt
from typing import Final

from roundkeeper.engine.dice import Dice
from roundkeeper.engine.moves import Move
from roundkeeper.engine.phases import Contender, Person, Turns
from roundkeeper.engine.squares import Square, apart

PASS: Final = "pass"
DONE: Final = "done"
PASSING: Final = Move(PASS)
FINISHING: Final = Move(DONE)

TURNS_AHEAD: Final = 3
"""Few fights last longer than this from any moment."""
A_STRIDE: Final = 3
"""A foe this near can step up and strike."""
A_CHARGE: Final = 6
"""For one this near, it is worth keeping AP."""
_FAR: Final = 1 << 20

_FROM_NEARBY: Final = 0.65
_FROM_AFAR: Final = 0.45
"""How much of a foe's AP to fear, where that of one beside it is 1."""
_USUAL_AP: Final = 5.0
_BEHIND: Final = 0.6
"""The AP of an unknown foe who goes after it in the Round, as a share of its own."""
_SORELY_TRIED: Final = 8
"""The damage to its side that shows a few foes to be dangerous."""

# What is left of a target's appeal for the Free Steps, for each paid one, and if no blow can follow them.
_A_STEP: Final = 0.93
_WALKING: Final = 0.65
_OUT_OF_RANGE: Final = 0.4

_ROUNDS_OF_WAITING: Final = 3
_RECEPTION: Final = 0.9
"""The AP that it wants to arrive with, for each that is waiting for it."""
_A_DASH: Final = 1
_MUSTER: Final = 4
"""In steps beyond its Free Steps: from where it always charges, and where it gathers with its friends."""


@dataclass(frozen=True)
class Style:
    description: str
    caution: float
    """How much its own Defense matters to it, and the AP that would meet its charge."""
    care: float
    """How much its friends' wounds do."""
    thrift: float
    """How much an item must be worth before it is used up. Below 1 it saves none for harder fights."""
    patience: int
    """For how many turns it lets the enemy come to it."""


STYLES: Final = {
    "steady": Style("weighs each blow and each charge against the opening that it leaves", 1.0, 1.0, 1.0, 0),
    "bold": Style("charges, and strikes as often as it can", 0.1, 0.6, 0.5, 0),
    "wary": Style("lets the enemy come, keeps its guard up and tends the hurt", 2.0, 1.5, 1.0, 2),
}
USUAL: Final = "steady"
DESCRIPTIONS: Final = {name: style.description for name, style in STYLES.items()}


def chance(lead: float, spread: float) -> float:
    """Roughly, that a roll reaches one which it leads by so much on average. Wider dice spread more."""
    edge = lead + 0.5
    return 0.5 + 0.5 * edge / sqrt(edge * edge + spread * spread)


def mean(dice: Dice) -> float:
    doubled = 2 * dice.bonus
    for count, sides in dice.pools:
        doubled += count * (sides + 1)
    return 0.5 * float(doubled)


def past_armor(rolled: float, armor: float) -> float:
    """What is left on average of a die with that mean, when a low roll cannot come to less than nothing."""
    if armor <= 0.0:
        return rolled - armor
    over = 2.0 * rolled - armor
    return over * over / (4.0 * rolled) if over > 0.0 else 0.0


def knows(me: Contender, who: Contender) -> bool:
    """Whether it may use that one's numbers."""
    return who.public() or who.side == me.side


def health_guess(foe: Contender, usual: float) -> float:
    """One that stands after many wounds was tougher than usual, but is still nearer to falling."""
    return usual * usual / (usual + float(foe.damage_taken))


def _ap_guess(fight: Turns, me: Contender, foe: Contender) -> float:
    """Everyone sees the order of a Round, which goes by AP."""
    if foe.public():
        return float(foe.ap)
    share = _BEHIND if foe.id in fight.yet_to_go else 1.0 if foe.id in fight.have_gone else 0.0
    return min(_USUAL_AP, share * float(me.ap + 1))


def pressure(me: Contender, foes: list[Person], target: Contender) -> float:
    """The AP that may yet be turned on it before the Reset. The unknown spend theirs as fast as it does."""
    total, unknown = 0.0, min(_USUAL_AP, _BEHIND * float(me.ap))
    for foe in foes:
        gap = apart(me.at, foe.at, me.span, foe.span)
        share = _FROM_AFAR if gap > A_STRIDE else 1.0 if gap <= 1 or foe is target else _FROM_NEARBY
        total += share * (float(foe.ap) if foe.public() else unknown)
    return total


def can_wait(fight: Turns, me: Contender, foes: list[Person]) -> bool:
    """Whether to pass for now, and see where they spend their AP. Only in turn 1 will it risk its own."""
    goes_again = fight.stirred or (fight.round == 1 and len(fight.yet_to_go) > 0)
    if goes_again and fight.action_round <= _ROUNDS_OF_WAITING:
        for foe in foes:
            if _ap_guess(fight, me, foe) > 0.0:
                return True
    return False


def dares(
    fight: Turns, me: Contender, style: Style, walk: int, waiting: list[Person], everyone: list[Person]
) -> bool:
    """Whether to pay `walk` AP to go among those `waiting`, who may have nobody else to spend theirs on."""
    if walk <= _A_DASH:
        return True
    if fight.round <= style.patience:
        return False
    friends, idle = [one for one in everyone if one.standing() and one.side == me.side], 0.0
    for foe in waiting:
        if clearance(foe.at, foe.span, friends) > A_STRIDE:
            idle += _ap_guess(fight, me, foe)
    return float(max(0, me.ap - walk)) >= style.caution * _RECEPTION * idle


def edging(fight: Turns, style: Style, steps: int, free: int, usual_free: int) -> int:
    """How many of the steps to its foe it takes, if it dares not take all. Each turn brings it nearer."""
    if fight.round <= style.patience:
        return 0
    beyond = steps - usual_free
    return max(min(free, beyond - _A_DASH), beyond - _MUSTER, int(usual_free == 0 and beyond > _A_DASH))


def spends_boons(me: Contender, style: Style, everyone: list[Person]) -> bool:
    """An item that only makes someone stronger is kept, while a few foes are doing little harm."""
    lead = wounds = 0
    for one in everyone:
        lead += (1 if one.side == me.side else -1) * int(one.standing())
        wounds += one.damage_taken if one.side == me.side else 0
    return lead <= 0 or wounds >= _SORELY_TRIED or style.thrift < 1.0


def clearance(at: Square, span: int, foes: list[Person]) -> int:
    """How far the nearest of them is."""
    least = _FAR
    for foe in foes:
        gap = apart(at, foe.at, span, foe.span)
        least = gap if gap < least else least
    return least


def handiness(steps: int, paid: int, ap: int) -> float:
    """What is left of a target's appeal, when it is so many steps away and they cost so many of these AP."""
    if steps <= 0:
        return 1.0
    share = _A_STEP / (1.0 + _WALKING * float(paid))
    return share if paid < ap else share * _OUT_OF_RANGE


class Purse:
    """What AP will buy later in the turn: the best bargain, and the cheapest thing with the change."""

    def __init__(self) -> None:
        self.cheapest = self._bargain = _FAR
        self._cheapest_gain = self._bargain_gain = 0.0

    def offer(self, cost: int, gain: float) -> None:
        if gain <= 0.0 or cost < 1:
            return
        if gain / float(cost) > self.rate():
            self._bargain, self._bargain_gain = cost, gain
        if cost < self.cheapest or (cost == self.cheapest and gain > self._cheapest_gain):
            self.cheapest, self._cheapest_gain = cost, gain

    def rate(self) -> float:
        """For each AP, at best."""
        return self._bargain_gain / float(self._bargain)

    def buys(self, ap: int) -> float:
        if ap < self.cheapest:
            return 0.0
        mixed = float(ap // self._bargain) * self._bargain_gain
        mixed += float(ap % self._bargain // self.cheapest) * self._cheapest_gain
        plain = float(ap // self.cheapest) * self._cheapest_gain
        return mixed if mixed > plain else plain


class Plan:
    """The best of the moves that have been weighed, if any beats the worth that it began with."""

    def __init__(self, worth: float) -> None:
        self.worth = worth
        self.move: Move | None = None

    def weigh(self, worth: float, action: str, target: str) -> None:
        if worth > self.worth:
            self.worth, self.move = worth, Move(action, target)

    def weigh_walk(self, worth: float, action: str, square: Square) -> None:
        if worth > self.worth:
            self.worth, self.move = worth, Move(action, "", 0, square)
