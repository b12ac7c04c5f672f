import pytest

from roundkeeper import Control, Edit, Illegal, InvalidFile, Malformed, Reply, encounter_from_data
from roundkeeper.analysis.simulation import Scenario
from roundkeeper.engine.views import SPECTATOR, Viewer
from roundkeeper.service.sequels import GoOn
from roundkeeper.text.posts.summary import summary
from tests.games.pause.scenes import foe, hero
from tests.live.fights import OpenFight, asked, reopened, started, take_suggestions, texts

ROOM = {(x, y) for x in range(3, 8) for y in range(3)}
ADA = Viewer(holds=("ada",))


def cellar(**changes):
    """Eight squares by three, with fog from column D on. A wall, and two Ghouls, are under it."""
    plan = {"width": 8, "height": 3, "walls": [[4, 0], [1, 2]], "fog": "D1-H3"}
    enemies = [
        {"name": "Rat", "health": 9, "at": [0, 2]},
        {"name": "Ghoul", "health": 9, "count": 2, "at": [6, 1]},
    ]
    party = [{"name": "Ada", "health": 50, "at": [2, 1]}]
    return {"game": "action-points", "map": plan, "party": party, "enemies": enemies} | changes


def seen(fight, viewer=SPECTATOR):
    return {token.name: token.at for token in fight.view(viewer).board.tokens}


def adas_go(data):
    fight = started(data, controls={"@enemies": Control(bot="default")})
    take_suggestions(fight, until=lambda fight: asked(fight).who == "ada" and asked(fight).turn)
    return fight


def test_players_get_nothing_that_is_under_fog_and_the_gm_gets_all():
    fight = started(cellar())
    theirs, own = fight.view(SPECTATOR).board, fight.view().board
    assert (set(theirs.fog), theirs.walls, set(seen(fight))) == (ROOM, [(1, 2)], {"Ada", "Rat"})
    assert (set(own.fog), set(own.walls), len(own.tokens)) == (ROOM, {(1, 2), (4, 0)}, 4)
    assert " 1 . . . ~ ~ ~ ~ ~" in summary(fight.now, "plain")


def test_nobody_walks_into_fog_until_it_is_cleared():
    fight = adas_go(cellar())
    with pytest.raises(Illegal, match="not a free square"):
        fight.answer(asked(fight).id, Reply("move", square=(3, 1)))
    fight.edit(Edit("unfog", name="D2"))
    fight.answer(asked(fight).id, Reply("move", square=(3, 1)))
    assert seen(fight)["Ada"] == (3, 1)


def test_clearing_reveals_what_is_there_and_is_one_undo():
    fight = started(cellar())
    fight.edit(Edit("unfog", name="E1, F1-H3"))
    assert set(seen(fight)) == {"Ada", "Rat", "Ghoul 1", "Ghoul 2"}
    assert (seen(fight)["Ghoul 1"], set(fight.view(SPECTATOR).board.walls)) == ((6, 1), {(1, 2), (4, 0)})
    fight.undo()
    assert (set(seen(reopened(fight))), set(fight.view().board.fog)) == ({"Ada", "Rat"}, ROOM)


def test_one_who_is_hidden_anyway_stays_so_when_the_fog_goes():
    data = cellar()
    data["enemies"][1]["hidden"] = True
    fight = started(data)
    fight.edit(Edit("unfog", name="all"))
    assert set(seen(fight)) == {"Ada", "Rat"}


def test_new_fog_hides_enemies_spares_characters_and_covers_the_replay():
    fight = started(cellar(map={"width": 8, "height": 3, "walls": [[4, 0]]}))
    fight.edit(Edit("fog", name="C1-H3"))
    assert set(seen(fight)) == {"Ada", "Rat"}
    assert (2, 1) not in fight.view().board.fog
    opening = fight.now.view(SPECTATOR, 0).board
    assert (opening.walls, {token.name for token in opening.tokens}) == ([], {"Ada", "Rat"})


def test_the_gm_moves_and_adds_anyone_in_fog():
    fight = started(cellar())
    fight.edit(Edit("add", sheet={"name": "Wight", "health": 5, "count": 2}, square=(7, 2)))
    fight.edit(Edit("move", "Ghoul 1", square=(0, 0)))
    fight.edit(Edit("move", "rat", square=(7, 0)))
    fight.edit(Edit("move", "ada", square=(5, 2)))
    assert seen(fight) == {"Ada": (5, 2), "Ghoul": (0, 0)}
    assert set(fight.view().board.fog) == ROOM - {(5, 2)}
    assert not [line for line in texts(fight, SPECTATOR) if "Wight" in line or "H1" in line]
    with pytest.raises(Illegal, match="not a free square"):
        fight.edit(Edit("move", "ada", square=(4, 0)))


def test_with_every_enemy_under_fog_it_is_a_scene_until_one_is_found():
    data = cellar()
    fight = started(data | {"enemies": data["enemies"][1:]})
    walks = [one.destinations.squares for one in fight.questions(ADA)[0].options if one.destinations]
    assert fight.is_scene
    assert walks
    assert ROOM.isdisjoint(walks[0])
    fight.edit(Edit("unfog", name="all"))
    assert not fight.is_scene


def test_the_scene_after_a_fight_keeps_the_fog_and_those_under_it():
    fight = started(cellar())
    fight.edit(Edit("unfog", name="D1-D3"))
    fight.edit(Edit("end", name="party"))
    take_suggestions(fight)
    scene = OpenFight(fight.database, fight.do(GoOn()))
    assert (len(scene.view().board.fog), set(seen(scene))) == (12, {"Ada"})
    scene.edit(Edit("unfog", name="all"))
    assert len(seen(scene)) == 3


def test_with_a_bot_for_gm_the_fog_lifts():
    fight = started(cellar(), controls={"@all": Control(bot="default")})
    assert (fight.finished, fight.view().board.fog) == (True, [])


def test_bots_fight_enemies_who_are_all_under_fog_from_the_first_round():
    data = cellar(enemies=cellar()["enemies"][1:])
    assert started(data, controls={"@all": Control(bot="default")}).outcome in ("party", "enemies")
    assert Scenario.of(encounter_from_data(data)).assumed_arrival == 1


def test_pause_offers_nothing_about_an_object_or_a_break_under_fog():
    data = {"game": "pause", "party": [hero(at=[5, 5])], "enemies": [foe(at=[0, 0])]}
    data |= {
        "map": {"width": 30, "height": 15, "fog": "C1-F3"},
        "objects": [{"name": "Chest", "at": [10, 5]}],
    }
    near, far = (adas_go(data | {"break": {"at": at}}) for at in ([10, 10], [25, 0]))
    assert near.questions(ADA) == far.questions(ADA)
    assert "hest" not in str(near.questions(ADA))
    near.edit(Edit("unfog", name="C2"))
    assert "Chest" in str(near.questions(ADA))


@pytest.mark.parametrize(("areas", "cause"), [("A1-Z9", "last square is H3"), ("the vault", "is no area")])
def test_a_bad_area_says_why(areas, cause):
    with pytest.raises(Malformed, match=cause):
        started(cellar()).edit(Edit("fog", name=areas))
    with pytest.raises(InvalidFile, match=cause):
        encounter_from_data(cellar(map={"width": 8, "height": 3, "fog": areas}))


def test_being_under_fog_is_not_written_into_an_entry():
    data = cellar()
    data["enemies"][1]["hidden"] = False
    assert "hidden" not in encounter_from_data(data).sheet.as_written()["enemies"][1]
