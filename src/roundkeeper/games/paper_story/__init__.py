"""Paper Story, a fan role-playing game by Deuce (Joy Games), in edition 1.6.1."""

from roundkeeper.games.paper_story.game import PaperStoryGame

GAME = PaperStoryGame()
