"""What every game shares. A game imports this package and nothing else of Roundkeeper.

The names in `__init__.pyi` are the public API for those who write a game. Each is imported on first use, so
that the rules load without pydantic.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
