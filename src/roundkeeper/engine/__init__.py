"""What every game shares. A game imports this package and nothing else of Roundkeeper."""
