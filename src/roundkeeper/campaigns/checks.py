"""A check between fights, for a game that has checks and no such activity of its own."""

from typing import Any

from roundkeeper.engine.campaign import Activity, Camp
from roundkeeper.engine.game import AnyGame
from roundkeeper.engine.options import Option
from roundkeeper.engine.questions import Choice, Topic
from roundkeeper.engine.state import Combatant
from roundkeeper.engine.table import Table
from roundkeeper.engine.words import slug

_WHICH = Topic("check", "A check", "GM")


def check_activity(game: AnyGame) -> Activity:
    def run(camp: Camp[Any], table: Table, who: Combatant) -> None:
        names, difficulty = game.editor.checks(camp.state), game.scenes.difficulty
        options = [Option(slug(name), name, difficulty.rule, amount=difficulty) for name in names]
        question = Choice(None, _WHICH, f"Which check does {who.name} make?", options)
        call = table.ask(question)
        name = question.option(call.action).label
        game.scenes.check(game.editor, camp.state, table, who, name, call.amount, ())
        game.campaign.carry_over(camp, who)

    summary = "As the GM would call for in a scene."
    return Activity(
        "check", "Roll a check", game.scenes.difficulty.rule, summary, run, lambda one: not one.fate
    )
