import csv

import pytest

from roundkeeper import Control, encounter_from_data
from roundkeeper.analysis.simulation import Chance, Goal, Scenario, Variation, simulate, sweep
from roundkeeper.analysis.simulation.reports.page import to_html
from roundkeeper.analysis.simulation.reports.spreadsheet import to_csv
from roundkeeper.analysis.simulation.reports.tables import combatant_grid, sweep_grid
from roundkeeper.analysis.simulation.verdict import grade, headline
from tests.analysis.simulation.duels import duel, duel_installed, last  # noqa: F401
from tests.games.pause.scenes import foe, hero, scene
from tests.live.fights import started, written


def run(encounter, fights):
    return last(simulate(Scenario.of(encounter, seed=1), Goal(fights)))


@pytest.mark.parametrize(
    ("wins", "losses", "name"),
    [
        (100, 4, "easy"),
        (100, 5, "fair"),
        (100, 24, "fair"),
        (100, 25, "hard"),
        (70, 97, "deadly"),
        (70, 0, "fair"),
        (20, 0, "deadly"),
        (2, 100, "hopeless"),
    ],
)
def test_the_grade_is_the_harder_of_what_winning_and_losses_earn(wins, losses, name):
    assert grade({"party": Chance(wins, 100), "draw": Chance(0, 100)}, Chance(losses, 100)) == name


def test_the_headline_is_only_as_sure_as_the_losses_are():
    outcomes = {"party": Chance(1000, 1000), "draw": Chance(0, 1000)}
    assert headline(outcomes, Chance(45, 1000)) == "Easy, or perhaps fair"


def test_a_game_without_death_has_none_in_its_verdict():
    result = run(encounter_from_data(written("paper-story")), 2)
    assert "the party wins" in result.verdict
    assert "for good" not in to_html(result)
    assert "Lost" not in combatant_grid(result).headings
    sure = {"party": Chance(60, 60), "draw": Chance(0, 60)}
    assert headline(sure, Chance(0, 60), can_lose=False) == "Easy"


def test_one_fight_is_too_few_for_a_verdict():
    assert headline({"party": Chance(1, 1), "draw": Chance(0, 1)}, Chance(0, 1)) == "Too early to say"


def test_a_sure_win_that_costs_a_character_is_not_easy_in_any_report():
    # The first character dies on losing the first clash, and the second cannot be worn down.
    encounter = duel(odds=6, mortal=True, second=100)
    result = run(encounter, 1000)
    rate = result.losses.rate
    assert (result.win.rate, rate) == (1, pytest.approx(0.4, abs=0.04))
    assert result.verdict.startswith("Hard: ")
    assert result.verdict.endswith(f"loses a character for good in {rate:.0%}.")
    assert [one.lost.rate for one in result.combatants] == [rate, 0, 1]
    assert result.as_json()["losses"].keys() == {"chance", "low", "high"}
    assert f"losses,,{rate}," in to_csv(result)
    assert result.verdict in to_html(result)

    table = last(sweep(encounter, [Variation.parse("mortal=off,on")], Goal(1000), seed=1))
    rows = csv.DictReader(to_csv(table).splitlines())
    assert [(row["grade"], float(row["losses"])) for row in rows] == [("easy", 0), ("hard", rate)]
    assert [row[-1] for row in sweep_grid(table).rows] == ["0%", f"{rate:.0%}"]


def test_precision_covers_the_losses():
    scenario = Scenario.of(duel(mortal=True, second=100), seed=1)
    assert last(simulate(scenario, Goal(precision=0.05))).fights == 400


def test_in_a_pause_the_dead_and_the_locked_out_are_lost():
    pause = scene([hero(), hero("Bo", effects="Locked Out"), hero("Cy")], [foe()])
    pause.fighters["bo"].unlocks_in_round = 3  # Under way, which saves nobody (P83).
    pause.fighters["cy"].fallen = True
    assert [pause.fighters[who].lost() for who in ("ada", "bo", "cy")] == [False, True, True]


@pytest.mark.parametrize("seed", range(3))
def test_who_is_lost_as_a_pause_is_decided_is_who_its_aftermath_loses(seed):
    fight = started("pause-deadly", seed=seed, controls={"@all": Control(bot="default")})
    foreseen = [who.lost() for who in fight.state(fight.steps - 1).combatants()[:4]]
    assert foreseen == [who.fate in ("dead", "lost") for who in fight.state().combatants()[:4]]


@pytest.mark.parametrize(("death_at", "losses"), [(0, 5), ("never", 0)])
def test_in_action_points_only_the_dead_are_lost(death_at, losses):
    party, enemies = [{"name": "Ada", "health": 1}], [{"name": "Ogre", "health": 500}]
    data = {"game": "action-points", "party": party, "enemies": enemies, "rules": {"death_at": death_at}}
    result = run(encounter_from_data(data), 5)
    assert (result.anyone_down.count, result.losses.count) == (5, losses)


def test_in_paper_story_a_knockout_is_no_loss():
    data = written("paper-story")
    data["enemies"] = [{"name": "Ogre", "hp": 900, "attacks": [{"name": "Club", "strikes": [90]}]}]
    result = run(encounter_from_data(data), 3)
    assert (result.anyone_down.count, result.losses.count) == (3, 0)
