"""A quick, seeded version of `python -m stress.parsers`."""

import pytest

from stress import parsers

TRIES = {"typed": 160, "dice": 600, "phrases": 60, "files": 40, "imports": 30, "arguments": 60}


@pytest.mark.parametrize("name", parsers.READERS)
def test_spoilt_input_gives_a_value_or_a_clear_error(name):
    counts, _, faults = parsers.fuzz(name, TRIES[name])
    assert faults == []
    assert counts["read"] > 0
    assert counts["refused"] > 0


def test_a_traceback_and_a_hang_are_both_reported(monkeypatch):
    def for_ever(text):
        while text:
            pass

    monkeypatch.setitem(parsers.READERS, "bad", lambda _: (pair for pair in [(int, "x"), (for_ever, "y")]))
    monkeypatch.setattr(parsers, "PATIENCE_SECONDS", 0.05)
    crash, hang = parsers.fuzz("bad", 2)[2]
    assert ("ValueError" in crash, "It hangs" in hang) == (True, True)
