"""Runs tabletop role-playing combat by the rules."""
