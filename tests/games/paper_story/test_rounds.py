"""Initiative, the order of play, knockouts, the end of a fight, and the book's sample fight."""

import pytest

from roundkeeper.engine.errors import Illegal
from roundkeeper.engine.moves import Move
from roundkeeper.games.paper_story import GAME
from roundkeeper.testing import ScriptedTable
from tests.games.paper_story.scenes import (
    attack,
    finish_round,
    foe,
    hero,
    lost,
    opening,
    options,
    play_until,
    reachable,
    row,
    scene,
    statuses,
    step,
    until_turn,
    use,
)

BO = hero("Bo")


def turns(table):
    return [question.who.id for question in table.asked if question.topic.turn]


def test_players_go_front_to_back_and_then_each_enemy_group():
    story = opening([hero(), BO], [foe(), foe("Rat", group="Thieves"), foe("Owl")], initiative="no")
    assert turns(play_until(story, lambda: story.round == 2)) == ["ada", "bo", "gnaw", "owl", "rat"]


@pytest.mark.parametrize(
    ("results", "moves", "first"), [("nice good", [], "bo"), ("nice nice", [Move("first", "Rivals")], "bo")]
)
def test_players_groups_go_by_their_grades_and_the_gm_breaks_ties(results, moves, first):
    story = opening([hero(), hero("Bo", group="Rivals")])
    step(story, *moves, results=results)
    assert story.everyone()[0].id == first


def test_a_first_strike_is_free_ignores_range_hits_one_and_moves_no_clock():
    techniques = [{"name": "Move", "traits": "Group", "free": "Group"}, {"name": "Dear", "traits": "Strong"}]
    story = opening([hero(techniques=techniques, statuses="Lingering for 1 turn")], row())
    until_turn(story, "ada", results="great")
    assert (len(reachable(story)), reachable(story, "technique:dear")) == (3, [])
    until_turn(story, "ada", use("gnaw-3"), results="nice")
    assert (story.round, lost(story), statuses(story, "ada")) == (1, [0, 0, 2], [("Lingering", 1, 1)])


def test_an_enemy_flipped_by_a_first_strike_attacks_nobody_who_was_caught_off_guard():
    story = opening(
        [hero(does="Aerial", technique={"free": "Aerial"}), BO], row(2, traits="Weakness (Aerial, flipped)")
    )
    table = until_turn(story, "gnaw-2", use("gnaw-1"), Move("send", "gnaw-2"), results="great failure nice")
    assert [option.target for option in table.asked[-1].options()] == ["gnaw-2"]


def test_an_enemys_attack_is_noted_with_its_attack_bonus():
    story = scene(enemies=[foe(attack=2, items="Thunder Bolt")], turn="gnaw")
    notes = {option.action: option.note for option in options(story)}
    assert (notes["attack"], notes["item:thunder-bolt"][:2]) == ("Bite: 5 damage", "5 ")


def test_each_who_fails_initiative_draws_one_attack_while_enemies_last():
    story = opening([hero(badges="lookout badge"), BO, hero("Cy")])
    until_turn(story, "gnaw", results="failure failure failure")
    assert reachable(story) == ["bo"]
    until_turn(story, "ada", attack("bo"), Move("block", shares={"1": 1}), results="great")
    assert (lost(story, "party"), story.fighters["bo"].block) == ([0, 2, 0], 0)


def test_a_swap_takes_the_action_and_neither_adds_nor_loses_a_turn():
    story = scene([hero(), BO, hero("Cy")])
    assert turns(finish_round(story, Move("swap", "cy"))) == ["ada", "cy", "bo", "gnaw"]


def test_melee_past_the_front_names_the_rule():
    with pytest.raises(Illegal, match="S29"):
        step(scene(enemies=row(2)), attack("gnaw-2"))


def test_a_knockout_clears_statuses_and_flight_and_healing_does_not_wake():
    fragile = hero(wounds=19, traits="Fly", statuses="Boosted (Attack) for 9 turns")
    story = scene([fragile, hero("Bo", items="small heal")], [foe(bite={"range": "ranged"})], turn="gnaw")
    until_turn(story, "bo", attack("ada"), results="failure")
    step(story, Move("item:small-heal", "ada"))
    ada = story.fighters["ada"]
    assert (ada.hp, ada.knocked_out, ada.statuses, ada.aloft, ada.falls) == (5, True, [], False, 1)


@pytest.mark.parametrize(
    ("line", "order"), [((0, 1, 2), ["bo", "ada", "cy"]), ((1, 2, 0), ["bo", "cy", "ada"])]
)
def test_the_revived_take_a_missed_turn_at_once_but_never_two(line, order):
    party = [hero(wounds=20), hero("Bo", items="reviver"), hero("Cy")]
    story = opening([party[place] for place in line], initiative=False)
    table = play_until(story, lambda: story.round == 2, Move("item:reviver", "ada"))
    assert turns(table) == [*order, "gnaw"]


def test_a_reviver_fires_by_itself():
    story = scene([hero(wounds=19, items="reviver")], turn="gnaw")
    finish_round(story, attack("ada"), results="failure")
    assert (story.fighters["ada"].hp, story.fighters["ada"].items, story.outcome) == (10, [], "")


@pytest.mark.parametrize(
    ("result", "hp", "acts"), [("failure", 0, False), ("nice", 5, False), ("good", 5, True)]
)
def test_the_resilient_get_back_up(result, hp, acts):
    story = scene([BO, hero(wounds=20, traits="Resilient")], turn="bo")
    table = finish_round(story, results=result)
    assert (story.fighters["ada"].hp, "ada" in turns(table)) == (hp, acts)


@pytest.mark.parametrize(
    ("traits", "hp", "fp"), [(None, 20, 50), ("Undead (True)", 1, 50), ("Construct (True)", 1, 40)]
)
def test_a_rest_ends_a_knockout_and_refills_what_it_can(traits, hp, fp):
    story = scene([BO, hero(wounds=20, fp_spent=10, traits=traits)], turn="bo")
    ada = story.fighters["ada"]
    GAME.editor.apply_effect(story, ScriptedTable(), ada, "Rest", 0, 0)
    assert (ada.knocked_out, ada.hp, ada.fp) == (False, hp, fp)


@pytest.mark.parametrize(
    ("party", "fields", "outcome"),
    [
        ([hero()], {}, "party"),
        ([hero(), hero("Bo", group="Rivals")], {}, ""),
        (
            [hero(), hero("Bo", group="Friends")],
            {"groups": [{"name": "Friends", "allies": "party"}]},
            "party",
        ),
        ([hero(group="Reds"), hero("Bo", group="Blues", wounds=20)], {}, "Reds"),
    ],
)
def test_the_fight_ends_when_one_side_is_left(party, fields, outcome):
    story = scene(party, [foe(hp=1)], **fields)
    step(story, attack(), results="nice")
    assert story.outcome == outcome


def test_the_gm_is_asked_about_hidden_enemies_before_the_end():
    story = scene(enemies=[foe(hp=1), foe("Lurker", hidden=True)])
    step(story, attack(), Move("reveal"), results="nice")
    assert (story.outcome, story.groups[1].members) == ("", ["gnaw", "lurker"])


def test_two_sides_that_only_wait_draw_at_the_round_cap():
    story = scene(rules={"max_rounds": 3})
    play_until(story, lambda: False)
    assert (story.outcome, story.round) == ("draw", 3)


def test_an_enemys_cooldown_spaces_its_attacks():
    story = scene(enemies=[foe(bite={"cooldown": 1})], turn="gnaw")
    until_turn(story, "gnaw", attack("ada"), results="failure")
    assert reachable(story) == []
    until_turn(story, "gnaw")
    assert reachable(story) == ["ada"]


def test_example_48_the_sample_fight():
    def technique(traits, free, **fields):
        return {"does": traits, "technique": {"free": free, **fields}}

    slicer = "Indirect, Strong x2, Weaken (Defense) x2, Commitment (Primary), Unwieldy"
    boom = "Scaling, Indirect, Element (Blast), Variant (Athletics), Burst, Strong, Exhausting, Unwieldy"
    party = [
        hero("Kelly", defense=1, **technique(slicer, "Indirect", strikes=[3, 3])),
        hero("Buster", defense=1, traits="Immune (Poison)", **technique(boom, "Scaling, Element, Variant")),
        hero(
            "Squinch",
            items="attack booster",
            initiative="Trickery",
            **technique("Piercing, Strong, Unwieldy", "Piercing"),
        ),
    ]
    bite = {"range": "burrow", "statuses": "Lingering (poison, 3) for 3 turns"}
    story = opening(party, [foe("Plant", bite, hp=8, count=3)])

    def plants():
        return [8 - wound for wound in lost(story)]

    until_turn(story, "squinch", results=["2 successes", "0 successes", "4 successes"])
    step(story, use("plant-1"), results=["3 successes"])
    assert plants() == [4, 8, 8]

    line = [Move("front", "squinch"), Move("front", "kelly")]
    until_turn(story, "kelly", Move("send", "plant-1"), attack("buster"), *line, results=["1 success"])
    assert (lost(story, "party"), statuses(story, "buster")) == ([0, 1, 0], [])
    assert story.groups[0].members == ["kelly", "squinch", "buster"]

    until_turn(story, "squinch", use("plant-1"), results="good")
    assert plants() == [0, 8, 8]
    until_turn(story, "buster", Move("item:attack-booster", "buster"))
    step(story, use("plant-2"), results="good")
    assert plants() == [0, 3, 4]

    finish_round(story, attack("kelly"), attack("buster"), results="great failure")
    assert (plants(), lost(story, "party"), story.fighters["kelly"].spent) == ([0, 2, 4], [0, 3, 0], 4)
    assert [story.fighters[name].sp for name in ("kelly", "squinch")] == [1, 1]
    assert "buster" not in turns(finish_round(story))


def test_someone_who_fled_and_was_hidden_does_not_come_back_as_a_reserve():
    story = scene(enemies=[foe(hp=1), foe("Lurker", hidden=True)])
    story.fighters["lurker"].fled = True
    step(story, attack(), Move("reveal"), results="nice")
    assert (story.outcome, story.groups[1].members) == ("party", ["gnaw"])


def test_the_fight_ends_as_the_last_player_falls_before_lingering_can_fell_the_winner():
    lingering = [{"name": "Lingering", "level": 1, "turns": 3}]
    story = scene([hero(wounds=19)], [foe(wounds=19, statuses=lingering)])
    finish_round(story, Move("wait"), attack("ada"), results="failure")
    assert (story.outcome, story.fighters["gnaw"].hp) == ("enemies", 1)


def test_the_encounter_names_the_initiative_skill_for_those_who_name_none():
    story = opening([hero(), hero("Bo", initiative="Trickery")], initiative="notice")
    log = step(story, results="nice nice").log
    assert "Ada's Initiative (Notice)" in log
    assert "Bo's Initiative (Trickery)" in log


def test_the_gm_has_one_character_roll_another_skill_until_somebody_acts():
    story = opening([hero(), BO])
    until_turn(story, "ada", results="great nice")
    GAME.editor.apply_effect(story, ScriptedTable(), story.fighters["ada"], "Initiative Notice", 0, 0)
    log = until_turn(story, "gnaw", results="failure").log
    assert ("Ada's Initiative (Notice)" in log, "Bo's" in log, story.fighters["ada"].sp) == (True, False, 0)
    step(story, attack("ada"))
    assert "Initiative Notice" not in GAME.editor.effects(story)


def test_the_gm_picks_who_attacks_one_who_failed_initiative():
    story = opening(enemies=row(2))
    until_turn(story, "gnaw-2", Move("send", "gnaw-2"), results="failure")
    assert (story.round, story.compelled) == (0, "ada")
