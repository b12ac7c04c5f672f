"""The answers that the rules' questions suggest. Nothing here is a rule: any legal answer would do."""

from typing import Final

from roundkeeper.engine.moves import Move
from roundkeeper.engine.options import Option
from roundkeeper.games.paper_story.chances import chances_of
from roundkeeper.games.paper_story.checks import pool
from roundkeeper.games.paper_story.perks import DODGE_THEN_BLOCK, bonus
from roundkeeper.games.paper_story.personal_traits import weakness
from roundkeeper.games.paper_story.records import RANGED, Payload, Plan
from roundkeeper.games.paper_story.rolls import Roll
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.styles import Style
from roundkeeper.games.paper_story.terms import GREAT
from roundkeeper.games.paper_story.threats import Threat

_GUARD: Final = Move("guard")
_DODGE: Final = Move("dodge")
_BANK: Final = Move("bank")
_WORTH_OF_A_FLIP: Final = 4


def aim_of_part(user: Fighter, plan: Plan, people: list[Fighter], main: str) -> Fighter:
    """Harm goes where the main part's does, and help to whoever is worst hurt."""
    if plan.hostile():
        return next((who for who in people if who.id == main), people[0])
    friends = [who for who in people if who.camp == user.camp] or people
    return min(friends, key=lambda who: who.hp - who.sheet.max_hp)


def guard_or_dodge(story: Story, who: Fighter, threats: list[Threat]) -> Move:
    if who.sheet.reaction:
        return _DODGE if who.sheet.reaction == "Dodge" else _GUARD
    if who.perks and bonus(story, who, DODGE_THEN_BLOCK):
        return _DODGE
    if pool(story, who, "Trickery", "Dodge") + who.mirages <= max(1, pool(story, who, "Guard")):
        return _GUARD
    dodge, block = chances_of(story, who, "Trickery", "Dodge", who.mirages), chances_of(story, who, "Guard")
    harms = sorted([one.damage for one in threats if not one.use.plan.homing], reverse=True)
    total = sum(threat.damage for threat in threats)
    dodged = sum(dodge.at_least(GREAT + place) * harm for place, harm in enumerate(harms))
    blocked = sum(block.at_least(point + 1) for point in range(min(total + 1, block.top)))
    if total >= who.hp and harms and total - harms[0] < who.hp:  # Whichever is likelier to leave it standing.
        dodged, blocked = dodge.at_least(GREAT), block.at_least(total - who.hp + 1)
    return _DODGE if dodged > blocked else _GUARD


def _beyond_block(threat: Threat) -> int:
    """What only a Superguard would prevent."""
    plan, raws, worth = threat.use.plan, threat.hit.raws, 0
    weak = weakness(threat.target, plan.blow)
    if weak is not None:
        worth = weak.amount + len(weak.doses) + _WORTH_OF_A_FLIP * len(weak.riders)
    if plan.reach != RANGED:
        worth += sum(raws[later] for later in range(threat.place + 1, len(raws)))
    return worth


def _ails(threat: Threat) -> bool:
    plan = threat.use.plan
    return plan.has_secondary or (plan.payload is not None and bool(plan.payload.doses))


def most_harmful(bundles: list[list[Threat]]) -> list[int]:
    """Their places, worst first."""
    harm = [sum([one.damage + _beyond_block(one) + int(_ails(one)) for one in bundle]) for bundle in bundles]
    return sorted(range(len(harm)), key=lambda index: -harm[index])


def _is_worth_a_superguard(threat: Threat, spare_hp: int) -> bool:
    """Its last point could have saved 1 HP. A ranged Strike is thrown back whole."""
    returned = threat.hit.raws[threat.place] if threat.hit.raws and threat.use.plan.reach == RANGED else 0
    return _beyond_block(threat) + (returned if spare_hp != 1 else 0) > 1


def spread_block(threats: list[Threat], left: int) -> list[int]:
    """Superguards that do more than they cost, then what carries a Status, then the rest."""
    if len(threats) == 1:
        return [min(left, threats[0].damage + 1)]
    put, spare_hp = [0] * len(threats), threats[0].target.hp + left
    for threat in threats:
        spare_hp -= threat.damage
    for sweep in range(4):
        for index, threat in enumerate(threats):
            wanted = threat.damage + int(sweep in (0, 3) or not threat.damage) - put[index]
            if sweep == 2:
                wanted = min(left, threat.damage - put[index])
            if 0 < wanted <= left and (
                _is_worth_a_superguard(threat, spare_hp) if sweep == 0 else sweep > 1 or _ails(threat)
            ):
                put[index] += wanted
                left -= wanted
                spare_hp -= int(put[index] > threat.damage)
    return put


def exceptional(
    who: Fighter, plan: Plan, roll: Roll, strikes: int, on_statuses: Move | None, style: Style
) -> Move:
    """Bank what can be banked, unless the style wants damage now, and spend what would be lost."""
    if roll.earned <= room_to_bank(who, roll) and (style.banks_sp or not strikes):
        return _BANK
    if strikes:
        return Move("damage", "1")
    return on_statuses if on_statuses is not None and plan.has_secondary else _BANK


def room_to_bank(who: Fighter, roll: Roll) -> int:
    return who.sheet.most_sp - who.sp if roll.banks and not roll.sp_spent else 0


def takes_as_fp(who: Fighter, face: int) -> bool:
    """Whether a die of Second Wind does more good as FP."""
    return min(face, who.sheet.max_hp - who.hp) < min(face, who.sheet.max_fp - who.fp)


def best_strikers(able: list[Fighter]) -> list[Fighter]:
    """Higher Grades first, and then the front of the line."""
    return sorted(able, key=lambda who: -who.initiative)


def item_points(points: int, payload: Payload) -> dict[str, int]:
    """Of an Aim roll: no backfire, or else keep the Item, and the rest on what it does."""
    shares = {"safe": 1} if points < GREAT else {"keep": 2}
    spare = points - sum(shares.values())
    if spare and (payload.strikes or payload.doses):
        shares["damage" if payload.strikes else "turns"] = spare
    return shares


def item_purchase(options: list[Option]) -> Move:
    for action in ("safe", "keep", "damage", "more", "turn", "done"):
        for option in options:
            if option.action == action:
                return option.move()
    return options[0].move()


def wind_as_hp(who: Fighter, total: int) -> int:
    """HP comes first."""
    return min(total, who.sheet.max_hp - who.hp)


def tattle_shares(foes: list[Fighter], most: int) -> dict[str, int]:
    """All on the frontmost of whom least is known."""
    return {min(foes, key=lambda foe: foe.tattled).id: most} if foes else {}
