"""Actions and effects that are resolved at the table: the GM gives the result, and it is applied."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.limits import LARGEST_NUMBER
from roundkeeper.engine.moves import Move
from roundkeeper.engine.options import Amount, Option
from roundkeeper.engine.questions import Question, Topic
from roundkeeper.engine.table import Table
from roundkeeper.engine.words import slug
from roundkeeper.games.action_points.adjustments import begin_effect
from roundkeeper.games.action_points.health import heal, hurt
from roundkeeper.games.action_points.state import Battle, Fighter

_RULE: Final = "A38"
_NO_MORE: Final = Move("rule")
_APPLY: Final = "apply:"
_RULED: Final = Event(_RULE, "The GM rules: {0}")


class ResultQuestion(Question):
    def __init__(self, fight: Battle, name: str, prompt: str, target: Fighter | None) -> None:
        super().__init__(None, Topic(f"result-{slug(name)}", name, _RULE, judged=True))
        self.fight = fight
        self.text = prompt
        self.target = target

    def prompt(self) -> str:
        return self.text

    def options(self) -> list[Option]:
        everyone = list(self.fight.fighters.values()) if self.target is None else [self.target]
        targets = [fighter for fighter in everyone if fighter.in_play()]
        results = [("damage", "Damage", "Health", 1), ("heal", "Heal", "Health", 1)]
        for effect in self.fight.catalogue.effects.values():
            results.append((_APPLY + effect.name, f"Apply {effect.name}", "turns", effect.turns))
        aliases = ["ok", "done", "nothing"]
        options = [Option("rule", "Rule on it", _RULE, aliases=aliases, text_prompt="What comes of it?")]
        for action, label, unit, usual in results:
            amount = Amount(1, LARGEST_NUMBER, usual, unit, _RULE)
            options += [Option(action, label, _RULE, one.id, one.name, amount=amount) for one in targets]
        return options

    def suggest(self) -> Move:
        return _NO_MORE


def ask_for_result(
    fight: Battle, table: Table, name: str, prompt: str, source: Fighter | None, target: Fighter | None
) -> None:
    """One result for the target. With no target it may touch anyone, so the GM gives as many as it takes."""
    while True:
        result = table.ask(ResultQuestion(fight, name, prompt, target))
        if result.action == _NO_MORE.action:
            if result.text:
                table.say(_RULED, result.text)
            return
        affected = fight.fighters[result.target]
        if result.action == "damage":
            hurt(fight, table, source, affected, result.amount)
        elif result.action == "heal":
            heal(fight, table, affected, result.amount)
        else:
            effect = fight.catalogue.effects[result.action.removeprefix(_APPLY)]
            begin_effect(table, affected, effect, result.amount, "" if source is None else source.id)
        if target is not None:
            return
