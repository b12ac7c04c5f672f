"""The actions that are neither Techniques nor Items. Each gives whether it used up the action."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.gm import price_something_else
from roundkeeper.engine.moves import Move
from roundkeeper.engine.options import Option
from roundkeeper.engine.questions import Choice, Topic
from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story import damage, recovery, statuses
from roundkeeper.games.paper_story.checks import act, check, check_together
from roundkeeper.games.paper_story.costs import pay
from roundkeeper.games.paper_story.edition import edition_of
from roundkeeper.games.paper_story.lines import run_away, trade_places
from roundkeeper.games.paper_story.perks import FREE_SWAP, bonus
from roundkeeper.games.paper_story.personal_traits import healing_skill, resistance
from roundkeeper.games.paper_story.rolls import Roll
from roundkeeper.games.paper_story.state import CERTAIN, Fighter, Story
from roundkeeper.games.paper_story.terms import EXHAUSTED, GREAT, STUNNED, divide
from roundkeeper.games.paper_story.topics import DETAIL

_STEADY: Final = Topic("steady-action", "Steady", "S52")
QUICK_SWAP: Final = Topic("quick-swap", "Quick swap", "S53")
_FLEE: Final = Topic("flee", "Fleeing", "S54")
_FIRST_AID: Final = Topic("first-aid", "First Aid", "S55")
_TAKE_OFF: Final = Topic("take-off", "Take-off", "S69")
_RESILIENT: Final = Topic("resilient", "Resilient", "S69")
_RESILIENT_HP: Final = 5
_HOPELESS: Final = 6

_WAITS: Final = Event("S21", "{0} does nothing.")
_STEADIES: Final = Event("S52", "{0} steadies.", success=True)
_STILL_SHAKEN: Final = Event("S52", "{0} fails to steady.")
FREE: Final = Event("S27", "That was a free action.")
_SWAPS: Final = Event("S53", "{0} swaps places with {1}.")
IN_TIME: Final = Event("S53", "{0} and {1} are quick enough to swap for free.", success=True)
_NO_QUICK_SWAP: Final = Event("S53", "{0} and {1} are too slow to swap for free.")
_FLEES: Final = Event("S54", "{0} flees the fight.", success=True)
_CAUGHT: Final = Event("S54", "{0} cannot get away.")
_TENDS: Final = Event("S55", "{0} gives {1} First Aid.", success=True)
_BOTCHES: Final = Event("S55", "{0} botches First Aid on {1}.")
_ASSISTS: Final = Event("S10", "{0} will assist with {1}'s next action.")
_RISES: Final = Event("S69", "{0} gets aloft.", success=True)
_STAYS_DOWN: Final = Event("S69", "{0} fails to get aloft.")
_LANDS: Final = Event("S69", "{0} comes down to the ground.")


def wait(story: Story, table: Table, who: Fighter, move: Move) -> bool:
    if not story.actions_taken:
        table.say(_WAITS, who)
    story.choosing = False
    return False


def something_else(story: Story, table: Table, who: Fighter, move: Move) -> bool:
    price = price_something_else(table, who, move.text, "FP", who.fp)
    pay(who, price or 0)
    return price is not None


def use_personal_trait(story: Story, table: Table, who: Fighter, move: Move) -> bool:
    """One of those that the book leaves to the GM."""
    deed = f"{move.target}: {move.text}" if move.text else move.target
    return something_else(story, table, who, Move(move.action, text=deed))


def steady(story: Story, table: Table, who: Fighter, move: Move) -> bool:
    bad = statuses.ailments(who)
    longest = max([status.turns for status in bad], default=0)
    resisted = min([resistance(who, status.dose.tags) for status in bad], default=0)
    grades = act(story, table, who, Roll("Steady", _STEADY, dice=resisted)).grade
    table.say(_STEADIES if grades > 0 else _STILL_SHAKEN, who)
    for status in bad if grades > 0 else []:
        statuses.shorten(story, table, who, status, grades, grades)
    if grades > longest:
        table.say(FREE)
        story.compelled, who.sidelined = "", False
    return grades <= longest


def swap(story: Story, table: Table, who: Fighter, move: Move) -> bool:
    swap_places(story, table, who, story.fighters[move.target])
    return not bonus(story, who, FREE_SWAP)


def quick_swap(story: Story, table: Table, who: Fighter, move: Move) -> bool:
    other = story.fighters[move.target]
    if all(
        roll.passed for roll in check_together(story, table, [who, other], "Coordination", QUICK_SWAP, GREAT)
    ):
        table.say(IN_TIME, who, other)
        swap_places(story, table, who, other)
    else:
        table.say(_NO_QUICK_SWAP, who, other)
    return False


def swap_places(story: Story, table: Table, who: Fighter, other: Fighter) -> None:
    table.say(_SWAPS, who, other)
    trade_places(story, who, other)
    for use in story.delayed:
        if use.aim == who.id and use.plan.hostile():
            options = [
                Option("keep", "It follows me", "S44"),
                Option("shift", f"{other.name} takes it", "S44"),
            ]
            prompt = f"{use.plan.name} is on its way to {who.name}. Leave it on the spot?"
            if table.ask(Choice(who, DETAIL, prompt, options)).action == "shift":
                use.aim = other.id


def _can_pursue(foe: Fighter) -> bool:
    return not (foe.is_reeling() or foe.level(STUNNED) >= CERTAIN or foe.level(EXHAUSTED))


def pursuers(story: Story, who: Fighter) -> int:
    return len([foe for foe in story.foes(who) if _can_pursue(foe)])


def grades_to_flee(story: Story, who: Fighter) -> int:
    return max(GREAT, pursuers(story, who))


def flee(story: Story, table: Table, who: Fighter, move: Move) -> bool:
    tries_to_flee(story, table, who, True)
    return True


def tries_to_flee(story: Story, table: Table, who: Fighter, acting: bool) -> bool:
    """Gives whether it got away."""
    roll = Roll("Athletics", _FLEE, grades_to_flee(story, who))
    roll.acting, roll.footwork = acting, True
    if who.is_player() and not edition_of(story).accepts_escape(
        story, table, who, check(story, table, who, roll)
    ):
        table.say(_CAUGHT, who)
        return False
    table.say(_FLEES, who)
    run_away(story, who)
    return True


def has_passed(story: Story, table: Table, who: Fighter, roll: Roll) -> bool:
    return roll.passed


def half_power(healer: Fighter, shortfall: int) -> int:
    return max(1, divide(healer.sheet.power, 2))


def first_aid(story: Story, table: Table, who: Fighter, move: Move) -> bool:
    patient = story.fighters[move.target]
    grades = act(story, table, who, Roll(healing_skill(patient), _FIRST_AID, harder=patient.first_aids)).grade
    patient.first_aids += 1
    table.say(_TENDS if grades > 0 else _BOTCHES, who, patient)
    if grades > 0:
        recovery.heal(table, patient, 2 * grades)
        for status in statuses.ailments(patient)[:1]:
            statuses.shorten(story, table, patient, status, grades)
        if patient.knocked_out and patient.hp == patient.sheet.max_hp and edition_of(story).first_aid_revives:
            recovery.revive(story, table, patient, 0)
    else:
        damage.deal(
            story,
            table,
            None,
            patient,
            edition_of(story).first_aid_harm(who, 1 - grades),
            damage.UNPREVENTABLE,
        )
    return True


def assist(story: Story, table: Table, who: Fighter, move: Move) -> bool:
    leader = story.fighters[move.target]
    leader.helpers = (*leader.helpers, who.id)
    table.say(_ASSISTS, who, leader)
    return True


def take_off(story: Story, table: Table, who: Fighter, move: Move) -> bool:
    grades = act(story, table, who, Roll("Athletics", _TAKE_OFF)).grade if who.is_player() else 1
    who.aloft = grades > 0
    table.say(_RISES if who.aloft else _STAYS_DOWN, who)
    if grades >= GREAT:
        table.say(FREE)
    return grades < GREAT


def land(story: Story, table: Table, who: Fighter, move: Move) -> bool:
    who.aloft = False
    table.say(_LANDS, who)
    return False


def get_back_up(story: Story, table: Table, who: Fighter) -> bool:
    """The turn of someone Resilient who is knocked out. Gives whether it may still act."""
    need = 1 + who.recoveries
    if not who.has("Resilient") or who.felled_by_weakness or need > _HOPELESS:
        return False
    # An enemy makes no checks, so it scores Nice: it gets up once.
    grades = act(story, table, who, Roll("Steady", _RESILIENT, need)).grade if who.is_player() else 1
    if grades >= need:
        who.recoveries += 1
        recovery.revive(story, table, who, max(0, _RESILIENT_HP - who.hp))
    return grades > need
