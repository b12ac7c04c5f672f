"""Play between fights: Checks with helpers, Opposed Attempts, and whatever helps, for no AP (D61)."""

from collections.abc import Sequence
from typing import Any

from roundkeeper.engine.by_name import ids_for
from roundkeeper.engine.editor import Editor
from roundkeeper.engine.events import Event
from roundkeeper.engine.moves import Move
from roundkeeper.engine.options import Amount, Option
from roundkeeper.engine.questions import Choice
from roundkeeper.engine.scenes import SceneRules
from roundkeeper.engine.table import Table
from roundkeeper.games.dungeons_of_olde import magic
from roundkeeper.games.dungeons_of_olde.budget import hindered
from roundkeeper.games.dungeons_of_olde.catalogue import ENEMY, HIGHEST_STAT, ORDINARY, STUNNED, Deed
from roundkeeper.games.dungeons_of_olde.checks import (
    CHECK,
    attempt,
    can_try,
    check_names,
    help_with,
    named_roll,
    oppose,
)
from roundkeeper.games.dungeons_of_olde.editions import FIRST_AID
from roundkeeper.games.dungeons_of_olde.health import EASY, give_first_aid, is_bleeding, tending_challenge
from roundkeeper.games.dungeons_of_olde.offers import deed_option, deed_refusal
from roundkeeper.games.dungeons_of_olde.recovery import bind_wounds, unbound_wounds
from roundkeeper.games.dungeons_of_olde.state import Crisis, Fighter, Sheet

_BIND = "bind-wounds"
_OPPOSE = "opposed-attempt"
_CHALLENGE = Amount(0, 100, EASY, "CR", "D14")

_USES = Event("D61", "{0} {1} {2}{3}.")
_AIDS = Event("D45", "{0} gives {1} first aid.")


def ask_check(fight: Crisis, table: Table, who: Fighter, with_challenge: bool = True) -> tuple[str, int]:
    """Have the GM say what it rolls."""
    names = [name for name in check_names(fight) if can_try(fight, who, name)]
    by_key = {key: name for name, key in ids_for(names).items()}
    challenge = _CHALLENGE if with_challenge else None
    options = [
        Option(key, name, "D14", note=named_roll(fight, who, name).describe(), amount=challenge)
        for key, name in by_key.items()
    ]
    scale = ", ".join(f"{word} {cr}" for word, cr in fight.edition().challenges.items())
    prompt = f"Which Stat or skill does {who.name} roll" + (
        f", at what CR? ({scale})" if with_challenge else "?"
    )
    call = table.ask(Choice(None, CHECK, prompt, options))
    return by_key[call.action], call.amount


def _opposed_attempt(fight: Crisis, table: Table, who: Fighter) -> None:
    name, _ = ask_check(fight, table, who, False)
    others = [other for other in fight.fighters.values() if other is not who and other.standing()]
    options = [Option("against", "Against", "D14", other.id, other.name) for other in others]
    options.append(
        Option("outsider", "Somebody else", "D14", amount=Amount(1, HIGHEST_STAT, ORDINARY, "Stat", "D14"))
    )
    call = table.ask(
        Choice(None, CHECK, f"Who opposes {who.name}? For anyone else, give their Stat.", options)
    )
    if call.target:
        rival = fight.fighters[call.target]
        oppose(fight, table, who, name, rival, ask_check(fight, table, rival, False)[0])
        return
    rival = Fighter(
        id="@rival", name="the rival", sheet=Sheet(call.amount), until_reset=[0] * len(who.until_reset)
    )
    rival.recount()
    oppose(fight, table, who, name, rival, "Brawn")


def _deed_option(fight: Crisis, who: Fighter, deed: Deed, target: Fighter) -> Option:
    option = deed_option(fight, who, deed, target)
    option.cost = f"{deed.power} {fight.edition().pools[deed.pool]}" if deed.power else ""
    option.refusal = hindered(who, magic.act_of(fight, deed).barred_by | STUNNED) or deed_refusal(
        fight, who, deed, target
    )
    return option


class OldeScenes(SceneRules[Crisis, Fighter]):
    difficulty = _CHALLENGE
    help_rule = "D15"

    def options(self, state: Crisis, who: Fighter | None) -> list[Option]:
        if who is None:
            able = [one for one in state.fighters.values() if one.standing()]
            return [
                Option(_OPPOSE, "Opposed Attempt", "D14", one.id, one.name, aliases=["oppose"])
                for one in able
            ]
        party = [one for one in state.fighters.values() if one.side == who.side and one.in_play()]
        deeds = [deed for deed in magic.known_deeds(state, who) if deed.aim != ENEMY]
        options = [
            _deed_option(state, who, deed, one)
            for deed in deeds
            for one in party
            if magic.can_aim(who, deed, one)
        ]
        for one in party:
            needs = [(FIRST_AID, "First aid", "D45")] * is_bleeding(one)
            for key, label, rule in needs + [(_BIND, "Bind wounds", "D46")] * bool(unbound_wounds(one)):
                options.append(
                    Option(
                        key, label, rule, one.id, one.name, "Care", note=f"CR {tending_challenge(who, one)}"
                    )
                )
        return options

    def act(self, state: Crisis, table: Table, who: Fighter | None, move: Move) -> None:
        if who is None:
            _opposed_attempt(state, table, state.fighters[move.target])
            return
        target = state.fighters[move.target or who.id]
        if move.action == FIRST_AID:
            table.say(_AIDS, who, target)
            give_first_aid(state, table, who, target)
        elif move.action == _BIND:
            bind_wounds(state, table, who, target)
        else:
            deed = state.catalogue.deeds[move.action]
            table.say(
                _USES,
                who,
                "casts" if deed.is_spell else "uses",
                deed.name,
                f" on {target.name}" * (target is not who),
            )
            magic.work(state, table, who, deed, target)

    def check(
        self,
        editor: Editor[Crisis, Any],
        state: Crisis,
        table: Table,
        who: Fighter,
        name: str,
        target: int,
        helpers: Sequence[Fighter],
    ) -> None:
        able = [helper for helper in helpers if can_try(state, helper, name) and can_try(state, who, name)]
        attempt(state, table, who, name, target, sum(help_with(state, table, one, who, name) for one in able))
