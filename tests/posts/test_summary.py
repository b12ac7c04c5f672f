import pytest

from roundkeeper import Control, Edit, Reply
from roundkeeper.service.posts.news import Visit
from roundkeeper.text.posts.markup import STYLES
from roundkeeper.text.posts.summary import summary
from tests.live.fights import GAMES, start, started, written
from tests.posts.tables import ADA, BO, answer, by_post


def test_it_tells_the_round_so_far_the_state_and_who_is_awaited():
    fight = by_post()
    fight.control("@party", Control(orders={"initiative": "auto"}))
    answer(fight, Reply("end", narration="Not yet."))
    answer(fight)
    fight.edit(Edit("set", "bo", "pt", 7))
    fight.edit(Edit("set", "bo", "wounds", 3))
    lines = summary(fight.now, "plain").splitlines()
    assert lines[:3] == ["Stopped: Round 2", "", "Round 2"]
    assert {"• Bo: PT 7, Health 107/110 (hurt)", "• Gnaw 1"} <= set(lines)
    assert lines[-1] == f"Waiting for {fight.awaited()[0].name}."
    assert "Ada: Not yet." not in lines
    assert "Ada: Not yet." in summary(fight.now, "plain", rounds=2)


def test_a_small_map_is_drawn_with_its_key():
    text = summary(start("action-points"), "plain")
    assert " 4 . . . K . . " in text
    assert " 1 . . . . . # " in text
    assert "K = Keen (D4)" in text


@pytest.mark.parametrize("game", GAMES)
def test_it_is_the_same_whatever_the_secrets(game):
    plain, secret = written(game), written(game) | {"notes": "The butler did it."}
    secret["enemies"].append(secret["enemies"][0] | {"name": "Lurker", "hidden": True})
    secret["enemies"][0] |= {
        "pause": {"wounds": 3},
        "paper-story": {"hp": 1},
        "dungeons-of-olde": {"hp": 1},
        "action-points": {"health": 1},
    }[game]
    fights = [started(data) for data in (plain, secret)]
    fights[1].note("So did the cook.")
    for style in STYLES:
        assert summary(fights[0], style) == summary(fights[1], style)


@pytest.mark.parametrize(
    ("style", "written", "shown"),
    [
        ("markdown", "**a**_b_ ~c~ `d` ||e|| \\", r"\*\*a\*\*\_b\_ \~c\~ \`d\` \|\|e\|\| \\"),
        ("markdown", "@everyone <@1> [a](b)", "@\u200beveryone \\<@\u200b1> \\[a\\](b)"),
        ("markdown", "# Big\n> quote", r"\# Big > quote"),
        ("markdown", "1. First -1", r"1\. First -1"),
        ("bbcode", "[url=x]a[/url]", "[\u200burl=x]a[\u200b/url]"),
        ("plain", "*a* \x1b[2J", "*a* \ufffd[2J"),
    ],
)
def test_names_stay_text(style, written, shown):
    assert STYLES[style].escape(written) == shown
    assert shown in summary(by_post(first=written), style)


def test_a_returning_player_reads_what_happened_since_they_left():
    fight = by_post()
    assert fight.do(Visit(), BO).lines == []
    fight.do(Visit(), ADA)
    fight.note("A secret.")
    answer(fight, Reply("end", narration="Over to Bo."))
    assert [line.text for line in fight.do(Visit(), BO).lines] == ["Ada: Over to Bo.", "Ada stays still."]
    assert fight.do(Visit(), BO).lines == []
    fight.undo()
    answer(fight, Reply("end", narration="Wait, no."))
    for viewer, undone in ((BO, True), (ADA, False)):
        missed = fight.do(Visit(), viewer)
        assert (missed.lines[0].text, missed.undone) == ("Ada: Wait, no.", undone)


def test_the_map_tells_the_fallen_from_the_living():
    fight = start("action-points")
    fight.edit(Edit("damage", "keen", value=999))
    text = summary(fight.now, "plain")
    assert " 4 . . . % . . " in text
    assert "% = Keen (fallen, D4)" in text
