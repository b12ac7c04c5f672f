import pytest

from roundkeeper import Control, Database, Fight, RoundkeeperError, encounter_from_data, load_encounter
from roundkeeper.analysis.simulation import Bots, Chance, Goal, Scenario, simulate
from roundkeeper.analysis.simulation.pilot import piloted
from roundkeeper.analysis.simulation.tally import Tally, play_batch
from roundkeeper.analysis.simulation.verdict import headline
from roundkeeper.service.service import THE_GM, Service
from roundkeeper.service.starting import OpenSimulated
from tests.analysis.simulation.duels import duel, duel_installed, last  # noqa: F401

GAMES = ["pause", "paper-story", "dungeons-of-olde", "action-points"]


def run(encounter, fights, seed=1):
    return last(simulate(Scenario.of(encounter, seed=seed), Goal(fights)))


@pytest.mark.parametrize(
    ("count", "fights", "low", "high"),
    [(50, 100, 0.4038, 0.5962), (0, 10, 0, 0.2775), (10, 10, 0.7225, 1), (1, 10, 0.0179, 0.4042)],
)
def test_intervals_are_wilsons(count, fights, low, high):
    chance = Chance(count, fights)
    assert (chance.low, chance.high) == pytest.approx((low, high), abs=1e-4)


def test_a_best_of_three_comes_out_as_the_arithmetic_says():
    result = run(duel(2, 2, odds=7), 3000)
    hero, foe = result.combatants
    # Two straight clashes at 0.7, or one lost among the first two: 0.49 + 2 * 0.49 * 0.3.
    assert result.win.rate == pytest.approx(0.784, abs=0.025)
    assert result.lengths()[2] / 3000 == pytest.approx(0.49 + 0.09, abs=0.03)
    assert result.mean_rounds == pytest.approx(2.42, abs=0.03)
    assert hero.goes_down == hero.ends_down == result.anyone_down == result.outcomes["enemies"]
    assert hero.damage_dealt == foe.damage_taken == pytest.approx(0.7 * 2.42, abs=0.04)
    assert hero.spent == pytest.approx(2 * result.mean_rounds)
    assert result.tally.actions == round(3000 * result.mean_rounds)
    assert result.verdict.startswith("Fair: the party wins 7")


def test_sides_that_cannot_finish_each_other_are_a_stalemate():
    result = run(duel(50, 50, cap=5), 20)
    assert (result.grade, result.outcomes["draw"].count, result.lengths()) == ("stalemate", 20, {5: 20})


@pytest.mark.parametrize(
    ("wins", "fights", "words"),
    [
        (950, 1000, "Easy"),
        (845, 1000, "Fair, or perhaps easy"),
        (200, 1000, "Deadly"),
        (0, 1000, "Hopeless"),
        (2, 4, "Too early to say"),
    ],
)
def test_the_verdict_is_only_as_sure_as_its_interval(wins, fights, words):
    assert headline({"party": Chance(wins, fights), "draw": Chance(0, fights)}, Chance(0, fights)) == words


def test_it_stops_at_the_first_hundred_that_is_precise_enough():
    # An even fight needs 1.96^2 / (4 * 0.05^2) - 1.96^2 = 381.
    results = list(simulate(Scenario.of(duel(), seed=1), Goal(precision=0.05)))
    assert results[-1].fights == 400
    assert [result.complete for result in results] == [False] * (len(results) - 1) + [True]


def test_a_result_rests_on_the_seed_and_not_on_the_batches():
    scenario = Scenario.of(duel(3, 3, omens=True), seed=5)
    pieces = Tally()
    for numbers in (range(1, 2), range(2, 40), range(40, 101)):
        pieces = pieces.followed_by(play_batch(scenario, numbers)[0])
    assert pieces == play_batch(scenario, range(1, 101))[0]
    assert pieces != run(duel(3, 3, omens=True), 100, seed=6).tally


def test_what_is_kept_does_not_grow_with_the_fights():
    few, many = (run(duel(2, 2), fights).tally for fights in (100, 1000))
    assert len(few.endings) == len(many.endings) == len(many.examples) == 4


def open_fight(scenario, number):
    service = Service(Database())
    return service.read.fight(service.execute(THE_GM, OpenSimulated(scenario, number)))


def test_typical_and_worst_fights_are_what_they_are_called():
    result = run(duel(3, 3, odds=7), 500)
    typical, worst = (open_fight(result.scenario, number) for number in (result.typical, result.worst))
    # Of the wins, 41% take three rounds and 37% four. The worst defeat lands no blow.
    assert (typical.outcome, typical.rounds) == ("party", 4)
    assert (worst.outcome, worst.rounds) == ("enemies", 3)


@pytest.mark.parametrize("game", GAMES)
def test_an_opened_fight_is_the_very_one_that_was_simulated(game):
    scenario = piloted(Scenario.of(load_encounter(f"{game}-easy"), seed=2, bots=Bots("default", "random")))
    tally, fight = play_batch(scenario, range(7, 8))[0], open_fight(scenario, 7)
    ended = fight.state(fight.steps - 1)
    ((outcome, rounds, _),) = tally.endings
    assert fight.finished
    assert (ended.outcome, ended.round, ended.actions) == (outcome, rounds, tally.actions)
    taken = [who.damage_taken for who in ended.combatants()]
    assert taken[: len(tally.totals)] == [damage_taken for *_, damage_taken, _, _ in tally.totals]


def test_a_saved_fight_counts_from_where_it_stands():
    fight = Fight.start(duel(1, 3, odds=10), controls={"@all": Control(bot="default")})
    result = last(simulate(Scenario.of_fight(fight, step=2), Goal(5)))
    assert (result.lengths(), result.tally.actions, result.combatants[0].damage_dealt) == ({3: 5}, 5, 1)
    assert "start in round 2" in result.assumptions[1]
    with pytest.raises(RoundkeeperError, match="is decided"):
        Scenario.of_fight(fight)


def test_it_names_the_judged_effects_that_came_up():
    result = run(duel(omens=True), 200)
    (omen,) = result.left_out
    assert (omen.effect, omen.share) == ("An omen", result.outcomes["enemies"].rate)
    assert run(duel(), 5).left_out == []


def test_it_names_the_judged_effects_that_bots_never_choose():
    data = load_encounter("pause-easy").sheet.as_written()
    data["domains"] = {"Memory": [{"name": "Forget", "text": "It forgets why it came.", "range": 200}]}
    for character in data["party"]:
        character["domains"] = {"Memory": 1}
    result = run(encounter_from_data(data), 1)
    (power,) = result.left_out
    assert (power.rule, power.share) == ("P62", 0)
    assert "Forget" in str(power)
    assert "P56" in result.as_json()["rules_left_to_gm"]


@pytest.mark.parametrize("game", ["paper-story", "action-points"])
def test_more_enemies_never_help_the_party_beyond_the_noise(game):
    data, wins = load_encounter(f"{game}-fair").sheet.as_written(), []
    for _ in range(3):
        wins.append(run(encounter_from_data(data), 30).win)
        data["enemies"][0]["count"] = data["enemies"][0].get("count", 1) + 1
    assert wins[1].low <= wins[0].high
    assert wins[2].low <= wins[1].high
    assert wins[2].rate < wins[0].rate
