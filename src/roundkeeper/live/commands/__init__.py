"""The commands of a fight. Each says who may give it, and works out its own change."""
