"""A Paper Story fight as one seat may see it."""

from roundkeeper.engine.state import ENEMIES, PARTY
from roundkeeper.engine.views import (
    Badge,
    Card,
    Fact,
    Line,
    LineBoard,
    Place,
    Tone,
    Track,
    View,
    Viewer,
    card,
)
from roundkeeper.engine.words import counted
from roundkeeper.games.paper_story import terms
from roundkeeper.games.paper_story.edition import edition_of
from roundkeeper.games.paper_story.revised.tattle import learned
from roundkeeper.games.paper_story.sheet_view import sheet_facts
from roundkeeper.games.paper_story.spells import ENCHANTMENTS
from roundkeeper.games.paper_story.state import INITIATIVE, SURPRISE, Fighter, Status, Story, Terrain
from roundkeeper.games.paper_story.statuses import dose_name, status_name
from roundkeeper.games.paper_story.uses import Use

_LINE_NAMES = {PARTY: "Party", ENEMIES: "Enemies"}
_CLOCK_RULES = {
    terms.EXHAUSTED: "S44",
    terms.COOLING: "S44",
    terms.COUNTERING: "S42",
    terms.FLIPPED: "S71",
    terms.SUMMONED: "S43",
    terms.AFFECTED: "S77",
    terms.CURSED: "S59",
}


def view_story(story: Story, viewer: Viewer) -> View:
    in_line = story.everyone()
    elsewhere = [who for who in story.fighters.values() if viewer.sees(who) and not who.in_line()]
    lines = [
        Line(
            _LINE_NAMES.get(group.name, group.name),
            group.side,
            list(group.members),
            [one for one in group.members if story.fighters[one].aloft],
        )
        for group in story.groups
        if group.members
    ]
    facts = [_terrain(story, terrain, viewer) for terrain in story.terrains]
    facts += [_coming(story, use, "Declared", "") for use in story.declared]
    facts += [_coming(story, use, "Delayed", f", at the end of round {use.due}") for use in story.delayed]
    facts += [Fact("Improvised", f"{one.name}, at {terms.grade_name(one.size)}") for one in story.improvised]
    return View(
        phase=_phase(story),
        cards=[_card(story, who, viewer) for who in (*in_line, *elsewhere)],
        order=[] if story.outcome else _order(story),
        board=LineBoard(lines),
        facts=[] if story.outcome else facts,
    )


def _phase(story: Story) -> str:
    if story.stage in (INITIATIVE, SURPRISE):
        return "Initiative" if story.stage == INITIATIVE else "Surprise Round"
    return f"Round {story.round}"


def _order(story: Story) -> list[Place]:
    now = [story.current] if story.current and story.choosing else []
    standing = [who for who in story.everyone() if who.standing() and who.id not in now]
    places = [Place(who.id, "done") for who in standing if who.had_turn and who.id not in story.next_up]
    places += [Place(one, "now") for one in now if story.fighters[one].standing()]
    note = "First Strike" if story.stage == SURPRISE else "extra turn"
    places += [Place(one, "waiting", note) for one in story.next_up if story.fighters[one].standing()]
    if story.stage == SURPRISE:
        return [place for place in places if place.progress != "done"]
    return places + [Place(who.id, "waiting") for who in standing if not who.had_turn]


def _terrain(story: Story, terrain: Terrain, viewer: Viewer) -> Fact:
    parts = [f"{terrain.kind.name} ({terrain.level})"]
    if terrain.group:
        parts.append(f"at place {terrain.spot + 1} of {_LINE_NAMES.get(terrain.group, terrain.group)}")
    if terrain.turns:
        parts.append(f"for {counted(terrain.turns, 'round')}")
    advice = f". For you to judge: {terrain.kind.text}" if viewer.gm and terrain.kind.text else ""
    return Fact("Terrain", " ".join(parts) + advice)


def _coming(story: Story, use: Use, label: str, when: str) -> Fact:
    targets = [story.fighters[hit.target].name for hit in use.hits if story.fighters[hit.target].present()]
    return Fact(
        label, f"{story.fighters[use.user].name}'s {use.plan.name} on {', '.join(targets) or 'nobody'}{when}"
    )


def _card(story: Story, who: Fighter, viewer: Viewer) -> Card:
    known = viewer.knows(who)
    badges = _badges(story, who, known)
    if not (known or who.tattled):
        taken = [Track("damage", "Damage taken", who.damage_taken)] if who.damage_taken else []
        return card(who, taken, badges, [])
    tone: Tone = "bad" if who.hp * 3 <= who.sheet.max_hp else "plain"
    tracks = [Track("hp", "HP", who.hp, "bar", high=who.sheet.max_hp, tone=tone)]
    if not known:
        return card(who, tracks, badges, [Fact(label, text) for label, text in learned(story, who)])
    if who.sheet.max_fp:
        tracks.append(Track("fp", "FP", who.fp, "bar", high=who.sheet.max_fp))
    if who.is_player():
        tracks.append(Track("sp", "SP", who.sp, "bar", high=who.sheet.most_sp))
    return card(who, tracks, badges, sheet_facts(story, who))


def _status_badge(status: Status) -> Badge:
    name = status.dose.name
    bad = status.dose.is_bad() or name in (terms.EXHAUSTED, terms.FLIPPED)
    tone: Tone = "bad" if bad else "plain" if name in (terms.COOLING, terms.SUMMONED) else "good"
    text = f"{status_name(status)}, {counted(status.turns, 'turn')}"
    return Badge(text, tone, _CLOCK_RULES.get(name, "S67"), effect_name(status))


def effect_name(status: Status) -> str:
    """The name under which the GM ends it."""
    dose = status.dose
    specific = dose.name in (terms.BOOSTED, terms.WEAKENED, terms.CURSED) and " " not in dose.about
    enchanted = dose.name == terms.AFFECTED and dose.about in ENCHANTMENTS
    return dose_name(dose) if specific or enchanted else dose.name


def _badges(story: Story, who: Fighter, known: bool) -> list[Badge]:
    marks = [
        who.knocked_out and Badge("Knocked out", "bad", "S60", "Knocked out"),
        who.fled and Badge("Fled", "plain", "S54", "Fled"),
        who.aloft and Badge("Flying" if who.has("Fly") else "Elevated", "plain", "S30", "Aloft"),
        who.has("Hover") and who.standing() and Badge("Hovering", "plain", "S69"),
        who.guard_defense
        and Badge(f"{'Defending' if who.braced else 'Guarding'} +{who.guard_defense}", "good", "S48"),
        who.block and Badge(f"{who.block} {edition_of(story).block_name} left", "good", "S47"),
        (who.helpers or who.lent_nudges) and Badge("Assisted", "good", "S10"),
        who.mirages and Badge(counted(who.mirages, "mirage"), "good", "S162"),
        who.drips and Badge("Drip-fed", "plain", "S117"),
        who.readied and Badge(f"Ready: {', '.join(who.readied).replace('-', ' ')}", "plain", "S27"),
        who.power_up and Badge(who.power_up.name, "good", "S78", "Power-Up"),
    ]
    statuses = [
        _status_badge(status) for status in who.statuses if known or status.dose.name != terms.COOLING
    ]
    return [mark for mark in marks if isinstance(mark, Badge)] + statuses
