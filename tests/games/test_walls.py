"""Nothing passes between two walls that touch at a corner, in any game with a map."""

import pytest

from roundkeeper import Control
from tests.games.pause.scenes import foe, hero, question, scene
from tests.live.fights import started, texts
from tests.web.table.scenes import SKIRMISHES, play_until, turn_of


def parted(game):
    """Walls from [0, 0] to [4, 4], with Ada on [2, 1] and the Imp on [1, 2]."""
    scale, data = 5 if game == "pause" else 1, SKIRMISHES[game]
    walls = [[step * scale, step * scale] for step in range(5)]
    written = {
        "game": game,
        "map": {"width": 5 * scale, "height": 5 * scale, "walls": walls},
        "party": [data["party"][0] | {"at": [2 * scale, scale]}],
        "enemies": [data["enemies"][0] | {"at": [scale, 2 * scale]}],
        "rules": {"max_rounds" if game == "pause" else "max_turns": 4},
    }
    return written | ({"break": {"at": [10, 15]}} if game == "pause" else {})


@pytest.mark.parametrize("game", ["pause", "action-points"])
def test_no_option_reaches_across(game):
    options = [one for one in play_until(started(parted(game)), turn_of("ada")).options if not one.refusal]
    assert {one.kind for one in options if one.target == "imp"} <= {"Move"}
    squares = [square for one in options if one.destinations for square in one.destinations.squares]
    assert squares
    assert all(x > y for x, y in squares)


@pytest.mark.parametrize("game", ["pause", "action-points"])
def test_bots_do_not_get_across(game):
    fight = started(parted(game), controls={"@all": Control(bot="default")})
    assert fight.outcome == "draw"
    assert not [text for text in texts(fight) if " hits " in text or " misses " in text]


def test_in_pause_nobody_shoots_handles_mends_or_unlocks_across():
    party = [hero(at=[10, 5], anchor={"weapon": "ranged"}), hero("Bo", at=[5, 10], effects="Locked Out")]
    fields = {"map": parted("pause")["map"], "objects": [{"name": "Crate", "at": [5, 10]}]}
    turn = question(scene(party, [foe(at=[0, 15])], **fields))
    aims = [("ranged", "gnaw"), ("handle", "@crate-1"), ("unlock", "bo")]
    assert [turn.option(*aim).refusal.rule for aim in aims] == ["P50", "P44", "P32"]
    pause = scene(
        [hero(at=[10, 5], anchor={"mode": "tool"})], [], map=fields["map"], **{"break": {"at": [5, 10]}}
    )
    assert "adjacent" in question(pause).option("mend").refusal.reason
