import pytest

from roundkeeper.analysis.simulation import Bots, Goal, Scenario, simulate
from roundkeeper.analysis.simulation.pilot import piloted
from roundkeeper.engine.errors import RoundkeeperError
from roundkeeper.engine.moves import Move
from roundkeeper.engine.questions import Question, Topic
from tests.analysis.simulation.duels import DuelGame, duel, duel_installed, last  # noqa: F401

pytestmark = pytest.mark.whole_pilot

STANCE = Topic("stance", "Stance", "GM")


class Stance(Question):
    def suggest(self):
        return self.suggest_as("plain")

    def suggest_as(self, style):
        return Move(style)


@pytest.fixture
def edges(monkeypatch):
    """What each style adds to its side's chance on the d10: the party's, and the enemies'."""
    edges = {"plain": (0, 0), "rash": (0, 0), "sly": (0, 0)}

    def odds(self, state, table, hero, foe):
        ours, theirs = (table.ask(Stance(who, STANCE)).action for who in (hero, foe))
        return state.odds + edges[ours][0] - edges[theirs][1]

    monkeypatch.setattr(DuelGame, "styles", {style: f"{style} play" for style in edges})
    monkeypatch.setattr(DuelGame, "odds", odds)
    return edges


def play(encounter, fights=2000, **options):
    return last(simulate(Scenario.of(encounter, **{"seed": 1, **options}), Goal(fights)))


def test_each_side_plays_its_best_style_and_the_report_names_it(edges):
    edges.update(rash=(3, -2), sly=(-2, 2))
    result = play(duel())
    assert result.as_json()["styles"] == {"party": "rash", "enemies": "sly"}
    assert result.win.rate == pytest.approx(0.5 + 0.3 - 0.2, abs=0.035)
    assert "The party uses rash tactics (rash play), and the enemies use sly" in result.assumptions[0]


def test_styles_that_make_no_difference_cost_one_short_heat_and_leave_the_first(edges):
    pilot = piloted(Scenario.of(duel())).pilot
    assert (pilot.styles, pilot.fights, pilot.hinges) == (("plain", "plain"), 5 * 24, ())


def test_the_pilot_does_not_depend_on_the_seed(edges):
    edges.update(rash=(1, 0), sly=(1, 1))
    assert len({piloted(Scenario.of(duel(), seed=seed)).pilot for seed in range(4)}) == 1


def test_a_style_that_is_named_is_played_though_it_is_the_worst(edges):
    edges.update(rash=(3, 0), sly=(-3, 0))
    result = play(duel(), bots=Bots(party="Sly"))
    assert result.win.rate == pytest.approx(0.2, abs=0.03)
    with pytest.raises(RoundkeeperError, match="sly"):
        Scenario.of(duel(), bots=Bots("slyy"))


def test_a_verdict_says_when_it_hangs_on_tactics(edges):
    edges.update(sly=(-5, 0))
    [hinge] = play(duel(odds=5), 10).hinges
    assert (hinge.on, hinge.style, hinge.wins_otherwise) == ("party", "sly", 0)
    assert "hangs on the party's tactics" in str(hinge)


def test_a_verdict_says_what_is_used_up_and_when_it_hangs_on_that():
    # It loses only on four lost clashes in a row, and drinks after each of the first three.
    result = play(duel(tonics=3))
    assert result.win.rate == pytest.approx(15 / 16, abs=0.02)
    assert result.used_up == {"Tonic": pytest.approx(1 / 2 + 1 / 4 + 1 / 8, abs=0.07)}
    assert "uses up Tonic (0.9)" in result.summary
    assert "hangs on Items" in result.summary


def test_items_that_are_never_needed_are_no_hinge():
    result = play(duel(tonics=3, odds=10), 10)
    assert (result.used_up, result.hinges) == ({}, ())
    assert "never uses an item" in result.summary
