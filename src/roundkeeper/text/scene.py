"""What words are read against: one moment of play, as one viewer may see it."""

from functools import cached_property
from typing import Protocol

from roundkeeper.engine.game import AnyGame
from roundkeeper.engine.rules import Rule
from roundkeeper.engine.scenes import ANY_TIME
from roundkeeper.engine.state import Combatant, State
from roundkeeper.engine.views import Card, Token, View, Viewer
from roundkeeper.live.entrances import in_order_of_entrance
from roundkeeper.live.prompts import OpenQuestion
from roundkeeper.live.snapshot import Snapshot
from roundkeeper.text.names import Names, board_marks, short_names


class Asker(Protocol):
    """Whatever has questions open: a fight, or an activity between fights."""

    @property
    def game(self) -> AnyGame: ...
    def view(self, viewer: Viewer, /) -> View: ...
    def questions(self, viewer: Viewer, /) -> list[OpenQuestion]: ...
    def state(self) -> State: ...


class AnswerScene:
    """Enough to read an answer against. Make a new one whenever anything changes."""

    def __init__(self, asker: Asker, viewer: Viewer, first: str = "") -> None:
        """In a scene, the question of the character whose id is `first` comes before the others."""
        self._asker = asker
        self.viewer = viewer
        self.game = asker.game
        self.view = asker.view(viewer)
        self.questions = asker.questions(viewer)
        self.is_open_floor = any(one.topic == ANY_TIME.key for one in self.questions)
        """Anybody may act, as in a scene."""
        if first and self.is_open_floor:
            self.questions.sort(key=lambda one: one.who != first)
        self.question = self.questions[0] if self.questions else None
        """The one that an answer with no name on it is for."""
        self.rolls = [question for question in self.questions if question.count]
        self.cards: dict[str, Card] = {card.id: card for card in self.view.cards}
        now = next((place.id for place in self.view.order if place.progress == "now"), "")
        self.actor = self.question.who if self.question and self.question.turn else now
        """The id of whoever's turn it is, if anyone's."""

    @cached_property
    def state(self) -> State:
        """With all its secrets, whoever the viewer is."""
        return self._asker.state()

    @property
    def rules(self) -> dict[str, Rule]:
        return self.game.rules_in(self.state)

    @cached_property
    def in_sight(self) -> list[Combatant]:
        return [who for who in self.state.combatants() if self.viewer.sees(who)]

    @cached_property
    def controlled(self) -> list[Combatant]:
        return [who for who in self.in_sight if self.viewer.gm or who.id in self.viewer.holds]

    @cached_property
    def things(self) -> list[Token]:
        """The tokens that are not combatants."""
        return self.view.things()

    @cached_property
    def names(self) -> dict[str, str]:
        """Of everyone and everything in view, by id."""
        named: list[Card | Token] = [*self.view.cards, *self.things]
        return {one.id: one.name for one in named}

    @cached_property
    def marks(self) -> dict[str, str]:
        # Those who have left keep their marks, so that nobody else's changes in mid-fight.
        everyone = in_order_of_entrance(self.state.combatants())
        names = {who.id: who.name for who in everyone if not who.hidden or who.entrance > 0} | self.names
        # The hidden get theirs last, so that the GM and the players have the same for everyone else.
        hidden = {who.id for who in everyone if who.hidden and who.entrance <= 0}
        return board_marks({key: names[key] for key in sorted(names, key=hidden.__contains__)})

    @cached_property
    def _short_names(self) -> dict[str, str]:
        return short_names(self.names.values())

    def short(self, name: str) -> str:
        return self._short_names.get(name, name)

    def handles(self, key: str) -> tuple[str, str]:
        """What may be typed in place of a name. An old save may have ids that players must not try out."""
        return key if self.viewer.gm or key not in self.cards else "", self.marks.get(key, "")

    @cached_property
    def people(self) -> Names[str]:
        return Names("combatant", [(card.id, card.name, self.handles(card.id)) for card in self.view.cards])

    @cached_property
    def tokens(self) -> Names[str]:
        named = [(key, name, self.handles(key)) for key, name in self.names.items()]
        return Names("combatant or token", named)


class Scene(AnswerScene):
    """One revision of a fight, which commands need as well."""

    def __init__(self, fight: Snapshot, viewer: Viewer, first: str = "") -> None:
        super().__init__(fight, viewer, first)
        self.fight = fight
        self._turned: dict[str, Scene] = {}

    def turned_to(self, who: str) -> "Scene":
        if not self.is_open_floor:
            return self
        if who not in self._turned:
            self._turned[who] = Scene(self.fight, self.viewer, who)
        return self._turned[who]
