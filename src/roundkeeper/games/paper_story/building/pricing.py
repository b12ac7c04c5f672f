"""What a Technique costs, line by line (S40)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from roundkeeper.games.paper_story.edition import StoryEdition
from roundkeeper.games.paper_story.records import Trait
from roundkeeper.games.paper_story.terms import divide
from roundkeeper.games.paper_story.wording import trait_text

Bill = list[tuple[str, int]]


@dataclass(frozen=True)
class Shop:
    """What a trait's price can depend on."""

    edition: StoryEdition
    refunds: int
    """How many negative traits give a refund: the user's level."""
    power: int
    traits: tuple[Trait, ...] = ()
    """The rest of the Technique."""

    def copies(self, name: str) -> int:
        return sum(trait.copies for trait in self.traits if trait.name == name)

    def price(self, trait: Trait) -> int:
        rule = self.edition[trait.name]
        return _FORMULAS[rule.priced](self, trait) if rule.priced else rule.fp * trait.copies

    def slot(self, traits: Sequence[Trait]) -> int:
        return sum(fp for _, fp in _lines(replace(self, traits=(*self.traits, *traits)), traits, ()))


def _indirect(shop: Shop, trait: Trait) -> int:
    free = any(shop.edition[other.name].frees_indirect for other in shop.traits)
    return 0 if free else shop.edition[trait.name].fp


def _self(shop: Shop, trait: Trait) -> int:
    if shop.copies("Counter") or shop.copies("Harmless"):
        return shop.edition[trait.name].fp
    return -2 * max(0, shop.power + shop.copies("Strong") - shop.copies("Weak"))


def _weak(shop: Shop, trait: Trait) -> int:
    return shop.edition[trait.name].fp * min(trait.copies, shop.power)


def _lacking(shop: Shop, trait: Trait) -> int:
    everything = [
        *shop.traits,
        *(
            inner
            for other in shop.traits
            if other.name != "Lacking"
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
    "Lucky Hit": _lucky_hit,
    "Fumble": _fumble,
}


def same_form(wanted: Trait, trait: Trait) -> bool:
    """Whether a trait that is only named, as in a Tech Default, is this one."""
    return wanted.name == trait.name and set(wanted.words) <= set(trait.words)


def _lines(shop: Shop, traits: Sequence[Trait], free: Sequence[Trait]) -> Bill:
    bill: Bill = []
    refunds: dict[str, int] = {}
    unused = list(free)
    taught = [inner for trait in traits if trait.name == "Tutor" for inner in trait.slots[0]]
    for trait in traits:
        fp = shop.price(trait)
        bill.append((trait_text(trait), fp))
        lesson = sum(inner.copies for inner in taught if same_form(inner, trait))
        if lesson and fp < 0:
            turned = shop.price(replace(trait, copies=min(lesson, trait.copies)))
            bill.append((f"{trait.name} is taught, and so costs FP", -2 * turned))
            fp -= turned
        defaults = [one for one in unused if same_form(one, trait)]
        unused = [one for one in unused if one not in defaults]
        if defaults and fp:
            copies = min(trait.copies, sum(one.copies for one in defaults))
            waived = fp if copies == trait.copies else shop.price(replace(trait, copies=copies))
            why = "is a Tech Default" if fp > 0 else "is Required, and refunds nothing"
            bill.append((f"{trait_text(Trait(trait.name, copies))} {why}", -waived))
            fp -= waived
        if fp < 0:
            refunds[trait.name] = refunds.get(trait.name, 0) + fp
    for name in sorted(refunds, key=refunds.__getitem__)[shop.refunds :]:
        bill.append((f"{name} is past the limit of {shop.refunds} on refunds", -refunds[name]))
    return bill


def bill_for(shop: Shop, free: Sequence[Trait]) -> Bill:
    """The lines add up to the cost."""
    bill = _lines(shop, shop.traits, free)
    total, least = sum(fp for _, fp in bill), int(shop.copies("Alternative") > 0)
    return [*bill, (f"It costs at least {least}", least - total)] if total < least else bill
