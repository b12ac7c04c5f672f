"""Pins the public API, the flags and the routes. Lines may be added to interface.txt, but never taken away.

`python -m tests.test_interface` adds the new ones.
"""

import dataclasses
import inspect
import tempfile
from pathlib import Path

import typer

import roundkeeper
import roundkeeper.engine
import roundkeeper.files
import roundkeeper.testing
from roundkeeper.analysis import balancing, simulation
from roundkeeper.cli.main import app
from roundkeeper.registry import find_game
from roundkeeper.web.app import create_app
from tests.live.fights import GAMES

COMPILED = ("roundkeeper.engine.", "roundkeeper.testing.ScriptedTable.")
PINNED = Path(__file__).with_name("interface.txt")
PACKAGES = [
    roundkeeper,
    roundkeeper.engine,
    roundkeeper.files,
    roundkeeper.testing,
    roundkeeper.analysis,
    simulation,
    balancing,
]


def parameters(name, function):
    """A line for each, with its position if it can be given by position."""
    yield name
    for position, parameter in enumerate(inspect.signature(function).parameters.values()):
        place = "" if parameter.kind is parameter.KEYWORD_ONLY else f" at {position}"
        yield f"{name}({parameter.name}{place})"


def python_api():
    for package in PACKAGES:
        for name in package.__all__:
            thing, name = getattr(package, name), f"{package.__name__}.{name}"
            yield name
            if inspect.isfunction(thing):
                yield from parameters(name, thing)
            elif inspect.isclass(thing):
                yield from members(name, thing)


def members(name, kind):
    if dataclasses.is_dataclass(kind):
        yield from (
            f"{name}({field.name} at {position})" for position, field in enumerate(dataclasses.fields(kind))
        )
    for base in kind.__mro__:
        for member, value in list(vars(base).items()) if base.__module__.startswith("roundkeeper") else ():
            function = getattr(value, "__func__", value)
            is_constructor = member == "__init__" and base is kind and not dataclasses.is_dataclass(kind)
            if inspect.isfunction(function) and (is_constructor or not member.startswith("_")):
                yield from parameters(f"{name}.{member}", function)
            elif isinstance(value, property) and not member.startswith("_"):
                yield f"{name}.{member}"


def flags(command, name="roundkeeper"):
    yield name
    yield from (
        f"{name} {flag}" for parameter in command.params for flag in parameter.opts if flag.startswith("-")
    )
    for word, inner in getattr(command, "commands", {}).items():
        yield from flags(inner, f"{name} {word}")


def routes():
    with tempfile.TemporaryDirectory() as folder, roundkeeper.Database(Path(folder, "db")) as database:
        server = create_app(database)
        paths = server.openapi()["paths"]
        server.state.hub.close()
    return [f"{method.upper()} {path}" for path, methods in paths.items() for method in methods]


def interface():
    odds = [
        f"roundkeeper odds {game} --{flag.name}" for game in GAMES for flag in find_game(game).odds_parameters
    ]
    return {*python_api(), *flags(typer.main.get_command(app)), *odds, *routes()}


def pinned():
    return set(PINNED.read_text(encoding="utf-8").splitlines())


def test_nothing_public_has_gone_or_moved():
    missing = pinned() - interface()
    if not roundkeeper.engine.table.__file__.endswith(".py"):
        # Compiled functions and classes do not show their members, so the pure run holds those.
        missing = {line for line in missing if not line.startswith(COMPILED)}
    assert sorted(missing) == []


if __name__ == "__main__":
    PINNED.write_text("".join(f"{line}\n" for line in sorted(pinned() | interface())), encoding="utf-8")
