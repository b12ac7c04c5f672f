"""Second Wind, and Improvised Techniques that last the fight (S98 to S100)."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.gm import leave_to_gm
from roundkeeper.engine.limits import LONGEST_NAME
from roundkeeper.engine.moves import Move, Refusal
from roundkeeper.engine.options import Amount, Option
from roundkeeper.engine.questions import Choice, Topic
from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story import recovery, tactics
from roundkeeper.games.paper_story.costs import pay
from roundkeeper.games.paper_story.menu import paid_in_sp
from roundkeeper.games.paper_story.records import Improvisation
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.terms import SP_USE, grade_name
from roundkeeper.games.paper_story.topics import DETAIL

_DICE: Final = 3
_KIND: Final = "Star Power"
_SECOND_WIND: Final = Topic("second-wind", "Second Wind", "S98")
_WHILE_DOWN: Final = Topic("fallen-wind", "Second Wind while knocked out", "S98", routine_by_post=True)
_AT_ONCE: Final = Topic("improvise-now", "Using what was just Improvised", "S99")
_IMPROVISE: Final = Topic("improvise", "Improvised Techniques", "S100", judged=True)

_WIND: Final = Event("S98", "{0} spends {2} SP on a Second Wind, and rolls {1}.", sides=6)
_DESIGNS: Final = Event("S99", "{0} spends {1} SP to Improvise: {2}")
_USES: Final = Event("S99", "{0} uses what was Improvised{1}: {2}")


def _wind_option(who: Fighter) -> Option:
    option = Option(
        "second-wind",
        "Second Wind",
        "S98",
        kind=_KIND,
        cost="5 SP each",
        note="3d6 to share between HP and FP",
    )
    return paid_in_sp(who, option, "Second Winds")


def _price(improvised: Improvisation) -> int:
    return SP_USE * improvised.size // 2


def options(story: Story, who: Fighter) -> list[Option]:
    design = Option(
        "design", "Improvise", "S99", kind=_KIND, cost="5 SP a Grade", note="free; it lasts the fight"
    )
    design.text_prompt = "What is it?"
    found = [_wind_option(who), paid_in_sp(who, design, "Grades")]
    for index, improvised in enumerate(story.improvised):
        if improvised.camp == who.camp:
            cost = f"{_price(improvised)} SP"
            option = Option(
                "improvised", "Use Improvised", "S99", str(index + 1), improvised.name, _KIND, cost
            )
            option.refusal = Refusal("S99", f"That takes {cost}.") if who.sp < _price(improvised) else None
            found.append(option)
    return found


def second_wind(story: Story, table: Table, who: Fighter, move: Move) -> bool:
    pay(who, SP_USE * move.amount, "SP")
    faces = table.roll(who, _DICE * move.amount, 6, _SECOND_WIND)
    table.say(_WIND, who, faces, SP_USE * move.amount)
    total = sum(faces)
    option = Option(
        "hp", "Take as HP", "S98", amount=Amount(0, total, tactics.wind_as_hp(who, total), "HP", "S98")
    )
    hp = table.ask(Choice(who, DETAIL, f"How much of the {total} is HP? The rest is FP.", [option])).amount
    if hp:
        recovery.heal(table, who, hp)
    if total > hp:
        recovery.restore(table, who, total - hp)
    return True


def wind_while_down(story: Story, table: Table, who: Fighter) -> bool:
    if who.sp < SP_USE:
        return False
    options = [Option("lie", "Do nothing", "S98", aliases=["no", "wait", "pass"]), _wind_option(who)]
    prompt = f"{who.name} is knocked out, and will stay so. Take a Second Wind?"
    move = table.ask(Choice(who, _WHILE_DOWN, prompt, options))
    if move.action == "lie":
        return False
    story.actions += 1
    return second_wind(story, table, who, move)


def design(story: Story, table: Table, who: Fighter, move: Move) -> bool:
    name = move.text[:LONGEST_NAME] or f"Improvisation {len(story.improvised) + 1}"
    improvised = Improvisation(name, move.amount, who.camp)
    pay(who, SP_USE * move.amount, "SP")
    story.improvised = (*story.improvised, improvised)
    table.say(_DESIGNS, who, SP_USE * move.amount, move.text or "(not described)")
    options = [
        Option("now", "Use it now", "S99", aliases=["yes"]),
        Option("later", "Keep it for later", "S99", aliases=["no"]),
    ]
    if (
        table.ask(Choice(who, _AT_ONCE, "Use it at once, as the action, for no more SP?", options)).action
        == "later"
    ):
        return False
    _use(table, who, improvised, "")
    return True


def use_improvised(story: Story, table: Table, who: Fighter, move: Move) -> bool:
    improvised = story.improvised[int(move.target) - 1]
    pay(who, _price(improvised), "SP")
    _use(table, who, improvised, f", for {_price(improvised)} SP")
    return True


def _use(table: Table, who: Fighter, improvised: Improvisation, cost: str) -> None:
    size = improvised.size
    table.say(_USES, who, cost, improvised.name)
    traits = f"up to {size} positive and {size} negative traits, of up to {size + 1} copies each"
    limits = f"It has a Tech Default set and {traits}, worth {_price(improvised)} FP at most"
    leave_to_gm(
        table,
        _IMPROVISE,
        f"{who.name} uses '{improvised.name}'. {limits}. Both checks score {grade_name(size)}.",
    )
