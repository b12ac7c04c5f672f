"""Crafting, mixing, preserving and changing Badges (SC32 to SC39).

Each activity ends with its roll. Nothing is kept before the last answer, so a question after the dice would
let a bad roll be walked away from.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from roundkeeper.engine.by_name import ids_for
from roundkeeper.engine.campaign import Camp
from roundkeeper.engine.errors import Illegal
from roundkeeper.engine.events import Event
from roundkeeper.engine.limits import LONGEST_NAME
from roundkeeper.engine.moves import Refusal
from roundkeeper.engine.options import Option
from roundkeeper.engine.questions import Choice, Topic
from roundkeeper.engine.table import Table
from roundkeeper.engine.words import counted
from roundkeeper.games.paper_story import belongings
from roundkeeper.games.paper_story.building.catalogue import Catalogue
from roundkeeper.games.paper_story.building.mixtures import Mixture, can_be_mixed, enhancements
from roundkeeper.games.paper_story.building.move_sheets import MOST_ON_A_SHEET
from roundkeeper.games.paper_story.carrying import carry_over
from roundkeeper.games.paper_story.checks import pool
from roundkeeper.games.paper_story.rolls import Roll
from roundkeeper.games.paper_story.sheets import Character
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.tasks import MOST_GRADES, require_able, roll_task
from roundkeeper.games.paper_story.terms import GREAT, divide, grade_name

_COINS_AT_NICE = 5

_CRAFT = Topic("craft", "Crafting", "SC33")
_MIX = Topic("mix", "Mixing", "SC36")
_PRESERVE = Topic("preserve", "Preserving a Power-Up", "SC32")
_BADGES = Topic("badges", "Changing Badges", "SC39")

_THINKS_BETTER = Event("GM", "{0} thinks better of it.")
_BEGINS = Event("SC35", "{0} sets out to make {1}, from {2}.")
_PROGRESS = Event("SC34", "{0} has done {2} of the {3:Coin|Coins} of work on {1}.")
_MAKES = Event("SC33", "{0} makes {1}.")
_BOTCHES = Event("SC33", "{0} is left with a botch, and what went into it is lost.")
_MIXES = Event("SC36", "{0} makes {1}, worth {2:Coin|Coins}.")
_LEARNS = Event("SC37", "{0} now knows how to make {1}.")
_PRESERVES = Event("SC32", "{0} preserves the {1}.")
_WILTS = Event("SC32", "{0}'s {1} wilts to {2}.")
_PUTS_ON = Event("SC39", "{0} puts on {1}.")
_TAKES_OFF = Event("SC39", "{0} takes off {1}.")


class _LeftOff(Exception):
    """Before anything has changed."""


class _Bench:
    """One character at work on its own sheet."""

    def __init__(self, camp: Camp[Story], table: Table, who: Fighter, topic: Topic) -> None:
        self.camp, self.table, self.who, self.topic = camp, table, who, topic
        self.catalogue: Catalogue = camp.encounter.shelves
        self.member = camp.members[who.id]

    def sheet(self) -> Character:
        return Character.model_validate(self.member.sheet)

    def options(self, names: Iterable[str], prefix: str = "") -> list[Option]:
        return [Option(prefix + key, name, self.topic.rule) for name, key in ids_for(names).items()]

    def choose(self, prompt: str, options: list[Option], otherwise: str = "") -> Option:
        """There is always a way out, so that a lone option is not taken unasked."""
        if all(option.refusal for option in options):
            raise Illegal(self.topic.rule, otherwise)
        way_out = Option("never-mind", "Never mind", self.topic.rule, aliases=["no"])
        question = Choice(self.who, self.topic, prompt, [*options, way_out])
        chosen = question.option(self.table.ask(question).action)
        if chosen.action == way_out.action:
            self.table.say(_THINKS_BETTER, self.who)
            raise _LeftOff
        return chosen

    def roll(self, skill: str, need: int = 1, harder: int = 0) -> Roll:
        roll = roll_task(self.camp.state, self.table, self.who, skill, need, harder)
        carry_over(self.camp, self.who)
        return roll

    def exchange(self, lost: Sequence[str], gained: Sequence[str], only_try: bool = False) -> None:
        names = list((Counter(belongings.held(self.catalogue, self.sheet())) - Counter(lost)).elements())
        written = dict(self.member.sheet) if only_try else self.member.sheet
        belongings.write_held(self.catalogue, self.sheet(), written, [*names, *gained])

    def sheet_name(self, name: str) -> str:
        found = belongings.shelved(self.catalogue, name)
        return belongings.trade_name(self.catalogue, found[0], found[1].name) if found else name

    def known(self) -> list[str]:
        return [self.sheet_name(name) for name in self.sheet().recipes]

    def learn(self, name: str) -> None:
        recipes = self.sheet().recipes
        if name not in self.known() and len(recipes) < MOST_ON_A_SHEET:
            self.member.write("recipes", [*recipes, name])
            self.table.say(_LEARNS, self.who, name)


def work(job: str, camp: Camp[Story], table: Table, who: Fighter) -> None:
    jobs = {"craft": _craft, "mix": _mix, "preserve": _preserve, "badges": _change_badges}
    with suppress(_LeftOff):
        jobs[job](camp, table, who)


def _craft(camp: Camp[Story], table: Table, who: Fighter) -> None:
    require_able(who)
    bench = _Bench(camp, table, who, _CRAFT)
    project = bench.sheet().project
    found = belongings.shelved(bench.catalogue, project.name) if project else None
    if project is None or found is None:
        _work(bench, *_begin(bench), 0)
        return
    (shelf, entry), name = found, bench.sheet_name(project.name)
    cheaper = [one for one in _makeable(bench, shelf) if one.coins <= project.progress and _alike(one, entry)]
    options = [Option("roll", "Roll again", "SC34", note=f"needs {grade_name(1 + who.reworks)}")]
    options += [Option("settle", "Settle for something cheaper", "SC34")] * bool(cheaper)
    options.append(Option("botch", "Give it up", "SC34"))
    prompt = f"{name} has {project.progress} of its {counted(entry.coins, 'Coin')} of work."
    action = bench.choose(prompt, options).action
    if action == "roll":
        _work(bench, name, entry.coins, project.progress)
    elif action == "settle":
        _finish(bench, bench.choose("For what?", _priced(bench, shelf, cheaper)).label)
    else:
        _finish(bench, None)


def _makeable(bench: _Bench, shelf: str) -> list[Any]:
    return [one for one in bench.catalogue.offered(shelf) if one.coins]


def _alike(one: Any, other: Any) -> bool:
    return bool({*one.kinds} & {*other.kinds}) or not other.kinds


def _priced(bench: _Bench, shelf: str, entries: list[Any]) -> list[Option]:
    wares = [belongings.as_ware(bench.catalogue, shelf, one) for one in entries]
    options, known = bench.options(ware.name for ware in wares), bench.known()
    for option, ware in zip(options, wares, strict=True):
        option.kind, option.cost = ware.kind, f"worth {ware.price}"
        option.note = "Known. " * (ware.name in known) + ware.summary
    return options


def _begin(bench: _Bench) -> tuple[str, int]:
    """Choose the thing and pay for its materials. Gives its name and its price."""
    who, carried = bench.who, bench.sheet().carries
    options = [one for shelf in belongings.OWNED for one in _priced(bench, shelf, _makeable(bench, shelf))]
    kind = bench.choose(f"What does {who.name} make?", bench.options(one.kind for one in options)).label
    thing = bench.choose(f"Which {kind}?", [one for one in options if one.kind == kind])
    found = belongings.shelved(bench.catalogue, thing.label)
    assert found is not None
    price: int = found[1].coins
    bench.exchange([], [thing.label], only_try=True)
    cost = divide(price, 2)
    buy = Option("buy", "Bought materials", "SC35", cost=counted(cost, "Coin"))
    if thing.kind != "Item":
        why = f"Materials for {thing.label} are rare: {who.name} has to find some, and carry them."
    else:
        why = f"The materials take {buy.cost}, and {who.name} has {who.coins}." * (cost > who.coins)
    buy.refusal = Refusal("SC35", why) if why else None
    source = bench.choose("From what?", [buy, *bench.options(carried, "use-")], why)
    if source.action == "buy":
        who.coins -= cost
    else:
        left = list(carried)
        left.remove(source.label)
        bench.member.write("carries", left, usual=[])
    materials = f"materials bought for {buy.cost}" if source.action == "buy" else source.label
    bench.table.say(_BEGINS, who, thing.label, materials)
    who.reworks = 0
    return thing.label, price


def _work(bench: _Bench, name: str, price: int, progress: int) -> None:
    who = bench.who
    bench.exchange([], [name], only_try=True)
    who.reworks += 1
    roll = bench.roll("Crafts", harder=who.reworks - 1)
    if not roll.passed:
        _finish(bench, None)
        return
    progress += _COINS_AT_NICE * 2 ** (roll.grade - 1) * (2 if name in bench.known() else 1)
    if progress >= price:
        _finish(bench, name)
    else:
        bench.member.write("project", {"name": name, "progress": progress})
        bench.table.say(_PROGRESS, who, name, progress, price)


def _finish(bench: _Bench, name: str | None) -> None:
    bench.who.reworks = 0
    carry_over(bench.camp, bench.who)
    bench.member.write("project", None)
    bench.table.say(_MAKES if name else _BOTCHES, bench.who, name)
    if name:
        bench.exchange([], [name])
        bench.learn(name)


def _mix(camp: Camp[Story], table: Table, who: Fighter) -> None:
    require_able(who)
    bench = _Bench(camp, table, who, _MIX)
    shelf = bench.catalogue.items
    held = Counter(item.name for item in who.items if can_be_mixed(shelf[item.name]))
    known = [one for one in map(shelf.mixture, bench.known()) if one and one.mixings]
    recipes = {one.sheet.name: one for one in known if Counter(one.ingredients) <= held}
    options = bench.options(held) + bench.options(recipes, "recipe-")
    for option in options:
        option.kind = "Known recipe" if option.action.startswith("recipe-") else "Item"
    prompt = f"Which Item does {who.name} start from? The result has its targets."
    first = bench.choose(prompt, options, f"{who.name} has no Item that can be mixed.")
    steps = [recipes[first.label]] if first.kind != "Item" else _plan_mixture(bench, first.label, held)
    if steps[-1].sheet.name in bench.known():
        needs = {divide(steps[-1].grades, 2): steps[-1]}
    else:
        needs = {step.grades: step for step in steps}
    grade = bench.roll("Crafts", min(needs)).grade
    made = needs.get(min(grade, max(needs)))
    bench.exchange((made or steps[-1]).ingredients, [made.sheet.name] if made else [])
    if made is None:
        table.say(_BOTCHES, who)
    else:
        table.say(_MIXES, who, made.sheet.name, made.sheet.coins)
        bench.learn(made.sheet.name)


def _plan_mixture(bench: _Bench, base: str, held: Counter[str]) -> list[Mixture]:
    """What it is after each of the changes chosen."""
    shelf, changes, steps = bench.catalogue.items, list[str](), list[Mixture]()
    while len(steps) < MOST_GRADES:
        item = steps[-1].sheet if steps else shelf[base]
        others = [] if steps and steps[-1].ingredients[1:] else list(held - Counter([base]))
        notes = dict.fromkeys(others, "mixes it in") | enhancements(item)
        results = {change: shelf.mixed(base, [*changes, change]) for change in notes}
        # Room is left for a number of copies, as a sheet writes them.
        fitting = {key: one for key, one in results.items() if one and len(one.sheet.name) < LONGEST_NAME - 4}
        options = [Option("roll", f"Roll for {item.name}", "SC36")] if steps else []
        for option in bench.options(fitting, "add-"):
            option.note, option.cost = notes[option.label], grade_name(fitting[option.label].grades)
            options.append(option)
        prompt = "What does the next Grade buy?" if steps else "What does the first Grade buy?"
        chosen = bench.choose(prompt, options, f"{base} can take no more.")
        if chosen.action == "roll":
            break
        changes.append(chosen.label)
        steps.append(fitting[chosen.label])
    return steps


def _preserve(camp: Camp[Story], table: Table, who: Fighter) -> None:
    bench = _Bench(camp, table, who, _PRESERVE)
    catalogue = bench.catalogue
    gives = {item.name: given for item in who.items if (given := catalogue.items[item.name].power_up)}
    prompt = f"Which Power-Up has {who.name} just found?"
    name = bench.choose(prompt, bench.options(gives), f"{who.name} carries no Power-Up.").label
    if bench.roll(max(("Crafts", "Magic"), key=lambda skill: pool(camp.state, who, skill)), GREAT).passed:
        table.say(_PRESERVES, who, name)
        return
    wilted = catalogue.power_ups[gives[name]].wilts_to
    bench.exchange([name], [wilted] if wilted else [])
    table.say(_WILTS, who, name, wilted or "nothing")


def _change_badges(camp: Camp[Story], table: Table, who: Fighter) -> None:
    bench = _Bench(camp, table, who, _BADGES)
    catalogue, sheet = bench.catalogue, bench.sheet()
    worn, spare = (belongings.badges_of(catalogue, written) for written in (sheet.badges, sheet.spare_badges))
    for _ in (*worn, *spare):  # As many changes as that lead to any outfit.
        options = [Option("done", "Nothing more", "SC39", aliases=["no"])]
        for action, label, names in (("on", "Put on", spare), ("off", "Take off", worn)):
            for name in dict.fromkeys(names):
                why = belongings.why_not_worn(catalogue, sheet, worn, name) if action == "on" else ""
                option = Option(action, label, "SC39", name, name, note=f"{catalogue.badges[name].bp} BP")
                option.refusal = Refusal("S80", why) if why else None
                options.append(option)
        move = table.ask(Choice(who, _BADGES, f"What does {who.name} change?", options))
        if move.action == "done":
            break
        source, goal = (spare, worn) if move.action == "on" else (worn, spare)
        source.remove(move.target)
        goal.append(move.target)
        table.say(_PUTS_ON if move.action == "on" else _TAKES_OFF, who, move.target)
    belongings.write_badges(catalogue, sheet, bench.member.sheet, worn, spare)
