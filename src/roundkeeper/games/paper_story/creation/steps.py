"""The steps in their order, of which the last is the shop (SC5)."""

from functools import partial
from typing import Any

from roundkeeper.engine.creation import Control, Entry, Meter, Section, Step, Touch
from roundkeeper.engine.errors import Illegal
from roundkeeper.engine.goods import Ware
from roundkeeper.engine.words import counted
from roundkeeper.games.paper_story.creation.designs import techniques_step
from roundkeeper.games.paper_story.creation.kind import species_step
from roundkeeper.games.paper_story.creation.making import Making, meter, touched
from roundkeeper.games.paper_story.creation.scores import niches_step, skills_step, stats_step
from roundkeeper.games.paper_story.goods import StoryGoods
from roundkeeper.games.paper_story.sheets import WrittenStory

_GOODS = StoryGoods()
_AISLES = {"Item": "Items", "Power-Up": "Power-Ups", "Gear": "Gear", "Badge": "Badges"}


def _refusal(making: Making, ware: Ware) -> str:
    return f"{counted(ware.price - making.coins, 'Coin')} short." if ware.price > making.coins else ""


def _shop_sections(making: Making) -> list[Section]:
    encounter, member = making.encounter, making.member
    held = _GOODS.held(encounter, member)
    wares = {one.name: one for one in _GOODS.wares(encounter) if one.price or one.name in held}

    def trade(touch: Touch) -> None:
        ware = wares[touch.entry]
        if touch.by > 0 and ware.price > making.coins:
            raise Illegal("SC5", f"{ware.name} costs {counted(ware.price, 'Coin')}.")
        names = touched(held, touch)
        _GOODS.write_held(encounter, member, making.written, names)
        making.written["coins"] = making.coins - ware.price * (len(names) - len(held))

    def aisle(kind: str, title: str) -> Section:
        stock = sorted(
            (one for one in wares.values() if one.kind == kind), key=lambda one: (one.price, one.name)
        )
        entries = [
            Entry(
                one.name,
                one.summary,
                held.count(one.name),
                counted(one.price, "Coin"),
                refusal=_refusal(making, one),
            )
            for one in stock
        ]
        spare = f"Not worn, for want of BP: {', '.join(member.spare_badges)}."
        hint = spare if kind == "Badge" and member.spare_badges else ""
        return Section(title, [Control(kind, "tally", "", trade, entries, hint=hint, search=f"Buy {title}")])

    purse = Control(
        "coins",
        "text",
        "Coins in hand",
        lambda touch: making.written.update(coins=touch.text),
        text=str(making.coins),
        hint="Change this only if the GM says so.",
    )
    return [*(aisle(kind, title) for kind, title in _AISLES.items()), Section("", [purse])]


def _shop_step(making: Making) -> Step:
    budgets = making.budgets
    return Step(
        "shop",
        "Shop",
        "Spend your starting Coins, or keep them. Badges take BP, and all else a slot.",
        partial(_shop_sections, making),
        [Meter("Coins", making.coins), meter("Slots", budgets.slots()), meter("BP", budgets.bp())],
        keys=("items", "gear", "badges", "coins"),
    )


def steps_of(encounter: WrittenStory, written: dict[str, Any]) -> list[Step]:
    making = Making(encounter, written)
    return [
        step(making)
        for step in (species_step, stats_step, skills_step, niches_step, techniques_step, _shop_step)
    ]
