"""By post, a fight waits for nobody outside their own turn."""

import pytest

from roundkeeper import Control, Reply
from tests.games.paper_story.scenes import foe, hero
from tests.live.fights import asked, started, texts

SKILLED = {"skills": dict.fromkeys(["coordination", "persuade", "magic", "steady", "bully", "athletics"], 3)}
MOVE = Reply("technique:move", "gnaw")
CASES = {
    "Directing the Charmed": ([hero(does="Charm x2", **SKILLED)], foe(), MOVE),
    "Contact": ([hero(traits="Contact (Fire, Lingering)", **SKILLED)], foe(), Reply("wait")),
    "Quick swap": ([hero(**SKILLED), hero("Bo", **SKILLED)], foe(), Reply("quick-swap", "bo")),
    "Secondary Check": ([hero(does="Strong, Team", **SKILLED), hero("Bo", **SKILLED)], foe(), MOVE),
}


def after_ada(party, enemy, move, orders=None):
    """As far as the next question that is not one of her own rolls, all of which are Great."""
    data = {"game": "paper-story", "initiative": False, "party": party, "enemies": [enemy]}
    controls = {"@enemies": Control(bot="default"), "@party": Control(dice="manual", orders=orders)}
    fight = started(data, by_post=True, controls=controls)
    fight.answer(asked(fight).id, move)
    while asked(fight).topic in ("primary", "secondary", "quick-swap"):
        fight.answer(asked(fight).id, Reply(dice="great"))
    return fight


@pytest.mark.parametrize("roll", CASES)
def test_the_program_makes_a_roll_that_comes_in_anothers_turn(roll):
    fight = after_ada(*CASES[roll])
    assert asked(fight).turn
    assert any(f"{CASES[roll][0][-1]['name']}'s {roll}" in line for line in texts(fight))


@pytest.mark.parametrize("roll", CASES)
def test_a_player_can_still_ask_to_make_it(roll):
    assert asked(after_ada(*CASES[roll], {"out-of-turn": "ask"})).prompt.startswith(roll)
