"""Hidden combatants who come in at a set round, in any game. Their arrival is a step of its own."""

from roundkeeper.engine.conditions import step_with_conditions
from roundkeeper.engine.editor import appear
from roundkeeper.engine.fog import lay_fog
from roundkeeper.engine.game import AnyGame
from roundkeeper.engine.options import Option
from roundkeeper.engine.questions import Choice, Topic
from roundkeeper.engine.scene_play import play_scene
from roundkeeper.engine.state import PARTY, Combatant, State
from roundkeeper.engine.table import Table
from roundkeeper.engine.words import listed

USUAL_ROUND = 2

_ARRIVALS = Topic("arrivals", "Hidden combatants", "GM")


def expected(state: State) -> list[Combatant]:
    """The hidden who have a round to arrive in."""
    return [who for who in state.combatants() if who.arrives and who.hidden and not who.removed]


def due(state: State) -> list[Combatant]:
    return [who for who in expected(state) if not state.scene and who.arrives <= state.round_of_next_step()]


def schedule_the_hidden(state: State) -> int:
    """With no person to pick the moment, those who have no round get the usual one, or else the next.

    Nobody would clear fog either, so it lifts, and if it hid every enemy the fight begins with them.
    Gives the last such round, or 0 if nobody needed one.
    """
    lay_fog(state, frozenset())
    waiting = [who for who in state.combatants() if who.hidden and not who.removed and not who.arrives]
    is_met = any(who.side != PARTY and who.present() for who in state.combatants())
    for who in waiting:
        who.arrives = state.round + 1 if who.fogged and not is_met else max(USUAL_ROUND, state.round + 1)
        who.fogged = False
    return max((who.arrives for who in waiting), default=0)


def play_step(game: AnyGame, state: State, table: Table) -> None:
    """The next step of an undecided fight: a scene's, an arrival if one is due, or the game's own."""
    if state.conditions or not game.editor.soaks:
        step_with_conditions(game, state, table, lambda: _play_step(game, state, table))
    else:
        _play_step(game, state, table)


def _play_step(game: AnyGame, state: State, table: Table) -> None:
    if state.scene:
        play_scene(game, state, table)
    elif newcomers := due(state):
        _offer_to_reveal(game, state, table, newcomers)
    else:
        game.step(state, table)


def _offer_to_reveal(game: AnyGame, state: State, table: Table, newcomers: list[Combatant]) -> None:
    options = [
        Option("reveal", "Reveal", "GM", aliases=["yes"]),
        Option("later", f"Ask next {game.round_word}", "GM", aliases=["later"]),
        Option("keep", "Keep hidden", "GM", aliases=["no"]),
    ]
    now = state.round_of_next_step()
    prompt = f"Due to arrive in {game.round_word} {now}: {listed([who.name for who in newcomers])}."
    choice = table.ask(Choice(None, _ARRIVALS, prompt, options)).action
    if choice == "reveal":
        table.introduce(newcomers)
    for who in newcomers:
        who.arrives = now + 1 if choice == "later" else 0
        if choice == "reveal":
            appear(game.editor, state, table, who)
    if choice == "reveal":
        game.editor.settle(state, table)
