"""Dungeons of Olde, by Jeff George: a fantasy skirmish and role-playing game."""

from roundkeeper.games.dungeons_of_olde.game import OldeGame

GAME = OldeGame()
