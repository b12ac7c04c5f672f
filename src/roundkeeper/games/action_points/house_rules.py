"""An encounter's `rules:`, and the rulebook that they make when laid over our defaults."""

from collections.abc import Mapping
from functools import cache, cached_property
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BeforeValidator, Field

from roundkeeper.engine import words
from roundkeeper.engine.by_name import ByName, ids_for
from roundkeeper.engine.chapters import Chapter, Entry, Named
from roundkeeper.engine.dice import parse_dice
from roundkeeper.engine.fields import Count, DiceText, Number, Positive, between, spelt
from roundkeeper.engine.limits import LARGEST_NUMBER
from roundkeeper.engine.sheets import Sheet
from roundkeeper.engine.words import fold
from roundkeeper.games.action_points.catalogue import Settings
from roundkeeper.games.action_points.defaults import named_in, written_defaults
from roundkeeper.games.action_points.entries import ActionSheet, EffectSheet, ItemSheet, WeaponSheet

E = TypeVar("E", bound=Entry)

USE_ITEM = "Use Item"


def _death_at(value: Any) -> Any:
    text = str(value).strip().replace("\u2212", "-").replace("\u2013", "-")
    if fold(text) in ("might", "minusmight", "never"):
        return fold(text).removeprefix("minus")
    if text.removeprefix("-").isdecimal() and len(text) < 9 and -LARGEST_NUMBER <= int(text) <= 0:
        return int(text)
    raise ValueError("Write 'might' for minus base Might, 'never', or a Health of 0 or less, like -10.")


Score = Annotated[Number, between(1, 100)]


class HouseRules(Sheet):
    """Every rule of this game is data: each of these defaults is yours to replace."""

    effect_die: dict[Score, DiceText] = Field(default_factory=dict)
    """The Effect die of each Modified score. A score with no row takes the row below, plus 1 a point."""
    min_ap: Count = 1
    """The least that an AP roll comes to."""
    adjustments_stack: bool = True
    """Repeats of one Action's adjustment add up within a turn."""
    order: Annotated[Literal["ap", "finesse", "listed"], spelt("order")] = "ap"
    """Each Round goes by current `ap`, by Modified `finesse`, or as `listed`."""
    shared_initiative: bool = False
    """Copies of an enemy share one AP roll, and go one after another in each Round."""
    pass_is_final: bool = False
    """Whoever passes is out for the rest of the turn."""
    free_steps: Annotated[Number, between(0, 100)] = 2
    """How many steps are free, once a turn."""
    step_cost: Positive = 1
    """The AP that any other step costs."""
    close_range_penalty: Annotated[Number, between(0, 100)] = 2
    """What a ranged weapon loses on the Attack roll while an enemy is adjacent."""
    attack_dice: DiceText = "2d6"
    """The Attack roll."""
    defense_dice: DiceText = "2d6"
    """The Defense roll."""
    ties_hit: bool = True
    """An Attack roll that equals the Defense roll hits."""
    min_damage: Count = 1
    """The least that a hit deals."""
    death_at: Annotated[Literal["might", "never"] | int, BeforeValidator(_death_at)] = "might"
    """The Health at which a combatant dies: minus base `might`, a number such as -10, or `never`."""
    max_turns: Positive = 100
    """After this many turns the GM is asked; between bots it is a draw."""
    actions: Annotated[Named[ActionSheet], named_in("actions")] = Field(default_factory=dict)
    """By name. One named like a default changes only what it gives."""
    spells: Annotated[Named[ActionSheet], named_in("spells")] = Field(default_factory=dict)
    """By name, written like actions."""
    weapons: Annotated[Named[WeaponSheet], named_in("weapons")] = Field(default_factory=dict)
    """By name."""
    items: Annotated[Named[ItemSheet], named_in("items")] = Field(default_factory=dict)
    """By name."""
    effects: Annotated[Named[EffectSheet], named_in("effects")] = Field(default_factory=dict)
    """Long-term effects, by name."""

    @cached_property
    def book(self) -> "Rulebook":
        return Rulebook(self)

    def settings(self) -> Settings:
        rows = {
            score: parse_dice(text) for score, text in (our_defaults().effect_die | self.effect_die).items()
        }
        dice = [rows[1]]
        for score in range(2, max(rows) + 1):
            dice.append(rows.get(score) or parse_dice(f"{dice[-1]}+1"))
        return Settings(
            effect_dice=tuple(dice),
            min_ap=self.min_ap,
            adjustments_stack=self.adjustments_stack,
            order=self.order,
            shared_initiative=self.shared_initiative,
            pass_is_final=self.pass_is_final,
            free_steps=self.free_steps,
            step_cost=self.step_cost,
            close_range_penalty=self.close_range_penalty,
            attack_dice=parse_dice(self.attack_dice),
            defense_dice=parse_dice(self.defense_dice),
            ties_hit=self.ties_hit,
            min_damage=self.min_damage,
            death_at=self.death_at if isinstance(self.death_at, int) else None,
            mortal=self.death_at != "never",
            max_turns=self.max_turns,
        )


@cache
def our_defaults() -> HouseRules:
    return HouseRules.model_validate(written_defaults())


class Rulebook:
    def __init__(self, rules: HouseRules) -> None:
        ours = our_defaults()
        # One of our actions may be rewritten as a spell, and the other way round.
        as_spells, as_actions = (
            {words.spelling(name) for name in table} for table in (rules.spells, rules.actions)
        )
        actions = _kept(ours.actions, as_spells, False) | _kept(ours.spells, as_actions, True)
        spells = _kept(ours.spells, as_actions, False) | _kept(ours.actions, as_spells, True)
        self.rules = rules
        self.actions = Chapter("actions", "action", actions, rules.actions)
        self.spells = Chapter("spells", "spell", spells, rules.spells)
        self.weapons = Chapter("weapons", "weapon", ours.weapons, rules.weapons)
        self.items = Chapter("items", "item", ours.items, rules.items)
        self.effects = Chapter("effects", "effect", ours.effects, rules.effects)
        self.deeds = self.actions.entries | self.spells.entries
        self.keys = ids_for([*self.deeds, *self.items.entries])
        """Of each action, spell and item, by its name."""
        self._deed_names = ByName(self.deeds.items())

    def deed(self, spelling: str) -> str | None:
        """The action or spell of this name."""
        found = self._deed_names.find(spelling)
        return found or self.actions.find(spelling) or self.spells.find(spelling)

    def use_item(self) -> ActionSheet:
        return self.deeds[USE_ITEM]

    def effect(self, spelling: str) -> str | None:
        """The effect of this name, or that of the potion or spell of this name."""
        chapters: list[Chapter[Any]] = [self.items, self.spells]
        causes = (chapter.entries[name].effect for chapter in chapters if (name := chapter.find(spelling)))
        return self.effects.find(spelling) or self.effects.find(next(causes, None) or "")


def _kept(entries: Mapping[str, E], names: set[str], among: bool) -> dict[str, E]:
    return {name: entry for name, entry in entries.items() if (words.spelling(name) in names) == among}
