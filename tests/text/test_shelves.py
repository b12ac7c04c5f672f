from roundkeeper import Reply
from roundkeeper.engine.moves import Refusal
from roundkeeper.engine.options import Amount, Destinations, Option, Route
from roundkeeper.live.prompts import OpenQuestion
from roundkeeper.text.cast import Face
from roundkeeper.text.shelves import again, shelve
from roundkeeper.text.shortcuts import repeats, shortcuts


def turn(*options):
    return OpenQuestion("1", "ada", "Ada", "turn", "A turn", "B1", "What now?", True, list(options))


def option(action, kind="", **details):
    return Option(action, action.title(), "B1", kind=kind, **details)


def test_a_short_menu_has_no_shelves():
    assert shelve(turn(option("hit"), option("end")), []) == ()


def test_what_is_done_becomes_usual_and_every_action_is_on_a_shelf():
    spells = [option(f"spell-{number}", "Spell") for number in range(12)]
    barred = option("fly", refusal=Refusal("B1", "No wings."))
    question = turn(option("hit"), *spells, barred, option("walk", "Move"), option("end"))
    assert "spell-9" not in shelve(question, [])[0].actions
    usual, by_kind, refused = shelve(question, [Reply("spell-9")])
    assert usual.actions == ("hit", "spell-0", "spell-1", "spell-9", "walk", "end")
    assert by_kind == ("Spell", tuple(one.action for one in spells))
    assert refused == ("Not now", ("fly",))


def test_another_way_to_end_the_turn_is_more_usual_than_a_rare_action():
    moves = [option(one, "Move") for one in ("move", "step", "run")]
    first = [option(one, one, refusal=Refusal("B1", "Not now.")) for one in ("hit", "cast")]
    rare = [option(one, "Footing") for one in ("climb", "drop", "leap")]
    question = turn(*first, *moves, *rare, option("done", "Pass"), option("pass", "Pass"))
    assert shelve(question, [])[0].actions[-2:] == ("done", "pass")


def test_only_what_is_still_allowed_is_offered_again():
    hit = option("hit", target="imp", target_label="Imp", amount=Amount(1, 2, 1, "PT", "B1"))
    earlier = [Reply("end"), Reply("hit", "rat", 1), Reply("hit", "imp", 3), Reply("hit", "imp", 2)]
    assert [one.words for one in again(turn(hit, option("end")), earlier)] == ["Hit Imp with 2 PT"]


def test_a_square_is_offered_again_only_straight_after_a_try_that_left_it_free():
    def offered(kind, *earlier):
        blink = option("blink", kind, destinations=Destinations([(2, 3), (2, 4)], "B1", "Too far."))
        return [one.words for one in again(turn(blink, option("end")), earlier)]

    missed = Reply("blink", square=(2, 3))
    assert offered("Spell", missed) == ["Blink to C4"]
    assert offered("Spell", Reply("end"), missed) == []
    assert offered("Spell", Reply("blink", square=(0, 0))) == []
    assert offered("Move", missed) == []


CAST = {one: Face(one, one.title(), one, len(one) > 1, "") for one in ("ada", "bo", *"abcde")}


def on(action, targets, **details):
    return [option(action, target=one, target_label=one.title(), **details) for one in targets.split()]


def one_tap(options, earlier=(), routes=None, fallen=()):
    rows = shortcuts(turn(*options, option("end")), earlier, CAST, routes or {}, fallen)
    return [one.words for row in rows.values() for one in row.shortcuts]


def test_the_last_target_and_the_nearest_standing_are_one_tap():
    routes = {("hit", one): Route(((0, 0),) * steps) for one, steps in {"a": 3, "b": 2, "e": 4}.items()}
    assert one_tap(on("hit", "a b c d e"), [Reply("hit", "e")], routes, {"c"}) == ["Hit B", "Hit D", "Hit E"]


def test_a_fallen_friend_is_offered_again_and_a_fallen_foe_is_not():
    question, earlier = turn(*on("hit", "a"), *on("tend", "bo")), [Reply("hit", "a"), Reply("tend", "bo")]
    assert [one.words for one in repeats(question, earlier, CAST, {"a", "bo"})] == ["Tend Bo"]


def test_no_shortcut_costs_more_than_its_button_says():
    options = [*on("hit", "a", cost="3 AP"), *on("hit", "b", cost="2 AP")]
    assert one_tap(options, routes={("hit", "a"): Route(((0, 0),))}) == ["Hit B"]


def test_what_could_be_used_on_either_side_is_one_tap_only_as_it_has_been_used():
    assert one_tap(on("hex", "bo a")) == []
    assert one_tap(on("hex", "bo a"), [Reply("hex", "a"), Reply("heal", "bo")]) == ["Hex A"]


def test_an_action_with_no_target_is_one_tap_at_its_first_amounts():
    brace = option("brace", amount=Amount(1, 9, 2, "PT", "B1"))
    assert one_tap([brace]) == ["Brace with 2 PT", "Brace with 3 PT", "Brace with 4 PT"]


def test_a_move_is_one_tap_toward_a_place_that_the_game_lists_first():
    routes = {("walk", one): Route(((0, 0),)) for one in ("gate", "a")}
    assert one_tap([option("walk", "Move"), *on("walk", "gate a", kind="Move")], routes=routes) == [
        "Walk toward Gate"
    ]
    assert one_tap(on("walk", "a gate", kind="Move"), routes=routes) == []
