from dataclasses import replace

import pytest

from roundkeeper import GM, Ambiguous, Illegal, Malformed, NotFound, Reply
from roundkeeper.engine.options import Allotment, Amount, Option, Slot
from roundkeeper.text.completion import complete
from roundkeeper.text.intents import Show, Steer
from roundkeeper.text.lines import split_line
from roundkeeper.text.menu import menu
from roundkeeper.text.names import board_marks, short_names
from roundkeeper.text.scene import Scene
from tests.cli.driving import PLATFORM, maras_turn, parse, reply

K5, D3 = (10, 4), (3, 2)
SECOND = "turnstile-crawler-2"


@pytest.fixture(scope="module")
def scene():
    return Scene(maras_turn(), GM)


def offering(*options, turn=True):
    """Mara's turn, with other options in place of Pause's."""
    scene = Scene(maras_turn(), GM)
    scene.question = replace(
        scene.question, options=list(options), turn=turn, suggestion=Reply(options[0].action)
    )
    scene.questions = [scene.question]
    return scene


@pytest.mark.parametrize(
    "line",
    [
        "attack crawler 2 with 3",
        "ATTACK Turnstile Crawler 2 with 3 PT",
        "att cr 2 3",
        "hit c2 3 pt",
        "attack with 3 crawler2",
        "strike at the crawler 2, spending 3",
        "melee turnstile-crawler-2 with 3 dice",
        "1 c2 3",
        "mara attack crawler 2 with 3",
        "Mara: 1 crawler 2 for 3",
        'attack "crawler 2" with 3',
    ],
)
def test_every_way_to_say_an_attack(scene, line):
    assert reply(scene, line) == Reply("melee", SECOND, 3)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("attack 2", Reply("melee", SECOND, 2)),
        ("walk to D3", Reply("walk", "", 0, D3)),
        ("move d3", Reply("walk", "", 0, D3)),
        ("d3", Reply("walk", "", 0, D3)),
        ("run to break", Reply("run", "@break", 2)),
        ("run toward the timetable with 3", Reply("run", "the-timetable", 3)),
        ("run 3", Reply("run", "", 3)),
        ("brace", Reply("brace", "", 1)),
        ("brace me with 2", Reply("brace", "", 2)),
        ("end", Reply("end", "", 0)),
        ("else kick O'Neil's door", Reply("something-else", "", 0, text="kick O'Neil's door")),
        ('else "kick it; hard"', Reply("something-else", "", 0, text="kick it; hard")),
        ("brace \u201cNot today; not ever\u201d", Reply("brace", "", 1, narration="Not today; not ever")),
        ("'Hold on' brace", Reply("brace", "", 1, narration="Hold on")),
    ],
)
def test_words_become_replies(scene, line, expected):
    break_id = scene.things[-1].id
    assert reply(scene, line) == replace(expected, target=expected.target.replace("@break", break_id))


def test_enter_takes_the_suggestion_with_any_narration(scene):
    assert reply(scene, "") == scene.question.suggestion
    assert reply(scene, '"Here goes"') == replace(scene.question.suggestion, narration="Here goes")


def test_a_square_waits_for_a_move_that_rolls_first(scene):
    assert parse(scene, "run to K5").heading_for == K5


@pytest.mark.parametrize(
    ("line", "error", "words"),
    [
        ("atack crawler 2", Malformed, "Did you mean 'attack'"),
        ("99", Malformed, "no option 99"),
        ("brace loudly", Malformed, "no use for 'loudly'"),
        ("crawler 2", Malformed, "Say what to do"),
        ("attack crawler", Ambiguous, "Turnstile crawler 1 or Turnstile crawler 2"),
        ("attack crawlr 2", NotFound, "Did you mean 'crawler 2'"),
        ("attack timetable", Illegal, "rule P44"),
        ("attack zoe", Illegal, "cannot have Zoë as its target"),
        ("attack crawler 2 with 9", Illegal, "rule P8"),
        ("walk to K5", Illegal, "rule P43"),
        ("unlock", Illegal, "rule P31"),
        ("zoe attack crawler 1", Illegal, "Mara's turn"),
    ],
)
def test_errors_are_of_different_kinds(scene, line, error, words):
    with pytest.raises(error, match=words):
        parse(scene, line)


def test_the_number_of_a_copy_that_is_gone_is_never_an_amount():
    alone = offering(next(one for one in Scene(maras_turn(), GM).question.options if one.target == SECOND))
    assert reply(alone, "attack crawler").target == SECOND
    with pytest.raises(NotFound):
        parse(alone, "attack crawler 3")
    with pytest.raises(Illegal, match="Turnstile crawler 1"):
        parse(alone, "attack crawler 1")


def test_missing_details_are_asked_for(scene):
    target = parse(scene, 'attack with 3 "Now!"')
    assert target.missing == "target"
    for answer in ("2", "crawler 2", "c2"):
        assert reply(scene, answer, target) == Reply("melee", SECOND, 3, narration="Now!")
    square = parse(scene, "walk")
    assert square.missing == "square"
    assert reply(scene, "D3", square).square == D3
    assert reply(scene, "timetable", square).target == "the-timetable"
    assert reply(scene, "brace", square).action == "brace"
    assert parse(scene, "back", square) == Steer("back")
    assert reply(scene, "hide the key", parse(scene, "else")).text == "hide the key"


def test_without_a_map_a_move_needs_no_square():
    no_map = "\n".join(line for line in PLATFORM.splitlines() if not line.startswith(("map:", "    at:")))
    scene = Scene(maras_turn(no_map), GM)
    assert reply(scene, "walk") == Reply("walk", "", 0)
    with pytest.raises(Illegal, match="no map"):
        parse(scene, "walk to K5")


def test_numbers_count_only_what_is_available_and_group_the_targets(scene):
    entries = menu(scene.question)
    assert [option.target for option in entries[0]] == ["turnstile-crawler-1", SECOND]
    assert len({entry[0].action for entry in entries}) == len(entries)
    assert "unlock" not in [entry[0].action for entry in entries]
    assert reply(scene, str(len(entries))).action == "end"


def test_an_action_is_not_mistaken_for_one_with_a_longer_name():
    scene = offering(
        Option("attack", "Attack", "X1", SECOND, "Turnstile crawler 2"),
        Option("item", "Attack booster", "X2", "zoe", "Zoë"),
    )
    assert reply(scene, "attack boo").action == "item"
    assert reply(scene, "use booster on zoe").action == "item"
    with pytest.raises(Illegal, match="X1"):
        parse(scene, "attack zoe")


def test_a_games_word_comes_before_a_command_but_gm_forces_it():
    scene = offering(Option("hide", "Hide", "X1", "zoe", "Zoë"), Option("help", "Help", "X2", "zoe", "Zoë"))
    assert reply(scene, "hide zoe").action == "hide"
    assert reply(scene, "help zoe").action == "help"
    assert parse(scene, "gm hide zoe").edit.kind == parse(scene, "/hide zoe").edit.kind == "hide"
    assert parse(scene, "help") == Show("help")


@pytest.mark.parametrize(
    "line",
    ["2 0 1", "2,0,1", "block 2 0 1", "strike 1 2 dust 1", "Strike 1=2, dust=1", "2 to strike 1, 1 to dust"],
)
def test_allotments(line):
    slots = [Slot("a", "Strike 1", 3), Slot("b", "Strike 2", 3), Slot("c", "Dust", 2)]
    scene = offering(Option("block", "Block", "X1", allotment=Allotment(3, slots, "X2")), turn=False)
    assert reply(scene, line).shares == {"a": 2, "c": 1}
    with pytest.raises(Illegal, match="only 3"):
        parse(scene, "2 2")


def test_lines_split_outside_quotes_and_braces():
    line = 'attack "a; b"; add {name: "x;y", notes: a;b};; end\nundo'
    assert [one.text for one in split_line(line)] == [
        'attack "a; b"',
        'add {name: "x;y", notes: a;b}',
        "end",
        "undo",
    ]


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("att", ("attack", 3)),
        ("attack ", ("crawler 1", 0)),
        ("attack cra", ("crawler 1", 3)),
        ("brace; run to tim", ("timetable", 3)),
        ("1 c", ("crawler 1", 1)),
        ("set zo", ("Zoë", 2)),
        ("set Zoë hea", ("health", 3)),
        ("apply loc", ("Locked Out", 3)),
        ("end f", ("end fight", 5)),
    ],
)
def test_completion(scene, line, first):
    assert complete(scene, line)[0] == first


def test_marks_and_short_names_tell_everyone_apart():
    names = [
        "Mara",
        "Marek",
        "Cave rat 1",
        "Sewer rat 1",
        "007",
        "\u9f8d",
        "\u864e",
        *(f"Bat {n}" for n in range(1, 200)),
    ]
    marks = board_marks({name: name for name in names})
    assert len({mark.lower() for mark in marks.values()}) == len(names)
    assert all(len(mark) == 2 and mark.isascii() for mark in marks.values())
    short = short_names(["Turnstile crawler 1", "Greater cave rat", "Lesser cave rat"])
    assert list(short.values()) == ["crawler 1", "Greater cave rat", "Lesser cave rat"]


def test_to_is_not_short_for_tomas():
    scene = Scene(maras_turn(PLATFORM.replace("Zoë", "Tomas")), GM)
    assert reply(scene, "walk to D3") == Reply("walk", "", 0, D3)
    assert parse(scene, "walk to").missing == "square"
    assert reply(scene, "walk to tom").target == "tomas"


def test_an_impossible_amount_is_refused_before_a_target_is_asked_for(scene):
    with pytest.raises(Illegal, match="not 9"):
        parse(scene, "attack with 9")


def test_a_unit_may_have_several_words():
    scene = offering(Option("aid", "Enhance", "X1", amount=Amount(1, 3, 1, "Magic dice", "X1")))
    assert reply(scene, "enhance with 2 magic dice").amount == 2
