"""Exact odds, simulation and balancing, all through the rules that live play uses."""

from roundkeeper.analysis.odds.checks import Distribution, check_odds
from roundkeeper.analysis.odds.options import OptionOdds, option_odds

__all__ = ["Distribution", "OptionOdds", "check_odds", "option_odds"]
