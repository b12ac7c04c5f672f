import pytest

from roundkeeper import SPECTATOR, Ambiguous, Edit, Fight, Illegal, NotFound, Reply, encounter_from_data
from tests.games.pause.scenes import foe
from tests.live.fights import GAMES, asked, duel, snapshot, start, take_suggestions, texts, written
from tests.live.test_answers import ATTACK, adas_turn, gnaws_damage


def names(fight, side):
    return [card.name for card in fight.view().cards if card.side == side]


def on_a_turn(game):
    fight = start(game)
    take_suggestions(fight, until=lambda fight: fight.rounds and asked(fight).turn)
    return fight


@pytest.mark.parametrize("game", GAMES)
def test_a_copys_number_is_never_used_again(game):
    data = written(game)
    monster = data["enemies"][0] | {"name": "Imp"}
    data["enemies"] = [monster | {"count": 3}, monster | {"name": "Ogre", "count": 1}]
    fight = Fight.start(encounter_from_data(data), seed=1)
    fight.edit(Edit("remove", "Imp 2"))
    fight.edit(Edit("add", sheet=monster | {"count": 1}))
    assert sorted(names(fight, "enemies")) == ["Imp 1", "Imp 3", "Imp 4", "Ogre"]


@pytest.mark.parametrize("game", GAMES)
def test_joining_and_leaving_do_not_disturb_the_turn(game):
    fight = on_a_turn(game)
    current = asked(fight).who
    fight.edit(Edit("add", sheet=written(game)["enemies"][0]))
    bystander = next(card.id for card in fight.view().cards if card.id != current)
    fight.edit(Edit("remove", bystander))
    assert asked(fight).who == current


@pytest.mark.parametrize("game", GAMES)
def test_removing_whoever_is_acting_passes_the_turn_to_the_next(game):
    fight = on_a_turn(game)
    following = next(place.id for place in fight.view().order if place.progress == "waiting")
    fight.edit(Edit("remove", asked(fight).who))
    assert asked(fight).who == following


@pytest.mark.parametrize(
    ("game", "outcome"),
    [("pause", ""), ("paper-story", "party"), ("dungeons-of-olde", "party"), ("action-points", "party")],
)
def test_with_the_last_enemy_removed_the_games_own_rule_decides(game, outcome):
    fight = on_a_turn(game)
    for name in names(fight, "enemies"):
        fight.edit(Edit("remove", name))
    assert fight.outcome == outcome


@pytest.mark.parametrize("game", GAMES)
def test_the_gm_ends_a_fight(game):
    fight = start(game)
    fight.edit(Edit("end", name="Enemies"))
    take_suggestions(fight)
    assert (fight.outcome, fight.finished) == ("enemies", True)
    with pytest.raises(Illegal, match="over"):
        fight.edit(Edit("end"))


def test_an_edit_is_logged_and_keeps_an_enemys_numbers_from_the_players():
    fight = duel()
    fight.edit(Edit("change", "ada", "PT", 2))
    fight.edit(Edit("set", "gnaw", "pt", 9))
    assert texts(fight)[-2:] == ["The GM sets Ada's PT from 5 to 7.", "The GM sets Gnaw's PT from 3 to 9."]
    assert texts(fight, SPECTATOR)[-1] == "The GM sets Ada's PT from 5 to 7."


def test_a_slip_changes_nothing_and_gets_a_suggestion():
    fight = duel()
    before = snapshot(fight)
    with pytest.raises(NotFound, match="Did you mean 'health'"):
        fight.edit(Edit("set", "ada", "helth", 2))
    assert snapshot(fight) == before


def mid_attack():
    fight = adas_turn()
    fight.answer(asked(fight).id, ATTACK)
    return fight


def test_in_mid_action_the_gm_must_say_when():
    with pytest.raises(Ambiguous):
        mid_attack().edit(Edit("set", "gnaw", "tn", 9))


@pytest.mark.parametrize(("when", "damage"), [("now", 0), ("after", 1)])
def test_an_edit_now_restarts_the_action_with_the_answers_that_fit(when, damage):
    fight = mid_attack()
    fight.edit(Edit("set", "gnaw", "tn", 9), when)
    fight.answer(asked(fight).id, Reply(dice="8 8 8"))
    assert (gnaws_damage(fight), fight.state().fighters["gnaw"].sheet.target_number) == (damage, 9)


def test_an_answer_that_no_longer_fits_is_asked_again():
    fight = mid_attack()
    fight.edit(Edit("set", "ada", "pt", 2), "now")
    assert asked(fight).topic == "turn"


def test_a_waiting_edit_that_has_become_impossible_lapses_without_harm():
    fight = mid_attack()
    fight.edit(Edit("remove", "gnaw"), "after")
    fight.edit(Edit("set", "gnaw", "pt", 1), "after")
    fight.answer(asked(fight).id, Reply(dice="hit"))
    assert gnaws_damage(fight) == 1
    assert "could not be made" in texts(fight)[-1]


def test_a_called_check_takes_real_dice_and_then_the_turn_goes_on():
    fight = adas_turn()
    fight.edit(Edit("check", "ada", "per", 8))
    assert asked(fight).check == "2d10 against TN 8"
    fight.answer(asked(fight).id, Reply(dice="8 1"))
    assert texts(fight)[-1] == "Ada passes the PER check."
    assert (asked(fight).who, asked(fight).topic) == ("ada", "turn")


def test_a_hidden_newcomer_is_unseen_until_revealed():
    fight = duel()
    fight.edit(Edit("add", sheet=foe("Lurker", hidden=True)))
    assert "Lurker" not in repr((fight.view(SPECTATOR), fight.log(SPECTATOR)))
    fight.edit(Edit("reveal", "lurker"))
    assert texts(fight, SPECTATOR)[-1] == "Lurker appears."


def test_notes_are_the_gms_unless_public():
    fight = duel()
    fight.note("The clock is the Break.")
    fight.note("It starts to snow.", public=True)
    assert texts(fight)[-2:] == ["GM's note: The clock is the Break.", "Note: It starts to snow."]
    assert "clock" not in " ".join(texts(fight, SPECTATOR))


def taken_as_players_see(fight, who):
    card = next(card for card in fight.view(SPECTATOR).cards if card.id == who)
    return [f"{track.label} {track.value}" for track in card.tracks] + [badge.text for badge in card.badges]


@pytest.mark.parametrize(
    ("game", "health", "shown"),
    [("paper-story", "hp", "Damage taken 3"), ("pause", "health", "took 1 mod + 1 lgt")],
)
def test_players_see_the_damage_that_the_gm_deals_but_nothing_secret(game, health, shown):
    data = written(game)
    data["enemies"] = [data["enemies"][0] | {"name": name, "count": 1} for name in ("Imp", "Ogre")]
    fight = Fight.start(encounter_from_data(data), seed=1)
    fight.edit(Edit("hide", "imp"))
    fight.edit(Edit("damage", "imp", value=1))
    fight.edit(Edit("reveal", "imp"))
    fight.edit(Edit("change", "imp", health, -1))
    assert taken_as_players_see(fight, "imp") == []
    fight.edit(Edit("temporary", "imp", value=2))
    fight.edit(Edit("damage", "imp", value=3))
    assert taken_as_players_see(fight, "imp") == [shown]
