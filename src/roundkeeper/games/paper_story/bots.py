"""The default bot, the same for both sides. It acts only on what its side may know."""

from typing import Final

from roundkeeper.engine.moves import Move
from roundkeeper.engine.state import PARTY
from roundkeeper.games.paper_story.checks import pool
from roundkeeper.games.paper_story.compulsions import attack_on
from roundkeeper.games.paper_story.costs import use_refusal
from roundkeeper.games.paper_story.damage import defense
from roundkeeper.games.paper_story.lines import reach_refusal
from roundkeeper.games.paper_story.payloads import is_wasted_on
from roundkeeper.games.paper_story.personal_traits import immunity
from roundkeeper.games.paper_story.records import ALLY, ANYONE, FOE, NOBODY, OTHER_ALLY, Technique
from roundkeeper.games.paper_story.state import SURPRISE, Fighter, Story
from roundkeeper.games.paper_story.statuses import ailments
from roundkeeper.games.paper_story.terms import DAZED, LINGERING, SECURE, SP_USE

_WAIT: Final = Move("wait")
_GUARD: Final = Move("guard")
_STEADY: Final = Move("steady")
_TAKE_OFF: Final = Move("take-off")
_SECOND_WIND: Final = Move("second-wind", amount=1)

# Worth is counted in tenths of a point of damage.
_FINISHING: Final = 25
_USING_UP_AN_ITEM: Final = 15
_A_POINT_OF_FP: Final = 2
_A_REVIVAL: Final = 120
_A_HEAL_IN_TIME: Final = 45


class Pick:
    def __init__(self) -> None:
        self.worth = 0
        self.key = ""
        self.target = ""

    def offer(self, worth: int, key: str, target: str) -> None:
        if worth > self.worth:
            self.worth, self.key, self.target = worth, key, target


def choose_move(story: Story, who: Fighter) -> Move:
    may_steady = who.is_player() and story.stage != SURPRISE and "steady" not in story.free_actions
    if who.statuses and who.is_reeling():
        return _STEADY if may_steady else _WAIT
    free = story.stage != SURPRISE and not story.compelled
    if who.statuses and free and may_steady and who.level(LINGERING) >= who.hp:
        return _STEADY
    pick, foes = Pick(), story.foes(who)
    for technique in who.techniques():
        _weigh(story, who, technique, foes, pick, 0)
    for item in who.items if story.stage != SURPRISE else []:
        _weigh(story, who, item, foes, pick, _USING_UP_AN_ITEM)
    if free and who.sp >= SP_USE and who.in_danger() and pick.worth < _A_HEAL_IN_TIME:
        return _SECOND_WIND
    if free and who.is_player():
        _weigh_first_aid(story, who, pick)
    return Move(pick.key, pick.target) if pick.key else _fall_back(story, who)


def _fall_back(story: Story, who: Fighter) -> Move:
    if story.stage == SURPRISE:
        return _WAIT
    if story.compelled:
        attack = attack_on(story, who, story.fighters[story.compelled])
        return _WAIT if attack is None else Move(attack.key, story.compelled)
    if not who.aloft and who.has("Fly") and "take-off" not in story.free_actions:
        return _TAKE_OFF
    return _GUARD if who.is_player() and not who.defended else _WAIT


def _weigh(
    story: Story, who: Fighter, technique: Technique, foes: list[Fighter], pick: Pick, reluctance: int
) -> None:
    plan = technique.plan
    if technique.key in story.free_actions or use_refusal(story, who, technique) is not None:
        return
    reluctance += _A_POINT_OF_FP * technique.cost
    if plan.aims == FOE:
        if plan.area or technique.worth + _FINISHING - reluctance > pick.worth:
            _weigh_attack(story, who, technique, foes, pick, reluctance)
    elif story.compelled:
        return
    elif plan.aims == NOBODY and plan.copies("All"):
        worth = sum([_harm(story, who, technique, foe) for foe in foes])
        friends = 0 if plan.copies("Safe") else len([ally for ally in story.allies(who) if ally.standing()])
        pick.offer(worth - 2 * friends * technique.worth - reluctance, technique.key, "")
    elif plan.harmless or plan.copies("Counter"):
        _weigh_help(story, who, technique, pick, reluctance)


def _weigh_attack(
    story: Story, who: Fighter, technique: Technique, foes: list[Fighter], pick: Pick, reluctance: int
) -> None:
    plan = technique.plan
    spreads = plan.area and story.stage != SURPRISE
    last: Fighter | None = None
    worth = 0
    for foe in foes:
        if (story.compelled and foe.id != story.compelled) or reach_refusal(
            story, who, plan, foe
        ) is not None:
            continue
        if not spreads:
            worth = _harm(story, who, technique, foe)
        elif last is None or not _is_covered(technique, foe, last):  # Else it covers the same foes again.
            worth = sum(_harm(story, who, technique, one) for one in foes if _is_covered(technique, one, foe))
        last = foe
        pick.offer(worth - reluctance, technique.key, foe.id)


def _is_covered(technique: Technique, who: Fighter, aim: Fighter) -> bool:
    return who.group == aim.group and (who.aloft == aim.aloft or technique.plan.copies("Group") > 0)


def _harm(story: Story, who: Fighter, technique: Technique, foe: Fighter) -> int:
    plan, worth = technique.plan, technique.worth
    if foe.statuses:
        if foe.level(SECURE) and not plan.homing:
            return 0
        if plan.harmless and ailments(foe):
            return 0
        worth -= worth // 2 if foe.level(DAZED) and not foe.is_player() else 0
    if plan.name in foe.shrugged_off:
        return 0
    if plan.harmless:
        return worth
    if who.side == PARTY and not foe.public():
        # Its numbers are secret, so finish what has been started.
        return worth + min(_FINISHING, 2 * foe.damage_taken)
    if immunity(who, foe, plan.blow) is not None:
        return 0
    strikes = len(plan.strikes if plan.payload is None else plan.payload.strikes) or 1
    worth = max(3, worth - (0 if plan.blow.piercing else 10 * strikes * defense(story, foe)))
    left = foe.hp - sum(sum(hit.raws) for use in story.declared for hit in use.hits if hit.target == foe.id)
    if left < -1:
        return 1 + worth // 4
    return worth + (_FINISHING if worth >= 10 * left else _FINISHING * worth // (20 * left))


def _weigh_help(story: Story, who: Fighter, technique: Technique, pick: Pick, reluctance: int) -> None:
    plan = technique.plan
    if plan.aims == NOBODY:
        covered = story.allies(who) if plan.area else [who]
        pick.offer(sum([_help(technique, one) for one in covered]) - reluctance, technique.key, "")
    elif plan.aims in (ALLY, OTHER_ALLY, ANYONE):
        for friend in story.line(who):
            if (friend is not who or plan.aims != OTHER_ALLY) and (plan.on_fallen or friend.standing()):
                pick.offer(_help(technique, friend) - reluctance, technique.key, friend.id)


def _help(technique: Technique, friend: Fighter) -> int:
    plan, payload = technique.plan, technique.plan.payload
    if payload is not None and is_wasted_on(payload, friend):
        return 0
    revives = plan.copies("Revive") > 0 if payload is None else payload.revives
    if friend.knocked_out or revives:
        return _A_REVIVAL if friend.knocked_out and revives else 0
    heals = 2 * plan.copies("Hearty") if payload is None else payload.hp
    if heals:
        return _A_HEAL_IN_TIME + 4 * min(heals, friend.sheet.max_hp - friend.hp) if friend.in_danger() else 0
    if payload is not None and payload.cures:
        return 10 * sum([status.level * status.turns for status in ailments(friend)])
    if plan.aims == ANYONE or (payload is not None and payload.fp):
        return 0
    return 0 if friend.statuses or friend.power_up is not None else technique.worth


def _weigh_first_aid(story: Story, who: Fighter, pick: Pick) -> None:
    if "Heal" not in who.sheet.skills:
        return
    for friend in story.line(who):
        skill = pool(story, who, "Heal") - 2 * friend.first_aids
        if (
            skill > 1
            and friend.standing()
            and friend.in_danger()
            and not (friend.has("Undead") or friend.has("Construct"))
        ):
            pick.offer(25 + 10 * skill, "first-aid", friend.id)
