"""Terrain. Ada has Power 1."""

import pytest

from roundkeeper.engine.moves import Move
from tests.games.paper_story.scenes import (
    attack,
    finish_round,
    foe,
    hero,
    lost,
    scene,
    statuses,
    step,
    until_turn,
    use,
)


def at(who, name, level=1):
    return [{"name": name, "level": level, "at": who}]


@pytest.mark.parametrize(
    ("terrain", "element", "result", "damage"),
    [
        ("Rain 2", "Water", "failure", 3 + 2),
        ("Rain", "Fire", "nice", 6 - 1),
        ("Rain, Heatwave", "Water", "nice", 6 - 1),
        ("Dark", "Ice", "nice", 3),
        (at("Gnaw", "Smog", 2), "Ice", "nice", 0),
        (at("Gnaw", "Rain"), "Fire", "nice", 6 - 1),
        (at("Gnaw", "Rain"), "Water", "nice", 6),
        (at("Gnaw", "Overgrown"), "Fire", "nice", 6 + 2 * 1),
        (at("Ada", "Overgrown"), "Fire", "nice", 6),
        (at("Gnaw", "Underground"), "Air", "nice", 6),
        (at("Gnaw", "Static"), "Shock", "failure", 3 + 1),
        ("Static", "Shock", "failure", 3 + 1),
        ("Underwater", "Water", "nice", 6 - 1),
        (["Rain", *at("Ada", "Heatwave"), *at("Gnaw", "Heatwave")], "Fire", "failure", 3 + 1),
    ],
)
def test_an_attack_from_or_into_a_terrain(terrain, element, result, damage):
    story = scene([hero(does=f"Strong x2, Element ({element})")], terrain=terrain)
    step(story, use(), results=result)
    assert lost(story) == [damage]


def test_a_badge_still_counts_double_beside_a_terrains_drawback():
    story = scene([hero(does="Element (Fire)", badges="attack badge")], terrain="Rain")
    step(story, use(), results="nice")
    assert lost(story) == [2 + 2 * 1 - 1]


def test_terrain_leaves_an_items_damage_alone():
    story = scene([hero(items="fire burst")], terrain=at("Gnaw", "Rain"))
    step(story, Move("item:fire-burst", "gnaw"))
    assert lost(story) == [3]


def test_a_status_is_weakened_by_the_terrain_that_it_goes_into():
    story = scene([hero(does="Element (Fire), Lingering x3, Harmless")], terrain=at("Gnaw", "Rain"))
    step(story, use(), results="great")
    assert statuses(story, "gnaw") == [("Lingering", 3 - 1, 3 - 1)]


@pytest.mark.parametrize(("traits", "healed"), [("Immune (Water, heals 2)", 1), ("Immune (Water)", 0)])
def test_rain_feeds_those_whom_water_heals(traits, healed):
    story = scene([hero(traits=traits, wounds=5)], terrain="Rain 3")
    until_turn(story, "ada")
    assert lost(story, "party") == [5 - healed]


@pytest.mark.parametrize(
    ("does", "traits", "result", "damage"),
    [
        ("Strong", "", "great", [2, 0]),
        ("Strong", "", "wonderful", [0, 2]),
        ("Strong", "Immune (Spikes)", "nice", [0, 4]),
        ("Reach", "", "nice", [0, 2]),
    ],
)
def test_spikes_make_melee_harder_and_punish_a_failure(does, traits, result, damage):
    story = scene([hero(does=does, traits=traits)], terrain=at("Gnaw", "Spikes", 4))
    step(story, use(), results=result)
    assert lost(story, "party") + lost(story) == damage


@pytest.mark.parametrize(
    ("terrain", "reach", "damage"), [("Lava", "melee", 2), ("Spikes", "melee", 1), ("Lava", "ranged", 0)]
)
def test_a_dodged_attacker_blunders_into_a_hazard(terrain, reach, damage):
    story = scene(enemies=[foe(bite={"range": reach})], turn="gnaw", terrain=at("Ada", terrain, 2))
    finish_round(story, attack("ada"), Move("dodge"), results="great")
    assert lost(story) == [damage]


def test_a_laid_terrain_replaces_one_of_its_family():
    story = scene([hero(does="Terrain (Snow), Harmless")], terrain=[*at("Gnaw", "Rain"), *at("Gnaw", "Dark")])
    step(story, use(), results="nice")
    assert [terrain.kind.name for terrain in story.terrains] == ["Dark", "Snow"]


def test_dismiss_reaches_only_the_terrains_that_cover_its_target():
    terrain = [{"name": "Rain", "turns": 1}, {"name": "Dark", "turns": 1, "at": "Rat"}]
    story = scene([hero(does="Dismiss, Harmless")], [foe(), foe("Rat")], terrain=terrain)
    step(story, use(), results="good")
    assert [terrain.kind.name for terrain in story.terrains] == ["Dark"]


@pytest.mark.parametrize(("traits", "dice"), [("Sinker", 1), ("Sinker, Aquatic", 2)])
def test_a_sinker_moves_badly_underwater(traits, dice):
    story = scene([hero(traits=traits, skills="athletics 2", stats={"heart": 0})], terrain="Underwater")
    assert "Nice" in step(story, Move("flee"), dice=[4, 2][:dice]).log
