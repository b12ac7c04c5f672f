"""The default bot's lessons, one at a time."""

from random import Random

import pytest

from roundkeeper.bots.quick_table import QuickTable
from roundkeeper.bots.tactics import StyledTactics
from roundkeeper.games.paper_story import GAME
from roundkeeper.games.paper_story.turn import TurnQuestion
from tests.games.paper_story.scenes import attack, foe, hero, opening, row, scene, until_turn, use

SHOT = {"does": "Ranged", "technique": {"free": "Ranged"}}
ARCHER = foe(bite={"range": "ranged"})


def choice(story, style="steady"):
    move = TurnQuestion(story, story.fighters[story.current]).suggest_as(style)
    return move.action, move.target


def known(story, this_round=1):
    story.round = this_round
    for who in story.everyone():
        who.revealed = True
    return story


def played(story, style="steady"):
    tactics = StyledTactics(style, style)
    QuickTable(story, Random(1), tactics, tactics).play_out(GAME)
    return story


@pytest.mark.parametrize(
    ("party", "enemies", "move"),
    [
        ([hero(**SHOT)], row(2), ("technique:move", "gnaw-2")),
        ([hero(items="reviver"), hero("Bo", wounds=20)], None, ("item:reviver", "bo")),
        ([hero(items="small heal", wounds=18), hero("Bo")], None, ("item:small-heal", "ada")),
        ([hero(skills="heal 3"), hero("Bo", wounds=15)], None, ("first-aid", "bo")),
        ([hero(skills="heal 3"), hero("Bo", wounds=15, traits="Undead")], None, ("attack", "gnaw")),
        ([hero(sp=5, wounds=15)], None, ("second-wind", "")),
        ([hero()], [foe(traits="Fly")], ("guard", "")),
        ([hero(skills="guard 3", wounds=6), hero("Bo")], row(5), ("guard", "")),
        ([hero(skills="guard 3", wounds=6)], row(5), ("guard", "")),
        ([hero(skills="guard 3")], None, ("attack", "gnaw")),
        ([hero(), hero("Bo", defense=3)], row(3), ("quick-swap", "bo")),
        ([hero(statuses="Dazed")], None, ("steady", "")),
        ([hero(statuses="Lingering 3", wounds=17)], None, ("steady", "")),
    ],
)
def test_the_party_focuses_revives_heals_guards_and_steadies(party, enemies, move):
    story = scene(party, enemies)
    story.everyone()[-1].hp = 15
    assert choice(known(story)) == move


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
    ada = hero(does="Indirect")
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
        {"traits": "Resist 5 (Fire)"},
        {"difficulty": 3, "status_resistance": 3},
        {"bite": {"strikes": [30], "range": "ranged"}},
        {"items": "reviver"},
    ]
    ada = hero(does="Ranged, Element (Fire), Strong")
    assert len({choice(scene([ada], [foe(), foe("Rat", **secret)])) for secret in secrets}) == 1


def test_guarding_never_stalls_a_fight():
    story = scene([hero(skills="guard 3", wounds=6)], row(5))
    story.round = 20
    assert choice(story) == ("attack", "gnaw-1")


@pytest.mark.parametrize("style", GAME.styles)
def test_no_style_spends_a_dear_item_on_weaklings(style):
    story = opening([hero(items="Thunder Rage"), hero("Bo")], row(3, hp=2))
    assert played(story, style).outcome == "party"
    assert story.fighters["ada"].stock() == ["Thunder Rage"]


@pytest.mark.parametrize(("bite", "action"), [(5, "item:thunder-rage"), (1, "attack")])
def test_an_item_is_for_a_fight_that_needs_it(bite, action):
    story = scene([hero(items="Thunder Rage", power=3)], row(3, hp=6, bite={"strikes": [bite]}))
    assert choice(known(story))[0] == action


def test_the_cheaper_of_two_items_that_would_do_is_used():
    story = scene([hero(items="Shooting Star, Thunder Bolt")], [foe(hp=5, traits="Fly")])
    assert choice(known(story)) == ("item:thunder-bolt", "gnaw")


def test_under_a_flier_a_friend_cheers_whoever_lacks_the_fp_to_reach_it():
    party = [hero(skills="cheer 3"), hero("Bo", does="Ranged", fp_spent=50)]
    assert choice(scene(party, [foe(traits="Fly")])) == ("cheer", "bo")


def test_with_no_way_to_reach_a_flier_the_party_flees():
    flier = foe(traits="Fly", defense=5, bite={"range": "ranged"})
    story = played(opening([hero(skills="guard 3, athletics 3")], [flier]))
    assert story.fighters["ada"].fled
    assert story.round < 12


def test_enemies_who_can_reach_nobody_give_up():
    story = scene([hero(traits="Fly")], turn="gnaw")
    story.fighters["ada"].damage_taken = 10
    assert choice(story)[0] == "wait"
    assert choice(known(story, 5))[0] == "flee"


@pytest.mark.parametrize(
    ("style", "athletics", "enemies", "flees"),
    [
        ("steady", 3, row(3), True),
        ("steady", 3, [foe(hp=3)], False),
        ("steady", 0, row(3), False),
        ("bold", 3, row(3), False),
    ],
)
def test_a_character_runs_only_from_a_lost_fight_that_can_be_escaped(style, athletics, enemies, flees):
    story = known(scene([hero(skills={"athletics": athletics}, wounds=16)], enemies), 3)
    story.fighters["ada"].damage_taken = 16
    assert (choice(story, style)[0] == "flee") == flees


def test_a_flier_does_not_run_from_those_who_cannot_reach_it():
    story = known(scene([hero(skills="athletics 3", traits="Fly", wounds=16)], row(3)), 3)
    story.fighters["ada"].damage_taken = 16
    assert choice(story)[0] == "attack"


@pytest.mark.parametrize(("enemies", "takes_off"), [(row(3), True), ([ARCHER], False)])
def test_a_grounded_flier_takes_off_if_that_puts_it_out_of_reach(enemies, takes_off):
    story = known(scene([hero(skills="athletics 3", traits="Fly")], enemies))
    story.fighters["ada"].aloft = False
    assert (choice(story)[0] == "take-off") == takes_off


@pytest.mark.parametrize(("enemies", "plummets"), [(row(3), False), ([ARCHER], True)])
def test_the_last_flier_plummets_only_among_those_who_could_reach_it_anyway(enemies, plummets):
    diver = hero(
        skills="coordination 6, athletics 6", traits="Fly", does="Aerial", technique={"free": "Aerial"}
    )
    assert choice(known(scene([diver], enemies)))[0].startswith("plummet") == plummets


def test_an_enemy_goes_for_whoever_holds_a_dangerous_item():
    assert choice(scene([hero(), hero("Bo", items="Thunder Rage")], [ARCHER], turn="gnaw"))[1] == "bo"


def test_nobody_runs_from_foes_who_are_not_there_yet():
    assert choice(known(scene([hero()], [foe(hidden=True)]), 9))[0] != "flee"


@pytest.mark.parametrize("edition", ["1.6.1", "1.6.2"])
def test_a_fight_ends_although_no_attack_comes_to_anything(edition):
    story = opening([hero(attack=-5, skills="athletics 3")], [foe(attack=-5)], rules={"edition": edition})
    assert played(story).outcome != "draw"


def test_a_dazed_foe_is_left_asleep():
    story = scene([hero(**SHOT)], [foe(statuses="Dazed for 3 turns"), foe("Rat")])
    assert choice(known(story)) == ("technique:move", "rat")


def test_a_status_is_not_tried_again_on_a_foe_seen_to_resist_it():
    story = scene([hero(does="Stun x2, Harmless", skills="bully 4")], [foe(status_resistance=2)])
    assert choice(story)[0] == "technique:move"
    until_turn(story, "ada", use(), results="good")
    assert choice(story)[0] == "attack"


def test_the_bold_go_for_the_hardest_hitter_and_the_careful_for_the_weakest():
    story = known(scene([hero(**SHOT)], [foe(hp=8), foe("Rat", hp=12, bite={"strikes": [6]})]))
    assert [choice(story, style)[1] for style in ("bold", "careful")] == ["rat", "gnaw"]
