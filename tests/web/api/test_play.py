from concurrent.futures import ThreadPoolExecutor

import pytest

from roundkeeper import Control, Edit
from tests.web.playing import to_a_turn, updates

REAL_DICE = {"@party": Control(dice="manual")}


@pytest.fixture
def fight(server):
    """Every character is asked for an initiative roll at once."""
    return server.fight("pause-easy", controls=REAL_DICE)


def post(client, fight, operation, headers=None, **body):
    return client.post(f"/api/fights/{fight.id}/{operation}", json=body, headers=headers)


def question_of(fight, who):
    return next(question for question in fight.questions() if question.who == who)


def test_a_seat_sees_and_answers_only_its_own_questions(server, fight):
    player = server.client(server.seat(fight, "odile", "Renzo"))
    state = player.get(f"/api/fights/{fight.id}").json()
    assert [question["who"] for question in state["questions"]] == ["odile", "renzo"]
    assert (state["gm"], list(state["controls"])) == (None, ["odile", "renzo"])
    assert post(player, fight, "answer", question=question_of(fight, "yusra").id).status_code == 403
    assert post(player, fight, "control", scope="yusra", control={"bot": "default"}).status_code == 403
    assert not fight.refresh()
    replies = {question["id"]: {} for question in state["questions"]}
    assert post(player, fight, "answers", replies=replies).status_code == 204
    fight.refresh()
    assert not replies.keys() & {question.id for question in fight.questions()}


def test_players_who_answer_at_once_and_twice_are_each_counted_once(server, fight):
    sendings = [(server.client(server.seat(fight, one.who)), one.id) for one in fight.questions() * 2]
    with ThreadPoolExecutor(len(sendings)) as pool:
        replies = pool.map(lambda one: post(one[0], fight, "answer", question=one[1]), sendings)
    assert [reply.status_code for reply in replies] == [204] * 8
    fight.refresh()
    assert fight.header.cursor == 4


def test_a_late_answer_is_told_why_not(server, fight):
    question, player = question_of(fight, "odile"), server.client(server.seat(fight, "odile"))
    post(server.gm, fight, "answer", question=question.id)
    late = post(player, fight, "answer", question=question.id, reply={"dice": "1 " * question.count})
    assert late.status_code == 409
    assert "answered already, by the GM" in late.json()["message"]


def test_an_illegal_answer_names_its_rule_and_changes_nothing(server):
    fight = server.fight("pause-easy")
    question = to_a_turn(fight)
    option = next(option for option in question.options if option.refusal)
    reply = post(
        server.gm,
        fight,
        "answer",
        question=question.id,
        reply={"action": option.action, "target": option.target},
    )
    assert reply.json() == {"error": "illegal", "message": option.refusal.reason, "rule": option.refusal.rule}
    assert not fight.refresh()


def test_any_command_sent_again_under_its_key_applies_once(server, fight):
    key, clients = {"Idempotency-Key": f"note-{fight.id}"}, [server.client(server.token) for _ in range(3)]
    with ThreadPoolExecutor(3) as pool:
        replies = pool.map(lambda client: post(client, fight, "note", key, text="Once"), clients)
    assert [reply.status_code for reply in replies] == [204] * 3
    assert post(server.gm, fight, "note", key, text="Other").json()["error"] == "key-reused"
    fight.refresh()
    assert [note.text for note in fight.header.notes] == ["Once"]


def test_a_player_cannot_undo_dice_and_the_gm_can_undo_and_redo(server, fight):
    player, path = server.client(server.seat(fight, "odile")), f"/api/fights/{fight.id}/log"
    before = server.gm.get(path).json()
    post(player, fight, "answer", question=question_of(fight, "odile").id)
    after = server.gm.get(path).json()
    assert post(player, fight, "undo").status_code == 403
    assert "Odile" in post(server.gm, fight, "undo").json()["label"]
    assert server.gm.get(path).json() == before
    post(server.gm, fight, "redo")
    assert server.gm.get(path).json() == after


def test_an_edit_in_mid_action_must_say_when(server, fight):
    post(server.gm, fight, "answer", question=question_of(fight, "odile").id)
    edit = {"kind": "rename", "who": "odile", "name": "<b>Odile</b>"}
    assert post(server.gm, fight, "edit", edit=edit).json()["error"] == "ambiguous"
    assert post(server.gm, fight, "edit", edit=edit, when="now").status_code == 204
    assert server.gm.get(f"/api/fights/{fight.id}/view").json()["cards"][0]["name"] == "<b>Odile</b>"
    assert server.gm.get(f"/api/fights/{fight.id}/view?step=0").json()["cards"][0]["name"] == "Odile"


def test_odds_are_for_the_seat_that_is_asked(server):
    fight = server.fight("pause-easy")
    question = to_a_turn(fight)
    path = f"/api/fights/{fight.id}/odds?question={question.id}"
    odds = server.client(server.seat(fight, question.who)).get(path).json()
    assert odds
    assert {one["action"] for one in odds} <= {option.action for option in question.options}
    assert server.client(server.seat(fight)).get(path).status_code == 409


def test_a_stream_follows_the_server_and_the_terminal_and_sends_only_what_is_new(server, fight):
    with server.events(f"/api/fights/{fight.id}/events", server.seat(fight)) as events:
        news = updates(events)
        lines = len(next(news)["log"]["add"])
        post(server.gm, fight, "note", text="From the page", public=True)
        update = next(news)
        assert (list(update), update["log"]["keep"]) == (["log"], lines)
        assert [line["text"] for line in update["log"]["add"]] == ["Note: From the page"]

        fight.edit(Edit("rename", "odile", "Odette"))
        assert next(news)["state"]["view"]["cards"][0]["name"] == "Odette"
        fight.undo()
        log = next(news)["log"]
        assert log["keep"] + len(log["add"]) == lines + 1
