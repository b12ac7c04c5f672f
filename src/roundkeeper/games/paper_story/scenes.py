"""Play with no order of turns: checks, whatever does no harm, and minutes in place of turns (SC27, SC30)."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from roundkeeper.engine.editor import Editor
from roundkeeper.engine.events import Event
from roundkeeper.engine.gm import leave_to_gm
from roundkeeper.engine.moves import Move, Refusal
from roundkeeper.engine.options import Amount, Option
from roundkeeper.engine.questions import Topic
from roundkeeper.engine.scenes import SceneRules
from roundkeeper.engine.state import PARTY
from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story import clocks, costs, recovery, turn
from roundkeeper.games.paper_story.menu import turn_options
from roundkeeper.games.paper_story.records import PLAIN_ATTACK, Technique
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.tasks import MOST_GRADES, roll_task
from roundkeeper.games.paper_story.techniques import land_delayed
from roundkeeper.games.paper_story.terms import EXHAUSTED, GREAT, grade_name
from roundkeeper.games.paper_story.travel import travel

_OF_A_FIGHT = ("guard", "quick-swap", "flee", "assist", "wait")
_FEAT, _TIME, _REST, _TRAVEL = "feat", "pass-time", "rest", "travel"
_MOST_MINUTES = 30

_ON_SURROUNDINGS = Topic("feat", "A Technique on the surroundings", "SC30", judged=True)

_FAILS = Event("SC27", "{0} fails the {1} check.")
_SCRAPES = Event("SC27", "{0} passes the {1} check, perhaps with a complication.", success=True)
_PASSES = Event("SC27", "{0} passes the {1} check cleanly.", success=True)
_EXCELS = Event("SC27", "{0} passes the {1} check, and does better than was hoped.", success=True)
_TURNS_ON = Event("SC30", "{0} uses {1} on the surroundings{2}.")
_MINUTES = Event("SC30", "Time passes: {0:minute|minutes}.")


def _feats(story: Story, who: Fighter) -> list[Option]:
    """An attack has nobody to hit, but may break a wall or light a torch."""
    options = []
    for technique in who.techniques():
        if technique.plan.hostile() and technique.key != PLAIN_ATTACK:
            option = Option(_FEAT, "On the surroundings", "SC30", technique.key, technique.name, "Technique")
            price = costs.price(story, who, technique)
            option.cost = f"{price} {technique.plan.currency}" if price else ""
            option.refusal, option.text_prompt = costs.use_refusal(story, who, technique), "To do what?"
            options += [] if who.is_reeling() else [option]
    return options


def _feat(story: Story, table: Table, who: Fighter, technique: Technique, deed: str) -> None:
    price, plan = costs.price(story, who, technique), technique.plan
    costs.pay(who, price, plan.currency)
    table.say(_TURNS_ON, who, technique.name, f", for {price} {plan.currency}" if price else "")
    told = f"{who.name} uses {technique.name}: {deed or '(not described)'}."
    if plan.payload is None and plan.primary_skill:
        grade = roll_task(story, table, who, plan.primary_skill).grade + plan.primary_shift
        told += f" The result is {grade_name(grade)}."
    leave_to_gm(table, _ON_SURROUNDINGS, told)


def _pass_a_minute(story: Story, table: Table) -> None:
    """A round in which nobody acts. The count of rounds stays at 0, so what is due comes nearer instead."""
    for who in story.everyone():
        if who.standing():
            who.drips = tuple(replace(drip, from_round=story.round) for drip in who.drips)
            clocks.feed_drips(story, table, who)
            clocks.start_of_turn(story, table, who)
            clocks.end_of_turn(story, table, who)
    for use in story.delayed:
        use.due -= 1
    due = [use for use in story.delayed if use.due <= story.round]
    story.delayed = [use for use in story.delayed if use.due > story.round]
    for use in due:
        land_delayed(story, table, use)
    clocks.end_of_round(story, table)


class StoryScenes(SceneRules[Story, Fighter]):
    difficulty = Amount(1, MOST_GRADES, 1, "Grades", "SC27")
    help_rule = "S10"

    def options(self, state: Story, who: Fighter | None) -> list[Option]:
        if who is None:
            minutes = Amount(1, _MOST_MINUTES, 1, "minutes", "SC30")
            return [
                Option(_TIME, "Time passes", "SC30", kind="Scene", note="a turn a minute", amount=minutes),
                Option(_REST, "Rest", "S63", kind="Scene", note="the whole party"),
                Option(_TRAVEL, "Travel", "SC31", kind="Scene", note="everyone rolls"),
            ]
        hostile = [
            one.key for one in (*who.techniques(), *who.items, *who.sheet.latent) if one.plan.hostile()
        ]
        foes = [foe.id for foe in state.foes(who)]
        options = [
            option
            for option in turn_options(state, who)
            if option.action not in (*_OF_A_FIGHT, *hostile) and option.target not in foes
        ]
        options += _feats(state, who) if who.is_player() else []
        for option in options if who.level(EXHAUSTED) else []:
            option.refusal = Refusal("S44", f"{who.name} is Exhausted until time passes.")
        return options

    def act(self, state: Story, table: Table, who: Fighter | None, move: Move) -> None:
        party = [one for one in state.everyone() if one.is_player()]
        if who is not None and move.action == _FEAT:
            _feat(state, table, who, next(it for it in who.techniques() if it.key == move.target), move.text)
        elif who is not None:
            turn.carry_out(state, table, who, move)
        elif move.action == _TRAVEL:
            travel(state, table, party)
        elif move.action == _REST:
            for one in party:
                recovery.take_rest(table, one)
        else:
            table.say(_MINUTES, move.amount)
            for _ in range(move.amount):
                _pass_a_minute(state, table)
        for one in party:
            clocks.forget_defences(one)

    def can_check(self, state: Story, who: Fighter) -> bool:
        return who.standing() and who.is_player()

    def check(
        self,
        editor: Editor[Story, Any],
        state: Story,
        table: Table,
        who: Fighter,
        name: str,
        target: int,
        helpers: Sequence[Fighter],
    ) -> None:
        who.helpers = tuple(one.id for one in helpers)
        roll = roll_task(state, table, who, name, harder=max(0, target - 1))
        event = _SCRAPES if roll.grade < GREAT else _PASSES if roll.grade == GREAT else _EXCELS
        table.say(event if roll.passed else _FAILS, who, name)

    def go_on(self, ended: Story, sequel: Story) -> None:
        """Each line is in the order that the fight left it in, and whoever fled comes back at the rear."""
        places = {who.name: place for place, who in enumerate(ended.everyone()) if who.side == PARTY}
        for group in sequel.groups:
            group.members.sort(key=lambda one: places.get(sequel.fighters[one].name, len(ended.fighters)))
