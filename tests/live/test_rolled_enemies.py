"""Enemies whose number and health are dice, and copies that share an initiative."""

from dataclasses import replace

import pytest

from roundkeeper import InvalidFile
from roundkeeper.analysis.balancing.lineups import Lineups
from roundkeeper.analysis.balancing.plans import Plan
from roundkeeper.analysis.balancing.rewriting import rewrite
from roundkeeper.analysis.simulation import Scenario
from roundkeeper.analysis.simulation.scenario import Pilot
from roundkeeper.analysis.simulation.tally import play_batch
from roundkeeper.engine.views import SPECTATOR
from roundkeeper.files import encounter_from_data, to_yaml
from roundkeeper.service.service import THE_GM, Service
from roundkeeper.service.starting import OpenSimulated
from roundkeeper.store.database import Database
from tests.cli.driving import command
from tests.live.fights import GAMES, reopened, snapshot, started
from tests.live.test_hand import health, say
from tests.web.table.scenes import play_until, skirmish

ROLLED = {
    "dungeons-of-olde": ({"hp": "1d4+2"}, {3, 4, 5, 6}),
    "pause": ({"traits": {"Health": "1d4+1"}}, {10, 12, 14, 16}),
    "paper-story": ({"hp": "1d4+2"}, {3, 4, 5, 6}),
    "action-points": ({"health": "1D4 + 2"}, {3, 4, 5, 6}),
}


def pack(game, **changes):
    return skirmish(game, ROLLED[game][0] | {"count": "1d3+1"}, **changes)


def healths(fight):
    return [health(fight, card.id) for card in fight.view(SPECTATOR).cards if card.side != "party"]


@pytest.mark.parametrize("game", GAMES)
def test_a_fight_rolls_them_from_its_seed(game):
    encounter = encounter_from_data(pack(game).sheet.as_saved() | {"scene": True})
    found = [healths(started(encounter, seed=seed)) for seed in range(12)]
    assert ({len(one) for one in found}, {hp for one in found for hp in one}) == ({2, 3, 4}, ROLLED[game][1])
    assert any(len(set(one)) > 1 for one in found)
    written = encounter.sheet.as_written()
    lurkers = written["enemies"][0] | {"hidden": True}
    fight = started(written | {"enemies": [lurkers, *written["enemies"]]}, seed=3)
    assert healths(fight) == found[3]
    assert snapshot(reopened(fight)) == snapshot(fight)


def test_newcomers_are_rolled_as_they_join_and_undo_brings_the_same():
    fight = started(pack("action-points"))
    before = healths(fight)
    say(fight, "add 2d2+4 imps")
    joined = healths(fight)[len(before) :]
    assert 6 <= len(joined) <= 8
    assert len(set(joined)) > 1
    assert set(joined) <= {3, 4, 5, 6}
    say(fight, "undo; add 1d2 imps hidden; add 2d2+4 imps")
    assert healths(fight) == before + joined


@pytest.mark.parametrize("game", GAMES)
def test_a_simulation_rolls_them_afresh(game):
    scenario = replace(Scenario.of(pack(game), seed=1), pilot=Pilot())
    assert {len(scenario.opening(number).combatants()) for number in range(1, 30)} == {4, 5, 6}
    tally = play_batch(scenario, range(1, 2))[0]
    service = Service(Database())
    live = service.read.fight(service.execute(THE_GM, OpenSimulated(scenario, 1)))
    assert [ending[:2] for ending in tally.endings] == [(live.outcome, live.rounds)]
    assert len(tally.totals) == 6


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"imp": {"health": "1d6-2"}}, "1d6-2 could come to -1, which 'health' cannot be"),
        ({"imp": {"count": "1d4-1"}}, "could come to 0"),
        ({"imp": {"health": "2d8!"}}, "Only a plain sum"),
        ({"imp": {"count": "1d60"}}, "too few for 62 combatants"),
        ({"imp": {"armor": "1d4"}}, "should be a whole number"),
        ({"ada": {"health": "2d8"}}, "Only an enemy's can be rolled"),
    ],
)
def test_dice_that_could_go_wrong_are_refused(changes, words):
    with pytest.raises(InvalidFile, match=words):
        skirmish("action-points", **changes)


def test_balancing_keeps_the_dice():
    encounter = pack("action-points")
    lineup = Lineups(encounter).build(Plan(number=1, strength=1))
    assert {(one.before, one.after) for one in lineup.changes} == {("1d3+1", "1d3+2"), ("1d4+2", "1d4+3")}
    rewritten = rewrite(to_yaml(encounter.sheet.as_written()), lineup)
    assert rewritten.in_place
    assert "1d4+3" in rewritten.text


def test_check_shows_the_dice(tmp_path):
    path = tmp_path / "pack.yaml"
    path.write_text(to_yaml(pack("paper-story").sheet.as_written()), encoding="utf-8")
    assert "count 1d3+1 and hp 1d4+2" in command("check", path).out


@pytest.mark.parametrize("game", ["pause", "dungeons-of-olde", "action-points"])
@pytest.mark.parametrize("seed", range(3))
def test_copies_can_share_an_initiative(game, seed):
    fight = started(skirmish(game, {"count": 4}, rules={"shared_initiative": True}), seed=seed)
    play_until(fight, lambda question: question.turn)
    places = [(at, place.note) for at, place in enumerate(fight.view().order) if place.id.startswith("imp")]
    assert places == [(places[0][0] + step, places[0][1]) for step in range(4)]
