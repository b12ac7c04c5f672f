"""What the fight pages hold, without a browser."""

import re
from dataclasses import replace
from functools import cache

import pytest

from roundkeeper import Control, Edit, Reply
from roundkeeper.engine.log import LogLine
from roundkeeper.engine.views import GM, SPECTATOR, Viewer
from roundkeeper.live.snapshot import Snapshot
from roundkeeper.service.library import Library
from roundkeeper.text.cast import distinct_initials, initials
from roundkeeper.web.streams import differences
from roundkeeper.web.table.screen import Painter, past_parts
from roundkeeper.web.table.story import around_dice, scenes
from roundkeeper.web.table.tableau import assembled
from tests.live.fights import started
from tests.posts.tables import by_post
from tests.web.table.scenes import SKIRMISHES, play_until, skirmish, turn_of

ADA = Viewer(holds=("ada",))


def start(game, controls=None, **changes):
    return started(skirmish(game, **changes), controls=controls or {})


@cache
def painter(fight):
    return Painter(Library(fight.database))


def live_parts(fight, viewer):
    return painter(fight).parts(fight.now, viewer)


def shown(fight, viewer=GM):
    return assembled(live_parts(fight, viewer))


@pytest.mark.parametrize("game", SKIRMISHES)
def test_a_player_is_sent_the_same_whatever_the_secrets(game):
    lurker = SKIRMISHES[game]["enemies"][0] | {"name": "Lurker", "hidden": True}
    lurker |= {"at": [5, 0]} if "at" in lurker else {}
    plain, secretive = start(game), start(game, more_enemies=[lurker], notes="It is a trap")
    streams = {fight: differences(live_parts, ADA) for fight in (plain, secretive)}
    for number in range(3):
        # The GM's drawings are made first, and must not be handed on.
        assert "Lurker" in shown(secretive)["enemies"]
        assert streams[plain](plain) == streams[secretive](secretive)
        secretive.note("Still a trap")
        secretive.edit(Edit("rename", "lurker", f"Lurker {'I' * (number + 1)}"), "after")
        assert streams[secretive](secretive) == {}
        for fight in streams:
            fight.answer(fight.questions()[0].id)
    steps = [scenes(fight, ADA) for fight in streams]
    assert len(steps[0]) == len(steps[1])
    assert past_parts(plain.now, ADA, steps[0][-1]) == past_parts(secretive.now, ADA, steps[1][-1])


def test_an_enemys_numbers_show_to_the_gm_to_its_holder_and_when_revealed():
    fight = start("action-points")
    health = "<b>17<small>/17</small></b>"
    assert health in shown(fight)["enemies"]
    assert health in shown(fight, Viewer(holds=("imp",)))["mine"]
    assert health not in str(shown(fight, ADA))
    fight.edit(Edit("show-numbers", "imp"))
    assert health in shown(fight, SPECTATOR)["enemies"]


def test_an_update_holds_only_what_changed():
    fight = start("action-points")
    changes = differences(live_parts, SPECTATOR)
    lines = len(changes(fight)["log"]["add"])
    fight.edit(Edit("change", "bo", "health", -1))
    update = changes(fight)
    assert {name for name in update if not name.startswith("post")} == {"card:bo", "token:bo", "log"}
    assert (update["log"]["keep"], len(update["log"]["add"])) == (lines, 1)
    fight.undo()
    assert changes(fight)["log"] == {"keep": lines, "add": []}


def test_health_boxes_are_crossed_off_by_halves():
    fight = start("pause")
    fight.edit(Edit("set", "ada", "wounds", 3))
    boxes = re.findall(r'<i class="(\w+)[^>]*data-mark="(.*?)"', shown(fight, ADA)["mine"])
    assert boxes == [("full", "+2"), ("half", "+1"), ("clear", "-1"), ("clear", "-2"), ("clear", "-3")]


def test_the_ap_counter_turns_red_with_the_free_steps():
    fight = start("action-points")
    question = play_until(fight, turn_of("ada"))
    assert 'class="track counter good" data-key="ap"' in shown(fight, ADA)["mine"]
    fight.answer(question.id, Reply("move", square=(0, 1)))
    assert 'class="track counter bad" data-key="ap"' in shown(fight, ADA)["mine"]


def test_the_reset_is_told_in_numbered_steps():
    fight = start("action-points", imp={"health": 90})
    play_until(fight, lambda _: fight.rounds == 2)
    assert re.findall(r'data-number="(\d)"', "".join(shown(fight)["log"])) == ["1", "2", "3"]


def test_lines_stand_front_to_back_with_fliers_aloft():
    board = shown(start("paper-story"))["board"]
    figures = re.findall(r'class="figure ([^"]*)" data-token="(\w+)"', board)
    assert [(who, "aloft" in classes) for classes, who in figures] == [
        ("ada", False),
        ("bo", True),
        ("imp", False),
    ]


def test_a_view_with_no_board_is_given_a_stage(monkeypatch):
    fight = start("action-points")
    view = Snapshot.view
    monkeypatch.setattr(Snapshot, "view", lambda *seat: replace(view(*seat), board=None))
    allies, foes = shown(fight)["board"].split('class="side foes"')
    assert re.findall(r'data-token="(\w+)"', allies) == ["ada", "bo"]
    assert re.findall(r'data-token="(\w+)"', foes) == ["imp"]


def test_an_unavailable_action_says_why_and_only_the_gm_is_advised():
    fight = start("pause")
    play_until(fight, turn_of("ada"))
    dock = shown(fight, ADA)["dock"]
    assert re.search(r'class="action refused" data-action="unlock".*?No ally is Locked Out', dock, re.DOTALL)
    assert "suggestion" not in dock
    assert "suggestion" in shown(fight)["dock"]
    assert "Waiting for <b><bdi>Ada" in shown(fight, Viewer(holds=("bo",)))["dock"]


def test_held_bots_can_be_let_go():
    fight = start("action-points", imp={"health": 90})
    fight.control("@all", Control(bot="default"))
    fight.undo()
    assert 'data-post="go"' in shown(fight)["dock"]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Mara", "Ma"),
        ("Odile Varga", "OV"),
        ("The timetable", "Ti"),
        ("Turnstile crawler 12", "C12"),
        ("?!", "?"),
    ],
)
def test_initials(name, expected):
    assert initials(name) == expected


@pytest.mark.parametrize(
    "expected",
    [
        {"Halvard": "Ha", "Haggler": "Hg"},
        {"Goblin 1": "G1", "Goblin 2": "G2", "Ghoul 1": "Gh1", "Ghoul 2": "Gh2"},
        {"Mara": "Ma", "Mad Alchemist": "Md"},
    ],
)
def test_no_two_tokens_have_the_same_initials(expected):
    assert distinct_initials(list(expected)) == expected


@pytest.mark.parametrize(
    ("text", "faces", "expected"),
    [
        ("Ada rolls 4, 7 against TN 6.", [4, 7], ("Ada rolls ", " against TN 6.")),
        ("Imp 2 rolls 2 on 1d6+2.", [2], ("Imp 2 rolls ", " on 1d6+2.")),
        ("Luck is with Ada.", [6], ("Luck is with Ada. ", "")),
    ],
)
def test_dice_stand_in_for_their_own_numbers(text, faces, expected):
    assert around_dice(LogLine(text, "P7", faces=faces, sides=10)) == expected


def test_pages_and_panels_keep_to_their_seat(server):
    lurker = SKIRMISHES["action-points"]["enemies"][0] | {"name": "Lurker", "hidden": True, "at": [6, 1]}
    fight = server.fight(skirmish("action-points", more_enemies=[lurker]))
    player, panels = server.client(server.seat(fight, "ada")), f"/api/fights/{fight.id}/panels"
    page = player.get(f"/fights/{fight.id}").text
    assert fight.game.notice[:20] in page
    assert not re.search(r"\sstyle=|<style|<script>|Lurker", page)
    assert [player.get(f"{panels}/{name}").status_code for name in ("table", "add", "invite")] == [403] * 3
    assert player.get(f"{panels}/sheet?who=lurker").text == player.get(f"{panels}/sheet?who=nobody").text
    assert "data-post" not in player.get(f"{panels}/sheet?who=imp").text
    assert 'data-post="control"' in player.get(f"{panels}/sheet?who=ada").text
    assert "Reveal" in server.gm.get(f"{panels}/sheet?who=lurker").text
    assert player.get(f"/api/fights/{fight.id}/replay/1").json()["step"] is None
    assert player.get(f"/api/fights/{fight.id}/replay/999").status_code == 404
    assert server.client().get(f"/fights/{fight.id}").status_code == 401


def test_a_game_may_bring_a_theme(server, monkeypatch, tmp_path):
    assert "--floor" in server.gm.get("/themes/pause.css").text
    on_a_card = server.gm.get("/themes/pause.css?within=1").text
    assert on_a_card.startswith('[data-theme="pause"] {')
    assert ":root" not in on_a_card
    monkeypatch.setattr(skirmish("pause").game, "folder", tmp_path)
    bare = server.gm.get("/themes/pause.css")
    assert (bare.status_code, bare.text) == (200, "")


def test_the_fallen_are_not_offered_a_turn_to_queue():
    fight, bo = by_post(), Viewer(holds=("bo",))
    assert "Queue my turn" in shown(fight, bo)["post-line"]
    fight.edit(Edit("damage", "bo", value=500))
    assert "Queue my turn" not in shown(fight, bo)["post-line"]
