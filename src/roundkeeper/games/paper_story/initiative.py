"""Initiative and the Surprise Round."""

from dataclasses import replace
from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.moves import Move, Refusal
from roundkeeper.engine.options import Option
from roundkeeper.engine.questions import Choice, Question, Topic
from roundkeeper.engine.state import PARTY
from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story.checks import attempt, settle
from roundkeeper.games.paper_story.compulsions import attack_on
from roundkeeper.games.paper_story.edition import edition_of
from roundkeeper.games.paper_story.perks import ALERT, bonus
from roundkeeper.games.paper_story.records import Technique
from roundkeeper.games.paper_story.rolls import Roll
from roundkeeper.games.paper_story.state import INITIATIVE, Fighter, Group, Story
from roundkeeper.games.paper_story.terms import GREAT
from roundkeeper.games.paper_story.topics import INITIATIVE_ROLL, LINE

_TIE: Final = Topic("tie", "Tied Initiative", "S22")
_AMBUSH: Final = Topic("ambush", "Who attacks first", "S24")
_COSTS: Final = Refusal("S23", "A First Strike must cost no FP.")
_KEEP: Final = Move("keep")

_SURPRISE: Final = Event("S25", "Surprise Round", heading=True)
STRIKES_FIRST: Final[Event] = Event("S23", "{0} gets a First Strike.")
_EXPOSED: Final = Event("S24", "{0} is caught off guard.")
_ORDER: Final = Event("S22", "The players' groups go in this order: {0}.")
_LINES_UP: Final = Event("S26", "The line is now {0}.")


def roll_initiative(story: Story, table: Table) -> None:
    players = [who for who in story.everyone() if who.is_player() and who.standing()]
    due = [who for who in players if who.initiative < 0]
    rolls = table.each(due, lambda who: _attempt_initiative(story, table, who, len(due) == 1))
    for index, who in enumerate(due):
        before = who.sp
        who.initiative = max(0, settle(table, who, rolls[index]).grade)
        who.initiative_sp = who.sp - before
    if sum(group.side == PARTY for group in story.groups) > 1:
        _order_groups(story, table, {who.id: who.initiative for who in players})
        players = [who for who in story.everyone() if who.is_player() and who.standing()]
    edition = edition_of(story)
    story.next_up = [who.id for who in edition.first_strikers(story, table, players)]
    story.exposed = [who.id for who in players if not who.initiative and not bonus(story, who, ALERT)]
    if story.next_up or story.exposed:
        table.say(_SURPRISE)
    for one in story.next_up:
        table.say(edition.strikes_first, story.fighters[one])
    for one in story.exposed:
        table.say(_EXPOSED, story.fighters[one])


def all_who_rolled_great(story: Story, table: Table, players: list[Fighter]) -> list[Fighter]:
    return [who for who in players if who.initiative >= GREAT]


def refuse_any_cost(technique: Technique) -> Refusal | None:
    return _COSTS if technique.cost else None


def is_open_to_change(story: Story) -> bool:
    """Whether Initiative can still be rolled in another way: nobody has acted on it."""
    unused = story.stage == INITIATIVE or (story.round <= 1 and not story.actions)
    return story.settings.initiative and unused and not story.outcome


def change_skill(story: Story, who: Fighter, skill: str) -> None:
    """If it has rolled it does so again, and the fight opens anew with everyone else's results."""
    kept = who.sheet.initiative_specialisations if skill == who.sheet.initiative_skill else 0
    who.sheet = replace(who.sheet, initiative_skill=skill, initiative_specialisations=kept)
    who.sp = max(0, min(who.sheet.most_sp, who.sp - who.initiative_sp))
    who.initiative, who.initiative_sp = -1, 0
    story.stage, story.round, story.current, story.choosing, story.compelled = INITIATIVE, 0, "", False, ""
    story.next_up, story.exposed, story.unfinished = [], [], []
    for other in story.fighters.values():
        other.had_turn = other.missed_turn = False


def _attempt_initiative(story: Story, table: Table, who: Fighter, alone: bool) -> Roll:
    roll = Roll(who.sheet.initiative_skill, INITIATIVE_ROLL)
    roll.specialisations, roll.alone = who.sheet.initiative_specialisations, alone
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


class AmbushQuestion(Question):
    """It goes to whoever plays the frontmost of them: the GM, or a bot."""

    def __init__(self, enemies: list[Fighter], victim: Fighter) -> None:
        super().__init__(enemies[0], _AMBUSH)
        self.enemies = enemies
        self.victim = victim

    def prompt(self) -> str:
        return f"{self.victim.name} is caught off guard. Which enemy attacks?"

    def options(self) -> list[Option]:
        return [Option("send", "Send", "S24", enemy.id, enemy.name) for enemy in self.enemies]

    def suggest(self) -> Move:
        return Move("send", self.enemies[0].id)


def next_ambush(story: Story, table: Table) -> tuple[Fighter, Fighter] | None:
    """The next enemy to attack someone who failed Initiative, and its victim."""
    while story.exposed:
        victim = story.fighters[story.exposed.pop(0)]
        able = [
            enemy
            for enemy in (story.foes(victim) if victim.standing() else [])
            if enemy.side != PARTY
            and not (enemy.had_turn or enemy.is_helpless())
            and attack_on(story, enemy, victim) is not None
        ]
        if able:
            return story.fighters[table.ask(AmbushQuestion(able, victim)).target], victim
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
