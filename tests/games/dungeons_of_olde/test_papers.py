import pytest

from roundkeeper.games.dungeons_of_olde import GAME
from tests.games.dungeons_of_olde.scenes import NEW, OLD, encounter


def boxes(ada, rules):
    sheet = encounter(ada, rules=rules).sheet
    return {
        block.heading or part.title: (block.aside, {f.label: f.text for t in block.tables for f in t.facts})
        for part in GAME.paper(sheet, GAME.start(sheet), "ada")
        for block in part.blocks
    }


@pytest.mark.parametrize("rules", [OLD, NEW])
def test_a_printed_sheet_has_each_roll_worked_out(rules):
    paper = boxes(
        {"skills": {"swords": 2}, "armor": 3, "spare_weapons": ["Dagger"], "stowed": ["Heater"], "coins": 7},
        rules,
    )
    assert paper["Brawn"] == ("8", {"Check": "2d8!", "Effect": "1d8!"})
    assert paper["Broadsword"][0] == "in hand"
    assert paper["Broadsword"][1]["To hit"] == "2d8!+2"
    assert paper["Skills"][1]["Swords"] == "2d8!+2 · Foreman"
    assert (paper["Armor"][0], paper["Dead at"][0], paper["Dagger"][0]) == ("3", "-30 HP", "")
    assert paper["Belongings"][1] == {"Armor": "3 off damage", "Stowed": "Heater", "Coins": "7"}
    assert "Spells" not in paper
