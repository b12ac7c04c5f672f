"""What words are read against: one revision of a fight, as the GM sees it."""

from functools import cached_property

from roundkeeper.cli.parsing.names import Names, board_marks, short_names
from roundkeeper.engine.state import Combatant, State
from roundkeeper.engine.views import Card, SquareBoard, Token, View
from roundkeeper.live.prompts import OpenQuestion
from roundkeeper.live.reader import FightReader


class Scene:
    """Make a new one whenever the fight changes."""

    def __init__(self, fight: FightReader) -> None:
        self.fight = fight
        self.revision = fight.revision
        self.game = fight.game
        self.view: View = fight.view()
        self.questions = fight.questions()
        self.question = self.questions[0] if self.questions else None
        """The one that an answer with no name on it is for."""
        self.rolls: list[OpenQuestion] = [question for question in self.questions if question.count]
        self.cards: dict[str, Card] = {card.id: card for card in self.view.cards}
        now = next((place.id for place in self.view.order if place.progress == "now"), "")
        self.actor = self.question.who if self.question and self.question.turn else now
        """The id of whoever's turn it is, if anyone's."""

    @cached_property
    def state(self) -> State:
        return self.fight.state()

    def combatant(self, who: str) -> Combatant | None:
        return next((one for one in self.state.combatants() if one.id == who), None)

    @cached_property
    def things(self) -> list[Token]:
        """The tokens that are not combatants."""
        board = self.view.board
        tokens = board.tokens if isinstance(board, SquareBoard) else []
        return [token for token in tokens if token.kind != "combatant"]

    @cached_property
    def marks(self) -> dict[str, str]:
        # Those who have left keep their marks, so that nobody else's changes in mid-fight.
        everyone = {one.id: one.name for one in self.state.combatants()}
        everyone |= {card.id: card.name for card in self.view.cards}
        return board_marks(everyone | {thing.id: thing.name for thing in self.things})

    @cached_property
    def _short_names(self) -> dict[str, str]:
        return short_names([*(card.name for card in self.view.cards), *(thing.name for thing in self.things)])

    def short(self, name: str) -> str:
        return self._short_names.get(name, name)

    def handles(self, key: str) -> tuple[str, str]:
        """What may be typed for a combatant or token in place of its name."""
        return key, self.marks.get(key, "")

    @cached_property
    def people(self) -> Names[str]:
        return Names("combatant", [(card.id, card.name, self.handles(card.id)) for card in self.view.cards])

    @cached_property
    def tokens(self) -> Names[str]:
        named = [(card.id, card.name) for card in self.view.cards]
        named += [(thing.id, thing.name) for thing in self.things]
        return Names("combatant or token", [(key, name, self.handles(key)) for key, name in named])
