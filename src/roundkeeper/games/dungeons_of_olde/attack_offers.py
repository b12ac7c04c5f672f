"""Attacks as options, each with its cost or the reason why not. None gives away an enemy's numbers."""

from typing import Final

from roundkeeper.engine.moves import Refusal
from roundkeeper.engine.options import Option
from roundkeeper.engine.squares import apart, square_name
from roundkeeper.engine.words import counted
from roundkeeper.games.dungeons_of_olde.arms import attack_roll, penalty_from, shot, style_bonus, usual_use
from roundkeeper.games.dungeons_of_olde.attacks import Way, ways_to_strike
from roundkeeper.games.dungeons_of_olde.budget import is_only_action, price_in_words, refusal, suits
from roundkeeper.games.dungeons_of_olde.edition import RUNNING, Act
from roundkeeper.games.dungeons_of_olde.editions import PLAIN_ATTACK
from roundkeeper.games.dungeons_of_olde.hands import resetting
from roundkeeper.games.dungeons_of_olde.paths import in_reach
from roundkeeper.games.dungeons_of_olde.state import Crisis, Fighter

BACK: Final = "back"


def attack_options(fight: Crisis, who: Fighter) -> list[Option]:
    foes = [one for one in fight.fighters.values() if one.side != who.side and one.in_play()]
    foes.sort(key=lambda foe: foe.down)
    ways = [ways_to_strike(fight, who, foe) for foe in foes]
    use, throw = usual_use(fight, who), shot(fight, who)
    styles = {
        style.key: style for style in fight.edition().attacks if throw is not None and suits(style, throw)
    }
    styles |= {style.key: style for style in fight.edition().attacks if suits(style, use)}
    listed = dict.fromkeys([style.key for style in fight.edition().attacks if style.key in styles])
    return [
        _option(fight, who, styles[key], foe, ways[index]) for key in listed for index, foe in enumerate(foes)
    ]


def _option(fight: Crisis, who: Fighter, style: Act, foe: Fighter, ways: list[Way]) -> Option:
    """If it takes more than Free Steps it leads to `way_options`. So does a plain attack that is too dear."""
    option = Option(
        style.key, style.label, style.rule, foe.id, foe.name, "Attack", price_in_words(who, style)
    )
    option.aliases = ["attack", "hit", "shoot", "strike"] if style.key == PLAIN_ATTACK else []
    own = [way for way in ways if way.style.key == style.key]
    plain = [way for way in own if way.is_plain(who)]
    if plain:
        option.cost = _cost(who, plain[0])
        option.note = ", ".join(
            filter(None, [_approach(fight, who, plain[0]), _outlook(fight, who, foe, plain[0])])
        )
        option.note += f", Defense {plain[0].defense()}" if plain[0].defense() else ""
    elif own or (ways and style.key == PLAIN_ATTACK):
        option.cost = f"from {min([way.cost for way in own or ways])} AP"
        option.note = f"choose how: {counted(len(ways), 'way')} to strike"
    else:
        option.refusal = refusal(fight, who, style) or _out_of_reach(fight, who, foe)
    return option


def _out_of_reach(fight: Crisis, who: Fighter, foe: Fighter) -> Refusal:
    reach, gap = usual_use(fight, who).reach, apart(who.at, foe.at, who.span, foe.span)
    if resetting(fight, who) is not None and in_reach(fight, who.at, foe.at, reach, who.span, foe.span):
        return Refusal("D43", f"The {who.weapon.name} must be reset first.")
    if gap <= reach and not in_reach(fight, who.at, foe.at, reach, who.span, foe.span):
        return Refusal("D41", f"Walls hide {foe.name}: it is too far to move into sight and attack.")
    reason = f"{foe.name} is {counted(gap, 'square')} away: too far to move and make this attack."
    return Refusal(fight.edition().joining_rule, reason)


def _cost(who: Fighter, way: Way) -> str:
    return f"{way.cost} AP" + ", Only" * is_only_action(who, way.style)


def _approach(fight: Crisis, who: Fighter, way: Way) -> str:
    paid = len(way.path) - way.free
    parts = [counted(way.free, "Free Step")] * (way.free > 0)
    parts += [f"{'Run' if way.gait == RUNNING else 'Step'} {paid}"] * (paid > 0)
    parts += ["Reset"] * (way.use.reset_brawn > 0 and resetting(fight, who) is not None)
    return ", ".join(parts)


def _outlook(fight: Crisis, who: Fighter, foe: Fighter, way: Way) -> str:
    at = way.path[-1] if way.path else who.at
    bonus = style_bonus(fight, way.style) - penalty_from(fight, who, at, way.use, foe)
    parts = [f"from {square_name(at)}"] * bool(way.path) + ["it is down"] * foe.down
    parts.append(attack_roll(fight, who, way.use, bonus).describe())
    return ", ".join(parts + [f"damage {way.style.damage:+}"] * bool(way.style.damage))


def way_key(who: Fighter, way: Way) -> str:
    manner = "throw-" if way.throws(who) else "run-" if way.gait == RUNNING else "step-" if way.gait else ""
    return manner + way.style.key


def way_options(fight: Crisis, who: Fighter, foe: Fighter, ways: list[Way]) -> list[Option]:
    options = []
    for way in ways:
        first = "Throw" if way.throws(who) else _approach(fight, who, way)
        cost = _cost(who, way) + (f", Defense {way.defense()}" if way.defense() else "")
        label = f"{first} + {way.style.label}" if first else way.style.label
        note = _outlook(fight, who, foe, way)
        option = Option(way_key(who, way), label, way.style.rule, kind="Attack", cost=cost, note=note)
        option.way_of = way.style.key
        options.append(option)
    return [*options, Option(BACK, "Think again", "D16", aliases=["no", "cancel"])]
