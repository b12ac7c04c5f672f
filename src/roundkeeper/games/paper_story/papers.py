"""A character's printed sheet: each Technique by what it does at each Grade."""

import re
from collections import Counter
from collections.abc import Sequence

from roundkeeper.engine.papers import Block, Part, Rows
from roundkeeper.engine.views import Fact
from roundkeeper.engine.words import counted
from roundkeeper.games.paper_story.building.catalogue_hints import about
from roundkeeper.games.paper_story.building.describing import perk_text
from roundkeeper.games.paper_story.building.form_hints import PERSONAL_MEANINGS
from roundkeeper.games.paper_story.building.quirk_text import RIDERS, read_quirks
from roundkeeper.games.paper_story.costs import price
from roundkeeper.games.paper_story.damage import defense
from roundkeeper.games.paper_story.edition import edition_of
from roundkeeper.games.paper_story.personal_traits import KEEPS_DEFENSE, NO_DEFENSE, keeps_defense
from roundkeeper.games.paper_story.records import Plan, Quirk, Technique
from roundkeeper.games.paper_story.sheets import WrittenStory
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.terms import BP_A_COURAGE, STAT_OF, STATS, grade_name
from roundkeeper.games.paper_story.trait_rule import TraitRule
from roundkeeper.games.paper_story.trait_wording import heading, like_quirks
from roundkeeper.games.paper_story.wording import (
    dose_text,
    primary_ladder,
    secondary_ladder,
    summary,
    trait_text,
)

TRAITS = "Traits"
_MOST_RUNGS = 6
_MEANINGS = {read_quirks(line)[0].name: text for line, text in PERSONAL_MEANINGS.items()} | {
    "Construct": "Mended with Crafts.",
    "Undead": "Healed only by Magic.",
    "Carrier": "Can carry an ally, as the GM rules.",
    "Clone": "Can make copies of itself, as the GM rules.",
    "Handless": "Has no hands. The GM rules on what that bars.",
    "Intangibility": "Can pass through things, as the GM rules.",
    "Invisibility": "Can go unseen, as the GM rules.",
    "Mimicry": "Can take another's form, as the GM rules.",
    "State": "Has a second form, on which the GM rules.",
    "Latent": "Can use this again and again, for FP.",
    "Weakness": "No Defense against it.",
    "Immune": "Takes no harm from it.",
    "Resist": "That much more Defense against it, and as many dice against its Statuses.",
}
_AMOUNTS = {"Weakness": "+{0} damage", "Immune": "heals {0}", "Contact": "{0} damage", "Latent": "{0} FP"}


def _meaning(quirk: Quirk) -> str:
    riders = RIDERS.get(quirk.name, {})
    more = [_AMOUNTS[quirk.name].format(quirk.amount)] if quirk.amount and quirk.name in _AMOUNTS else []
    told = [rider for rider in quirk.riders if rider not in (KEEPS_DEFENSE, NO_DEFENSE)]
    more += [riders.get(rider, rider) for rider in told if quirk.name != "Resist" or rider in riders]
    more += [dose_text(dose).replace("for 0 turns", "a turn for each damage") for dose in quirk.doses]
    words = "; ".join(more)
    kept = quirk.name == "Weakness" and keeps_defense(quirk)
    meaning = "Defense counts against the hit." if kept else _MEANINGS.get(quirk.name, "")
    return meaning + (f" {words[0].upper()}{words[1:]}." if words else "")


def trait_facts(quirks: Sequence[Quirk]) -> list[Fact]:
    return [Fact(heading(quirk, tags), _meaning(quirk)) for quirk, tags in like_quirks(quirks)]


def trait_meaning(rule: TraitRule, copies: int) -> str:
    text = re.sub(r"\b(\d*)X\b", lambda found: str(int(found[1] or 1) * copies), rule.text)
    text = re.sub(
        r"\b(1 (?:full |positive )?(?:turn|round|trait|element|slot|target|minion|Grade))s\b", r"\1", text
    )
    return text.replace("1 allies roll", "1 ally rolls")


def _ladders(story: Story, who: Fighter, plan: Plan, when: str = "") -> list[Rows]:
    def rows(what: str, skill: str, rungs: list[tuple[str, str]]) -> Rows:
        dice = who.sheet.skills.get(skill, 0)
        check = f" · {skill} {dice}" if skill and [grade for grade, _ in rungs] != ["Auto"] else ""
        return Rows(
            [Fact(grade, text or "nothing") for grade, text in rungs[:_MOST_RUNGS]], when + what + check
        )

    both = [
        rows("Damage", plan.primary_skill, primary_ladder(story, who, plan)),
        rows("Effect", plan.secondary_skill, secondary_ladder(story, plan)),
    ]
    return [one for one in both if one.facts]


def technique_block(story: Story, who: Fighter, technique: Technique) -> Block:
    plan, edition = technique.plan, edition_of(story)
    cost = f"{price(story, who, technique)} {plan.currency}"
    if plan.payload is not None:
        return Block(technique.name, cost, summary(story, who, technique))
    tables = _ladders(story, who, plan)
    for face, other in enumerate(technique.faces, 1):
        tables += _ladders(story, who, other, f"On a {face} · ") if other else []
    minions = [Fact(grade_name(one.grades), f"{one.name} x{one.count}") for one in plan.minions]
    tables += [Rows(minions, "Summons")] if minions else []
    meanings = [
        Fact(trait_text(one).removesuffix(" x9"), trait_meaning(edition[one.name], one.copies))
        for one in technique.written
    ]
    return Block(technique.name, cost, tables=tables + [Rows(meanings, TRAITS)] * bool(meanings))


def _stat_block(who: Fighter, stat: str) -> Block:
    sheet = who.sheet
    facts = []
    for skill in [skill for skill, its_stat in STAT_OF.items() if its_stat == stat]:
        niches = ", ".join(sheet.specialisations.get(skill, ()))
        facts.append(Fact(skill, f"{sheet.skills.get(skill, 0)}{f' · +1 {niches}' if niches else ''}"))
    score = sheet.stats[stat]
    return Block(f"{stat} {score}", counted(score, "nudge"), tables=[Rows(facts)])


def _belongings(encounter: WrittenStory, who: Fighter) -> list[Fact]:
    catalogue, facts = encounter.shelves, []
    shelves = {"Gear": catalogue.gear, "Badge": catalogue.badges}
    worn = Counter((one.kind, one.name) for one in who.sheet.gear if one.kind in shelves)
    things: list[tuple[str, int, object]] = [
        (name, count, shelves[kind][name]) for (kind, name), count in worn.items()
    ]
    things += [(name, n, catalogue.items[name]) for name, n in Counter(one.name for one in who.items).items()]
    for name, count, entry in things:
        facts.append(Fact(name + f" x{count}" * (count > 1), about(catalogue, entry)))
    spare = [name for one in encounter.party if one.name == who.name for name in one.spare_badges]
    lists = {"Spare Badges": spare, "Carries": who.carries}
    return facts + [Fact(label, ", ".join(names)) for label, names in lists.items() if names]


def paper_of(encounter: WrittenStory, story: Story, who: Fighter) -> list[Part]:
    sheet = who.sheet
    numbers = {
        "Level": sheet.level,
        "Power": sheet.power,
        "Defense": defense(story, who) if who.in_line() else sheet.defense,
        "BP": BP_A_COURAGE * sheet.stats["Courage"],
        "Coins": who.coins,
        "Experience": who.experience,
    }
    traits = trait_facts(who.quirks)
    traits += [
        Fact(one.name, perk_text(perk)) for one in sheet.gear if one.kind == "Species" for perk in one.perks
    ]
    techniques = [technique_block(story, who, one) for one in who.techniques() if not one.plan.plummets]
    parts = [
        Part(sheet.species, [Block(name, str(number)) for name, number in numbers.items()], "numbers"),
        Part("Stats and Skills", [_stat_block(who, stat) for stat in STATS], "boxes"),
        Part("Techniques", techniques, "boxes"),
    ]
    lists = {"Personal Traits": traits, "Belongings": _belongings(encounter, who)}
    return parts + [Part(title, [Block(tables=[Rows(facts)])]) for title, facts in lists.items() if facts]
