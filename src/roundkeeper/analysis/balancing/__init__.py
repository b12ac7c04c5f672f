"""Searches the enemies' number and strength for a wanted chance of winning."""

from roundkeeper.analysis.balancing.balancer import balance
from roundkeeper.analysis.balancing.findings import Balance
from roundkeeper.analysis.balancing.rewriting import rewrite
from roundkeeper.analysis.balancing.wish import Wish

__all__ = ["Balance", "Wish", "balance", "rewrite"]
