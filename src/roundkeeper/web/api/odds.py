"""The odds of an open question's options."""

import asyncio

from fastapi import APIRouter

from roundkeeper.analysis import OptionOdds, option_odds
from roundkeeper.engine.state import State
from roundkeeper.live.errors import Stale
from roundkeeper.live.fight import Fight
from roundkeeper.live.prompts import OpenQuestion
from roundkeeper.web.access import Seated

router = APIRouter(prefix="/api/fights/{fight_id}", tags=["odds"])


@router.get("/odds")
async def read_odds(sitting: Seated, question: str) -> list[OptionOdds]:
    """The chance and the expected effect of each option, from what this seat may know."""

    def find(fight: Fight) -> tuple[State, OpenQuestion]:
        for asked in fight.questions(sitting.viewer):
            if asked.id == question:
                return fight.state(), asked
        raise Stale("That question is not open to this seat.")

    async with sitting.hub.odds_turn:
        state, asked = await sitting.run(find)
        return await asyncio.to_thread(option_odds, sitting.room.game, state, asked, sitting.viewer)
