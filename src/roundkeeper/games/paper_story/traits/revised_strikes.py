"""What edition 1.6.2 changes in the traits that shape an attack."""

from dataclasses import replace
from typing import Any, Final

from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story import damage
from roundkeeper.games.paper_story.edition import rule_of
from roundkeeper.games.paper_story.lines import behind
from roundkeeper.games.paper_story.records import ENDLESS, Dose, Plan, Trait
from roundkeeper.games.paper_story.recovery import heal
from roundkeeper.games.paper_story.secondary import roll_secondary
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.statuses import end_all, give
from roundkeeper.games.paper_story.terms import COUNTERING, SECURE, divide
from roundkeeper.games.paper_story.trait_rule import FALLS_OFF, FREES_BLAST, HELD, SEVERAL, USUALLY_BARE
from roundkeeper.games.paper_story.traits.drawbacks import blow_back
from roundkeeper.games.paper_story.traits.force import shape_counter
from roundkeeper.games.paper_story.traits.revised_effects import is_helpful
from roundkeeper.games.paper_story.traits.targets import cover, shape_throw
from roundkeeper.games.paper_story.uses import Hit, Use


def _solid(plan: Plan, trait: Trait) -> Plan:
    return replace(plan, solid=True)


def _shape_throw(plan: Plan, trait: Trait) -> Plan:
    return _solid(shape_throw(plan, trait), trait)


def _throw(story: Story, use: Use, trait: Trait) -> None:
    for who in behind(story, story.fighters[use.aim])[:1]:
        cover(use, who, touches=False)


def _piercing(plan: Plan, trait: Trait) -> Plan:
    return replace(plan, blow=replace(plan.blow, piercing=True, meets_immune=True))


def _scaling(plan: Plan, trait: Trait) -> Plan:
    return replace(plan, scaling=ENDLESS)


def _shape_repeat(plan: Plan, trait: Trait) -> Plan:
    return replace(plan, open_ended=True, auto=True)


def _repeat(use: Use, power: int, attack: int) -> list[int]:
    first = max(1, power) + attack
    return [max(min(1, first), first - fall) for fall in range(use.grade + 1)]


def _repeat_against(story: Story, use: Use, hit: Hit) -> None:
    """The fall-off comes after Defense and Resist, so if the first Strike gets through then all do."""
    stopped = damage.reduction(story, story.fighters[hit.target], use.plan.blow)
    if hit.raws and hit.raws[0] > stopped:
        hit.raws[:] = [max(stopped + 1, raw) for raw in hit.raws]


def _drain(story: Story, table: Table, use: Use, trait: Trait) -> None:
    user, hurt = story.fighters[use.user], [hit for hit in use.hits if hit.dealt and hit.target != use.user]
    if hurt and user.standing():
        worst = max(hurt, key=lambda hit: hit.dealt)
        drained = worst.dealt if trait.copies > 1 else sum([divide(dealt, 2) for dealt in worst.wounds])
        heal(table, user, drained + len(hurt) - 1)


def _blowback(story: Story, table: Table, use: Use, trait: Trait) -> None:
    totals = [sum([max(0, raw) for raw in hit.raws]) for hit in use.hits]
    blow_back(story, table, use, max(totals, default=0))


def _shape_counter(plan: Plan, trait: Trait) -> Plan:
    return replace(shape_counter(plan, trait), counters_afar="Indirect" in trait.words)


def _set_counter(story: Story, table: Table, use: Use, trait: Trait) -> None:
    user, lasting = story.fighters[use.user], "Duration" in trait.words
    if use.plan.has_secondary:
        roll_secondary(story, table, user, use)
    use.stopped = True
    rounds = max(1, (trait.copies + use.grade if lasting else 1) + use.plan.lengthen)
    # The user shares in holding it, and not in what it does to an attacker.
    shared = tuple(
        [
            one.name
            for one in use.plan.traits
            if rule_of(story, one).with_secondary and rule_of(story, one).shares is not None
        ]
    )
    bearers = [story.fighters[hit.target] for hit in use.hits]
    bearers += [user] if shared and not any(who is user for who in bearers) else []
    for bearer in [who for who in bearers if who.standing()]:
        end_all(story, table, bearer, COUNTERING)
        held = bearer.counter = Use(use.user, use.plan, grade=use.grade, second=use.second)
        held.dropped, held.given_secondary = use.dropped + shared, use.given_secondary
        give(story, table, bearer, Dose(COUNTERING, bound=True, fragile=not lasting), 1, rounds)
        if "Secure" in trait.words:
            give(story, table, bearer, Dose(SECURE, bound=True), 1, rounds)


def _spare_allies(story: Story, use: Use, trait: Trait) -> None:
    camp = story.fighters[use.user].camp
    use.spared = tuple([hit.target for hit in use.hits if story.fighters[hit.target].camp == camp])
    use.hits = [hit for hit in use.hits if hit.target not in use.spared]


def _help_the_spared(
    story: Story, table: Table, use: Use, safe: Trait, effect: Trait, targets: list[Fighter]
) -> list[Fighter]:
    spared = [story.fighters[one] for one in use.spared] if is_helpful(story, effect) else []
    return targets + [who for who in spared if who.standing() or (use.plan.on_fallen and who.in_line())]


CHANGED: Final[dict[str, dict[str, Any]]] = {
    "Burst": {"fp": 1, "roles": (FALLS_OFF, SEVERAL, FREES_BLAST)},
    "Element": {"priced": "element"},
    "Group": {"fp": 5},
    "Spillover": {"fp": 2},
    "Strike-Through": {
        "text": "A Solid Hit that also strikes X behind at that height, for 1 less a step.",
        "shape": _solid,
    },
    "Throw": {
        "text": "Hurls the target at the next, with its full effect on both. Two copies aim as Ranged.",
        "shape": _shape_throw,
        "targets": _throw,
    },
    "Sequential": {
        "text": "P to its target, and to one more down the line for each Grade.",
        "reaches": lambda grade: grade + 1,
    },
    "Piercing": {"text": "Ignores Defense, but not Resist, Immune or Guard.", "shape": _piercing},
    "Homing": {"text": "Beats Dodge, mirages and Secure, but not Guard."},
    "Scaling": {"text": "+1 Power for each Grade past the top result, without limit.", "shape": _scaling},
    "Repeat": {
        "text": "A Strike, and one more for each Grade, each dealing 1 less than the last.",
        "shape": _shape_repeat,
        "strikes": _repeat,
        "against": _repeat_against,
    },
    "Drain": {
        "fp": 3,
        "cap": 2,
        "text": "Heals half the damage to one target, or all with two copies, and 1 for each other.",
        "aftermath": _drain,
    },
    "Blowback": {
        "text": "The user loses half its Raw Damage on one target, hit or miss, and takes the effects.",
        "aftermath": _blowback,
    },
    "Counter": {
        "fp": 2,
        "cap": 3,
        "text": "The target holds the Technique until the round ends, and it fires once at whoever "
        "touches them. Each copy adds Duration, Indirect or Secure.",
        "takes": "choices",
        "choices": ("Duration", "Indirect", "Secure"),
        "roles": (HELD, USUALLY_BARE),
        "shape": _shape_counter,
        "primary": _set_counter,
    },
    "Safe": {
        "text": "Spares the user and allies all but its helpful effects.",
        "targets": _spare_allies,
        "redirects": _help_the_spared,
    },
}
