from roundkeeper import Reply
from roundkeeper.engine.moves import Refusal
from roundkeeper.engine.options import Amount, Option
from roundkeeper.live.prompts import OpenQuestion
from roundkeeper.text.shelves import again, shelve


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


def test_only_what_is_still_allowed_is_offered_again():
    hit = option("hit", target="imp", target_label="Imp", amount=Amount(1, 2, 1, "PT", "B1"))
    earlier = [Reply("end"), Reply("hit", "rat", 1), Reply("hit", "imp", 3), Reply("hit", "imp", 2)]
    assert [one.words for one in again(turn(hit, option("end")), earlier)] == ["Hit Imp with 2 PT"]
