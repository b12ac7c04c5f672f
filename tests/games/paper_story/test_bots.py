"""The default bot's lessons, one at a time."""

import pytest

from roundkeeper.games.paper_story.bots import choose_move
from tests.games.paper_story.scenes import attack, foe, hero, row, scene, until_turn, use

SHOT = {"does": "Ranged", "technique": {"free": "Ranged"}}
ARCHER = foe(bite={"range": "ranged"})


def choice(story):
    move = choose_move(story, story.fighters[story.current])
    return move.action, move.target


@pytest.mark.parametrize(
    ("party", "enemies", "move"),
    [
        ([hero(**SHOT)], row(2), ("technique:move", "gnaw-2")),
        ([hero(items="reviver"), hero("Bo", wounds=20)], None, ("item:reviver", "bo")),
        ([hero(items="small heal"), hero("Bo", wounds=10)], None, ("item:small-heal", "bo")),
        ([hero(skills="heal 3"), hero("Bo", wounds=15)], None, ("first-aid", "bo")),
        ([hero(skills="heal 3"), hero("Bo", wounds=15, traits="Undead")], None, ("attack", "gnaw")),
        ([hero(sp=5, wounds=15)], None, ("second-wind", "")),
        ([hero()], [foe(traits="Fly")], ("guard", "")),
        ([hero(skills="guard 3", wounds=6), hero("Bo")], row(5), ("guard", "")),
        ([hero(skills="guard 3", wounds=6)], row(5), ("guard", "")),
        ([hero(skills="guard 3")], row(5), ("attack", "gnaw-1")),
        ([hero(statuses="Dazed")], None, ("steady", "")),
        ([hero(statuses="Lingering 3", wounds=17)], None, ("steady", "")),
    ],
)
def test_the_party_focuses_revives_heals_guards_and_steadies(party, enemies, move):
    story = scene(party, enemies)
    story.everyone()[-1].damage_taken = 5
    assert choice(story) == move


def test_a_summoner_summons_unless_a_minion_stands():
    story = scene([hero(does="Minion x2, Harmless", skills="magic 4")], row(3))
    assert choice(story) == ("technique:move", "")
    until_turn(story, "ada", use(""), results="good")
    assert choice(story) == ("attack", "gnaw-1")


@pytest.mark.parametrize(
    ("bo", "target"),
    [
        ({"skills": "guard 3"}, "ada"),
        ({"defense": 2}, "ada"),
        ({"items": "reviver"}, "ada"),
        ({"wounds": 18}, "bo"),
        ({"does": "Strong x3"}, "bo"),
    ],
)
def test_an_enemy_goes_for_the_soft_the_failing_and_the_dangerous(bo, target):
    assert choice(scene([hero("Bo", **bo), hero()], [ARCHER], turn="gnaw"))[1] == target


@pytest.mark.parametrize(("wounds", "target"), [(0, "bo"), (19, "ada")])
def test_enemies_pile_on_a_spent_block_but_not_on_the_doomed(wounds, target):
    story = scene([hero(), hero("Bo", wounds=wounds)], [ARCHER | {"count": 2}], turn="gnaw-1")
    until_turn(story, "gnaw-2", attack("bo"))
    assert choice(story)[1] == target


def test_the_party_avoids_a_contact_only_once_it_has_been_felt():
    ada = hero(does="Indirect", technique={"free": "Indirect"})
    story = scene([ada], row(2, traits="Contact"))
    assert choice(story)[0] == "attack"
    until_turn(story, "ada", attack("gnaw-1"), results="nice")
    assert choice(story)[0] == "technique:move"


def test_a_weakness_that_one_has_shown_is_used_on_its_copies():
    story = scene([hero(does="Element (Fire)")], row(2, hp=3, traits="Weakness (Fire, +2)"))
    assert choice(story)[0] == "attack"
    until_turn(story, "ada", use("gnaw-1"), results="nice")
    assert choice(story) == ("technique:move", "gnaw-2")


def test_the_partys_choice_rests_on_no_secret():
    secrets = [
        {},
        {"hp": 1},
        {"defense": 5},
        {"traits": "Contact, Weakness (Fire, +9)"},
        {"traits": "Immune (Fire)"},
    ]
    ada = hero(does="Ranged, Element (Fire), Strong")
    assert len({choice(scene([ada], [foe(), foe("Rat", **secret)])) for secret in secrets}) == 1


def test_guarding_never_stalls_a_fight():
    story = scene([hero(skills="guard 3", wounds=6)], row(5))
    story.round = 20
    assert choice(story) == ("attack", "gnaw-1")
