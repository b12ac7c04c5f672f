import re
from pathlib import Path

import pytest

from roundkeeper.registry import find_game


@pytest.mark.parametrize("name", ["pause", "paper-story", "dungeons-of-olde", "action-points"])
def test_searching_for_an_automatic_rules_id_finds_its_code(name):
    game = find_game(name)
    sources = [
        one for one in Path(str(game.folder)).rglob("*") if one.name.endswith((".py", "defaults.yaml"))
    ]
    cited = set(
        re.findall(r"\b[A-Z]{1,2}[0-9]+\b", " ".join(one.read_text(encoding="utf-8") for one in sources))
    )
    assert [rule.id for rule in game.rules_of().values() if rule.automatic and rule.id not in cited] == []
