"""Holds the program to interface.txt, and what it exports to the manual."""

import inspect
import re
from dataclasses import fields, is_dataclass
from pathlib import Path
from pkgutil import resolve_name

import pytest
import typer

from roundkeeper import Database
from roundkeeper.cli.main import app
from roundkeeper.registry import find_game
from roundkeeper.web.app import create_app
from tests.test_docs import PAGES

PINNED = Path(__file__).with_name("interface.txt").read_text(encoding="utf-8").splitlines()
PACKAGES = ["", ".engine", ".files", ".testing", ".analysis", ".analysis.simulation", ".analysis.balancing"]


def pinned(pattern):
    found = [match.groups() for line in PINNED if (match := re.fullmatch(pattern, line))]
    assert found
    return found


def test_every_name_is_there():
    for name, members in pinned(r"(roundkeeper\S*): (.*)"):
        thing = resolve_name(name)
        known = {*dir(thing), *(one.name for one in (fields(thing) if is_dataclass(thing) else ()))}
        assert set(members.split()) - known == set(), name


def test_every_function_takes_what_it_took():
    for name, parameters in pinned(r"(roundkeeper\S*)\((.*)\)"):
        thing, (in_order, _, by_keyword) = resolve_name(name), parameters.partition(", *, ")
        takes = (
            [one.name for one in fields(thing)]
            if is_dataclass(thing)
            else inspect.signature(thing).parameters
        )
        takes = [one for one in takes if one != "self"]
        assert takes[: in_order.count(",") + 1] == in_order.split(", "), name
        assert set(by_keyword.replace(",", "").split()) <= set(takes), name


def test_every_command_has_its_flags():
    for words, flags in pinned(r"roundkeeper((?: [a-z][a-z-]*)*)((?: -\S+)*)"):
        command = typer.main.get_command(app)
        if words.startswith(" odds "):
            known = {f"--{flag.name}" for flag in find_game(words.split()[1]).odds_parameters}
        else:
            for word in words.split():
                command = command.get_command(typer.Context(command), word)
            known = {flag for parameter in command.params for flag in parameter.opts}
        assert set(flags.split()) - known == set(), words


def test_every_route_is_served(tmp_path):
    with Database(tmp_path / "db") as database:
        server = create_app(database)
        served = server.openapi()["paths"]
    for path, methods in pinned(r"(/\S+) (.*)"):
        assert set(methods.lower().split()) - set(served.get(path, ())) == set(), path


@pytest.mark.parametrize("package", [f"roundkeeper{name}" for name in PACKAGES])
def test_whatever_is_exported_is_in_the_manual_and_pinned(package):
    manual = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)
    as_code = set(re.findall(r"\w+", " ".join(re.findall(r"```python.*?```|`[^`\n]+`", manual, re.DOTALL))))
    held = {name for (names,) in pinned(rf"{re.escape(package)}: (.*)") for name in names.split()}
    assert set(resolve_name(package).__all__) - (as_code & held) == set()
