"""`roundkeeper simulate` and `balance`."""
