"""Action Points: our working name for a game of which one page, "Reset Phase", is known."""

from roundkeeper.games.action_points.game import ActionPointsGame

GAME = ActionPointsGame()
