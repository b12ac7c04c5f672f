"""Building encounters and parties in forms, which are made from each game's models."""
