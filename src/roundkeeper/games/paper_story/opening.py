"""From an encounter file to the state in which a fight opens."""

from dataclasses import replace

from roundkeeper.engine.roster import Recruit, roll_call
from roundkeeper.engine.state import ENEMIES, PARTY
from roundkeeper.engine.words import meant, spelling
from roundkeeper.games.paper_story.breeds import Breed, merged
from roundkeeper.games.paper_story.budgets import Budgets
from roundkeeper.games.paper_story.building.catalogue import Catalogue
from roundkeeper.games.paper_story.building.equipment import (
    build_attack,
    build_gear,
    build_item,
    build_latent,
    build_star_power,
)
from roundkeeper.games.paper_story.building.quirk_text import read_all_quirks
from roundkeeper.games.paper_story.building.tech_defaults import Defaults
from roundkeeper.games.paper_story.building.techniques import Owner, build_all, keyed_apart, plain_attack
from roundkeeper.games.paper_story.edition import EDITIONS, StoryEdition
from roundkeeper.games.paper_story.lines import join_line
from roundkeeper.games.paper_story.payloads import at_half_price, wear_power_up
from roundkeeper.games.paper_story.perks import MAX_FP, MAX_HP, refresh
from roundkeeper.games.paper_story.records import (
    PLAIN_ATTACK,
    Gear,
    Library,
    Settings,
    Sheet,
    Technique,
    Trait,
)
from roundkeeper.games.paper_story.sheets import Character, Enemy, WrittenStory, read_initiative
from roundkeeper.games.paper_story.state import Fighter, Status, Story, Terrain

HP_A_HEART = FP_A_SPIRIT = 5

_CHANGEABLE = {"wounds", "knocked_out", "fp_spent", "sp", "since_rest", "items", "coins", "experience"}
"""What fights change, and nothing is built from."""
_MOST_BUILT = 256


def open_story(encounter: WrittenStory) -> Story:
    rules, catalogue = encounter.rules, encounter.shelves
    settings = Settings(
        rules.edition, rules.minimum_damage == "after-defense", bool(encounter.initiative), rules.max_rounds
    )
    story = Story(settings=settings, library=_library(encounter, catalogue), camps=alliances(encounter))
    recruits = roll_call(encounter)
    for recruit in recruits:
        who = _enlist(story, encounter, catalogue, recruit, *built(encounter, catalogue, recruit.sheet))
        if not who.hidden:
            join_line(story, who)
    for recruit in recruits:
        _start_with_statuses(story, story.fighters[recruit.id], recruit.sheet)
    for written in encounter.terrain:
        terrain = Terrain(catalogue.terrain(written.name), written.level, written.turns)
        at = find(story, written.at)
        if at is not None:
            terrain.group, terrain.spot = at.group, story.group(at.group).members.index(at.id)
        story.terrains.append(terrain)
    return story


def add_fighter(story: Story, encounter: WrittenStory, recruit: Recruit) -> Fighter:
    catalogue = encounter.shelves
    who = _enlist(story, encounter, catalogue, recruit, *built(encounter, catalogue, recruit.sheet))
    _start_with_statuses(story, who, recruit.sheet)
    return who


def find(story: Story, name: str | None) -> Fighter | None:
    """The first in sight of that name, with or without its number."""
    everyone = story.everyone()
    names = meant(name, [one for who in everyone for one in (who.name, who.base_name)]) if name else []
    named = [who for who in everyone if who.name in names or who.base_name in names]
    return named[0] if named else None


def group_names(encounter: WrittenStory) -> dict[str, str]:
    """Each group's first spelling, by `spelling`."""
    names = [PARTY, ENEMIES, *(member.group for _, _, member in encounter.members() if member.group)]
    return {spelling(name): name for name in reversed(names)}


def alliances(encounter: WrittenStory) -> dict[str, str]:
    """The camp of each allied group. A camp is named after the first of its groups."""
    names = group_names(encounter)
    order = list(
        dict.fromkeys(
            [PARTY, ENEMIES, *(names[spelling(one.group)] for _, _, one in encounter.members() if one.group)]
        )
    )
    camps: dict[str, str] = {}
    for group in encounter.groups:
        allied = [names[spelling(name)] for name in (group.name, *group.allies) if spelling(name) in names]
        merged = {camps.get(name, name) for name in allied}
        leader = min(merged, key=order.index, default="")
        camps = {name: leader if camp in merged else camp for name, camp in camps.items()} | dict.fromkeys(
            allied, leader
        )
    return camps


def bare_sheet(catalogue: Catalogue, member: Character | Enemy) -> Sheet:
    """Its numbers and Personal Traits, without what has to be built from them."""
    sheet = Sheet(attack=member.attack, defense=member.defense, quirks=read_all_quirks(member.traits))
    if isinstance(member, Enemy):
        return replace(
            sheet,
            max_hp=member.hp,
            max_fp=member.fp,
            difficulty=member.difficulty,
            resistance=member.status_resistance,
        )
    skill, niches = read_initiative(member.initiative)
    breed = Breed(catalogue, member)
    return replace(
        sheet,
        species=breed.name,
        defense=member.defense if "defense" in member.model_fields_set else breed.defense(),
        quirks=merged([*breed.quirks, *sheet.quirks]) if breed.name else sheet.quirks,
        gear=tuple(breed.gear()),
        most_sp=Budgets(catalogue, breed).sp().allowed,
        level=member.level,
        stats={name.title(): score for name, score in member.stats.model_dump().items()},
        skills={name.title(): score for name, score in member.skills.model_dump().items() if score},
        specialisations=breed.specialisations(),
        max_hp=max(1, HP_A_HEART * member.stats.heart),
        max_fp=FP_A_SPIRIT * member.stats.spirit,
        power=breed.power() if member.power is None else member.power,
        initiative_skill=skill,
        initiative_specialisations=len(niches),
        reaction="" if member.reaction == "best" else member.reaction.title(),
    )


def owner_of(encounter: WrittenStory, catalogue: Catalogue, member: Character | Enemy | None) -> Owner:
    return Owner(
        EDITIONS[encounter.rules.edition],
        Sheet() if member is None else bare_sheet(catalogue, member),
        list(catalogue.terrains),
        Breed(catalogue, member).defaults if isinstance(member, Character) else Defaults(),
    )


def built(
    encounter: WrittenStory, catalogue: Catalogue, member: Character | Enemy
) -> tuple[Sheet, list[Technique]]:
    """Building takes longer than a fight, and a simulation may open thousands with the same people."""
    written = member.model_dump_json(exclude=_CHANGEABLE, exclude_unset=True)
    key = type(member), encounter.initiative, written
    if (known := catalogue.built.get(key)) is None:
        if len(catalogue.built) >= _MOST_BUILT:
            catalogue.built.clear()
        known = catalogue.built[key] = _build_sheet(encounter, catalogue, member)
    sheet, owner = known
    counts = map(catalogue.count_items, member.items)
    return sheet, [item for name, count in counts for item in [build_item(catalogue, name, owner)] * count]


def _build_sheet(
    encounter: WrittenStory, catalogue: Catalogue, member: Character | Enemy
) -> tuple[Sheet, Owner]:
    owner = owner_of(encounter, catalogue, member)
    gear = list(owner.sheet.gear)
    if isinstance(member, Character):
        if isinstance(encounter.initiative, str) and "initiative" not in member.model_fields_set:
            owner = replace(owner, sheet=replace(owner.sheet, initiative_skill=encounter.initiative))
        techniques = [plain_attack(owner), *build_all(member.techniques, owner)]
        gear += [build_gear(catalogue, catalogue.gear[name], "Gear", owner) for name in member.gear]
        gear += _badges(catalogue, member.badges, owner)
        if "equip" in owner.edition.actions:
            wardrobe = [
                *gear[len(owner.sheet.gear) :][: len(member.gear)],
                *_all_badges(catalogue, member, owner),
            ]
            owner = replace(owner, sheet=replace(owner.sheet, wardrobe=tuple(wardrobe)))
        stars = dict.fromkeys(map(catalogue.star_powers.find, member.star_powers))
        techniques += [build_star_power(catalogue, name, owner) for name in stars]
    else:
        techniques = [build_attack(attack, owner.edition) for attack in member.attacks]
        techniques[:1] = [replace(first, key=PLAIN_ATTACK, name="Attack") for first in techniques[:1]]
    techniques = keyed_apart([*techniques, *(one for piece in gear for one in piece.techniques)])
    gear = [replace(piece, techniques=()) for piece in gear]
    latent = [build_latent(catalogue, quirk, owner) for quirk in owner.sheet.quirks if quirk.name == "Latent"]
    effects = [perk for piece in gear for perk in piece.perks]
    more_hp, more_fp = (
        sum(perk.amount for perk in effects if perk.kind == kind) for kind in (MAX_HP, MAX_FP)
    )
    sheet = replace(
        owner.sheet, max_hp=max(1, owner.sheet.max_hp + more_hp), max_fp=max(0, owner.sheet.max_fp + more_fp)
    )
    return replace(sheet, techniques=tuple(techniques), gear=tuple(gear), latent=tuple(latent)), owner


def _badges(catalogue: Catalogue, written: list[str], owner: Owner) -> list[Gear]:
    """Each copy gives its effects, and the first gives the Techniques of them all."""
    sheets = [catalogue.badges[name] for name in catalogue.badge_names(written)]
    names = [sheet.name for sheet in sheets]
    badges = [build_gear(catalogue, sheet, "Badge", owner, names.count(sheet.name)) for sheet in sheets]
    efficient = any(one.name == "Efficient" and one.tag in ("", "Badges") for one in owner.sheet.quirks)
    if efficient and owner.edition.efficient_with_badges:
        badges = [at_half_price(one) for one in badges]
    return [
        one if names.index(one.name) == place else replace(one, techniques=())
        for place, one in enumerate(badges)
    ]


def _all_badges(catalogue: Catalogue, member: Character, owner: Owner) -> list[Gear]:
    """Worn or spare. Each copy holds the Techniques that take just so many."""
    badges: list[Gear] = []
    for name in (*catalogue.badge_names(member.badges), *catalogue.badge_names(member.spare_badges)):
        sheet = catalogue.badges[name]
        earlier = [one for one in badges if one.name == sheet.name]
        badge = _badges(catalogue, [name] * (len(earlier) + 1), owner)[0]
        known = [technique.key for one in earlier for technique in one.techniques]
        badges.append(
            replace(badge, techniques=tuple(one for one in badge.techniques if one.key not in known))
        )
    return badges


def _enlist(
    story: Story,
    encounter: WrittenStory,
    catalogue: Catalogue,
    recruit: Recruit,
    sheet: Sheet,
    items: list[Technique],
) -> Fighter:
    member: Character | Enemy = recruit.sheet
    who = recruit.enlist(
        Fighter(sheet=sheet, items=list(items), coins=member.coins, experience=member.experience)
    )
    who.group = _spelt_as_before(story, encounter, member.group) if member.group else recruit.side
    who.camp = story.camps.get(who.group, who.group)
    who.hp, who.fp = max(0, sheet.max_hp - member.wounds), sheet.max_fp
    if isinstance(member, Character):
        who.fp, who.sp = max(0, who.fp - member.fp_spent), member.sp
        who.coins, tries = coins_of(catalogue, member), member.since_rest
        who.cheers, who.appeals = tries.cheers, tries.appeals
        who.first_aids, who.reworks = tries.first_aids, tries.crafts
    who.knocked_out = member.knocked_out or not who.hp
    refresh(who)
    if member.power_up and not who.knocked_out:
        owner = owner_of(encounter, catalogue, member)
        wear_power_up(who, build_gear(catalogue, catalogue.power_ups[member.power_up], "Power-Up", owner))
    who.aloft = who.can_rise() and member.aloft is not False and not who.knocked_out
    spare = [technique for piece in sheet.wardrobe for technique in piece.techniques]
    _stock_terrains(story, catalogue, [*who.techniques(), *sheet.latent, *spare], items)
    story.fighters[who.id] = who
    return who


def coins_of(catalogue: Catalogue, member: Character) -> int:
    return member.coins if "coins" in member.model_fields_set else Breed(catalogue, member).starting_coins()


def _spelt_as_before(story: Story, encounter: WrittenStory, group: str) -> str:
    for other in story.fighters.values():
        if spelling(other.group) == spelling(group):
            return other.group
    return group_names(encounter).get(spelling(group), group)


def _start_with_statuses(story: Story, who: Fighter, member: Character | Enemy) -> None:
    for written in [] if who.knocked_out else member.statuses:
        source = find(story, written.source) or next(iter(story.foes(who)), None)
        who.statuses.append(Status(written.dose(), written.level, written.turns, source.id if source else ""))


def _library(encounter: WrittenStory, catalogue: Catalogue) -> Library:
    """The encounter's own things, for the GM to hand out in mid-fight."""
    own, owner = encounter.catalogue, owner_of(encounter, catalogue, None)
    names = [one.name for one in own.items] + [one.name for one in own.power_ups]
    items = {name: build_item(catalogue, name, owner) for name in names}
    story = Story(library=Library(items, {one.name: catalogue.terrain(one.name) for one in own.terrains}))
    _stock_terrains(story, catalogue, [], list(items.values()))
    return story.library


def _terrains_in(edition: StoryEdition, traits: tuple[Trait, ...]) -> list[str]:
    inner = [name for trait in traits for slot in trait.slots for name in _terrains_in(edition, slot)]
    return inner + [
        word for trait in traits if edition[trait.name].takes == "terrain" for word in trait.words
    ]


def _stock_terrains(
    story: Story, catalogue: Catalogue, techniques: list[Technique], items: list[Technique]
) -> None:
    """The state keeps each kind of Terrain that somebody could lay."""
    payloads = [item.plan.payload for item in (*items, *techniques) if item.plan.payload is not None]
    granted = [
        one for payload in payloads if payload.power_up is not None for one in payload.power_up.techniques
    ]
    plans = [plan for one in (*techniques, *granted) for plan in (one.plan, *one.faces) if plan is not None]
    granted += [minion.sheet.techniques[0] for plan in plans for minion in plan.minions if minion.sheet]
    names = [
        name
        for technique in (*techniques, *granted)
        for name in _terrains_in(catalogue.edition, technique.written)
    ]
    if names:
        kinds = {name: catalogue.terrain(name) for name in names}
        story.library = replace(story.library, terrains=story.library.terrains | kinds)


def bundled_library(edition: str) -> Library:
    """Every bundled Item and Terrain, for the GM to hand out. No state holds it."""
    catalogue = Catalogue(EDITIONS[edition])
    owner = Owner(catalogue.edition, Sheet(), list(catalogue.terrains))
    parts = {name for item in catalogue.offered("items") for name in item.parts()}
    names = [name for name, item in catalogue.items.items() if item.listed or name not in parts]
    items = {name: build_item(catalogue, name, owner) for name in names}
    return Library(items, {name: catalogue.terrain(name) for name in catalogue.terrains})
