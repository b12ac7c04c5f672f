"""The tutorial shows the package in examples/ whole, and as it is."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
PACKAGE = ROOT / "examples" / "boilerplate"
LISTING = re.compile(r"^`(\S+)`:\n\n```\w+\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def test_the_tutorials_listings_are_the_packages_files():
    listings = dict(LISTING.findall((ROOT / "docs" / "writing-a-game.md").read_text(encoding="utf-8")))
    paths = [PACKAGE / "pyproject.toml", *PACKAGE.glob("boilerplate/**/*"), *PACKAGE.glob("tests/*")]
    files = {
        path.relative_to(PACKAGE).as_posix(): path.read_text(encoding="utf-8")
        for path in paths
        if path.suffix in (".py", ".toml", ".yaml")
    }
    assert listings == files
