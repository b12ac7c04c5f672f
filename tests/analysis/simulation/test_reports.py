import csv
import io
import re

import pytest

from roundkeeper import encounter_from_data
from roundkeeper.analysis.simulation import Goal, Scenario, Variation, simulate, sweep
from roundkeeper.analysis.simulation.reports.page import to_html
from roundkeeper.analysis.simulation.reports.spreadsheet import to_csv
from roundkeeper.analysis.simulation.reports.tables import length_shares
from tests.analysis.simulation.duels import duel, duel_installed, last  # noqa: F401


def sure_win(name):
    sides = {"party": [{"name": name}], "enemies": [{"name": "Foe", "hp": 2}]}
    return encounter_from_data({"game": "duel", "title": name, "rules": {"odds": 10}, **sides})


def rows(found):
    return list(csv.DictReader(io.StringIO(to_csv(found))))


@pytest.mark.parametrize("name", ["=1+1", "+Zoë", '-2, "or so"', "@SUM(A1)"])
def test_names_stay_text_in_a_spreadsheet(name):
    result = last(simulate(Scenario.of(sure_win(name)), Goal(10)))
    values = {(row["measure"], row["subject"]): row["value"] for row in rows(result)}
    assert (values["damage_dealt", f"'{name}"], values["outcome", "party"]) == ("2.0", "1.0")


@pytest.mark.parametrize("name", ["Al;=1+1", "Al; @SUM(A1);-2", 'Al;"=1+1"'])
def test_names_stay_text_where_rows_are_split_at_semicolons(name):
    written = to_csv(last(simulate(Scenario.of(sure_win(name)), Goal(1))))
    later = [cell for line in written.splitlines() for cell in line.split(";")[1:]]
    assert later
    assert all(cell.startswith("'") for cell in later)


def test_a_report_counts_in_the_games_own_word_for_a_round():
    sides = {"party": [{"name": "Ada"}], "enemies": [{"name": "Orc"}, {"name": "Late", "arrives": 2}]}
    result = last(simulate(Scenario.of(encounter_from_data({"game": "dungeons-of-olde", **sides})), Goal(3)))
    page = to_html(result).partition("<body")[2]
    assert "Hidden until turn 2" in page
    assert not re.findall(r"\b(?:in|each|until|The) rounds?\b|Rounds:", page)


def test_a_sweep_has_a_row_for_each_variant():
    table = last(sweep(duel(), [Variation.parse("odds=0,10"), Variation.parse("title=-1,=A1")], Goal(4)))
    cells = [(row["odds"], row["title"], row["party"]) for row in rows(table)]
    assert cells == [("0", "-1", "0.0"), ("0", "'=A1", "0.0"), ("10", "-1", "1.0"), ("10", "'=A1", "1.0")]


def test_a_page_stands_alone_and_keeps_names_as_text():
    name = "<script>alert(1)</script>"
    result = last(simulate(Scenario.of(sure_win(name)), Goal(10)))
    table = last(sweep(duel(), [Variation("title", (name,))], Goal(2)))
    for page in map(to_html, (result, table)):
        assert "&lt;script&gt;" in page
        assert "<svg" in page
        assert not re.search(r"<script|<link|src=|href=|url\(", page)
    assert 'width="100.000%" height="100%">\n    <title>Party wins: 100%' in to_html(result)


def test_long_fights_are_drawn_in_bands_that_lose_none():
    result = last(simulate(Scenario.of(duel(8, 60, odds=9), seed=1), Goal(60)))
    shares = length_shares(result)
    assert all("-" in band for band in shares)
    assert len(shares) <= 24
    assert sum(shares.values()) == pytest.approx(1)
