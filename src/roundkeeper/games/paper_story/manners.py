"""The routine questions around a check. Each says no unless its player has readied it, or it plainly pays."""

from typing import Final

from roundkeeper.engine.moves import Move, Refusal
from roundkeeper.engine.options import Amount, Option
from roundkeeper.engine.questions import Question, Topic
from roundkeeper.games.paper_story.perks import niches
from roundkeeper.games.paper_story.state import Fighter
from roundkeeper.games.paper_story.terms import SP_USE, grade_name
from roundkeeper.games.paper_story.topics import EFFORT, LOWER, MAGIC_AID, SPECIALISATION, STYLISH

_PLAIN: Final = Move("plain")
_KEEP: Final = Move("keep")


def _plain_option(rule: str) -> Option:
    return Option("plain", "Roll as usual", rule, aliases=["no", "plain"])


def magic_price(who: Fighter, specialised: bool = False) -> int:
    """The FP that each die or step of Spontaneous Magic costs."""
    return 1 if who.has("Efficient") else 2 if specialised else 3


def magic_units(unit: str) -> str:
    return "Magic dice" if unit == "die" else f"{unit}s"


class SpecialisationQuestion(Question):
    def __init__(self, who: Fighter, skill: str, preset: int) -> None:
        super().__init__(who, SPECIALISATION)
        self.skill = skill
        self.names = niches(who, skill)
        self.usual = min(len(self.names), max(preset, int(SPECIALISATION.key in who.readied)))

    def prompt(self) -> str:
        return f"Does a Specialisation fit this {self.skill} roll ({', '.join(dict.fromkeys(self.names))})?"

    def options(self) -> list[Option]:
        amount = Amount(1, len(self.names), max(1, self.usual), "Specialisations", "S5")
        return [_plain_option("S5"), Option("specialise", "It fits", "S5", aliases=["yes"], amount=amount)]

    def suggest(self) -> Move:
        return Move("specialise", amount=self.usual) if self.usual else _PLAIN


class StylishQuestion(Question):
    def __init__(self, who: Fighter, why: Topic) -> None:
        super().__init__(who, STYLISH)
        self.why = why
        self.readied = STYLISH.key in who.readied

    def prompt(self) -> str:
        return f"Make a Stylish Move of this {self.why.label}?"

    def options(self) -> list[Option]:
        note = "roll Perform, 1 Grade harder, for 2 SP and double the usual"
        return [_plain_option("S58"), Option("stylish", "Stylish Move", "S58", note=note, aliases=["yes"])]

    def suggest(self) -> Move:
        return Move("stylish") if self.readied else _PLAIN


class MagicQuestion(Question):
    def __init__(self, who: Fighter, why: Topic, magic: int, has_dice: bool, unit: str) -> None:
        super().__init__(who, MAGIC_AID)
        self.unit = unit
        self.has_dice = has_dice
        self.why = why
        self.price = magic_price(who)
        self.most = max(0, min(magic, who.fp // self.price))
        self.readied = MAGIC_AID.key in who.readied

    def prompt(self) -> str:
        return f"Aid this {self.why.label} with Spontaneous Magic?"

    def options(self) -> list[Option]:
        amount, cost = (
            Amount(1, self.most, self.most, magic_units(self.unit), "S59"),
            f"{self.price} FP a {self.unit}",
        )
        enhance = Option(
            "enhance", "Enhance", "S59", cost=cost, note="half the dice, and Spirit as nudges", amount=amount
        )
        if not self.has_dice:
            enhance.refusal = Refusal("S59", "Only a check that has dice of its own can be enhanced.")
        instead = Option(
            "replace", "Roll Magic instead", "S59", cost=cost, aliases=["replace"], amount=amount
        )
        return [_plain_option("S59"), enhance, instead]

    def suggest(self) -> Move:
        return Move("enhance" if self.has_dice else "replace", amount=self.most) if self.readied else _PLAIN


class EffortQuestion(Question):
    def __init__(self, who: Fighter, rolled: int, decisive: bool) -> None:
        super().__init__(who, EFFORT)
        self.rolled = rolled
        self.decisive = decisive

    def prompt(self) -> str:
        return f"The result is {grade_name(self.rolled)}. Make an Exceptional Effort?"

    def options(self) -> list[Option]:
        note = f"makes it {grade_name(self.rolled + 1)}"
        return [
            Option("keep", "Keep", "S17", aliases=["no"]),
            Option("effort", "Exceptional Effort", "S17", cost=f"{SP_USE} SP", note=note, aliases=["yes"]),
        ]

    def suggest(self) -> Move:
        return Move("effort") if self.decisive else _KEEP


class LowerQuestion(Question):
    def __init__(self, who: Fighter, least: int, rolled: int) -> None:
        super().__init__(who, LOWER)
        self.least = least
        self.rolled = rolled

    def prompt(self) -> str:
        return f"The result is {grade_name(self.rolled)}. Take a lower Grade?"

    def options(self) -> list[Option]:
        grades = range(self.rolled - 1, self.least - 1, -1)
        lower = [
            Option("lower", "Take", "S94", str(grade), grade_name(grade) if grade else "Auto")
            for grade in grades
        ]
        return [Option("keep", "Keep", "S94", aliases=["no"]), *lower]

    def suggest(self) -> Move:
        return _KEEP
