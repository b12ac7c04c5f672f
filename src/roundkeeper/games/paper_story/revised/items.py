"""The points that an Aim or a Heal roll gives to spend on an Item (S150)."""

from dataclasses import replace
from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.moves import Move
from roundkeeper.engine.options import Option
from roundkeeper.engine.questions import Choice, Topic
from roundkeeper.engine.table import Table
from roundkeeper.engine.words import counted
from roundkeeper.games.paper_story import statuses, tactics, terms
from roundkeeper.games.paper_story.checks import act
from roundkeeper.games.paper_story.edition import edition_of
from roundkeeper.games.paper_story.effects import elements_of
from roundkeeper.games.paper_story.exceptional import NEW_STATUSES
from roundkeeper.games.paper_story.items import ADDED_TURNS, AIM_ROLL, HEAL_ROLL, KEPT, backfires
from roundkeeper.games.paper_story.payloads import is_restorative
from roundkeeper.games.paper_story.perks import REGAIN_FP, REGAIN_HP
from roundkeeper.games.paper_story.personal_traits import healing_skill
from roundkeeper.games.paper_story.plans import flatten
from roundkeeper.games.paper_story.records import NOBODY, Dose, Payload, Perk, Plan, Technique, Trait
from roundkeeper.games.paper_story.rolls import Roll
from roundkeeper.games.paper_story.spells import ENCHANTMENTS, enchantment
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.techniques import find_targets
from roundkeeper.games.paper_story.topics import DETAIL
from roundkeeper.games.paper_story.uses import Hit, Use

_PRICES: Final = {
    **dict.fromkeys(("safe", "damage", "pierce", "element", "no-element", "level", "turn"), 1),
    **dict.fromkeys(("also", "more", "target", "cure"), 1),
    **dict.fromkeys(("sting", "status", "trait"), 2),
    **dict.fromkeys(("widen", "revive", "keep"), 3),
}
_MORE_DAMAGE: Final = 2
_OTHER_KIND: Final = 5
_GRADUAL: Final = {REGAIN_HP: "HP", REGAIN_FP: "FP"}

_POINTS: Final = Topic("item-points", "Spending an Item roll", "S150")
_BUYS: Final = Event("S150", "{0} spends {1:point|points} on the {2}: {3}.")

Ware = tuple[str, str, str, str]
"""An action, its label, its target and that one's label."""


def skill_for(plan: Plan, aim: Fighter) -> str:
    payload = plan.payload
    helps = payload is not None and (
        is_restorative(payload) or payload.cures or payload.revives or bool(payload.doses)
    )
    return "Aim" if plan.hostile() else healing_skill(aim) if helps else ""


def _payload(plan: Plan) -> Payload:
    assert plan.payload is not None
    return plan.payload


def _kinds(payload: Payload) -> list[str]:
    """Which of HP and FP it restores, at once or by degrees."""
    gradual = [_GRADUAL.get(perk.kind, "") for dose in payload.doses for perk in dose.perks]
    return [unit for unit, amount in (("HP", payload.hp), ("FP", payload.fp)) if amount or unit in gradual]


def _lasting_wares(payload: Payload, bad: bool) -> list[Ware]:
    wares = [("level", "+1 level", "", ""), ("turn", "+1 turn", "", "")] if payload.doses else []
    return wares + [
        ("status", "Add Status", name, name) for name, dose in NEW_STATUSES.items() if dose.is_bad() == bad
    ]


def _aim_wares(story: Story, use: Use) -> list[Ware]:
    plan, payload = use.plan, _payload(use.plan)
    elements = elements_of(edition_of(story), plan.traits)
    wares = [("damage", "+2 damage", str(at + 1), f"Strike {at + 1}") for at in range(len(payload.strikes))]
    wares += [("pierce", "Piercing", "", "")] if payload.strikes and not plan.blow.piercing else []
    wares += [] if payload.strikes else [("sting", "1 Piercing damage", "", "")]
    wares += [("element", "Add Element", name, name) for name in terms.ELEMENTS if name not in elements]
    wares += [("no-element", "Remove Element", name, name) for name in elements]
    wider = "Everyone outside your group" if plan.area else "The whole group"
    return wares + _lasting_wares(payload, True) + ([] if plan.aims == NOBODY else [("widen", wider, "", "")])


def _heal_wares(story: Story, use: Use) -> list[Ware]:
    user, payload = story.fighters[use.user], _payload(use.plan)
    covered, kinds = [hit.target for hit in use.hits], _kinds(payload)
    wares = [("more", "A fifth more", "", "")] if kinds else []
    wares += [
        ("also", f"Also restore {_OTHER_KIND}", unit, unit) for unit in ("HP", "FP") if unit not in kinds
    ]
    wares += [
        ("target", "Also for", who.id, who.name)
        for who in (user, *story.allies(user))
        if who.id not in covered
    ]
    wares += [] if payload.cures else [("cure", "Cure a Status on each", "", "")]
    wares += [("trait", "Add Personal Trait", name, trait) for name, trait in ENCHANTMENTS.items()]
    return (
        wares
        + _lasting_wares(payload, False)
        + ([] if payload.revives else [("revive", "It revives", "", "")])
    )


def roll_for(story: Story, table: Table, item: Technique, use: Use, skill: str) -> bool:
    user, aimed = story.fighters[use.user], skill == "Aim"
    grades = left = act(story, table, user, Roll(skill, AIM_ROLL if aimed else HEAL_ROLL)).grade
    bought: list[str] = []
    while left > 0:
        wares = [("safe", "No backfire", "", "")] if grades < terms.GREAT and "safe" not in bought else []
        wares += _aim_wares(story, use) if aimed else _heal_wares(story, use)
        wares += [] if "keep" in bought else [("keep", "Keep the Item", "", "")]
        options = [
            Option(action, label, "S150", target, shown, cost=counted(_PRICES[action], "point"))
            for action, label, target, shown in wares
            if _PRICES[action] <= left
        ]
        options.append(Option("done", "Nothing more", "S150", aliases=["no"]))
        prompt = f"Spend {counted(left, 'point')} on the {item.name}."
        question = Choice(user, _POINTS, prompt, options, tactics.item_purchase(options))
        move = table.ask(question)
        if move.action == "done":
            break
        option = question.option(move.action, move.target)
        table.say(
            _BUYS,
            user,
            _PRICES[move.action],
            item.name,
            f"{option.label} ({option.target_label})" if move.target else option.label,
        )
        left -= _PRICES[move.action]
        bought.append(move.action)
        _reshape(story, use, move)
        use.plan = replace(use.plan, payload=_enriched(_payload(use.plan), _payload(item.plan), move))
    if grades < 1 or (grades < terms.GREAT and "safe" not in bought and backfires(table, user, item, False)):
        return False
    if "keep" in bought:
        user.items.append(item)
        table.say(KEPT, user, item.name)
    for _ in range(bought.count("cure")):
        _cure_one_each(story, table, use)
    return True


def _reshape(story: Story, use: Use, move: Move) -> None:
    """What changes its traits or its targets."""
    action, edition = move.action, edition_of(story)
    changes: list[Trait] = []
    if action == "target":
        use.hits.append(Hit(move.target))
    elif action == "revive":
        use.plan = replace(use.plan, on_fallen=True)
    elif action in ("pierce", "sting"):
        changes = [Trait("Piercing"), Trait("Harmless", -1)]
    elif action in ("element", "no-element"):
        changes = [Trait("Element", 1 if action == "element" else -1, (move.target,))]
    elif action == "widen":
        changes = [Trait("Group", -1), Trait("All"), Trait("Safe")] if use.plan.area else [Trait("Group")]
    if changes:
        use.plan = flatten(
            edition, tuple(edition.join_traits(edition, list(use.plan.traits), changes)), use.plan
        )
        find_targets(story, use)


def _enriched(payload: Payload, base: Payload, move: Move) -> Payload:
    action, target = move.action, move.target
    if action == "damage":
        strikes = [raw + _MORE_DAMAGE * (at + 1 == int(target)) for at, raw in enumerate(payload.strikes)]
        return replace(payload, strikes=tuple(strikes))
    if action == "sting":
        return replace(payload, strikes=(1,))
    if action == "also":
        return replace(payload, hp=_OTHER_KIND) if target == "HP" else replace(payload, fp=_OTHER_KIND)
    if action == "more":
        doses = [
            _richer(dose, base.doses[at]) if at < len(base.doses) else dose
            for at, dose in enumerate(payload.doses)
        ]
        hp, fp = payload.hp + terms.divide(base.hp, 5), payload.fp + terms.divide(base.fp, 5)
        return replace(payload, hp=hp, fp=fp, doses=tuple(doses))
    if action in ("status", "trait"):
        added = NEW_STATUSES[target] if action == "status" else enchantment(target, 1)
        return replace(payload, doses=(*payload.doses, replace(added, turns=ADDED_TURNS)))
    if action in ("level", "turn"):
        first = payload.doses[0]
        first = _a_level_up(first) if action == "level" else replace(first, turns=first.turns + 1)
        return replace(payload, doses=(first, *payload.doses[1:]))
    return replace(payload, revives=True) if action == "revive" else payload


def _richer(dose: Dose, base: Dose) -> Dose:
    perks = [
        replace(perk, amount=perk.amount + terms.divide(base.perks[at].amount, 5))
        if perk.kind in _GRADUAL
        else perk
        for at, perk in enumerate(dose.perks)
    ]
    return replace(dose, perks=tuple(perks))


def _a_level_up(dose: Dose) -> Dose:
    """A lasting effect has no level, so the number in its first trait goes up."""
    if not dose.perks:
        return replace(dose, level=dose.level + 1)
    return replace(dose, perks=(_stronger(dose.perks[0]), *dose.perks[1:]))


def _stronger(perk: Perk) -> Perk:
    if not perk.quirks:
        return replace(perk, amount=perk.amount + 1)
    first = perk.quirks[0]
    return replace(
        perk, quirks=(replace(first, amount=first.amount + int(first.amount > 0)), *perk.quirks[1:])
    )


def _cure_one_each(story: Story, table: Table, use: Use) -> None:
    for who in [story.fighters[hit.target] for hit in use.hits]:
        bad = statuses.ailments(who)
        options = [
            Option("cure", "Cure", "S150", str(at + 1), statuses.status_name(one))
            for at, one in enumerate(bad)
        ]
        if options:
            move = table.ask(Choice(who, DETAIL, f"Which Status is {who.name} cured of?", options))
            statuses.end(story, table, who, bad[int(move.target) - 1])
