"""Each Technique's cost, line by line, and what it does at each Grade."""

from typing import Any

from roundkeeper.engine.game import Explanation
from roundkeeper.engine.views import Fact
from roundkeeper.games.paper_story.costs import price
from roundkeeper.games.paper_story.edition import edition_of
from roundkeeper.games.paper_story.records import Plan, Technique
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.terms import grade_name
from roundkeeper.games.paper_story.wording import primary_ladder, secondary_ladder, summary, trait_text


def explain_fighter(story: Story, who: Fighter) -> Explanation:
    if not who.is_player():
        attacks = [{"name": one.plan.name, "text": summary(story, who, one)} for one in who.techniques()]
        return Explanation([], {"hp": who.sheet.max_hp, "techniques": [], "attacks": attacks})
    techniques = [
        _describe(story, who, one)
        for one in who.techniques()[1:]
        if not one.is_variant() and one.plan.payload is None
    ]
    facts = [_fact(technique) for technique in techniques]
    return Explanation(
        facts,
        {
            "hp": who.sheet.max_hp,
            "fp": who.sheet.max_fp,
            "species": who.sheet.species,
            "power": who.sheet.power,
            "defense": who.sheet.defense,
            "techniques": techniques,
        },
    )


def _checks(story: Story, who: Fighter, plan: Plan) -> dict[str, Any]:
    ladders = {
        "primary": (plan.primary_skill, primary_ladder(story, who, plan)),
        "secondary": (plan.secondary_skill, secondary_ladder(story, plan)),
    }
    return {
        check: {"skill": skill, "grades": [{"grade": grade, "result": text} for grade, text in rungs]}
        if rungs
        else None
        for check, (skill, rungs) in ladders.items()
    }


def _describe(story: Story, who: Fighter, technique: Technique) -> dict[str, Any]:
    edition = edition_of(story)
    return {
        "name": technique.name,
        "fp": technique.cost,
        "price": f"{price(story, who, technique)} {technique.plan.currency}",
        "cost": [{"line": line, "fp": fp} for line, fp in technique.bill],
        "traits": [
            {"trait": trait_text(trait), "text": edition[trait.name].text} for trait in technique.written
        ],
        **_checks(story, who, technique.plan),
        "minions": [
            {"name": one.name, "count": one.count, "grade": grade_name(one.grades)}
            for one in technique.plan.minions
        ],
        "slots": [
            {"face": face, **_checks(story, who, plan)}
            for face, plan in enumerate(technique.faces, 1)
            if plan is not None
        ],
    }


def _ladders(checks: dict[str, Any], when: str = "") -> list[str]:
    parts = []
    for check in ("primary", "secondary"):
        if checks[check]:
            rungs = [f"{rung['grade']}: {rung['result']}" for rung in checks[check]["grades"]]
            heading = f"{when}{check.title()} ({checks[check]['skill']})"
            parts += [f"{heading} damage, {', '.join(rungs)}"] if check == "primary" else [heading, *rungs]
    return parts


def _fact(technique: dict[str, Any]) -> Fact:
    paid = "" if technique["price"] == f"{technique['fp']} FP" else f", paid as {technique['price']}"
    parts = [f"{technique['fp']} FP{paid}", *(f"{line['fp']:+} {line['line']}" for line in technique["cost"])]
    parts += _ladders(technique)
    parts += [f"{one['grade']} pays for {one['name']} x{one['count']}" for one in technique["minions"]]
    for slot in technique["slots"]:
        parts += _ladders(slot, f"On a {slot['face']}, ")
    return Fact(technique["name"], "; ".join(parts))
