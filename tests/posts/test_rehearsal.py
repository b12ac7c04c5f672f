"""A drafted turn is chosen from the questions of a live one."""

from dataclasses import replace

import pytest

from roundkeeper import Control, Edit, Forbidden, Reply, Viewer, load_encounter
from roundkeeper.engine.options import Destinations, Option
from roundkeeper.engine.questions import Choice, Topic
from roundkeeper.live.commands.pace import QueueTurn, SetPace, SettleOverdue
from roundkeeper.live.rehearsal import rehearse
from roundkeeper.live.stand_ins import fitted
from roundkeeper.text.odds import question_odds, worded_odds
from tests.live.fights import GAMES, start, started, texts, written
from tests.posts.tables import ADA, BO, END, answer, by_post

BOTS = {"@enemies": Control(bot="default"), "@gm": Control(bot="default")}


def drafted(fight, who):
    """Each rehearsal on the way to a whole turn, and its moves."""
    moves, seen = [], []
    while (found := rehearse(fight.now, who, Viewer(holds=(who,)), moves)).question:
        seen.append(found)
        moves.append(found.suggestion)
    return seen, moves


@pytest.mark.parametrize("game", GAMES)
def test_the_costs_ranges_and_odds_are_those_of_the_live_turn(game):
    fight = started(load_encounter(f"{game}-fair"), controls=BOTS, by_post=True)
    live = fight.questions()[0]
    player = Viewer(holds=(live.who,))
    found = rehearse(fight.now, live.who, player, [])
    assert found.question.options == fight.questions(player)[0].options
    odds = worded_odds(fight.game, found.state, found.question, player)
    assert odds == question_odds(fight.now, live.id, player)


def test_a_later_move_has_only_what_the_earlier_ones_leave():
    fight = by_post()
    first, second = (rehearse(fight.now, "bo", BO, moves) for moves in ([], [Reply("melee", "gnaw-1", 5)]))
    spare = [int(one.question.prompt.split()[2]) for one in (first, second)]
    assert spare[0] - spare[1] == 5
    assert [one.words for one in second.moves] == ["Attack Gnaw 1 with 5 PT"]
    whole = rehearse(fight.now, "bo", BO, [Reply("melee", "gnaw-1", 99), END])
    assert (whole.question, ["not 99" in one.doubt for one in whole.moves]) == (None, [True, False])
    with pytest.raises(Forbidden):
        rehearse(fight.now, "bo", ADA, [])


@pytest.mark.parametrize("game", GAMES)
def test_a_draft_is_the_same_whatever_the_secrets_and_the_seed(game):
    plain, secret = written(game), written(game)
    secret["enemies"].append(secret["enemies"][0] | {"name": "Lurker", "hidden": True})
    secret["enemies"][0] |= {"pause": {"wounds": 3}, "action-points": {"health": 1}}.get(game, {"hp": 1})
    fights = [started(data, by_post=True) for data in (plain, secret)]
    fights[1] = replace(fights[1].now, header=replace(fights[1].header, seed="another"))
    for who in (one.id for one in fights[0].everyone if one.side == "party"):
        moves = [*drafted(fights[0], who)[1], Reply("attack", "lurker")]
        for made in range(len(moves) + 1):
            found = (
                rehearse(one, who, Viewer(holds=(who,)), moves[:made]) for one in (fights[0].now, fights[1])
            )
            first, second = ((one.moves, one.question) for one in found)
            assert first == second


@pytest.mark.parametrize("game", GAMES)
def test_drafted_turns_play_a_whole_round_with_nobody_asked(game):
    fight = start(game, controls=BOTS, by_post=True)
    party, first_round = [one.id for one in fight.everyone if one.side == "party"], fight.rounds
    for who in sorted(party, key=fight.waiting_for().__contains__):
        fight.do(QueueTurn(who, drafted(fight, who)[1], otherwise="bot"))
    assert fight.outcome or fight.rounds > first_round


def test_a_draft_that_the_last_pt_order_ends_can_still_be_given_an_end():
    fight = by_post()
    spare = next(one.personal_time for one in fight.everyone if one.id == "ada") - 1
    moves = [Reply("melee", "gnaw-1", spare)]
    found, ended = (rehearse(fight.now, "ada", ADA, some) for some in (moves, [*moves, END]))
    assert (found.question, found.ending.label) == (None, "End turn")
    assert (ended.ending, ended.moves[-1].words, ended.moves[-1].doubt) == (None, "End turn", "")


def test_a_drafted_search_finds_nothing():
    data = load_encounter("pause-easy").sheet.as_written()
    data["party"][0]["pt"], data["break"] = 20, data["break"] | {"hidden": True, "needs_clues": 0}
    fight = started(data, by_post=True)
    who = fight.everyone[0].id
    found = rehearse(fight.now, who, Viewer(holds=(who,)), [Reply("investigate", amount=12)])
    assert [one.doubt for one in found.moves] == [""]
    assert [one.refusal.reason for one in found.question.options if one.action == "mend"] == [
        "The Break has not been found."
    ]


def test_being_asked_how_to_strike_does_not_use_up_a_queued_turn():
    def asked_how(seed):
        fight = started(load_encounter("dungeons-of-olde-fair"), controls=BOTS, by_post=True, seed=seed)
        go = fight.questions()[0]
        for option in (one for one in go.options if one.target and one.refusal is None):
            moves = [Reply(option.action, option.target)]
            after = rehearse(fight.now, go.who, Viewer(holds=(go.who,)), moves).question
            if after and after.topic == "how":
                return fight, go.who, moves
        return None

    fight, who, moves = next(filter(None, map(asked_how, range(20))))
    fight.do(QueueTurn(who, [*moves, Reply("done")], [Reply("done")]))
    status = fight.queued_turn(who)
    assert (fight.questions()[0].topic, status.stage, status.trouble) == ("how", "playing", "")


def test_a_square_chosen_before_the_dice_is_fitted_to_them_unless_0_1_0_stored_it():
    run = Option("run", "Run", "P1", destinations=Destinations([(1, 0), (2, 0)], "P1", "Too far."))
    question = Choice(None, Topic("after", "After", "P1"), "", [run])
    assert fitted(question, Reply("run", square=(5, 0), topic="after")).square == (2, 0)
    assert fitted(question, Reply("run", square=(5, 0))).square == (5, 0)


def test_an_answer_to_what_is_never_asked_is_passed_over():
    fight = by_post()
    fight.do(QueueTurn("bo", [Reply("brace"), Reply("run", square=(0, 0), topic="run-to"), END]))
    answer(fight)
    assert (fight.rounds, fight.queued_turn("bo").trouble) == (2, "")


def test_a_turn_that_a_standing_order_ends_is_played_though_moves_are_left():
    fight = by_post()
    spare = next(one.personal_time for one in fight.everyone if one.id == "ada") - 1
    fight.do(QueueTurn("ada", [Reply("melee", "gnaw-1", spare), END]))
    assert (fight.waiting_for(), fight.rounds, fight.queued_turn("ada").stage) == (["bo"], 1, "played")


def test_the_fallback_keeps_the_narration_and_the_reason_is_in_words():
    fight = by_post()
    fight.do(
        QueueTurn("bo", [Reply("melee", "gnaw-1", narration="For Ada!")], [Reply("melee", "gnaw-2"), END])
    )
    fight.edit(Edit("remove", "gnaw-1"))
    answer(fight)
    log = texts(fight)
    assert log[log.index("Bo: For Ada!") + 1] == "Bo strikes at Gnaw 2 with 2 PT."
    assert fight.queued_turn("bo").trouble == "Attack Gnaw 1 was not possible. That is not on offer."


def test_the_reason_does_not_name_the_hidden():
    fight = by_post()
    fight.edit(Edit("hide", "gnaw-1"))
    fight.do(QueueTurn("bo", [Reply("melee", "gnaw-1")], [END]), BO)
    answer(fight)
    assert "Gnaw" not in fight.queued_turn("bo").trouble


def test_deadlines_and_standing_reflexes_carry_dungeons_of_olde_to_its_end(monkeypatch):
    fight = started(load_encounter("dungeons-of-olde-fair"), controls=BOTS)
    fight.do(SetPace(deadline=60))
    asked = set()
    while not fight.outcome:
        asked |= {one.topic for one in fight.questions()}
        due = min(fight.due().values())
        monkeypatch.setattr("roundkeeper.service.service.time", lambda due=due: due)
        fight.do(SettleOverdue())
    assert "go" in asked
    assert not asked & {"reflex", "response", "defense", "ap"}
    answers = [one for step in range(1, fight.steps + 1) for one in fight.past.step(step).answers.values()]
    assert any(
        one.source == "order" and one.fingerprint.startswith(("reflex ", "response ")) for one in answers
    )
