from typing import get_args

import pytest

from roundkeeper import (
    GM,
    Ambiguous,
    Control,
    Edit,
    Illegal,
    InvalidFile,
    Malformed,
    NotFound,
    Reply,
)
from roundkeeper.live.commands.rulings import AddNote, MakeEdit
from roundkeeper.live.records import EditKind
from roundkeeper.text.commands import COMMANDS
from roundkeeper.text.intents import Orders, Show, Steer
from roundkeeper.text.pages import page
from roundkeeper.text.scene import Scene
from tests.cli.driving import ENCOUNTERS, INITIATIVE, maras_turn, parse, reply, with_real_dice
from tests.live.fights import started
from tests.web.table.scenes import play_until, skirmish, turn_of

FIRST, SECOND = "turnstile-crawler-1", "turnstile-crawler-2"
EDITS = {
    "set mara pt 3": Edit("set", "mara", "pt", 3),
    "set crawler 2's PT to 1": Edit("set", SECOND, "pt", 1),
    "set crawler 2 starting pt 4": Edit("set", SECOND, "starting-pt", 4),
    "set et 5": Edit("set", "", "et", 5),
    "set external time 5": Edit("set", "", "et", 5),
    "set zoe pt +2": Edit("change", "zoe", "pt", 2),
    "change c1 health by -1": Edit("change", FIRST, "health", -1),
    "damage crawler 2 3": Edit("damage", SECOND, value=3),
    "damage crawler 2 mod": Edit("damage", SECOND, value=2),
    "damage crawler 2 1 Heavy + 1 lgt": Edit("damage", SECOND, value=5),
    "heal zoe 2 mod": Edit("heal", "zoe", value=4),
    "heal zoe 1": Edit("heal", "zoe", value=1),
    "damage crawler 1, crawler 2 3": Edit("damage", FIRST, value=3, others=(SECOND,)),
    "damage crawlers 2": Edit("damage", FIRST, value=2, others=(SECOND,)),
    "damage enemies 1": Edit("damage", FIRST, value=1, others=(SECOND, "the-timetable")),
    "heal zoe and all crawlers by 1": Edit("heal", "zoe", value=1, others=(FIRST, SECOND)),
    "temp hp party 4": Edit("temporary", "mara", value=4, others=("zoe",)),
    "show health of c1": Edit("show-health", FIRST),
    "hide health c1": Edit("hide-health", FIRST),
    "check party agi tn 7": Edit("check", "mara", "AGI", 7, others=("zoe",)),
    "apply braced to the party": Edit("apply", "mara", "Braced", others=("zoe",)),
    "apply blessed to zoe for 3 turns": Edit("condition", "zoe", "blessed", turns=3),
    "apply new brazed to zoe": Edit("condition", "zoe", "brazed"),
    "apply on fire to c1 until mara's next turn": Edit(
        "condition", FIRST, "on fire", follows="mara", until_turn=True
    ),
    "apply wet to c1 until the end of mara's turn": Edit("condition", FIRST, "wet", turns=1, follows="mara"),
    "apply keen to zoe with agi +1, -2 to tn for 2 turns of mara": Edit(
        "condition", "zoe", "keen", turns=2, follows="mara", adjustments={"agi": 1, "tn": -2}
    ),
    'rename crawler 1 to "Old Tom"': Edit("rename", FIRST, "Old Tom"),
    "rename c2 Rusty": Edit("rename", SECOND, "Rusty"),
    "remove timetable": Edit("remove", "the-timetable"),
    "hide c1": Edit("hide", FIRST),
    "reveal c1": Edit("reveal", FIRST),
    "show numbers of c1": Edit("show-numbers", FIRST),
    "hide-numbers c1": Edit("hide-numbers", FIRST),
    "place crawler 1 at K5": Edit("move", FIRST, square=(10, 4)),
    "gm move c2 c1": Edit("move", SECOND, square=(2, 0)),
    "extra turn for zoe": Edit("extra-turn", "zoe"),
    "apply braced to mara": Edit("apply", "mara", "Braced"),
    "apply crawler 2 crit wound 2 for 3 turns": Edit("apply", SECOND, "Crit wound", 2, 3),
    "apply locked out 2 to zoe 3": Edit("apply", "zoe", "Locked Out", 2, 3),
    "clear braced on mara": Edit("end-effect", "mara", "Braced"),
    "end braced on mara": Edit("end-effect", "mara", "Braced"),
    "end effect mara braced": Edit("end-effect", "mara", "Braced"),
    "check zoe agi": Edit("check", "zoe", "AGI"),
    "check agi for crawler 2 tn 7 with 3 dice": Edit("check", SECOND, "AGI", 7, dice=3),
    "apply braced for 3 turns to mara": Edit("apply", "mara", "Braced", 0, 3),
    "check zoe agi with 3 tn 7": Edit("check", "zoe", "AGI", 7, dice=3),
    "rename c1 as Road to Ruin": Edit("rename", FIRST, "Road to Ruin"),
    "change zoe pt to 2": Edit("set", "zoe", "pt", 2),
    "clue It is always now": Edit("clue", name="It is always now"),
    "fog k1": Edit("fog", name="k1"),
    "unfog d1 to e2, h3": Edit("unfog", name="d1-e2,h3"),
    "clear fog all": Edit("unfog", name="all"),
    "end fight": Edit("end", name="draw"),
    "end the fight party wins": Edit("end", name="party"),
}


@pytest.fixture(scope="module")
def scene():
    return Scene(maras_turn(), GM)


@pytest.mark.parametrize("line", EDITS)
def test_edits(scene, line):
    assert parse(scene, line) == MakeEdit(EDITS[line])


def test_a_value_that_cannot_be_set_now_is_not_taken_for_another():
    fight = maras_turn()
    fight.edit(Edit("apply", "zoe", "Locked Out"))
    with pytest.raises(Illegal, match="Zoë's PT cannot be changed"):
        parse(fight, "set zoe pt 9")
    assert parse(fight, "set zoe starting pt 9") == MakeEdit(Edit("set", "zoe", "starting-pt", 9))


def test_every_kind_of_edit_can_be_typed(scene):
    kinds = {edit.kind for edit in EDITS.values()} | {parse(scene, "add lesser").edit.kind}
    fight = maras_turn()
    fight.edit(Edit("clue", name="It ticks."))
    assert kinds | {parse(fight, "keep clue 1").edit.kind} == set(get_args(EditKind)) - {
        "portrait",
        "picture",
    }


def test_adding_a_copy_a_profile_or_a_sheet(scene):
    copy = parse(scene, "add 3 crawlers at K5 hidden").edit
    assert (copy.side, copy.square) == ("enemies", (10, 4))
    assert copy.sheet.items() >= {"name": "Turnstile crawler", "count": 3, "hidden": True}.items()
    assert "count" not in parse(scene, "add crawler").edit.sheet
    assert parse(scene, "add greater as The clock").edit.sheet == {"name": "The clock", "type": "greater"}
    assert parse(scene, "add lesser as R2 D2 at K5").edit.sheet["name"] == "R2 D2"
    assert parse(scene, "add mara").edit.side == "party"
    written = parse(scene, 'add {name: "It; now", type: normal} at A1 now')
    assert (written.edit.sheet["name"], written.edit.square, written.when) == ("It; now", (0, 0), "now")
    with pytest.raises(InvalidFile, match="Did you mean 'type'"):
        parse(scene, "add {name: Ogre, tpye: normal}")


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("bot enemies", Orders(["@enemies"], Control(bot="default"))),
        ("bot crawler, zoe look ahead", Orders([FIRST, SECOND, "zoe"], Control(bot="look-ahead"))),
        ("bots off", Orders(["@all"], Control(bot="off"))),
        ("dice the party real", Orders(["@party"], Control(dice="manual"))),
        ("dice program for crawler 2", Orders([SECOND], Control(dice="auto"))),
        ("ask mara keep initiative", Orders(["mara"], Control(orders={"keep-initiative": "ask"}))),
        ("auto initiative", Orders(["@all"], Control(orders={"initiative": "auto"}))),
        ("auto party reroll keep", Orders(["@party"], Control(orders={"reroll": "keep"}))),
        ('note she said "no"', AddNote('she said "no"', False)),
        ('say "Rain; then hail"', AddNote("Rain; then hail", True)),
        ("undo 3", Steer("undo", 3)),
        ("go", Steer("go")),
        ("sheet", Show("sheet", "mara")),
        ("set crawler 2", Show("values", SECOND)),
    ],
)
def test_other_commands(scene, line, expected):
    assert parse(scene, line) == expected


@pytest.mark.parametrize(
    ("line", "error", "words"),
    [
        ("set mara pt", Malformed, "Write it as `set"),
        ("set mra pt 3", NotFound, "Did you mean 'Mara'"),
        ("set mara helth 3", NotFound, "Did you mean 'health'"),
        ("remove crawler", Ambiguous, "Say which"),
        ("apply brazed to mara", NotFound, "Did you mean 'Braced'"),
        ("apply lokced to mara", NotFound, "Did you mean 'Locked Out'"),
        ("apply tool mdoe to mara", NotFound, "Did you mean 'Tool mode'"),
        ("apply blessed to mra", NotFound, "Did you mean 'Mara'"),
        ("damage crawler 3", Ambiguous, "Say which"),
        ("reveal all", NotFound, "Nobody among 'all' is hidden"),
        ("roll 2d6 for luck", Malformed, "A comment goes after #"),
        ("move crawler 1 by 3 squares", Illegal, "Walk cannot have"),
        ("move it along", NotFound, "start with `gm`"),
        ("ask mara dancing", NotFound, "no topic 'dancing'"),
        ("auto mara dancing", NotFound, "no topic 'dancing'"),
        ("rename mara jones to Tom", NotFound, "no combatant 'mara jones'"),
        ("damage crawler 7 3", NotFound, "no combatant 'crawler 7'"),
        ("apply mara", NotFound, "Which effect\\? Choose from: Braced"),
        ("bot mara, zeo", NotFound, "Did you mean 'Zoë'"),
        ("remove mara quickly", Malformed, "no use for 'quickly'"),
        ("undo everything", Malformed, "no use for"),
    ],
)
def test_bad_commands(scene, line, error, words):
    with pytest.raises(error, match=words):
        parse(scene, line)


def test_the_gms_own_words_answer_the_question_about_reserves():
    ghouls = {"name": "Ghoul", "count": 2, "health": 5, "hidden": True}
    fight = started(skirmish("action-points", more_enemies=[ghouls]))
    fight.edit(Edit("damage", "imp", value=99))
    for line in ("reveal", "reveal them", "reveal enemies", "Reveal ghouls", "reveal ghoul 1, ghoul 2"):
        assert reply(fight, line).action == "reveal"
    assert reply(fight, "end fight").action == "end"
    with pytest.raises(Malformed, match="all together"):
        parse(fight, "reveal ghoul 1")


def test_the_odds_of_a_sum_are_given_in_a_fight(scene):
    def odds(dice):
        return page(scene, parse(scene, f"odds {dice}"), odds=None)

    # 21 of the 1,296 throws have three 6s or four, and only one has four 1s.
    rows = odds("4D6kh3")[1].rows
    assert (rows[0][:3], rows[-1][:3]) == (["3", "0.08%", "100.00%"], ["18", "1.62%", "1.62%"])
    with pytest.raises(Malformed):
        odds("4d6kx3")


def test_an_edit_is_told_when(scene):
    edit = parse(scene, "hide c1")
    assert [parse(scene, word, edit).when for word in ("now", "1", "After", "")] == [
        "now",
        "now",
        "after",
        "after",
    ]


def test_the_manual_lists_every_command():
    manual = (
        (ENCOUNTERS.parent.parent / "docs" / "terminal.md").read_text(encoding="utf-8").replace("\\|", "|")
    )
    assert [one.name for one in COMMANDS if f"| `{one.usage}` | {one.summary} |" not in manual] == []


@pytest.mark.parametrize(
    ("line", "kind", "key", "value"),
    [
        ("set bo health -4", "change", "health", -4),
        ("set bo health +4", "change", "health", 4),
        ("set bo health \uff0d\uff14", "change", "health", -4),
        ("set bo health by 4", "change", "health", 4),
        ("set bo health 4", "set", "health", 4),
        ("set bo health = -4", "set", "health", -4),
        ("set bo health =-4", "set", "health", -4),
        ("set bo health to -4", "set", "health", -4),
        ("change bo health = 4", "set", "health", 4),
        ("set bo ap -1", "change", "ap", -1),
        ("set bo attack-adjustment -2", "set", "attack-adjustment", -2),
    ],
)
def test_a_sign_changes_a_pool_and_sets_a_track(line, kind, key, value):
    assert parse(started(skirmish("action-points")), line) == MakeEdit(Edit(kind, "bo", key, value))


def test_a_sheet_that_was_added_in_mid_fight_can_be_added_again():
    fight = maras_turn()
    fight.do(parse(fight, "add {name: Wolf, type: lesser, count: 2, tn: 8}"))
    fight.do(parse(fight, "add wolf"))
    assert (fight.everyone[-1].name, fight.everyone[-1].sheet.target_number) == ("Wolf 3", 8)


def test_numbers_may_be_full_width():
    def wide(text):
        return "".join(chr(ord(one) + 0xFEE0) if one.isdigit() else one for one in text)

    for fight, lines in (
        (with_real_dice(), [INITIATIVE]),
        (maras_turn(), ["attack crawler 2 with 3", "place c1 at K5", "1"]),
    ):
        assert [parse(fight, wide(line)) for line in lines] == [parse(fight, line) for line in lines]
    fight = with_real_dice()
    fight.answer(fight.questions()[0].id, Reply(dice=wide("7")))
    assert [answer.faces for answer in fight.position.given.values()] == [[7]]


@pytest.mark.parametrize(
    ("line", "target", "square"),
    [
        ("throw to h2", "@band-1", (7, 1)),
        ("throw object to d2", "@band-0", (3, 1)),
        ("throw to bo", "bo", None),
    ],
)
def test_the_square_says_how_far_a_throw_goes(line, target, square):
    fight = started(skirmish("pause", ada={"pt": 9}))
    play_until(fight, turn_of("ada"))
    given = reply(fight, line)
    assert (given.action, given.target, given.square) == ("toss@loose", target, square)
