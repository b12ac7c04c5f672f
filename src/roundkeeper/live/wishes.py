"""Sharing out points that are not rolled yet: an order of preference, with caps."""

from collections.abc import Mapping, Sequence

from roundkeeper.engine.errors import Illegal, Malformed
from roundkeeper.engine.options import Allotment, Option, Slot
from roundkeeper.live.records import Reply, Wish

_MOST_OUTCOMES = 5


def check_wishes(reply: Reply) -> None:
    if reply.wishes and reply.shares:
        raise Malformed("Give `shares` or `wishes`, not both.")
    if any(wish.most is not None and wish.most < 1 for wish in reply.wishes):
        raise Malformed("A wish is for at least 1 point.")


def granted(wishes: Sequence[Wish], slots: Sequence[Slot], points: int) -> dict[str, int]:
    """A slot that is not there is passed over. One that is named again gets more."""
    by_key, shares = {slot.key: slot for slot in slots}, dict[str, int]()
    for wish in wishes:
        if slot := by_key.get(wish.key):
            has = shares.get(slot.key, 0)
            gets = min(points, slot.most - has, wish.most or points) // slot.lot * slot.lot
            shares[slot.key], points = has + gets, points - gets
    return {key: share for key, share in shares.items() if share}


def shares_for(option: Option, reply: Reply) -> dict[str, int]:
    """Wishes that would throw every point away are refused."""
    check_wishes(reply)
    allotment = option.allotment
    if not reply.wishes or option.refusal:
        return reply.shares
    if allotment is None:
        raise Illegal(option.rule, f"{option.label} has nothing to share out.")
    shares = granted(reply.wishes, allotment.slots, allotment.points)
    if allotment.points and not shares:
        raise Illegal(allotment.rule, "None of those can take the points.")
    return shares


def unfilled(wishes: Sequence[Wish], allotment: Allotment) -> list[Slot]:
    """The slots that would take more, were there points enough."""
    shares = granted(wishes, allotment.slots, sum(slot.most for slot in allotment.slots))
    return [slot for slot in allotment.slots if shares.get(slot.key, 0) < slot.most]


def caps(slot: Slot) -> range:
    """Those that are less than all it takes."""
    return range(slot.lot, slot.most, slot.lot)


def wish_words(wishes: Sequence[Wish], labels: Mapping[str, str]) -> str:
    """`Goomba up to 2, then Paratroopa`, as it could be typed."""
    return ", then ".join(
        labels.get(wish.key, "what has gone") + (f" up to {wish.most}" if wish.most else "")
        for wish in wishes
    )


def outcomes(wishes: Sequence[Wish], allotment: Allotment) -> list[str]:
    """What each of the lower rolls would come to, as far as the first that leaves nothing to wish for."""
    labels, lines = {slot.key: slot.label for slot in allotment.slots}, list[str]()
    everything = granted(wishes, allotment.slots, allotment.points)
    for points in range(1, min(allotment.points, _MOST_OUTCOMES) + 1):
        shares = granted(wishes, allotment.slots, points)
        parts = ", ".join(f"{labels[key]} \u00d7{share}" for key, share in shares.items())
        if shares and shares == everything and points < allotment.points:
            return [*lines, f"With {points} or more: {parts}, and any more are unspent"]
        left = points - sum(shares.values())
        lines.append(
            f"With {points}: {parts + f', {left} unspent' * bool(left) if shares else 'you are asked'}"
        )
    return lines
