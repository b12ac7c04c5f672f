"""What a Technique costs, line by line (S40)."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from roundkeeper.games.paper_story.edition import StoryEdition
from roundkeeper.games.paper_story.records import Trait
from roundkeeper.games.paper_story.terms import divide
from roundkeeper.games.paper_story.trait_rule import FREES_BLAST, HELD, NO_STRIKES, PAYS, TEACHES
from roundkeeper.games.paper_story.wording import trait_text

Bill = list[tuple[str, int]]


@dataclass(frozen=True)
class Shop:
    """What a trait's price can depend on."""

    edition: StoryEdition
    refunds: int
    """How many negative traits give a refund."""
    power: int
    traits: tuple[Trait, ...] = ()
    """The rest of the Technique."""

    devotions: tuple[str, ...] = ()
    """The elements to which its user is devoted."""
    strikeless: bool = False
    """The trait is in a Split slot that has no Strikes."""

    def count(self, role: str) -> int:
        return self.edition.count(self.traits, role)

    def price(self, trait: Trait) -> int:
        rule = self.edition[trait.name]
        return _FORMULAS[rule.priced](self, trait) if rule.priced else rule.fp * trait.copies

    def slot(self, traits: Sequence[Trait]) -> int:
        return sum(fp for _, fp in _lines(replace(self, traits=(*self.traits, *traits)), traits, ()))


def _indirect(shop: Shop, trait: Trait) -> int:
    free = shop.strikeless or any(shop.edition[other.name].frees_indirect for other in shop.traits)
    return 0 if free else shop.edition[trait.name].fp


def _self(shop: Shop, trait: Trait) -> int:
    if shop.count(HELD) or shop.count(NO_STRIKES) or shop.strikeless:
        return shop.edition[trait.name].fp
    return -2 * max(0, shop.power + sum(shop.edition[one.name].power * one.copies for one in shop.traits))


def _weak(shop: Shop, trait: Trait) -> int:
    return shop.edition[trait.name].fp * min(trait.copies, shop.power)


def _lacking(shop: Shop, trait: Trait) -> int:
    everything = [
        *shop.traits,
        *(
            inner
            for other in shop.traits
            if other.name != trait.name
            for slot in other.slots
            for inner in slot
        ),
    ]
    refund = 0
    for named in trait.slots[0]:
        worth = max((shop.price(other) for other in everything if other.name == named.name), default=0)
        refund += min(-shop.edition[trait.name].fp * named.copies, max(0, worth))
    return -refund


def _situational(shop: Shop, trait: Trait) -> int:
    only = bool(trait.words) and trait.words[0].lower().startswith("only")
    return shop.edition[trait.name].fp * (2 if only else 1)


def _coin_toss(shop: Shop, trait: Trait) -> int:
    values = [shop.slot(slot) for slot in trait.slots]
    sizes = [len(slot) for slot in trait.slots]
    return divide(max(values), 2) + max(sizes) - (0 in sizes) - divide(-min(values), 2)


def _roulette(shop: Shop, trait: Trait) -> int:
    values = [shop.slot(slot) for slot in trait.slots]
    negative = len([value for value in values if value < 0])
    return max(0, *values) + max(len(slot) for slot in trait.slots) - 2 * negative or 1


def _coin_toss_by_copies(shop: Shop, trait: Trait) -> int:
    """Each copy in a slot counts as a trait (S113)."""
    return _coin_toss(shop, trait) - max(map(len, trait.slots)) + _fullest(trait)


def _roulette_by_pairs(shop: Shop, trait: Trait) -> int:
    """S112."""
    values = [shop.slot(slot) for slot in trait.slots]
    return max(0, *values) + _fullest(trait) // 2 - sum(divide(-value, 2) for value in values)


def _fullest(trait: Trait) -> int:
    return max(sum(inner.copies for inner in slot) for slot in trait.slots)


def _element(shop: Shop, trait: Trait) -> int:
    """A Burst with no other element has Blast for free (S109)."""
    elements = {word for other in shop.traits if other.name == trait.name for word in other.words}
    return (
        0 if elements == {"Blast"} and shop.count(FREES_BLAST) else shop.edition[trait.name].fp * trait.copies
    )


def _limitation(shop: Shop, trait: Trait) -> int:
    """The GM sets its refund (S118), which is written in its brackets unless it is the usual one."""
    text = " ".join(trait.words).lower()
    stated = re.search(r"([0-9]{1,3})\s*fp\W*$", text)
    return -int(stated[1]) if stated else -1 if text.startswith("slight") else shop.edition[trait.name].fp


def _lucky_hit(shop: Shop, trait: Trait) -> int:
    return divide(shop.slot(trait.slots[0]), 3) + sum(inner.copies for inner in trait.slots[0]) // 2


def _fumble(shop: Shop, trait: Trait) -> int:
    return -divide(-shop.slot(trait.slots[0]), 3)


_FORMULAS: dict[str, Callable[[Shop, Trait], int]] = {
    "indirect": _indirect,
    "self": _self,
    "weak": _weak,
    "lacking": _lacking,
    "situational": _situational,
    "Coin Toss": _coin_toss,
    "Roulette": _roulette,
    "Coin Toss, by copies": _coin_toss_by_copies,
    "Roulette, by pairs": _roulette_by_pairs,
    "element": _element,
    "limitation": _limitation,
    "Lucky Hit": _lucky_hit,
    "Fumble": _fumble,
}


def same_form(wanted: Trait, trait: Trait) -> bool:
    """Whether a trait that is only named, as in a Tech Default, is this one."""
    return wanted.name == trait.name and set(wanted.words) <= set(trait.words)


def _lines(shop: Shop, traits: Sequence[Trait], free: Sequence[Trait]) -> Bill:
    bill: Bill = []
    refunds: dict[Trait, int] = {}
    unused = list(free)
    taught = [
        inner for trait in traits if TEACHES in shop.edition[trait.name].roles for inner in trait.slots[0]
    ]
    for here, trait, where in _goods(shop, traits):
        fp = here.price(trait)
        bill.append(
            (where + trait_text(replace(trait, slots=(), placings=()) if trait.placings else trait), fp)
        )
        lesson = sum(inner.copies for inner in taught if same_form(inner, trait))
        if lesson and fp < 0:
            turned = here.price(replace(trait, copies=min(lesson, trait.copies)))
            bill.append((f"{trait.name} is taught, and so costs FP", -2 * turned))
            fp -= turned
        defaults = [one for one in unused if same_form(one, trait)]
        unused = [one for one in unused if one not in defaults]
        if defaults and fp:
            copies = min(trait.copies, sum(one.copies for one in defaults))
            waived = fp if copies == trait.copies else here.price(replace(trait, copies=copies))
            why = "is a Tech Default" if fp > 0 else "is Required, and refunds nothing"
            bill.append((f"{trait_text(Trait(trait.name, copies))} {why}", -waived))
            fp -= waived
        if restricted := min(fp, _restricted(shop, trait)) if fp > 0 else 0:
            bill.append(("Devotion doubles the price of another element", restricted))
        if fp < 0:
            form = _form(shop.edition, trait)
            refunds[form] = refunds.get(form, 0) + fp
    for form in sorted(refunds, key=refunds.__getitem__)[shop.refunds :]:
        bill.append((f"{trait_text(form)} is past the limit of {shop.refunds} on refunds", -refunds[form]))
    return bill


def _goods(shop: Shop, traits: Sequence[Trait]) -> Iterator[tuple[Shop, Trait, str]]:
    """Each trait, its neighbours and its place. Those in Split slots count as if outside (S115)."""
    for trait in traits:
        yield shop, trait, ""
        for number, (slot, placing) in enumerate(zip(trait.slots, trait.placings, strict=False), 1):
            strengths = [one for one in shop.traits if shop.edition[one.name].power]
            within = replace(shop, traits=(*strengths, *slot), strikeless=not placing.strikes)
            yield from ((within, inner, f"Slot {number}: ") for inner in slot)


def _form(edition: StoryEdition, trait: Trait) -> Trait:
    """What counts as one toward the limit on refunds. Copies divided between the checks are still copies."""
    apart = edition.forms_refund_apart and edition[trait.name].takes != "checks"
    return replace(trait, copies=1) if apart else Trait(trait.name)


def _restricted(shop: Shop, trait: Trait) -> int:
    """The price of the elements that its user's Devotion restricts (S160)."""
    rule = shop.edition[trait.name]
    if rule.takes != "elements" or not shop.devotions:
        return 0
    return rule.fp * sum(word not in shop.devotions for word in trait.words)


def bill_for(shop: Shop, free: Sequence[Trait], picked: Sequence[Trait] = ()) -> Bill:
    """The lines add up to the cost. A slot that has been picked is priced by itself (S116)."""
    bill = _lines(shop, shop.traits, free)
    if picked:
        bill.append((f"With {', '.join(map(trait_text, picked))}", shop.slot(picked)))
    total, least = sum(fp for _, fp in bill), int(shop.edition.count((*shop.traits, *picked), PAYS) > 0)
    return [*bill, (f"It costs at least {least}", least - total)] if total < least else bill
