"""A fight as one seat may see it."""

from collections import Counter
from dataclasses import replace

from roundkeeper.engine.phase_table import ap_track, stat_track, tone_of, view_turn
from roundkeeper.engine.views import Badge, Card, Fact, Token, Tone, Track, View, Viewer, card
from roundkeeper.games.dungeons_of_olde.actions import POOL_KEYS
from roundkeeper.games.dungeons_of_olde.arms import defense_roll
from roundkeeper.games.dungeons_of_olde.catalogue import (
    ATTACK,
    DEFENSE,
    FREE_STEPS,
    STATS,
    TRACKS,
    Adjustment,
)
from roundkeeper.games.dungeons_of_olde.checks import has_shield
from roundkeeper.games.dungeons_of_olde.edition import CLEAR, REGAIN, WORK
from roundkeeper.games.dungeons_of_olde.explain import describe_weapon, points_in_words, reactions_of
from roundkeeper.games.dungeons_of_olde.health import status
from roundkeeper.games.dungeons_of_olde.reset import ap_roll
from roundkeeper.games.dungeons_of_olde.state import PRONE, UPRIGHT, Crisis, Fighter

DYING = "Dying"
POSTURE_NAMES = ["Upright", "Kneeling", "Prone"]


def view_fight(fight: Crisis, viewer: Viewer) -> View:
    things = [Token(one.id, one.weapon.name, one.at, "object") for one in fight.dropped]
    return view_turn(fight, viewer, lambda who: _card(fight, fight.fighters[who], viewer), things)


def _card(fight: Crisis, who: Fighter, viewer: Viewer) -> Card:
    if viewer.knows(who):
        return card(who, _tracks(fight, who), _badges(who, True), _sheet(fight, who))
    worn = ", ".join(
        filter(None, [who.sheet.armor.name, "full helm" * who.sheet.helm, who.sheet.shield.name])
    )
    return card(
        who, [], _badges(who, False), [Fact("Weapon", who.weapon.name), *[Fact("Wears", worn)] * bool(worn)]
    )


def _tracks(fight: Crisis, who: Fighter) -> list[Track]:
    edition = fight.edition()
    steps = {part: step for step, (_, parts) in enumerate(edition.reset, 1) for part in parts}
    tone: Tone = "bad" if who.is_bloodied() else "plain"
    tracks = [
        Track("hp", "HP", who.hp, "bar", high=who.sheet.hp, tone=tone, step=steps[WORK]),
        replace(ap_track(who, ap_roll(fight, who).top()), step=len(edition.reset) + 1),
        *(replace(stat_track(who, stat, TRACKS[stat]), step=steps[CLEAR]) for stat in (ATTACK, DEFENSE)),
    ]
    for pool in sorted({fight.catalogue.deeds[spell].pool for spell in who.sheet.spells}):
        left, most = who.power[pool], who.most_power()[pool]
        tracks.append(
            Track(POOL_KEYS[pool], edition.pools[pool], left, "bar", high=most, step=steps.get(REGAIN, 0))
        )
    return tracks


def _badges(who: Fighter, known: bool) -> list[Badge]:
    if who.dead:
        return [Badge("Dead", "bad", "D44")]
    badges = []
    if who.down:
        badges.append(
            Badge(DYING, "bad", "D45", DYING) if who.dying else Badge("Incapacitated", "bad", "D44")
        )
    else:
        posture = POSTURE_NAMES[who.posture]
        badges += [Badge(status(who), "bad", "D44")] * (known and who.is_bloodied())
        badges += [Badge(posture, "bad" if who.posture == PRONE else "plain", "D48", posture)] * (
            who.posture != UPRIGHT
        )
        badges += [Badge("Done", "plain", "D18")] * who.done
        badges += [Badge("Not reset", "plain", "D43")] * (who.weapon.name in who.unloaded)
    for stat, amount in enumerate(who.until_reset):
        if amount and not (known and stat in (ATTACK, DEFENSE)):
            badges.append(Badge(f"{Adjustment(stat, amount)} until Reset", tone_of(amount), "D2"))
    for running in who.effects:
        effect = running.effect
        left = (
            f" ({running.turns})" if running.turns else f" (CR {running.challenge})" * bool(running.challenge)
        )
        badges.append(Badge(effect.name + left * known, tone_of(effect.gain()), "D48", effect.name))
    return badges


def _stat(who: Fighter, name: str, stat: int) -> str:
    base, modified = getattr(who.sheet, name), who.modified(stat)
    return f"{TRACKS[stat]} {modified}" + ("" if modified == base else f" (base {base})")


def _times(text: str, count: int) -> str:
    return f"{text} x{count}" if count > 1 else text


def _sheet(fight: Crisis, who: Fighter) -> list[Fact]:
    sheet = who.sheet
    spares = Counter(describe_weapon(fight, who, weapon) for weapon in who.spare_weapons)
    armor = [f"{sheet.armor.name} ({sheet.armor.rating})"] * bool(sheet.armor.name) + [
        "full helm"
    ] * sheet.helm
    shield = f"{sheet.shield.name} ({f'{sheet.shield.rating:+}' if has_shield(who) else 'slung'})"
    facts = [
        Fact("Character Points", points_in_words(who)),
        Fact("Stats", ", ".join(_stat(who, name, stat) for name, stat in STATS.items())),
        Fact("Weapon", describe_weapon(fight, who, who.weapon)),
        Fact("Spare weapons", ", ".join(_times(*spare) for spare in spares.items())),
        Fact("Ammunition", str(who.ammunition) * fight.settings.count_ammunition),
        Fact("Defense roll", ("CR " * who.is_helpless()) + defense_roll(fight, who, False).describe()),
        Fact("Armor", ", ".join(armor)),
        Fact("Shield", shield * bool(sheet.shield.name)),
        Fact("AP roll", ap_roll(fight, who).describe()),
        Fact("Free Steps", str(max(0, who.track(FREE_STEPS)))),
        Fact("Reflexes", ", ".join(reactions_of(fight, who))),
        Fact(
            "Skills",
            ", ".join(f"{skill} {bonus:+}" if bonus else skill for skill, bonus in sheet.skills.items()),
        ),
        Fact("Spells", ", ".join(fight.catalogue.deeds[spell].name for spell in sheet.spells)),
        Fact("Items", ", ".join(_times(one.item.name, one.count) for one in who.items)),
    ]
    return [fact for fact in facts if fact.text]
