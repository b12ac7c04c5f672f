"""What players and spectators may type, and that nothing they get back tells a secret."""

from random import Random
from types import SimpleNamespace

import pytest

from roundkeeper import (
    GM,
    Control,
    Edit,
    Forbidden,
    Illegal,
    Malformed,
    Reply,
    RoundkeeperError,
    Viewer,
)
from roundkeeper.engine.views import SPECTATOR
from roundkeeper.text.commands import COMMANDS, EDITING, commands_for
from roundkeeper.text.completion import complete
from roundkeeper.text.hints import typing_hint
from roundkeeper.text.intents import Draft, Orders, Show, Steer
from roundkeeper.text.lines import whole_line
from roundkeeper.text.odds import Odds
from roundkeeper.text.pages import page
from roundkeeper.text.reading import read_answer
from roundkeeper.text.scene import AnswerScene, Scene
from tests.cli.driving import maras_turn, parse, reply
from tests.live.fights import GAMES, started, written
from tests.live.test_secrets import STURDIER, STURDIEST

MARA, ZOE = Viewer(holds=("mara",)), Viewer(holds=("zoe",))
GUESSES = [
    "lurker",
    "lurkr",
    "lurker-1",
    "ghost",
    "gohst",
    "Lu",
    "Gh",
    "enemies",
    "all",
    "off",
    "real",
    "2",
    "K5",
    "",
]


@pytest.fixture(scope="module")
def fight():
    return maras_turn()


def test_a_player_answers_and_gives_orders_for_their_own_character(fight):
    scene = Scene(fight, MARA)
    assert reply(scene, "att c2 3") == Reply("melee", "turnstile-crawler-2", 3)
    assert parse(scene, "dice real") == Orders(["mara"], Control(dice="manual"))
    assert parse(scene, "bot mara") == Orders(["mara"], Control(bot="default"))
    assert typing_hint(scene, Odds(), None, "").items == [["what a bot would do"]]
    assert parse(scene, "undo") == Steer("undo")
    with pytest.raises(Malformed, match="Nothing is asked of you"):
        parse(Scene(fight, ZOE), "mara attack c2")
    with pytest.raises(Illegal, match="Mara's turn"):
        parse(scene, "zoe attack c2")


@pytest.mark.parametrize(
    "line",
    [
        *(f"gm {command.name} zoe 1" for command in EDITING),
        "set",
        "note x",
        "say x",
        "redo",
        "/go",
        "bot zoe",
        "dice party real",
        "auto all initiative",
    ],
)
def test_the_gms_commands_are_refused(fight, line):
    for viewer in (MARA, SPECTATOR):
        with pytest.raises(Forbidden):
            parse(Scene(fight, viewer), line)


def test_the_gms_commands_are_not_offered(fight):
    looking = {"options", "odds", "board", "clues", "sheet", "log", "why", "post", "help", "quit"}
    assert {phrase for phrase, _ in complete(Scene(fight, SPECTATOR), "")} == looking
    orders = {"bot", "dice", "ask", "auto", "undo", "back", "roll", "secret roll"}
    assert {command.name for command in commands_for(MARA)} == looking | orders
    assert "reveal" in repr(page(Scene(fight, GM), Show("help"), Odds))
    assert "reveal" not in repr(page(Scene(fight, MARA), Show("help"), Odds))
    assert complete(Scene(fight, MARA), "add ") == []


def test_an_answer_is_read_against_little_of_a_fight(fight):
    asker = SimpleNamespace(game=fight.game, view=fight.view, questions=fight.questions, state=fight.state)
    answers = read_answer(AnswerScene(asker, MARA), whole_line("brace with 2"))
    assert list(answers.replies.values()) == [Reply("brace", "", 2)]


def start(game, secrets):
    """The hidden come first, and are named to compete for the marks and short names of those in sight."""
    data = written(game)
    enemy, hero = data["enemies"][0], data["party"][0]["name"]
    names = ["Lurker", f"{hero}ish", f"Other {enemy['name']}"] if secrets else []
    hidden = [enemy | {"name": name, "hidden": True, "notes": "Under the stairs."} for name in names]
    data["enemies"] = hidden + [one | (STURDIEST if secrets else STURDIER)[game] for one in data["enemies"]]
    fight = started(data, seed=3, controls={"@enemies": Control(bot="default")})
    if secrets:
        fight.note("They suspect nothing.")
        fight.edit(Edit("rename", "lurker-1", "Ghost"))
        fight.edit(Edit("remove", "lurker-2"))
    return fight


def corpus(scene, generator):
    options = scene.question.options if scene.question else []
    openings = [*(command.name for command in COMMANDS), *(option.label for option in options), "1", ""]
    names = [*GUESSES, *scene.names.values(), *scene.marks.values(), scene.game.topics[0].key]
    yield from openings
    for opening in openings:
        yield " ".join([opening, *generator.choices(names, k=generator.randint(1, 2))])


def response(scene, line):
    try:
        meant = parse(scene, line)
        meant = page(scene, meant, Odds) if isinstance(meant, Show) and meant.what != "post" else meant
        meant = parse(scene, "lurkr", meant) if isinstance(meant, Draft) else meant
    except RoundkeeperError as error:
        meant = type(error), str(error)
    return meant, complete(scene, line), complete(scene, line[:-2]), typing_hint(scene, Odds(), None, line)


@pytest.mark.parametrize("game", GAMES)
def test_fights_that_differ_only_in_secrets_give_a_player_the_same_words(game):
    fights, generator = [start(game, False), start(game, True)], Random(1)
    player = Viewer(holds=tuple(card.id for card in fights[0].view().cards if card.side == "party"))
    assert response(Scene(fights[0], GM), "sheet gohst") != response(Scene(fights[1], GM), "sheet gohst")
    for _ in range(3):
        for viewer in (player, SPECTATOR):
            plain, secretive = (Scene(one, viewer) for one in fights)
            assert plain.marks == secretive.marks
            assert plain.marks.items() <= Scene(fights[1], GM).marks.items()
            for line in corpus(plain, generator):
                assert response(plain, line) == response(secretive, line), line
        question = fights[0].questions()[0]
        for one in fights:
            one.answer(question.id, question.suggestion, player)
