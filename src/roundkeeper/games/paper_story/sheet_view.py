"""What a card says of a fighter's sheet. Every answer redraws every card, so the words are kept."""

from collections import Counter

from roundkeeper.engine.state import PARTY
from roundkeeper.engine.views import Fact
from roundkeeper.games.paper_story.costs import price
from roundkeeper.games.paper_story.damage import defense
from roundkeeper.games.paper_story.perks import LOW_HP, terrains_at
from roundkeeper.games.paper_story.records import Technique
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.terms import ATTACK
from roundkeeper.games.paper_story.trait_wording import quirks_text
from roundkeeper.games.paper_story.wording import summary

_MOST_KEPT = 2000
_kept: dict[tuple[object, ...], tuple[object, list[Fact]]] = {}


def sheet_facts(story: Story, who: Fighter) -> list[Fact]:
    # Records are frozen and shared between copies of the state, so their identity stands for their contents.
    lying = (
        [(terrain.kind, terrain.level, terrain.age) for terrain in terrains_at(story, who)]
        if story.terrains
        else []
    )
    records = [who.sheet, who.power_up, *who.perks, *who.quirks, *who.items, *[kind for kind, _, _ in lying]]
    moment = (who.side, who.coins, who.boost(ATTACK), _defense(story, who), who.aloft, who.hp <= LOW_HP)
    key = (*map(id, records), *moment, *[(level, age) for _, level, age in lying])
    kept = _kept.get(key)
    if kept is None:
        if len(_kept) >= _MOST_KEPT:
            _kept.clear()
        # Holding the records keeps their ids from being used again.
        kept = _kept[key] = records, _sheet(story, who)
    return list(kept[1])


def _defense(story: Story, who: Fighter) -> int:
    return defense(story, who) if who.in_line() else who.sheet.defense


def _technique(story: Story, who: Fighter, technique: Technique) -> Fact:
    cost, text = price(story, who, technique), summary(story, who, technique)
    name = technique.plan.name if technique.plan.payload is not None else technique.name
    text = text.removeprefix(f"{name}: ")
    return Fact(name, f"{cost} {technique.plan.currency}; {text}" if cost else text)


def _scores(scores: dict[str, int]) -> str:
    return ", ".join(f"{name} {score}" for name, score in scores.items())


def _sheet(story: Story, who: Fighter) -> list[Fact]:
    sheet = who.sheet
    combat = {"Power": sheet.power} if who.side == PARTY else {}
    combat |= {"Defense": _defense(story, who)}
    extras = {"Attack": sheet.attack, "Difficulty": sheet.difficulty, "Status resistance": sheet.resistance}
    niches = [f"{skill} ({', '.join(names)})" for skill, names in sheet.specialisations.items()]
    items = Counter(item.name for item in who.items)
    facts = [
        Fact("Species", sheet.species),
        Fact("Stats", f"Level {sheet.level}, {_scores(sheet.stats)}" if sheet.stats else ""),
        Fact("Combat", _scores(combat | {name: score for name, score in extras.items() if score})),
        Fact("Skills", _scores(sheet.skills)),
        Fact("Specialisations", ", ".join(niches)),
        Fact("Traits", quirks_text(who.quirks)),
        *(_technique(story, who, one) for one in who.techniques() if not one.is_variant()),
        Fact("Equipment", ", ".join(gear.name for gear in sheet.gear if gear.kind != "Species")),
        Fact("Items", ", ".join(name if count == 1 else f"{name} x{count}" for name, count in items.items())),
        Fact("Coins", str(who.coins or "")),
    ]
    return [fact for fact in facts if fact.text]
