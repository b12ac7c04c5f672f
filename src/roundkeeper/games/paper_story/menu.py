"""Everything that a fighter could do on its turn, with the reason for whatever it cannot."""

from typing import Final

from roundkeeper.engine.gm import something_else_option
from roundkeeper.engine.moves import Refusal
from roundkeeper.engine.options import Amount, Option
from roundkeeper.games.paper_story import topics
from roundkeeper.games.paper_story.actions import grades_to_flee
from roundkeeper.games.paper_story.costs import price, use_refusal
from roundkeeper.games.paper_story.edition import Section, edition_of
from roundkeeper.games.paper_story.lines import candidates, reach_refusal
from roundkeeper.games.paper_story.manners import magic_price, magic_units
from roundkeeper.games.paper_story.perks import ADD_ON, FREE_SWAP, SPECIALISATION, bonus
from roundkeeper.games.paper_story.records import NOBODY, PLAIN_ATTACK, Technique
from roundkeeper.games.paper_story.spells import most_paid, spell_price
from roundkeeper.games.paper_story.state import SURPRISE, Fighter, Story
from roundkeeper.games.paper_story.statuses import ailments
from roundkeeper.games.paper_story.terms import SP_USE, grade_name
from roundkeeper.games.paper_story.wording import summary

_GM_TRAITS: Final = ("Carrier", "Clone", "Intangibility", "Invisibility", "Mimicry", "Mirage", "State")
_FOR_ANYONE: Final = ("swaps", "movement", "traits")
_ONCE: Final = Refusal("S27", "That has been done once this turn.")
_NO_SP: Final = Refusal("S17", f"That takes {SP_USE} SP.")


def turn_options(story: Story, who: Fighter) -> list[Option]:
    wait = Option("wait", "Do nothing", "S21", kind="Other", aliases=["pass", "wait", "end", "done", "skip"])
    # A screen shows only the first few, and a Plummet should not crowd out another Technique.
    techniques = sorted(who.techniques(), key=lambda one: one.is_variant())
    options = [option for one in techniques for option in technique_options(story, who, one, "Technique")]
    if story.stage == SURPRISE:
        return [*options, something_else_option(), wait]
    for item in {item.key: item for item in (*who.items, *who.sheet.latent)}.values():
        options += technique_options(story, who, item, "Item")
    others: list[Option] = []
    for name, section in edition_of(story).menu.items():
        others += section(story, who) if who.is_player() or name in _FOR_ANYONE else []
    _restrict(story, who, options, [*others, wait])
    return [*options, *others, something_else_option(), wait]


def _restrict(story: Story, who: Fighter, techniques: list[Option], others: list[Option]) -> None:
    for option in (*techniques, *others):
        if option.refusal is None and option.action in story.free_actions:
            option.refusal = _ONCE
        if who.is_reeling() and option.action not in ("steady", "wait"):
            option.refusal = Refusal("S67", f"{who.name} can only Steady.")
    for option in others if story.compelled and not who.is_reeling() else []:
        option.refusal = Refusal("S67", f"{who.name} is Provoked, and must attack.")


def technique_options(story: Story, who: Fighter, technique: Technique, kind: str) -> list[Option]:
    plan, plain = technique.plan, technique.key == PLAIN_ATTACK
    barred, cost = use_refusal(story, who, technique), price(story, who, technique)
    note = summary(story, who, technique)
    options = []
    for target in candidates(story, who, plan):
        option = Option(
            technique.key, technique.name, "S56" if kind == "Item" else "S32", kind=kind, note=note
        )
        option.cost = f"{cost} {plan.currency}" if cost else ""
        option.refusal = barred
        if plain:
            option.kind, option.aliases = (
                "Attack",
                ["hit", *([plan.name] if plan.name != technique.name else [])],
            )
        if plan.aims != NOBODY:
            option.target, option.target_label = target.id, target.name
            option.refusal = barred or reach_refusal(story, who, plan, target)
        if story.compelled and target.id != story.compelled:
            rule = "S24" if story.stage == SURPRISE else "S67"
            option.refusal = Refusal(rule, f"The attack must be on {story.fighters[story.compelled].name}.")
        options.append(option)
    return options


def _on(action: str, label: str, rule: str, target: Fighter, kind: str, note: str = "") -> Option:
    return Option(action, label, rule, target.id, target.name, kind, note=note)


def _harder(times: int) -> str:
    return f", needs {grade_name(1 + times)}" if times else ""


def _defence(story: Story, who: Fighter) -> list[Option]:
    note = "each Grade gives a Block point and +1 Defense"
    return defence_options(
        who, Option("guard", "Guard", "S48", kind="Defend", note=note, aliases=["defend", "block"])
    )


def defence_options(who: Fighter, guard: Option) -> list[Option]:
    if who.defended or who.braced:
        guard.refusal = Refusal("S46", f"{who.name} has made this round's defence roll.")
    steady = Option("steady", "Steady", "S52", kind="Defend", note="each Grade takes a level and a turn off")
    if not ailments(who):
        steady.refusal = Refusal("S52", "There is no bad Status to shake off.")
    return [guard, steady]


def _swaps(story: Story, who: Fighter) -> list[Option]:
    return swap_options(story, who, "free, if both roll Great")


def swap_options(story: Story, who: Fighter, quick_note: str) -> list[Option]:
    others = [other for other in story.line(who) if other is not who]
    free = "free" if bonus(story, who, FREE_SWAP) else ""
    options = [_on("swap", "Swap", "S53", other, "Move", free) for other in others]
    for other in others if who.is_player() and not free else []:
        if other.is_player() and other.standing():
            options.append(_on("quick-swap", "Quick swap", "S53", other, "Move", quick_note))
    return options


def _movement(story: Story, who: Fighter) -> list[Option]:
    options = []
    if who.aloft:
        options.append(Option("land", "Land", "S69", kind="Move", note="free"))
    elif who.can_rise():
        options.append(Option("take-off", "Take off", "S69", kind="Move", aliases=["fly", "rise", "climb"]))
    need = f"needs {grade_name(grades_to_flee(story, who))}" if who.is_player() else ""
    return [*options, Option("flee", "Flee", "S54", kind="Move", note=need, aliases=["run"])]


def _help(story: Story, who: Fighter) -> list[Option]:
    allies = story.allies(who)
    options = []
    for patient in (who, *allies):
        option = _on(
            "first-aid", "First Aid", "S55", patient, "Help", f"2 HP a Grade{_harder(patient.first_aids)}"
        )
        option.aliases = ["heal", "aid"]
        if patient.has("Undead"):
            option.refusal = Refusal("S69", f"Only Magic can heal {patient.name}.")
        elif patient.hp == patient.sheet.max_hp and not (
            ailments(patient) or (patient.knocked_out and edition_of(story).first_aid_revives)
        ):
            option.refusal = Refusal("S55", f"{patient.name} is unhurt.")
        options.append(option)
    players = [ally for ally in allies if ally.standing() and ally.is_player()]
    for ally in players:
        option = _on("cheer", "Cheer", "S57", ally, "Help", f"2 FP a Grade{_harder(who.cheers)}")
        if ally.fp == ally.sheet.max_fp:
            option.refusal = Refusal("S57", f"{ally.name} has all of their FP.")
        options.append(option)
    options += [
        _on("cheer-sp", "Cheer for SP", "S57", one, "Help", f"2 SP a Grade{_harder(who.cheers)}")
        for one in players
    ]
    for leader in players:
        option = _on("assist", "Assist", "S10", leader, "Help", "lends dice and nudges to their next action")
        if who.id in leader.helpers:
            option.refusal = Refusal("S10", f"{who.name} is assisting {leader.name} already.")
        options.append(option)
    return options


def _appeal(story: Story, who: Fighter) -> list[Option]:
    return [Option("appeal", "Appeal", "S57", kind="Star Power", note=f"2 SP a Grade{_harder(who.appeals)}")]


def paid_in_sp(who: Fighter, option: Option, unit: str) -> Option:
    uses = who.sp // SP_USE
    option.amount = Amount(1, max(1, uses), 1, unit, option.rule)
    option.refusal = None if uses else _NO_SP
    return option


def _spending(story: Story, who: Fighter) -> list[Option]:
    kind = "Star Power"
    wind = Option("second-wind", "Second Wind", "S17", kind=kind, cost="5 SP each", note="2d6 as HP or FP")
    improvise = Option(
        "improvise", "Improvise", "S18", kind=kind, cost="5 SP a Grade", text_prompt="What do you do?"
    )
    return [paid_in_sp(who, wind, "Second Winds"), paid_in_sp(who, improvise, "Grades")]


def _passing(story: Story, who: Fighter) -> list[Option]:
    options = []
    for action, label in (("give-sp", "Give SP"), ("take-sp", "Take SP")):
        for ally in [ally for ally in story.allies(who) if ally.is_player()]:
            most = (
                min(who.sp, ally.sheet.most_sp - ally.sp)
                if action == "give-sp"
                else min(ally.sp, who.sheet.most_sp - who.sp)
            )
            if most:
                option = _on(action, label, "S15", ally, "Star Power", "free")
                option.amount = Amount(1, most, most, "SP", "S15")
                options.append(option)
    return options


def _magic(story: Story, who: Fighter) -> list[Option]:
    return spell_options(story, who, False)


def spell_options(story: Story, who: Fighter, restricted: bool) -> list[Option]:
    options, unit = [], edition_of(story).magic_unit
    for specialised in (False, True) if "Magic" in who.sheet.specialisations else (False,):
        label = "restricted " * restricted + "specialised " * specialised + "spell"
        each = spell_price(who, specialised, restricted)
        most = most_paid(story, who, specialised, each)
        option = Option(
            label.replace(" ", "-"), label.capitalize(), "S59", kind="Other", cost=f"{each} FP a {unit}"
        )
        option.text_prompt, option.note = "What do you cast?", "the GM rules on its effect"
        option.amount = Amount(1, max(1, most), 1, magic_units(unit), "S59")
        option.refusal = None if most else Refusal("S59", f"A spell takes at least {each} FP.")
        options.append(option)
    return options


def trait_options(story: Story, who: Fighter) -> list[Option]:
    return [
        Option("trait", "Use", "S69", name, name, "Other", "the GM's price", text_prompt="To do what?")
        for name in _GM_TRAITS
        if who.has(name)
    ]


def _readying(story: Story, who: Fighter) -> list[Option]:
    """A way to say yes, just once, to a routine question that would otherwise answer itself."""
    sheet = who.sheet
    offers = [
        (
            topics.SPECIALISATION,
            "a Specialisation",
            bool(sheet.specialisations) or any(perk.kind == SPECIALISATION for perk in who.perks),
        ),
        (topics.STYLISH, "a Stylish Move", "Perform" in sheet.skills and not who.was_stylish),
        (topics.MAGIC_AID, "Magic aid", "Magic" in sheet.skills and who.fp >= magic_price(who)),
        (topics.ITEM_ROLL, "an Item roll", bool(who.items)),
        (topics.ADD_ON, "an add-on", any(perk.kind == ADD_ON for perk in who.perks)),
    ]
    return [
        Option("ready", "Ready", topic.rule, topic.key, label, "Other", note="free; for the next roll")
        for topic, label, possible in offers
        if possible and topic.key not in who.readied
    ]


SECTIONS: Final[dict[str, Section]] = {
    "defence": _defence,
    "swaps": _swaps,
    "movement": _movement,
    "help": _help,
    "appeal": _appeal,
    "spending": _spending,
    "passing": _passing,
    "magic": _magic,
    "readying": _readying,
    "traits": trait_options,
}
