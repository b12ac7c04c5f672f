"""Writes what is made from the bundled games: their JSON Schemas and their rule references."""

import json
import subprocess
import sys
from pathlib import Path

from roundkeeper.files import json_schema
from roundkeeper.registry import find_game, game_names

ROOT = Path(__file__).parent.parent

for game in map(find_game, game_names()):
    if type(game).__module__.startswith("roundkeeper."):
        schema = json.dumps(json_schema(game), indent=1, ensure_ascii=False)
        (ROOT / "schemas" / f"{game.name}.schema.json").write_text(schema + "\n", encoding="utf-8")
        for edition in game.editions or [game.edition()]:
            name = "-".join([game.name, *edition.revisions[-1:]])
            command = ["rules", game.name, "--edition", edition.name, "--markdown"]
            with (ROOT / "docs" / "rules" / f"{name}.md").open("wb") as page:
                subprocess.run(
                    [sys.executable, "-X", "utf8", "-m", "roundkeeper", *command], stdout=page, check=True
                )
