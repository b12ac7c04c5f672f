"""A fight as one seat may see it."""

from roundkeeper.engine.views import (
    Badge,
    Card,
    Fact,
    Place,
    SquareBoard,
    Token,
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

_SHORTEST_SCALE = 3


def view_fight(fight: Battle, viewer: Viewer) -> View:
    seen = [fighter for fighter in fight.fighters.values() if viewer.sees(fighter)]
    grid, board = fight.grid, None
    if grid is not None:
        # Those who stand come last, to be drawn over anyone who lies in the same square.
        tokens = [Token(one.id, one.name, one.at) for one in sorted(seen, key=Fighter.standing)]
        board = SquareBoard(grid.width, grid.height, list(grid.walls.values()), tokens)
    return View(_phase(fight), [_card(fight, one, viewer) for one in seen], _order(fight, viewer), board)


def _phase(fight: Battle) -> str:
    if not fight.round:
        return "The opening AP roll"
    if fight.awaiting_ap and not fight.outcome:
        return f"Turn {fight.round}, Reset Phase"
    return f"Turn {fight.round}, Round {max(1, fight.action_round)}"


def _tone(amount: int) -> Tone:
    return "good" if amount > 0 else "bad" if amount < 0 else "plain"


def _card(fight: Battle, fighter: Fighter, viewer: Viewer) -> Card:
    known = viewer.knows(fighter)
    badges = _badges(fighter, known)
    if not known:
        return card(fighter, [], badges, [Fact("Weapon", fighter.weapon.name)])
    ap = ap_roll(fight, fighter)
    return card(fighter, _tracks(fighter, ap), badges, _sheet(fight, fighter, ap))


def _tracks(fighter: Fighter, ap: Roll) -> list[Track]:
    green = fighter.free_steps_green
    tracks = [
        Track(
            "health",
            "Health",
            fighter.health,
            "bar",
            high=fighter.sheet.health,
            tone="bad" if is_in_danger(fighter) else "plain",
        ),
        Track(
            "ap",
            "AP",
            fighter.ap,
            "counter",
            high=max(fighter.ap, ap.highest(), 1),
            text=f"{fighter.ap}, Free Steps {'green' if green else 'red'}",
            tone="good" if green else "bad",
        ),
    ]
    for stat in (ATTACK, DEFENSE):
        value, name = fighter.track(stat), STATS[stat]
        end, tone = max(_SHORTEST_SCALE, abs(value)), _tone(fighter.until_reset[stat])
        tracks.append(
            Track(name.lower(), name, value, "counter", -end, end, f"{value:+}" if value else "0", tone)
        )
    return tracks


def _badges(fighter: Fighter, known: bool) -> list[Badge]:
    if fighter.dead:
        return [Badge("Dead", "bad", "A31")]
    badges = [Badge("Down", "bad", "A31")] if fighter.down else []
    if fighter.done and not fighter.down:
        badges.append(Badge("Done", "plain", "A23"))
    for stat, amount in enumerate(fighter.until_reset):
        if amount and not (known and stat in (ATTACK, DEFENSE)):
            badges.append(Badge(f"{Adjustment(stat, amount)} until Reset", _tone(amount), "A5"))
    for running in fighter.effects:
        effect = running.effect
        text = f"{effect.name} ({running.turns})" if known else effect.name
        badges.append(Badge(text, _tone(effect.gain()), "A34", effect.name))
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


def _order(fight: Battle, viewer: Viewer) -> list[Place]:
    def note(one: str) -> str:
        return f"{fight.fighters[one].ap} AP" if viewer.knows(fight.fighters[one]) else ""

    places = [
        *(Place(one, "done", note(one)) for one in fight.have_gone),
        *(Place(one, "now", note(one)) for one in [fight.current] if one),
        *(Place(one, "waiting", note(one)) for one in fight.yet_to_go),
    ]
    return [] if fight.outcome else [place for place in places if fight.fighters[place.id].standing()]
