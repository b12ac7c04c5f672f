"""Reading a shop's listings and the shares of loot, as they are typed."""

import re

from roundkeeper.campaigns.shops import Listing
from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.words import plain_digits

_LISTING = re.compile(r"(.+?)(?:\s*=\s*(\d{1,9}))?(?:\s*\*\s*(\d{1,9}))?\s*", re.DOTALL)
_SHARE = re.compile(r"\s*(.+?)\s*=\s*(\d{1,9})\s*")


def read_listing(written: str) -> Listing:
    """`Healing Potion=12*3`: three of them, at 12 each."""
    if not (parts := _LISTING.fullmatch(written)):
        raise Malformed("Name the thing to sell.")
    return Listing(parts[1], *(int(number) if number else None for number in parts.groups()[1:]))


def read_shares(written: str) -> tuple[str, dict[str, int]]:
    """`coins:Ada=20,Bo=5`."""
    what, _, rest = written.partition(":")
    shares = [_SHARE.fullmatch(part) for part in rest.split(",")]
    if not all(shares):
        raise Malformed(f"Write shares like coins:Ada=20,Bo=5, not '{written[:80]}'.")
    return what.strip(), {share[1]: int(plain_digits(share[2])) for share in shares if share}
