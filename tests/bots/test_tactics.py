from collections import Counter
from random import Random

from roundkeeper.bots.catalogue import make_tactics
from roundkeeper.bots.same_luck import Fate, FatedTable
from roundkeeper.bots.tactics import Tactics, random_move
from roundkeeper.bots.tape import Tape
from roundkeeper.engine.gm import something_else_option
from roundkeeper.engine.moves import Move, Refusal
from roundkeeper.engine.options import Option
from roundkeeper.engine.questions import Choice
from roundkeeper.games.pause import GAME
from roundkeeper.games.pause.turn import TURN_CHOICE, TurnQuestion
from tests.games.pause.scenes import foe, hero, scene


def test_random_picks_the_kind_first_and_only_what_is_available():
    options = [Option("walk", "Walk", "X", str(square)) for square in range(100)]
    options += [Option("hit", "Hit", "X"), Option("fly", "Fly", "X", refusal=Refusal("X", "No wings."))]
    generator = Random(1)
    picked = Counter(random_move([*options, something_else_option()], generator).action for _ in range(400))
    assert picked.keys() == {"walk", "hit"}
    assert 160 < picked["hit"] < 240


def test_look_ahead_finds_the_winning_move_that_the_default_misses():
    # One success mends the Break; on waiting, a hit that cannot miss kills Ada.
    ada = hero(anchor={"mode": "tool"}, wounds=3, tn=1, traits={"hea": 1})
    pause = scene([ada], [foe(melee=9)], **{"break": {"successes": 1, "tn": 2}})
    turn = TurnQuestion(pause, pause.fighters["ada"], TURN_CHOICE)
    question = Choice(
        turn.who, TURN_CHOICE, "What now?", [turn.option("end"), turn.option("mend")], Move("end")
    )
    assert make_tactics("look ahead", GAME).answer(question, pause, Random(1)).action == "mend"
    assert pause.the_break.successes == 0


def test_one_combatants_extra_rolls_do_not_change_anothers_luck():
    pause = scene([hero()], [foe()])
    ada, enemy = pause.fighters.values()
    fate = Fate("1")
    plain = FatedTable(pause, fate, Random(1), Tactics(), Tactics()).roll(ada, 20, 10, TURN_CHOICE)
    table = FatedTable(pause, fate, Random(1), Tactics(), Tactics())
    theirs = table.roll(enemy, 20, 10, TURN_CHOICE)
    assert table.roll(ada, 20, 10, TURN_CHOICE) == plain != theirs


def test_a_tapes_dice_are_fair_and_each_tape_is_its_own():
    faces = Counter(Tape(str(number)).die(6) for number in range(3000))
    tape = Tape("long")
    faces.update(tape.die(6) for _ in range(3000))
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert all(900 < count < 1100 for count in faces.values())
