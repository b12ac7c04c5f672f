"""The odds of an open question's options."""

from fastapi import APIRouter

from roundkeeper.service import jobs
from roundkeeper.text.odds import WordedOdds
from roundkeeper.web.access import Seated

router = APIRouter(prefix="/api/fights/{fight_id}", tags=["odds"])


@router.get("/odds")
async def read_odds(sitting: Seated, question: str) -> list[WordedOdds]:
    """The chance and the expected effect of each option, from what this seat may know."""
    return await sitting.reckon(jobs.odds, question)
