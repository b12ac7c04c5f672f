"""What Badges and Latent Items do in a fight."""

import pytest

from roundkeeper.engine.moves import Move
from tests.games.paper_story.scenes import attack, finish_round, foe, hero, lost, opening, scene, step

REVISED = {"edition": "1.6.2"}


def after_a_nice_attack(badges, enemy=None, **fields):
    story = scene([hero(badges=badges, **fields)], [enemy or foe()])
    step(story, attack(), results="nice")
    return story


@pytest.mark.parametrize(
    ("badges", "wounds", "more"),
    [
        ("Power Plus", 0, 1),
        ("Mega Rush", 18, 0),
        ("Mega Rush", 19, 5),
        ("P-Down, D-Up", 0, -1),
        ("Handyman", 0, 1),
    ],
)
def test_attack_is_added_where_its_condition_holds(badges, wounds, more):
    assert lost(after_a_nice_attack(badges, wounds=wounds)) == [2 + more + max(0, more)]  # S34


def test_hp_drain_trades_a_point_of_attack_for_one_of_hp():
    story = after_a_nice_attack("HP Drain", wounds=5)
    assert (lost(story), lost(story, "party")) == ([1], [4])


@pytest.mark.parametrize(("hp", "damage"), [(19, 4), (20, 2)])
def test_bump_attack_doubles_against_less_hp_than_the_wearers_level(hp, damage):
    assert lost(after_a_nice_attack("Bump Attack", foe(hp=hp))) == [damage]


def test_spike_shield_ignores_spikes():
    assert lost(after_a_nice_attack("Spike Shield", foe(traits="Contact (Spikes)")), "party") == [0]


@pytest.mark.parametrize(
    ("badges", "taken", "returned"), [("Double Pain", 8, 0), ("P-Up, D-Down", 5, 0), ("Return Postage", 4, 2)]
)
def test_what_an_unguarded_bite_does(badges, taken, returned):
    story = scene([hero(badges=badges)], [foe(bite={"strikes": [4]})], turn="gnaw")
    finish_round(story, attack("ada"), results="failure")
    assert (lost(story, "party"), lost(story)) == ([taken], [returned])


@pytest.mark.parametrize(("rules", "cost"), [({}, 2), (REVISED, 1)])
def test_efficient_halves_a_badges_fp_only_in_the_later_edition(rules, cost):
    ada = opening([hero(badges="Multibounce", traits="Efficient")], rules=rules).fighters["ada"]
    assert ada.sheet.techniques[1].cost == cost


def test_a_latent_item_goes_on_another_in_the_later_edition():
    story = scene([hero(traits="Latent (Mushroom)"), hero("Bo", wounds=9)], rules=REVISED)
    step(story, Move("latent:mushroom", "bo"))
    assert (lost(story, "party"), story.fighters["ada"].fp) == ([0, 4], 45)
