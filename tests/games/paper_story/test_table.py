"""The game at a live table: its pace, the GM's edits and the secrets."""

from pathlib import Path

import pytest

from roundkeeper.engine.codec import clone
from roundkeeper.engine.errors import Illegal
from roundkeeper.engine.roster import recruit
from roundkeeper.engine.views import GM, SPECTATOR, Viewer
from roundkeeper.files import load_encounter
from roundkeeper.games.paper_story import GAME
from roundkeeper.testing import ScriptedTable
from tests.games.paper_story.scenes import (
    WAIT,
    attack,
    encounter,
    finish_round,
    foe,
    hero,
    lost,
    options,
    row,
    scene,
    statuses,
    step,
    until_turn,
)

STANDARD = Path(__file__).parents[2] / "encounters" / "paper-story.yaml"
EDITOR = GAME.editor
TRIO = [hero(), hero("Bo"), hero("Cy")]


def edit(story, operation, who, *details):
    getattr(EDITOR, operation)(story, ScriptedTable(), story.fighters[who], *details)
    EDITOR.settle(story, ScriptedTable())
    GAME.check_invariants(story)


def remove(story, who):
    story.fighters[who].removed = True
    edit(story, "leave", who)


def turns(table):
    return [question.who.id for question in table.asked if question.topic.turn]


class Fours(ScriptedTable):
    def roll(self, who, count, sides, why):
        return [min(4, sides)] * count


def test_a_round_of_the_standard_encounter_asks_each_player_once():
    story, table = GAME.start(load_encounter(STANDARD).sheet), Fours()
    while story.round < 1:
        GAME.step(story, table)
    table.asked.clear()
    while story.round < 2:
        GAME.step(story, table)
    asked = [one.who for one in table.asked if not one.topic.routine]
    assert [who.id for who in asked if who.side == "party"] == ["bramble", "wick", "kite"]
    assert len(asked) <= 6
    assert {one.topic for one in table.asked if one.topic.routine} <= set(GAME.topics)


@pytest.mark.parametrize("who", ["ada", "gnaw"])
def test_everyone_has_attack_first_and_doing_nothing_last(who):
    menu = options(scene(turn=who))
    assert [menu[0].label, menu[-2].action, menu[-1].action] == ["Attack", "something-else", "wait"]


@pytest.mark.parametrize(
    ("turn", "gone", "order"), [("bo", "ada", ["bo", "cy"]), ("bo", "bo", ["cy"]), ("cy", "cy", [])]
)
def test_removal_costs_nobody_else_a_turn(turn, gone, order):
    story = scene(TRIO, turn=turn)
    remove(story, gone)
    assert turns(finish_round(story)) == [*order, "gnaw"]


def test_removing_an_enemy_takes_back_what_it_declared_and_the_last_one_ends_the_fight():
    story = scene(enemies=row(2), turn="gnaw-1")
    until_turn(story, "gnaw-2", attack("ada"))
    remove(story, "gnaw-1")
    finish_round(story)
    assert lost(story, "party") == [0]
    remove(story, "gnaw-2")
    assert story.outcome == "party"


@pytest.mark.parametrize(
    ("side", "turn", "order"), [("enemies", "ada", ["ada", "gnaw", "new"]), ("party", "gnaw", ["gnaw"])]
)
def test_a_newcomer_acts_this_round_unless_its_groups_turns_are_over(side, turn, order):
    story, sheet = scene(turn=turn), encounter([hero("New")], [foe("New")])
    (newcomer,) = recruit([(side, getattr(sheet, side)[0])], story.combatants())
    edit(story, "enter", EDITOR.add(story, sheet, newcomer).id)
    assert turns(finish_round(story)) == order


def test_an_extra_turn_comes_right_after_the_current_one():
    story = scene(TRIO)
    edit(story, "grant_turn", "gnaw")
    assert turns(finish_round(story)) == ["ada", "gnaw", "bo", "cy", "gnaw"]


def test_the_gm_moves_people_within_a_line_or_to_a_new_allied_one():
    story = scene(TRIO, row(2))
    EDITOR.line_up(story, story.fighters["cy"], 1, "")
    EDITOR.line_up(story, story.fighters["gnaw-2"], 1, "Flank")
    assert [line.members for line in GAME.view(story, GM).board.lines] == [
        ["cy", "ada", "bo"],
        ["gnaw-1"],
        ["gnaw-2"],
    ]
    assert story.fighters["gnaw-2"].camp == "enemies"
    with pytest.raises(Illegal, match="other side"):
        EDITOR.line_up(story, story.fighters["ada"], 1, "Flank")


def test_the_gm_sets_values_and_the_rules_follow():
    story = scene(TRIO)
    next(one for one in EDITOR.values(story, story.fighters["bo"]) if one.key == "hp").store(0)
    next(one for one in EDITOR.values(story, None) if one.key == "rain").store(2)
    EDITOR.settle(story, ScriptedTable())
    assert story.fighters["bo"].knocked_out
    assert GAME.view(story, SPECTATOR).facts[0].text == "Rain (2)"


def test_every_effect_on_a_card_can_be_ended_by_its_name():
    story = scene([hero(traits="Fly")])
    for name in ("Weakened Defense", "Stunned", "Exhausted", "Power-Up ember cloak", "Item tonic"):
        edit(story, "apply_effect", "ada", name, 2, 0)
    assert statuses(story, "ada")[:2] == [("Weakened", 2, 3), ("Stunned", 2, 3)]
    for badge in GAME.view(story, GM).cards[0].badges:
        assert badge.effect in EDITOR.effects(story)
        edit(story, "end_effect", "ada", badge.effect)
    assert (GAME.view(story, GM).cards[0].badges, len(story.fighters["ada"].items)) == ([], 2)


def test_the_menu_of_effects_has_each_item_once_and_its_other_names_can_be_typed():
    story = scene(catalogue={"items": [{"name": "Fizz", "hp": 1}]})
    offered = set(EDITOR.offered_effects(story))
    others = {"Item small heal", "Item Jammin Jelly", "Power-Up ember cloak"}
    assert {"Item Mushroom", "Item Jammin' Jelly", "Power-Up Fire Flower", "Item Fizz", "Stunned"} <= offered
    assert others <= set(EDITOR.effects(story)) - offered


def test_the_gm_calls_for_a_check_of_some_grade():
    story, table = scene(), ScriptedTable(results=["nice"])
    EDITOR.call_check(story, table, story.fighters["ada"], "Notice", 2, 0)
    assert "fails the Notice check" in table.log


def test_fights_that_differ_only_in_secrets_look_the_same_to_a_player():
    plain = [foe()]
    attacks = [{"name": "Bite", "strikes": [3], "cooldown": 2}, {"name": "Doom", "strikes": [1], "fp": 1}]
    secretive = [
        foe(hp=50, fp=9, attacks=attacks, traits="Weakness (Ice, +2)", items="tonic", coins=7, notes="a spy"),
        foe("Gnaw", hidden=True, group="Ambushers"),
    ]

    def seen(enemies):
        story = scene([hero(does="Ranged, Daze")], enemies)
        table = until_turn(story, "ada", attack(), attack("ada"), results="nice nice")
        masked = clone(story.fighters["gnaw"])
        masked.mask()
        prompts = [one.prompt() for one in table.asked if one.who.public()]
        public = [entry.public for entry in table.entries if entry.public]
        return GAME.view(story, Viewer(holds=("ada",))), options(story), prompts, public, masked

    assert seen(plain) == seen(secretive)


def test_the_gm_sees_an_enemys_numbers_and_players_do_once_it_is_revealed():
    story = scene()
    step(story, WAIT)
    assert [len(GAME.view(story, viewer).cards[1].tracks) for viewer in (GM, SPECTATOR)] == [1, 0]
    story.fighters["gnaw"].revealed = True
    assert GAME.view(story, SPECTATOR).cards[1].tracks[0].value == 20


def test_the_gm_sees_the_card_of_someone_hidden_whose_group_has_not_formed():
    story = scene([hero(), hero("Bo", hidden=True, group="Rivals")], terrain="Rain")
    assert [card.id for card in GAME.view(story, GM).cards] == ["ada", "gnaw", "bo"]


def test_a_card_follows_whatever_changes_its_sheet():
    story = scene([hero(does="Element (Fire)", items="tonic", badges="desperate attack badge")])
    ada = story.fighters["ada"]

    def facts():
        return {fact.label: fact.text for fact in GAME.view(story, GM).cards[0].sheet}

    assert facts()["Move"].endswith("Auto 1, Nice 2")
    edit(story, "apply_effect", "ada", "Boosted Attack", 1, 1)
    assert facts()["Move"].endswith("Auto 2, Nice 4")
    edit(story, "apply_effect", "ada", "Terrain Rain", 1, 1)
    assert facts()["Move"].endswith("Auto 1, Nice 3")
    ada.hp = 5
    assert facts()["Move"].endswith("Auto 3, Nice 7")
    ada.items, ada.coins, ada.guard_defense = [], 7, 2
    assert ("Items" in facts(), facts()["Coins"], facts()["Combat"]) == (False, "7", "Power 1, Defense 2")
