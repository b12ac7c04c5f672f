"""Write schemas/GAME.schema.json for the named games, or for every bundled one."""

import json
import sys
from pathlib import Path

from roundkeeper.files import json_schema
from roundkeeper.registry import find_game, game_names

FOLDER = Path(__file__).parent.parent / "schemas"


def main(names: list[str]) -> None:
    for game in map(find_game, names or game_names()):
        if names or type(game).__module__.startswith("roundkeeper."):
            text = json.dumps(json_schema(game), indent=1, ensure_ascii=False)
            (FOLDER / f"{game.name}.schema.json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
