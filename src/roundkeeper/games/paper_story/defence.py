"""The one defence roll of a round: Block, Guard, Superguard and Dodge."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.moves import Move
from roundkeeper.engine.options import Slot
from roundkeeper.engine.questions import Topic
from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story import damage
from roundkeeper.games.paper_story.checks import act, attempt, settle
from roundkeeper.games.paper_story.defence_questions import DefenceQuestion, DodgeQuestion, SpreadQuestion
from roundkeeper.games.paper_story.edition import edition_of
from roundkeeper.games.paper_story.opposition import dice_against, for_most
from roundkeeper.games.paper_story.perks import DEFLECT, DODGE_THEN_BLOCK, bonus, niches_naming
from roundkeeper.games.paper_story.personal_traits import immunity, weakness
from roundkeeper.games.paper_story.records import ALLY, FLOOR, OTHER_ALLY, RANGED, SURFACES, Blow
from roundkeeper.games.paper_story.rolls import Roll
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.terms import GREAT, SECURE
from roundkeeper.games.paper_story.threats import Stand, Threat
from roundkeeper.games.paper_story.topics import BLOCK_ROLL, DODGE_ROLL
from roundkeeper.games.paper_story.uses import Hit, Use, blow_of

_GUARD_ACTION: Final = Topic("guard", "Guard", "S48")

_GUARDS: Final = Event(
    "S48", "{0} guards: {1:Block point|Block points} and +{1} Defense this round.", success=True
)
_FAILS_TO_GUARD: Final = Event("S48", "{0} fails to guard.")
_BLOCKS: Final = Event("S47", "{0} puts {1:point|points} of {4} on {2}'s {3}.")


def defend(story: Story, table: Table, uses: list[Use]) -> None:
    """Everyone whom these attacks threaten rolls, unless they already have this round, and allots."""
    threats: list[Threat] = []
    for use in uses:
        use.defended = True
        for hit in use.hits:
            user, target, blow = story.fighters[use.user], story.fighters[hit.target], blow_of(use, hit)
            if _can_be_met(user, use, target, blow):
                for place in range(len(hit.blocks)):
                    through = damage.blockable(story, user, target, hit.raws[place], blow) if hit.raws else 0
                    threats.append(Threat(user, target, use, hit, place, through))
    if threats:
        _meet(story, table, threats)


def _meet(story: Story, table: Table, threats: list[Threat]) -> None:
    defenders: list[Fighter] = []
    for threat in threats:
        if not any(who is threat.target for who in defenders):
            defenders.append(threat.target)
    alone = len(defenders) == 1
    stands = table.each(defenders, lambda who: _make_stand(story, table, who, _on(who, threats), alone))
    for index, stand in enumerate(stands):
        _apply(story, table, defenders[index], stand)
    for threat in threats:
        hit = threat.hit
        hit.dodged = threat.is_dodged(threat.target.dodging) or len(hit.evaded) == len(hit.blocks)


def _on(who: Fighter, threats: list[Threat]) -> list[Threat]:
    return [threat for threat in threats if threat.target is who]


def met_by(story: Story, table: Table, use: Use, who: Fighter, raws: list[int]) -> Hit:
    """Damage that a Technique has carried to someone new, once they have defended against it."""
    hit = Hit(who.id, raws=raws, blocks=[0] * len(raws))
    defend(story, table, [Use(use.user, use.plan, who.id, [hit])])
    return hit


def _can_be_met(user: Fighter, use: Use, target: Fighter, blow: Blow) -> bool:
    plan = use.plan
    if not target.can_defend() or target is user or not plan.hostile() or plan.blow.unpreventable:
        return False
    willing = plan.aims in (ALLY, OTHER_ALLY) and target.camp == user.camp
    return not (willing or is_sheltered(user, use, target) or immunity(user, target, blow) is not None)


def _make_stand(story: Story, table: Table, who: Fighter, threats: list[Threat], alone: bool) -> Stand:
    stand = Stand(who, threats)
    choice = "nothing" if who.defended else table.ask(DefenceQuestion(story, who, threats)).action
    dice = for_most([dice_against(threat.attacker) for threat in threats if not threat.place])
    blocks = choice == "guard"
    if choice == "dodge":
        roll = stand.dodge_roll = Roll("Trickery", DODGE_ROLL, GREAT, dice=dice + who.mirages)
        roll.alone, roll.specialisations = alone, niches_naming(who, "Trickery", "dodg")
        attempt(story, table, who, roll)
        stand.dodges = max(0, roll.grade - GREAT + 1)
        # A second roll could spend the same SP or FP again, so it follows only a first that spent none.
        blocks = bonus(story, who, DODGE_THEN_BLOCK) > 0 and not roll.sp_spent + roll.fp_spent
        alone = alone and roll.patrons is None
    if stand.dodges or stand.dodging:
        edition_of(story).dodge(table, who, stand)
    if blocks and stand.threats and not who.braced:
        roll = stand.block_roll = Roll("Guard", BLOCK_ROLL, dice=dice + _deflection(story, who, stand))
        roll.alone, roll.specialisations = alone, _guard_niches(who, stand)
        stand.block = max(0, attempt(story, table, who, roll).grade)
    if stand.block and stand.threats:
        stand.spread = table.ask(SpreadQuestion(story, who, stand.threats, stand.block))
    return stand


def _guard_niches(who: Fighter, stand: Stand) -> int:
    if "Guard" not in who.sheet.specialisations:
        return 0
    melee, ranged = niches_naming(who, "Guard", "melee"), niches_naming(who, "Guard", "ranged")
    reaches = [one.use.plan.reach for one in stand.threats]
    return for_most(
        [ranged if reach == RANGED else 0 if reach in (SURFACES, FLOOR) else melee for reach in reaches]
    )


def _deflection(story: Story, who: Fighter, stand: Stand) -> int:
    dice = bonus(story, who, DEFLECT)
    return for_most([dice if one.use.plan.reach == RANGED else 0 for one in stand.threats]) if dice else 0


def dodge_attackers(table: Table, who: Fighter, stand: Stand) -> None:
    fresh = [one for one in stand.threats if not (one.is_dodged(stand.dodging) or one.use.plan.homing)]
    if stand.dodges and fresh:
        names = {threat.attacker.id: threat.attacker.name for threat in fresh}
        slots = [Slot(key, name, 1) for key, name in names.items()]
        bundles = [[threat for threat in fresh if threat.attacker.id == key] for key in names]
        avoided = table.ask(
            DodgeQuestion(who, "Whose attacks are dodged?", slots, bundles, stand.dodges)
        ).shares
        stand.dodging, stand.dodges = (*stand.dodging, *avoided), stand.dodges - len(avoided)
    stand.threats = [one for one in stand.threats if not one.is_dodged(stand.dodging)]


def _apply(story: Story, table: Table, who: Fighter, stand: Stand) -> None:
    if stand.dodge_roll is not None:
        settle(table, who, stand.dodge_roll)
    if stand.block_roll is not None:
        settle(table, who, stand.block_roll)
    who.defended = who.defended or stand.dodge_roll is not None or stand.block_roll is not None
    who.block, who.dodges, who.dodging = stand.block, stand.dodges, stand.dodging
    if stand.evaded is not None:
        who.mirages = max(0, who.mirages - len(stand.evaded))
        for threat in stand.evaded:
            threat.hit.evaded += (threat.place,)
    if stand.spread is not None:
        for index, threat in enumerate(stand.threats):
            points = threat.hit.blocks[threat.place] = stand.spread.shares.get(str(index + 1), 0)
            if points:
                who.block -= points
                table.say(
                    _BLOCKS, who, points, threat.attacker, threat.use.plan.name, edition_of(story).block_name
                )


def guard(story: Story, table: Table, who: Fighter, move: Move) -> bool:
    """Guarding as an action is the round's defence roll."""
    grades = max(0, act(story, table, who, Roll("Guard", _GUARD_ACTION)).grade)
    who.defended, who.block, who.guard_defense = True, grades, grades
    table.say(_GUARDS if grades else _FAILS_TO_GUARD, who, grades)
    return True


def is_sheltered(user: Fighter, use: Use, target: Fighter) -> bool:
    """Whether Secure keeps the whole Technique off the target."""
    if not target.statuses or target is user or use.plan.homing or not use.plan.hostile():
        return False
    return target.level(SECURE) > 0 and weakness(target, use.plan.blow) is None
