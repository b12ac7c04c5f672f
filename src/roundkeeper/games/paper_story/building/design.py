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
from roundkeeper.games.paper_story.records import ENDLESS, Plan, Trait
from roundkeeper.games.paper_story.trait_rule import (
    ALWAYS_ROLLED,
    APPROACH,
    GIVES_FP,
    HEALS,
    HELD,
    LIMITS,
    MOVES_HP,
    NO_STRIKES,
    RETIMES,
    SETTLED_FIRST,
    STRIKES,
    SUMMONS,
    TARGET,
    TEACHES,
    TIMED,
    UNNAMEABLE,
    USUALLY_BARE,
    named_in,
)

_HERE = ("traits",)


def complete(traits: Sequence[Trait], edition: StoryEdition) -> tuple[Trait, ...]:
    """Merge repeats, fill in empty brackets, and tie each trait that names others to them."""
    merged: dict[Trait, int] = {}
    for trait in _gathered(traits, edition):
        trait = with_default(trait, edition)
        if _holds_traits(edition, trait):
            slots = trait.slots or ((),) * edition[trait.name].slots
            trait = replace(trait, slots=tuple(complete(slot, edition) for slot in slots))
        form = replace(trait, copies=1)
        merged[form] = merged.get(form, 0) + trait.copies
    whole = [replace(form, copies=copies) for form, copies in merged.items()]
    for tutor in [trait for trait in whole if TEACHES in edition[trait.name].roles and trait.slots]:
        unlisted = [one for one in tutor.slots[0] if not any(same_form(one, trait) for trait in whole)]
        whole += complete(unlisted, edition)
    return tuple(
        _tied(trait, whole, edition) if edition[trait.name].takes in ("traits", "split") else trait
        for trait in whole
    )


def _holds_traits(edition: StoryEdition, trait: Trait) -> bool:
    """Whether the traits in its brackets are there alone, and not names of the Technique's others."""
    return edition[trait.name].takes in ("slots", "options", "parts")


def _gathered(traits: Sequence[Trait], edition: StoryEdition) -> list[Trait]:
    """Slots may be written one by one, as the book does: `Split, Split Slot (Hearty, Self)`."""
    gathered: list[Trait] = []
    for trait in traits:
        takes = edition[trait.name].takes
        old = next(
            (one for one in gathered if one.name == trait.name and takes in ("options", "parts")), None
        )
        if old is None:
            gathered.append(trait)
        else:
            slots = old.slots + trait.slots
            copies = max(old.copies, trait.copies, len(slots)) if takes == "options" else 1
            gathered[gathered.index(old)] = Trait(
                old.name, copies, slots=slots, placings=old.placings + trait.placings
            )
    return gathered


def _tied(trait: Trait, whole: list[Trait], edition: StoryEdition) -> Trait:
    named = trait.slots[0] if trait.slots else _likely(trait, whole, edition)
    rule = edition[trait.name]
    if rule.takes == "split":
        return replace(trait, slots=(named,))
    if len(named) == 1 and rule.handicap:
        named = (replace(named[0], copies=max(named[0].copies, trait.copies)),)
    size = len(named) if LIMITS in rule.roles else sum(inner.copies for inner in named)
    return replace(trait, slots=(named,), copies=max(trait.copies, size))


def _likely(trait: Trait, whole: list[Trait], edition: StoryEdition) -> tuple[Trait, ...]:
    if edition[trait.name].takes == "split":
        effects = [one for one in whole if is_effect(edition[one.name])]
        chosen = [one for one in effects if edition[one.name].helpful] or effects
    else:
        chosen = [one for one in whole if edition[one.name].fp > 0 and edition[one.name].takes != "traits"][
            -1:
        ]
    return tuple(Trait(one.name) for one in chosen)


def awake(traits: Sequence[Trait], edition: StoryEdition) -> tuple[Trait, ...]:
    """The traits that work for the user. A Tutor's lesson goes dormant, sorted into gifts and burdens."""
    left = [
        replace(trait, slots=tuple(awake(slot, edition) for slot in trait.slots)) if trait.placings else trait
        for trait in traits
        if edition[trait.name].takes not in ("slots", "options")
    ]
    for tutor in [trait for trait in left if TEACHES in edition[trait.name].roles]:
        lesson = []
        for named in tutor.slots[0]:
            for place, trait in enumerate(left):
                if same_form(named, trait) and trait.name != tutor.name and trait.copies:
                    lesson.append(replace(trait, copies=min(named.copies, trait.copies)))
                    left[place] = replace(trait, copies=trait.copies - lesson[-1].copies)
                    break
        gifts = tuple(one for one in lesson if edition[one.name].fp > 0)
        left[left.index(tutor)] = replace(
            tutor, slots=(gifts, tuple(one for one in lesson if one not in gifts))
        )
    return tuple(trait for trait in left if trait.copies)


def with_slots(traits: Sequence[Trait], edition: StoryEdition) -> list[Trait]:
    inner = [one for trait in traits if _holds_traits(edition, trait) for slot in trait.slots for one in slot]
    return [*traits, *(with_slots(inner, edition) if inner else ())]


def faults(shop: Shop) -> Iterator[Problem]:
    """What makes a Technique meaningless, and as warnings what only makes it illegal."""
    edition = shop.edition
    active = awake(shop.traits, edition)
    plan = flatten(edition, active, Plan())
    messages = [
        *_clashes(edition, [*active, *(trait for trait in shop.traits if edition[trait.name].slots)], plan),
        *_check_faults(edition, shop, plan),
        *(message for part in plan.parts for message in _clashes(edition, list(part.traits), part)),
        *(message for trait in with_slots(shop.traits, edition) for message in _trait_faults(shop, trait)),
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
    hurts_self = plan.blow.unpreventable and not plan.harmless
    if plan.currency == "HP" and (hurts_self or edition.count(plan.traits, MOVES_HP)):
        yield "A Technique paid in HP cannot have Blowback, Drain or a damaging Self."


def _check_faults(edition: StoryEdition, shop: Shop, plan: Plan) -> Iterator[str]:
    possible, held = with_slots(shop.traits, edition), shop.count(HELD)
    effects = [trait for trait in possible if is_effect(edition[trait.name])]
    timed = [
        trait.copies
        for trait in effects
        if edition[trait.name].inflicts or TIMED in edition[trait.name].roles
    ]
    for trait in plan.traits:
        rule = edition[trait.name]
        lasting = RETIMES in rule.roles
        if lasting and rule.fp < 0 and timed and trait.copies + rule.leaves > max(timed):
            most = "leave no turn of" if rule.leaves else "take off more turns than"
            yield f"{trait.name} cannot {most} the effects{'' if rule.leaves else ' last'}."
        if lasting and not timed and not held:
            yield f"{trait.name} needs an effect that lasts some turns."
        elif (
            rule.with_secondary
            and not lasting
            and not effects
            and not (held and rule.shares and rule.fp > 0 and not edition.count(plan.traits, ALWAYS_ROLLED))
        ):
            yield f"{trait.name} needs a secondary effect, such as Daze or Hearty."
    if (plan.commits_secondary or plan.secondary_shift) and not effects:
        yield "There is no Secondary Check to make harder."
    if plan.commits_primary and (plan.open_ended or plan.harmless or shop.power + plan.power < 1):
        yield "Commitment needs a check with a top result and a lesser one."
    lacking = {name for trait in plan.traits if edition[trait.name].handicap for name in named_in(trait)}
    if effects and {trait.name for trait in effects} <= lacking:
        yield "Lacking cannot be on every secondary effect: that is Unwieldy (Secondary)."
    if plan.commits_primary and plan.scaling == ENDLESS:
        yield "Commitment needs a top result, and with Scaling the Primary Check has none (S123)."


def _trait_faults(shop: Shop, trait: Trait) -> Iterator[str]:
    edition, present = shop.edition, {one.name for one in with_slots(shop.traits, shop.edition)}
    rule = edition[trait.name]
    splits, teaches = rule.takes == "split", TEACHES in rule.roles
    if rule.takes in ("traits", "split"):
        if not trait.slots[0] and not splits:
            yield f"{trait.name} needs a trait to apply to, like '{trait.name} (Strong)'."
        for name in named_in(trait):
            if name not in present:
                yield f"{trait.name} names {name}, which this Technique does not have."
            elif splits and not is_effect(edition[name]):
                yield f"Split moves secondary effects, and {name} is not one."
            elif (
                edition[name].slots
                or UNNAMEABLE in edition[name].roles
                or (teaches and edition[name].takes in ("traits", "split"))
            ):
                yield f"{trait.name} cannot apply to {name}."
            elif not teaches and edition[name].fp < 0:
                yield f"{trait.name} applies to positive traits, and {name} is negative."
    if edition[trait.name].slots:
        yield from _slot_faults(shop, trait)
    elif rule.takes == "options" and not all(trait.slots or ((),)):
        yield f"{trait.name} needs traits in each slot, like '{trait.name} (Ranged | Strong, Unwieldy)'."
    elif rule.takes == "parts":
        yield from _part_faults(edition, trait)


def _part_faults(edition: StoryEdition, trait: Trait) -> Iterator[str]:
    if not trait.slots:
        yield f"{trait.name} needs traits in a slot, like '{trait.name} (Hearty, Self)' (S115)."
    given = [place for placing in trait.placings for place in placing.strikes]
    if len(set(given)) < len(given):
        yield "A Strike can go to only one slot."
    for slot, placing in zip(trait.slots, trait.placings, strict=True):
        if not placing.strikes and not any(is_effect(edition[inner.name]) for inner in slot):
            yield f"A slot of {trait.name} needs a secondary effect, or a Strike such as 'Strike 2'."
        for rule in (edition[inner.name] for inner in slot):
            if {NO_STRIKES, SETTLED_FIRST} & {*rule.roles} or rule.takes in ("slots", "parts"):
                yield f"{rule.name} cannot be in a slot of {trait.name} (S115)."
            elif rule.needs_strikes and not placing.strikes:
                yield f"{rule.name} means nothing in a slot that has no Strikes."


def _slot_faults(shop: Shop, trait: Trait) -> Iterator[str]:
    if not any(trait.slots):
        yield f"{trait.name} needs traits in its brackets, like 'Coin Toss (Strong | Exhausting)'."
    elif len(set(trait.slots)) < len(trait.slots) and not shop.edition[trait.name].equal_slots:
        yield f"The slots of {trait.name} must all differ."
    elif len(trait.slots) == 1 and shop.slot(trait.slots[0]) * shop.edition[trait.name].fp <= 0:
        yield f"{trait.name} takes a {'positive' if shop.edition[trait.name].fp > 0 else 'negative'} slot."
    for inner in [
        inner for slot in trait.slots for inner in slot if SETTLED_FIRST in shop.edition[inner.name].roles
    ]:
        yield f"{inner.name} cannot be in a random slot: it is settled before the slot is rolled."


def _doubts(shop: Shop, active: Sequence[Trait]) -> Iterator[str]:
    edition = shop.edition
    for family in (APPROACH, TARGET, STRIKES):
        names = list(dict.fromkeys(trait.name for trait in active if family in edition[trait.name].families))
        if len(names) > 1:
            yield f"{listed(names)} are all {family} traits; a Technique generally has one (S41)."
    yield from _plan_doubts(edition, active)
    for trait in with_slots(shop.traits, edition):
        rule = edition[trait.name]
        if rule.takes == "options" and len(trait.slots) < trait.copies:
            yield f"{trait.name} x{trait.copies} pays for {trait.copies} slots, and has {len(trait.slots)}."
        if rule.priced == "weak" and trait.copies > shop.power and trait in shop.traits:
            yield f"{trait.name} refunds nothing beyond the user's Power."
        if trait.copies > rule.cap > 1:
            yield f"The book allows {rule.cap} copies of {trait.name} at most."
        size = sum(dose.level + dose.turns for dose in trait.doses)
        if trait.doses and (size < 4 * trait.copies or len(trait.doses) > trait.copies):
            least = f"whose levels and turns add up to {4 * trait.copies} or more"
            yield f"{trait.name} takes up to {trait.copies} Statuses, {least}."
        if rule.takes == "elements":
            yield from (doubt for tag in trait.words for doubt in tag_doubts(tag))
    if shop.count(SUMMONS) and not shop.count(NO_STRIKES):
        yield "Without Harmless, its Strikes land on its own minions."
    if shop.count(NO_STRIKES) and not any(
        is_effect(edition[one.name]) for one in with_slots(shop.traits, edition)
    ):
        yield "It is Harmless and has no other effect, so it does nothing."


def _plan_doubts(edition: StoryEdition, active: Sequence[Trait]) -> Iterator[str]:
    plan = flatten(edition, tuple(active), Plan())
    for part in [part for part in (plan, *plan.parts) if part.drip]:
        if part.drip > max(
            (edition[one.name].levels * one.copies for one in part.traits if _drips(edition, one)), default=0
        ):
            yield f"Drip-Feed needs an effect that can reach {part.drip}, one for each of its turns (S117)."
    if plan.scaling == ENDLESS and any(
        one.copies > 1 and flatten(edition, (one,), Plan()).scaling for one in active if not one.slots
    ):
        yield "Scaling has no limit, so further copies of it do nothing (S123)."


def _drips(edition: StoryEdition, trait: Trait) -> bool:
    rule = edition[trait.name]
    return bool(rule.inflicts) or HEALS in rule.roles or GIVES_FP in rule.roles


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
    for trait in with_slots(_gathered(written, edition), edition):
        rule = edition[trait.name]
        bare = not (trait.words or trait.slots or trait.doses)
        if bare and rule.takes and USUALLY_BARE not in rule.roles and not _holds_traits(edition, trait):
            guess = (
                f"it is taken as {rule.name} ({rule.default})"
                if rule.default
                else "it is taken to mean the last positive trait"
                if rule.takes == "traits"
                else "the GM is asked each time"
            )
            yield Problem(_HERE, f"{rule.name} should be preset in brackets; {guess}.", warning=True)
