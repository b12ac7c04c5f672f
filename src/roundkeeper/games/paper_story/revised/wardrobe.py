"""Changing Gear and Badges in a fight (S146)."""

from dataclasses import replace
from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.moves import Move, Refusal
from roundkeeper.engine.options import Option
from roundkeeper.engine.questions import Choice, Topic
from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story.actions import FREE
from roundkeeper.games.paper_story.checks import act
from roundkeeper.games.paper_story.perks import MAX_FP, MAX_HP, refresh
from roundkeeper.games.paper_story.records import Gear
from roundkeeper.games.paper_story.rolls import Roll
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.terms import BP_A_COURAGE, GREAT

_CHANGE: Final = Topic("equip", "Changing equipment", "S146")
_PUTS_ON: Final = Event("S146", "{0} puts on {1}.")
_TAKES_OFF: Final = Event("S146", "{0} takes off {1}.")


def options(story: Story, who: Fighter) -> list[Option]:
    option = Option("equip", "Change equipment", "S146", kind="Other", note="Coordination; free on Great")
    return [option] if who.sheet.wardrobe else []


def equip(story: Story, table: Table, who: Fighter, move: Move) -> bool:
    changed = False
    for _ in who.sheet.wardrobe:  # As many changes as that lead to any outfit.
        move = table.ask(Choice(who, _CHANGE, f"What does {who.name} change?", _changes(who)))
        if move.action == "done":
            break
        changed = who.changed_gear = True
        _change(who, move.target, move.action == "on")
        table.say(_PUTS_ON if move.action == "on" else _TAKES_OFF, who, move.target)
    if not changed:
        return False
    free = act(story, table, who, Roll("Coordination", _CHANGE, GREAT)).passed
    if free:
        table.say(FREE)
    return not free


def _copies(pieces: tuple[Gear, ...], name: str) -> list[Gear]:
    return [piece for piece in pieces if piece.name == name]


def _changes(who: Fighter) -> list[Option]:
    sheet = who.sheet
    room = BP_A_COURAGE * sheet.stats.get("Courage", 0) - sum([piece.bp for piece in sheet.gear])
    changes = [Option("done", "Nothing more", "S146", aliases=["no"])]
    for name, piece in {one.name: one for one in sheet.wardrobe}.items():
        worn, note = len(_copies(sheet.gear, name)), f"{piece.bp} BP" if piece.bp else ""
        if worn < len(_copies(sheet.wardrobe, name)):
            option = Option("on", "Put on", "S146", name, name, note=note)
            option.refusal = (
                Refusal("S80", f"Only {max(0, room)} BP are free.") if piece.bp > max(0, room) else None
            )
            changes.append(option)
        if worn:
            changes.append(Option("off", "Take off", "S146", name, name, note=note))
    return changes


def _change(who: Fighter, name: str, on: bool) -> None:
    sheet = who.sheet
    worn = _copies(sheet.gear, name)
    piece = _copies(sheet.wardrobe, name)[len(worn) if on else len(worn) - 1]
    keys = [technique.key for technique in piece.techniques]
    who.sheet = replace(
        sheet,
        gear=tuple(
            [one for one in sheet.gear if one.name != name]
            + ([*worn, replace(piece, techniques=())] if on else worn[:-1])
        ),
        techniques=sheet.techniques + piece.techniques
        if on
        else tuple([one for one in sheet.techniques if one.key not in keys]),
        max_hp=max(1, sheet.max_hp + _adds(piece, MAX_HP, on)),
        max_fp=max(0, sheet.max_fp + _adds(piece, MAX_FP, on)),
    )
    who.hp, who.fp = min(who.hp, who.sheet.max_hp), min(who.fp, who.sheet.max_fp)
    refresh(who)


def _adds(piece: Gear, kind: str, on: bool) -> int:
    return sum([perk.amount for perk in piece.perks if perk.kind == kind]) * (1 if on else -1)
