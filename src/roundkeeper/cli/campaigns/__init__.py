"""`roundkeeper campaign`, and what only it needs."""
