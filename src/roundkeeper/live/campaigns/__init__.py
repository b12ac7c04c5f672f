"""Campaigns: a party that goes from fight to fight, its history, and the GM's own enemies."""
