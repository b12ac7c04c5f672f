"""One character's go in a Round: Free Steps, paid movement and an action, in that order, or a pass."""

from typing import Final

from roundkeeper.engine.advice import DONE, PASS, PASSING, STYLES, USUAL
from roundkeeper.engine.gm import SOMETHING_ELSE, price_something_else
from roundkeeper.engine.moves import Move
from roundkeeper.engine.options import Option, Route
from roundkeeper.engine.questions import Question, Topic
from roundkeeper.engine.table import Table
from roundkeeper.games.dungeons_of_olde.actions import take_action
from roundkeeper.games.dungeons_of_olde.arms import can_block, usual_use
from roundkeeper.games.dungeons_of_olde.attack_offers import BACK, way_key, way_options
from roundkeeper.games.dungeons_of_olde.attacks import (
    Way,
    attack,
    is_straightforward,
    take_way,
    ways_to_strike,
)
from roundkeeper.games.dungeons_of_olde.bots import best_way, choose_move
from roundkeeper.games.dungeons_of_olde.budget import may_take, pay, suits
from roundkeeper.games.dungeons_of_olde.editions import FIRST_AID, SHIELD_BLOCK, SWAP
from roundkeeper.games.dungeons_of_olde.magic import act_of, known_deeds, perform
from roundkeeper.games.dungeons_of_olde.movement import MOVE, RUN, STEP, free_steps, take_move
from roundkeeper.games.dungeons_of_olde.offers import go_options
from roundkeeper.games.dungeons_of_olde.paths import in_reach, is_engaged, route_toward
from roundkeeper.games.dungeons_of_olde.state import PHASES, UPRIGHT, Crisis, Fighter

GO: Final = Topic("go", "A go in a Round", "D16", turn=True)
HOW: Final = Topic("how", "How to move and strike", "D22", turn=True, continues=True)
NOTHING_IN_REACH: Final = Topic(
    "after-moving", "Ending a go after a paid move", "D17", routine=True, turn=True
)
SPARE_AP: Final = Topic("spare-ap", "Passing with too few AP to attack", "D17", routine=True, turn=True)


class GoQuestion(Question):
    def __init__(self, fight: Crisis, me: Fighter) -> None:
        self.fight = fight
        self.me = me
        super().__init__(me, _topic(fight, me))

    def prompt(self) -> str:
        steps = " and Free Steps" if free_steps(self.fight, self.me) else ""
        ask = "And then?" if _has_begun(self.fight) else "What now?"
        return f"{self.me.name} has {self.me.ap} AP{steps}. {ask}"

    def options(self) -> list[Option]:
        return go_options(self.fight, self.me, _has_begun(self.fight))

    def route(self, option: Option) -> Route | None:
        fight, me = self.fight, self.me
        if option.action == MOVE:
            return Route(tuple(route_toward(fight, me, fight.fighters[option.target], 1)), by_amount=True)
        if _is_attack(fight, option.action):
            ways = ways_to_strike(fight, me, fight.fighters[option.target])
            plain = _plain_way(me, ways, option.action)
            if plain is not None or ways:
                return Route(tuple((plain or ways[0]).path))
        return None

    def suggest(self) -> Move:
        return self.suggest_as(USUAL)

    def suggest_as(self, style: str) -> Move:
        return choose_move(self.fight, self.me, STYLES[style]) if self.topic is GO else PASSING


class HowQuestion(Question):
    """Put when the attack that was asked for would spend AP on moving, or is not to be had as it stands."""

    def __init__(self, fight: Crisis, me: Fighter) -> None:
        super().__init__(me, HOW)
        self.fight = fight
        self.me = me
        self.target = fight.fighters[fight.intent]
        self.ways = ways_to_strike(fight, me, self.target)

    def prompt(self) -> str:
        return f"{self.me.name} has {self.me.ap} AP. How to strike {self.target.name}?"

    def options(self) -> list[Option]:
        return way_options(self.fight, self.me, self.target, self.ways)

    def suggest(self) -> Move:
        return self.suggest_as(USUAL)

    def suggest_as(self, style: str) -> Move:
        way = best_way(self.fight, self.me, STYLES[style], self.target, self.ways)
        return Move(BACK if way is None else way_key(self.me, way))


def _has_begun(fight: Crisis) -> bool:
    return fight.freed or fight.reloaded or fight.gait > 0


def _topic(fight: Crisis, me: Fighter) -> Topic:
    """A go answers itself only where passing is all that makes sense, so no AP are ever spent unasked."""
    if not me.exerted:
        return GO
    if fight.gait:
        return GO if _has_a_use_for_ap(fight, me) else NOTHING_IN_REACH
    if _can_attack(fight, me) or _has_a_use_for_ap(fight, me) or me.posture != UPRIGHT or me.is_bloodied():
        return GO
    is_placed = fight.grid is None or is_engaged(fight, me, me.at) != (usual_use(fight, me).base_range > 0)
    return SPARE_AP if is_placed and not me.unloaded and not fight.dropped else GO


def _can_attack(fight: Crisis, me: Fighter) -> bool:
    for style in fight.edition().attacks:
        if may_take(fight, me, style) and (suits(style, usual_use(fight, me)) or me.weapon.shot is not None):
            return True
    return False


def _has_a_use_for_ap(fight: Crisis, me: Fighter) -> bool:
    """Where it stands."""
    if _can_attack(fight, me):
        thrown = me.weapon.shot
        reach = usual_use(fight, me).reach if thrown is None else thrown.reach
        for other in fight.fighters.values():
            if (
                other.side != me.side
                and other.in_play()
                and in_reach(fight, me.at, other.at, reach, me.span, other.span)
            ):
                return True
    acts = fight.edition().acts
    if me.items or me.sheet.spells:
        for deed in known_deeds(fight, me):
            if may_take(fight, me, act_of(fight, deed)):
                return True
    if SHIELD_BLOCK in acts and can_block(fight, me) and may_take(fight, me, acts[SHIELD_BLOCK]):
        return True
    can_swap = len(me.spare_weapons) > 0 and may_take(fight, me, acts[SWAP])
    return can_swap or may_take(fight, me, acts[FIRST_AID])


def goes_on(fight: Crisis, who: Fighter) -> bool:
    """Whether the go still waits on something."""
    return bool(fight.responder) or (not fight.acted and who.can_go())


def take_part(fight: Crisis, table: Table, who: Fighter) -> bool:
    """Ask for one part of the go, and carry it out. False if the character ends the go there."""
    if fight.intent:
        _choose_way(fight, table, who)
        return True
    move = table.ask(GoQuestion(fight, who))
    action = move.action
    if action in (PASS, DONE):
        PHASES.end_go(table, who, not _has_begun(fight), action == DONE)
        return False
    if action in (MOVE, STEP, RUN):
        take_move(fight, table, who, move)
    elif _is_attack(fight, action):
        _attack(fight, table, who, move)
    elif action in fight.catalogue.deeds:
        perform(fight, table, who, fight.catalogue.deeds[action], fight.fighters[move.target or who.id])
    elif action == SOMETHING_ELSE:
        cost = price_something_else(table, who, move.text, "AP", who.ap)
        if cost is not None:
            pay(fight, who, cost)
            fight.acted = True
    else:
        take_action(fight, table, who, move)
    return True


def _is_attack(fight: Crisis, action: str) -> bool:
    for style in fight.edition().attacks:  # noqa: SIM110 (`any` is slow uncompiled)
        if style.key == action:
            return True
    return False


def _attack(fight: Crisis, table: Table, who: Fighter, move: Move) -> None:
    target = fight.fighters[move.target]
    use = usual_use(fight, who)
    if is_straightforward(fight, who, use, target):
        for style in fight.edition().attacks:
            if style.key == move.action and suits(style, use) and may_take(fight, who, style):
                attack(fight, table, who, target, style, use)
                return
    way = _plain_way(who, ways_to_strike(fight, who, target), move.action)
    if way is None:
        fight.intent = target.id
    else:
        take_way(fight, table, who, target, way)


def _plain_way(who: Fighter, ways: list[Way], style: str) -> Way | None:
    for way in ways:
        if way.style.key == style and way.is_plain(who):
            return way
    return None


def _choose_way(fight: Crisis, table: Table, who: Fighter) -> None:
    question = HowQuestion(fight, who)
    key = table.ask(question).action
    fight.intent = ""
    for way in question.ways:
        if way_key(who, way) == key:
            take_way(fight, table, who, question.target, way)
            return
