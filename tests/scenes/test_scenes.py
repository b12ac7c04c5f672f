import pytest

from roundkeeper import GM, Control, Edit, Illegal, Malformed, NotFound, Reply, Stale, Viewer
from roundkeeper.campaigns.commands import SetFate, UndoChange, WriteSheet
from roundkeeper.campaigns.players import Give
from roundkeeper.campaigns.shops import Buy, OpenShop
from roundkeeper.live.commands.pace import SetPace
from roundkeeper.service.campaigns import Undertake
from roundkeeper.service.sequels import GoOn
from roundkeeper.service.starting import Retry
from roundkeeper.text.odds import called_odds, question_odds
from tests.campaigns.evenings import IMP, Evening, skirmish, win
from tests.campaigns.parties import found
from tests.live.fights import GAMES, OpenFight, started, texts, written

ADA, BO = Viewer(holds=("ada",)), Viewer(holds=("bo",))
MILL = skirmish(scene=True, enemies=[IMP | {"hidden": True, "at": [5, 3]}], map={"width": 6, "height": 4})


def act(scene, viewer, *reply, **details):
    scene.refresh()
    scene.answer(scene.questions(viewer)[0].id, Reply(*reply, **details), viewer)


def ambush(game):
    data = written(game)
    return started(data | {"scene": True, "enemies": [one | {"hidden": True} for one in data["enemies"]]})


@pytest.mark.parametrize("game", GAMES)
def test_in_every_game_checks_are_called_and_proposed_with_their_odds_until_enemies_appear(game):
    scene = ambush(game)
    gms, first, *others = scene.questions()
    player, check = Viewer(holds=(first.who,)), first.options[0]
    assert (gms.who, len(others) > 0, scene.view().phase, scene.view().order) == ("", True, "Scene", [])
    called = {
        one.chance
        for one in question_odds(scene.now, gms.id, GM)
        if (one.action, one.target) == (check.target, first.who)
    }
    (proposed,) = (
        one.chance for one in question_odds(scene.now, first.id, player) if one.target == check.target
    )
    assert 0 < proposed < 1
    assert proposed in called
    act(scene, player, "try", check.target)
    act(scene, GM, "allow")
    act(scene, GM, check.target, "@party")
    assert sum(
        " check" in text and ("passes" in text or "fails" in text) for text in texts(scene)
    ) == 2 + len(others)
    assert scene.rounds == 0
    act(scene, GM, "ambush")
    assert not scene.is_scene
    scene.control("@all", Control(bot="default"))
    assert scene.finished


@pytest.mark.parametrize("game", GAMES)
def test_bots_alone_get_on_with_the_fight(game):
    scene = ambush(game)
    scene.control("@party", Control(bot="default"))
    assert (scene.is_scene, scene.stalled) == (True, False)
    scene.control("@all", Control(bot="default"))
    assert scene.finished
    assert scene.rounds > 0


@pytest.mark.parametrize("game", GAMES)
def test_a_check_needs_no_scene_either(game):
    campaign = found(ambush(game).encounter)
    lines = campaign.do(Undertake("check", campaign.party[0].name, auto=True)).lines
    assert "check" in lines[-1].text


def test_one_players_action_leaves_the_others_question_open_and_no_deadline_runs():
    scene = started(MILL)
    scene.do(SetPace(deadline=60))
    (bos,) = scene.questions(BO)
    act(scene, ADA, "go-to", square=(3, 3))
    scene.answer(bos.id, Reply("describe", text="I listen."), BO)
    assert (texts(scene)[-2:], scene.due()) == (["Ada goes to D4.", "Bo: I listen."], {})


def test_the_hidden_leave_no_mark_on_a_players_choices():
    assert started(MILL).questions(ADA) == started(MILL | {"enemies": []}).questions(ADA)


def test_nobody_wins_a_scene_by_being_alone_and_a_fight_needs_somebody_to_fight():
    scene = started(MILL | {"enemies": []})
    scene.edit(Edit("change", "ada", "health", -1))
    with pytest.raises(Illegal, match="Nobody is there to fight"):
        act(scene, GM, "fight")
    act(scene, GM, "end-scene")
    assert (scene.outcome, scene.finished) == ("over", True)


def test_an_enemy_who_is_revealed_begins_the_fight_with_wounds_effects_and_places_as_they_stand():
    scene = started(MILL)
    act(scene, ADA, "go-to", square=(2, 2))
    scene.edit(Edit("apply", "ada", "Warded"))
    scene.edit(Edit("change", "ada", "health", -6))
    scene.edit(Edit("reveal", "imp"))
    ada = scene.state().fighters["ada"]
    assert (scene.rounds, ada.at, ada.health, [one.effect.name for one in ada.effects]) == (
        1,
        (2, 2),
        14,
        ["Warded"],
    )
    scene.undo()
    assert scene.is_scene


@pytest.fixture
def evening():
    return Evening()


def test_a_scene_and_the_sheets_keep_in_step(evening):
    scene = evening.begin(MILL)
    scene.edit(Edit("apply", "bo", "Warded"))
    act(scene, ADA, "go-to", square=(2, 2))
    evening.does("Sam", Give("Ada", "Bo", "Healing Potion"))
    evening.gm(WriteSheet(evening.sheet("Ada") | {"name": "Adah", "armor": 2}, "Ada"))
    act(scene, BO, "healing-potion")
    ada, bo = (scene.state().fighters[who] for who in ("ada", "bo"))
    assert (ada.name, ada.sheet.armor, ada.at, ada.items, len(bo.effects)) == ("Adah", 2, (2, 2), [], 1)
    assert ("items" in evening.sheet("Bo"), evening.sheet("Bo").get("wounds", 0)) == (False, 10 - bo.health)
    assert bo.health > 6
    scene.undo()
    assert (evening.sheet("Bo")["items"], evening.sheet("Bo")["wounds"]) == ([{"name": "Healing Potion"}], 4)
    with pytest.raises(NotFound, match="done in the campaign"):
        scene.undo()


def test_a_purchase_in_a_scene_is_undone_in_the_campaign(evening):
    scene = evening.begin(MILL)
    evening.gm(OpenShop())
    evening.does("Kit", Buy("Bo", "Antidote"))
    scene.refresh()
    assert [one.item.name for one in scene.state().fighters["bo"].items] == ["Antidote"]
    evening.gm(UndoChange())
    scene.refresh()
    assert (scene.state().fighters["bo"].items, evening.sheet("Bo")["coins"]) == ([], 5)


def test_sheets_wait_for_an_action_that_is_under_way_and_nobody_leaves_in_mid_scene(evening):
    scene = evening.begin(MILL)
    with pytest.raises(Stale, match="End it first"):
        evening.gm(SetFate("Bo", "Retired"))
    act(scene, ADA, "try", "check-might")
    with pytest.raises(Stale, match="middle of an action"):
        evening.does("Sam", Give("Ada", "Bo", "Healing Potion"))


def test_the_next_fight_ends_the_scene_but_a_bad_file_does_not(evening):
    scene = evening.begin(MILL)
    with pytest.raises(NotFound):
        evening.begin(characters=["Nobody"])
    assert not evening.open(scene.id).finished
    fight = evening.begin()
    assert (evening.open(scene.id).outcome, evening.seat("Sam").fight) == ("over", fight.id)


@pytest.mark.parametrize("campaign", ["", "Saga"])
def test_after_the_fight_the_scene_goes_on_in_the_same_place(campaign):
    lurker = IMP | {"name": "Lurker", "hidden": True}
    scene = started(MILL | {"enemies": [*MILL["enemies"], lurker]}, campaign=campaign)
    act(scene, ADA, "go-to", square=(2, 2))
    scene.edit(Edit("reveal", "imp"))
    scene.edit(Edit("change", "ada", "health", -6), "now")
    sequel = OpenFight(scene.database, win(scene).do(GoOn()))
    ada, _, foe = sequel.state().combatants()
    assert (sequel.is_scene, ada.at, ada.health, foe.name, foe.hidden) == (True, (2, 2), 14, "Lurker", True)


@pytest.mark.parametrize("campaign", ["", "Saga"])
def test_those_whom_the_gm_added_go_on_to_the_scene_too(campaign):
    fight = started(MILL | {"scene": False, "enemies": [IMP]}, campaign=campaign)
    fight.edit(Edit("add", side="party", sheet={"name": "Cy", "health": 9}, square=(1, 0)), "now")
    fight.edit(Edit("add", sheet=IMP | {"name": "Lurker", "hidden": True}, square=(5, 0)), "now")
    fight.edit(Edit("damage", "cy", value=2), "now")
    *_, cy, foe = OpenFight(fight.database, win(fight).do(GoOn())).state().combatants()
    assert (cy.name, cy.at, cy.health, foe.name, foe.at, foe.hidden) == (
        "Cy",
        (1, 0),
        7,
        "Lurker",
        (5, 0),
        True,
    )


def test_a_try_that_counts_begins_with_the_fight_so_that_nothing_of_the_scene_happens_twice(evening):
    scene = evening.begin(MILL)
    with pytest.raises(Malformed, match="only its fight"):
        scene.do(Retry(in_campaign=True))
    evening.does("Sam", Give("Ada", "Bo", "Healing Potion"))
    act(scene, GM, "ambush")
    win(evening.open(win(scene).do(Retry(in_campaign=True))))
    assert [len(evening.sheet(name).get("items", [])) for name in ("Ada", "Bo")] == [0, 1]
    assert evening.sheet("Ada")["coins"] + evening.sheet("Bo")["coins"] == 30 + 5 + 7


def test_the_gm_calls_on_several():
    scene = started(skirmish(scene=True, party=[{"name": name, "health": 9} for name in ("Ada", "Bo", "Cy")]))
    act(scene, GM, "check-might", "@several")
    for action in ("call-cy", "call-ada", "roll"):
        act(scene, GM, action)
    assert "The GM calls on Cy, Ada for a check of Might." in texts(scene)
    assert not any("Bo" in line for line in texts(scene))


def test_a_proposed_check_has_the_odds_of_the_same_check_called_for():
    scene = started(MILL)
    called = called_odds(scene.now, scene.questions()[0].id, "check-might", [3, 9])
    act(scene, ADA, "try", "check-might")
    proposed = called_odds(scene.now, scene.questions()[0].id, "allow", [3, 9])
    assert [one.chance for one in proposed] == [one.chance for one in called if one.target == "ada"]
    # Might 7 adds 1 to a d6, which then reaches 3 on five faces and never reaches 9.
    assert [(one.amount, one.percent) for one in proposed] == [(3, "83%"), (9, "0%")]
