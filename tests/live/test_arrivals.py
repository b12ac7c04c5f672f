import pytest

from roundkeeper import Control, Database, Edit, Reply, encounter_from_data
from roundkeeper.analysis.simulation import Goal, Scenario, simulate
from roundkeeper.engine.views import SPECTATOR
from roundkeeper.service.service import THE_GM, Service
from roundkeeper.service.starting import OpenSimulated
from tests.analysis.simulation.duels import duel, duel_installed, last  # noqa: F401
from tests.live.fights import GAMES, asked, started, take_suggestions, texts, written

SIDES = {"@party": Control(bot="default"), "@enemies": Control(bot="default")}
PROMPT = "Due to arrive in {} {}: Lurker."


def ambush(game, **lurker):
    data = written(game)
    first = {key: value for key, value in data["enemies"][0].items() if key not in ("at", "count")}
    data["enemies"].append(first | {"name": "Lurker"} | lurker)
    return data


def lurker(state):
    return next(who for who in state.combatants() if who.id == "lurker")


def prompted(game, arrives=2):
    fight = started(ambush(game, arrives=arrives), controls=SIDES)
    word = "turn" if game in ("dungeons-of-olde", "action-points") else "round"
    take_suggestions(fight, lambda fight: asked(fight).prompt == PROMPT.format(word, arrives))
    return fight


def round_of_arrival(fight):
    states = (fight.state(step) for step in range(fight.steps + 1))
    return next(state.round_of_next_step() for state in states if not lurker(state).hidden)


@pytest.mark.parametrize("game", GAMES)
def test_the_gm_alone_is_asked_as_its_round_begins_and_it_acts_in_that_round(game):
    fight = prompted(game)
    assert (fight.state().round_of_next_step(), lurker(fight.state()).hidden) == (2, True)
    assert "Lurker" not in repr([fight.view(SPECTATOR), fight.log(SPECTATOR), fight.questions(SPECTATOR)])
    fight.control("lurker", Control(bot="off"))
    take_suggestions(fight, lambda fight: asked(fight).who == "lurker")
    assert (fight.state().round, asked(fight).who) == (2, "lurker")
    assert "Lurker appears." in texts(fight, SPECTATOR)


def test_the_gm_may_put_it_off_or_keep_it_hidden_and_players_read_nothing():
    fight = prompted("pause", arrives=1)
    fight.answer(asked(fight).id, Reply("later"))
    assert (fight.state().round_of_next_step(), asked(fight).prompt) == (2, PROMPT.format("round", 2))
    fight.answer(asked(fight).id, Reply("keep"))
    take_suggestions(fight)
    assert lurker(fight.state()).hidden
    assert "Lurker" not in " ".join(texts(fight, SPECTATOR))


def test_one_who_came_early_and_was_hidden_again_is_not_asked_about():
    fight = started(ambush("pause", arrives=2))
    fight.edit(Edit("reveal", "lurker"))
    fight.edit(Edit("hide", "lurker"))
    fight.control("@all", Control(bot="default"))
    assert lurker(fight.state()).hidden


def test_with_no_round_a_person_is_not_asked():
    fight = started(ambush("pause", hidden=True), controls=SIDES)
    take_suggestions(fight)
    assert lurker(fight.state()).hidden


@pytest.mark.parametrize("game", GAMES)
def test_bots_at_the_table_and_an_opened_simulation_bring_the_hidden_in_at_round_two(game):
    data, service = ambush(game, hidden=True), Service(Database())
    assert round_of_arrival(started(data, controls={"@all": Control(bot="default")})) == 2
    scenario = Scenario.of(encounter_from_data(data), seed=1)
    opened = service.read.fight(service.execute(THE_GM, OpenSimulated(scenario, 1)))
    assert round_of_arrival(opened) == 2
    result = last(simulate(scenario, Goal(1)))
    assert (opened.outcome, opened.rounds, opened.state().actions) == (
        *next(iter(result.tally.endings))[:2],
        result.tally.actions,
    )
    assert result.verdict.endswith(f"the hidden arrive at the start of {opened.game.round_word} 2.")


@pytest.mark.parametrize(("lurker", "clashes"), [({"hidden": True}, 2), ({"arrives": 4}, 4)])
def test_a_plug_in_gets_arrivals(lurker, clashes):
    # The hero wins every clash, and the lurker stands in front from the moment that it comes.
    data = duel(foe=9, odds=10, cap=6).sheet.as_written()
    data["enemies"].insert(0, {"name": "Lurker", "hp": 9} | lurker)
    result = last(simulate(Scenario.of(encounter_from_data(data)), Goal(1)))
    assert [one.damage_taken for one in result.combatants] == [0, 6 - clashes, clashes]
    assert ("assumes" in result.verdict) == ("hidden" in lurker)
    assert f"Hidden until round {clashes}: Lurker." in result.assumptions


def test_six_hidden_greater_aberrations_are_no_easy_fight():
    data = written("pause")
    data["enemies"].append({"name": "Horror", "type": "greater", "count": 6, "hidden": True})
    assert last(simulate(Scenario.of(encounter_from_data(data), seed=1), Goal(20))).grade == "deadly"


def test_from_a_later_round_the_hidden_come_in_the_next():
    fight = started(ambush("paper-story", hidden=True))
    take_suggestions(fight, lambda fight: fight.state().round == 2)
    assert Scenario.of_fight(fight).assumed_arrival == 3
    assert lurker(fight.state()).arrives == 0
