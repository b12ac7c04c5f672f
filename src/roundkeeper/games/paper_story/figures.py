"""How a bot sizes up a fighter, from what its side may know. Amounts are in hundredths."""

from typing import Final

from mypy_extensions import mypyc_attr

from roundkeeper.engine.state import PARTY
from roundkeeper.games.paper_story.chances import chances_of
from roundkeeper.games.paper_story.damage import defense
from roundkeeper.games.paper_story.knacks import Knack, repertoire_of
from roundkeeper.games.paper_story.state import HEALTH, Fighter, Story
from roundkeeper.games.paper_story.terms import COOLING, DEFENSE

# A stranger is guessed at from a base, and more for each of the party that it has to match.
_BASE_HP: Final = 600
_HP_TO_MATCH: Final = 950
_BASE_PUNCH: Final = 250
_PUNCH_TO_MATCH: Final = 250
_LEAST_GUESSED_HP: Final = 500


@mypyc_attr(acyclic=True)
class Figure:
    def __init__(self, story: Story, who: Fighter, viewer: Fighter, in_front: bool, matches: int) -> None:
        """It `matches` so many of the viewer's line, going by their numbers."""
        self.who = who
        self.in_front = in_front
        """Melee falls on it."""
        self.known = viewer.side != PARTY or who.public()
        self.shown = () if self.known else story.shown.get(who.base_name, ())
        self.repertoire = repertoire_of(story, who)
        self.is_gauged = self.shows(HEALTH)
        self.hp = 100 * who.hp if self.is_gauged else _hp_guessed(who, matches)
        self.defense = defense(story, who)
        if self.defense and not self.shows(DEFENSE):
            self.defense = 0
        self.is_reeling = who.is_reeling()
        self.block = 100 * who.block
        if who.is_player() and not (who.defended or self.is_reeling):
            self.block = (chances_of(story, who, "Guard") if who.perks else self.repertoire.guard).mean

        attack = self._best_attack()
        self.is_seen = self.known or attack is not None
        guess = 0 if self.known else _BASE_PUNCH + _PUNCH_TO_MATCH * matches // 100
        self.punch = guess if attack is None else attack.heft
        """What a turn of its attacks comes to."""
        self.damage = self.punch if attack is None else attack.damage
        self.strikes = 1 if attack is None else attack.strikes
        self.roams = who.aloft or (attack is not None and attack.roams)
        """It can choose its target."""
        self.sweeps = attack is not None and attack.plan.area

    def shows(self, secret: str) -> bool:
        return self.known or secret in self.shown

    def _best_attack(self) -> Knack | None:
        who = self.who
        for knack in self.repertoire.ranked:
            technique = knack.technique
            if not self.known:
                if technique.key in self.shown:
                    return knack
            elif technique.cost <= who.fp and not (knack.cools and who.level(COOLING, knack.plan.name)):
                return knack
        return None


def _hp_guessed(foe: Fighter, matches: int) -> int:
    """The more it has taken beyond the usual, the more of a boss it is."""
    usual = _BASE_HP + _HP_TO_MATCH * matches // 100
    return max(usual - 100 * foe.damage_taken, _LEAST_GUESSED_HP + 20 * foe.damage_taken)


def chance_of_falling(spare: int, doubt: int) -> int:
    """In percent, for someone who should have so much HP to spare, give or take."""
    return min(100, 50 * max(0, doubt + 50 - spare) // doubt)
