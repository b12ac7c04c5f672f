"""Tools for testing a game, ours or a plug-in."""

from roundkeeper.testing.scripted import ScriptedTable

__all__ = ["ScriptedTable"]
