"""After the Pause: Trait points, rewards, the Lost and the corrupted."""

from dataclasses import replace
from typing import Any, Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.moves import Refusal
from roundkeeper.engine.options import Option
from roundkeeper.engine.questions import Choice, Topic
from roundkeeper.engine.state import PARTY
from roundkeeper.engine.table import Table
from roundkeeper.games.pause.health import LIGHT, MODERATE
from roundkeeper.games.pause.state import HIGHEST_TRAIT, TRAITS, Fighter, Pause, Sheet

_TRAIT_POINT: Final = Topic("trait-point", "A Trait point", "P78")
_REWARD: Final = Topic("reward", "A reward", "P80")
_CORRUPTION: Final = Topic("corruption", "The Lost", "P81")

_LOST: Final = Event("P81", "{0} is Lost.")
_TURNED: Final = Event("P81", "Chaos corrupts {0} into a later enemy.", gm_only=True)
_CORRUPTED: Final = Event("P82", "Chaos corrupts {0}, who comes back without an Anchor.")
_RAISES: Final = Event("P78", "{0} raises {1} to {2}.")
_NEW_BOX: Final = Event("P79", "{0} gains a health box.")
_NEW_DOMAIN_POINT: Final = Event("P79", "{0} gains a Domain point.")
_REWARDED: Final = Event("P80", "{0} takes {1}.")


def settle_aftermath(pause: Pause, table: Table) -> None:
    party = [fighter for fighter in pause.fighters.values() if fighter.side == PARTY and fighter.present()]
    for fighter in party:
        _decide_fate(table, fighter)
    rewarded = [fighter for fighter in party if fighter.fate in ("survived", "corrupted")]
    for index, sheet in enumerate(table.each(rewarded, lambda fighter: advance(table, fighter))):
        rewarded[index].sheet = sheet


def _decide_fate(table: Table, fighter: Fighter) -> None:
    """An unlocking that is still under way saves nobody (P83)."""
    if not fighter.locked_out:
        fighter.fate = "dead" if fighter.fallen else "survived"
        return
    options = [
        Option("lost", "Lost", "P81"),
        Option("turned", "Corrupted, as a later enemy", "P81", aliases=["enemy"]),
        Option("corrupted", "Corrupted, and still played", "P82", aliases=["played"]),
    ]
    prompt = f"{fighter.name} is still Locked Out. What becomes of them?"
    fighter.fate = table.ask(Choice(None, _CORRUPTION, prompt, options)).action
    table.say(_CORRUPTED if fighter.fate == "corrupted" else _LOST, fighter)
    if fighter.fate == "turned":
        table.say(_TURNED, fighter)
    if fighter.fate != "lost":
        fighter.sheet = corrupt(fighter.sheet)


def corrupt(sheet: Sheet) -> Sheet:
    """With the Anchor gone, the corrupted attack as enemies do."""
    return replace(sheet, corrupted=True, anchor="", melee_damage=MODERATE, ranged_damage=0)


def advance(table: Table, fighter: Fighter) -> Sheet:
    sheet = fighter.sheet
    for which in (" first", " second") if sheet.corrupted else ("",):
        sheet = _raise_trait(table, fighter, sheet, f"Which Trait does {fighter.name} raise{which}?")
    return _take_reward(table, fighter, sheet)


def _raise_trait(table: Table, fighter: Fighter, sheet: Sheet, prompt: str) -> Sheet:
    options = []
    for trait, name in TRAITS.items():
        score = sheet.trait(trait)
        full = Refusal("P78", f"{trait} is {HIGHEST_TRAIT} already.") if score >= HIGHEST_TRAIT else None
        options.append(Option(trait, trait, "P78", note=f"now {score}", refusal=full, aliases=[name]))
    if all(option.refusal for option in options):
        return sheet
    # A bot takes the first: the Trait nearest to earning a bonus.
    options.sort(key=lambda option: (3 - sheet.trait(option.action)) % HIGHEST_TRAIT)
    trait = table.ask(Choice(fighter, _TRAIT_POINT, prompt, options)).action
    changes: dict[str, Any] = {TRAITS[trait]: sheet.trait(trait) + 1}
    table.say(_RAISES, fighter, trait, sheet.trait(trait) + 1)
    if trait == "HEA":
        table.say(_NEW_BOX, fighter)
    elif trait == "KNO":
        changes["domain_points"] = sheet.domain_points + 1
        table.say(_NEW_DOMAIN_POINT, fighter)
    return replace(sheet, **changes)


def _take_reward(table: Table, fighter: Fighter, sheet: Sheet) -> Sheet:
    no_anchor = None if sheet.anchor else Refusal("P82", f"{fighter.name} has no Anchor.")
    options = [
        Option("time", "+1 starting PT", "P80", aliases=["time", "pt"]),
        Option("damage", "+1 lgt Anchor damage", "P80", refusal=no_anchor, aliases=["damage", "anchor"]),
        Option("domain", "+1 Domain point", "P80", aliases=["domain"]),
    ]
    question = Choice(fighter, _REWARD, f"Which reward does {fighter.name} take?", options)
    reward = table.ask(question).action
    table.say(_REWARDED, fighter, question.option(reward).label)
    if reward == "time":
        return replace(sheet, starting_time=sheet.starting_time + 1)
    if reward == "domain":
        return replace(sheet, domain_points=sheet.domain_points + 1)
    if sheet.melee_damage:
        return replace(sheet, melee_damage=sheet.melee_damage + LIGHT)
    return replace(sheet, ranged_damage=sheet.ranged_damage + LIGHT)
