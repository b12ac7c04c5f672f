"""How a file writes the one vocabulary of effects that equipment, species and Terrain share."""

import re
from collections.abc import Callable
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from roundkeeper.engine.fields import Count, Items, Name, Number, Text, between, spelt, term
from roundkeeper.engine.sheets import Sheet
from roundkeeper.engine.words import fold, listed
from roundkeeper.games.paper_story import perks
from roundkeeper.games.paper_story.building.design import complete
from roundkeeper.games.paper_story.building.move_sheets import (
    FEW,
    QuirkList,
    StatusList,
    Tags,
    TraitList,
    readable,
)
from roundkeeper.games.paper_story.building.phrases import read_tag, split_brackets
from roundkeeper.games.paper_story.building.quirk_text import read_all_quirks, read_quirks
from roundkeeper.games.paper_story.building.trait_text import every_trait, read_trait
from roundkeeper.games.paper_story.records import INNATE, Dose, Perk
from roundkeeper.games.paper_story.terms import AFFECTED, EXHAUSTED, PURPOSES, STAT_OF, STATS

_ADDABLE = (
    *(
        "Element",
        "Piercing",
        "Homing",
        "Indirect",
        "Ranged",
        "Reach",
        "Aerial",
        "Selective",
        "Strong",
        "Drain",
    ),
    *("Burst", "Strike-Through", "Repeat", "Spillover", "Launch", "Simple", "Unwieldy", "Commitment"),
    *("Confuse", "Daze", "Disarm", "Disorient", "Fear", "Lingering", "Stun", "Weaken"),
)
_CHECKS = (*STAT_OF, *PURPOSES, "Appeal", "Fleeing", "Medicine", "Statuses", "Stylish")
_MARKS = ("Technique", "Damaging", "Single", "Touching", "Weapon", INNATE, "Gear", "Badge", "Power-Up")
_ON: dict[str, Callable[[str], str]] = {
    **dict.fromkeys((perks.ATTACK_UP, perks.STATUS_UP, perks.IGNORE_CONTACT, perks.RELISH), read_tag),
    **dict.fromkeys((perks.HURT, perks.HURT_DODGED, perks.HURT_FAILED), read_tag),
    **dict.fromkeys(
        (
            perks.ADD_ON,
            perks.SPECIALISATION,
            perks.SPECIALISED_NUDGES,
            perks.VICTORY_FIND,
            perks.VICTORY_COINS,
        ),
        lambda word: term(word, STAT_OF, "Skill"),
    ),
    perks.DICE: lambda word: term(word, _CHECKS, "check"),
    perks.HARDER: lambda word: term(word, (*_CHECKS, "Melee"), "check"),
    perks.STAT_UP: lambda word: term(word, STATS, "Stat"),
}
_BELONGS_TO = {
    "gives": (perks.TRAIT,),
    "removes": (perks.REMOVE_TRAIT,),
    "adds": (perks.ADD_ON, perks.ADD_TRAITS),
    "fp": (perks.ADD_ON,),
    "statuses": (perks.EACH_TURN,),
    "one_of": (perks.OPENING_LUCK,),
    "text": (perks.SPECIALISATION, perks.VICTORY_FIND),
    "d6": (perks.VICTORY_HP, perks.VICTORY_FP, perks.VICTORY_COINS, perks.ATTACK_COINS),
    "using": (
        *(perks.ATTACK_UP, perks.POWER_UP, perks.DICE, perks.HARDER, perks.ADD_ON),
        *(perks.ADD_TRAITS, perks.ONLY_ATTACKS, perks.NO_SP, perks.SP_GRADES),
    ),
}
_NEEDS = {
    perks.TRAIT: ("gives",),
    perks.REMOVE_TRAIT: ("removes",),
    perks.ADD_TRAITS: ("adds",),
    perks.EACH_TURN: ("statuses",),
    perks.OPENING_LUCK: ("one_of",),
    perks.SPECIALISATION: ("on", "text"),
    perks.VICTORY_FIND: ("text",),
    **dict.fromkeys((perks.ONLY_ATTACKS, perks.NO_SP, perks.SP_GRADES), ("using",)),
}
_IN_BRACKETS = {fold(perks.TRAIT): "gives", fold(perks.REMOVE_TRAIT): "removes"}
_MOST_DICE_FOR_A_NICHE = 10


def read_mark(entry: str) -> str:
    """One thing that a Technique must be: `Aerial`, `Innate/Gear`, `no Element`."""
    denied = re.match(r"(?:no|not)\s+", entry, re.IGNORECASE)
    words = entry[denied.end() if denied else 0 :].split("/")
    marks = [term(word.strip(), (*_MARKS, *every_trait().traits), "kind of Technique") for word in words]
    return "no " * bool(denied) + "/".join(marks)


Marks = Annotated[Items[Annotated[Name, readable(read_mark)]], FEW]


class EffectSheet(Sheet):
    """One effect. It may also be one line, like `attack +1`, `dice +2 (Guard)` or `trait (Fly)`."""

    effect: Annotated[
        Literal[
            "attack", "power", "defense", "stat", "dice", "harder", "statuses", "regain-hp", "regain-fp",
            "hurt", "hurt-dodged", "hurt-failed", "halve-damage", "discount", "add-on", "trait", "free-swap",
            "no-first-strike", "dodge-then-block", "victory-hp", "victory-fp", "victory-coins",
            "remove-trait", "add-traits", "only-attacks", "unscreened", "specialisation",
            "specialised-nudges", "deflect", "no-sp", "sp-grades", "no-spending", "no-actions", "each-turn",
            "halve-raw", "exposed", "double-damage", "outclass", "ignore-contact", "return-damage",
            "return-blunt", "drain-hp", "drain-fp", "consolation-fp", "enraged", "attack-coins",
            "until-attack", "extra-items", "refund", "relish", "opening-luck", "trade-places",
            "victory-find", "max-hp", "max-fp", "slots",
        ],
        spelt("effect"),
    ]  # fmt: skip
    amount: Number | None = None
    """1 unless given; for an add-on, the Attack that it adds, 0 unless given."""
    on: Tags = Field(default_factory=list)
    """The elements, checks or Stats that it is limited to; for `hurt`, the damage's element."""
    when: Annotated[
        Literal["always", "low-hp", "last-hp", "grounded", "surprise", "provoked", "nimble"],
        spelt("condition"),
    ] = "always"
    """`low-hp` is 5 HP or less, `last-hp` is 1, and `nimble` is while Dodge is Boosted."""
    using: Marks = Field(default_factory=list)
    """What a Technique must be for it to apply, as in `Aerial, Innate/Gear, no Element`."""
    only: QuirkList = Field(default_factory=list)
    """It works only on those with one of these Personal Traits."""
    unless: QuirkList = Field(default_factory=list)
    """It does not work on those with one of these Personal Traits."""
    gives: QuirkList = Field(default_factory=list)
    """For `trait`: the Personal Traits that it gives."""
    removes: Annotated[Items[Annotated[Text, readable(lambda text: read_quirks(text, True))]], FEW] = Field(
        default_factory=list
    )
    """For `remove-trait`: the Personal Traits that it takes away."""
    fp: Count = 0
    """For `add-on`: its price."""
    adds: TraitList = Field(default_factory=list)
    """For `add-on` and `add-traits`: the Technique traits that it adds."""
    statuses: StatusList = Field(default_factory=list)
    """For `each-turn`: those that its wearer is under on every turn."""
    one_of: Annotated[Items[Text], FEW] = Field(default_factory=list)
    """For `opening-luck`: an effect, as one line, for each face of its die."""
    roll: Annotated[Number, between(0, 6)] = 0
    """For `regain-hp` and `regain-fp`: what a d6 must reach."""
    d6: bool = False
    """For a reward: the amount is a number of d6."""
    text: Text = ""
    """For `specialisation`: where it fits. For `victory-find`: what the GM is asked."""
    flat: bool = False
    """On a Terrain: the amount is not multiplied by its level."""
    rising: bool = False
    """On a Terrain: the amount goes up by 1 each round."""
    half: bool = False
    """On a Terrain: the amount is halved."""
    aimed: Annotated[Literal["from", "into", "both"], spelt("direction")] | None = None
    """On a Terrain: the attacks that it is for. Else a benefit is for those from it, a drawback for both."""

    @model_validator(mode="wrap")
    @classmethod
    def _from_a_line(cls, data: Any, handler: Callable[[Any], Self]) -> Self:
        sheet = handler(_read_line(data) if isinstance(data, str) else data)
        sheet.perk("")
        return sheet

    def _check_keys(self) -> None:
        if self.on and self.effect not in _ON:
            raise ValueError(f"The effect '{self.effect}' cannot be limited to {listed(self.on)}.")
        for key, effects in _BELONGS_TO.items():
            if getattr(self, key) and self.effect not in effects:
                raise ValueError(
                    f"'{key}' belongs to the effect {listed([repr(one) for one in effects], 'or')}."
                )
        if self.effect == perks.TRAIT and not self.gives:
            raise ValueError("Say which Personal Trait it gives, like 'trait (Fly)'.")
        for key in _NEEDS.get(self.effect, ()):
            if not getattr(self, key):
                raise ValueError(f"The effect '{self.effect}' needs '{key}'.")
        if self.effect == perks.SPECIALISATION and (self.amount or 1) > _MOST_DICE_FOR_A_NICHE:
            raise ValueError(f"A 'specialisation' gives at most {_MOST_DICE_FOR_A_NICHE} dice.")
        if self.effect == perks.OPENING_LUCK and (len(self.one_of) < 2 or (self.amount or 1) < 1):
            raise ValueError("'opening-luck' takes two effects or more, and lasts at least 1 turn.")

    def _doses(self, source: str) -> tuple[Dose, ...]:
        if self.effect == perks.NO_ACTIONS:
            return (Dose(EXHAUSTED),)
        gifts = [EffectSheet.model_validate(_read_line(line)).perk(source) for line in self.one_of]
        lasting = [
            Dose(AFFECTED, about=f"{source} ({line})", perks=(gift,))
            for line, gift in zip(self.one_of, gifts, strict=True)
        ]
        return (*(status.dose() for status in self.statuses), *lasting)

    def perk(self, source: str) -> Perk:
        self._check_keys()
        added = [read_trait(text, every_trait()) for text in self.adds]
        for trait in added:
            term(trait.name, _ADDABLE, "trait for an add-on called")
        removed = [quirk for line in self.removes for quirk in read_quirks(line, True)]
        return Perk(
            kind=self.effect,
            amount=int(self.effect != perks.ADD_ON) if self.amount is None else self.amount,
            on=tuple(_ON[self.effect](word) for word in self.on),
            when=self.when,
            only=read_all_quirks(self.only),
            unless=read_all_quirks(self.unless),
            flat=self.flat,
            fp=self.fp,
            roll=self.roll,
            rising=self.rising,
            traits=complete(added, every_trait()),
            quirks=(*read_all_quirks(self.gives), *removed),
            source=source,
            aimed=self.aimed or "",
            half=self.half,
            using=tuple(map(read_mark, self.using)),
            d6=self.d6,
            doses=self._doses(source),
            text=self.text,
        )


def _read_line(line: str) -> dict[str, Any]:
    outside, inside = split_brackets(line.replace("\u2212", "-"))
    amount = re.search(r"(?:^|(?<=\s)|(?=\+))[+-]?[0-9]+", outside)
    name = outside.replace(amount[0], "") if amount else outside
    key = _IN_BRACKETS.get(fold(name), "on")
    return {"effect": name.strip(), "amount": amount and amount[0].lstrip("+"), key: inside or None}


Effects = Annotated[Items[EffectSheet], FEW]
