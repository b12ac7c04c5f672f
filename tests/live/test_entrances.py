"""Names, ids and looks tell players nothing of the hidden, and stay with their owners."""

import pytest

from roundkeeper import GM, SPECTATOR, Control, Edit, Illegal, Viewer
from roundkeeper.analysis import option_odds
from roundkeeper.service.library import Library
from roundkeeper.text.cast import cast_of
from roundkeeper.text.scene import Scene
from roundkeeper.web.api.state import state_and_log
from roundkeeper.web.encoding import to_json
from roundkeeper.web.table.screen import Painter
from roundkeeper.web.table.tableau import assembled
from tests.live.fights import GAMES, asked, reopened, started, take_suggestions, texts
from tests.web.table.scenes import SKIRMISHES, play_until, skirmish, turn_of

pytestmark = pytest.mark.parametrize("game", GAMES)
PLAYER = Viewer(holds=("ada", "bo"))


def imp(game, **fields):
    return SKIRMISHES[game]["enemies"][0] | fields


def fight_with(game, *more, **fields):
    fight = started(skirmish(game, fields, more_enemies=more))
    play_until(fight, turn_of("ada"))
    return fight


def sent(fight):
    """All that a player gets."""
    odds = [option_odds(fight.game, fight.state(), one, PLAYER) for one in fight.questions(PLAYER)]
    page = assembled(Painter(Library(fight.database)).parts(fight.now, PLAYER))
    return f"{to_json(state_and_log(fight.now, PLAYER))}{page}{odds}{Scene(fight.now, PLAYER).marks}"


def foes(fight):
    return sorted((card.id, card.name) for card in fight.view(SPECTATOR).cards if card.side == "enemies")


def looks(fight, viewer=SPECTATOR):
    return {key: face.look for key, face in cast_of(fight.view(viewer).cards, fight.everyone).items()}


def test_a_newcomer_is_numbered_after_those_in_sight(game):
    plain, secretive = fight_with(game, count=2), fight_with(game, imp(game, count=3, hidden=True), count=2)
    secretive.edit(Edit("remove", "imp-4"))
    for fight in (plain, secretive):
        fight.edit(Edit("add", sheet=imp(game, count=2)))
    assert foes(secretive) == [(f"imp-{number}", f"Imp {number}") for number in range(1, 5)]
    assert sent(plain).split(",") == sent(secretive).split(",")
    assert len({who.name for who in secretive.everyone}) == len({who.id for who in secretive.everyone}) == 9


def test_revealing_the_third_looks_like_revealing_the_only_one(game):
    plain = fight_with(game, imp(game, name="Ghoul", hidden=True))
    secretive = fight_with(game, imp(game, name="Ghoul", count=3, hidden=True))
    plain.edit(Edit("reveal", "ghoul"))
    secretive.edit(Edit("reveal", "ghoul-3"))
    assert sent(plain).split(",") == sent(secretive).split(",")
    with pytest.raises(Illegal, match="not hidden"):
        secretive.edit(Edit("reveal", "ghoul-3"))
    secretive.edit(Edit("reveal", "ghoul-1"))
    assert foes(secretive) == [("ghoul", "Ghoul"), ("ghoul-2", "Ghoul 2"), ("imp", "Imp")]


def test_those_who_arrive_together_are_numbered_from_one(game):
    waiting, coming = (
        imp(game, name="Ghoul", count=3, hidden=True),
        imp(game, name="Ghoul", count=2, arrives=1),
    )
    fight = started(skirmish(game, more_enemies=[waiting, coming]))
    take_suggestions(fight, until=lambda fight: asked(fight).turn)
    assert foes(fight) == [("ghoul-1", "Ghoul 1"), ("ghoul-2", "Ghoul 2"), ("imp", "Imp")]


def test_nothing_holds_the_true_name_of_one_who_was_renamed_while_hidden(game):
    fight = fight_with(game, imp(game, name="Vampire", hidden=True, bot=True))
    fight.edit(Edit("rename", "vampire", "Stranger"))
    fight.edit(Edit("reveal", "vampire"))
    assert ("stranger", "Stranger") in foes(fight)
    assert fight.controls.bot(fight.everyone[-1]) == "default"
    for _ in range(12):
        assert "vampire" not in sent(reopened(fight)).lower()
        if not fight.finished:
            fight.answer(asked(fight).id)


def test_one_who_leaves_and_comes_back_in_disguise_has_a_new_id(game):
    fight = fight_with(game, imp(game, name="Vampire"))
    for edit in (Edit("hide", "vampire"), Edit("rename", "vampire", "Stranger"), Edit("reveal", "Stranger")):
        fight.edit(edit)
    assert "vampire" not in f"{fight.view(PLAYER)}{fight.questions(PLAYER)}".lower()
    fight.control("@all", Control(bot="default"))
    assert fight.finished
    fight.game.check_invariants(fight.state())
    assert "Stranger appears." in texts(fight)


def test_a_look_stays_with_its_owner(game):
    fight = fight_with(
        game, *(imp(game, name=name, hidden=name == "Lurker") for name in ("Lurker", "Bat", "Rat"))
    )
    first = looks(fight)
    assert [first[key] for key in ("ada", "bo", "imp", "bat", "rat")] == [
        "ally-0",
        "ally-1",
        "foe-0",
        "foe-1",
        "foe-2",
    ]
    swap = [Edit("move", "bo", value=1), Edit("move", "rat", value=1)] if game == "paper-story" else []
    edits = [Edit("remove", "imp"), Edit("hide", "bat"), Edit("reveal", "lurker"), Edit("reveal", "bat")]
    for edit in [*swap, *edits, Edit("rename", "rat", "Tom")]:
        fight.edit(edit, "now")
        assert looks(fight).items() <= (first | {"lurker": "foe-3"}).items()
        assert looks(fight).items() <= looks(fight, GM).items()
