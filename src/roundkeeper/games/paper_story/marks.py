"""How the default bot sizes up a foe, from what its side may know. Amounts are in tenths of a point."""

from typing import Final

from mypy_extensions import mypyc_attr

from roundkeeper.engine.state import PARTY
from roundkeeper.games.paper_story.checks import pool, stat
from roundkeeper.games.paper_story.damage import defense
from roundkeeper.games.paper_story.personal_traits import FLIPS, immunity, weakness
from roundkeeper.games.paper_story.records import Plan, Quirk, Technique
from roundkeeper.games.paper_story.state import HEALTH, Fighter, Story
from roundkeeper.games.paper_story.statuses import ailments
from roundkeeper.games.paper_story.terms import ATTACK, DAZED, DEFENSE, FLIPPED, SECURE

_GUESSED_HP: Final = 12
_GUESSED_THREAT: Final = 30
"""The same for every stranger: judging them by the harm done so far only scatters the party's fire."""
_ROUNDS_SPARED: Final = 15
"""Felling a foe is worth this many tenths of a round of its attacks."""
_A_SECOND_LIFE: Final = 120
_A_FLIP: Final = 50
_A_SCRATCH: Final = 3
_PRICKED: Final = 15


@mypyc_attr(acyclic=True, free_list_len=1)
class Mark:
    """A foe as a target."""

    def __init__(self, story: Story, who: Fighter, foe: Fighter) -> None:
        self.foe = foe
        self.known = who.side != PARTY or foe.public()
        self.shown = () if self.known or not story.shown else story.shown.get(foe.base_name, ())
        self.defense = 10 * defense(story, foe) if self.shows(DEFENSE) else 0
        self.threat = threat_of(foe) if self.known else _GUESSED_THREAT
        self.block = block_of(story, foe)
        """What is left of its Block, once the attacks already declared have drawn on it."""
        self.left = 10 * (foe.hp if self.shows(HEALTH) else _hp_guessed(foe))
        """The HP that it will then have."""
        for use in story.declared:
            for hit in use.hits:
                if hit.target == foe.id:
                    for raw in hit.raws:
                        self._count_on(10 * raw - (0 if use.plan.blow.piercing else self.defense))
        if self.known and any(item.automatic for item in foe.items):
            self.left += _A_SECOND_LIFE

    def shows(self, secret: str) -> bool:
        return self.known or (len(self.shown) > 0 and secret in self.shown)

    def _count_on(self, damage: int) -> None:
        blocked = max(0, min(self.block, damage))
        self.block -= blocked
        self.left -= max(0, damage - blocked)

    def worth_of(self, who: Fighter, technique: Technique) -> int:
        foe, plan = self.foe, technique.plan
        if self._is_proof_against(who, plan) or (plan.harmless and ailments(foe)):
            return 0
        if plan.harmless:
            return technique.worth * (self.threat + _GUESSED_THREAT) // (2 * _GUESSED_THREAT)
        if self.left <= -10:  # It is surely falling already.
            return 1
        left = max(10, self.left)
        weak = weakness(foe, plan.blow)
        weak = weak if weak is not None and self.shows(weak.tag) else None
        damage = min(self._damage(who, technique, weak), left + 10)
        worth = damage + _ROUNDS_SPARED * self.threat * min(damage, left) // (10 * left)
        if foe.quirks:
            worth += self._side_effects(plan, weak)
        return max(1, worth // 2 if foe.level(DAZED) and not foe.is_player() else worth)

    def _is_proof_against(self, who: Fighter, plan: Plan) -> bool:
        foe = self.foe
        if self.known and immunity(who, foe, plan.blow) is not None:
            return True
        seen_to_fail = len(foe.shrugged_off) > 0 and plan.name in foe.shrugged_off
        return seen_to_fail or (foe.level(SECURE) > 0 and not plan.homing)

    def _damage(self, who: Fighter, technique: Technique, weak: Quirk | None) -> int:
        plan = technique.plan
        strikes = len(plan.strikes if plan.payload is None else plan.payload.strikes) or 1
        added = 0 if plan.is_item() else who.sheet.attack + who.boost(ATTACK)
        added += 0 if weak is None else weak.amount
        stopped = self.block + (0 if weak is not None or plan.blow.piercing else strikes * self.defense)
        return max(_A_SCRATCH, technique.worth + 10 * strikes * added - stopped)

    def _side_effects(self, plan: Plan, weak: Quirk | None) -> int:
        flips = weak is not None and FLIPS in weak.riders and not self.foe.level(FLIPPED)
        pricks = plan.touches and self.shows("Contact") and self.foe.has("Contact")
        return (_A_FLIP if flips else 0) - (_PRICKED if pricks else 0)


def threat_of(who: Fighter) -> int:
    """What the best thing that it can pay for is worth."""
    best = 0
    for technique in who.sheet.techniques:
        if technique.cost <= who.fp:
            best = max(best, technique.worth)
    return best


def _hp_guessed(foe: Fighter) -> int:
    """The more it has taken beyond the usual, the more of a boss it is."""
    return max(_GUESSED_HP - foe.damage_taken, 3 + foe.damage_taken // 8)


def block_of(story: Story, foe: Fighter) -> int:
    """A straight line through the mean Grades of small pools."""
    if not foe.can_defend() or foe.defended:
        return 10 * foe.block
    dice = max(0, pool(story, foe, "Guard"))
    return 5 + 4 * dice + min(4 * dice, 2 * stat(story, foe, "Heart")) if dice else 5
