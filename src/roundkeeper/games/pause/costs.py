"""Paying Personal Time, and pricing the options of a turn."""

from typing import Final

from roundkeeper.engine.limits import MOST_DICE
from roundkeeper.engine.moves import Refusal
from roundkeeper.engine.options import Amount, Option
from roundkeeper.engine.questions import Choice, Topic
from roundkeeper.engine.table import Table
from roundkeeper.games.pause.dice import discards, modifier
from roundkeeper.games.pause.health import critical_box
from roundkeeper.games.pause.state import HIGHEST_TRAIT, Fighter, Pause

CONFIRM_LAST_PT: Final = Topic("confirm-last-pt", "Spending the last PT", "P29")


def action_surcharge(pause: Pause, fighter: Fighter) -> int:
    """P21 gives the wound surcharges, and P22 makes each a flat 1 PT."""
    return 1 if critical_box(pause, fighter) >= 1 else 0


def movement_surcharge(pause: Pause, fighter: Fighter) -> int:
    return 1 if critical_box(pause, fighter) >= 2 else 0


def spendable(pause: Pause, fighter: Fighter) -> int:
    """The most that the rules let it spend."""
    return safely_spendable(fighter) if pause.settings.last_pt_forbidden else fighter.personal_time


def safely_spendable(fighter: Fighter) -> int:
    """The most that it can spend without being Locked Out."""
    return fighter.personal_time - 1 if fighter.can_be_locked_out() else fighter.personal_time


def dice_rolled(pause: Pause, listed: int, committed: int, surcharge: int) -> int:
    if pause.settings.rolls_listed_cost:
        return listed
    return committed + surcharge if pause.settings.rolls_surcharge else committed


def least_with_a_chance(pause: Pause, listed: int, surcharge: int, discarded: int) -> int:
    """The fewest PT to commit so that a die is left after the discards; 0 if no number would do."""
    missing = discarded + 1 - dice_rolled(pause, listed, listed, surcharge)
    if missing <= 0:
        return listed
    return 0 if pause.settings.rolls_listed_cost else listed + missing


def spend(pause: Pause, fighter: Fighter, time: int) -> None:
    """Dice only ever move from a personal pool to the shared one, and back at recovery (P3, P5)."""
    fighter.personal_time -= time
    fighter.spent += time
    pause.external_time += time


def pay(pause: Pause, table: Table, fighter: Fighter, time: int) -> bool:
    """Pay for a move or an action. False if its player thinks better of spending the last PT."""
    if time and time > safely_spendable(fighter):
        options = [
            Option("spend", "Spend it", "P29", aliases=["yes"]),
            Option("back", "Think again", "P29", aliases=["no"]),
        ]
        prompt = f"That is {fighter.name}'s last PT, and Lock Out will follow. Spend it?"
        if table.ask(Choice(fighter, CONFIRM_LAST_PT, prompt, options)).action == "back":
            return False
    spend(pause, fighter, time)
    pause.actions += 1
    pause.acted_this_turn = True
    return True


def buy_dice(pause: Pause, table: Table, fighter: Fighter, listed: int, committed: int) -> int:
    """Pay for an action whose PT are rolled. Gives its dice, or 0 if its player thinks better of it."""
    surcharge = action_surcharge(pause, fighter)
    if not pay(pause, table, fighter, committed + surcharge):
        return 0
    return dice_rolled(pause, listed, committed, surcharge)


def priced(pause: Pause, fighter: Fighter, option: Option, listed: int, extra: int) -> Option:
    """Give an option its cost, or the reason that it cannot be paid. `extra` is paid but not rolled."""
    option.cost = f"{listed}+{extra} PT" if extra else f"{listed} PT"
    if option.refusal is None and listed + extra > fighter.personal_time:
        option.refusal = Refusal("P38", f"That takes {listed + extra} PT, and {fighter.name} has too few.")
    elif option.refusal is None and listed + extra > spendable(pause, fighter):
        option.refusal = Refusal("P29", "At this table the last PT may not be spent.")
    return option


def priced_roll(
    pause: Pause,
    fighter: Fighter,
    option: Option,
    listed: int,
    surcharge: int,
    own: int = 0,
    defence: tuple[int, int] = (0, 0),
    walk: int = 0,
    other_roll: int = 0,
) -> Option:
    """Price an option whose PT are rolled. Its default amount always leaves a die to succeed with.

    `defence` is the least and the greatest modifier that the defender may have, as far as the roller knows.
    `other_roll` is the roller's modifier on a second roll of as many dice, which the defender does not touch.
    """
    priced(pause, fighter, option, listed, surcharge + walk)
    if option.refusal is not None:
        return option
    fewest_lost = max(discards(own, defence[0]), discards(other_roll, 0))
    most_lost = max(discards(own, defence[1]), discards(other_roll, 0))
    most = min(spendable(pause, fighter) - surcharge - walk, MOST_DICE - surcharge)
    if pause.settings.rolls_listed_cost:
        most = listed
    if dice_rolled(pause, listed, most, surcharge) <= fewest_lost:
        option.refusal = Refusal("P12", "Every die would be discarded.")
        return option
    default = min(most, max(listed, least_with_a_chance(pause, listed, surcharge, most_lost)))
    option.amount = Amount(listed, most, default, "PT", "P8")
    if default > listed:
        option.cost = option.cost.replace(str(listed), str(default), 1)
    return option


def knows(fighter: Fighter, other: Fighter) -> bool:
    """Whether whoever plays a fighter may know another's numbers. The Coordinator knows everyone's."""
    return other.public() or not fighter.public()


def known_defence(pause: Pause, roller: Fighter, defender: Fighter, score: int) -> tuple[int, int]:
    """The range of the defender's modifier for `priced_roll`. A player is not told a secret Trait."""
    if knows(roller, defender):
        return modifier(pause.settings, score), modifier(pause.settings, score)
    return modifier(pause.settings, 1), modifier(pause.settings, HIGHEST_TRAIT)
