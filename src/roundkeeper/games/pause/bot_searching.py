"""How a bot looks for the clues that a cure needs. Like a player, it does not know where they are."""

from roundkeeper.engine.moves import Move
from roundkeeper.engine.squares import apart
from roundkeeper.engine.state import PARTY
from roundkeeper.games.pause.bot_budget import attempt
from roundkeeper.games.pause.bot_travel import travel
from roundkeeper.games.pause.breaks import INVESTIGATE_COST, INVESTIGATE_TARGET, investigate_refusal
from roundkeeper.games.pause.examining import EXAMINE, EXAMINE_COST, is_beside, sights
from roundkeeper.games.pause.state import Fighter, Pause, Thing


def investigate(pause: Pause, me: Fighter) -> Move | None:
    if investigate_refusal(pause) is not None:
        return None
    return attempt(pause, me, "investigate", "", INVESTIGATE_COST, INVESTIGATE_TARGET, me.sheet.perception)


def search(pause: Pause, me: Fighter) -> Move | None:
    """Each thing is left to whoever is nearest, who saves up for it and does not turn aside to fight."""
    if not pause.clues:
        return None
    mine: Thing | None = None
    for sight in sights(pause).values():
        is_nearer = mine is None or apart(me.at, sight.at, me.span) < apart(me.at, mine.at, me.span)
        if is_nearer and sight.id not in pause.searched and _is_for(pause, me, sight):
            mine = sight
    if mine is None:
        return None
    if is_beside(pause, me, mine):
        score = me.sheet.trait(mine.trait)
        move = attempt(pause, me, EXAMINE, mine.id, EXAMINE_COST, mine.target_number, score)
    else:
        move = travel(pause, me, mine.id, mine.at)
    return move or (Move("end") if me.personal_time <= me.sheet.starting_time else None)


def _is_for(pause: Pause, me: Fighter, sight: Thing) -> bool:
    gap = apart(me.at, sight.at, me.span)
    return is_beside(pause, me, sight) or not any(
        other.side == PARTY and apart(other.at, sight.at, other.span) < gap for other in pause.active()
    )
