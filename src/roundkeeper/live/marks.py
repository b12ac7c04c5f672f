"""A game's view, with what the game knows nothing of: scenes, made-up conditions and temporary health."""

from dataclasses import replace

from roundkeeper.engine.conditions import condition_badges
from roundkeeper.engine.game import AnyGame
from roundkeeper.engine.health import health_badges
from roundkeeper.engine.state import State
from roundkeeper.engine.views import Badge, View, Viewer


def view_of(game: AnyGame, state: State, viewer: Viewer) -> View:
    view = _with_the_gms_marks(game, state, game.view(state, viewer), viewer)
    if not state.scene:
        return view
    names = {card.id: card.name for card in view.cards}
    helps = {
        who.id: [Badge(f"Helping {names[who.helping]}", "good")]
        for who in state.combatants()
        if who.helping in names
    }
    cards = [replace(card, badges=card.badges + helps.get(card.id, [])) for card in view.cards]
    return replace(view, phase="Scene", cards=cards, order=[])


def _with_the_gms_marks(game: AnyGame, state: State, view: View, viewer: Viewer) -> View:
    marks = {
        who.id: health_badges(game, state, who, viewer) + condition_badges(state, who, viewer)
        for who in state.combatants()
        if viewer.sees(who) and (state.conditions or who.temporary or who.health_in_words)
    }
    if not marks:
        return view
    return replace(
        view, cards=[replace(one, badges=one.badges + marks.get(one.id, [])) for one in view.cards]
    )
