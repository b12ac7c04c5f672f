"""A Technique's traits, made whole and checked against each other."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from roundkeeper.engine.sheets import Problem
from roundkeeper.engine.words import closest, listed
from roundkeeper.games.paper_story.building.phrases import known_tags
from roundkeeper.games.paper_story.building.pricing import Shop, same_form
from roundkeeper.games.paper_story.building.trait_text import with_default
from roundkeeper.games.paper_story.edition import StoryEdition
from roundkeeper.games.paper_story.plans import flatten, is_effect
from roundkeeper.games.paper_story.records import Plan, Trait
from roundkeeper.games.paper_story.trait_rule import APPROACH, STRIKES, TARGET, named_in
from roundkeeper.games.paper_story.traits.chance import SLOTS

_USUALLY_BARE = ("Harmless", "Unwieldy", "Commitment", "Situational", "Split")
_HERE = ("traits",)


def complete(traits: Sequence[Trait], edition: StoryEdition) -> tuple[Trait, ...]:
    """Merge repeats, fill in empty brackets, and tie each trait that names others to them."""
    merged: dict[Trait, int] = {}
    for trait in traits:
        trait = with_default(trait, edition)
        if trait.name in SLOTS:
            slots = trait.slots or ((),) * SLOTS[trait.name]
            trait = replace(trait, slots=tuple(complete(slot, edition) for slot in slots))
        form = replace(trait, copies=1)
        merged[form] = merged.get(form, 0) + trait.copies
    whole = [replace(form, copies=copies) for form, copies in merged.items()]
    for tutor in [trait for trait in whole if trait.name == "Tutor" and trait.slots]:
        unlisted = [one for one in tutor.slots[0] if not any(same_form(one, trait) for trait in whole)]
        whole += complete(unlisted, edition)
    return tuple(
        _tied(trait, whole, edition) if edition[trait.name].takes in ("traits", "split") else trait
        for trait in whole
    )


def _tied(trait: Trait, whole: list[Trait], edition: StoryEdition) -> Trait:
    named = trait.slots[0] if trait.slots else _likely(trait, whole, edition)
    if trait.name == "Split":
        return replace(trait, slots=(named,))
    if len(named) == 1 and trait.name == "Lacking":
        named = (replace(named[0], copies=max(named[0].copies, trait.copies)),)
    size = len(named) if trait.name == "Conditional" else sum(inner.copies for inner in named)
    return replace(trait, slots=(named,), copies=max(trait.copies, size))


def _likely(trait: Trait, whole: list[Trait], edition: StoryEdition) -> tuple[Trait, ...]:
    if trait.name == "Split":
        effects = [one for one in whole if is_effect(edition[one.name])]
        chosen = [one for one in effects if edition[one.name].helpful] or effects
    else:
        chosen = [one for one in whole if edition[one.name].fp > 0 and edition[one.name].takes != "traits"][
            -1:
        ]
    return tuple(Trait(one.name) for one in chosen)


def awake(traits: Sequence[Trait], edition: StoryEdition) -> tuple[Trait, ...]:
    """The traits that work for the user. A Tutor's lesson goes dormant, sorted into gifts and burdens."""
    left = [trait for trait in traits if trait.name not in SLOTS]
    for tutor in [trait for trait in left if trait.name == "Tutor"]:
        lesson = []
        for named in tutor.slots[0]:
            for place, trait in enumerate(left):
                if same_form(named, trait) and trait.name != "Tutor" and trait.copies:
                    lesson.append(replace(trait, copies=min(named.copies, trait.copies)))
                    left[place] = replace(trait, copies=trait.copies - lesson[-1].copies)
                    break
        gifts = tuple(one for one in lesson if edition[one.name].fp > 0)
        left[left.index(tutor)] = replace(
            tutor, slots=(gifts, tuple(one for one in lesson if one not in gifts))
        )
    return tuple(trait for trait in left if trait.copies)


def with_slots(traits: Sequence[Trait]) -> list[Trait]:
    return [
        *traits,
        *(inner for trait in traits if trait.name in SLOTS for slot in trait.slots for inner in slot),
    ]


def faults(shop: Shop) -> Iterator[Problem]:
    """What makes a Technique meaningless, and as warnings what only makes it illegal."""
    edition = shop.edition
    active = awake(shop.traits, edition)
    plan = flatten(edition, active, Plan())
    messages = [
        *_clashes(edition, [*active, *(trait for trait in shop.traits if trait.name in SLOTS)], plan),
        *_check_faults(edition, shop, plan),
        *(message for trait in with_slots(shop.traits) for message in _trait_faults(shop, trait)),
    ]
    yield from (Problem(_HERE, message) for message in dict.fromkeys(messages))
    yield from (Problem(_HERE, message, warning=True) for message in dict.fromkeys(_doubts(shop, active)))


def _clashes(edition: StoryEdition, traits: list[Trait], plan: Plan) -> Iterator[str]:
    for one, other in combinations([trait.name for trait in traits], 2):
        if one in edition[other].clashes or other in edition[one].clashes:
            yield f"{one} and {other} mean nothing together."
        elif one == other and edition[one].cap == 1:
            yield f"{one} cannot be taken more than once."
    for trait in traits:
        if plan.harmless and edition[trait.name].needs_strikes:
            yield f"{trait.name} means nothing on a Harmless Technique, which has no Strikes."
        if trait.copies > 1 and edition[trait.name].cap == 1:
            yield f"{trait.name} cannot be taken more than once."
    hurts_self = plan.copies("Self") and not plan.harmless and not plan.copies("Counter")
    if plan.currency == "HP" and (hurts_self or plan.copies("Blowback") or plan.copies("Drain")):
        yield "A Technique paid in HP cannot have Blowback, Drain or a damaging Self."


def _check_faults(edition: StoryEdition, shop: Shop, plan: Plan) -> Iterator[str]:
    possible = with_slots(shop.traits)
    effects = [trait for trait in possible if is_effect(edition[trait.name])]
    timed = [
        trait.copies
        for trait in effects
        if edition[trait.name].inflicts or trait.name in ("Terrain", "Divider", "Minion")
    ]
    for trait in plan.traits:
        lasting = trait.name in ("Lengthen", "Shorten")
        if lasting and not timed and not plan.copies("Counter"):
            yield f"{trait.name} needs an effect that lasts some turns."
        elif edition[trait.name].with_secondary and not lasting and not effects:
            yield f"{trait.name} needs a secondary effect, such as Daze or Hearty."
    if (plan.commits_secondary or plan.secondary_shift) and not effects:
        yield "There is no Secondary Check to make harder."
    if plan.commits_primary and (plan.open_ended or plan.harmless or shop.power + plan.power < 1):
        yield "Commitment needs a check with a top result and a lesser one."
    lacking = {name for trait in plan.traits if trait.name == "Lacking" for name in named_in(trait)}
    if effects and {trait.name for trait in effects} <= lacking:
        yield "Lacking cannot be on every secondary effect: that is Unwieldy (Secondary)."
    if timed and plan.copies("Shorten") > max(timed):
        yield "Shorten cannot take off more turns than the effects last."


def _trait_faults(shop: Shop, trait: Trait) -> Iterator[str]:
    edition, present = shop.edition, {one.name for one in with_slots(shop.traits)}
    if edition[trait.name].takes in ("traits", "split"):
        if not trait.slots[0] and trait.name != "Split":
            yield f"{trait.name} needs a trait to apply to, like '{trait.name} (Strong)'."
        for name in named_in(trait):
            if name not in present:
                yield f"{trait.name} names {name}, which this Technique does not have."
            elif trait.name == "Split" and not is_effect(edition[name]):
                yield f"Split moves secondary effects, and {name} is not one."
            elif (
                name in SLOTS
                or name in ("Alternative", "Tutor", "Variant")
                or (trait.name == "Tutor" and edition[name].takes in ("traits", "split"))
            ):
                yield f"{trait.name} cannot apply to {name}."
            elif trait.name != "Tutor" and edition[name].fp < 0:
                yield f"{trait.name} applies to positive traits, and {name} is negative."
    if trait.name in SLOTS:
        yield from _slot_faults(shop, trait)


def _slot_faults(shop: Shop, trait: Trait) -> Iterator[str]:
    if not any(trait.slots):
        yield f"{trait.name} needs traits in its brackets, like 'Coin Toss (Strong | Exhausting)'."
    elif len(set(trait.slots)) < len(trait.slots):
        yield f"The slots of {trait.name} must all differ."
    elif len(trait.slots) == 1 and shop.slot(trait.slots[0]) * shop.edition[trait.name].fp <= 0:
        yield f"{trait.name} takes a {'positive' if shop.edition[trait.name].fp > 0 else 'negative'} slot."
    for inner in [
        inner for slot in trait.slots for inner in slot if inner.name in ("Alternative", "Situational")
    ]:
        yield f"{inner.name} cannot be in a random slot: it is settled before the slot is rolled."


def _doubts(shop: Shop, active: Sequence[Trait]) -> Iterator[str]:
    edition = shop.edition
    for family in (APPROACH, TARGET, STRIKES):
        names = list(dict.fromkeys(trait.name for trait in active if family in edition[trait.name].families))
        if len(names) > 1:
            yield f"{listed(names)} are all {family} traits; a Technique generally has one (S41)."
    for trait in with_slots(shop.traits):
        rule = edition[trait.name]
        if trait.copies > rule.cap > 1:
            yield f"The book allows {rule.cap} copies of {trait.name} at most."
        size = sum(dose.level + dose.turns for dose in trait.doses)
        if trait.doses and (size < 4 * trait.copies or len(trait.doses) > trait.copies):
            least = f"whose levels and turns add up to {4 * trait.copies} or more"
            yield f"{trait.name} takes up to {trait.copies} Statuses, {least}."
        if trait.name == "Element":
            yield from (doubt for tag in trait.words for doubt in tag_doubts(tag))
    if shop.copies("Minion") and not shop.copies("Harmless"):
        yield "Without Harmless, its Strikes land on its own minions."
    if shop.copies("Weak") > shop.power:
        yield "Weak refunds nothing beyond the user's Power."
    if shop.copies("Harmless") and not any(is_effect(edition[one.name]) for one in with_slots(shop.traits)):
        yield "It is Harmless and has no other effect, so it does nothing."


def tag_doubts(tag: str) -> Iterator[str]:
    guess = closest(tag, known_tags())
    if (
        tag
        and tag not in known_tags()
        and guess is not None
        and abs(len(guess) - len(tag)) < 2
        and guess[0] == tag[0]
    ):
        yield f"'{tag}' is taken as a tag of your own. Did you mean '{guess}'?"


def unset_brackets(written: Sequence[Trait], edition: StoryEdition) -> Iterator[Problem]:
    for trait in with_slots(written):
        rule = edition[trait.name]
        bare = not (trait.words or trait.slots or trait.doses)
        if bare and rule.takes and rule.name not in _USUALLY_BARE and rule.name not in SLOTS:
            guess = (
                f"it is taken as {rule.name} ({rule.default})"
                if rule.default
                else "it is taken to mean the last positive trait"
            )
            yield Problem(_HERE, f"{rule.name} should be preset in brackets; {guess}.", warning=True)
