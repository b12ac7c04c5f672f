import pytest

from roundkeeper.engine.moves import Move
from tests.games.paper_story.scenes import (
    WAIT,
    attack,
    finish_round,
    foe,
    hero,
    lost,
    options,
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


def test_example_9_steady_as_a_reaction_and_as_an_action():
    story = scene(enemies=[foe(bite={"strikes": [], "statuses": "Lingering (5) for 5 turns"})])
    until_turn(story, "ada", WAIT, BITE, results="failure good")
    assert statuses(story, "ada") == [("Lingering", 3, 3)]
    step(story, Move("steady"), results="great")
    assert (statuses(story, "ada"), lost(story, "party"), story.choosing) == ([], [0], False)


def test_steady_is_free_with_a_grade_to_spare():
    story = scene([hero(statuses="Lingering (2) for 2 turns")])
    step(story, Move("steady"), results="great")
    assert (statuses(story, "ada"), story.choosing) == ([], True)


def test_lingering_ignores_defense_drops_each_turn_and_only_the_highest_hurts():
    story = scene([hero(defense=5, statuses=["Lingering (3) for 2 turns", "Lingering (1) for 4 turns"])])
    for _ in range(5):
        finish_round(story)
    assert (lost(story, "party"), statuses(story, "ada")) == ([3 + 2 + 1 + 1], [])


def test_immunity_to_a_rider_does_not_stop_the_blow_and_resist_adds_dice():
    bite = {"statuses": "Lingering (poison, 2) for 2 turns"}
    story = scene([hero(traits="Immune (Poison)")], [foe(bite=bite)])
    finish_round(story, WAIT, BITE, results="failure")
    assert (lost(story, "party"), statuses(story, "ada")) == ([3], [])
    story = scene([hero(traits="Resist 2 (Poison)", stats={"heart": 4, "courage": 0})], [foe(bite=bite)])
    finish_round(story, WAIT, BITE, dice=[2, 4, 4])
    assert statuses(story, "ada") == []


def test_an_enemys_status_resistance_comes_off_level_and_turns():
    assert statuses(used("Daze x3, Harmless", "great", [foe(status_resistance=1)]), "gnaw") == [
        ("Dazed", 2, 2)
    ]


@pytest.mark.parametrize(("target", "lasts_into_round"), [("ada", 2), ("bo", 2), ("cy", 1)])
def test_a_one_turn_effect_covers_exactly_one_full_turn_of_its_bearer(target, lasts_into_round):
    story = scene([hero(), hero("Bo", does="Boost (Attack), Harmless"), hero("Cy")], turn="bo")
    step(story, use(target), results="nice")
    until_turn(story, target)
    assert (story.round, story.fighters[target].level("Boosted")) == (lasts_into_round, 1)
    until_turn(story, "gnaw")
    assert statuses(story, target) == []


def test_a_players_secure_covers_one_enemy_phase_and_ends_on_attacking():
    story = used("Secure, Self, Harmless", "nice", target="")
    finish_round(story, BITE)
    assert (lost(story, "party"), statuses(story, "ada")) == ([0], [])
    assert statuses(used("", "nice", statuses="Secure for 3 turns"), "ada") == []


def test_a_weakness_passes_through_secure_and_ends_it():
    story = used("Element (Fire)", "nice", [foe(statuses="Secure for 3 turns", traits="Weakness (Fire)")])
    assert (lost(story), statuses(story, "gnaw")) == ([2], [])


def test_boosted_and_weakened_net_out_and_defense_stops_at_0():
    mixed = ["Boosted (Attack) 3", "Boosted (Attack) 1", "Weakened (Attack) 1"]
    assert lost(used("", "failure", [foe(statuses="Weakened (Defense) 4")], statuses=mixed)) == [3]


def test_an_elemental_boost_lends_its_element():
    story = used(
        "Boost (Attack), Element (Fire), Harmless",
        "nice",
        [foe(traits="Weakness (Fire, +3)")],
        target="bo",
        party=[hero("Bo")],
    )
    until_turn(story, "bo")
    step(story, attack(), results="failure")
    assert lost(story) == [1 + 1 + 3]


@pytest.mark.parametrize(
    ("own", "theirs", "dice"),
    [
        ("Boosted (Coordination) 2", None, 5),
        ("Disoriented 2", None, 1),
        (None, "Disoriented 2", 5),
        (None, "Boosted (Heart) 1", 2),
        (None, "Weakened (Guard) 1", 4),
    ],
)
def test_statuses_that_change_the_dice(own, theirs, dice):
    story = scene([hero(skills="coordination 3", statuses=own, stats={"heart": 0})], [foe(statuses=theirs)])
    step(story, attack(), dice=[4] * dice)
    assert lost(story) == [2]


def test_the_dazed_only_steady_cannot_defend_and_may_wake_when_hurt():
    story = scene([hero(statuses="Dazed (2) for 5 turns")])
    assert [one.action for one in options(story) if one.refusal is None] == [
        "steady",
        "something-else",
        "wait",
    ]
    until_turn(story, "ada", WAIT, BITE, results="nice")
    assert (lost(story, "party"), statuses(story, "ada")) == ([3], [("Dazed", 2, 4)])
    finish_round(story, WAIT, BITE, results="good")
    assert statuses(story, "ada") == []


@pytest.mark.parametrize(("result", "wakes"), [("failure", False), ("nice", True)])
def test_an_enemys_daze_ends_on_damage_of_its_level(result, wakes):
    assert (statuses(used("", result, [foe(statuses="Dazed (2) for 3 turns")]), "gnaw") == []) == wakes


@pytest.mark.parametrize(("level", "dice", "acts"), [(3, [3], False), (3, [4], True), (6, [], False)])
def test_stunned_rolls_a_d6_unless_it_cannot_be_beaten(level, dice, acts):
    story = scene(enemies=[foe(statuses=f"Stunned ({level})")])
    step(story, WAIT)
    step(story, dice=dice)
    assert story.choosing == acts


def test_a_failed_stun_roll_bars_defending_until_the_next_turn():
    story = scene([hero("Bo", traits="Fly"), hero(statuses="Stunned (3) for 3 turns")], turn="bo")
    finish_round(story, WAIT, WAIT, BITE, dice=[2])
    assert lost(story, "party") == [0, 3]


@pytest.mark.parametrize(("face", "damage", "spent"), [(2, 0, 0), (3, 4, 2)])
def test_disarmed_wastes_the_action_but_no_fp(face, damage, spent):
    story = used("Strong", "nice" if damage else "", dice=[face], statuses="Disarmed (Strong) 2")
    assert (lost(story), story.fighters["ada"].spent, story.choosing) == ([damage], spent, False)


def test_hustled_gives_extra_actions_that_each_need_another_grade():
    story = scene([hero(statuses="Hustled (2)")])
    for result in ("nice", "nice", "nice"):
        step(story, attack(), results=result)
    assert (lost(story), story.choosing) == ([2 + 1 + 0], False)


def test_hustle_on_oneself_starts_next_turn():
    assert not used("Hustle, Self, Harmless", "nice", target="").choosing


def test_the_provoked_must_attack_that_foe_if_they_can_reach_it():
    provoked = {"name": "Provoked", "level": 6, "turns": 3, "source": "Gnaw 2"}
    story = scene([hero("Bo"), hero(does="Ranged", statuses=[provoked])], row(), turn="bo")
    until_turn(story, "ada")
    assert [(one.action, one.target) for one in options(story) if not one.refusal][:-1] == [
        ("technique:move", "gnaw-2")
    ]
    story = scene([hero("Bo"), hero(statuses=[provoked])], row(), turn="bo")
    until_turn(story, "ada")
    assert reachable(story) == ["gnaw-1"]


def test_the_confused_attack_a_random_ally():
    story = scene(enemies=[foe(statuses="Confused (3)"), foe("Rat"), foe("Owl")])
    finish_round(story, dice=[3, 2])
    assert lost(story) == [0, 0, 3]


@pytest.mark.parametrize(("persuade", "damage"), [("good", 3), ("nice", 0)])
def test_directing_a_charmed_enemy_needs_nice_and_its_difficulty(persuade, damage):
    story = scene(enemies=[foe(statuses="Charmed (1)", difficulty=1), foe("Rat")])
    finish_round(story, results=[persuade])
    assert lost(story) == [0, damage]


@pytest.mark.parametrize(("results", "damage"), [("good", 0), ("nice nice failure", 2)])
def test_a_charmed_player_resists_with_as_many_grades_as_the_level(results, damage):
    story = scene([hero("Bo"), hero(statuses="Charmed (2)")], turn="bo")
    finish_round(story, results=results)
    assert lost(story, "party") == [damage, 0]


@pytest.mark.parametrize(("steady", "damage"), [("1 success", 3), ("2 successes", 0)])
def test_between_players_a_full_tie_goes_to_the_defender(steady, damage):
    charmed = hero("Bo", group="Rivals", statuses="Charmed (1)", attack=2)
    story = scene([hero(), charmed, hero("Cy", group="Rivals")], [])
    finish_round(story, results=["2 successes", steady, *(["failure", "failure"] if damage else [])])
    assert lost(story, "party") == [0, 0, damage]
