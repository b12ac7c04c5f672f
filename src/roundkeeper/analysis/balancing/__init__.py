"""Searches the enemies' number and strength for a wanted chance of winning."""

from roundkeeper.analysis.balancing.balancer import Balance, Wish, balance
from roundkeeper.analysis.balancing.rewriting import rewrite

__all__ = ["Balance", "Wish", "balance", "rewrite"]
