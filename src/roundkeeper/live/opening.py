"""What a fight begins with: its seed, its notes, and who answers for whom."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from roundkeeper.engine.game import AnyGame
from roundkeeper.engine.roster import Recruit, roll_call
from roundkeeper.engine.state import PARTY, State
from roundkeeper.files import Encounter
from roundkeeper.live.controls import (
    EVERYONE,
    MANUAL,
    WIDE_SCOPES,
    Control,
    Settings,
    control_from,
    with_control,
)
from roundkeeper.live.edits import find_combatant
from roundkeeper.live.records import Header, Note
from roundkeeper.live.snapshot import Snapshot


def opening_header(
    encounter: Encounter, state: State, seed: str, controls: Mapping[str, Control], by_post: bool
) -> Header:
    """Nothing has been played yet, so the fight is `running`."""
    sheet = encounter.sheet
    notes = [Note(0, sheet.notes)] if sheet.notes else []
    header = Header(seed, mode="running", by_post=by_post, notes=notes)
    header = with_sheet_settings(header, roll_call(sheet))
    for scope, control in controls.items():
        if scope not in (*WIDE_SCOPES, *(who.lasting_id() for who in state.combatants())):
            scope = find_combatant(state, scope).lasting_id()
        settings = with_control(header.controls, state, scope, control.as_settings(encounter.game))
        header = replace(header, controls=settings)
    return header


def with_sheet_settings(header: Header, recruits: Sequence[Recruit]) -> Header:
    """Take on what the recruits' sheets say of bots, real dice and notes."""
    controls, notes = dict(header.controls), list(header.notes)
    for one in recruits:
        wishes = {"bot": "default"} if one.sheet.bot else {}
        wishes |= {"dice": MANUAL} if one.sheet.dice == MANUAL else {}
        if wishes:
            controls[one.id] = wishes
        note = Note(0, f"{one.sheet.name}: {one.sheet.notes}")
        if one.sheet.notes and note not in notes:
            notes.append(note)
    return replace(header, controls=controls, notes=notes)


def _controls_of(settings: Settings, game: AnyGame, combatants: list[str]) -> dict[str, Control]:
    """A wider scope resets those within it, so the order matters."""
    scopes = [scope for scope in [*WIDE_SCOPES, *combatants] if scope in settings]
    return {scope: control_from(settings[scope], game) for scope in scopes}


def _under(given: dict[str, Control], kept: dict[str, Control]) -> dict[str, Control]:
    """What is given for a scope wins over what is kept for it, but not over one character's own settings."""
    controls = dict(kept)
    for scope, new in given.items():
        old = kept.get(scope, Control())
        orders = (old.orders or {}) | (new.orders or {})
        controls[scope] = Control(new.bot or old.bot, new.dice or old.dice, orders)
    return dict(sorted(controls.items(), key=lambda one: (*WIDE_SCOPES, one[0]).index(one[0])))


def controls_to_retry(given: dict[str, Control], fight: Snapshot, opening: State) -> dict[str, Control]:
    """A fight that bots played out alone is tried again by people."""
    present = [who.lasting_id() for who in opening.combatants() if not who.removed]
    kept = _controls_of(fight.header.controls, fight.game, present)
    if EVERYONE in kept:
        kept[EVERYONE] = replace(kept[EVERYONE], bot=None)
    return _under(given, kept)


def controls_after(given: dict[str, Control], earlier: Settings, encounter: Encounter) -> dict[str, Control]:
    """For the next fight of the same players. Bots, and the dice of a whole side, are settled afresh."""
    party = [one.id for one in roll_call(encounter.sheet) if one.side == PARTY]
    kept = _controls_of(earlier, encounter.game, party)
    for scope, one in kept.items():
        kept[scope] = Control(dice=None if scope in WIDE_SCOPES else one.dice, orders=one.orders)
    return _under(given, kept)
