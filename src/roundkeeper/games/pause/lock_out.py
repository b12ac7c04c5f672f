"""Lock Out, the test against it, and unlocking an ally."""

from typing import Final

from roundkeeper.engine.dice import Dice, SumCheck
from roundkeeper.engine.events import Event
from roundkeeper.engine.limits import MOST_DICE
from roundkeeper.engine.moves import Move, Refusal
from roundkeeper.engine.options import Amount, Option
from roundkeeper.engine.questions import Topic
from roundkeeper.engine.squares import gap_between
from roundkeeper.engine.state import PARTY
from roundkeeper.engine.table import Table
from roundkeeper.games.pause.costs import action_surcharge, buy_dice, priced_roll, spendable
from roundkeeper.games.pause.dice import SIDES, modifier, roll_unopposed
from roundkeeper.games.pause.health import CRITICAL_BOXES, critical_box, drop_time
from roundkeeper.games.pause.state import Fighter, Pause

UNLOCK_COST: Final = 2
UNLOCK_TARGET: Final = 6
_ROUNDS_TO_UNLOCK: Final = 2
_FIRST_TEST_TARGET: Final = 5
_ONE_DIE: Final = Dice(((1, SIDES),))

LOCK_OUT_TEST: Final = Topic("lock-out-test", "The test against Lock Out", "P28", routine_by_post=True)
_UNLOCK: Final = Topic("unlock", "Unlocking", "P31")

_LOCKED_OUT: Final = Event("P26", "{0} is Locked Out.")
_HOLDS_ON: Final = Event("P28", "{0} holds on against Lock Out at TN {1}.", detail="1d10 + PER came to {2}.")
_SLIPS: Final = Event(
    "P28", "{0} fails the test against Lock Out at TN {1}.", detail="1d10 + PER came to {2}."
)
_CANNOT_FAIL: Final = Event("P28", "{0} cannot fail the test against Lock Out at TN {1}.")
_CANNOT_PASS: Final = Event("P28", "{0} cannot pass the test against Lock Out at TN {1}.")
_TRIES: Final = Event("P31", "{0} tries to unlock {1} with {2} PT.")
_UNLOCKING: Final = Event("P31", "{0} will be back in round {1} with {2} PT.", success=True)
_STAYS_LOCKED: Final = Event("P32", "{0} stays Locked Out.")
_UNLOCKED: Final = Event("P31", "{0} is back in the Pause[[ with {1} PT]].")


def lock_out(pause: Pause, table: Table, fighter: Fighter) -> None:
    fighter.locked_out = True
    fighter.braced = False
    fighter.falls += 1
    table.say(_LOCKED_OUT, fighter)
    drop_time(pause, table, fighter)


def lock_out_if_spent(pause: Pause, table: Table, fighter: Fighter, round_is_over: bool = False) -> None:
    due = round_is_over or not pause.settings.lock_out_at_round_end
    if due and not fighter.personal_time and fighter.standing() and fighter.can_be_locked_out():
        lock_out(pause, table, fighter)


def resist_lock_out(pause: Pause, table: Table, fighter: Fighter) -> None:
    """On the last box a character tests once a round, against a target that rises each time (P28, P30)."""
    now = pause.round_of_next_step()
    if critical_box(pause, fighter) < CRITICAL_BOXES or fighter.tested_in_round == now:
        return
    if fighter.side != PARTY or not fighter.can_be_locked_out():
        return
    target = _FIRST_TEST_TARGET + fighter.lock_out_tests
    needed = target + 1 if pause.settings.must_beat_target else target
    perception = fighter.sheet.perception
    if 1 + perception < needed <= SIDES + perception:
        total = table.check(fighter, SumCheck(_ONE_DIE, perception), LOCK_OUT_TEST)
        passed = total >= needed
        table.say(_HOLDS_ON if passed else _SLIPS, fighter, target, total)
    else:
        passed = needed <= 1 + perception
        table.say(_CANNOT_FAIL if passed else _CANNOT_PASS, fighter, target)
    fighter.tested_in_round = now
    fighter.lock_out_tests += 1
    if not passed:
        lock_out(pause, table, fighter)


def unlock_refusal(pause: Pause, helper: Fighter, ally: Fighter) -> Refusal | None:
    if ally.unlocks_in_round:
        return Refusal("P32", f"{ally.name} is being unlocked already.")
    if gap_between(pause.grid, helper.at, ally.at, helper.span, ally.span) > 1:
        return Refusal("P32", f"{ally.name} is not adjacent.")
    return None


def locked_out_allies(pause: Pause, helper: Fighter) -> list[Fighter]:
    return [
        ally
        for ally in pause.fighters.values()
        if ally.locked_out and ally.side == helper.side and ally.present()
    ]


def unlock_options(pause: Pause, helper: Fighter) -> list[Option]:
    surcharge = action_surcharge(pause, helper)
    own = modifier(pause.settings, helper.sheet.perception)
    options = []
    for ally in locked_out_allies(pause, helper):
        option = Option("unlock", "Unlock", "P31", ally.id, ally.name, note=f"TN {UNLOCK_TARGET}")
        option.refusal = unlock_refusal(pause, helper, ally)
        options.append(priced_roll(pause, helper, option, UNLOCK_COST, surcharge, own))
        if option.amount is not None:
            # More PT are a gift to the ally, even at a table where they add no dice.
            most = min(spendable(pause, helper), MOST_DICE) - surcharge
            option.amount = Amount(UNLOCK_COST, most, option.amount.default, "PT", "P31")
    nobody = Option("unlock", "Unlock", "P31", refusal=Refusal("P31", "No ally is Locked Out."))
    return options or [priced_roll(pause, helper, nobody, UNLOCK_COST, surcharge)]


def unlock(pause: Pause, table: Table, helper: Fighter, move: Move) -> None:
    ally = pause.fighters[move.target]
    dice = buy_dice(pause, table, helper, UNLOCK_COST, move.amount)
    if not dice:
        return
    table.say(_TRIES, helper, ally, move.amount)
    score = helper.sheet.perception
    if not roll_unopposed(pause.settings, table, helper, dice, UNLOCK_TARGET, score, _UNLOCK):
        table.say(_STAYS_LOCKED, ally)
        return
    ally.held_time = move.amount - 1
    pause.external_time -= ally.held_time
    ally.unlocks_in_round = pause.round_of_next_step() + _ROUNDS_TO_UNLOCK
    table.say(_UNLOCKING, ally, ally.unlocks_in_round, ally.held_time)


def complete_unlocking(pause: Pause, table: Table, now: int) -> None:
    for fighter in pause.fighters.values():
        if 0 < fighter.unlocks_in_round <= now and fighter.present():
            release(table, fighter)


def release(table: Table, fighter: Fighter) -> None:
    fighter.locked_out = False
    fighter.personal_time += fighter.held_time
    fighter.held_time = fighter.unlocks_in_round = fighter.lock_out_tests = 0
    table.say(_UNLOCKED, fighter, fighter.personal_time)
