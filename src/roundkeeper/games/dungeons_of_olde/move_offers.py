"""Movements as options. Their squares are marked by how they are paid for."""

from typing import Final

from roundkeeper.engine.moves import Refusal
from roundkeeper.engine.options import Amount, Destinations, Option, Zone
from roundkeeper.engine.squares import Square, apart
from roundkeeper.engine.words import counted
from roundkeeper.games.dungeons_of_olde.budget import hindered, price_in_words, refusal
from roundkeeper.games.dungeons_of_olde.catalogue import DAZED, RESTRAINED, ROOTED
from roundkeeper.games.dungeons_of_olde.edition import RUNNING, STEPPING, STILL, Act
from roundkeeper.games.dungeons_of_olde.editions import CLIMB, DROP, FLOP, LEAP, RISE
from roundkeeper.games.dungeons_of_olde.movement import (
    MOVE,
    POSTURES,
    RUN,
    STEP,
    free_steps,
    landings,
    longest_move,
    move_cost,
    rising,
    safest_gait,
)
from roundkeeper.games.dungeons_of_olde.paths import reachable
from roundkeeper.games.dungeons_of_olde.state import UPRIGHT, Crisis, Fighter

_HAS_MOVED: Final = Refusal("D20", "There is one paid movement in a Round, and it comes before any action.")
_HEMMED_IN: Final = Refusal("D21", "Every square around is blocked.")


def walk_options(fight: Crisis, who: Fighter) -> list[Option]:
    """Move takes Free Steps first and Runs only where it must. Step and Run keep the Free Steps."""
    free = free_steps(fight, who)
    reached = reachable(fight, who, longest_move(fight, who, RUNNING, free))
    move = Option(MOVE, "Move", "D20", kind="Move", aliases=["go", "walk"])
    move.cost = f"{free} free, then AP" if free else "1 AP a square"
    options = [_aimed(fight, who, move, STILL, free, reached)]
    for other in fight.fighters.values():
        if other.standing() and apart(who.at, other.at, who.span, other.span) > 1:
            toward = Option(MOVE, "Move", "D20", other.id, other.name, "Move", move.cost, "", move.refusal)
            toward.aliases = move.aliases
            if move.refusal is None:
                toward.amount = Amount(
                    1, longest_move(fight, who, RUNNING, free), max(1, free), "squares", "D20"
                )
            options.append(toward)
    step = Option(STEP, "Step", "D20", kind="Move", cost="1 AP a square")
    options.append(_aimed(fight, who, step, STEPPING, 0, reached))
    if fight.edition().runs:
        run = Option(RUN, "Run", "D20", kind="Move", cost="1 AP for 2", note="Defense -1 for each AP")
        options.append(_aimed(fight, who, run, RUNNING, 0, reached))
    return options


def _aimed(
    fight: Crisis, who: Fighter, option: Option, gait: int, free: int, reached: list[tuple[Square, int]]
) -> Option:
    """With no gait, each square gets the safest."""
    longest = longest_move(fight, who, gait or RUNNING, free)
    if not longest:
        option.refusal = _cannot_move(fight, who, ROOTED | RESTRAINED | DAZED)
    elif fight.grid is None:
        option.amount = Amount(1, longest, max(1, free), "squares", "D20")
    else:
        zones: dict[tuple[int, int], Zone] = {}
        for square, steps in reached:
            if steps <= longest:
                pace = gait or safest_gait(fight, who, steps, free)
                cost = move_cost(pace, steps - free) if pace else 0
                zones.setdefault((pace, cost), _zone(pace, cost)).squares.append(square)
        squares = [square for zone in zones.values() for square in zone.squares]
        reason = (
            f"That is not a free square within {counted(longest, 'square')}, by a way that cuts no corner."
        )
        option.destinations = Destinations(squares, "D21", reason, list(zones.values()), cuts_corners=False)
        option.refusal = None if squares else _HEMMED_IN
    return option


def _zone(gait: int, cost: int) -> Zone:
    if gait == RUNNING:
        return Zone("risky", "Run", cost, f"{cost} AP, Defense -{cost}", [])
    return Zone("paid", "Step", cost, f"{cost} AP", []) if gait else Zone("free", "Free Steps", 0, "", [])


def _cannot_move(fight: Crisis, who: Fighter, barred_by: int) -> Refusal:
    if fight.gait or fight.reloaded:
        return _HAS_MOVED
    return hindered(who, barred_by) or Refusal("D21", f"{who.name} must rise first.")


def act_option(fight: Crisis, who: Fighter, act: Act, kind: str, target: str = "", label: str = "") -> Option:
    option = Option(act.key, act.label, act.rule, target, label, kind, price_in_words(who, act))
    option.refusal = refusal(fight, who, act)
    return option


def clamber_options(fight: Crisis, who: Fighter) -> list[Option]:
    acts, options = fight.edition().acts, list[Option]()
    if who.posture != UPRIGHT:
        options.append(act_option(fight, who, rising(fight, who), "Footing"))
        options[0].action, options[0].aliases = RISE, ["stand", "stand up", "get up"]
    else:
        options.append(act_option(fight, who, acts[CLIMB], "Footing"))
        squares = landings(fight, who) if LEAP in acts else []
        if squares:
            options.append(act_option(fight, who, acts[LEAP], "Footing"))
            options[-1].destinations = Destinations(squares, "D58", "A Leap lands just beyond a neighbour.")
    lower = [name for name, posture in POSTURES.items() if posture > who.posture]
    options += [act_option(fight, who, acts[DROP], "Footing", name, name.title()) for name in lower]
    for option in options:
        option.refusal = _HAS_MOVED if fight.gait else option.refusal
    if FLOP in acts:
        options += [act_option(fight, who, acts[FLOP], "Footing", name, name.title()) for name in lower]
    return options
