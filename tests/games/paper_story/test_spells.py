"""Spontaneous Magic."""

import pytest

from roundkeeper.engine.errors import Illegal
from roundkeeper.engine.moves import Move
from roundkeeper.games.paper_story import GAME
from roundkeeper.testing import ScriptedTable
from tests.games.paper_story.scenes import (
    attack,
    finish_round,
    hero,
    reachable,
    row,
    scene,
    statuses,
    step,
    until_turn,
)

KEEP = Move("keep")


def mage(**fields):
    return hero(skills="magic 3", specialisations="Magic (Curses)", **fields)


def cast(story, action, dice):
    """Every die is a Success. Gives what the GM is told."""
    table = step(story, Move(action, amount=dice, text="a spell"), KEEP, dice=[4] * dice)
    assert table.asked[-1].topic.judged
    return table.asked[-1].prompt()


def rule(story, who, effect, turns):
    GAME.editor.apply_effect(story, ScriptedTable(), story.fighters[who], effect, 1, turns)


def test_example_35_an_enchantment_gives_traits_for_a_while():
    story = scene([mage()])
    ada = story.fighters["ada"]
    assert "lasts 2 turns, with 2 choices" in cast(story, "spell", 2)
    for trait in ("Invisibility", "Fly"):
        rule(story, "ada", f"Enchanted {trait}", 2 + 1)
    for _ in range(3):
        until_turn(story, "ada")
        assert (ada.spent, ada.aloft, ada.has("Invisibility")) == (6, True, True)
    finish_round(story)
    assert (ada.aloft, ada.quirks) == (False, ())


def test_example_37_a_curse_grounds_four_fliers_for_four_turns():
    story = scene([mage()], row(4, traits="Fly"))
    assert "lasts 4 turns, with 3 choices" in cast(story, "specialised-spell", 4)
    for flier in story.groups[-1].members:
        rule(story, flier, "Cursed Fly", 4)
    for _ in range(3):
        until_turn(story, "ada")
        assert reachable(story) == ["gnaw-1"]
    until_turn(story, "ada")
    assert (story.fighters["ada"].spent, reachable(story)) == (8, [])


def test_example_38_the_gm_is_told_what_a_technique_spell_can_buy():
    told = cast(scene([mage()]), "specialised-spell", 4)
    assert "scores Nice and has up to 4 traits, with 3 choices of 3 FP of traits or another Grade" in told


def test_a_curse_is_steadied_off_like_any_status():
    story = scene([hero(traits="Hover")])
    rule(story, "ada", "Cursed Hover", 2)
    step(story, Move("steady"), results="good")
    assert (statuses(story, "ada"), story.fighters["ada"].has("Hover")) == ([], True)


def test_the_efficient_pay_1_fp_a_die():
    story = scene([mage(traits="Efficient")])
    cast(story, "spell", 3)
    assert story.fighters["ada"].spent == 3


def test_an_exceptional_effort_raises_a_spell():
    table = step(scene([mage(sp=5)]), Move("spell", amount=2), Move("effort"), results="good")
    assert "is Great" in table.asked[-1].prompt()


@pytest.mark.parametrize("move", [Move("appeal"), Move("cheer", "bo"), Move("technique:move", "bo")])
def test_magic_never_aids_a_check_that_gives_fp_or_sp(move):
    party = [mage(does="Flowery, Harmless", technique={"secondary": "Cheer"}), hero("Bo", fp_spent=5)]
    table = step(scene(party), move, results="nice")
    assert "magic-aid" not in [question.topic.key for question in table.asked]


def test_magic_enhances_only_a_check_that_has_dice():
    with pytest.raises(Illegal, match="dice of its own"):
        step(scene([mage()]), attack(), Move("enhance"))
