"""The one defence roll of a round: Block, Guard, Superguard and Dodge."""

from typing import Final

from mypy_extensions import mypyc_attr

from roundkeeper.engine.events import Event
from roundkeeper.engine.moves import Move
from roundkeeper.engine.options import Allotment, Option, Slot
from roundkeeper.engine.questions import Question, Topic
from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story import damage
from roundkeeper.games.paper_story.checks import act, attempt, pool, settle
from roundkeeper.games.paper_story.opposition import dice_against, for_most
from roundkeeper.games.paper_story.perks import DODGE_THEN_BLOCK, bonus
from roundkeeper.games.paper_story.personal_traits import immunity, weakness
from roundkeeper.games.paper_story.records import ALLY, OTHER_ALLY, RANGED
from roundkeeper.games.paper_story.rolls import Roll
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.terms import GREAT, SECURE
from roundkeeper.games.paper_story.topics import BLOCK_ROLL, DEFENCE, DODGE_ROLL, SPREAD
from roundkeeper.games.paper_story.uses import Hit, Use

_GUARD_ACTION: Final = Topic("guard", "Guard", "S48")
_GUARD: Final = Move("guard")
_DODGE: Final = Move("dodge")
_DICE_TO_TRUST_A_DODGE: Final = 5
_WORTH_OF_A_FLIP: Final = 4

_GUARDS: Final = Event(
    "S48", "{0} guards: {1:Block point|Block points} and +{1} Defense this round.", success=True
)
_FAILS_TO_GUARD: Final = Event("S48", "{0} fails to guard.")
_BLOCKS: Final = Event("S47", "{0} puts {1:point|points} of Block on {2}'s {3}.")


@mypyc_attr(acyclic=True, free_list_len=1)
class Threat:
    """One Strike on its way to a defender."""

    def __init__(self, story: Story, use: Use, hit: Hit, place: int) -> None:
        self.attacker = story.fighters[use.user]
        self.use = use
        self.hit = hit
        self.place = place
        self.target = target = story.fighters[hit.target]
        blow = use.plan.blow
        self.damage = damage.blockable(story, self.attacker, target, hit.raws[place], blow) if hit.raws else 0
        weak = weakness(target, blow)
        self.beyond_block = 0
        """What only a Superguard would prevent."""
        if weak is not None:
            self.beyond_block = weak.amount + len(weak.doses) + _WORTH_OF_A_FLIP * len(weak.riders)
        if use.plan.reach != RANGED:
            self.beyond_block += sum(hit.raws[later] for later in range(place + 1, len(hit.raws)))
        payload = use.plan.payload
        self.ails = use.plan.has_secondary or (payload is not None and bool(payload.doses))

    def is_dodged(self, dodging: tuple[str, ...]) -> bool:
        return len(dodging) > 0 and self.attacker.id in dodging and not self.use.plan.homing

    def label(self) -> str:
        strike = f", Strike {self.place + 1}" if len(self.hit.raws) > 1 else ""
        return f"{self.attacker.name}'s {self.use.plan.name}{strike} ({self.damage} damage)"


@mypyc_attr(acyclic=True, free_list_len=1)
class Stand:
    """What one defender makes of the attacks on it."""

    def __init__(self, who: Fighter, threats: list[Threat]) -> None:
        self.dodge_roll: Roll | None = None
        self.block_roll: Roll | None = None
        self.block = who.block
        self.dodges = who.dodges
        self.dodging = who.dodging
        self.threats = threats
        """Those that are not dodged."""
        self.spread: Move | None = None


class DefenceQuestion(Question):
    def __init__(self, story: Story, who: Fighter, threats: list[Threat]) -> None:
        super().__init__(who, DEFENCE)
        self.story = story
        self.fighter = who
        self.threats = threats

    def prompt(self) -> str:
        return f"{self.fighter.name} faces {'; '.join([threat.label() for threat in self.threats])}."

    def options(self) -> list[Option]:
        return [
            Option("guard", "Block", "S47", note="each Grade cancels 1 damage", aliases=["guard"]),
            Option("dodge", "Dodge", "S50", note="Great avoids one attacker, and each further Grade another"),
            Option("nothing", "Take it", "S46", aliases=["none", "no"]),
        ]

    def suggest(self) -> Move:
        story, who = self.story, self.fighter
        if who.sheet.reaction:
            return _DODGE if who.sheet.reaction == "Dodge" else _GUARD
        if who.perks and bonus(story, who, DODGE_THEN_BLOCK):
            return _DODGE
        dodge = pool(story, who, "Trickery", "Dodge")
        nimble = dodge >= _DICE_TO_TRUST_A_DODGE and dodge > 2 * pool(story, who, "Guard")
        return _DODGE if nimble and not any(threat.use.plan.homing for threat in self.threats) else _GUARD


class DodgeQuestion(Question):
    def __init__(self, who: Fighter, threats: list[Threat], dodges: int) -> None:
        super().__init__(who, SPREAD)
        self.dodges = dodges
        self.names = {threat.attacker.id: threat.attacker.name for threat in threats}
        self.harm = dict.fromkeys(self.names, 0)
        for threat in threats:
            self.harm[threat.attacker.id] += threat.damage + threat.beyond_block + int(threat.ails)

    def prompt(self) -> str:
        return "Whose attacks are dodged?"

    def options(self) -> list[Option]:
        slots = [Slot(key, name, 1) for key, name in self.names.items()]
        return [Option("avoid", "Dodge", "S50", allotment=Allotment(self.dodges, slots, "S50"))]

    def suggest(self) -> Move:
        worst = sorted(self.harm, key=lambda attacker: -self.harm[attacker])
        return Move("avoid", shares=dict.fromkeys(worst[: self.dodges], 1))


class SpreadQuestion(Question):
    def __init__(self, who: Fighter, threats: list[Threat], points: int) -> None:
        super().__init__(who, SPREAD)
        self.threats = threats
        self.points = points

    def prompt(self) -> str:
        return f"Spread {self.points} Block. One point more than a Strike's damage Superguards it."

    def options(self) -> list[Option]:
        slots = [Slot(str(index + 1), one.label(), one.damage + 1) for index, one in enumerate(self.threats)]
        return [Option("block", "Block", "S47", allotment=Allotment(self.points, slots, "S47"))]

    def suggest(self) -> Move:
        """Superguards that save more than they cost, then what carries a Status, then the rest."""
        left, put = self.points, [0 for _ in self.threats]
        for sweep in range(4):
            for index, threat in enumerate(self.threats):
                wanted = threat.damage + int(sweep in (0, 3) or not threat.damage) - put[index]
                if sweep == 2:
                    wanted = min(left, threat.damage - put[index])
                fits = threat.beyond_block > 1 if sweep == 0 else threat.ails if sweep == 1 else True
                if fits and 0 < wanted <= left:
                    put[index] += wanted
                    left -= wanted
        return Move("block", shares={str(index + 1): points for index, points in enumerate(put) if points})


def defend(story: Story, table: Table, uses: list[Use]) -> None:
    """Everyone whom these attacks threaten rolls, unless they already have this round, and allots."""
    threats: list[Threat] = []
    for use in uses:
        use.defended = True
        for hit in use.hits:
            if _can_be_met(story, use, story.fighters[hit.target]):
                for place in range(len(hit.blocks)):
                    threats.append(Threat(story, use, hit, place))
    if threats:
        _meet(story, table, threats)


def _meet(story: Story, table: Table, threats: list[Threat]) -> None:
    defenders: list[Fighter] = []
    for threat in threats:
        if not any(who is threat.target for who in defenders):
            defenders.append(threat.target)
    stands = table.each(defenders, lambda who: _make_stand(story, table, who, _on(who, threats)))
    for index, stand in enumerate(stands):
        _apply(table, defenders[index], stand)
    for threat in threats:
        threat.hit.dodged = threat.is_dodged(threat.target.dodging)


def _on(who: Fighter, threats: list[Threat]) -> list[Threat]:
    return [threat for threat in threats if threat.target is who]


def met_by(story: Story, table: Table, use: Use, who: Fighter, raws: list[int]) -> Hit:
    """Damage that a Technique has carried to someone new, once they have defended against it."""
    hit = Hit(who.id, raws=raws, blocks=[0] * len(raws))
    defend(story, table, [Use(use.user, use.plan, who.id, [hit])])
    return hit


def _can_be_met(story: Story, use: Use, target: Fighter) -> bool:
    user, plan = story.fighters[use.user], use.plan
    if not target.can_defend() or target is user or not plan.hostile() or plan.blow.unpreventable:
        return False
    willing = plan.aims in (ALLY, OTHER_ALLY) and target.camp == user.camp
    return not (willing or is_sheltered(user, use, target) or immunity(user, target, plan.blow) is not None)


def _make_stand(story: Story, table: Table, who: Fighter, threats: list[Threat]) -> Stand:
    stand = Stand(who, threats)
    choice = "nothing" if who.defended else table.ask(DefenceQuestion(story, who, threats)).action
    dice = for_most([dice_against(threat.attacker) for threat in threats if not threat.place])
    blocks = choice == "guard"
    if choice == "dodge":
        roll = stand.dodge_roll = attempt(story, table, who, Roll("Trickery", DODGE_ROLL, GREAT, dice=dice))
        stand.dodges = max(0, roll.grade - GREAT + 1)
        # A second roll could spend the same SP or FP again, so it follows only a first that spent none.
        blocks = bonus(story, who, DODGE_THEN_BLOCK) > 0 and not roll.sp_spent + roll.fp_spent
    if stand.dodges or stand.dodging:
        _dodge(table, who, stand)
    if blocks and stand.threats:
        stand.block_roll = attempt(story, table, who, Roll("Guard", BLOCK_ROLL, dice=dice))
        stand.block = max(0, stand.block_roll.grade)
    if stand.block and stand.threats:
        stand.spread = table.ask(SpreadQuestion(who, stand.threats, stand.block))
    return stand


def _dodge(table: Table, who: Fighter, stand: Stand) -> None:
    fresh = [one for one in stand.threats if not (one.is_dodged(stand.dodging) or one.use.plan.homing)]
    if stand.dodges and fresh:
        avoided = table.ask(DodgeQuestion(who, fresh, stand.dodges)).shares
        stand.dodging, stand.dodges = (*stand.dodging, *avoided), stand.dodges - len(avoided)
    stand.threats = [one for one in stand.threats if not one.is_dodged(stand.dodging)]


def _apply(table: Table, who: Fighter, stand: Stand) -> None:
    if stand.dodge_roll is not None:
        settle(table, who, stand.dodge_roll)
    if stand.block_roll is not None:
        settle(table, who, stand.block_roll)
    who.defended = who.defended or stand.dodge_roll is not None or stand.block_roll is not None
    who.block, who.dodges, who.dodging = stand.block, stand.dodges, stand.dodging
    if stand.spread is not None:
        for index, threat in enumerate(stand.threats):
            points = threat.hit.blocks[threat.place] = stand.spread.shares.get(str(index + 1), 0)
            if points:
                who.block -= points
                table.say(_BLOCKS, who, points, threat.attacker, threat.use.plan.name)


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
