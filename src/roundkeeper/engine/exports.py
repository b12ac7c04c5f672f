"""Offering names from a package without importing their modules up front."""

from collections.abc import Callable
from importlib import import_module


def lazy_exports(package: str, names: list[str], homes: str) -> Callable[[str], object]:
    """A module `__getattr__` that looks for each of `names` in the modules `homes`, lightest first."""

    def find(name: str) -> object:
        if name in names:
            for home in homes.split():
                module = import_module(f"{package}.{home}")
                if hasattr(module, name):
                    return getattr(module, name)
        raise AttributeError(f"module {package!r} has no attribute {name!r}")

    return find
