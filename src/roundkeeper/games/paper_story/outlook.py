"""How the fight stands, as a race to wear the other side down. Amounts are in hundredths."""

from typing import Final

from mypy_extensions import mypyc_attr

from roundkeeper.engine.state import PARTY
from roundkeeper.games.paper_story.figures import Figure, chance_of_falling
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.statuses import ailments
from roundkeeper.games.paper_story.styles import Style

_SOAKED: Final = 250
"""What the party's Block and Defense take off a round of attacks."""
_MOST_RATE: Final = 250
_LONGEST_HORIZON: Final = 600
_ON_THE_FAVOURITE: Final = 70
_ON_ANOTHER: Final = 45
"""The percentage of their attacks to be expected from foes who can choose."""
_DOUBT_OF_PERIL: Final = 500
_COMFORTABLE: Final = 130
"""The odds up to which a fight needs all that can be thrown at it."""
_EASY: Final = 400
_HOPEFULLY: Final = 70
"""The percentage of a guess at HP that it takes to justify an Item."""
_TOUGH: Final = 3
_LONG_FIGHT: Final = 3
_HOPELESS: Final = 25
"""The odds against us at which a fight is clearly lost."""
_LAST_LEGS: Final = 300


@mypyc_attr(acyclic=True, free_list_len=1)
class Outlook:
    """For one fighter's turn. Worth is counted in damage to the foes."""

    def __init__(self, story: Story, who: Fighter, style: Style) -> None:
        self.story = story
        self.who = who
        self.style = style
        self.friends: list[Figure] = []
        """Those standing, itself included."""
        self.foes: list[Figure] = []
        self.our_punch = self.their_punch = self.our_hp = self.their_hp = 1
        self.has_fallen = False
        """Some friend is knocked out."""
        self._favourite: Figure | None = None
        self.own = self._muster()
        if who.side == PARTY:
            self.their_punch = max(self.their_punch // 3 + 1, self.their_punch - _SOAKED)
        else:
            self.our_punch = max(self.our_punch // 3 + 1, self.our_punch - _SOAKED)
        self.rate = max(10, min(_MOST_RATE, 100 * self.our_punch // self.their_punch))
        """What one of our HP is worth: the damage that we do while they take it."""
        decided_in = min(100 * self.their_hp // self.our_punch, 100 * self.our_hp // self.their_punch)
        self.horizon = min(_LONGEST_HORIZON, decided_in)
        """The rounds that the fight has left."""

    def _muster(self) -> Figure:
        story, who = self.story, self.who
        own: Figure | None = None
        ours = 100 * len(story.group(who.group).members)
        for group in story.groups:
            screened, matches = False, ours // max(1, len(group.members))
            for member in group.members:
                other = story.fighters[member]
                if other.knocked_out:
                    self.has_fallen = self.has_fallen or other.camp == who.camp
                    continue
                figure = Figure(story, other, who, not (screened or other.aloft), matches)
                screened = screened or not other.aloft
                if other.camp == who.camp:
                    self.friends.append(figure)
                    self.our_punch += figure.punch
                    self.our_hp += figure.hp
                    own = figure if other is who else own
                else:
                    self.foes.append(figure)
                    self.their_punch += figure.punch
                    self.their_hp += figure.hp
        return own or Figure(story, who, who, False, 0)

    def ease(self) -> int:
        """How far the fight is from needing our Items: 0 if it does, and from 100 it surely does not."""
        their_hp = 1
        for foe in self.foes:
            their_hp += foe.hp if foe.is_gauged else foe.hp * _HOPEFULLY // 100
        odds = 100 * self.our_punch * self.our_hp // (max(100, self._losses()) * their_hp)
        # A side of many loses its punch as it is worn down, and a lone fighter does not.
        ours, theirs = len(self.friends), len(self.foes)
        odds = odds * (ours + 1) * theirs // max(1, ours * (theirs + 1))
        return 100 * max(0, odds - _COMFORTABLE) // (_EASY - _COMFORTABLE)

    def _losses(self) -> int:
        """The HP that a round costs us, past the average friend's Defense and Block."""
        damage = strikes = stopped = 0
        for foe in self.foes:
            targets = len(self.friends) if foe.sweeps else 1
            damage, strikes = damage + targets * foe.damage, strikes + targets * foe.strikes
        for friend in self.friends:
            stopped += friend.block + 100 * strikes * friend.defense
        return damage - stopped // max(1, len(self.friends))

    def is_tested(self) -> bool:
        """Whether the foes have shown that they can take a blow, and give one."""
        tough = seen = self.story.round >= _LONG_FIGHT or self.has_fallen
        for foe in self.foes:
            tough = tough or foe.is_gauged or foe.who.damage_taken >= _TOUGH
            seen = seen or foe.is_seen
        return tough and (seen or self.style.reckless)

    def incoming(self, friend: Figure, in_front: bool) -> int:
        """What it should expect to lose this round, if it stood in front or did not."""
        total = 0
        for foe in self.foes:
            if (foe.roams or in_front) and not foe.is_reeling:
                damage = max(0, foe.damage - 100 * foe.strikes * friend.defense)
                if self.is_free_to_choose(foe):
                    damage = (
                        damage * (_ON_THE_FAVOURITE if friend is self.favourite() else _ON_ANOTHER) // 100
                    )
                total += damage
        return max(0, total - friend.block)

    def is_free_to_choose(self, foe: Figure) -> bool:
        return foe.roams and not foe.sweeps and len(self.friends) > 1

    def favourite(self) -> Figure:
        """The friend whom foes would pick: the most harm for the least HP."""
        if self._favourite is not None:
            return self._favourite
        best, most = self.own, 0
        for friend in self.friends:
            lure = 1000 * (friend.punch + 100) // (friend.hp + 300 * friend.defense + friend.block + 200)
            if lure > most:
                best, most = friend, lure
        self._favourite = best
        return best

    def peril(self, hp: int, incoming: int) -> int:
        return chance_of_falling(hp - incoming, _DOUBT_OF_PERIL) if incoming else 0

    def is_lost(self) -> bool:
        """Even if every foe that we cannot gauge is on its last legs, and every Item does its best."""
        if _HOPELESS * self.our_punch * self.our_hp > self.their_punch * self.their_hp:
            return False
        their_hp, our_hp = 0, self.our_hp
        flies = any(friend.who.aloft for friend in self.friends)
        for foe in self.foes:
            if not foe.is_seen or ailments(foe.who) or (flies and not foe.roams):
                return False
            their_hp += foe.hp if foe.is_gauged else _LAST_LEGS
        for friend in self.friends:
            for item in friend.who.items:
                knack = friend.repertoire.knack(item)
                our_hp += knack.heals
                their_hp -= knack.heft * (len(self.foes) if knack.spreads else 1) if knack.hostile else 0
        return _HOPELESS * self.our_punch * our_hp < max(0, self._losses()) * their_hp
