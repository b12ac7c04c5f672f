import csv
import json
from dataclasses import dataclass, replace

import pytest

from roundkeeper import Control, Database, Reply, RoundkeeperError, encounter_from_data, load_encounter
from roundkeeper.analysis.simulation import Arc, Goal, Scenario, open_workers, simulate, simulate_arc
from roundkeeper.analysis.simulation.arcs.playing import journeys
from roundkeeper.analysis.simulation.reports.page import to_html
from roundkeeper.analysis.simulation.reports.spreadsheet import to_csv
from roundkeeper.campaigns.amendment import Amendment
from roundkeeper.campaigns.players import FinishActivity
from roundkeeper.engine.campaign import Activity, CampaignRules
from roundkeeper.engine.views import Track, View, card
from roundkeeper.live.luck import SequentialLuck
from roundkeeper.service.service import THE_GM, Service
from roundkeeper.service.starting import Start
from roundkeeper.store.campaigns import amend
from tests.analysis.simulation.duels import DuelGame, duel, duel_installed, last, unpiloted  # noqa: F401
from tests.campaigns.parties import found


def _mend(camp, table, _):
    for member in camp.members.values():
        member.write("hp", member.sheet["hp"] + 1)


class Lasting(CampaignRules):
    activities = (Activity("long-rest", "A long rest", "GM", "Everyone gains 1 HP.", _mend),)

    def carry_over(self, camp, who):
        camp.members[who.id].write("hp", max(1, who.hp))
        camp.members[who.id].fate = "Dead" * who.lost()


def _view(_, state, viewer):
    return View("", [card(who, [Track("hp", "HP", who.hp)], [], []) for who in state.combatants()])


@pytest.fixture(autouse=True)
def lasting_duels(monkeypatch):
    monkeypatch.setattr(DuelGame, "campaign", Lasting())
    monkeypatch.setattr(DuelGame, "view", _view)
    journeys.cache_clear()


def run(*steps, runs=500, **options):
    return last(simulate_arc(Arc.of(steps, seed=1, **options), Goal(runs)))


def near(chance, exact):
    return abs(chance.rate - exact) < 1.5 * chance.margin


def without_times(told):
    return {**told, "seconds": 0, "arc": [one | {"seconds": 0} for one in told["arc"]]}


def test_wounds_carry_over_and_each_figure_counts_the_runs_that_it_says():
    # With 2 HP against 1, half of the runs win unhurt and a quarter win with 1 HP.
    result = run(duel(hero=2, mortal=True), duel(hero=9))
    first, second = result.stages
    assert (first.reached.rate, second.reached) == (1, first.through)
    assert near(first.through, 3 / 4)
    assert near(result.win, 1 / 2 * 3 / 4 + 1 / 4 * 1 / 2)
    assert near(second.result.win, 2 / 3)
    assert second.result.fights == first.through.count
    assert result.losses.count == result.runs - result.win.count
    [hero] = result.characters
    assert (hero.alive.rate, hero.alive.fights, hero.lost) == (1, result.win.count, result.losses)
    assert hero.amounts[0].mean == pytest.approx(1.5, abs=0.1)


def test_encounters_without_titles_are_numbered():
    assert Arc.of([duel(), "long-rest", duel()]).title == "Fight 1, then Fight 2"


def test_a_rest_is_taken_only_where_it_is_asked_for():
    sure = duel(hero=2, odds=10)
    for steps, hp in [((sure, sure), 2), ((sure, "rest", sure), 3), (("Long rest", sure, "rest"), 4)]:
        assert run(*steps, runs=3).characters[0].amounts[0].mean == hp


def test_the_dead_stay_behind_and_are_lost_once():
    result = run(duel(second=1, mortal=True), duel(odds=10), runs=200)
    hero, second = result.characters
    assert near(result.whole, 1 / 2)
    assert near(hero.alive, 2 / 3)
    assert second.alive.rate == 1
    assert result.stages[1].result.losses.count == 0
    assert result.losses == hero.lost == result.stages[0].result.losses
    assert result.stages[1].result.combatants[0].spent == pytest.approx(2 * hero.alive.rate)


def test_a_draw_ends_a_run_and_a_fight_that_none_reach_keeps_its_shape():
    result = run(duel(hero=9, foe=9, cap=1), duel(), runs=5)
    told = json.loads(json.dumps(result.as_json()))
    assert told["outcomes"] == {"party": 0, "enemies": 0, "draw": 5}
    assert told["arc"][1].keys() == told["arc"][0].keys()
    assert (told["arc"][1]["fights"], told["arc"][1]["chances"]) == (0, None)
    assert told["left"]["characters"][0]["alive"] is None
    assert "not reached" in to_html(result)
    assert ["2", "5", "reached"] in [row[:3] for row in csv.reader(to_csv(result).splitlines())]


def test_the_first_fight_is_what_a_simulation_of_it_alone_gives():
    alone = last(simulate(Scenario.of(duel(3, 3), seed=1), Goal(40))).as_json()
    first = run(duel(3, 3), duel(), runs=40).as_json()["arc"][0]
    assert {key: first[key] for key in alone} | {"seconds": 0} == alone | {"seconds": 0, "title": "Fight 1"}


def test_a_game_that_carries_nothing_over_says_so(monkeypatch):
    monkeypatch.setattr(DuelGame, "campaign", CampaignRules())
    result = run(duel(hero=2), duel(), runs=300)
    assert near(result.stages[1].result.win, 3 / 4)
    assert "carries nothing over" in result.assumptions[1]
    with pytest.raises(RoundkeeperError, match="has nothing to do between encounters"):
        run(duel(), "rest", duel())


def test_precision_is_asked_only_of_the_chances_that_count_all_runs():
    result = last(simulate_arc(Arc.of([duel(foe=4), duel()], seed=1), Goal(precision=0.06)))
    assert result.runs == 100
    assert result.stages[1].result.margin > 0.2


@pytest.mark.parametrize(
    ("steps", "complaint"),
    [
        (["action-points-easy", "nap"], "Action Points has rest, short-rest, long-rest"),
        (["action-points-easy", "pause-easy"], "of Action Points, not of Pause"),
        (["action-points-easy", "rest=2"], "takes no number"),
        (["pause-easy", "days=many"], "a whole number"),
        (["pause-easy", "days=0"], "1 to"),
        (["rest", "rest"], "no file or example 'rest'"),
        (["pause-easy"] * 41, "at most 40"),
    ],
)
def test_a_step_that_cannot_be_played_is_refused(steps, complaint):
    with pytest.raises(RoundkeeperError, match=complaint):
        Arc.of(steps)


def test_a_party_that_is_knocked_out_can_begin_with_a_rest():
    saga = found(load_encounter("paper-story-easy")).now
    down = [replace(one, sheet=one.sheet | {"knocked_out": True}) for one in saga.party]
    saga = replace(saga, roster=replace(saga.roster, characters=down))
    with pytest.raises(RoundkeeperError, match="cannot be played by this party"):
        Arc.of(["paper-story-easy"], campaign=saga)
    arc = unpiloted(Arc.of(["rest", "paper-story-easy"], campaign=saga))
    assert last(simulate_arc(arc, Goal(1))).stages[0].reached.rate == 1


def test_two_processes_give_what_one_does():
    arc = unpiloted(Arc.of(["action-points-easy", "short-rest", "action-points-easy"], seed=2))
    with open_workers(2) as workers:
        shared = last(simulate_arc(arc, Goal(9), workers))
    assert without_times(shared.as_json()) == without_times(last(simulate_arc(arc, Goal(9))).as_json())


@dataclass(frozen=True)
class StartWithLuck(Start):
    generator: object = None

    def luck(self):
        return SequentialLuck(self.generator)


def example(name, edition, loot):
    data = load_encounter(name).sheet.as_written()
    data["rules"] = data.get("rules", {}) | ({"edition": edition} if edition else {})
    data["enemies"] = [data["enemies"][0] | loot, *data["enemies"][1:]]
    return data


@pytest.mark.parametrize(
    ("game", "is_latest", "loot", "rest"),
    [
        ("pause", False, {"carries": ["key"]}, "days=3"),
        ("paper-story", False, {"items": ["small heal"]}, "experience"),
        ("paper-story", True, {}, "rest"),
        ("dungeons-of-olde", False, {"coins": 7, "hp": "1d4"}, "rest"),
        ("dungeons-of-olde", True, {"items": ["Healing Potion"]}, "bind"),
        ("action-points", False, {"items": ["Healing Potion"], "count": "1d2"}, "short-rest"),
    ],
)
def test_a_run_is_what_a_real_campaign_gives_with_the_same_dice(game, is_latest, loot, rest):
    edition = load_encounter(f"{game}-easy").game.editions[-1].name if is_latest else ""
    first = example(f"{game}-easy", edition, loot)
    second = {key: value for key, value in first.items() if key != "party"}
    arc = unpiloted(Arc.of([first, rest, second], seed=5))
    number, legs = next((n, legs) for n in range(1, 9) if len(legs := list(journeys(arc).legs(n))) == 2)

    saga = found(encounter_from_data(first), database=Database())
    with saga.database.transaction():
        amend(saga.database, Amendment(saga.now, replace(saga.roster, seed=f"5/{number}")), 0)
    for stage, source, leg in zip(arc.stages, (first, second), legs, strict=True):
        for place, one in enumerate(stage.after):
            replies = [Reply(one.action, amount=one.amount)] * bool(one.action)
            saga.do(FinishActivity(one.activity, "", replies, auto=True, luck=place))
        scenario, bots = stage.scenario, {"@all": Control(bot="default")}
        luck = {"seed": scenario.seed_of(number), "generator": scenario.generator(number)}
        Service(saga.database).execute(THE_GM, StartWithLuck(source, campaign="Saga", controls=bots, **luck))
        assert saga.fights[-1].finished
        assert (saga.roster.characters, saga.roster.shared) == (
            leg.campaign.roster.characters,
            leg.campaign.roster.shared,
        )
    assert saga.roster.characters != arc.roster.characters
