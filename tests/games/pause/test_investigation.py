import pytest

from roundkeeper import GM, Control, Edit, Illegal, Reply, Viewer, encounter_from_data, load_encounter
from roundkeeper.analysis.simulation import Goal, Scenario, simulate
from roundkeeper.files import InvalidFile, parse_encounter
from roundkeeper.service.sequels import GoOn
from roundkeeper.testing import check_conformance
from roundkeeper.text.odds import question_odds
from roundkeeper.text.posts.summary import summary
from tests.analysis.simulation.duels import last
from tests.campaigns.parties import do, finish, saga
from tests.games.pause.scenes import MAP, foe, hero
from tests.live.fights import OpenFight, started, texts

ADA = Viewer(holds=("ada",))
DESK, DRAWER, CUP = (
    {"text": text, "where": at} for text, at in [("Ink.", "Desk"), ("A key.", "desk"), ("Tea.", "Cup")]
)
STUDY = {
    "game": "pause",
    "scene": True,
    "party": [hero(), hero("Bo")],
    "enemies": [foe(hidden=True)],
    "places": ["Desk", "Window"],
    "objects": ["Cup"],
    "clues": [DESK, DRAWER, CUP, "A draught."],
}
EVENING = {key: value for key, value in STUDY.items() if key != "enemies"}
AT_DESK, AT_WINDOW, AT_CUP = "@desk-2", "@window-3", "@cup-1"


def study(data=STUDY, campaign="", database=None, **changes):
    return started(data | changes, database, campaign=campaign, controls={"@party": Control(dice="manual")})


def act(scene, who, *reply, dice=(), **details):
    scene.answer(next(one.id for one in scene.questions() if one.who == who), Reply(*reply, **details))
    for faces in dice:
        scene.answer(scene.questions()[0].id, Reply(dice=faces))


def board(scene):
    clues = scene.view(ADA).clues
    return [clue.text for clue in clues.cards] if clues else []


def times(scene):
    pause = scene.state()
    return [pause.fighters[who].personal_time for who in ("ada", "bo")] + [pause.external_time]


def test_clues_are_found_in_any_order_for_pt_and_all_of_them_open_the_cure():
    scene = study()
    act(scene, "bo", "examine", AT_CUP, 2, dice=["5 5"])
    assert (board(scene), times(scene)) == ([], [5, 3, 2])
    act(scene, "bo", "examine", AT_CUP, dice=["6"])
    act(scene, "ada", "examine", AT_DESK, dice=["6"])
    assert board(scene) == ["Tea.", "Ink.", "A key."]
    with pytest.raises(Illegal, match="no more to learn"):
        act(scene, "bo", "examine", AT_DESK)
    assert not scene.state().the_break.is_understood()
    act(scene, "ada", "investigate", dice=["6"])
    assert scene.state().the_break.is_understood()
    assert "Clue: Tea. (Cup, found by Bo)" in summary(scene.now, "plain")


def test_examining_under_initiative_walks_to_what_is_within_a_walk():
    places = [{"name": "Desk", "at": [20, 0], "tn": 8, "trait": "kno"}, {"name": "Window", "at": [25, 0]}]
    data = {"game": "pause", "map": MAP, "party": [hero(at=[0, 0])], "places": places, "clues": [DESK]}
    fight = study(data)
    fight.answer(fight.questions()[0].id, Reply(dice="5"))
    with pytest.raises(Illegal, match="out of reach"):
        act(fight, "ada", "examine", "@window-2")
    act(fight, "ada", "examine", "@desk-1", dice=["7"])
    assert (board(fight), fight.state().external_time, fight.state().fighters["ada"].at[0]) == ([], 2, 3)
    act(fight, "ada", "examine", "@desk-1", dice=["8"])
    assert board(fight) == ["Ink."]


@pytest.mark.parametrize("data", [STUDY, EVENING])
def test_nothing_that_a_player_gets_depends_on_the_unfound(data):
    def seen(clues):
        scene = study(data, clues=[CUP, *clues], time="paused" if data is STUDY else "normal")
        act(scene, "bo", "examine", AT_CUP, dice=["success"])
        act(scene, "bo", "examine", AT_DESK, dice=["failure"])
        (question,) = scene.questions(ADA)
        return question, question_odds(scene.now, question.id, ADA), scene.view(ADA), scene.log(ADA)

    assert seen([DESK, DRAWER, "A draught."]) == seen([{"text": "Frost.", "where": "Window"}])


def test_the_coordinator_rules_on_whatever_else_is_examined():
    scene = study()
    act(scene, "ada", "look-at", text="the ceiling", dice=["9"])
    assert scene.questions(ADA) == []
    act(scene, "", "write", text="A footprint.")
    act(scene, "ada", "look-at", text="the saucer", dice=["9"])
    act(scene, "", "find", "clue-2")
    assert (board(scene), times(scene)) == (["A footprint.", "Tea."], [3, 5, 2])


def test_any_clue_can_be_handed_out_and_is_then_not_found_again():
    scene = study(clues=[], **{"break": {"clues": ["One.", "Two.", "Three."]}})
    scene.edit(Edit("clue", name="two."))
    with pytest.raises(Illegal, match="already"):
        scene.edit(Edit("clue", name="Two."))
    scene.edit(Edit("clue", name="A new one."))
    for _ in range(2):
        assert not scene.state().the_break.is_understood()
        act(scene, "ada", "investigate", dice=["6"])
        scene.edit(Edit("set", name="et", value=0))
        act(scene, "", "next-round")
    assert (sorted(board(scene)), scene.state().the_break.is_understood()) == (
        ["A new one.", "One.", "Three.", "Two."],
        True,
    )


def test_a_break_that_a_clue_leads_to_is_not_found_by_looking_about():
    scene = study(clues=[DESK | {"finds_break": True}], **{"break": {"hidden": True}})
    act(scene, "ada", "investigate", dice=["6"])
    assert scene.state().the_break.hidden
    act(scene, "ada", "examine", AT_DESK, dice=["6"])
    assert not scene.state().the_break.hidden


def test_time_flows_back_when_all_wait_and_each_has_one_move_in_a_round():
    scene = study()
    act(scene, "ada", "walk")
    with pytest.raises(Illegal, match="one move in a round"):
        act(scene, "ada", "walk")
    act(scene, "ada", "examine", AT_WINDOW, 3, dice=["1 1 1"])
    assert times(scene) == [1, 5, 4]
    act(scene, "bo", "wait")
    assert (times(scene), texts(scene)[-1]) == ([3, 7, 0], "Round 2")
    act(scene, "ada", "walk")


def test_lock_out_and_unlocking_keep_their_rounds_with_no_initiative():
    scene = study(party=[hero(pt=1), hero("Bo")])
    act(scene, "ada", "walk")
    act(scene, "ada", "spend")
    act(scene, "bo", "unlock", "ada", 3, dice=["6 1 1"])
    act(scene, "", "next-round")
    assert scene.state().fighters["ada"].locked_out
    act(scene, "", "next-round")
    assert times(scene) == [2, 4, 0]


def test_on_the_last_box_a_character_tests_every_round():
    scene = study(party=[hero(wounds=8), hero("Bo")])
    act(scene, "", "next-round", dice=["3"])
    assert not scene.state().fighters["ada"].locked_out
    act(scene, "", "next-round", dice=["3"])
    assert scene.state().fighters["ada"].locked_out


def test_initiative_is_rolled_for_the_round_under_way_and_later_arrivals_count_from_it():
    scene = study(enemies=[foe(hidden=True), foe("Nip", arrives=3)])
    act(scene, "", "next-round")
    act(scene, "ada", "investigate", dice=["6"])
    act(scene, "", "ambush", dice=["9", "1"])
    pause = scene.state()
    assert (pause.round, pause.fighters["ada"].personal_time, pause.fighters["nip"].arrives) == (2, 4, 4)
    assert pause.the_break.investigated_in_round == 2


def test_healing_and_objects_cost_what_they_do_on_a_turn():
    scene = study(party=[hero(domains="Correlation 2"), hero("Bo", wounds=2)])
    act(scene, "ada", "correlation-2-heal", "bo", dice=["6 1"])
    act(scene, "bo", "handle", AT_CUP, dice=["6 1"])
    assert (scene.state().fighters["bo"].damage, times(scene)) == (1, [3, 3, 4])


def test_a_break_mended_with_no_initiative_rewards_once_and_normal_time_follows():
    ada = hero(anchor={"mode": "tool"})
    scene = study(campaign="Saga", party=[ada, hero("Bo")], **{"break": {"successes": 1, "needs_clues": 1}})
    act(scene, "ada", "examine", AT_CUP, dice=["6"])
    act(scene, "ada", "mend", dice=["6 1"])
    finish(scene)
    assert (scene.outcome, saga(scene).character("Ada").sheet["pauses"]) == ("party", 1)
    sequel = OpenFight(scene.database, scene.do(GoOn()))
    assert (sequel.state().in_normal_time(), board(sequel), saga(scene).clues()) == (True, ["Tea."], None)


def test_in_normal_time_nothing_costs_pt_and_each_has_one_try():
    scene = study(EVENING, party=[hero(domains="Correlation 2"), hero("Bo", wounds=2)])
    act(scene, "ada", "examine", AT_DESK, dice=["5 5"])
    with pytest.raises(Illegal, match="has tried that"):
        act(scene, "ada", "examine", AT_DESK)
    act(scene, "bo", "examine", AT_DESK, dice=["1 6"])
    act(scene, "ada", "correlation-2-heal", "bo")
    act(scene, "", "allow", dice=["6 1"])
    assert (board(scene), times(scene), scene.state().fighters["bo"].damage) == (
        ["Ink.", "A key."],
        [5, 5, 0],
        1,
    )
    act(scene, "", "stop-time")
    act(scene, "ada", "examine", AT_CUP, dice=["6"])
    assert times(scene) == [4, 5, 1]


def test_clues_carry_into_a_later_pause_but_not_those_undone_or_dropped():
    scene = study(EVENING, "Saga")
    act(scene, "ada", "examine", AT_DESK, dice=["6 6"])
    scene.edit(Edit("keep-clue", name="A key.", value=0))
    scene.edit(Edit("clue", name="A slip of the tongue."))
    assert len(saga(scene).clues().cards) == 2
    scene.undo()
    do(saga(scene), "clues", "", Reply("write", text="A rumour."))
    scene.refresh()
    assert "A rumour." in board(scene)
    later = study(STUDY, "Saga", scene.database, scene=False, clues=[DESK])
    assert (board(later), later.state().the_break.is_understood()) == (["Ink.", "A rumour."], True)
    finish(later)
    do(saga(scene), "clues", "", Reply("strike", "clue-0"))
    assert [clue.text for clue in saga(scene).clues().cards] == ["A rumour."]


def test_keeping_a_clue_tells_players_nothing():
    scene = study(**{"break": {"clues": ["One."]}})
    scene.edit(Edit("clue", name="Tea."))
    act(scene, "ada", "investigate", dice=["6"])
    before = scene.view(ADA), scene.log(ADA)
    scene.edit(Edit("keep-clue", name="One.", value=1))
    assert (scene.view(ADA), scene.log(ADA)) == before
    assert scene.view(GM).clues.cards[0].kept


@pytest.mark.parametrize(
    ("clue", "complaint"),
    [
        ("{text: Ink., where: Dask}", "Did you mean 'Desk'"),
        ("{text: Ink., where: cup}", "Several things"),
        ("{text: Ink., where: break, finds_break: yes}", "cannot be on the Break"),
        ("TEA.", "given twice"),
    ],
)
def test_a_mistake_in_a_clue_is_reported_by_its_line(clue, complaint):
    party = "party: [{name: Ada, traits: STR 3 AGI 3 HEA 3 KNO 2 SOC 2 PER 2}]"
    with pytest.raises(InvalidFile, match=f"7.*{complaint}"):
        parse_encounter(f"game: pause\n{party}\nplaces: Desk, Cup\nobjects: Cup\nclues:\n- Tea.\n- {clue}\n")


def test_bots_search_until_they_can_mend_and_the_report_says_what_is_left_out():
    result = last(simulate(Scenario.of(load_encounter("pause-mystery"), seed=1), Goal(30)))
    report = result.as_json()
    assert result.grade in ("easy", "fair")
    assert "leaves out the scene" in result.arrival_note[0]
    assert "P90" in [one["rule"] for one in report["left_out"]]


@pytest.mark.parametrize("time", ["paused", "normal"])
def test_an_investigation_conforms(time):
    data = load_encounter("pause-mystery").sheet.as_written() | {"time": time}
    check_conformance(encounter_from_data(data), fights=0, answers=36)
