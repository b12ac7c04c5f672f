"""Minions that are designed on the sheet."""

import pytest

from roundkeeper.engine.moves import Move
from roundkeeper.games.paper_story import GAME
from tests.games.paper_story.scenes import (
    attack,
    explained,
    foe,
    hero,
    lost,
    problems,
    step,
    until_turn,
    used,
)

WISP = {"name": "Wisp", "hp": 3, "power": 1, "technique": "Ranged"}
GOLEM = {"name": "Golem", "hp": 9, "power": 2, "defense": 1, "place": "front"}


def summoned(result, *minions, traits="Minion x2, Harmless", enemies=None, moves=()):
    return used(traits, result, enemies, *moves, target="", technique={"minions": list(minions)})


@pytest.mark.parametrize(
    ("minion", "grade"),
    [
        (WISP, "Nice"),
        (WISP | {"hp": 4}, "Good"),
        (WISP | {"count": 2}, "Good"),
        (WISP | {"traits": "Fly"}, "Good"),
        (WISP | {"traits": "Fly, Weakness (Fire)"}, "Nice"),
        (WISP | {"technique": "Ranged, Strong, Unwieldy"}, "Nice"),
        (GOLEM, "Good"),
    ],
)
def test_each_grade_pays_for_five_points(minion, grade):
    assert explained("Minion x2, Harmless", {"minions": [minion]})["minions"][0]["grade"] == grade


@pytest.mark.parametrize(("result", "line"), [("nice", ["ada", "wisp-1"]), ("great", ["golem-1", "ada"])])
def test_the_dearest_design_that_the_roll_pays_for_takes_its_place(result, line):
    assert summoned(result, WISP, GOLEM).groups[0].members == line


def test_the_summoner_may_choose_another_design_and_place():
    story = summoned("good", WISP, GOLEM, moves=[Move("summon", "2"), Move("ahead", "ada")])
    assert story.groups[0].members == ["wisp-1", "ada"]


def test_the_gm_designs_one_if_the_roll_pays_for_none():
    assert summoned("nice", GOLEM).groups[0].members == ["ada", "ada-s-minion-1"]


def test_a_minion_uses_its_technique_for_free_and_starts_aloft():
    story = summoned("good", WISP | {"traits": "Elevation"}, enemies=[foe(traits="Fly")])
    until_turn(story, "wisp-1")
    step(story, attack())
    assert (lost(story), story.fighters["wisp-1"].aloft) == ([2], True)
    assert GAME.codec.load(GAME.codec.dump(story)) == story


def test_a_minion_can_lay_a_terrain():
    story = summoned("good", {"technique": "Terrain (Lava)"})
    until_turn(story, "minion-1")
    step(story, attack())
    assert [terrain.kind.name for terrain in story.terrains] == ["Lava"]


def test_a_summoning_that_is_not_harmless_strikes_the_minions():
    assert summoned("nice good", GOLEM, traits="Minion x2").fighters["golem-1"].hp == 9 - (2 - 1)


@pytest.mark.parametrize(
    ("traits", "minion", "warning", "message"),
    [
        ("Strong", WISP, False, "Only a Technique with the Minion trait"),
        ("Minion, Harmless", {"technique": "Minion, Harmless"}, False, "cannot have Minion"),
        ("Minion, Harmless", {"technique": "Harmless, Strong"}, False, "Strong means nothing"),
        ("Minion, Harmless", {"traits": "Latent (tonic)"}, False, "no FP for Latent"),
        ("Minion, Harmless", {"count": 2}, True, "2 minions"),
        ("Minion, Harmless", {"technique": "Reach, Homing"}, True, "2 positive traits"),
        ("Minion, Harmless", GOLEM, True, "takes the points of Good"),
    ],
)
def test_a_design_beyond_the_rules_is_reported(traits, minion, warning, message):
    found = problems([hero(does=traits, technique={"minions": [minion]})], warnings=warning)
    assert any(message in problem.message and "minions" in problem.path for problem in found)
