"""Searches the enemies' number and strength for a wanted chance of winning."""

from roundkeeper.analysis.balancing.balancer import Balance, Wish, balance
from roundkeeper.analysis.balancing.lineups import Change
from roundkeeper.analysis.balancing.rewriting import Rewritten, rewrite

__all__ = ["Balance", "Change", "Rewritten", "Wish", "balance", "rewrite"]
