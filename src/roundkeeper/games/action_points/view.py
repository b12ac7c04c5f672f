"""A fight as one seat may see it."""

from roundkeeper.engine.phase_table import ap_track, stat_track, tone_of, view_turn
from roundkeeper.engine.views import (
    Badge,
    Card,
    Fact,
    Tone,
    Track,
    View,
    Viewer,
    card,
)
from roundkeeper.games.action_points.catalogue import ARMOR, ATTACK, DEFENSE, SCORES, STATS, Adjustment
from roundkeeper.games.action_points.dice import Roll
from roundkeeper.games.action_points.explain import describe_weapon
from roundkeeper.games.action_points.health import is_in_danger
from roundkeeper.games.action_points.reset import ap_roll
from roundkeeper.games.action_points.state import Battle, Fighter


def view_fight(fight: Battle, viewer: Viewer) -> View:
    return view_turn(fight, viewer, lambda who: _card(fight, fight.fighters[who], viewer))


def _card(fight: Battle, fighter: Fighter, viewer: Viewer) -> Card:
    known = viewer.knows(fighter)
    badges = _badges(fighter, known)
    if not known:
        return card(fighter, [], badges, [Fact("Weapon", fighter.weapon.name)])
    ap = ap_roll(fight, fighter)
    return card(fighter, _tracks(fighter, ap), badges, _sheet(fight, fighter, ap))


def _tracks(fighter: Fighter, ap: Roll) -> list[Track]:
    tone: Tone = "bad" if is_in_danger(fighter) else "plain"
    return [
        Track("health", "Health", fighter.health, "bar", high=fighter.sheet.health, tone=tone),
        ap_track(fighter, ap.highest()),
        *(stat_track(fighter, stat, STATS[stat]) for stat in (ATTACK, DEFENSE)),
    ]


def _badges(fighter: Fighter, known: bool) -> list[Badge]:
    if fighter.dead:
        return [Badge("Dead", "bad", "A31")]
    badges = [Badge("Down", "bad", "A31")] if fighter.down else []
    if fighter.done and not fighter.down:
        badges.append(Badge("Done", "plain", "A23"))
    for stat, amount in enumerate(fighter.until_reset):
        if amount and not (known and stat in (ATTACK, DEFENSE)):
            badges.append(Badge(f"{Adjustment(stat, amount)} until Reset", tone_of(amount), "A5"))
    for running in fighter.effects:
        effect = running.effect
        text = f"{effect.name} ({running.turns})" if known else effect.name
        badges.append(Badge(text, tone_of(effect.gain()), "A34", effect.name))
    return badges


def _score(fighter: Fighter, name: str, stat: int) -> str:
    base, modified = getattr(fighter.sheet, name), fighter.modified(stat)
    return f"{STATS[stat]} {modified}" + ("" if modified == base else f" (base {base})")


def _sheet(fight: Battle, fighter: Fighter, ap: Roll) -> list[Fact]:
    actions = []
    for action in (fight.catalogue.actions[key] for key in fighter.sheet.actions):
        left = action.per_fight - fighter.used_this_fight.get(action.counts_as, 0)
        actions.append(f"{action.name} ({left} left)" if action.per_fight else action.name)
    items = [one.item.name + (f" x{one.count}" if one.count > 1 else "") for one in fighter.items]
    facts = [
        Fact("Scores", ", ".join(_score(fighter, name, stat) for name, stat in SCORES.items())),
        Fact("AP roll", ap.describe()),
        Fact("Armor", str(max(0, fighter.track(ARMOR)))),
        Fact("Weapon", describe_weapon(fight, fighter, fighter.weapon)),
        Fact(
            "Spare weapons", ", ".join(describe_weapon(fight, fighter, one) for one in fighter.spare_weapons)
        ),
        Fact("Actions", ", ".join(actions)),
        Fact("Items", ", ".join(items)),
    ]
    return [fact for fact in facts if fact.text]
