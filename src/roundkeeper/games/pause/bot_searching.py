"""How a bot looks for the clues that a cure needs. Like a player, it does not know where they are."""

from roundkeeper.engine.moves import Move
from roundkeeper.engine.squares import apart
from roundkeeper.engine.state import PARTY
from roundkeeper.games.pause.bot_budget import budget, commit
from roundkeeper.games.pause.bot_travel import travel
from roundkeeper.games.pause.dice import discards, modifier
from roundkeeper.games.pause.examining import EXAMINE, EXAMINE_COST, is_beside, sights
from roundkeeper.games.pause.state import Fighter, Pause, Thing


def search(pause: Pause, me: Fighter) -> Move | None:
    """Each thing is left to whoever is nearest, who saves up for it and does not turn aside to fight."""
    if not pause.clues or pause.the_break.is_understood():
        return None
    mine: Thing | None = None
    for sight in sights(pause).values():
        is_nearer = mine is None or apart(me.at, sight.at, me.span) < apart(me.at, mine.at, me.span)
        if is_nearer and sight.id not in pause.searched and _is_for(pause, me, sight):
            mine = sight
    if mine is None:
        return None
    if is_beside(pause, me, mine):
        lost = discards(modifier(pause.settings, me.sheet.trait(mine.trait)), 0)
        time = commit(pause, me, EXAMINE_COST, 2, lost, budget(pause, me))
        move = Move(EXAMINE, mine.id, time) if time else None
    else:
        move = travel(pause, me, mine.id, mine.at)
    return move or (Move("end") if me.personal_time <= me.sheet.starting_time else None)


def _is_for(pause: Pause, me: Fighter, sight: Thing) -> bool:
    gap = apart(me.at, sight.at, me.span)
    return is_beside(pause, me, sight) or not any(
        other.side == PARTY and apart(other.at, sight.at, other.span) < gap for other in pause.active()
    )
