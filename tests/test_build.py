import subprocess
import sys
from pathlib import Path

import pytest
from pydantic import BaseModel
from setuptools import Distribution, Extension

import roundkeeper
import setup
from roundkeeper.analysis.simulation import tally


@pytest.fixture
def hot(monkeypatch):
    package = Path(roundkeeper.__file__).parent
    monkeypatch.setattr(setup, "SOURCE", package)
    return [".".join(path.relative_to(package.parent).with_suffix("").parts) for path in setup.hot_modules()]


def test_rules_and_bots_are_compiled_and_what_no_step_runs_is_not(hot):
    for game in ("pause", "paper_story", "dungeons_of_olde", "action_points"):
        compiled = {name.rpartition(".")[2] for name in hot if f".{game}." in name}
        assert compiled >= {"rounds", "state", "dice", "bots"}
        assert not compiled & {"game", "sheets", "view", "editor"}
    assert len(hot) == len(set(hot))


def test_no_compiled_module_leads_to_pydantic(hot):
    """The tally shares a package with arcs, which read sheets; so only its own names are tried."""
    rules = [name for name in hot if name != tally.__name__]
    assert not [one for one in vars(tally).values() if isinstance(one, type) and issubclass(one, BaseModel)]
    program = f"import sys, {', '.join(rules)}; sys.exit('pydantic' in sys.modules)"
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_build_that_fails_in_part_leaves_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("shim.c").write_text("int shim;\n")
    Path("library.c").write_text("#error no good\n")
    extensions = [Extension(name, [f"{name}.c"]) for name in ("shim", "library")]
    command = setup.BuildAllOrNothing(Distribution({"ext_modules": extensions}))
    command.build_lib = "lib"
    command.ensure_finalized()
    command.run()
    assert (list(Path("lib").glob("*")), command.get_outputs()) == ([], [])
