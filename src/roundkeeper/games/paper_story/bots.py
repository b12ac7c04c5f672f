"""The default bot, the same for both sides. It acts only on what its side may know.

Each thing that it could do is weighed in hundredths of a point of damage to the foes, less what it costs.
"""

from typing import Final

from mypy_extensions import mypyc_attr

from roundkeeper.engine.moves import Move
from roundkeeper.engine.state import PARTY
from roundkeeper.games.paper_story import aid, last_resorts
from roundkeeper.games.paper_story.chances import chances_of
from roundkeeper.games.paper_story.costs import COINS_AN_FP, use_refusal
from roundkeeper.games.paper_story.figures import Figure
from roundkeeper.games.paper_story.knacks import Knack
from roundkeeper.games.paper_story.lines import reach_refusal
from roundkeeper.games.paper_story.marks import Mark
from roundkeeper.games.paper_story.outlook import Outlook
from roundkeeper.games.paper_story.perks import FREE_SWAP, bonus
from roundkeeper.games.paper_story.personal_traits import healing_skill, is_healed_by
from roundkeeper.games.paper_story.records import OTHER_ALLY, RANGED
from roundkeeper.games.paper_story.state import SURPRISE, Fighter, Story
from roundkeeper.games.paper_story.styles import USUAL, Style
from roundkeeper.games.paper_story.techniques import find_targets
from roundkeeper.games.paper_story.terms import SP_USE
from roundkeeper.games.paper_story.uses import Use

_WAIT: Final = Move("wait")
_STEADY: Final = Move("steady")
_FLEE: Final = Move("flee")

_USING_UP_AN_ITEM: Final = 50
_A_COIN_AT_NEED: Final = 3
_A_COIN_AT_EASE: Final = 100
_COINS_OF_BOTHER: Final = 5
"""Added to each price, since even a cheap Item has to be replaced."""
_A_SPARE_FP: Final = 10
_A_SCARCE_FP: Final = 40
"""In percent of the most that it could add to an attack."""
_AN_SP: Final = 20
_SECOND_WIND_HP: Final = 700
_A_BOTCH: Final = 100
_PATIENCE: Final = 15
"""The last round in which it does anything else when it could do damage, so that nothing stalls a fight."""


@mypyc_attr(acyclic=True, free_list_len=1)
class Pick:
    """The best thing so far."""

    def __init__(self) -> None:
        self.worth = 0
        self.key = ""
        self.target = ""
        self.amount = 0
        self.can_hurt = False

    def offer(self, worth: int, key: str, target: str = "", amount: int = 0) -> None:
        if worth > self.worth:
            self.worth, self.key, self.target, self.amount = worth, key, target, amount


def choose_move(story: Story, who: Fighter, style: Style = USUAL) -> Move:
    free = story.stage != SURPRISE and not story.compelled
    if who.is_reeling():
        steadies = who.is_player() and story.stage != SURPRISE and "steady" not in story.free_actions
        return _STEADY if steadies else _WAIT
    outlook, pick = Outlook(story, who, style), Pick()
    if free and last_resorts.should_run(outlook):
        return _FLEE
    marks = [Mark(outlook, foe) for foe in outlook.foes]
    repertoire = outlook.own.repertoire
    for knack in repertoire.knacks:
        _weigh(outlook, knack, marks, pick, 0)
    if who.power_up is not None:
        for technique in who.power_up.techniques:
            if not technique.free:
                _weigh(outlook, repertoire.knack(technique), marks, pick, 0)
    if who.items and story.stage != SURPRISE:
        _weigh_items(outlook, marks, pick)
    if free and story.round <= _PATIENCE:
        if who.is_player():
            _weigh_care(outlook, pick)
        _weigh_swaps(outlook, pick)
        if who.quirks and not who.aloft and who.has("Fly") and "take-off" not in story.free_actions:
            _weigh_taking_off(outlook, pick)
    if free and not pick.can_hurt and last_resorts.is_stuck(outlook):
        return last_resorts.cheer(outlook) or _FLEE
    return Move(pick.key, pick.target, pick.amount) if pick.key else last_resorts.fall_back(outlook)


def _weigh_items(outlook: Outlook, marks: list[Mark], pick: Pick) -> None:
    """The dearer it is and the easier the fight, the more an Item must do."""
    ease = 0 if outlook.who.side != PARTY else outlook.ease() if outlook.is_tested() else 100
    if ease >= 100 and pick.can_hurt:
        return
    is_last_hope = not pick.can_hurt and last_resorts.has_only_items(outlook)
    a_coin = (_A_COIN_AT_NEED + ease * _A_COIN_AT_EASE // 100) * outlook.style.thrift // 100
    for item in outlook.who.items:
        knack = outlook.own.repertoire.knack(item)
        if is_last_hope and knack.strikes:
            _weigh(outlook, knack, marks, pick, item.coins)
        elif ease < 100:
            _weigh(outlook, knack, marks, pick, _USING_UP_AN_ITEM + a_coin * (item.coins + _COINS_OF_BOTHER))


def _price(outlook: Outlook, knack: Knack) -> int:
    cost, currency = knack.technique.cost, knack.plan.currency
    if currency == "FP":
        lasts = 100 * outlook.who.fp >= cost * outlook.horizon
        return cost * (_A_SPARE_FP + (0 if lasts else outlook.own.repertoire.an_fp * _A_SCARCE_FP // 100))
    return cost * (outlook.rate if currency == "HP" else _AN_SP if currency == "SP" else 2 * COINS_AN_FP)


def _weigh(outlook: Outlook, knack: Knack, marks: list[Mark], pick: Pick, price: int) -> None:
    story, technique = outlook.story, knack.technique
    if knack.revives and not outlook.has_fallen:
        return
    if story.free_actions and technique.key in story.free_actions:
        return
    if use_refusal(story, outlook.who, technique) is not None:
        return
    if story.round > _PATIENCE and not (knack.strikes or knack.revives) and pick.can_hurt:
        return
    price += _price(outlook, knack) if technique.cost else 0
    price += aid.height_worth(outlook) if knack.plan.plummets else 0
    if knack.hostile:
        _weigh_attack(outlook, knack, marks, pick, price)
    elif knack.helpful and not story.compelled:
        _weigh_help(outlook, knack, pick, price)


def _weigh_attack(outlook: Outlook, knack: Knack, marks: list[Mark], pick: Pick, price: int) -> None:
    story, who, plan = outlook.story, outlook.who, knack.plan
    if not knack.aimed:
        if not story.compelled:
            _offer_attack(knack, pick, _worth_of_spread(outlook, knack, marks, who), price, "")
        return
    last: Fighter | None = None
    for mark in marks:
        foe = mark.foe
        if story.compelled and foe.id != story.compelled:
            continue
        if last is not None and foe.group == last.group and (foe.aloft == last.aloft or plan.reach == RANGED):
            continue
        if reach_refusal(story, who, plan, foe) is not None:
            continue
        if knack.spreads and story.stage != SURPRISE:
            last = foe if plan.area else None
            worth = _worth_of_spread(outlook, knack, marks, foe)
        else:
            worth = mark.worth_of(knack, knack.outcomes(story, who, _difficulty(mark.figure), True))
        _offer_attack(knack, pick, worth, price, foe.id)


def _offer_attack(knack: Knack, pick: Pick, worth: int, price: int, target: str) -> None:
    """Whatever does any damage is better than nothing."""
    hurts = worth > 0 and knack.strikes > 0
    pick.can_hurt = pick.can_hurt or hurts
    pick.offer(max(int(hurts), worth * knack.share // 100 - price), knack.technique.key, target)


def _difficulty(foe: Figure) -> int:
    """It shows in the first check against it."""
    return foe.who.sheet.difficulty if foe.known or foe.who.damage_taken else 0


def _worth_of_spread(outlook: Outlook, knack: Knack, marks: list[Mark], aim: Fighter) -> int:
    story, who = outlook.story, outlook.who
    use = Use(who.id, knack.plan, aim.id, one_target=story.stage == SURPRISE)
    find_targets(story, use)
    outcomes, worth = knack.outcomes(story, who, 0, len(use.hits) == 1), 0
    for place, hit in enumerate(use.hits):
        for mark in marks:
            if mark.foe.id == hit.target:
                worth += mark.worth_of(knack, outcomes, hit.steps, place)
                break
        else:
            worth -= 2 * knack.heft * outlook.rate // 100
    return worth


def _weigh_help(outlook: Outlook, knack: Knack, pick: Pick, price: int) -> None:
    story, who, key = outlook.story, outlook.who, knack.technique.key
    if knack.summons:
        pick.offer(aid.summoning_worth(outlook, knack) - price, key)
        return
    total = 0
    for friend in outlook.friends:
        is_self = friend.who is who
        if (knack.plan.aims != OTHER_ALLY or not is_self) and (knack.aimed or is_self != knack.plan.area):
            worth = aid.help_worth(outlook, knack, friend) * knack.share // 100
            total += worth
            if knack.aimed:
                pick.offer((total if knack.plan.area else worth) - price, key, friend.who.id)
    for fallen in story.allies(who) if knack.revives else []:
        if fallen.knocked_out:
            worth = aid.revival_worth(outlook, knack, fallen)
            total += worth if knack.plan.area else 0
            if knack.aimed:
                pick.offer(worth - price, key, fallen.id)
    if not knack.aimed:
        pick.offer(total - price, key)


def _weigh_care(outlook: Outlook, pick: Pick) -> None:
    story, who, own = outlook.story, outlook.who, outlook.own
    if who.sp >= SP_USE:
        pick.offer(
            aid.healing_worth(outlook, own, _SECOND_WIND_HP) - SP_USE * _AN_SP, "second-wind", amount=1
        )
    if who.statuses and "steady" not in story.free_actions:
        pick.offer(aid.curing_worth(outlook, own, own.repertoire.steady), "steady")
    if not (who.defended or who.braced):
        pick.offer(aid.guarding_worth(outlook), "guard")
    for friend in outlook.friends:
        if friend.who.hp < friend.who.sheet.max_hp:
            _weigh_first_aid(outlook, friend, pick)


def _weigh_first_aid(outlook: Outlook, friend: Figure, pick: Pick) -> None:
    patient, skill = friend.who, healing_skill(friend.who)
    if skill not in outlook.who.sheet.skills or not is_healed_by(patient, skill):
        return
    chances, healed = chances_of(outlook.story, outlook.who, skill), 0
    for grade in range(patient.first_aids + 1, chances.top + 1):
        healed += 2 * chances.at_least(grade)
    botched = _A_BOTCH * (100 - chances.at_least(patient.first_aids + 1)) // 100
    pick.offer(aid.healing_worth(outlook, friend, healed - botched), "first-aid", patient.id)


def _weigh_taking_off(outlook: Outlook, pick: Pick) -> None:
    who = outlook.who
    chance = chances_of(outlook.story, who, "Athletics").at_least(1) if who.is_player() else 100
    pick.offer(aid.height_worth(outlook) * chance // 100, "take-off")


def _weigh_swaps(outlook: Outlook, pick: Pick) -> None:
    """Melee falls on whoever is in front, so that should be someone who can take it."""
    own, who = outlook.own, outlook.who
    if who.aloft or "swap" in outlook.story.free_actions or all(foe.roams for foe in outlook.foes):
        return
    for friend in outlook.friends:
        other = friend.who
        if friend.in_front == own.in_front or other.aloft or other.group != who.group:
            continue
        front, relief = (own, friend) if own.in_front else (friend, own)
        if relief.hp <= front.hp and relief.defense <= front.defense:
            continue
        worth = aid.relief_worth(outlook, front, relief)
        if worth > 0 and who.perks and bonus(outlook.story, who, FREE_SWAP):
            pick.offer(pick.worth + worth, "swap", other.id)
        elif worth > pick.worth:
            quick = who.is_player() and other.is_player() and "quick-swap" not in outlook.story.free_actions
            pick.offer(worth, "quick-swap" if quick else "swap", other.id)
