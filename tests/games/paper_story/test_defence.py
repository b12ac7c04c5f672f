"""Damage, the one defence roll, and the Personal Traits that meet an attack."""

import pytest

from roundkeeper.engine.moves import Move
from tests.games.paper_story.scenes import (
    WAIT,
    attack,
    finish_round,
    foe,
    hero,
    lost,
    reachable,
    row,
    scene,
    statuses,
    step,
    until_turn,
    use,
    used,
)

BITE = attack("ada")
POISON = {"statuses": "Lingering (poison, 2) for 2 turns"}


def block(*points):
    return Move("block", shares={str(place): put for place, put in enumerate(points, 1) if put})


def bitten(results, *moves, enemies=None, **fields):
    """The state after Ada has done nothing, and every enemy has attacked her."""
    story = scene([hero(**fields)], enemies)
    finish_round(story, WAIT, *[BITE] * len(story.groups[1].members), *moves, results=results)
    return story


@pytest.mark.parametrize(
    ("traits", "attack_bonus", "result", "damage"),
    [
        ("", 1, "nice", [4, 0]),
        ("", 1, "failure", [2, 0]),
        ("Strong", -1, "nice", [3, 0]),
        ("Burst", 1, "nice", [3, 2]),
    ],
)
def test_positive_attack_doubles_only_on_a_full_single_strike_at_one_target(
    traits, attack_bonus, result, damage
):
    assert lost(used(traits, result, row(2), attack=attack_bonus)) == damage


def test_attack_and_defense_apply_to_each_strike_that_lands():
    story = used("Strong", "nice", [foe(defense=1)], attack=2, technique={"strikes": [2, 1, 1]})
    assert lost(story) == [3 + 2]


@pytest.mark.parametrize(
    ("switch", "defense", "damage"),
    [("after-defense", 5, 1), ("before-defense", 5, 0), ("before-defense", 0, 1)],
)
def test_where_the_minimum_of_1_sits(switch, defense, damage):
    story = scene([hero(attack=-4)], [foe(defense=defense)], rules={"S38": switch})
    step(story, attack(), results="nice")
    assert lost(story) == [damage]


def test_enemies_have_no_minimum_and_add_their_attack_to_every_strike():
    assert lost(bitten("failure", defense=5), "party") == [0]
    assert lost(bitten("failure", enemies=[foe(attack=1, bite={"strikes": [2, 2]})]), "party") == [6]


def test_a_hard_foe_takes_more_grades_but_sp_comes_from_the_grade_rolled():
    story = used("", "great", [foe(difficulty=3)])
    assert (lost(story), story.fighters["ada"].sp) == ([1], 1)


def test_a_user_hurt_in_mid_technique_loses_the_rest():
    story = used("Daze", "nice", [foe(traits="Contact")], technique={"strikes": [1, 1]})
    assert (lost(story), statuses(story, "gnaw")) == ([1], [])


def test_a_status_lands_even_if_defense_stops_the_damage_but_not_if_block_does():
    stopped = bitten("failure failure", enemies=[foe(bite=POISON)], defense=3)
    assert statuses(stopped, "ada") == [("Lingering", 2, 2)]
    assert statuses(bitten("great", enemies=[foe(bite=POISON)]), "ada") == []


def test_one_roll_covers_every_attack_of_the_round_and_works_on_piercing():
    story = bitten("great", block(1, 2), enemies=row(2, bite={"piercing": True}), defense=2)
    assert lost(story, "party") == [3]


def test_example_5_a_weaknesss_extra_damage_cannot_be_blocked():
    enemies = [foe(bite={"strikes": [2], "tags": "fire"}), foe("Rat", bite={"strikes": [1]})]
    for defense, damage in ((0, 3), (1, 2)):
        story = bitten("good", block(2), enemies=enemies, traits="Weakness (Fire, +2)", defense=defense)
        assert lost(story, "party") == [damage]


def test_example_6_a_superguard_prevents_the_flip():
    enemies = [foe(bite={"strikes": [1], "range": "aerial"}), foe("Rat")]
    story = bitten("good", enemies=enemies, traits="Weakness (Aerial, flipped)", defense=1)
    assert (lost(story, "party"), lost(story), statuses(story, "ada")) == ([1], [1, 0], [])


def test_example_7_a_wonderful_dodge_avoids_two_of_three():
    assert lost(bitten("wonderful", Move("dodge"), enemies=row()), "party") == [3]
    assert lost(bitten("good", enemies=row(), reaction="dodge"), "party") == [9]


def test_homing_beats_a_dodge():
    assert lost(bitten("great", enemies=[foe(bite={"traits": "Homing"})], reaction="dodge"), "party") == [3]


def test_a_superguard_stops_a_melee_attacker_and_reflects_a_ranged_one():
    melee = bitten("great", block(3), enemies=[foe(defense=4, bite={"strikes": [2, 2]})])
    assert (lost(melee, "party"), lost(melee)) == ([0], [1])
    assert lost(bitten("wonderful", enemies=[foe(defense=1, bite={"range": "ranged"})])) == [2]


def test_guarding_as_an_action_adds_defense_until_the_next_round():
    story = scene(enemies=row(2, bite={"strikes": [5]}))
    finish_round(story, Move("guard"), BITE, BITE, results="good")
    assert (lost(story, "party"), story.fighters["ada"].guard_defense) == ([3 + 3 - 2], 0)


def test_the_attack_of_an_enemy_felled_meanwhile_lapses():
    story = scene(enemies=[foe(bite={"targets": "all"}), foe("Rat", hp=3)])
    finish_round(story, WAIT, Move("attack"), BITE, results="failure")
    assert (lost(story, "party"), story.fighters["rat"].knocked_out) == ([3], True)


def test_against_rival_players_the_roll_is_made_once_and_unspent_points_are_kept():
    story = scene([hero(), hero("Bo"), hero("Cy", group="Rivals")], [])
    step(story, attack("cy"), block(2), results="nice great")
    until_turn(story, "bo")
    step(story, attack("cy"), results="nice")
    assert lost(story, "party") == [0, 0, 1]


@pytest.mark.parametrize(
    ("traits", "technique", "damage"),
    [
        ("Resist 2 (Fire)", "", 2),
        ("Resist 2 (Fire), Resist 1 (Fire)", "Piercing", 2),
        ("Immune (Fire)", "Piercing", 4),
        ("Immune (Fire), Weakness (Fire, +2)", "", 0),
        ("Resist 2 (Fire), Weakness (Fire, +1), Weakness (Fire, +2)", "", 6),
        ("Weakness (Fire, double damage)", "", 8),
    ],
)
def test_immune_beats_weakness_and_both_beat_resist(traits, technique, damage):
    assert lost(used(f"Strong, Element (Fire), {technique}", "nice", [foe(traits=traits)])) == [damage]


def test_a_weakness_ignores_defense_and_its_status_lasts_as_long_as_the_damage():
    story = used(
        "Element (Fire)",
        "nice",
        [foe(defense=3, status_resistance=5, traits="Weakness (Fire, +1, Lingering)")],
    )
    assert (lost(story), statuses(story, "gnaw")) == ([3], [("Lingering", 1, 3)])


def test_a_weakness_can_double_statuses_and_an_immunity_can_heal():
    doubled = used("Element (Ice), Daze", "nice nice", [foe(traits="Weakness (Ice, double statuses)")])
    assert statuses(doubled, "gnaw") == [("Dazed", 2, 2)]
    assert lost(used("Element (Ice)", "nice", [foe(wounds=5, traits="Immune (Ice, heals 2)")])) == [3]


def test_the_flipped_keep_defense_against_that_hit_and_then_lose_it_and_two_turns():
    story = used("Aerial, Strong", "nice", [foe(defense=2, traits="Weakness (Aerial, flipped)")])
    until_turn(story, "ada")
    step(story, attack(), results="nice")
    assert lost(story) == [2 + 2]
    until_turn(story, "gnaw")
    assert story.round == 3


def test_spikes_stop_aerial_unless_the_attacker_is_immune_to_them():
    spiky = [foe(traits="Contact (Spikes), Immune (Aerial)")]
    assert lost(used("Aerial", "nice", spiky)) == [0]
    story = scene([hero(does="Aerial", traits="Immune (Spikes)")], spiky)
    step(story, use(), results="nice")
    assert (lost(story), lost(story, "party")) == ([2], [0])


def test_a_players_contact_rolls_steady_for_its_turns():
    story = bitten("failure good", traits="Contact (Dazed)")
    assert (lost(story), statuses(story, "gnaw")) == ([1], [("Dazed", 1, 2)])


def test_fliers_fall_to_aerial_and_need_an_action_to_rise():
    story = used("Aerial", "nice", [foe(traits="Fly")])
    assert not story.fighters["gnaw"].aloft
    finish_round(story, Move("take-off"))
    assert story.fighters["gnaw"].aloft


@pytest.mark.parametrize(("steady", "aloft"), [("nice", True), ("failure", False)])
def test_a_flying_player_stays_up_on_nice(steady, aloft):
    story = bitten(f"failure {steady}", enemies=[foe(bite={"range": "aerial"})], traits="Fly")
    assert story.fighters["ada"].aloft == aloft


@pytest.mark.parametrize(("trait", "targets"), [("Fly", 3), ("Hover", 3), ("Elevation", 1)])
def test_whom_melee_reaches_from_on_high(trait, targets):
    story = scene([hero(traits=trait)], row())
    assert len(reachable(story)) == targets
    step(story, attack("gnaw-1"), results="nice")
    assert story.fighters["ada"].aloft == (trait == "Fly")


def test_the_airborne_and_the_knocked_out_screen_nobody():
    assert reachable(scene(enemies=[foe("Bat", traits="Fly"), foe("Rat", wounds=20), foe(), foe("Owl")])) == [
        "gnaw"
    ]
    assert reachable(scene([hero(), hero("Bo")], turn="gnaw")) == ["ada"]


@pytest.mark.parametrize(
    ("reaction", "niche", "ranges", "dice"),
    [
        ("dodge", {"trickery": ["Dodge"]}, ["ranged"], 3),
        ("dodge", {"trickery": ["Stealth"]}, ["melee"], 2),
        ("guard", {"guard": ["Melee"]}, ["melee", "aerial", "ranged"], 3),
        ("guard", {"guard": ["Melee"]}, ["melee", "ranged"], 2),
        ("guard", {"guard": ["VS ranged attacks"]}, ["ranged"], 3),
    ],
)
def test_a_specialisation_that_names_the_defence_adds_its_die_unasked(reaction, niche, ranges, dice):
    ada = hero(skills={"guard": 2, "trickery": 2}, specialisations=niche, reaction=reaction)
    story = scene([ada], [foe(f"Foe {at}", {"range": one}) for at, one in enumerate(ranges)])
    table = finish_round(story, WAIT, *[BITE] * len(ranges), dice=[1] * dice)
    assert f"Ada rolls {', '.join('1' * dice)}." in table.log
