from dataclasses import dataclass

import pytest

from roundkeeper import NotFound
from roundkeeper.engine import Edition, Game, revise


@dataclass(frozen=True, eq=False)
class Printing(Edition):
    die: int
    reach: int


FIRST = Printing("1", "The first.", (), die=6, reach=1)
SECOND = revise(FIRST, "2b", "Larger dice.", die=8)


@pytest.fixture
def game(tmp_path):
    rule = '[{0}]\ntitle = "{1}"\nsource = "book"\ntext = "{2}"\n'.format
    (tmp_path / "rules.toml").write_text(
        rule("R1", "Dice", "Roll a d6.") + rule("R2", "Luck", "Re-roll ones.")
    )
    changes = '[R1]\ntext = "Roll a d8."\n[R2]\ndropped = true\n' + rule("R3", "Fate", "Spend it.")
    (tmp_path / "rules-2b.toml").write_text(changes)
    (tmp_path / "starter.yaml").write_text("# edition: any\nrules: {edition: 1}  # or 2b\n")
    return type("Revised", (Game,), {"title": "Revised", "editions": (FIRST, SECOND), "folder": tmp_path})()


def test_a_later_edition_states_only_what_differs(game):
    assert (SECOND.die, SECOND.reach) == (8, 1)
    assert list(game.rules_of()) == ["R1", "R2", "GM"]
    later = game.rules_of("2B")
    assert (list(later), later["R1"].title, later["R1"].text) == (["R1", "R3", "GM"], "Dice", "Roll a d8.")
    with pytest.raises(NotFound, match="no edition of Revised called '3'"):
        game.rules_of("3")


def test_the_starter_names_the_edition_asked_for(game):
    assert game.starter_for("2b") == "# edition: any\nrules: {edition: 2b}  # or 2b\n"
