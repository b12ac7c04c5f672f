"""Odds, found by running the rules once for every way that the dice can fall."""
