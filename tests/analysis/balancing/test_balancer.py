import pytest

from roundkeeper import RoundkeeperError, encounter_from_data, load_encounter
from roundkeeper.analysis.balancing import Wish, balance
from roundkeeper.analysis.balancing.lineups import Change, Lineups
from roundkeeper.analysis.balancing.plans import Plan
from roundkeeper.analysis.simulation import Goal, Scenario, simulate
from roundkeeper.engine.encounter_sheets import MemberSheet
from roundkeeper.engine.game import Game, scaled
from roundkeeper.registry import find_game
from tests.analysis.simulation.duels import duel, duel_installed, last, repeatable  # noqa: F401
from tests.games.pause.scenes import hero


@pytest.mark.parametrize(("only", "key"), [("number", "count"), ("strength", "hp")])
def test_a_plug_in_is_balanced_and_confirmed_on_fresh_seeds(only, key):
    # A hero of 1 HP must win every clash: 0.8 ** 3 is 0.512, and its neighbours are 0.64 and 0.41.
    news = list(balance(duel(odds=8), Wish(0.5, 0.05, only), seed=1))
    found = news[-1]
    assert found.reached
    assert found.changes == [Change("Foe", key, 1, 3)]
    assert getattr(found.encounter.sheet.enemies[0], key) == 3
    assert found.before.win.rate > 0.6
    assert found.result.scenario.seed not in {
        one.result.scenario.seed for one in news if one.stage == "searching"
    }
    assert [one.complete for one in news].count(True) == 1


def test_different_line_ups_are_offered_each_with_its_own_confirmation():
    news = list(balance(duel(odds=7), Wish(0.35, 0.05), seed=1))
    found = news[-1]
    assert [(offer.title, offer.tolerance) for offer in found.offers][:2] == [
        ("More enemies", 0.05),
        ("Tougher enemies", 0.06),
    ]
    assert (found.lineup, found.result) == (found.offers[0].lineup, found.offers[0].result)
    for offer in found.offers:
        # The hero must win every clash: 0.7 ** 3 is 0.343, and its neighbours are 0.49 and 0.24.
        assert sum(enemy.hp * enemy.count for enemy in offer.encounter.sheet.enemies) == 3
        assert f"of {offer.result.fights:,} fights on fresh seeds" in offer.message
    assert next(one for one in news if one.likeliest).fights < found.offers[0].fights / 2
    assert last(balance(duel(odds=7), Wish(0.35, 0.05, offers=1), seed=1)).changes == found.changes


def test_every_fight_is_counted_and_simulate_repeats_the_confirmation(monkeypatch):
    played, game = [], find_game("action-points")

    def counting_step(fight, table, step=game.step):
        step(fight, table)
        if fight.outcome:
            played.append(fight.outcome)

    monkeypatch.setattr(game, "step", counting_step)
    pair = {
        "party": [{"name": "Ada", "health": 4, "items": ["Healing Potion"]}],
        "enemies": [{"name": "Rat", "health": 4}],
    }
    found = last(
        balance(encounter_from_data({"game": "action-points"} | pair), Wish(0.5, 0.2, offers=1), seed=1)
    )
    assert found.result.scenario.pilot.fights > 0
    assert found.fights == len(played)
    again = Scenario.of(found.encounter, seed=found.result.scenario.seed)
    assert repeatable(last(simulate(again, Goal(found.result.fights)))) == repeatable(found.result)


def test_a_fight_that_is_right_already_is_left_alone():
    found = last(balance(duel(odds=7), Wish(0.7, 0.08), seed=1))
    assert (found.reached, found.changes) == (True, [])
    assert found.message.startswith("It needs no change")


def test_it_says_so_when_it_cannot_get_there():
    # Nothing is weaker than one enemy of 1 HP.
    found = last(balance(duel(odds=3), Wish(0.9, 0.05), seed=1))
    assert (found.complete, found.reached) == (True, False)
    assert found.message.startswith("Cannot get within 5 points of 90%")
    assert found.result.win.low < 0.3 < found.result.win.high


def test_a_fight_is_not_made_harder_by_never_ending():
    # This hero cannot lose within the cap, so every fight that is not won is drawn.
    found = last(balance(duel(hero=50, cap=10), Wish(0.6, 0.1), seed=1))
    assert not found.reached
    assert "too often ended in a draw" in found.message


def test_the_same_seed_finds_the_same():
    first, second = (last(balance(duel(3, 2), Wish(0.35, 0.1), seed=9)) for _ in range(2))
    assert (first.changes, first.fights) == (second.changes, second.fights)
    assert repeatable(first.result) == repeatable(second.result)


def warband():
    enemies = [{"name": "Boss", "hp": 30}, {"name": "Goon", "count": 3}, {"name": "Pet", "hp": 5}]
    return encounter_from_data({"game": "duel", "party": [{"name": "Hero"}], "enemies": enemies})


@pytest.mark.parametrize(
    ("plan", "keep", "changes"),
    [
        (Plan(2), [], ["Goon: Copies from 3 to 5"]),
        (Plan(-3), [], ["Goon: Copies from 3 to 1", "Pet: removed"]),
        (Plan(0, 5), [], ["Boss: HP from 30 to 33", "Goon: HP from 1 to 2", "Pet: HP from 5 to 6"]),
        (Plan(0, 0, 2), [], ["Boss: HP from 30 to 31", "Pet: HP from 5 to 6"]),
        (Plan(1, 2), ["Boss", "Pet"], ["Goon: Copies from 3 to 4", "Goon (2 copies): HP from 1 to 2"]),
        (Plan(0, -2), ["boss"], ["Pet: HP from 5 to 4"]),
    ],
)
def test_changes_are_spread_and_spare_the_one_of_a_kind(plan, keep, changes):
    assert list(map(str, Lineups(warband(), keep).build(plan).changes)) == changes


def test_a_trim_moves_health_alone():
    lineups = Lineups(load_encounter("tests/encounters/action-points.yaml"))
    assert list(map(str, lineups.build(Plan(0, 0, 1)).changes)) == [
        "Hobgoblin (1 copy): Health from 14 to 15"
    ]


def test_with_nobody_to_adjust_it_refuses():
    with pytest.raises(RoundkeeperError, match="no enemies to adjust"):
        balance(duel(), Wish(0.5, keep=["Foe"]))


def test_a_plug_ins_health_is_found_under_any_name():
    class Golem(MemberSheet):
        steam: int = 4
        plates: int

    assert Game().strengthen(Golem(name="Kettle", plates=20), 2) == {"plates": 24}
    assert Game().strengthen(MemberSheet(name="Ghost"), 2) == {}
    assert [scaled(3, -9), scaled(9000, 9)] == [1, 9999]


@pytest.mark.parametrize("game", ["pause", "paper-story", "dungeons-of-olde", "action-points"])
def test_a_games_steps_of_strength_are_playable_and_start_from_the_sheet(game):
    encounter = load_encounter(f"{game}-deadly")
    lineups, start = Lineups(encounter), encounter.game.start
    ladder = lineups.ladder(Plan(), "strength")
    middle = ladder.index(Plan())
    for rung in (0, middle - 1, middle + 1, -1):
        assert start(lineups.build(ladder[rung]).encounter.sheet) != start(encounter.sheet)
    data = encounter.sheet.as_written()
    for entry, enemy in zip(data["enemies"], encounter.sheet.enemies, strict=True):
        for key, value in encounter.game.strengthen(enemy, 0).items():
            entry[key] = entry.get(key, {}) | value if isinstance(value, dict) else value
    assert start(encounter_from_data(data).sheet) == start(encounter.sheet)


@pytest.mark.parametrize(("formula", "hp"), [("brawn", 4 + 10 // 2), ("higher", 10 + 4 // 2)])
def test_strength_starts_from_what_the_house_rules_give(formula, hp):
    data = load_encounter("dungeons-of-olde-easy").sheet.as_written()
    data |= {"rules": {"hit_points": formula}, "enemies": [{"name": "Seer", "brawn": 4, "nerve": 10}]}
    (change,) = Lineups(encounter_from_data(data)).build(Plan(0, 1)).changes
    assert (change.before, change.after) == (hp, hp + 1)


def test_changes_are_told_in_the_words_of_the_forms():
    data = {"game": "pause", "party": [hero()], "enemies": [{"name": "Gnaw", "type": "normal"}]}
    changes = Lineups(encounter_from_data(data)).build(Plan(0, 3)).changes
    assert [change.key for change in changes] == ["pt", "traits.hea", "tn"]
    assert list(map(str, changes)) == [
        "Gnaw: Personal Time from 4 to 5",
        "Gnaw: HEA from 3 to 4",
        "Gnaw: Target number from 6 to 7",
    ]


@pytest.mark.parametrize("cap", [0.45, 0.42])
def test_a_cap_on_losses_outranks_the_chance_of_winning(cap):
    # The first character dies with 1 - 0.8 ** HP: 0.2, 0.36, 0.49. The second keeps the party winning.
    found = last(balance(duel(odds=8, mortal=True, second=2), Wish(0.5, 0.03, "strength", (), cap), seed=1))
    assert (found.reached, found.changes) == (True, [Change("Foe", "hp", 1, 2)])
    assert found.as_json()["losses"]["chance"] == pytest.approx(0.36, abs=0.03)
    why = f"more than the 50% asked for, to keep losses under {cap:.0%}"
    assert why in found.message
    assert why in found.offers[0].message


@pytest.mark.parametrize(("mortal", "cap"), [(False, 0.1), (True, 0.9)])
def test_a_cap_that_does_not_bind_changes_nothing(mortal, cap):
    found = last(balance(duel(odds=8, mortal=mortal), Wish(0.5, 0.05, "strength", (), cap), seed=1))
    assert (found.reached, found.changes) == (True, [Change("Foe", "hp", 1, 3)])


def test_a_cap_that_cannot_be_kept_is_never_passed_off_as_kept():
    found = last(balance(duel(odds=7, mortal=True), Wish(0.7, 0.08, max_losses=0.2), seed=1))
    assert not found.reached
    assert "with losses under 20%" in found.message
