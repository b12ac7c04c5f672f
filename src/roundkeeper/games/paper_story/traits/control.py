"""Traits that move their targets about, rob them or change the ground under them."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.options import Allotment, Amount, Option, Slot
from roundkeeper.engine.questions import Choice, Topic
from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story.checks import beats, pool
from roundkeeper.games.paper_story.contact import brush_against
from roundkeeper.games.paper_story.damage import deal, knock_down
from roundkeeper.games.paper_story.defence import is_sheltered, met_by
from roundkeeper.games.paper_story.effects import duration
from roundkeeper.games.paper_story.lines import behind, place_in, trade_places
from roundkeeper.games.paper_story.power import power_of
from roundkeeper.games.paper_story.records import Trait
from roundkeeper.games.paper_story.rolls import Roll
from roundkeeper.games.paper_story.state import Fighter, Group, Story, Terrain
from roundkeeper.games.paper_story.terms import least_successes
from roundkeeper.games.paper_story.topics import DETAIL
from roundkeeper.games.paper_story.trait_rule import ANY_NUMBER, BMT, SPREADS, TIMED, TraitRule
from roundkeeper.games.paper_story.uses import Use, blow_of

_LOOT: Final = Topic("loot", "What Snatch steals", "S42", judged=True)
_COINS: Final = Topic("coins", "Stolen Coins", "S42")
_HOLD_ON: Final = Topic("hold-on", "Holding on", "S13")
_LOOT_SIZES: Final = ("", "", "a small Item", "a large Item", "something equipped")

_LAUNCHED: Final = Event("S42", "{0} is launched into {1}.")
_PASSES_BY: Final = Event("S42", "{0} is untouched.")
_SWAPPED: Final = Event("S42", "{0} is made to trade places with {1}.")
_DIVIDED: Final = Event("S42", "Cut off as a group of their own: {0}.")
_LAID: Final = Event("S81", "{1} ({2}) covers {0}'s place for {3:turn|turns}.")
_STEALS_COINS: Final = Event("S42", "{0} snatches {2:Coin|Coins} from {1}.")
_STEALS: Final = Event("S42", "{0} snatches {2} from {1}.")
_HOLDS_ON: Final = Event("S13", "{0} holds on to everything.")


def _launch(story: Story, table: Table, use: Use, trait: Trait, targets: list[Fighter], level: int) -> None:
    for missile in [who for who in targets if who.standing()][: trait.copies]:
        for struck in behind(story, missile, same_height=True)[:level]:
            table.say(_LAUNCHED, missile, struck)
            if not _bowls_into(story, table, use, struck):
                continue
            brush_against(story, table, struck, missile)
            brush_against(story, table, missile, struck)
            if struck.has("Contact") or not missile.standing():
                break
        knock_down(story, table, missile, sum([hit.dealt for hit in use.hits if hit.target == missile.id]))


def _bowls_into(story: Story, table: Table, use: Use, struck: Fighter) -> bool:
    """Gives whether they collide."""
    user = story.fighters[use.user]
    if is_sheltered(user, use, struck):
        table.say(_PASSES_BY, struck)
        return False
    if use.plan.harmless:
        return True
    hit = met_by(story, table, use, struck, [power_of(story, user, use.plan)])
    if hit.dodged:
        table.say(_PASSES_BY, struck)
        return False
    hit.touches = False
    dealt = deal(story, table, user, struck, hit.raws[0], blow_of(use, hit), hit.blocks[0])
    if dealt:
        knock_down(story, table, struck, dealt)
    return True


def _swap(story: Story, table: Table, use: Use, trait: Trait, targets: list[Fighter], level: int) -> None:
    moved: list[str] = []
    for who in [who for who in targets if who.standing()]:
        line = story.line(who)
        here = place_in(line, who)
        near = [
            one
            for one in line[max(0, here - level) : here + level + 1]
            if one is not who and one.id not in moved
        ]
        if near and who.id not in moved:
            # Furthest back first, which is what bots choose.
            options = [Option("with", "Swap with", "S42", other.id, other.name) for other in reversed(near)]
            move = table.ask(Choice(story.fighters[use.user], DETAIL, f"Where does {who.name} go?", options))
            trade_places(story, who, story.fighters[move.target])
            table.say(_SWAPPED, who, story.fighters[move.target])
            moved += [who.id, move.target]


def _divide(story: Story, table: Table, use: Use, trait: Trait, targets: list[Fighter], level: int) -> None:
    cut = [who for who in targets if who.standing() and who.group == targets[0].group]
    if not cut:
        return
    old = story.group(cut[0].group)
    cut = [who for who in story.line(cut[0]) if any(who is other for other in cut)]
    most = min(len(cut), level)
    option = Option("divide", "Divide", "S42", amount=Amount(1, most, most, "new groups", "S42"))
    count = table.ask(Choice(story.fighters[use.user], DETAIL, "Into how many groups?", [option])).amount
    place = [group.name for group in story.groups].index(old.name)
    for part in range(count):
        members = cut[part * len(cut) // count : (part + 1) * len(cut) // count]
        new = Group(_unused_name(story, old.name), old.side, [who.id for who in members], old.name)
        new.rejoins_in_round = story.round + duration(use, trait)
        story.groups.insert(place + 1 + part, new)
        story.camps[new.name] = members[0].camp
        for who in members:
            old.members.remove(who.id)
            who.group = new.name
        table.say(_DIVIDED, members)


def _unused_name(story: Story, name: str) -> str:
    number = 2
    while any(group.name == f"{name} {number}" for group in story.groups):
        number += 1
    return f"{name} {number}"


def _terrain(story: Story, table: Table, use: Use, trait: Trait, targets: list[Fighter], level: int) -> None:
    kind, turns = story.library.terrains[trait.words[0]], duration(use, trait)
    for who in [who for who in targets if who.in_line()]:
        spot = place_in(story.line(who), who)
        story.terrains = [
            old
            for old in story.terrains
            if (old.group, old.spot) != (who.group, spot) or not old.kind.is_like(kind)
        ]
        story.terrains.append(Terrain(kind, level, turns, who.group, spot))
        table.say(_LAID, who, kind.name, level, turns)


def _snatch(story: Story, table: Table, use: Use, trait: Trait, targets: list[Fighter], level: int) -> None:
    user = story.fighters[use.user]
    victims = [who for who in targets if who is not user]
    shares = {who.id: level for who in victims}
    if len(victims) > 1:
        slots = [Slot(who.id, who.name, level) for who in victims]
        option = Option("snatch", "Snatch", "S42", allotment=Allotment(level, slots, "S42"))
        usual = option.move(shares={victims[0].id: level})
        shares = table.ask(
            Choice(user, DETAIL, "Divide the Grades among the targets.", [option], usual)
        ).shares
    for who in victims:
        grades = shares.get(who.id, 0)
        if grades and who.can_defend() and not _prises_loose(story, table, use, who, grades):
            table.say(_HOLDS_ON, who)
        elif grades:
            _steal(table, user, who, grades, use.plan.currency != "Coins")


def _prises_loose(story: Story, table: Table, use: Use, owner: Fighter, grades: int) -> bool:
    skill = max([(pool(story, owner, name), name) for name in ("Athletics", "Coordination", "Steady")])[1]
    successes = least_successes(grades)
    thief = story.fighters[use.user]
    return beats(story, table, thief, successes, use.plan.secondary_skill, owner, Roll(skill, _HOLD_ON))


def _steal(table: Table, thief: Fighter, owner: Fighter, grades: int, takes_coins: bool) -> None:
    """A Technique that is paid in Coins cannot win any back."""
    if grades > 1:
        size = _LOOT_SIZES[min(grades, len(_LOOT_SIZES) - 1)]
        held = {item.key: item for item in owner.items}
        options = [Option("coins", f"{grades}d6 Coins", "S42")] if takes_coins else []
        options += [Option("item", "An Item", "S42", key, item.name) for key, item in held.items()]
        options.append(Option("other", "Something else", "S42", text_prompt="What is stolen?"))
        move = table.ask(
            Choice(None, _LOOT, f"{thief.name} may snatch up to {size} from {owner.name}.", options)
        )
        if move.action == "item":
            owner.items.remove(held[move.target])
            thief.items.append(held[move.target])
        if move.action != "coins":
            table.say(_STEALS, thief, owner, held[move.target].name if move.target else move.text or size)
            return
    coins = sum(table.roll(thief, grades, 6, _COINS)) if takes_coins else 0
    coins = min(coins, owner.coins) if owner.is_player() else coins
    owner.coins = max(0, owner.coins - coins)
    thief.coins += coins
    table.say(_STEALS_COINS, thief, owner, coins)


RULES: Final[tuple[TraitRule, ...]] = (
    TraitRule(
        "Launch",
        2,
        "X targets each fly through one behind them for each Grade, dealing P.",
        cap=ANY_NUMBER,
        skills=("Athletics", "Bully"),
        levels=0,
        gives="launched through {0} behind",
        roles=(SPREADS,),
        secondary=_launch,
    ),
    TraitRule(
        "Swap",
        1,
        "The target trades places with another, up to X away.",
        cap=ANY_NUMBER,
        skills=(*BMT, "Coordination"),
        helpful=None,
        gives="moved up to {0} place{s}",
        secondary=_swap,
    ),
    TraitRule(
        "Divider",
        3,
        "The targets become a group of their own for each Grade, up to X, for at least X turns.",
        cap=ANY_NUMBER,
        skills=BMT,
        gives="cut off in up to {0} group{s} for {1}",
        roles=(TIMED,),
        secondary=_divide,
    ),
    TraitRule(
        "Terrain",
        3,
        "Lays a Terrain at the target's place for X turns.",
        cap=ANY_NUMBER,
        takes="terrain",
        default="Dark",
        skills=("Crafts", "Magic"),
        helpful=None,
        gives="Terrain at level {0} for {1}",
        roles=(TIMED,),
        secondary=_terrain,
    ),
    TraitRule(
        "Snatch",
        2,
        "Steals a d6 of Coins a Grade, or with more Grades an Item.",
        skills=("Bully", "Trickery"),
        levels=0,
        gives="steals {0}d6 Coins or an Item",
        secondary=_snatch,
    ),
)
