"""Rules act on traits through their hooks and roles, and on editions through their records."""

import ast
from pathlib import Path

from roundkeeper.games import paper_story
from roundkeeper.games.paper_story.edition import EDITIONS

FOLDER = Path(paper_story.__file__).parent
# These are also the names of a Status, of ranges or of tags.
SHARED = {"Secure", "Lingering", "Aerial", "Ranged", "Quake", "Fear", "Indirect", "Terrain"}
TRAITS = {name for edition in EDITIONS.values() for name in edition.traits} - SHARED


def compared(path):
    """The strings that a module compares anything with, or counts the copies of."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        counts = isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "copies"
        if counts or isinstance(node, ast.Compare):
            yield from (one.value for one in ast.walk(node) if isinstance(one, ast.Constant))


def modules_testing(names, but=""):
    paths = [path for path in FOLDER.rglob("*.py") if path.parent.name != but]
    return {(path.name, word) for path in paths for word in compared(path) if word in names}


def test_only_traits_test_a_traits_name():
    assert ("targets.py", "Counter") in modules_testing(TRAITS)
    assert modules_testing(TRAITS, but="traits") == set()


def test_no_rule_asks_which_edition_it_is_in():
    assert modules_testing(set(EDITIONS)) == set()
