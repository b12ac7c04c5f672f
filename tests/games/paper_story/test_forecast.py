"""The odds on an enemy's options. With no Guard, a defender rolls one die and cannot nudge it."""

from types import SimpleNamespace

import pytest

from roundkeeper.engine.views import GM, Viewer
from roundkeeper.games.paper_story import GAME
from roundkeeper.text.odds import worded_odds
from tests.games.paper_story.scenes import attack, foe, hero, options, row, scene, until_turn

# A 4 or 5 is Nice. A 6 is Nice, or Good if the die that it adds is a Success.
GOOD_OR_BETTER = 1 / 6 * 1 / 2
DAZED = "Dazed (6) for 9 turns"


def odds(story, viewer=GM):
    question = SimpleNamespace(turn=True, who=story.current, options=options(story))
    return {(one.action, one.target): one for one in worded_odds(GAME, story, question, viewer)}


def test_a_bite_is_quoted_after_defense_and_block():
    story = scene([hero(defense=1, wounds=18)], turn="gnaw")
    bite = odds(story)["attack", "ada"]
    assert bite.chance == pytest.approx(1 - GOOD_OR_BETTER, abs=1e-3)
    assert bite.damage == pytest.approx(2 - 1 / 2 - GOOD_OR_BETTER, abs=1e-3)
    assert bite.text == "92% to hit, 1.4 HP, 50% to fell (after the usual defence)"
    assert story.declared == []


def test_attacks_already_declared_use_up_the_block_and_the_hp():
    story = scene([hero(wounds=16)], row(2), turn="gnaw-1")
    until_turn(story, "gnaw-2", attack("ada"))
    # The first bite leaves 1 HP, and 1 more for each Grade.
    assert odds(story)["attack", "ada"].damage == pytest.approx(1 + 1 / 2 + GOOD_OR_BETTER, abs=2e-3)


def test_a_strangers_declared_attack_stays_secret():
    def second_bite(first):
        story = scene([hero(wounds=16)], [foe("Rat", {"strikes": [first]}), foe()], turn="rat")
        until_turn(story, "gnaw", attack("ada"))
        return odds(story, Viewer(holds=("gnaw",)))

    assert second_bite(1) == second_bite(9) != {}


def test_a_superguard_spares_the_rest_of_a_group():
    story = scene(
        [hero(), hero("Bo", statuses=DAZED)], [foe(bite={"strikes": [1], "targets": "group"})], turn="gnaw"
    )
    sweep = odds(story)["attack", "ada"]
    assert sweep.damage == pytest.approx(1 / 2 + (1 - GOOD_OR_BETTER), abs=1e-3)
    assert sweep.exact


def test_those_who_cannot_defend_take_it_all():
    story = scene([hero(statuses=DAZED, wounds=17)], turn="gnaw")
    assert odds(story)["attack", "ada"].text == "100% to hit, 3.0 HP, 100% to fell"


def test_a_status_alone_must_get_past_both_guard_and_steady():
    story = scene(enemies=[foe(bite={"strikes": [], "statuses": "Confused"})], turn="gnaw")
    assert odds(story)["attack", "ada"].chance == pytest.approx(1 / 2 * 1 / 2, abs=2e-3)


def test_an_enemys_healing_is_quoted():
    story = scene(enemies=[foe(bite={"strikes": [], "heals": 4, "targets": "self"}, wounds=3)], turn="gnaw")
    assert odds(story)["attack", ""].text == "heals 3.0"


def test_a_quick_swap_that_always_swaps_is_quoted_for_being_free():
    story = scene([hero(), hero("Bo")], rules={"edition": "1.6.2"})
    # Great takes four Successes, which a lone die gives only after three 6s.
    great = (1 / 6) ** 3 / 2
    assert odds(story)["quick-swap", "bo"].chance == pytest.approx(1 - (1 - great) ** 2, abs=0.001)
