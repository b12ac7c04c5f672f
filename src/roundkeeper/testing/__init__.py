"""Tools for testing a game, ours or a plug-in."""

from roundkeeper.testing.conformance import check_conformance
from roundkeeper.testing.scripted import ScriptedTable

__all__ = ["ScriptedTable", "check_conformance"]
