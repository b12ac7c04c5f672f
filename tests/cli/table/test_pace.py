"""How many prompts a round takes. A change that adds one must show here."""

import pytest

from roundkeeper import Fight, load_encounter
from roundkeeper.cli.table.pipe import Pipe
from roundkeeper.text.menu import available
from tests.cli.driving import ENCOUNTERS, command

# Each standard encounter's first round with real dice, where a person plays everyone. A line is a prompt.
ROUNDS = {
    "pause": [
        "10 9 8 7 4 3 2 1",
        *("walk to crawler 1", "end"),
        *("attack crawler 1", "hit", "end"),
        *("attack crawler 1", "miss", "end"),
        *("brace with 2", "success", "end"),
        *("end", "end", "end", "end"),
        "10 9 8 7 4 3 2 1",
    ],
    "paper-story": [
        "nice nice nice",
        *("attack", "good"),
        *("needle jab", "nice"),
        *("attack moth", "failure"),
        *("attack", "seed spit wick", "attack kite"),
        "great great great",
    ],
    "action-points": [
        "4 4 1 1",
        *("attack hobgoblin 2", "hit", "1"),
        *("attack hobgoblin 1", "miss"),
        *("done", "done", "done"),
        "4 4 1 1",
    ],
}


@pytest.mark.parametrize(("name", "prompts"), [("pause", 17), ("paper-story", 11), ("action-points", 10)])
def test_a_round_with_real_dice(name, prompts, monkeypatch):
    rounds, read = [], Pipe.read

    def counting(pipe, prompt):
        rounds.append(prompt.scene.fight.rounds)
        return read(pipe, prompt)

    monkeypatch.setattr(Pipe, "read", counting)
    played = command(
        "play", ENCOUNTERS / f"{name}.yaml", "--dice", "manual", "--seed", 1, "--json", typed=ROUNDS[name]
    )
    assert not any(
        kind in played.err for kind in ("Not understood", "Not allowed", "Not found", "Ambiguous")
    ), played.err
    assert rounds.index(2) == len(ROUNDS[name]) == prompts, played.err


@pytest.mark.parametrize("name", ROUNDS)
def test_with_the_programs_dice_only_real_choices_of_a_turn_are_asked(name):
    for seed in range(3):
        fight = Fight.start(load_encounter(ENCOUNTERS / f"{name}.yaml"), seed=seed)
        while fight.rounds < 2 and not fight.finished:
            (question,) = fight.questions()
            choices = len(available(question.options))
            if question.topic == "ambush":  # Which of several enemies attacks is the GM's to say.
                assert choices > 1
            else:
                assert question.turn, question.prompt
                assert choices > 2, "more than something else and ending the turn"
            fight.answer(question.id)


def test_one_enter_has_the_program_roll_a_whole_check():
    # With this seed a 6 adds a die to someone's Initiative.
    played = command(
        "play", ENCOUNTERS / "paper-story.yaml", "--dice", "manual", "--seed", 2, "--json", typed=[""]
    )
    assert "a 6 adds" in played.out
    assert played.err.count("Initiative: ") == 1
