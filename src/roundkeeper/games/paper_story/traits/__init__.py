"""The Technique traits, by family."""
