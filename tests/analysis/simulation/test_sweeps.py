import pytest

from roundkeeper import RoundkeeperError, encounter_from_data, load_encounter
from roundkeeper.analysis.simulation import Goal, Scenario, Variation, simulate, sweep
from tests.analysis.simulation.duels import duel, duel_installed, last  # noqa: F401


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("a=off, on", ["off", "on"]),
        ("a=1..3,8", ["1", "2", "3", "8"]),
        ("a = 10..0:5", ["10", "5", "0"]),
        ("a=[3, 3],[6]", ["[3, 3]", "[6]"]),
        ("a={b: 1, c: 2},{b: 2}", ["{b: 1, c: 2}", "{b: 2}"]),
    ],
)
def test_values_are_read_as_people_write_them(text, values):
    assert list(Variation.parse(text).values) == values


def varied(text):
    encounter = load_encounter("tests/encounters/pause.yaml")
    data, variation = encounter.sheet.as_written(), Variation.parse(text)
    data["enemies"][1]["name"] = "Mr. Late"
    variation.apply(data, type(encounter.sheet), variation.values[0])
    return encounter_from_data(data).sheet


@pytest.mark.parametrize("path", ["rules.pt_cap", "pt_cap", "PT cap", "P40", "rules.p40"])
def test_a_house_rule_goes_by_any_of_its_names(path):
    assert varied(f"{path}=on").rules.pt_cap


@pytest.mark.parametrize(
    ("path", "counts"),
    [
        ("enemies.*.count", [5, 5]),
        ("enemies[1].count", [3, 5]),
        ("enemies.0.count", [5, 1]),
        ("turnstile-crawler.count", [5, 1]),
        ("Mr. Late.count", [3, 5]),
    ],
)
def test_an_entry_goes_by_its_name_or_its_place(path, counts):
    assert [enemy.count for enemy in varied(f"{path}=5").enemies] == counts


def test_a_path_may_lead_into_what_the_file_left_out():
    assert varied("Mr. Late.traits.strength=2").enemies[1].traits.strength == 2
    assert varied("Zoe.traits.Strength=2").party[2].traits.strength == 2
    assert varied("break.at=[70, 20]").the_break.at == (70, 20)


def test_each_row_is_the_simulation_of_its_variant():
    variations = [Variation.parse("odds=0,5,10"), Variation.parse("Foe.hp=1,2")]
    table = last(sweep(duel(), variations, Goal(50), seed=1))
    rows = dict(table.rows)
    assert table.complete
    assert [rows[odds, "2"].win.count for odds in ("0", "10")] == [0, 50]
    assert rows["5", "2"].tally == last(simulate(Scenario.of(duel(1, 2), seed=1), Goal(50))).tally


def test_tactics_can_be_varied_too():
    table = last(sweep(duel(), [Variation.parse("party-tactics=default,Random")], Goal(1)))
    assert [result.scenario.bots.party for result in table.results] == ["default", "random"]
    assert "default or random tactics" in table.assumptions[0]


@pytest.mark.parametrize(
    ("texts", "complaint"),
    [
        (["odds"], "Say what, and then its values"),
        (["ods=1"], "Did you mean 'odds'"),
        (["enemies.Fo.hp=1"], "Did you mean 'Foe'"),
        (["Foe.hp=2,0"], "With Foe.hp=0 the encounter cannot be played"),
        (["Foe.hp.most=1"], "single value"),
        (["Foe.hq=1"], "no key 'hq'"),
        (["rules" + ".deeper" * 2000 + "=1"], "at most .* parts"),
        (["odds=1..999999999"], "limit of 250"),
        (["odds=1..20", "cap=1..20"], "400 combinations"),
        (["odds=1", "Odds=2"], "varied twice"),
        (["odds=1,2", "rules.odds=3"], "varied twice"),
    ],
)
def test_a_bad_variation_is_refused_before_any_fight(texts, complaint):
    with pytest.raises(RoundkeeperError, match=complaint):
        sweep(duel(), [Variation.parse(text) for text in texts])
