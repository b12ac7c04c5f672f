import pytest

from roundkeeper import Control, Edit, Forbidden, Malformed, Reply, Viewer, encounter_from_data
from roundkeeper.live.commands.pace import QueueTurn
from roundkeeper.live.rehearsal import rehearse
from roundkeeper.service.posts.status import post_status
from tests.live.fights import GAMES, OpenFight, start, started, texts, written
from tests.posts.tables import ADA, BO, END, answer, by_post

BY_POST = {"@enemies": Control(bot="default"), "@party": Control(dice="manual")}


def strike(target, **details):
    return Reply("melee", target, **details)


def bo_did(fight):
    return [line for line in texts(fight) if line.startswith(("Bo strikes", "Bo:", "Bo braces", "Bo stays"))]


def test_a_queued_turn_is_played_when_it_comes_and_outlasts_a_restart():
    fight = by_post()
    fight.do(QueueTurn("bo", [strike("gnaw-1", amount=3, narration="For Ada!"), strike("gnaw-2"), END]), BO)
    assert (bo_did(fight), fight.queued_turn("bo").stage) == ([], "waiting")
    fight = OpenFight(fight.database, fight.id)
    answer(fight)
    assert bo_did(fight) == [
        "Bo: For Ada!",
        "Bo strikes at Gnaw 1 with 3 PT.",
        "Bo strikes at Gnaw 2 with 2 PT.",
    ]
    assert (fight.rounds, fight.queued_turn("bo").stage) == (2, "played")


def test_the_fallback_takes_over_from_a_move_that_has_become_illegal():
    fight = by_post()
    fight.do(QueueTurn("bo", [strike("gnaw-1"), Reply("brace")], [strike("nobody"), strike("gnaw-2"), END]))
    fight.edit(Edit("remove", "gnaw-1"))
    answer(fight)
    assert bo_did(fight) == ["Bo strikes at Gnaw 2 with 2 PT."]
    assert "Attack Gnaw 1 was not possible" in fight.queued_turn("bo").trouble


@pytest.mark.parametrize(("otherwise", "round_reached"), [("ask", 1), ("bot", 2)])
def test_with_no_legal_move_left_the_player_or_a_bot_is_asked(otherwise, round_reached):
    fight = by_post()
    fight.do(QueueTurn("bo", [strike("gnaw-1", amount=99)], otherwise=otherwise))
    answer(fight)
    assert fight.rounds == round_reached
    assert "not 99" in fight.queued_turn("bo").trouble


def test_what_is_left_of_a_turn_lapses_with_its_round():
    fight = by_post()
    fight.do(QueueTurn("bo", [END, Reply("brace")]))
    answer(fight)
    fight.control("@party", Control(orders={"initiative": "auto"}))
    while fight.waiting_for() != ["bo"]:
        answer(fight)
    assert bo_did(fight) == ["Bo stays still."]


def test_a_queued_turn_does_not_spend_the_last_pt_unasked():
    fight = by_post()
    fight.do(QueueTurn("bo", [strike("gnaw-1", amount=20), END]))
    answer(fight)
    assert fight.questions()[0].topic == "confirm-last-pt"


def test_undo_puts_a_played_turn_back_in_the_queue():
    fight = by_post()
    fight.do(QueueTurn("bo", [strike("gnaw-1"), END]))
    answer(fight)
    played = fight.state()
    fight.undo()
    assert (bo_did(fight), fight.queued_turn("bo").stage) == ([], "waiting")
    answer(fight)
    assert fight.state() == played


def test_a_turn_queued_on_ones_own_turn_is_played_at_once_with_the_programs_dice():
    fight = by_post()
    fight.control("ada", Control(dice="manual"))
    fight.do(QueueTurn("ada", [strike("gnaw-1"), END]), ADA)
    assert fight.waiting_for() == ["bo"]
    assert fight.moment.showed_dice


def test_only_its_player_or_the_gm_sees_queues_or_cancels_a_turn():
    fight = by_post()
    fight.do(QueueTurn("bo", [END]), BO)
    assert [one.turn for one in post_status(fight.database, fight.now, ADA).players] == [None]
    with pytest.raises(Forbidden):
        fight.do(QueueTurn("bo"), ADA)
    fight.do(
        QueueTurn(
            "bo",
        ),
        BO,
    )
    answer(fight)
    assert (fight.waiting_for(), fight.queued_turn("bo")) == (["bo"], None)


@pytest.mark.parametrize("turn", [([END] * 21,), ([Reply()],), ([], [END])])
def test_a_turn_that_could_never_be_played_is_refused(turn):
    with pytest.raises(Malformed):
        by_post().do(QueueTurn("bo", *turn))


@pytest.mark.parametrize("game", GAMES)
def test_by_post_nobody_is_asked_anything_outside_their_own_turn(game):
    fight, asked = start(game, controls=BY_POST, by_post=True), []
    while fight.rounds < 3 and not fight.outcome:
        question = fight.questions()[0]
        now = [place.id for place in fight.view().order if place.progress == "now"]
        asked.append(question.topic)
        assert fight.waiting_for() == now, question.prompt
        fight.answer(question.id)
    assert asked
    assert len(start(game, controls=BY_POST).waiting_for()) > 1


@pytest.mark.parametrize("game", GAMES)
def test_the_options_to_queue_come_before_the_turn_and_tell_no_secret(game):
    plain, secret = written(game), written(game)
    secret["enemies"].append(secret["enemies"][0] | {"name": "Lurker", "hidden": True})
    secret["enemies"][0] |= {
        "pause": {"wounds": 3},
        "paper-story": {"hp": 1},
        "dungeons-of-olde": {"hp": 1},
        "action-points": {"health": 1},
    }[game]
    fights = [started(data, by_post=True) for data in (plain, secret)]
    for who in fights[0].state().combatants():
        if who.side == "party":
            options, other = (
                rehearse(one.now, who.id, Viewer(holds=(who.id,)), []).turn_options for one in fights
            )
            assert len(options) > 3
            assert options == other


def test_a_move_toward_someone_who_has_come_by_then_is_passed_over():
    body = {"health": 30, "finesse": 12}
    party = [body | {"name": "Ada", "at": [0, 0], "finesse": 30}, body | {"name": "Bo", "at": [0, 3]}]
    enemies = [{"name": "Rat", "health": 30, "finesse": 1, "at": [7, 3]}]
    data = {"game": "action-points", "map": {"width": 8, "height": 6}, "party": party, "enemies": enemies}
    fight = started(encounter_from_data(data), controls={"@enemies": Control(bot="default")}, by_post=True)
    fight.do(QueueTurn("bo", [Reply("move", "rat"), Reply("attack", "rat")], [Reply("defend")]))
    fight.edit(Edit("move", "rat", square=(1, 3)))
    answer(fight, Reply("done"))
    assert fight.queued_turn("bo").trouble == ""
    assert any(line.startswith("Bo uses Attack on Rat") for line in texts(fight))
