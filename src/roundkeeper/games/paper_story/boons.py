"""What equipment does at set moments: as a fight opens, around a turn, and after a victory."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.gm import leave_to_gm
from roundkeeper.engine.limits import MOST_DICE
from roundkeeper.engine.options import Option
from roundkeeper.engine.questions import Choice, Topic
from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story import perks, recovery, statuses
from roundkeeper.games.paper_story.checks import check, pool
from roundkeeper.games.paper_story.lines import trade_places
from roundkeeper.games.paper_story.perks import bonus, in_force, refresh
from roundkeeper.games.paper_story.records import Perk, Technique
from roundkeeper.games.paper_story.rolls import Roll
from roundkeeper.games.paper_story.state import Fighter, Status, Story
from roundkeeper.games.paper_story.terms import GREAT, divide
from roundkeeper.games.paper_story.topics import DETAIL, OUT_OF_TURN
from roundkeeper.games.paper_story.uses import Use

_DICE: Final = Topic(OUT_OF_TURN.key, "A Badge's d6", "S80", routine_by_post=True)
_SEARCH: Final = Topic("search", "Searching the field", "S80")
_FIND: Final = Topic("find", "What a Badge finds", "S80", judged=True)
_TRADE: Final = Topic("trade-places", "Trading places", "S80")

_COINS: Final = Event("S80", "{0} finds {1:Coin|Coins}.")
_REFUNDED: Final = Event("S80", "{0} gets {1:Coin|Coins} back.")
_TRADES: Final = Event("S80", "{0} trades places with {1}, and the attacks with them.")
_FREE_ITEM: Final = Event("S80", "That did not use {0}'s action.")


def open_fight(story: Story, table: Table) -> None:
    for who in story.everyone():
        for perk in who.perks if who.standing() else ():
            if perk.kind == perks.OPENING_LUCK:
                dose = perk.doses[table.die(who, len(perk.doses), _DICE) - 1]
                statuses.give(story, table, who, dose, 1, perk.amount)


def impose(story: Story, who: Fighter) -> None:
    """As its turn starts: the Statuses that its equipment keeps it under, which end with the turn."""
    for perk in who.perks:
        for dose in perk.doses if perk.kind in (perks.EACH_TURN, perks.NO_ACTIONS) else ():
            foes = story.foes(who)
            near = [foe for foe in foes if not foe.aloft] or foes
            who.statuses.append(Status(dose, dose.level, 1, near[0].id if near else ""))


def after_attack(story: Story, table: Table, user: Fighter, use: Use) -> None:
    if use.plan.harmless or use.plan.is_item():
        return
    if any(hit.dealt for hit in use.hits):
        for perk, amount in in_force(story, user, perks.ATTACK_COINS):
            _find_coins(table, user, _rolled(table, user, perk, amount))
    _end_with(story, table, user, perks.UNTIL_ATTACK)


def _end_with(story: Story, table: Table, who: Fighter, kind: str) -> None:
    for status in who.statuses:  # Ending one makes a new list.
        if any(perk.kind == kind for perk in status.dose.perks):
            statuses.end(story, table, who, status)


def after_item(story: Story, table: Table, who: Fighter, item: Technique, used_up: bool) -> bool:
    """Gives whether it took the action."""
    share = bonus(story, who, perks.REFUND)
    if share and used_up and item.coins:
        coins = divide(item.coins * share, 100)
        who.coins += coins
        table.say(_REFUNDED, who, coins)
    for status in who.statuses:
        if any(perk.kind == perks.EXTRA_ITEMS for perk in status.dose.perks):
            who.statuses = [other for other in who.statuses if other is not status]
            refresh(who)
            table.say(_FREE_ITEM, who)
            return False
    return True


def end_extra_items(story: Story, table: Table, who: Fighter) -> None:
    """They are for this turn alone."""
    _end_with(story, table, who, perks.EXTRA_ITEMS)


def offer_trades(story: Story, table: Table, uses: list[Use]) -> None:
    """Once the enemies have declared, someone quick may take an ally's place."""
    for who in story.everyone() if uses else []:
        if not (who.perks and who.can_defend() and bonus(story, who, perks.TRADE_PLACES)):
            continue
        options = [Option("stay", "Stay", "S80", aliases=["no"])]
        for ally in story.line(who):
            if ally is not who and ally.standing():
                options.append(Option("trade", "Trade places", "S80", ally.id, ally.name, note="needs Great"))
        move = table.ask(Choice(who, DETAIL, f"Does {who.name} try to trade places with an ally?", options))
        skill = (
            "Trickery" if pool(story, who, "Trickery") > pool(story, who, "Coordination") else "Coordination"
        )
        if move.target and check(story, table, who, Roll(skill, _TRADE, GREAT)).passed:
            _trade(story, table, who, story.fighters[move.target], uses)


def _trade(story: Story, table: Table, who: Fighter, ally: Fighter, uses: list[Use]) -> None:
    table.say(_TRADES, who, ally)
    trade_places(story, who, ally)
    other = {who.id: ally.id, ally.id: who.id}
    for use in uses:
        use.aim = other.get(use.aim, use.aim)
        for hit in use.hits:
            hit.target = other.get(hit.target, hit.target)


def reward(story: Story, table: Table, who: Fighter) -> None:
    """After a victory."""
    hp, fp, coins = [
        _spoils(story, table, who, kind) for kind in (perks.VICTORY_HP, perks.VICTORY_FP, perks.VICTORY_COINS)
    ]
    if hp > 0:
        recovery.heal(table, who, hp)
    if fp > 0:
        recovery.restore(table, who, fp)
    _find_coins(table, who, coins)
    for perk, need in in_force(story, who, perks.VICTORY_FIND):
        if _search(story, table, who, perk) >= need:
            leave_to_gm(table, _FIND, f"{who.name}'s {perk.source}: {perk.text}")


def _search(story: Story, table: Table, who: Fighter, perk: Perk) -> int:
    """The Grades of the check that the effect names; 1 if it names none."""
    if not perk.on or not who.is_player():
        return 1
    return max(0, check(story, table, who, Roll(perk.on[0], _SEARCH)).grade)


def _spoils(story: Story, table: Table, who: Fighter, kind: str) -> int:
    total = 0
    for perk, amount in in_force(story, who, kind):
        total += _rolled(table, who, perk, amount * _search(story, table, who, perk))
    return total


def _rolled(table: Table, who: Fighter, perk: Perk, amount: int) -> int:
    return sum(table.roll(who, min(amount, MOST_DICE), 6, _DICE)) if perk.d6 and amount > 0 else amount


def _find_coins(table: Table, who: Fighter, coins: int) -> None:
    if coins > 0:
        who.coins += coins
        table.say(_COINS, who, coins)
