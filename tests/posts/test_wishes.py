"""An allotment that is queued before its roll."""

import pytest

from roundkeeper import Control, Edit, Malformed, NotFound, Reply, Viewer
from roundkeeper.engine.options import Slot
from roundkeeper.live.commands.pace import QueueTurn
from roundkeeper.live.records import Wish
from roundkeeper.live.rehearsal import rehearse
from roundkeeper.live.wishes import granted
from roundkeeper.text.queued import read_turn, turn_lines
from roundkeeper.text.scene import Scene
from tests.live.fights import started, texts
from tests.posts.tables import tattlers

ADA = Viewer(holds=("ada",))
TATTLE = Reply("tattle")


def divide(*wishes, **shares):
    return Reply("divide", shares=shares, wishes=list(wishes), topic="tattle-shares" if wishes else "")


def at_adas_turn(seed=1):
    fight = started(tattlers(), controls={"@enemies": Control(bot="default")}, by_post=True, seed=seed)
    while fight.waiting_for() != ["ada"]:
        fight.answer(fight.questions()[0].id)
    return fight


def grades_rolled(seed):
    fight = at_adas_turn(seed)
    fight.do(QueueTurn("ada", [TATTLE]))
    asked = fight.questions()[0]
    return asked.options[0].allotment.points if asked.topic == "tattle-shares" else 0


def known(fight):
    return [one.tattled for one in fight.everyone if one.side == "enemies"]


@pytest.mark.parametrize(
    ("points", "shares"),
    [
        (1, {"near": 1}),
        (2, {"keep": 2}),
        (3, {"keep": 2, "near": 1}),
        (5, {"keep": 2, "near": 1, "far": 2}),
        (9, {"keep": 2, "near": 2, "far": 3}),
    ],
)
def test_points_go_down_the_wishes_in_whole_lots(points, shares):
    slots = [Slot("near", "Near", 2), Slot("far", "Far", 3), Slot("keep", "Keep", 2, 2)]
    wishes = [Wish("gone"), Wish("keep"), Wish("near", 1), Wish("far"), Wish("near")]
    assert granted(wishes, slots, points) == shares


def test_the_same_wishes_suit_whatever_is_rolled():
    seeds = {grades_rolled(seed): seed for seed in range(8)}
    assert len(seeds.keys() - {0}) > 1
    for grades, seed in seeds.items():
        fight = at_adas_turn(seed)
        fight.do(QueueTurn("ada", [TATTLE, divide(Wish("imp-2", 1), Wish("imp-1"))]))
        assert known(fight) == [max(grades - 1, 0), min(grades, 1)], texts(fight)


def test_what_cannot_be_granted_waits_for_its_player_as_do_the_exact_shares_of_0_1_0():
    seed = next(seed for seed in range(8) if 0 < grades_rolled(seed) < 5)
    for move in (divide(Wish("imp-2")), divide(**{"imp-1": 5})):
        fight = at_adas_turn(seed)
        fight.edit(Edit("remove", "imp-2"))
        fight.do(QueueTurn("ada", [TATTLE, move]))
        assert fight.questions()[0].topic == "tattle-shares"


def test_a_draft_asks_for_wishes_however_poor_the_usual_roll():
    fight = started(tattlers(knowhow=1), by_post=True)
    found = rehearse(fight.now, "ada", ADA, [TATTLE])
    assert (found.follows, found.is_rolled, bool(found.suggestion.wishes)) == ("tattle-shares", True, True)


@pytest.mark.parametrize(
    "typed",
    ["divide Imp 2 up to 1, then Imp 1", "divide imp 2 1 imp 1", "1 to i2, i1", "Divide: i2 1 and i1"],
)
def test_wishes_are_typed_and_say_what_they_will_do(typed):
    scene = Scene(started(tattlers(), by_post=True).now, ADA)
    turn = read_turn(scene, "ada", f"tattle; {typed}; attack imp 1")
    assert turn.moves[1:] == [divide(Wish("imp-2", 1), Wish("imp-1")), Reply("attack", "imp-1")]
    told = [line.strip() for line in turn_lines(scene, turn)]
    assert told[2:6] == [
        "2. Divide Imp 2 up to 1, then Imp 1",
        "With 1: Imp 2 \u00d71",
        "With 2: Imp 2 \u00d71, Imp 1 \u00d71",
        "With 3: Imp 2 \u00d71, Imp 1 \u00d72",
    ]


def test_a_typed_turn_says_what_it_leaves_open_and_may_go_past_it():
    scene = Scene(started(tattlers(), by_post=True).now, ADA)
    assert (
        "Left for its player to answer: Divide"
        in list(turn_lines(scene, read_turn(scene, "ada", "tattle")))[-1]
    )
    assert read_turn(scene, "ada", "tattle; attack imp 1").moves == [TATTLE, Reply("attack", "imp-1")]
    with pytest.raises(NotFound, match="no place 'dragon'"):
        read_turn(scene, "ada", "tattle; divide dragon")


@pytest.mark.parametrize("move", [divide(Wish("imp-1", 0)), divide(Wish("imp-1"), **{"imp-1": 1})])
def test_wishes_that_make_no_sense_are_refused(move):
    with pytest.raises(Malformed):
        at_adas_turn().do(QueueTurn("ada", [TATTLE, move]))


def test_a_wish_may_name_what_only_a_poor_roll_offers():
    """In 1.6.1 an Aim roll below Great can buy safety from a backfire, and a better one has no need to."""
    data = tattlers() | {"rules": {"edition": "1.6.1"}}
    data["party"][0] |= {"items": ["fire burst"], "skills": {"aim": 3}}
    asks = {"@party": Control(orders={"detail": "ask", "item-roll": "ask"})}
    scene = Scene(started(data, controls=asks, by_post=True).now, ADA)
    turn = read_turn(scene, "ada", "fire burst imp 1; roll; spend no backfire, keep, damage")
    assert [wish.key for wish in turn.moves[2].wishes] == ["safe", "keep", "damage"]
    assert [line.strip() for line in turn_lines(scene, turn)][4:7] == [
        "With 1: No backfire \u00d71",
        "With 2: No backfire \u00d71, A quarter more damage \u00d71",
        "With 3: No backfire \u00d71, Keep the Item (takes 2) \u00d72",
    ]
