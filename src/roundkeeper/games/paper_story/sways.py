"""What the bots make of a Status. Amounts are in hundredths."""

from typing import Final

from roundkeeper.games.paper_story import terms
from roundkeeper.games.paper_story.perks import REGAIN_HP
from roundkeeper.games.paper_story.records import Dose
from roundkeeper.games.paper_story.state import CERTAIN, Fighter

_TURNS_SWUNG: Final = {terms.DAZED: 100, terms.CHARMED: 140}
_BY_THE_DIE: Final = {terms.STUNNED: 100, terms.CONFUSED: 170, terms.DISARMED: 50, terms.PROVOKED: 30}
"""As above, when the Status's d6 goes its way."""
_ANY_OTHER: Final = 15
_A_GIFT: Final = 35
_UNTOUCHABLE: Final = 3


class Sway:
    """What a turn of a Status takes from its bearer, or if it is a good one gives."""

    def __init__(self, dose: Dose, level: int, turns: int, chance: int, good: bool | None = None) -> None:
        name, about = dose.name, dose.about
        self.dose = dose
        self.tags = (*dose.tags, name)
        self.level = level
        self.turns = turns
        self.chance = chance
        self.good = not dose.is_bad() if good is None else good
        self.is_daze = name == terms.DAZED
        self.actions = self.hp = self.attack = self.defense = 0
        if name == terms.LINGERING:
            self.hp = 100 * sum([max(1, level - turn) for turn in range(min(turns, level))])
            self.hp = (self.hp + 100 * max(0, turns - level)) // max(1, turns)
        elif name in (terms.BOOSTED, terms.WEAKENED) and about in (terms.ATTACK, terms.DEFENSE):
            self.attack, self.defense = (level, 0) if about == terms.ATTACK else (0, level)
        elif name == terms.SECURE:
            self.defense = _UNTOUCHABLE
        elif name == terms.HUSTLED:
            self.actions = 80 * level
        elif name in _BY_THE_DIE:
            self.actions = _BY_THE_DIE[name] * min(level, CERTAIN) // CERTAIN
        elif any(perk.kind == REGAIN_HP for perk in dose.perks):
            self.hp = 100 * sum([perk.amount for perk in dose.perks if perk.kind == REGAIN_HP])
        else:
            self.actions = _TURNS_SWUNG.get(name, _A_GIFT if self.good else _ANY_OTHER)

    def new_turns(self, bearer: Fighter) -> int:
        """Like Statuses never add up."""
        old = bearer.status(self.dose.name, self.dose.about) if bearer.statuses else None
        if old is None:
            return 100 * self.turns
        return 100 * self.turns - 100 * min(self.turns, old.turns) * min(self.level, old.level) // self.level
