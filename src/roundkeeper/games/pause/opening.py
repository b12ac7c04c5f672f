"""From an encounter file to the state in which a Pause opens."""

from dataclasses import replace
from typing import Any

from roundkeeper.engine.editor import refuse
from roundkeeper.engine.roster import Recruit, roll_call
from roundkeeper.engine.squares import NOWHERE, Grid, Square
from roundkeeper.engine.words import identity, unused_id
from roundkeeper.games.pause.encounter import PauseEncounter
from roundkeeper.games.pause.inheriting import character_sheet, cure_trait, enemy_sheet
from roundkeeper.games.pause.powers import ABERRATION, known_powers, make_power, usual_target_number
from roundkeeper.games.pause.sheets import Character, ClueSheet, Enemy, ObjectSheet
from roundkeeper.games.pause.state import (
    FEET_PER_SQUARE,
    Break,
    Catalogue,
    Clue,
    Fighter,
    Pause,
    Power,
    Sheet,
    Thing,
)


def open_pause(encounter: PauseEncounter) -> Pause:
    grid = encounter.grid()
    pause = Pause(
        settings=encounter.rules.settings(),
        catalogue=_catalogue(encounter),
        grid=grid,
        the_break=_the_break(encounter, grid),
        clues=tuple(_clue(encounter, clue) for clue in encounter.clues),
        open_search=bool(encounter.scene or encounter.places or encounter.clues),
        normal_time=encounter.opens_in_normal_time(),
    )
    for key, sight in encounter.sights().items():
        thing = Thing(key, sight.name, encounter.square(sight.at), False, sight.trait, sight.tn)
        if isinstance(sight, ObjectSheet):
            pause.things[key] = replace(thing, heavy=sight.heavy)
        else:
            pause.places[key] = thing
    fighters = [add_fighter(pause, encounter, recruit) for recruit in roll_call(encounter)]
    if grid is not None:
        in_sight = [fighter for fighter in fighters if not fighter.hidden]
        taken = [] if pause.the_break.hidden else [pause.the_break.at]
        squares = grid.deploy([one.at for one in in_sight], taken, [one.span for one in in_sight])
        for fighter, square in zip(in_sight, squares, strict=True):
            if square == NOWHERE:
                raise refuse(f"The map has no room for {fighter.name}.")
            fighter.at = square
    return pause


def add_fighter(pause: Pause, encounter: PauseEncounter, recruit: Recruit) -> Fighter:
    member: Character | Enemy = recruit.sheet
    fighter = recruit.enlist(Fighter(sheet=_sheet(encounter, member), damage=member.wounds))
    fighter.at = encounter.wish(member, recruit.side)
    fighter.tool_mode = (
        bool(fighter.sheet.anchor) and isinstance(member, Character) and member.anchor.mode == "tool"
    )
    fighter.braced = "Braced" in member.effects
    fighter.locked_out = "Locked Out" in member.effects
    fighter.personal_time = 0 if fighter.locked_out else fighter.sheet.starting_time
    pause.dice_in_play += fighter.personal_time
    pause.fighters[fighter.id] = fighter
    return fighter


def _sheet(encounter: PauseEncounter, member: Character | Enemy) -> Sheet:
    base = character_sheet(member) if isinstance(member, Character) else enemy_sheet(member)
    names = encounter.domain_names()
    ranks = base.domains | {names[name]: rank for name, rank in member.domains.items()}
    scores: dict[str, Any] = member.scores()
    return replace(
        base,
        extra_boxes=member.extra_boxes,
        starting_time=base.starting_time if member.pt is None else member.pt,
        target_number=member.tn or base.target_number,
        aberration_rank=ranks.pop(ABERRATION, base.aberration_rank),
        domains={name: rank for name, rank in ranks.items() if rank},
        **scores,
    )


def _catalogue(encounter: PauseEncounter) -> Catalogue:
    names = encounter.domain_names()
    powers = known_powers() + [
        make_power(
            names[name],
            power.rank,
            power.tn or usual_target_number(power.rank),
            power.effect,
            power.amount,
            max(1, power.range // FEET_PER_SQUARE),
            power.text,
            power.name or "",
        )
        for name, written in encounter.domains.items()
        for power in written
    ]
    # A power that is written again replaces ours. Any other gets a key of its own.
    distinct = {(one.domain, one.rank, identity(one.name or one.effect)): one for one in powers}
    by_key: dict[str, Power] = {}
    for power in distinct.values():
        key = unused_id(power.key, by_key)
        by_key[key] = replace(power, key=key)
    return Catalogue(by_key)


def _clue(encounter: PauseEncounter, clue: ClueSheet) -> Clue:
    where = encounter.sights_called(clue.where)[0] if clue.where else ""
    return Clue(
        clue.text,
        where,
        clue.counts,
        encounter.usually_keeps(clue) if clue.keep is None else clue.keep,
        clue.finds_break,
    )


def _the_break(encounter: PauseEncounter, grid: Grid | None) -> Break:
    written, cure = encounter.the_break, encounter.the_break.cure
    at: Square = encounter.square(written.at)
    if grid is not None and at == NOWHERE:
        at = grid.nearest_free((grid.width - 1, grid.height // 2), [])
    return Break(
        at=at,
        hidden=written.hidden,
        target_number=written.tn,
        successes_needed=written.successes,
        clues=tuple(written.clues),
        clues_needed=encounter.clues_that_count() if written.needs_clues is None else written.needs_clues,
        cure_trait=cure_trait(cure),
        cure_domain=encounter.domain_names()[cure.domain] if cure.domain else "",
        cure_rank=cure.rank,
    )
