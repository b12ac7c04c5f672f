"""Compiles the hot modules with mypyc, for wheels only. Everything else is in pyproject.toml.

Editable installs stay pure Python, and so does a wheel built without a C compiler or with ROUNDKEEPER_PURE=1.
"""

import os
import shutil
import sys
import sysconfig
from pathlib import Path

from setuptools import setup

SOURCE = Path("src/roundkeeper")
ENGINE = ["codec", "dice", "events", "gm", "options", "questions", "squares", "state", "table"]
# pydantic models must not be compiled, and the rest of these run too seldom to repay it.
COLD = {
    "__init__",
    "aftermath",
    "campaign",
    "editor",
    "explain",
    "game",
    "house_rules",
    "opening",
    "strength",
    "view",
}


def is_hot(path: Path) -> bool:
    text = path.read_text(encoding="utf-8")
    return path.stem not in COLD and not any(
        word in text for word in ("pydantic", "engine.sheets", "engine.fields")
    )


def lacks_compiler() -> bool:
    """Saves a minute of generating C in vain. A compiler that is there but fails is survived too."""
    command = os.environ.get("CC") or sysconfig.get_config_var("CC")
    return bool(command) and shutil.which(command.split()[0]) is None


def extensions() -> list:
    if "bdist_wheel" not in sys.argv or os.environ.get("ROUNDKEEPER_PURE") or lacks_compiler():
        return []
    from mypyc.build import mypycify

    paths = [SOURCE / "engine" / f"{name}.py" for name in ENGINE]
    paths += filter(is_hot, sorted([*SOURCE.glob("games/*/**/*.py"), *SOURCE.glob("bots/*.py")]))
    arguments = ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent", *map(str, paths)]
    modules = mypycify(
        arguments, group_name="roundkeeper.compiled", debug_level="0", multi_file=sys.platform == "win32"
    )
    for module in modules:
        module.optional = True
    return modules


# Binaries left by an earlier build must not reach this wheel.
for stale in Path("build").glob("lib*"):
    shutil.rmtree(stale)
setup(ext_modules=extensions())
