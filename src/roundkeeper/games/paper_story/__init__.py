"""Paper Story, a fan role-playing game by Deuce (Joy Games), in editions 1.6.1 and 1.6.2."""

from roundkeeper.games.paper_story.game import PaperStoryGame

GAME = PaperStoryGame()
