"""The shape of a table's own actions, spells, items, weapons and long-term effects."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from roundkeeper.engine.chapters import Entry, as_adjustments, join_formula, split_formula
from roundkeeper.engine.dice import parse_dice
from roundkeeper.engine.errors import RoundkeeperError
from roundkeeper.engine.fields import Count, Items, Name, Number, Positive, Text, between, spelt, term
from roundkeeper.engine.sheets import Problem, Sheet
from roundkeeper.games.action_points.catalogue import NO_SCORE, SCORES, Adjustment, Formula
from roundkeeper.games.action_points.defaults import named_in


def read_formula(text: str) -> Formula:
    """`1d6+1`, `spirit` or `might + 1d4`."""
    score, text = split_formula(text)
    try:
        dice = parse_dice(text, plain=True)
    except RoundkeeperError as error:
        raise ValueError(f"{error} An amount may also name one score, like 'spirit + 1'.") from None
    return Formula(SCORES[term(score, SCORES, "score")] if score else NO_SCORE, dice)


def _tidy_formula(text: str) -> str:
    formula = read_formula(text)
    score = next((name for name, stat in SCORES.items() if stat == formula.score), "")
    return join_formula(score, str(formula.dice))


FormulaText = Annotated[Text, AfterValidator(_tidy_formula)]
Shift = Annotated[Number, between(-100, 100)]


class AdjustmentsSheet(Sheet):
    """What is added to each stat. The fields are in the order of `catalogue.STATS`."""

    attack: Shift = 0
    """To Attack rolls."""
    defense: Shift = 0
    """To Defense rolls."""
    ap: Shift = 0
    """To the AP roll."""
    damage: Shift = 0
    """To the damage that its Actions deal."""
    armor: Shift = 0
    """To Armor."""
    finesse: Shift = 0
    """To Modified Finesse, which chooses the die for AP."""
    might: Shift = 0
    """To Modified Might, which chooses the die for damage."""
    spirit: Shift = 0
    """To Modified Spirit."""
    free_steps: Shift = 0
    """To the number of Free Steps."""

    def listed(self) -> tuple[Adjustment, ...]:
        return tuple(Adjustment(stat, amount) for stat, (_, amount) in enumerate(self) if amount)


Adjustments = Annotated[AdjustmentsSheet, BeforeValidator(as_adjustments)]


class DeedSheet(Entry):
    """What actions, spells and the use of items have in common."""

    cost: Annotated[Number, between(0, 100)] | None = None
    """In AP. An item costs what Use Item does, unless this is given."""
    target: Annotated[Literal["self", "ally", "enemy", "anyone"], spelt("target", any="anyone")] | None = None
    """`ally` includes the user. Unless given: `enemy` for an attack or damage, else `self`."""
    range: Positive | None = None
    """In steps: 1 unless given."""
    weapon: bool | None = None
    """It is an attack with the weapon in hand, with that weapon's range and damage."""
    attack_roll: bool | None = None
    """It lands only if an Attack roll beats the target's Defense roll. A weapon attack does, unless false."""
    attack_bonus: Shift = 0
    """Added to that one Attack roll."""
    damage: FormulaText | None = None
    """Dice, a score's Effect die or both, like `spirit + 1`. It adds to a weapon's damage."""
    ignores_armor: bool | None = None
    """Armor does not lessen the damage."""
    heal: FormulaText | None = None
    """The Health that the target regains, written like damage."""
    adjust_self: Adjustments = Field(default_factory=AdjustmentsSheet)
    """The user's adjustments until Reset, hit or miss."""
    adjust_target: Adjustments = Field(default_factory=AdjustmentsSheet)
    """The target's adjustments until Reset, if it lands."""
    effect: Annotated[Name, named_in("effects")] | None = None
    """The long-term effect that it puts on the target."""
    turns: Positive | None = None
    """How long that effect lasts, if not its usual time."""
    ends: Annotated[Items[Name], named_in("effects")] = Field(default_factory=list)
    """The long-term effects that it ends on the target."""
    at_table: bool | None = None
    """Resolved at the table: it is charged and its adjustments apply, then the GM gives the result."""
    text: Text = ""
    """What it does, shown to the GM when it is resolved at the table."""
    aliases: Annotated[Items[Name], Field(max_length=10)] = Field(default_factory=list)
    """Other words that a player may type for it."""

    synonyms: ClassVar[dict[str, str]] = {
        "ap": "cost",
        "duration": "turns",
        "resolved at the table": "at_table",
        "at the table": "at_table",
    }

    def rolls_attack(self) -> bool:
        return bool(self.weapon if self.attack_roll is None else self.attack_roll)

    def aim(self) -> str:
        return self.target or ("enemy" if self.weapon or self.attack_roll or self.damage else "self")

    def has_result(self) -> bool:
        """Whether it does anything beyond adjusting its user."""
        results = (self.weapon, self.damage, self.heal, self.adjust_target.listed(), self.effect, self.ends)
        return any(results) or bool(self.at_table)

    def does_something(self) -> bool:
        return self.has_result() or bool(self.adjust_self.listed())

    def problems(self) -> Iterator[Problem]:
        no_ap = "The Reset clears this before AP are rolled. Use a long-term 'effect' to change AP."
        impossible = {
            ("adjust_self", "ap"): self.adjust_self.ap and no_ap,
            ("adjust_target", "ap"): self.adjust_target.ap and no_ap,
            ("range",): self.range and self._range_trouble(),
            ("target",): self.rolls_attack()
            and self.aim() == "self"
            and "Nobody rolls to attack themselves.",
            ("attack_bonus",): self.attack_bonus
            and not self.rolls_attack()
            and "There is no Attack roll to add this to. Turn on 'weapon' or 'attack_roll'.",
            ("turns",): self.turns and not self.effect and "There is no 'effect' to last that long.",
            ("ignores_armor",): self.ignores_armor
            and not (self.weapon or self.damage)
            and "There is no damage for Armor to lessen.",
        }
        yield from (Problem(path, trouble) for path, trouble in impossible.items() if trouble)

    def _range_trouble(self) -> str:
        if self.weapon:
            return "A weapon attack has the range of the weapon."
        return "A range needs a 'target': ally, enemy or anyone." if self.aim() == "self" else ""


class ActionSheet(DeedSheet):
    """An action or a spell."""

    everyone: bool | None = None
    """Every combatant has it. If not, those who do list it on their sheets."""
    per_turn: Count = 0
    """How often it can be used in a turn; 0 for no limit."""
    per_fight: Count = 0
    """How often it can be used in a fight; 0 for no limit."""

    def problems(self) -> Iterator[Problem]:
        yield from super().problems()
        if self.cost is None:
            yield Problem((), "Give its 'cost' in AP.")
        elif not (self.cost or self.per_turn or self.per_fight):
            yield Problem(("cost",), "A free Action needs 'per_turn' or 'per_fight', or no turn would end.")


class ItemSheet(DeedSheet):
    """Something to use with the Use Item action, to carry for its adjustments, or both."""

    adjust: Adjustments = Field(default_factory=AdjustmentsSheet)
    """In force for as long as it is carried."""
    reusable: bool | None = None
    """Using it does not use it up."""
    price: Count | None = None
    """In Coins, in a shop."""

    def problems(self) -> Iterator[Problem]:
        yield from super().problems()
        if self.reusable and self.cost == 0:
            yield Problem(("cost",), "A reusable item cannot be free, or no turn would end.")


class WeaponSheet(Entry):
    bonus: Shift = 0
    """Added to its damage."""
    range: Positive = 1
    """In steps; 1 for melee."""
    damage: FormulaText = "might"
    """What is rolled for damage: dice, a score's Effect die or both."""
    adjust: Adjustments = Field(default_factory=AdjustmentsSheet)
    """In force while it is in hand."""
    price: Count | None = None
    """In Coins, in a shop."""


class EffectSheet(Entry):
    """A long-term effect."""

    turns: Positive | None = None
    """How many Resets it lasts, counting that of the turn in which it begins."""
    adjust: Adjustments = Field(default_factory=AdjustmentsSheet)
    """In force while it lasts."""
    damage: FormulaText | None = None
    """Dealt at each Reset, whatever the Armor."""
    heal: FormulaText | None = None
    """Regained at each Reset."""
    at_table: bool | None = None
    """Resolved at the table: the GM gives its result at each Reset."""
    text: Text = ""
    """What it does, for the GM."""

    synonyms: ClassVar[dict[str, str]] = {
        word: key for word, key in DeedSheet.synonyms.items() if key != "cost"
    }

    def problems(self) -> Iterator[Problem]:
        if self.turns is None:
            yield Problem((), "Give the number of 'turns' that it lasts.")
