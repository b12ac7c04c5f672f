"""The pages on which a fight is played: the GM's screen, a player's phone and a spectator's TV."""
