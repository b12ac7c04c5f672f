"""Action Points: our own light game, every rule of which is data."""

from roundkeeper.games.action_points.game import ActionPointsGame

GAME = ActionPointsGame()
