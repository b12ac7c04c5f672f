"""What follows a campaign's people from fight to fight: their dice, standing orders, pings and deadline."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from roundkeeper.campaigns.records import Ways
from roundkeeper.live.controls import WIDE_SCOPES
from roundkeeper.live.records import Header

T = TypeVar("T")


def by_character(by_combatant: Mapping[str, T], cast: Mapping[str, int]) -> dict[str, T]:
    """With the sides and the GM, but without anybody else of that one fight."""
    return {str(cast.get(who, who)): one for who, one in by_combatant.items() if who in (*cast, *WIDE_SCOPES)}


def by_combatant(
    kept: Mapping[str, T], cast: Mapping[str, int], players: Sequence[Sequence[int]]
) -> dict[str, T]:
    """A new character takes after another of the same player. `players` has each one's characters."""
    found = {scope: kept[scope] for scope in WIDE_SCOPES if scope in kept}
    for who, character in cast.items():
        kin = [character, *(other for played in players if character in played for other in reversed(played))]
        if known := [kept[str(one)] for one in kin if str(one) in kept]:
            found[who] = known[0]
    return found


def noting(ways: Ways, header: Header, cast: Mapping[str, int]) -> Ways:
    """As a fight now has them. Those who are not in it keep theirs."""
    present = {*map(str, cast.values()), *WIDE_SCOPES}
    absent = {scope: settings for scope, settings in ways.controls.items() if scope not in present}
    controls = absent | by_character(header.controls, cast)
    return replace(ways, controls=controls, by_post=header.by_post, deadline=header.deadline)
