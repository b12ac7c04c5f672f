"""Turns that are not their owner's own: the Charmed, the Confused and the Provoked."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.gm import leave_to_gm
from roundkeeper.engine.moves import Move
from roundkeeper.engine.options import Option
from roundkeeper.engine.questions import Choice, Topic
from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story.checks import beats, check
from roundkeeper.games.paper_story.costs import use_refusal
from roundkeeper.games.paper_story.lines import reach_refusal
from roundkeeper.games.paper_story.records import FOE, Technique
from roundkeeper.games.paper_story.rolls import Roll
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.statuses import takes_hold
from roundkeeper.games.paper_story.techniques import perform
from roundkeeper.games.paper_story.terms import CHARMED, CONFUSED
from roundkeeper.games.paper_story.topics import ORDER, STEADY_ROLL

_PERSUADE: Final = Topic("persuade", "Directing the Charmed", "S67")
_OTHER_ORDER: Final = Topic("other-order", "Orders to the Charmed", "S67", judged=True)
_CONFUSION: Final = Topic("confusion", "Confusion", "S68", judged=True)
_RANDOM_ALLY: Final = Topic("random-ally", "A random ally", "S68")

_IGNORES: Final = Event("S67", "{0} will not do as {1} says.")
_OBEYS: Final = Event("S67", "{0} does as {1} says.")
_STANDS_IDLE: Final = Event("S67", "{0} stands idle.")
_RULED: Final = Event("S67", "{0} is Confused: {1}")


def _basic_attack(story: Story, who: Fighter) -> Technique | None:
    for technique in who.techniques():
        if technique.plan.aims == FOE and not technique.cost and use_refusal(story, who, technique) is None:
            return technique
    return None


def _allies_in_reach(story: Story, who: Fighter, attack: Technique | None) -> list[Fighter]:
    if attack is None:
        return []
    return [
        ally
        for ally in story.allies(who)
        if ally.standing() and reach_refusal(story, who, attack.plan, ally) is None
    ]


def _is_persuaded(story: Story, table: Table, who: Fighter, charmer: Fighter, level: int) -> bool:
    if not charmer.is_player():
        return not (who.is_player() and check(story, table, who, Roll("Steady", STEADY_ROLL, level)).passed)
    roll = Roll("Persuade", _PERSUADE, harder=who.sheet.difficulty, dice=level)
    roll.counting = roll.opposed = who.is_player()
    if not check(story, table, charmer, roll).passed:
        return False
    return not who.is_player() or beats(
        story, table, charmer, roll.successes, "Persuade", who, Roll("Steady", STEADY_ROLL)
    )


def obeys_charmer(story: Story, table: Table, who: Fighter) -> bool:
    """The charmer's free try at directing it. Gives whether that has taken its action."""
    charm = who.status(CHARMED)
    charmer = None if charm is None else story.fighters.get(charm.source)
    if charm is None or charmer is None or not charmer.standing() or charmer.camp == who.camp:
        return False
    if not _is_persuaded(story, table, who, charmer, charm.level):
        table.say(_IGNORES, who, charmer)
        return False
    attack = _basic_attack(story, who)
    # Any ally may be named, so that the options do not tell what its attack can reach.
    allies = [ally for ally in story.allies(who) if ally.standing()]
    options = [Option("attack", "Attack", "S67", ally.id, ally.name) for ally in allies]
    options += [
        Option("idle", "Do nothing", "S67", aliases=["wait", "pass"]),
        Option("other", "Another order", "S67", text_prompt="What is the order?"),
    ]
    grounded = [ally.id for ally in allies if not ally.aloft]
    usual = Move("attack", grounded[0]) if grounded else Move("idle")
    move = table.ask(
        Choice(charmer, ORDER, f"{who.name} is Charmed. What does {charmer.name} order?", options, usual)
    )
    table.say(_OBEYS, who, charmer)
    if move.action == "other":
        leave_to_gm(
            table, _OTHER_ORDER, f"{charmer.name} orders {who.name}: {move.text or '(not described)'}"
        )
    else:
        _turn_on(
            story,
            table,
            who,
            attack,
            [one for one in _allies_in_reach(story, who, attack) if one.id == move.target],
        )
    return True


def acts_confused(story: Story, table: Table, who: Fighter) -> bool:
    if not takes_hold(story, table, who, who.status(CONFUSED)):
        return False
    options = [
        Option("lash-out", "It attacks a random ally", "S68", aliases=["attack"]),
        Option("other", "Something else", "S67", text_prompt="What does it do?"),
    ]
    move = table.ask(
        Choice(None, _CONFUSION, f"{who.name} is Confused, and acts against its interests.", options)
    )
    if move.action == "other":
        table.say(_RULED, who, move.text or "it loses the turn.")
    else:
        attack = _basic_attack(story, who)
        _turn_on(story, table, who, attack, _allies_in_reach(story, who, attack))
    return True


def _turn_on(
    story: Story, table: Table, who: Fighter, attack: Technique | None, allies: list[Fighter]
) -> None:
    if attack is None or not allies:
        table.say(_STANDS_IDLE, who)
        return
    story.actions += 1
    victim = allies[table.die(None, len(allies), _RANDOM_ALLY) - 1 if len(allies) > 1 else 0]
    perform(story, table, who, attack, victim)


def attack_on(story: Story, who: Fighter, foe: Fighter) -> Technique | None:
    """Any attack that it could make on just this foe, as the Provoked must and an ambusher may."""
    if not foe.standing() or foe.camp == who.camp:
        return None
    for technique in who.techniques():
        plan = technique.plan
        single = plan.aims == FOE and not (plan.harmless or plan.area)
        if (
            single
            and use_refusal(story, who, technique) is None
            and reach_refusal(story, who, plan, foe) is None
        ):
            return technique
    return None
