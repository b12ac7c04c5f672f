"""Runs tabletop role-playing games by their rules.

The names in `__init__.pyi` and those of the packages `analysis`, `engine`, `files` and `testing` are the
public API. Each is imported on first use, so that the command line starts quickly.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
