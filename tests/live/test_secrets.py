"""Two fights that differ only in a secret look the same to a player: view, log, questions, ids and odds."""

import pytest

from roundkeeper import Control, Edit, Viewer
from roundkeeper.analysis import option_odds
from tests.live.fights import GAMES, started, written

STURDIER = {
    "pause": {"extra_boxes": 30},
    "paper-story": {"hp": 90},
    "dungeons-of-olde": {"hp": 90},
    "action-points": {"health": 90},
}
STURDIEST = {
    "pause": {"extra_boxes": 40},
    "paper-story": {"hp": 99},
    "dungeons-of-olde": {"hp": 99},
    "action-points": {"health": 99},
}


def start(game, changes, extra=()):
    data = written(game)
    data["enemies"] = [enemy | changes for enemy in data["enemies"]] + list(extra)
    fight = started(data, seed=3, controls={"@enemies": Control(bot="default")})
    return fight, Viewer(holds=tuple(card.id for card in fight.view().cards if card.side == "party"))


def seen(fight, player):
    questions = fight.questions(player)
    odds = [option_odds(fight.game, fight.state(), question, player) for question in questions]
    return fight.view(player), fight.log(player), fight.waiting_for(player), questions, odds


@pytest.mark.parametrize("game", GAMES)
def test_a_player_cannot_tell_the_fights_apart(game):
    plain, player = start(game, STURDIER[game])
    lurker = written(game)["enemies"][0] | {"name": "Lurker", "hidden": True, "notes": "Under the stairs."}
    secretive, _ = start(game, STURDIEST[game], [lurker])
    secretive.note("They suspect nothing.")
    secretive.edit(Edit("rename", "lurker-1", "The other one"))
    for _ in range(8):
        assert seen(plain, player) == seen(secretive, player)
        question = plain.questions()[0]
        for fight in (plain, secretive):
            fight.answer(question.id, question.suggestion, player)
