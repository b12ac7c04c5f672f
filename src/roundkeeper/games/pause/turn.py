"""A turn: one move and any number of actions, in any order, while PT lasts."""

from collections.abc import Callable
from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.gm import SOMETHING_ELSE, price_something_else, something_else_option
from roundkeeper.engine.moves import Move
from roundkeeper.engine.options import Option, Route
from roundkeeper.engine.questions import Question, Topic
from roundkeeper.engine.squares import gap_between
from roundkeeper.engine.state import PARTY
from roundkeeper.engine.table import Table
from roundkeeper.games.pause import attacks, breaks, domains, examining, lock_out, movement, objects
from roundkeeper.games.pause.bot_styles import STYLES, USUAL, Style
from roundkeeper.games.pause.bots import END_TURN, choose_move
from roundkeeper.games.pause.costs import (
    action_surcharge,
    movement_surcharge,
    pay,
    safely_spendable,
    spendable,
)
from roundkeeper.games.pause.state import Fighter, Pause

TURN_CHOICE: Final = Topic("turn", "Taking a turn", "P38", turn=True)
LAST_PT: Final = Topic("last-pt", "Ending a turn to keep the last PT", "P26", routine=True, turn=True)

# To players, an enemy that cannot pay looks like one that chooses to wait.
_NO_TIME: Final = Event("P41", "{0} stays still[[, with no time to act]].")
_KEEPS_LAST_PT: Final = Event("P26", "{0} stays still, to keep the last PT.")
_STAYS: Final = Event("P41", "{0} stays still.")


def _something_else(pause: Pause, table: Table, fighter: Fighter, move: Move) -> None:
    price = price_something_else(table, fighter, move.text, "PT", spendable(pause, fighter))
    if price is not None:
        pay(pause, table, fighter, price)


_ACTIONS: Final[dict[str, Callable[[Pause, Table, Fighter, Move], None]]] = {
    "walk": movement.walk,
    "run": movement.run,
    "mode": attacks.change_mode,
    "melee": attacks.melee_attack,
    "ranged": attacks.ranged_attack,
    "brace": attacks.brace,
    "handle": objects.handle,
    "synthesis": domains.synthesise,
    "unlock": lock_out.unlock,
    "investigate": breaks.investigate,
    examining.EXAMINE: examining.examine,
    examining.LOOK_AT: examining.examine,
    "mend": breaks.mend,
    SOMETHING_ELSE: _something_else,
}


class TurnQuestion(Question):
    def __init__(self, pause: Pause, fighter: Fighter, topic: Topic) -> None:
        super().__init__(fighter, topic)
        self.pause = pause
        self.fighter = fighter

    def prompt(self) -> str:
        return f"{self.fighter.name} has {self.fighter.personal_time} PT. What now?"

    def options(self) -> list[Option]:
        pause, fighter = self.pause, self.fighter
        options = attacks.attack_options(pause, fighter) + movement.movement_options(pause, fighter)
        if fighter.side == PARTY:
            options += breaks.break_options(pause, fighter)
        options.append(attacks.brace_option(pause, fighter))
        if fighter.sheet.anchor:
            options.append(attacks.mode_option(pause, fighter))
        options += domains.domain_options(pause, fighter) + objects.object_options(pause, fighter)
        options += lock_out.unlock_options(pause, fighter)
        end = Option("end", "End turn", "P38", aliases=["end", "done", "pass", "stay", "stay still", "wait"])
        return [*options, something_else_option(), end]

    def route(self, option: Option) -> Route | None:
        pause, me = self.pause, self.fighter
        if option.action == "melee":
            foe = pause.fighters[option.target]
            if gap_between(pause.grid, me.at, foe.at, me.span, foe.span) <= 1:
                return None
        elif option.action not in ("walk", "run"):
            return None
        return movement.route_toward(pause, me, option.target, option.action == "run")

    def suggest(self) -> Move:
        return self._suggest(USUAL)

    def suggest_as(self, style: str) -> Move:
        return self._suggest(STYLES[style])

    def _suggest(self, style: Style) -> Move:
        return END_TURN if self.topic is LAST_PT else choose_move(self.pause, self.fighter, style)


def _cheapest_deed(pause: Pause, fighter: Fighter) -> int:
    action = attacks.BRACE_COST + action_surcharge(pause, fighter)
    return (
        action
        if pause.has_moved(fighter)
        else min(action, movement.WALK_COST + movement_surcharge(pause, fighter))
    )


def can_afford_anything(pause: Pause, fighter: Fighter) -> bool:
    return spendable(pause, fighter) >= _cheapest_deed(pause, fighter)


def _could_end_it(pause: Pause, fighter: Fighter) -> bool:
    """The one thing worth a last PT: an action that ends the Pause brings no Lock Out."""
    the_break = pause.the_break
    return (
        fighter.side == PARTY
        and the_break.successes + 1 >= the_break.successes_needed
        and breaks.mend_refusal(pause, fighter) is None
        and breaks.mend_cost(the_break) + action_surcharge(pause, fighter) <= spendable(pause, fighter)
    )


def has_time_to_spare(pause: Pause, fighter: Fighter) -> bool:
    return safely_spendable(fighter) >= _cheapest_deed(pause, fighter) or _could_end_it(pause, fighter)


def act(pause: Pause, table: Table, fighter: Fighter) -> bool:
    """Take one move or action. False if the turn ends instead."""
    if not can_afford_anything(pause, fighter):
        if not pause.acted_this_turn:
            table.say(_NO_TIME, fighter)
        return False
    down_to_last = not has_time_to_spare(pause, fighter)
    move = table.ask(TurnQuestion(pause, fighter, LAST_PT if down_to_last else TURN_CHOICE))
    if move.action == "end":
        if not pause.acted_this_turn:
            table.say(_KEEPS_LAST_PT if down_to_last and fighter.public() else _STAYS, fighter)
        return False
    carry_out(pause, table, fighter, move)
    return True


def carry_out(pause: Pause, table: Table, fighter: Fighter, move: Move) -> None:
    if move.action in _ACTIONS:
        _ACTIONS[move.action](pause, table, fighter, move)
    elif move.action in pause.catalogue.powers:
        domains.use_domain(pause, table, fighter, move)
    elif move.action.startswith(objects.TOSS):
        objects.toss(pause, table, fighter, move)
    else:
        objects.throw(pause, table, fighter, move)
    if not pause.outcome:
        lock_out.lock_out_if_spent(pause, table, fighter)
