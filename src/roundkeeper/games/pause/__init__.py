"""Pause, a game of time and space, by Earthflame and JSCervini."""

from roundkeeper.games.pause.game import PauseGame

GAME = PauseGame()
