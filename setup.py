"""Compiles the hot modules with mypyc, for wheels only. Everything else is in pyproject.toml.

Editable installs stay pure Python, and so does a wheel built with ROUNDKEEPER_PURE=1, or by a C compiler that
is missing or fails.
"""

import ast
import os
import shutil
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

SOURCE = Path(__file__).parent / "src" / "roundkeeper"
ENGINE = [
    "advice",
    "codec",
    "dice",
    "editions",
    "events",
    "flood",
    "gm",
    "large_paths",
    "moves",
    "phases",
    "questions",
    "sight",
    "squares",
    "state",
    "table",
]


def imported_by(module: Path) -> list[Path]:
    """The files of ours that it imports as it loads."""
    names = []
    for node in ast.parse(module.read_bytes()).body:
        if isinstance(node, ast.ImportFrom):
            names += [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    paths = [SOURCE.parent / f"{name.replace('.', '/')}.py" for name in names]
    return [path for path in paths if path.is_file()]


def rules_of(game: Path) -> list[Path]:
    """What a step of a fight can run: the game's `rounds` and `editions`, and all of it that they lead to."""
    modules = [path for path in (game / "rounds.py", game / "editions.py") if path.is_file()]
    for module in modules:
        modules += {path for path in imported_by(module) if game in path.parents and path not in modules}
    return modules


def hot_modules() -> list[Path]:
    engine = [SOURCE / "engine" / f"{name}.py" for name in ENGINE]
    bots = SOURCE.glob("bots/[!_]*.py")
    rules = [path for rounds in SOURCE.glob("games/*/rounds.py") for path in rules_of(rounds.parent)]
    return sorted([*engine, *bots, *rules, SOURCE / "analysis" / "simulation" / "tally.py"])


def lacks_compiler() -> bool:
    """Saves generating C in vain."""
    command = os.environ.get("CC") or sysconfig.get_config_var("CC")
    return bool(command) and shutil.which(command.split()[0]) is None


def extensions() -> list[Extension]:
    if "bdist_wheel" not in sys.argv or os.environ.get("ROUNDKEEPER_PURE") or lacks_compiler():
        return []
    from mypyc.build import mypycify

    paths = [os.path.relpath(path) for path in hot_modules()]
    # One library keeps the calls between modules direct, and a C file for each keeps every core busy.
    library, *shims = mypycify(
        ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent", *paths],
        group_name="roundkeeper.compiled",
        multi_file=True,
        opt_level="2",
        debug_level="0",
    )
    # mypyc puts a dotted group's headers where its own files do not look for them.
    library.include_dirs.append("build/roundkeeper")
    if sys.platform == "linux":
        # Small functions are then inlined across files, and called without going through a table.
        library.extra_compile_args += ["-fvisibility=hidden", "-fno-plt", "-flto"]
        library.extra_link_args += ["-O2", "-flto=auto"]
    return [library, *shims]


class BuildAllOrNothing(build_ext):
    """A module's shim hides its source and needs the library, so a part of the build is worse than none."""

    def run(self) -> None:
        try:
            super().run()
        except (BaseError, CCompilerError) as error:
            self.warn(f"Compiling failed, so Roundkeeper will run as pure Python: {error}")
            for output in self.get_outputs():
                Path(output).unlink(missing_ok=True)
            self.extensions.clear()

    def build_extensions(self) -> None:
        """setuptools builds extensions side by side, but the files of each one after another."""
        compile_files = self.compiler.compile
        with ThreadPoolExecutor(os.cpu_count()) as cores:

            def compile_side_by_side(sources: list[str], **options: object) -> list[str]:
                return list(cores.map(lambda source: compile_files([source], **options)[0], sources))

            self.compiler.compile = compile_side_by_side
            self.parallel = True
            super().build_extensions()


if __name__ == "__main__":
    # Binaries left by an earlier build must not reach this wheel.
    for stale in Path("build").glob("lib*"):
        shutil.rmtree(stale)
    setup(ext_modules=extensions(), cmdclass={"build_ext": BuildAllOrNothing})
