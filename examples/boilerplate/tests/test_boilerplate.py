from roundkeeper import load_encounter
from roundkeeper.engine import Move
from roundkeeper.testing import ScriptedTable, check_conformance

SCRAPYARD = load_encounter("boilerplate-scrapyard")


def test_it_passes_the_conformance_suite():
    check_conformance(SCRAPYARD)


def kettle_acts(steam, move, dice=()):
    """Kettle has 34 Plates and a Limit of 12. The Foreman has 26, the same Limit, and 5 Steam."""
    brawl = SCRAPYARD.game.start(SCRAPYARD.sheet)
    kettle, foreman = brawl.golems["kettle"], brawl.golems["the-foreman"]
    brawl.queue, kettle.steam, foreman.steam = ["kettle"], steam, 5
    SCRAPYARD.game.step(brawl, ScriptedTable(dice, [move]))
    return kettle.steam, kettle.plates, foreman.plates


def test_stoking_past_the_limit_bursts_the_boiler():
    assert kettle_acts(8, Move("stoke"), dice=[4]) == (12, 34, 26)
    assert kettle_acts(8, Move("stoke"), dice=[5]) == (0, 34 - 13, 26)


def test_a_punch_at_the_limit_counts_double():
    assert kettle_acts(11, Move("punch", "the-foreman")) == (5, 34, 26 - 11)
    assert kettle_acts(12, Move("punch", "the-foreman")) == (6, 34, 26 - 24)


def test_venting_can_burst_a_foe():
    assert kettle_acts(7, Move("vent", "the-foreman")) == (0, 34, 26)
    assert kettle_acts(8, Move("vent", "the-foreman")) == (0, 34, 26 - 13)


def test_an_idea_that_the_gm_refuses_does_not_cost_the_turn():
    brawl = SCRAPYARD.game.start(SCRAPYARD.sheet)
    brawl.queue = ["kettle"]
    SCRAPYARD.game.step(brawl, ScriptedTable(moves=[Move("something-else"), Move("refuse")]))
    assert brawl.queue == ["kettle"]
