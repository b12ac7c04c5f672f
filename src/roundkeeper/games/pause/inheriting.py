"""What the keys that a file leaves out come to."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from roundkeeper.engine.encounter_sheets import Inherited
from roundkeeper.games.pause.aftermath import corrupt
from roundkeeper.games.pause.health import LIGHT, MODERATE
from roundkeeper.games.pause.powers import ABERRATION, usual_target_number
from roundkeeper.games.pause.profiles import PROFILES
from roundkeeper.games.pause.sheets import BreakSheet, Character, Cure, Enemy, PowerSheet
from roundkeeper.games.pause.state import TRAITS, Sheet


def character_sheet(character: Character) -> Sheet:
    """An Anchor has one weapon form, which sets its damage (P24)."""
    anchor = character.anchor
    sheet = Sheet(
        anchor=anchor.name,
        melee_damage=(anchor.damage or LIGHT) if anchor.weapon == "melee" else 0,
        ranged_damage=(anchor.damage or MODERATE) if anchor.weapon == "ranged" else 0,
        domain_points=character.domain_points,
    )
    return corrupt(sheet) if character.corrupted else sheet


def enemy_sheet(enemy: Enemy) -> Sheet:
    profile = PROFILES[enemy.type]
    if enemy.corrupted and "type" not in enemy.model_fields_set:
        # Once a character, and no Aberration: it has only its own Domains, and does not return.
        profile = corrupt(Sheet())
    return replace(
        profile,
        melee_damage=profile.melee_damage if enemy.melee is None else enemy.melee,
        ranged_damage=enemy.ranged,
        ranged_surcharge=enemy.ranged_surcharge,
        corrupted=enemy.corrupted or enemy.type == "corrupted",
    )


def cure_trait(cure: Cure) -> str:
    return cure.trait or ("KNO" if cure.domain else "STR")


def inherited(
    members: Iterable[tuple[str, int, Character | Enemy]],
    domains: Mapping[str, list[PowerSheet]],
    the_break: BreakSheet,
) -> Inherited:
    for side, index, member in members:
        yield from (((side, index, *path), value) for path, value in _of_member(member))
    for name, powers in domains.items():
        for index, power in enumerate(powers):
            yield ("domains", name, index, "tn"), usual_target_number(power.rank)
    yield ("break", "cure", "trait"), cure_trait(the_break.cure.model_copy(update={"trait": None}))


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
