"""Small Paper Story fights for testing one rule at a time."""

from roundkeeper.engine.moves import Move
from roundkeeper.games.paper_story import GAME
from roundkeeper.games.paper_story.state import ROUNDS
from roundkeeper.games.paper_story.turn import TurnQuestion, open_turn
from roundkeeper.testing import ScriptedTable

WAIT = Move("wait")


def hero(name="Ada", does=None, technique=None, **fields):
    """20 HP, 50 FP, Power 1 and no limit on refunds. `does` gives the traits of its Technique, `Move`."""
    sheet = {"name": name, "level": 20, "power": 1, "stats": {"heart": 4, "spirit": 10, "courage": 2}}
    if does is not None:
        sheet["techniques"] = [{"name": "Move", "traits": does, **(technique or {})}]
    return sheet | fields


def foe(name="Gnaw", bite=None, **fields):
    """20 HP, and a bite for 3."""
    return {"name": name, "hp": 20, "attacks": [{"name": "Bite", "strikes": [3], **(bite or {})}], **fields}


def row(count=3, **fields):
    """Gnaw 1 to Gnaw N, front to back."""
    return [foe(count=count, **fields)]


def encounter(party=None, enemies=None, **fields):
    written = {
        "game": "paper-story",
        "party": party or [hero()],
        "enemies": [foe()] if enemies is None else enemies,
    }
    return GAME.encounter_model().model_validate(written | fields)


def problems(party=None, enemies=None, warnings=False, **fields):
    return [one for one in encounter(party, enemies, **fields).problems() if one.warning == warnings]


def opening(party=None, enemies=None, **fields):
    sheet = encounter(party, enemies, **fields)
    assert [problem for problem in sheet.problems() if not problem.warning] == []
    return GAME.start(sheet)


def scene(party=None, enemies=None, turn="ada", **fields):
    """Round 1, on someone's turn. Those before them in the order have had theirs."""
    story = opening(party, enemies, **fields)
    story.stage, story.round, story.casualties = ROUNDS, 1, False
    for who in story.everyone():
        who.had_turn = True
        if who.id == turn:
            open_turn(story, who)
            break
    return story


def _finish(story, table):
    assert table.spent, (list(table.moves), list(table.results), list(table.dice), table.log)
    GAME.check_invariants(story)
    return table


def step(story, *moves, dice=(), results=()):
    """Run one step, which must use up exactly these moves, dice and results."""
    table = ScriptedTable(dice, moves, results.split() if isinstance(results, str) else results)
    GAME.step(story, table)
    return _finish(story, table)


class Idle(ScriptedTable):
    """Once the script's moves run out, everyone does nothing with their turn."""

    def ask(self, question):
        if question.topic.turn and not self.moves:
            self.moves.append(WAIT)
        return super().ask(question)


def play_until(story, done, *moves, dice=(), results=()):
    table = Idle(dice, moves, results.split() if isinstance(results, str) else results)
    while not story.outcome and not done():
        GAME.step(story, table)
    return _finish(story, table)


def finish_round(story, *moves, **script):
    this_round = story.round
    return play_until(story, lambda: story.round > this_round, *moves, **script)


def until_turn(story, who, *moves, **script):
    """Play on until it next has a choice to make."""
    this = (story.round, story.current, story.choosing)
    done = lambda: story.choosing and story.current == who and (story.round, who, True) != this  # noqa: E731
    return play_until(story, done, *moves, **script)


def use(target="gnaw"):
    return Move("technique:move", target)


def attack(target="gnaw"):
    return Move("attack", target)


def used(traits, results, enemies=None, *moves, target=None, dice=(), party=(), technique=None, **fields):
    """The state after Ada has used a Technique with these traits on the first enemy."""
    story = scene([hero(does=traits, technique=technique, **fields), *party], enemies)
    target = story.groups[-1].members[0] if target is None else target
    step(story, use(target), *moves, results=results, dice=dice)
    return story


def lost(story, side="enemies"):
    """The HP that each on one side is short of."""
    return [who.sheet.max_hp - who.hp for who in story.fighters.values() if who.side == side]


def statuses(story, who):
    return [(one.dose.name, one.level, one.turns) for one in story.fighters[who].statuses]


def options(story):
    return TurnQuestion(story, story.fighters[story.current]).options()


def reachable(story, action="attack"):
    return [one.target for one in options(story) if one.action == action and one.refusal is None]


def explained(traits, technique=None, **fields):
    story = opening([hero(does=traits, technique=technique, **fields)])
    return GAME.explain(story, "ada").data["techniques"][0]


def ladder(explanation, check="primary"):
    return {rung["grade"]: rung["result"] for rung in explanation[check]["grades"]}
