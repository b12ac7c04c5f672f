"""What it is worth to look after a friend, or oneself. Amounts are in hundredths."""

from typing import Final

from roundkeeper.games.paper_story.chances import chances_of
from roundkeeper.games.paper_story.figures import Figure
from roundkeeper.games.paper_story.knacks import Knack
from roundkeeper.games.paper_story.outlook import Outlook
from roundkeeper.games.paper_story.payloads import is_wasted_on
from roundkeeper.games.paper_story.personal_traits import is_healed_by
from roundkeeper.games.paper_story.state import Fighter
from roundkeeper.games.paper_story.statuses import ailments
from roundkeeper.games.paper_story.sways import Sway

# In percent of the HP, the damage or the rounds of attacks that are gained.
_TOPPING_UP: Final = 35
_HEALING_IN_TIME: Final = 70
"""More, for a friend who would not last the fight."""
_REVIVING: Final = 140
_BOOSTING: Final = 110
_CURING: Final = 70
_REFRESHING: Final = 50
_GUARDING: Final = 115
_TURNING_AWAY: Final = 35
"""What is left of that against foes who can pick another target."""
_STANDING_FIRM: Final = 40
"""For having the better Defense in front."""
_OUTLASTING: Final = 55
_SOARING: Final = 130

# In percent of a round of someone's attacks, for keeping them standing through this one.
_SAVING: Final = 150
_SAVING_ONESELF: Final = 70

_A_MINION: Final = 260
"""For each of its Grades and turns."""
_A_FRIEND_BACK: Final = 800
_MOST_FP_USED: Final = 800
_A_POOR_BLOCK: Final = 100
_LONGEST_SIEGE: Final = 1000


def help_worth(outlook: Outlook, knack: Knack, friend: Figure) -> int:
    who, payload = friend.who, knack.plan.payload
    if knack.revives or (payload is not None and who.quirks and is_wasted_on(payload, who)):
        return 0
    worth = 0
    if knack.heals and (
        payload is not None or not who.quirks or is_healed_by(who, knack.plan.secondary_skill)
    ):
        worth += healing_worth(outlook, friend, knack.heals)
    if knack.restores:
        worth += fp_worth(outlook, friend, knack.restores)
    if knack.cures and who.statuses:
        worth += curing_worth(outlook, friend, 100 * outlook.story.settings.max_rounds)
    guile = _BOOSTING * outlook.style.guile // 100
    for sway in knack.sways:
        if sway.good and (sway.dose.name or (who.power_up is None and who.counter is None)):
            # The turn that it is given in is gone, unless the friend has yet to act.
            turns = min(sway.new_turns(who), outlook.horizon - (100 if who.had_turn else 50))
            worth += max(0, turns) * _turn_of(outlook, friend, sway) * sway.chance // 10000 * guile // 100
    return worth


def revival_worth(outlook: Outlook, knack: Knack, who: Fighter) -> int:
    payload = knack.plan.payload
    if payload is not None and is_wasted_on(payload, who):
        return 0
    hp = min(100 * who.sheet.max_hp, 100 * who.hp + knack.heals)
    return knack.revives * (_A_FRIEND_BACK + hp * outlook.rate // 100 * _REVIVING // 100) // 100


def summoning_worth(outlook: Outlook, knack: Knack) -> int:
    if any(friend.who.minion_grade for friend in outlook.friends):
        return 0
    return knack.summons * _A_MINION // 100 * min(300, outlook.horizon) // 300 * outlook.style.guile // 100


def healing_worth(outlook: Outlook, friend: Figure, amount: int) -> int:
    """A heal is as good later as now, so it waits until the blows are about to fall."""
    gained = min(amount, 100 * friend.who.sheet.max_hp - friend.hp)
    if gained <= 0:
        return 0
    incoming = outlook.incoming(friend, friend.in_front)
    urgency = (
        _TOPPING_UP
        + _HEALING_IN_TIME * outlook.peril(friend.hp, incoming * (outlook.horizon + 50) // 100) // 100
    )
    saved = outlook.peril(friend.hp, incoming) - outlook.peril(friend.hp + gained, incoming)
    worth = gained * outlook.rate * urgency // 10000 + saved * friend.punch * _SAVING // 10000
    return worth * outlook.style.care // 100


def fp_worth(outlook: Outlook, friend: Figure, amount: int) -> int:
    """It matters only to one who has run out, and has time to spend it."""
    who, ranked = friend.who, friend.repertoire.ranked
    if not ranked or who.fp >= ranked[0].technique.cost:
        return 0
    usable = min(amount, 100 * (who.sheet.max_fp - who.fp), ranked[0].technique.cost * (outlook.horizon - 50))
    return max(0, min(usable, _MOST_FP_USED)) * friend.repertoire.an_fp * _REFRESHING // 10000


def curing_worth(outlook: Outlook, friend: Figure, turns: int) -> int:
    """Of taking so many turns off each of its bad Statuses."""
    worth = lingering = 0
    for status in ailments(friend.who):
        sway = Sway(status.dose, status.level, status.turns, 100)
        worth += min(turns, 100 * status.turns, outlook.horizon) * _turn_of(outlook, friend, sway) // 100
        lingering = max(lingering, 100 * status.level if sway.hp else 0)
    if lingering >= friend.hp and turns >= 50:
        worth += _A_FRIEND_BACK
    return worth * _CURING // 100


def _turn_of(outlook: Outlook, friend: Figure, sway: Sway) -> int:
    # A character's Attack counts twice on one Strike.
    strikes = max(friend.strikes, 2 if sway.good and friend.who.is_player() else 1)
    worth = sway.actions * friend.punch // 100 + 100 * sway.attack * strikes
    hp = sway.hp
    if sway.defense:
        attackers = len(outlook.foes) if friend.in_front or len(outlook.friends) == 1 else 0
        hp += min(100 * sway.defense * attackers, outlook.incoming(friend, friend.in_front))
    return worth + hp * outlook.rate // 100


def guarding_worth(outlook: Outlook) -> int:
    """Its Defense and Superguards count against each Strike, but foes who can will just turn elsewhere."""
    own, alone = outlook.own, len(outlook.friends) == 1
    if own.block < _A_POOR_BLOCK:
        return 0
    strikes = damage = optional = 0
    for foe in outlook.foes:
        chooses = outlook.is_free_to_choose(foe)
        comes = own is outlook.favourite() if chooses else own.in_front or foe.roams
        if comes and not foe.is_reeling:
            blow = max(0, foe.damage - 100 * foe.strikes * own.defense)
            strikes, damage = strikes + foe.strikes, damage + blow
            optional += blow if chooses or not foe.is_seen else 0
    if not strikes or not damage:
        return 0
    chances = chances_of(outlook.story, own.who, "Guard")
    spared = returned = 0
    for grade in range(1, chances.top + 1):
        chance, each = chances.exactly(grade), max(0, damage // strikes - 100 * grade)
        spared += chance * (max(0, damage - 100 * grade) - max(0, each * strikes - 100 * grade)) // 100
        returned += chance * min(strikes, 100 * grade // (each + 100))
    incoming = outlook.incoming(own, own.in_front)
    saved = 0 if alone else outlook.peril(own.hp, incoming) - outlook.peril(own.hp + spared, incoming)
    sure = 100 - (100 - _TURNING_AWAY) * optional // damage
    worth = (spared * outlook.rate // 100 + returned) * _GUARDING * sure // 10000
    return (worth + saved * own.punch * _SAVING_ONESELF // 10000) * outlook.style.care // 100


def height_worth(outlook: Outlook) -> int:
    """Of being out of some foes' reach, from when no friend on the ground is left to take their blows."""
    own, blows, screen = outlook.own, 0, 0
    for foe in outlook.foes:
        blows += 0 if foe.roams else max(0, foe.damage - 100 * foe.strikes * own.defense)
    for friend in outlook.friends:
        screen += 0 if friend is own or friend.who.aloft else friend.hp
    if not blows:
        return 0
    rounds = min(_LONGEST_SIEGE, 100 * outlook.their_hp // outlook.our_punch) - 100 * screen // blows
    return max(0, rounds) * blows // 100 * outlook.rate // 100 * _SOARING // 100


def relief_worth(outlook: Outlook, front: Figure, relief: Figure) -> int:
    """Of one friend's taking over the front of the line from another."""
    now, then = outlook.incoming(front, True), outlook.incoming(relief, True)
    spared = outlook.peril(front.hp, now) - outlook.peril(front.hp, outlook.incoming(front, False))
    risked = outlook.peril(relief.hp, then) - outlook.peril(relief.hp, outlook.incoming(relief, False))
    worth = (spared * front.punch - risked * relief.punch) * _SAVING // 10000
    worth += (now - then) * outlook.rate // 100 * outlook.horizon * _STANDING_FIRM // 10000
    lasts, would_last = 100 * front.hp // (now + 1), 100 * relief.hp // (then + 1)
    rounds = outlook.horizon + 100
    kept = _forgone(rounds, front, lasts, relief, would_last) - _forgone(
        rounds, relief, would_last, front, lasts
    )
    worth += kept * _OUTLASTING // 100
    return worth * outlook.style.care // 100


def _forgone(rounds: int, first: Figure, lasts: int, second: Figure, more: int) -> int:
    """The attacks that two will not live to make, if they hold the front in this order."""
    return (first.punch * max(0, rounds - lasts) + second.punch * max(0, rounds - lasts - more)) // 100
