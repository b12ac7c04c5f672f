"""Copies of one enemy, and the house rule by which they share an initiative."""

from collections.abc import Callable, Hashable

from roundkeeper.engine.state import PARTY, Combatant
from roundkeeper.engine.table import Person, Result, Table
from roundkeeper.engine.words import identity


def kind_of(who: Combatant) -> tuple[str, str]:
    """The same for copies of one enemy. Each character is one of a kind."""
    return who.side, who.id if who.side == PARTY else identity(who.base_name)


def once_for_copies(
    table: Table,
    people: list[Person],
    procedure: Callable[[Person], Result],
    alike: Callable[[Person], Hashable] = lambda who: 0,
) -> list[Result]:
    """`table.each`, where the first of the copies that are `alike` rolls for them all."""
    kinds, firsts = [(kind_of(who), alike(who)) for who in people], dict[Hashable, Person]()
    for kind, who in zip(kinds, people, strict=True):
        firsts.setdefault(kind, who)
    results = dict(zip(firsts, table.each(list(firsts.values()), procedure), strict=True))
    return [results[kind] for kind in kinds]


def together(order: list[Person], alike: Callable[[Person], Hashable] = lambda who: 0) -> list[Person]:
    """The order, with copies that are `alike` moved up behind the first of them."""
    groups: dict[Hashable, list[Person]] = {}
    for who in order:
        groups.setdefault((kind_of(who), alike(who)), []).append(who)
    return [who for group in groups.values() for who in group]
