"""Players that are programs, and the quick table that they play on."""
