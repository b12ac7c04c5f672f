"""What the bots know of each Technique and each sheet, worked out once. Amounts are in hundredths."""

from dataclasses import replace
from typing import Final

from roundkeeper.games.paper_story.chances import Chances, chances_of
from roundkeeper.games.paper_story.checks import pool
from roundkeeper.games.paper_story.edition import edition_of, rule_of
from roundkeeper.games.paper_story.perks import HARDER, bonus, is_modified
from roundkeeper.games.paper_story.plans import is_effect
from roundkeeper.games.paper_story.power import attack_modifiers, least_result, power_of
from roundkeeper.games.paper_story.records import (
    FOE,
    MELEE,
    NOBODY,
    RANGED,
    REACH,
    Dose,
    Payload,
    Plan,
    Technique,
)
from roundkeeper.games.paper_story.secondary import least_secondary
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.strikes import raw_damage
from roundkeeper.games.paper_story.sways import Sway
from roundkeeper.games.paper_story.trait_rule import (
    COOLS,
    EVERYONE,
    GIVES_FP,
    HEALS,
    HELD,
    IDLES,
    REVIVES,
    SUMMONS,
)
from roundkeeper.games.paper_story.uses import Hit, Use

_EVERY_TARGET: Final = 1000
_AFTER_PLUMMETING: Final = 60
_A_STATUS_IN_PASSING: Final = 100
_LONG_RUN: Final = 3
"""The turns for which a Power-Up or a Counter is reckoned to last."""
_MOST_SHEETS: Final = 256


class Outcome:
    """One way in which a Primary Check can go."""

    def __init__(self, chance: int, raws: list[int], reaches: int) -> None:
        self.chance = chance
        self.raws = raws
        self.reaches = reaches
        """How many targets."""


def _outcomes(story: Story, who: Fighter, plan: Plan, harder: int, alone: bool) -> list[Outcome]:
    use = Use(who.id, plan, hits=[Hit()] if alone else [Hit(), Hit()])
    if plan.payload is not None or plan.harmless:
        return [Outcome(100, raw_damage(story, who, use), _EVERY_TARGET)]
    chances = chances_of(story, who, plan.primary_skill, "Primary", plan.specialisations)
    found: list[Outcome] = []
    for rolled in range(chances.top + 1):
        use.grade, chance = rolled + plan.primary_shift - harder, chances.exactly(rolled)
        if use.grade < least_result(plan) or not chance:
            continue
        raws, reaches = raw_damage(story, who, use), _EVERY_TARGET
        for trait in plan.traits:
            limit = rule_of(story, trait).reaches
            reaches = reaches if limit is None else max(1, limit(use.grade))
        for part in plan.parts:
            raws = raws + raw_damage(story, who, Use(who.id, part, hits=use.hits, grade=use.grade))
        if found and found[-1].raws == raws and found[-1].reaches == reaches:
            found[-1].chance += chance
        else:
            found.append(Outcome(chance, raws, reaches))
    return found


class Knack:
    """A Technique, an attack or an Item in the hands of one user."""

    def __init__(self, story: Story, who: Fighter, technique: Technique) -> None:
        plan, edition = technique.plan, edition_of(story)
        self.technique = technique
        self.plan = plan
        self.faces = [face or plan for face in technique.faces] or [plan]
        self.hostile = plan.aims == FOE or (plan.hostile() and edition.count(plan.traits, EVERYONE) > 0)
        self.helpful = not self.hostile and (plan.harmless or edition.count(plan.traits, HELD) > 0)
        self.aimed = plan.aims != NOBODY
        self.spreads = any(edition[trait.name].targets is not None for trait in plan.traits)
        self.roams = plan.reach != MELEE
        """It need not fall on the front of the line."""
        self.cools = edition.count(plan.traits, COOLS) > 0
        self.share = _share_left(story, plan)
        self._use = Use(who.id, plan)
        self._known: dict[int, list[Outcome]] = {}
        self._usual = self._worked_out(story, who, 0, True)
        least = int(plan.blow.floored)
        self.damage = sum([one.chance * max(least, raw) for one in self._usual for raw in one.raws])
        self.strikes = max([len(one.raws) for one in self._usual], default=0)

        self.sways: list[Sway] = []
        self.heals = self.restores = self.revives = self.summons = 0
        self.cures = False
        self._note_effects(story, who)
        ails = _A_STATUS_IN_PASSING * min(2, len(self.sways))
        self.heft = (self.damage + ails + self.heals // 2) * self.share // 100
        """A rough measure of it all, for sizing up its user."""

    def outcomes(self, story: Story, who: Fighter, harder: int, alone: bool) -> list[Outcome]:
        """With the user as it is now, on one target or on several."""
        key = 2 * harder + int(not alone)
        if self.plan.is_item():
            return self._usual
        if is_modified(story, who):
            harder += bonus(story, who, HARDER, ("Primary",))
            attack, positive = attack_modifiers(story, who, self._use, None)
            dice = pool(story, who, self.plan.primary_skill, "Primary")
            numbers = (power_of(story, who, self.plan) << 24) + (attack << 16) + (positive << 8) + dice
            key = (numbers << 17) + (harder << 9) + (int(not alone) << 8) + 255  # Never an unmodified key.
        elif not key:
            return self._usual
        known = self._known.get(key)
        if known is None:
            known = self._known[key] = self._worked_out(story, who, harder, alone)
        return known

    def _worked_out(self, story: Story, who: Fighter, harder: int, alone: bool) -> list[Outcome]:
        found = [one for face in self.faces for one in _outcomes(story, who, face, harder, alone)]
        for one in found:
            one.chance //= len(self.faces)
        return found

    def _note_effects(self, story: Story, who: Fighter) -> None:
        if self.plan.payload is not None:
            self._note_payload(self.plan.payload)
        for face in self.faces:
            for part in (face, *face.parts):
                if part.has_secondary:
                    self._note_secondary(story, part, chances_of(story, who, part.secondary_skill))
        if edition_of(story).count(self.plan.traits, HELD):
            self.sways.append(Sway(Dose(), 1, _LONG_RUN, 100))

    def _note_payload(self, payload: Payload) -> None:
        self.sways = [Sway(dose, dose.level, dose.turns, 100) for dose in payload.doses]
        self.heals, self.restores = 100 * payload.hp, 100 * payload.fp
        self.revives, self.cures = 100 * int(payload.revives), payload.cures
        if payload.power_up is not None:
            self.sways.append(Sway(Dose(), 1, _LONG_RUN, 100))

    def _note_secondary(self, story: Story, plan: Plan, chances: Chances) -> None:
        least = least_secondary(edition_of(story), plan) - plan.secondary_shift
        lands = chances.at_least(least) // len(self.faces)
        usual = max(least, (chances.mean + 50) // 100) + plan.secondary_shift + plan.empower
        for trait in plan.traits:
            rule = rule_of(story, trait)
            if not is_effect(rule):
                continue
            level, turns = rule.level(trait, usual), max(1, trait.copies + plan.lengthen)
            if HEALS in rule.roles:
                self.heals += lands * level
            elif GIVES_FP in rule.roles:
                self.restores += lands * level
            elif REVIVES in rule.roles:
                self.revives += lands
            elif SUMMONS in rule.roles:
                self.summons += lands * level * min(turns, _LONG_RUN)
            elif rule.inflicts or rule.helpful is not None:
                dose = Dose(rule.inflicts, about=trait.words[0] if trait.words else "")
                self.sways.append(Sway(dose, level, turns, lands, rule.helpful is True))


def _share_left(story: Story, plan: Plan) -> int:
    """What its drawbacks leave of its worth."""
    share = _AFTER_PLUMMETING if plan.plummets else 100
    for trait in plan.traits:
        share = share * rule_of(story, trait).worth // 100
    return share // (1 + edition_of(story).count(plan.traits, IDLES))


def _outdoes(knack: Knack, plain: Knack) -> bool:
    """Whether it is the plain attack and more, for nothing, so that the plain one need not be weighed."""
    plan, technique = knack.plan, knack.technique
    simple = not (technique.cost or technique.faces or plan.has_hooks or plan.plummets or plan.blow.tags)
    alike = plan.payload is None and plan.primary_skill == plain.plan.primary_skill and knack.strikes == 1
    reaches = plan.reach in (MELEE, REACH, RANGED) and plan.source == plain.plan.source
    return simple and alike and reaches and not plan.primary_shift and knack.damage >= plain.damage


class Repertoire:
    """All that one sheet can do, with nothing about it that a fight changes."""

    def __init__(self, story: Story, who: Fighter) -> None:
        self.sheet = who.sheet
        self.minion_grade = who.minion_grade
        self._story = Story(settings=story.settings)
        self._owner = replace(who, statuses=[], perks=(), items=[], power_up=None, counter=None)
        self._others: dict[str, Knack] = {}
        knacks = [Knack(self._story, self._owner, technique) for technique in who.sheet.techniques]
        self.ranked = sorted([one for one in knacks if one.hostile], key=lambda one: -one.heft)
        """Its attacks, the best first."""
        free = max([one.heft for one in self.ranked if not one.technique.cost], default=0)
        paid = [one for one in self.ranked if one.technique.cost and one.plan.currency == "FP"]
        self.an_fp = max([0, *[(one.heft - free) // one.technique.cost for one in paid]])
        """The most that one adds to an attack."""
        self.guard = chances_of(self._story, self._owner, "Guard")
        self.steady = chances_of(self._story, self._owner, "Steady").mean
        outdone = any(_outdoes(one, knacks[0]) for one in knacks[1:])
        self.knacks = [one for one in knacks[int(outdone) :] if not one.technique.free]
        self.mends = max([one.heals for one in knacks], default=0)

    def knack(self, technique: Technique) -> Knack:
        """For what is not on the sheet, such as an Item."""
        known = self._others.get(technique.key)
        if known is None or known.technique is not technique:
            known = self._others[technique.key] = Knack(self._story, self._owner, technique)
        return known


_REPERTOIRES: Final[dict[int, Repertoire]] = {}
"""By the identity of a sheet, which each holds on to."""
_LATEST: Final[dict[str, Repertoire]] = {}
"""By a fighter's id, which is far quicker to look up, but which other fights use too."""


def repertoire_of(story: Story, who: Fighter) -> Repertoire:
    latest = _LATEST.get(who.id)
    if latest is None or latest.sheet is not who.sheet or latest.minion_grade != who.minion_grade:
        latest = _LATEST[who.id] = _repertoire_of_sheet(story, who)
    return latest


def _repertoire_of_sheet(story: Story, who: Fighter) -> Repertoire:
    key = id(who.sheet) + who.minion_grade
    known = _REPERTOIRES.get(key)
    if known is None or known.sheet is not who.sheet:
        if len(_REPERTOIRES) >= _MOST_SHEETS:
            _REPERTOIRES.clear()
            _LATEST.clear()
        known = _REPERTOIRES[key] = Repertoire(story, who)
    return known
