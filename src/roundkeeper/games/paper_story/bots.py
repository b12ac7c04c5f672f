"""The default bot, the same for both sides. It acts only on what its side may know."""

from typing import Final

from mypy_extensions import mypyc_attr

from roundkeeper.engine.moves import Move
from roundkeeper.games.paper_story.checks import pool
from roundkeeper.games.paper_story.compulsions import attack_on
from roundkeeper.games.paper_story.costs import use_refusal
from roundkeeper.games.paper_story.edition import edition_of
from roundkeeper.games.paper_story.lines import reach_refusal
from roundkeeper.games.paper_story.marks import Mark, block_of, threat_of
from roundkeeper.games.paper_story.payloads import is_wasted_on
from roundkeeper.games.paper_story.personal_traits import is_healed_by
from roundkeeper.games.paper_story.records import ANYONE, FOE, NOBODY, OTHER_ALLY, RANGED, Plan, Technique
from roundkeeper.games.paper_story.state import SURPRISE, Fighter, Story
from roundkeeper.games.paper_story.statuses import ailments
from roundkeeper.games.paper_story.terms import LINGERING, SP_USE
from roundkeeper.games.paper_story.trait_rule import EVERYONE, HEALS, HELD, REVIVES, SPARES, SUMMONS

_WAIT: Final = Move("wait")
_GUARD: Final = Move("guard")
_STEADY: Final = Move("steady")
_TAKE_OFF: Final = Move("take-off")

# Worth is counted in tenths of a point of damage.
_USING_UP_AN_ITEM: Final = 15
_A_POINT_OF_FP: Final = 2
_A_REVIVAL: Final = 150
_A_HEAL_IN_TIME: Final = 10
_A_POINT_HEALED: Final = 14
_A_POINT_TOPPED_UP: Final = 8
_SECOND_WIND_HP: Final = 7
_MOST_FOES_COUNTED: Final = 4
_PATIENCE: Final = 15
"""The last round in which it guards or summons when it could attack, so that neither stalls a fight."""


@mypyc_attr(acyclic=True, free_list_len=1)
class Pick:
    def __init__(self) -> None:
        self.worth = 0
        self.key = ""
        self.target = ""
        self.amount = 0

    def offer(self, worth: int, key: str, target: str = "", amount: int = 0) -> None:
        if worth > self.worth:
            self.worth, self.key, self.target, self.amount = worth, key, target, amount


def choose_move(story: Story, who: Fighter) -> Move:
    free = who.is_player() and story.stage != SURPRISE
    if who.is_reeling():
        return _STEADY if free and "steady" not in story.free_actions else _WAIT
    pick, marks = Pick(), [Mark(story, who, foe) for foe in story.foes(who)]
    for technique in who.techniques():
        _weigh(story, who, technique, marks, pick, 0)
    if story.stage != SURPRISE:
        for item in who.items:
            _weigh(story, who, item, marks, pick, _USING_UP_AN_ITEM)
    if free and not story.compelled:
        _weigh_caution(story, who, pick, len(marks))
    return Move(pick.key, pick.target, pick.amount) if pick.key else _fall_back(story, who)


def _fall_back(story: Story, who: Fighter) -> Move:
    if story.compelled:
        attack = attack_on(story, who, story.fighters[story.compelled])
        return _WAIT if attack is None or story.stage == SURPRISE else Move(attack.key, story.compelled)
    if story.stage == SURPRISE:
        return _WAIT
    if not who.aloft and who.has("Fly") and "take-off" not in story.free_actions:
        return _TAKE_OFF
    return _GUARD if who.is_player() and not who.defended else _WAIT


def _weigh(
    story: Story, who: Fighter, technique: Technique, marks: list[Mark], pick: Pick, reluctance: int
) -> None:
    plan = technique.plan
    if (story.free_actions and technique.key in story.free_actions) or use_refusal(
        story, who, technique
    ) is not None:
        return
    reluctance += _A_POINT_OF_FP * technique.cost
    if plan.aims == FOE:
        _weigh_attack(story, who, technique, marks, pick, reluctance)
    elif story.compelled:
        return
    elif plan.aims == NOBODY and _has(story, plan, EVERYONE):
        worth = sum(mark.worth_of(who, technique) for mark in marks)
        friends = 0 if _has(story, plan, SPARES) else sum(ally.standing() for ally in story.allies(who))
        pick.offer(worth - 3 * friends * technique.worth - reluctance, technique.key)
    elif plan.harmless or _has(story, plan, HELD):
        _weigh_help(story, who, technique, pick, reluctance, len(marks))


def _has(story: Story, plan: Plan, role: str) -> bool:
    return edition_of(story).count(plan.traits, role) > 0


def _weigh_attack(
    story: Story, who: Fighter, technique: Technique, marks: list[Mark], pick: Pick, reluctance: int
) -> None:
    plan = technique.plan
    spreads = plan.area and story.stage != SURPRISE
    last: Fighter | None = None
    for mark in marks:
        foe = mark.foe
        if story.compelled and foe.id != story.compelled:
            continue
        if (last is not None and _is_covered(plan, foe, last)) or reach_refusal(
            story, who, plan, foe
        ) is not None:
            continue
        if spreads:
            last = foe
            worth = sum(one.worth_of(who, technique) for one in marks if _is_covered(plan, one.foe, foe))
        else:
            worth = mark.worth_of(who, technique)
        pick.offer(worth - reluctance, technique.key, foe.id)


def _is_covered(plan: Plan, who: Fighter, aim: Fighter) -> bool:
    return who.group == aim.group and (who.aloft == aim.aloft or plan.reach == RANGED)


def _weigh_help(
    story: Story, who: Fighter, technique: Technique, pick: Pick, reluctance: int, foes: int
) -> None:
    plan = technique.plan
    if plan.aims == NOBODY:
        if _has(story, plan, SUMMONS) and (
            story.round > _PATIENCE or any(one.minion_grade for one in story.line(who))
        ):
            return
        covered = story.allies(who) if plan.area else [who]
        pick.offer(sum(_help(story, technique, one, foes) for one in covered) - reluctance, technique.key)
    else:
        for member in story.group(who.group).members:
            friend = story.fighters[member]
            if (friend is not who or plan.aims != OTHER_ALLY) and (plan.on_fallen or friend.standing()):
                pick.offer(_help(story, technique, friend, foes) - reluctance, technique.key, friend.id)


def _help(story: Story, technique: Technique, friend: Fighter, foes: int) -> int:
    plan, payload = technique.plan, technique.plan.payload
    if payload is not None and friend.quirks and is_wasted_on(payload, friend):
        return 0
    revives = _has(story, plan, REVIVES) if payload is None else payload.revives
    if friend.knocked_out or revives:
        return _A_REVIVAL if friend.knocked_out and revives else 0
    heals = 2 * edition_of(story).count(plan.traits, HEALS) if payload is None else payload.hp
    if heals:
        return (
            _healing(friend, heals)
            if payload is not None or is_healed_by(friend, plan.secondary_skill)
            else 0
        )
    if payload is not None and payload.cures:
        return 10 * sum(status.level * status.turns for status in ailments(friend))
    if plan.aims == ANYONE or (payload is not None and payload.fp) or friend.power_up is not None:
        return 0
    if any(not status.dose.is_bad() for status in friend.statuses):
        return 0
    # What lasts pays while there are foes left, and most on whoever hits hardest.
    return technique.worth * min(foes, _MOST_FOES_COUNTED) * 3 // 4 + threat_of(friend) // 10


def _healing(friend: Fighter, amount: int) -> int:
    """One round of focused attacks can take half of anyone's HP, so that is when it becomes urgent."""
    missing = friend.sheet.max_hp - friend.hp
    if missing < friend.hp:
        return _A_POINT_TOPPED_UP * amount if missing >= amount else 0
    return _A_HEAL_IN_TIME + _A_POINT_HEALED * min(amount, missing)


def _weigh_caution(story: Story, who: Fighter, pick: Pick, foes: int) -> None:
    if who.sp >= SP_USE:
        pick.offer(_healing(who, _SECOND_WIND_HP), "second-wind", amount=1)
    if who.level(LINGERING) >= who.hp and "steady" not in story.free_actions:
        pick.offer(_A_REVIVAL, "steady")
    hurt = 4 * who.hp <= 3 * who.sheet.max_hp
    if hurt and not who.defended and story.round <= _PATIENCE:
        _weigh_guard(story, who, pick, foes)
    if "Heal" in who.sheet.skills:
        for friend in story.line(who):
            dice = pool(story, who, "Heal") - 2 * friend.first_aids
            if dice > 1 and friend.standing() and is_healed_by(friend, "Heal"):
                pick.offer(_healing(friend, dice + 1), "first-aid", friend.id)


def _weigh_guard(story: Story, who: Fighter, pick: Pick, foes: int) -> None:
    """Its Defense and Superguards count against every attacker. But somebody should fight on."""
    others = [ally for ally in story.allies(who) if ally.standing()]
    if not others or any(not ally.defended for ally in others):
        pick.offer(block_of(story, who) * min(foes - len(others), _MOST_FOES_COUNTED) * 6 // 5, "guard")
