"""One character's go in a Round: a move and an Action in either order (A3), or a pass."""

from typing import Final

from roundkeeper.engine.advice import STYLES, USUAL
from roundkeeper.engine.gm import SOMETHING_ELSE, price_something_else
from roundkeeper.engine.moves import Move
from roundkeeper.engine.options import Option, Route
from roundkeeper.engine.questions import Question, Topic
from roundkeeper.engine.table import Table
from roundkeeper.games.action_points import actions
from roundkeeper.games.action_points.bots import choose_move, stand_fast
from roundkeeper.games.action_points.catalogue import (
    DONE,
    MOVE,
    PAID_MOVE,
    PASS,
    SELF,
    STANCE,
    STRIKE,
    Action,
)
from roundkeeper.games.action_points.health import is_in_danger
from roundkeeper.games.action_points.movement import longest_move, pay, take_move
from roundkeeper.games.action_points.offers import go_options, route_of
from roundkeeper.games.action_points.paths import is_engaged
from roundkeeper.games.action_points.state import PHASES, Battle, Fighter

GO: Final = Topic("go", "A go in a Round", "A22", turn=True)
MOVE_AFTER: Final = Topic("move-after", "Staying put after an Action", "A22", routine=True, turn=True)
SPARE_AP: Final = Topic("spare-ap", "Defending with AP too few to attack", "A11", routine=True, turn=True)


class GoQuestion(Question):
    def __init__(self, fight: Battle, fighter: Fighter) -> None:
        self.fight = fight
        self.fighter = fighter
        self.ready: list[Action] = [] if fight.acted else actions.ready_actions(fight, fighter)
        routine = fight.acted or _has_one_sensible_answer(fight, fighter, self.ready)
        super().__init__(fighter, MOVE_AFTER if fight.acted else SPARE_AP if routine else GO)

    def prompt(self) -> str:
        fight, fighter = self.fight, self.fighter
        steps = " and Free Steps" if fighter.free_steps_green else ""
        ask = "Move as well?" if fight.acted else "Take an Action?" if fight.moved else "What now?"
        return f"{fighter.name} has {fighter.ap} AP{steps}. {ask}"

    def options(self) -> list[Option]:
        return go_options(self.fight, self.fighter)

    def route(self, option: Option) -> Route | None:
        return route_of(self.fight, self.fighter, option)

    def suggest(self) -> Move:
        return self.suggest_as(USUAL)

    def suggest_as(self, style: str) -> Move:
        if self.topic is not GO:
            return stand_fast(self.ready)
        return choose_move(self.fight, self.fighter, STYLES[style], self.ready)


def _has_one_sensible_answer(fight: Battle, fighter: Fighter, ready: list[Action]) -> bool:
    """Whether it is well placed, and can take no Action but perhaps one stance, such as Defend."""
    stances, could_strike_later = 0, False
    for action in ready:
        if action.purpose == STANCE:
            stances += 1
        elif _has_a_use(fight, fighter, action):
            return False
        elif action.purpose == STRIKE:
            could_strike_later = True
    # AP that would buy an attack in a later Round are not spare, and so are never spent unasked.
    return stances <= (0 if could_strike_later else 1) and _is_placed(fight, fighter)


def _has_a_use(fight: Battle, fighter: Fighter, action: Action) -> bool:
    if action.aim == SELF:
        return not actions.is_needless(fighter, action, fighter)
    if not fight.moved:
        return True
    for target in fight.fighters.values():
        if actions.can_aim(fighter, action, target) and actions.can_get_at(fight, fighter, action, target):
            return True
    return False


def _is_placed(fight: Battle, fighter: Fighter) -> bool:
    """Whether it has no reason to think about moving or about its weapon."""
    if fighter.spare_weapons and fighter.weapon.reach > 1:
        return False
    if fight.moved or fight.grid is None:
        return True
    return fighter.weapon.reach == 1 and not is_in_danger(fighter) and is_engaged(fight, fighter, fighter.at)


def has_more_to_do(fight: Battle, fighter: Fighter) -> bool:
    return fighter.can_go() and (not fight.acted or longest_move(fight, fighter, fighter.ap) > 0)


def take_part(fight: Battle, table: Table, fighter: Fighter) -> bool:
    """Ask for one part of the go, and carry it out. False if the go is over."""
    move = table.ask(GoQuestion(fight, fighter))
    action = move.action
    if action in fight.catalogue.actions:
        actions.take_action(fight, table, fighter, move)
    elif action in (PASS, DONE):
        passes = not (fight.moved or fight.acted)
        PHASES.end_go(table, fighter, passes, action == DONE or (passes and fight.settings.pass_is_final))
        return False
    elif action in (MOVE, PAID_MOVE):
        take_move(fight, table, fighter, move)
    elif action == SOMETHING_ELSE:
        price = price_something_else(table, fighter, move.text, "AP", fighter.ap)
        if price is not None:
            pay(fight, fighter, price)
            fight.acted = True
    return has_more_to_do(fight, fighter)
