"""What it is worth to hit a foe. Amounts are in hundredths."""

from typing import Final

from mypy_extensions import mypyc_attr

from roundkeeper.engine.state import PARTY
from roundkeeper.games.paper_story.figures import Figure, chance_of_falling
from roundkeeper.games.paper_story.knacks import Knack, Outcome
from roundkeeper.games.paper_story.outlook import Outlook
from roundkeeper.games.paper_story.personal_traits import (
    DOUBLE_DAMAGE,
    FLIPS,
    immunity,
    keeps_defense,
    matching,
    resistance,
    weakness,
)
from roundkeeper.games.paper_story.records import RANGED, Quirk
from roundkeeper.games.paper_story.state import RESISTANCE
from roundkeeper.games.paper_story.sways import Sway
from roundkeeper.games.paper_story.terms import DAZED, FLIPPED, SECURE


class Appetite:
    """What there is in hitting one kind of foe, in percent."""

    def __init__(self, a_point: int, wearing_down: int, felling: int, ailing: int) -> None:
        self.a_point = a_point
        """Of the damage itself."""
        self.wearing_down = wearing_down
        """Of a round of its attacks, for taking all of its HP."""
        self.felling = felling
        """Likewise, for felling it in this very round."""
        self.ailing = ailing
        """Of what a Status takes from it."""


_FOR_AN_ENEMY: Final = Appetite(a_point=65, wearing_down=280, felling=130, ailing=160)
_FOR_A_PLAYER: Final = Appetite(a_point=55, wearing_down=400, felling=200, ailing=70)

# In percent of a round of its attacks.
_WAKING: Final = 180
_WAKING_A_TURN_EARLY: Final = 50
_A_FLIP: Final = 180

_ROUNDS_AN_ITEM: Final = 5
"""Those over which the harm of an Item that it holds is spread."""
_CUSHION: Final = 300
"""Added to its HP, or the last point would be worth as much as all the rest."""
_A_SECOND_LIFE: Final = 800
_DOUBT_OF_A_GUESS: Final = 700
_DOUBT_OF_A_BLOCK: Final = 170
_NO_DOUBT: Final = 50


@mypyc_attr(acyclic=True)
class Mark:
    """A foe as a target."""

    def __init__(self, outlook: Outlook, figure: Figure) -> None:
        foe = figure.who
        self.outlook = outlook
        self.figure = figure
        self.foe = foe
        self.is_player = foe.is_player()
        self.appetite = _FOR_A_PLAYER if self.is_player else _FOR_AN_ENEMY
        self.block = figure.block
        """What is left of its Block, once the attacks that are sure to come have drawn on it."""
        self.left = figure.hp
        """The HP that it will then have."""
        self.backing = 0
        """What friends who have yet to act could add this round."""
        self.doubt = (
            _DOUBT_OF_A_GUESS if not figure.is_gauged else _DOUBT_OF_A_BLOCK if figure.block else _NO_DOUBT
        )
        self.threat = self._threat()
        """What a round of its attacks costs us."""
        self._count_friends()
        if figure.known and any(item.automatic for item in foe.items):
            self.left += _A_SECOND_LIFE
        self.falls_anyway = chance_of_falling(self.left + self.block, self.doubt)
        wear = 100 * self.threat * self.appetite.wearing_down // (max(0, self.left) + _CUSHION)
        self.a_hundred_points = 100 * self.appetite.a_point + wear
        self.is_secure = foe.level(SECURE) > 0
        self.daze = foe.status(DAZED) if figure.is_reeling and not self.is_player else None

    def _threat(self) -> int:
        outlook, figure = self.outlook, self.figure
        punch = figure.punch
        if self.is_player:
            punch += figure.repertoire.mends // 4 + self._best_item() // _ROUNDS_AN_ITEM
        if outlook.style.respect != 100:
            usual = outlook.their_punch // len(outlook.foes)
            punch = max(punch // 4, usual + (punch - usual) * outlook.style.respect // 100)
        return punch * outlook.rate // 100

    def _best_item(self) -> int:
        """What the worst thing in its pockets would do to us. It falls with its holder."""
        best = 0
        for item in self.foe.items:
            knack = self.figure.repertoire.knack(item)
            if not item.automatic:
                best = max(best, knack.heft * (len(self.outlook.friends) if knack.spreads else 1))
        return best

    def _count_friends(self) -> None:
        outlook, figure = self.outlook, self.figure
        for use in outlook.story.declared:
            for hit in use.hits:
                if hit.target == self.foe.id:
                    for raw in hit.raws:
                        self._count_on(100 * (raw - (0 if use.plan.blow.piercing else figure.defense)))
        for friend in outlook.friends:
            who = friend.who
            if (
                who.had_turn
                or who is outlook.who
                or not (friend.roams or figure.in_front)
                or friend.is_reeling
            ):
                continue
            damage = max(0, friend.damage - 100 * friend.strikes * figure.defense)
            # Enemies declare before anything lands, so those with no choice are as good as declared.
            if who.side != PARTY and (friend.sweeps or not friend.roams):
                self._count_on(damage)
            else:
                self.backing += damage

    def _count_on(self, damage: int) -> None:
        blocked = max(0, min(self.block, damage))
        self.block -= blocked
        self.left -= max(0, damage - blocked)

    def worth_of(self, knack: Knack, outcomes: list[Outcome], steps: int = 0, place: int = 0) -> int:
        """`steps` from the main target, and at a `place` among the targets."""
        foe, plan = self.foe, knack.plan
        if self._is_proof_against(knack):
            return 0
        weak = weakness(foe, plan.blow) if foe.quirks and plan.blow.tags else None
        weak = weak if weak is not None and self.figure.shows(weak.tag) else None
        stopped, extra = steps + self._stopped(knack, weak), 0 if weak is None else weak.amount
        least = int(plan.blow.floored and self.outlook.story.settings.floor_after_defense)
        times = 2 if weak is not None and DOUBLE_DAMAGE in weak.riders else 1
        pricks = self._pricks(knack)
        worth = expected = lands = 0
        for outcome in outcomes:
            if place < outcome.reaches:
                damage = 0
                for raw in outcome.raws:
                    damage += 100 * (times * max(least, raw - stopped) + extra)
                    if pricks:
                        break
                worth += outcome.chance * self._worth_of_damage(damage)
                expected += outcome.chance * damage // 100
                lands += outcome.chance
        worth //= 100
        if self.block and knack.strikes:
            worth -= self._risk_of_superguard(knack, expected)
        if knack.sways or weak is not None:
            worth += lands * self._side_effects(knack, weak, expected) // 100
        if pricks:
            worth -= self.outlook.rate
        daze = self.daze
        if daze is not None and 100 * daze.level - 50 <= expected < self.left:
            waking = _WAKING + _WAKING_A_TURN_EARLY * (min(3, daze.turns) - 1) * int(
                len(self.outlook.foes) > 1
            )
            worth = max(worth // 20, worth - self.threat * waking // 100)
        return max(int(expected > 0), worth)

    def _is_proof_against(self, knack: Knack) -> bool:
        foe, plan = self.foe, knack.plan
        if foe.quirks:
            if self.figure.known and immunity(self.outlook.who, foe, plan.blow) is not None:
                return True
            for figure in self.outlook.foes:
                other = figure.who
                if (
                    other.shrugged_off
                    and other.base_name == foe.base_name
                    and plan.name in other.shrugged_off
                ):
                    return True
        return self.is_secure and not plan.homing

    def _stopped(self, knack: Knack, weak: Quirk | None) -> int:
        blow, figure = knack.plan.blow, self.figure
        if weak is not None:
            return figure.defense if keeps_defense(weak) and not blow.piercing else 0
        resisted = resistance(self.foe, blow.tags) if blow.tags and figure.known else 0
        return resisted + (0 if blow.piercing else figure.defense)

    def _pricks(self, knack: Knack) -> bool:
        foe = self.foe
        return (
            len(foe.quirks) > 0 and knack.plan.touches and foe.has("Contact") and self.figure.shows("Contact")
        )

    def _worth_of_damage(self, damage: int) -> int:
        if damage <= 0:
            return 0
        left, doubt = self.left, self.doubt
        volley, needed = damage + self.backing, left + self.block
        # Whoever joins in shares the cost of its Block.
        through = max(damage // 8, damage - self.block * damage // volley) if self.block else damage
        worth = max(0, min(through, left + (doubt - _NO_DOUBT) // 2)) * self.a_hundred_points // 10000
        if volley + doubt > needed:
            fall = chance_of_falling(needed - volley, doubt) - self.falls_anyway
            worth += (
                self.threat
                * self.appetite.felling
                * fall
                * damage
                // (10000 * max(damage, min(needed, volley)))
            )
        return worth

    def _risk_of_superguard(self, knack: Knack, damage: int) -> int:
        """A weak Strike is thrown back."""
        chance = chance_of_falling(damage // knack.strikes + 100 - self.figure.block, _DOUBT_OF_A_BLOCK)
        returned = knack.damage // knack.strikes if knack.plan.reach == RANGED else 100
        return chance * returned * self.outlook.rate // 10000

    def _side_effects(self, knack: Knack, weak: Quirk | None, damage: int) -> int:
        outlook, left = self.outlook, self.left - damage
        if left <= 0:
            return 0
        lifetime = outlook.horizon + min(outlook.horizon, 100 * left // outlook.our_punch) + 50
        worth = 0
        for sway in knack.sways:
            if not sway.good:
                worth += sway.chance * self._toll(sway, lifetime) // 100
        if self.block and knack.strikes:  # An attack that is Blocked to nothing gives no Status.
            worth = worth * (100 - chance_of_falling(damage - self.figure.block, _DOUBT_OF_A_BLOCK)) // 100
        if weak is not None and FLIPS in weak.riders and not self.foe.level(FLIPPED):
            worth += self.threat * _A_FLIP // 100
        return worth * self.appetite.ailing * outlook.style.guile // 10000

    def _toll(self, sway: Sway, lifetime: int) -> int:
        outlook, figure, foe = self.outlook, self.figure, self.foe
        immune = matching(foe, "Immune", sway.tags) if foe.quirks else None
        if immune is not None and figure.shows(immune.tag):
            return 0
        resisted = figure.repertoire.steady
        if not self.is_player and foe.sheet.resistance and figure.shows(RESISTANCE):
            resisted = 100 * foe.sheet.resistance
        turns = min(lifetime, sway.new_turns(foe) - resisted)
        if self.is_player and sway.turns * 100 <= resisted + 50:  # It may yet fail its Steady roll.
            turns = sway.new_turns(foe) // 4
        if turns <= 0:
            return 0
        each = sway.hp + sway.actions * self.threat // 100 + sway.attack * figure.strikes * outlook.rate
        each += 50 * min(sway.defense, figure.defense) * len(outlook.friends)
        if sway.is_daze and len(outlook.foes) == 1:  # It lasts only while there is someone else to hit.
            each //= 3
        return each * turns // 100
