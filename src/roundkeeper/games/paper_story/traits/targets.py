"""Traits for whom a Technique covers."""

from dataclasses import replace
from typing import Final

from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story.contact import brush_against
from roundkeeper.games.paper_story.edition import rule_of
from roundkeeper.games.paper_story.lines import behind, feels_tremors, place_in, standing_line
from roundkeeper.games.paper_story.records import (
    AERIAL,
    FLOOR,
    NOBODY,
    OTHER_ALLY,
    RANGED,
    REACH,
    SURFACES,
    Plan,
    Trait,
)
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.trait_rule import (
    ANY_NUMBER,
    APPROACH,
    EVERYONE,
    FALLS_OFF,
    ON_SELF,
    SEVERAL,
    SPARES,
    SPREADS,
    STRIKES,
    TARGET,
    TraitRule,
    open_ended,
    tagged,
)
from roundkeeper.games.paper_story.uses import Hit, Use

_MANY: Final = ("All", "Allies", "Burst", "Group", "Overrun", "Quake", "Underfoot")
_CHAINS: Final = ("Sequential", "Spillover", "Strike-Through", "Throw")


def cover(use: Use, who: Fighter, steps: int = 0, touches: bool = True, takes_effects: bool = True) -> None:
    if (use.plan.on_fallen or not who.knocked_out) and not any(hit.target == who.id for hit in use.hits):
        use.hits.append(Hit(who.id, steps, touches, takes_effects))


def _cover_all(use: Use, people: list[Fighter]) -> None:
    """An area takes in the one aimed at only if it is among them, and in its place in the line."""
    hits = [Hit(who.id) for who in people if use.plan.on_fallen or not who.knocked_out]
    for hit in use.hits:
        if hit.target != use.aim and not any(other.target == hit.target for other in hits):
            hits.append(hit)
    use.hits = hits


def _others_in_line(story: Story, use: Use) -> list[Fighter]:
    return [who for who in story.line(story.fighters[use.aim]) if who.id != use.user]


def _unaimed_area(plan: Plan, trait: Trait) -> Plan:
    return replace(plan, aims=NOBODY, area=True, reach=RANGED, touches=False)


def _all(story: Story, use: Use, trait: Trait) -> None:
    others = [who for who in story.everyone() if who.id != use.user]
    if use.plan.copies("Quake") or use.plan.copies("Underfoot"):
        others = [who for who in others if feels_tremors(who, not use.plan.copies("Quake"))]
    _cover_all(use, others)


def _allies(story: Story, use: Use, trait: Trait) -> None:
    _cover_all(use, story.allies(story.fighters[use.user]))


def _shape_group(plan: Plan, trait: Trait) -> Plan:
    return replace(plan, area=True, reach=RANGED, touches=False)


def _group(story: Story, use: Use, trait: Trait) -> None:
    _cover_all(
        use, _others_in_line(story, use) if use.plan.hostile() else story.line(story.fighters[use.aim])
    )


def _shape_overrun(plan: Plan, trait: Trait) -> Plan:
    return replace(plan, area=True)


def _overrun(story: Story, use: Use, trait: Trait) -> None:
    aloft = story.fighters[use.aim].aloft
    _cover_all(use, [who for who in _others_in_line(story, use) if who.aloft == aloft])


def _shape_tremor(plan: Plan, trait: Trait) -> Plan:
    plan = plan if plan.copies("Element") or plan.payload is not None else tagged(plan, ("Earth", "Quake"))
    return replace(plan, area=True, touches=False, reach=FLOOR if trait.name == "Underfoot" else SURFACES)


def _tremor(story: Story, use: Use, trait: Trait) -> None:
    _cover_all(
        use, [who for who in _others_in_line(story, use) if feels_tremors(who, trait.name == "Underfoot")]
    )


def _burst(story: Story, use: Use, trait: Trait) -> None:
    aim = story.fighters[use.aim]
    line = standing_line(story, aim)
    centre = place_in(line, aim)
    for place, who in enumerate(line):
        if abs(place - centre) <= trait.copies:
            cover(use, who, abs(place - centre), touches=False)


def _strike_through(story: Story, use: Use, trait: Trait) -> None:
    for steps, who in enumerate(behind(story, story.fighters[use.aim], same_height=True)[: trait.copies]):
        cover(use, who, steps + 1)


def _chain(story: Story, use: Use, trait: Trait) -> None:
    aim = story.fighters[use.aim]
    for who in behind(story, aim, same_height=use.plan.reach not in (RANGED, AERIAL, REACH)):
        cover(use, who)


def _cut_chain(story: Story, table: Table, use: Use, trait: Trait) -> None:
    reaches = rule_of(story, trait).reaches
    assert reaches is not None
    use.hits = use.hits[: max(1, reaches(use.grade))]


def _one_plain_strike(use: Use, power: int, attack: int) -> list[int]:
    return [power + attack]


def shape_throw(plan: Plan, trait: Trait) -> Plan:
    return replace(plan, reach=RANGED) if trait.copies > 1 else plan


def _throw(story: Story, use: Use, trait: Trait) -> None:
    for who in behind(story, story.fighters[use.aim])[:1]:
        cover(use, who, touches=False, takes_effects=False)


def _collide(story: Story, table: Table, use: Use, trait: Trait) -> None:
    pair = [story.fighters[hit.target] for hit in use.hits[:2] if hit.raw_landed]
    if len(pair) == 2:
        brush_against(story, table, pair[0], pair[1])
        brush_against(story, table, pair[1], pair[0])


def _spillover(plan: Plan, trait: Trait) -> Plan:
    return replace(plan, spills=True)


def _spare_allies(story: Story, use: Use, trait: Trait) -> None:
    camp = story.fighters[use.user].camp
    use.hits = [hit for hit in use.hits if story.fighters[hit.target].camp != camp]


def _others(plan: Plan, trait: Trait) -> Plan:
    return replace(plan, aims=OTHER_ALLY, reach=RANGED)


def _shape_self(plan: Plan, trait: Trait) -> Plan:
    hurts = not plan.copies("Counter")
    return replace(plan, aims=NOBODY, blow=replace(plan.blow, unpreventable=hurts))


def _self(story: Story, use: Use, trait: Trait) -> None:
    use.hits = [Hit(use.user)]


def _area(name: str, fp: int, text: str) -> TraitRule:
    return TraitRule(name, fp, text, families=(TARGET,), frees_indirect=True, shape=_unaimed_area)


def _ground_wave(name: str, fp: int, text: str) -> TraitRule:
    return TraitRule(
        name,
        fp,
        text,
        families=(APPROACH, TARGET),
        frees_indirect=True,
        primary_skills=("Coordination", "Athletics"),
        shape=_shape_tremor,
        targets=_tremor,
    )


def _fall_off(name: str, fp: int, text: str) -> TraitRule:
    return TraitRule(name, fp, text, cap=ANY_NUMBER, families=(STRIKES, TARGET), roles=(FALLS_OFF, SEVERAL))


RULES: Final[tuple[TraitRule, ...]] = (
    replace(_area("All", 3, "Everyone but the user."), roles=(EVERYONE,), targets=_all),
    replace(_area("Allies", 2, "Every ally, but not the user."), targets=_allies),
    replace(_area("Group", 4, "One whole group."), shape=_shape_group, targets=_group),
    TraitRule(
        "Overrun",
        3,
        "All of a group at one height.",
        families=(TARGET,),
        shape=_shape_overrun,
        targets=_overrun,
    ),
    _ground_wave("Quake", 3, "All of a group who touch the floor, a wall or the ceiling."),
    _ground_wave("Underfoot", 2, "All of a group who touch the floor."),
    replace(_fall_off("Burst", 2, "Also hits X ahead and X behind, for 1 less a step."), targets=_burst),
    replace(
        _fall_off("Strike-Through", 1, "Also hits X behind at that height, for 1 less a step."),
        targets=_strike_through,
    ),
    TraitRule(
        "Sequential",
        1,
        "P to one target for each Grade, down the line.",
        families=(STRIKES, TARGET),
        needs_strikes=True,
        shape=open_ended,
        targets=_chain,
        primary=_cut_chain,
        reaches=lambda grade: grade,
        strikes=_one_plain_strike,
    ),
    TraitRule(
        "Throw",
        2,
        "Hurls the target at the next, hitting both. Two copies aim as Ranged.",
        cap=2,
        families=(STRIKES, TARGET),
        primary_skills=("Coordination", "Athletics"),
        more_primary_skills=lambda trait: ("Aim",) if trait.copies > 1 else (),
        roles=(SEVERAL,),
        shape=shape_throw,
        targets=_throw,
        aftermath=_collide,
    ),
    TraitRule(
        "Spillover",
        1,
        "Damage left over from a knockout passes to the next target.",
        families=(TARGET,),
        needs_strikes=True,
        roles=(SPREADS,),
        shape=_spillover,
    ),
    TraitRule(
        "Safe",
        2,
        "Spares the user and allies.",
        roles=(SPARES,),
        clashes=("Allies",),
        order=1,
        targets=_spare_allies,
    ),
    TraitRule(
        "Others",
        -1,
        "One willing target other than the user.",
        families=(TARGET,),
        clashes=("All", "Allies"),
        order=1,
        shape=_others,
    ),
    TraitRule(
        "Self",
        -1,
        "The user only. Its damage cannot be prevented.",
        families=(TARGET,),
        roles=(ON_SELF,),
        priced="self",
        clashes=(*_MANY, *_CHAINS, "Others", "Selective", "Safe", "Shared", "Blowback", "Revive"),
        order=2,
        shape=_shape_self,
        targets=_self,
    ),
)
