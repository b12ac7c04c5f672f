"""Scenes, and the rest of an evening, as they are typed."""

import pytest

from roundkeeper import GM, Database
from roundkeeper.files import to_yaml
from roundkeeper.text.completion import complete
from roundkeeper.text.scene import Scene
from tests.campaigns.evenings import skirmish
from tests.cli.driving import command, written
from tests.live.fights import GAMES, started


def play(encounter, *typed, flags=()):
    return command("play", encounter, "--scene", "--seed", 1, *flags, typed=typed)


@pytest.mark.parametrize("game", GAMES)
def test_checks_are_called_and_proposed_and_a_stray_enter_does_nothing(game):
    scene = started(f"{game}-easy", Database(), scene=True)
    who, check = scene.view().cards[0].name, scene.game.editor.checks(scene.state())[0]
    first = who.split()[0]
    lines = ["", f"{check} {first} 3", f"{first} try {check}", "yes 3"]
    lines += [f"{first} {check}", "no", "", "undo 2"]
    played = play(f"{game}-easy", *lines, f'{first} "Hello."', "end scene")
    assert "Not " not in played.err
    assert played.out.count(f"{who} asks to try {check}. [GM]") == 2
    assert played.out.count(f"the {check} check") == 2
    assert f"{who}: Hello." in played.out
    assert "A fight begins" not in played.out
    assert "The scene is over" in played.out


def test_a_name_turns_to_that_characters_numbered_options_until_they_act():
    played = play("pause-mystery", "yusra", "2", "2 everyone", "odds odile", "next")
    assert "Yusra investigates with 1 PT" in played.out
    assert "for a check of AGI" in played.out
    assert "Odile> next" in played.out
    assert "Round 2" in played.out


def test_a_chain_with_real_dice_goes_to_the_square_that_was_named():
    played = play("pause-mystery", "renzo run to F3; 6 6; odile wait", flags=["--dice", "manual"])
    assert "Renzo runs to F3" in played.out
    assert "Odile waits" in played.out


def test_a_characters_action_needs_their_name():
    played = play("pause-mystery", "walk to C3", "odile help renzo")
    assert "such as 'Odile walk to C3'" in played.err
    assert "Odile has no option 'help'" in played.err


def test_tab_completes_names_and_then_their_options():
    scene = Scene(started("pause-mystery").now, GM)
    assert ("yusra", 2) in complete(scene, "yu")
    assert complete(scene, "yusra examine car") == [("Card index", 3)]


def test_clues_are_handed_out_kept_and_read_after_the_fight():
    lines = ["clue 2", 'clue "It is always now"', "keep clue 2", "drop clue 5", "clue 1 3", "post plain"]
    played = play(
        "pause-mystery", *lines, "ambush", "end fight party", "bot all", flags=["--campaign", "Saga"]
    )
    assert "Clue: It is always now\n" in played.out
    assert "one at a time" in played.err
    assert "spiral" not in played.out
    assert command("campaign", "clues", "Saga").out.count("Clue: ") == 1
    assert "found, and kept  One book" in command("resume", "--go-on", typed=["clues"]).out
    later = command("campaign", "scene", "Saga", "Tea", typed=["board"]).out
    assert "nothing costs PT" in later
    assert "One book" in later


@pytest.fixture
def mill(tmp_path):
    data = skirmish()
    data["party"][0] = data["party"][0] | {"name": "Ada Lee"}
    assert command("campaign", "new", "Mill", written(tmp_path, to_yaml(data))).status == 0
    return lambda verb, *words: command("campaign", verb, "Mill", *words)


def test_players_are_seated_moved_and_sent_away(mill):
    assert "Kit plays Ada Lee" in mill("seat", "Kit", "ada").out
    mill("seat", "kit", "bo")
    players = mill("players", "--fill", "--json").json
    assert [one["characters"] for one in players] == [["Bo"], ["Ada Lee"]]
    mill("seat", "Kit", "--revoke")
    assert mill("players", "--json").json == players[1:]
    assert "No change is waiting" in mill("requests", "--wait", "all").out
    assert mill("requests", "--approve", "1").status == 2


def test_things_and_coins_change_hands(mill):
    assert "rusty key" in mill("loot", "--add", "rusty key").out
    mill("shop", "Map=8*1")
    for words in (
        "take ada rusty key",
        "give ada bo rusty key",
        "give ada bo 3",
        "buy bo map",
        "sell bo map",
    ):
        assert mill(*words.split()).status == 0, words
    assert mill("take", "bo", "rusty", "key").status == 2
    ada, bo = mill("show", "--json").json["characters"]
    assert (ada["coins"], bo["coins"], bo["carries"]) == (30 - 3, 5 + 3 - 8 + 4, ["rusty key"])
    assert "against 5" in mill("do", "check", "Bo", "might", "5").out
