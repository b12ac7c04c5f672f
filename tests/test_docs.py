"""Runs the examples in the README and the manual, and follows their links."""

import io
import re
import shlex
from pathlib import Path

import pytest

from roundkeeper.cli.main import run
from roundkeeper.registry import find_game
from tests.live.fights import GAMES

ROOT = Path(__file__).parents[1]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").rglob("*.md"))]
# Its code is a package, with tests of its own.
TUTORIAL = "writing-a-game.md"
BLOCK = re.compile(r"^```(python|console|yaml)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def examples(page):
    return [] if page.name == TUTORIAL else BLOCK.findall(page.read_text(encoding="utf-8"))


def command_lines(language, code):
    """What to run for a block. One that starts with a comment naming a file is saved under that name."""
    if language == "console":
        return [
            shlex.split(line, comments=True)[2:]
            for line in re.findall(r"^\$ roundkeeper.*", code, re.MULTILINE)
        ]
    named = re.match(r"# (\S+\.yaml)\n", code)
    path = Path(named[1] if named else "example.yaml")
    path.write_text(code, encoding="utf-8")
    return [["check", str(path)]] if re.search("^game:", code, re.MULTILINE) else []


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", io.StringIO())
    names = {"__name__": "example"}
    for language, code in examples(page):
        if language == "python":
            exec(compile(code, page.name, "exec"), names)
            continue
        for words in command_lines(language, code):
            arguments = words[: words.index(">")] if ">" in words else words
            status, printed = run(arguments), capsys.readouterr()
            assert status == 0, (words, printed.err)
            if ">" in words:
                Path(words[-1]).write_text(printed.out, encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#\s]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("game", GAMES)
def test_the_rule_reference_is_current(game, capsys):
    for edition in find_game(game).editions or [find_game(game).edition()]:
        page = ROOT / "docs" / "rules" / f"{'-'.join([game, *edition.revisions[-1:]])}.md"
        assert run(["rules", game, "--edition", edition.name, "--markdown"]) == 0
        assert capsys.readouterr().out == page.read_text(encoding="utf-8")
