"""What the keys that a file leaves out come to, for the builder to show and to count from."""

from roundkeeper.engine.sheets import Inherited
from roundkeeper.games.pause.encounter import PauseEncounter
from roundkeeper.games.pause.opening import character_sheet, cure_trait, enemy_sheet
from roundkeeper.games.pause.powers import ABERRATION, usual_target_number
from roundkeeper.games.pause.profiles import PROFILES
from roundkeeper.games.pause.sheets import Character, Enemy
from roundkeeper.games.pause.state import TRAITS


def inherited(encounter: PauseEncounter) -> Inherited:
    for side, index, member in encounter.members():
        yield from (((side, index, *path), value) for path, value in _of_member(member))
    for name, powers in encounter.domains.items():
        for index, power in enumerate(powers):
            yield ("domains", name, index, "tn"), usual_target_number(power.rank)
    yield ("break", "needs_clues"), len(encounter.the_break.clues)
    yield ("break", "cure", "trait"), cure_trait(encounter.the_break.cure.model_copy(update={"trait": None}))


def _of_member(member: Character | Enemy) -> Inherited:
    if isinstance(member, Character):
        base, anchor = character_sheet(member), member.anchor.model_copy(update={"damage": None})
        armed = character_sheet(member.model_copy(update={"anchor": anchor, "corrupted": False}))
        yield ("anchor", "damage"), armed.melee_damage or armed.ranged_damage
    else:
        base = enemy_sheet(member.model_copy(update={"melee": None}))
        yield ("melee",), base.melee_damage
        yield from ((("traits", short.lower()), PROFILES[member.type].trait(short)) for short in TRAITS)
        if member.corrupted:
            yield ("type",), None
    yield ("pt",), base.starting_time
    yield ("tn",), base.target_number
    ranks = base.domains | {ABERRATION: base.aberration_rank}
    yield from ((("domains", name), rank) for name, rank in ranks.items() if rank)
