"""What differs between the game's editions. `editions.py` fills one in for each."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from roundkeeper.engine.editions import Edition
from roundkeeper.engine.events import Event
from roundkeeper.engine.moves import Move, Refusal
from roundkeeper.engine.options import Option
from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story.records import Plan, Technique, Trait
from roundkeeper.games.paper_story.rolls import Roll
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.threats import Stand
from roundkeeper.games.paper_story.trait_rule import TraitRule
from roundkeeper.games.paper_story.uses import Use

Action = Callable[[Story, Table, Fighter, Move], bool]
Section = Callable[[Story, Fighter], list[Option]]


@dataclass(frozen=True, eq=False)
class StoryEdition(Edition):
    traits: dict[str, TraitRule]
    catalogue: tuple[str, ...]
    """The layers of bundled data, each of which states only what it changes in those before it."""

    # Building Techniques.
    refunds: Callable[[int], int]
    """How many negative traits give a refund, at a level."""
    forms_refund_apart: bool
    """Two forms of one negative trait count as two toward that."""
    gear_refunds: dict[str, int]
    """How many refund on a Gear Technique, by the Gear's kind."""
    finish_plan: Callable[[Plan], Plan]
    """What holds for every attack, once its traits have shaped it."""
    join_traits: Callable[["StoryEdition", list[Trait], list[Trait]], list[Trait]]
    """A Technique's traits, with those added for one use."""
    taught_to: tuple[str, ...]
    """The sources of the Techniques that can take a Tutor's gifts; empty for all."""
    efficient_with_badges: bool
    lends_latent: bool
    """A Latent Item may go on one other, and restores no more FP than it costs."""

    # Damage and Statuses.
    strikes: Callable[[Plan, int, int, int, int, bool], list[int]]
    """Each Strike's Raw Damage: see `power.ordinary_strikes`."""
    fall_off: Callable[[int, int], int]
    """A Strike's Raw Damage, some steps from the main target."""
    resist_beats_weakness: bool
    contact_when_unhurt: bool
    """A touch sets off Contact even if the attack does nothing."""
    to_stay_aloft: Callable[[int], int]
    """The Grades of Steady that a flier needs, having lost so much HP."""
    steadies_once: bool
    """One Steady reaction covers all the Statuses that arrive together."""
    minion_crowding: int
    """The Grades that a minion loses for each other one."""

    # The opening.
    first_strikers: Callable[[Story, Table, list[Fighter]], list[Fighter]]
    """Those of the players, who have rolled Initiative, who get a First Strike."""
    strikes_first: Event
    first_strike_refusal: Callable[[Technique], Refusal | None]
    shape_first_strike: Callable[[Story, Fighter, Use], None] | None
    """What sets a player's First Strike apart, beyond having one target."""

    # Turns.
    actions: dict[str, Action]
    """By the key of their options. Each gives whether it used up the action."""
    menu: dict[str, Section]
    """What a turn offers beside Techniques and Items."""
    fallen_action: Callable[[Story, Table, Fighter], bool] | None
    """What someone knocked out may do with their SP. Gives whether they did."""
    cooldown_needs_turns: bool
    """A Cooldown waits out the turns lost to a Status or a knockout."""
    accepts_escape: Callable[[Story, Table, Fighter, Roll], bool]
    """Whether a roll to flee is good enough."""
    first_aid_revives: bool
    first_aid_harm: Callable[[Fighter, int], int]
    """What a healer's failure by some Grades costs the patient."""
    item_skill: Callable[[Plan, Fighter], str]
    """The Skill that may be rolled for an Item on this target, if any."""
    roll_for_item: Callable[[Story, Table, Technique, Use, str], bool]
    """Changes the use by what the roll buys. Gives whether the Item works at all."""

    # Defence.
    block_name: str
    """What the Guard reaction is called."""
    dodge_note: str
    dodge: Callable[[Table, Fighter, Stand], None]
    """Spends a stand's dodges on its threats."""
    superguard_ends_turn: bool
    """A melee attacker loses its other attacks too."""

    # Star Power and Magic.
    spend_earnings: Callable[[Story, Table, Fighter, Use, Roll, int], list[Trait]]
    """Offers to make a Technique of so many Strikes Exceptional. Gives the changes to its traits."""
    cheer_earns: bool
    """A Cheer for SP earns some for the one who cheers."""
    may_lower: bool
    """A player may take a lower Grade than the one rolled."""
    shares_try_again: bool
    """Try Again works on dice that are not one's own."""
    magic_unit: str
    """What Magic is paid for in."""
    most_magic: Callable[[Story, Fighter, bool], int]
    """The most of those that are of any use, with or without a Specialisation."""
    unlock_magic: Callable[[Story, Fighter, int, bool], tuple[int, int]]
    """The dice and the nudges that so many of them give."""
    spell_limits: Callable[[Fighter, Roll, int, bool], str]
    """What the GM is told of a spell for which so many were paid."""

    def __getitem__(self, trait: str) -> TraitRule:
        return self.traits[trait]

    def count(self, traits: tuple[Trait, ...], role: str) -> int:
        """The copies of those that have this role."""
        copies = 0
        for trait in traits:
            if role in self.traits[trait.name].roles:
                copies += trait.copies
        return copies


FIRST_EDITION: Final = "1.6.1"
"""That of a file that names none."""
EDITIONS: Final[dict[str, StoryEdition]] = {}
"""Oldest first. They are made of the rules that look them up here, so `editions.py` enters them."""


def edition_of(story: Story) -> StoryEdition:
    return EDITIONS[story.settings.edition]


def rule_of(story: Story, trait: Trait) -> TraitRule:
    return EDITIONS[story.settings.edition].traits[trait.name]
