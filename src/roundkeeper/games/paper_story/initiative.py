"""Initiative and the Surprise Round."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.moves import Move
from roundkeeper.engine.options import Option
from roundkeeper.engine.questions import Choice, Question, Topic
from roundkeeper.engine.state import PARTY
from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story.checks import attempt, settle
from roundkeeper.games.paper_story.compulsions import attack_on
from roundkeeper.games.paper_story.perks import ALERT, bonus
from roundkeeper.games.paper_story.rolls import Roll
from roundkeeper.games.paper_story.state import Fighter, Group, Story
from roundkeeper.games.paper_story.terms import DAZED, GREAT
from roundkeeper.games.paper_story.topics import INITIATIVE_ROLL, LINE

_TIE: Final = Topic("tie", "Tied Initiative", "S22")
_KEEP: Final = Move("keep")

_SURPRISE: Final = Event("S25", "Surprise Round", heading=True)
_STRIKES_FIRST: Final = Event("S23", "{0} gets a First Strike.")
_EXPOSED: Final = Event("S24", "{0} is caught off guard.")
_ORDER: Final = Event("S22", "The players' groups go in this order: {0}.")
_LINES_UP: Final = Event("S26", "The line is now {0}.")


def roll_initiative(story: Story, table: Table) -> None:
    players = [who for who in story.everyone() if who.is_player() and who.standing()]
    rolls = table.each(players, lambda who: _attempt_initiative(story, table, who))
    grades = {who.id: max(0, settle(table, who, rolls[index]).grade) for index, who in enumerate(players)}
    if sum(group.side == PARTY for group in story.groups) > 1:
        _order_groups(story, table, grades)
        players = [who for who in story.everyone() if who.id in grades]
    story.next_up = [who.id for who in players if grades[who.id] >= GREAT]
    story.exposed = [who.id for who in players if not grades[who.id] and not bonus(story, who, ALERT)]
    if story.next_up or story.exposed:
        table.say(_SURPRISE)
    for one in story.next_up:
        table.say(_STRIKES_FIRST, story.fighters[one])
    for one in story.exposed:
        table.say(_EXPOSED, story.fighters[one])


def _attempt_initiative(story: Story, table: Table, who: Fighter) -> Roll:
    roll = Roll(who.sheet.initiative_skill, INITIATIVE_ROLL)
    roll.specialisations = who.sheet.initiative_specialisations
    return attempt(story, table, who, roll)


def _order_groups(story: Story, table: Table, grades: dict[str, int]) -> None:
    left = [group for group in story.groups if group.side == PARTY]
    totals = {group.name: sum([grades.get(one, 0) for one in group.members]) for group in left}
    order: list[Group] = []
    while left:
        best = max([totals[group.name] for group in left])
        tied = [group for group in left if totals[group.name] == best]
        options = [Option("first", "First", "S22", group.name, group.name) for group in tied]
        name = table.ask(Choice(None, _TIE, "Initiative is tied. Which group goes first?", options)).target
        order.append(story.group(name))
        left = [group for group in left if group.name != name]
    story.groups = order + [group for group in story.groups if group.side != PARTY]
    table.say(_ORDER, [group.name for group in order])


def next_ambush(story: Story) -> tuple[Fighter, Fighter] | None:
    """The next enemy to attack someone who failed Initiative, and its victim."""
    while story.exposed:
        victim = story.fighters[story.exposed.pop(0)]
        for enemy in story.foes(victim) if victim.standing() else []:
            unused = enemy.side != PARTY and not enemy.had_turn and not enemy.level(DAZED)
            if unused and attack_on(story, enemy, victim) is not None:
                return enemy, victim
    return None


class LineQuestion(Question):
    def __init__(self, line: list[Fighter]) -> None:
        super().__init__(line[0], LINE)
        self.line = line

    def prompt(self) -> str:
        return f"The line is {', '.join([who.name for who in self.line])}. Keep it?"

    def options(self) -> list[Option]:
        moves = [Option("front", "To the front", "S26", who.id, who.name) for who in self.line[1:]]
        return [Option("keep", "Keep", "S26", aliases=["yes"]), *moves]

    def suggest(self) -> Move:
        return _KEEP


def settle_lines(story: Story, table: Table) -> None:
    """Any order can be reached by sending members to the front, one fewer times than there are members."""
    for group in [group for group in story.groups if group.side == PARTY]:
        speaker = group.members[:1]
        for _ in range(len(group.members) - 1):
            question = LineQuestion([story.fighters[one] for one in group.members])
            question.who = story.fighters[speaker[0]]
            move = table.ask(question)
            if move.action == "keep":
                break
            group.members.remove(move.target)
            group.members.insert(0, move.target)
            table.say(_LINES_UP, [story.fighters[one] for one in group.members])
