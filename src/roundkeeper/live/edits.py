"""Carrying out the GM's edits, through the game's own operations."""

from collections.abc import Callable

from roundkeeper.engine.editor import refuse
from roundkeeper.engine.errors import Ambiguous, Malformed, NotFound
from roundkeeper.engine.events import Event
from roundkeeper.engine.game import AnyGame
from roundkeeper.engine.gm import APPEARS
from roundkeeper.engine.limits import LARGEST_NUMBER, LONGEST_NAME, MOST_COMBATANTS, MOST_DICE
from roundkeeper.engine.log import outcome_in_words
from roundkeeper.engine.roster import recruit
from roundkeeper.engine.scene_play import begin_fight, end_scene, roll_check
from roundkeeper.engine.squares import square_name
from roundkeeper.engine.state import DRAW, ENEMIES, OVER, PARTY, UNSEEN, Combatant, State
from roundkeeper.engine.table import Table
from roundkeeper.engine.views import GM, SquareBoard, Token
from roundkeeper.engine.words import hint, identity, listed, look_up, meant
from roundkeeper.files import Encounter, read_member
from roundkeeper.live.entrances import disguise, introduce, note_entrances
from roundkeeper.live.records import Edit
from roundkeeper.live.replies import tidy_text


def outcomes(game: AnyGame, state: State) -> list[str]:
    """The ways in which the GM may end a fight."""
    if state.scene:
        return [OVER]
    return list(dict.fromkeys([PARTY, ENEMIES, DRAW, *game.editor.outcomes(state)]))


def find_combatant(state: State, name: str) -> Combatant:
    """By id, or by its whole name in any spelling."""
    everyone = [who for who in state.combatants() if not who.removed]
    names = meant(name, [who.name for who in everyone])
    matches = (
        [who for who in everyone if who.id == name]
        or [who for who in everyone if who.joined_as == name != ""]
        or [who for who in everyone if who.name in names]
    )
    if len(matches) > 1:
        raise Ambiguous(f"'{name[:80]}' could be {listed(names, 'or')}. Say which.")
    if not matches:
        raise NotFound(f"There is nobody called '{name[:80]}'. {hint(name, [who.name for who in everyone])}")
    return matches[0]


def apply_edit(
    game: AnyGame, state: State, table: Table, edit: Edit, encounter: Callable[[], Encounter]
) -> None:
    if state.outcome:
        raise refuse("The fight is over. Undo its end to change it.")
    if max(abs(edit.value), edit.turns) > LARGEST_NUMBER or not 0 <= edit.dice <= MOST_DICE or edit.turns < 0:
        raise Malformed(f"Numbers go from 0 to {LARGEST_NUMBER}, and a roll has at most {MOST_DICE} dice.")
    foes = _foes_in_sight(state)
    getattr(_Editing(game, state, table, edit, encounter), edit.kind.replace("-", "_"))()
    if state.scene and _foes_in_sight(state) > foes:
        begin_fight(state, table)
    if not state.outcome:
        game.editor.settle(state, table)


def _foes_in_sight(state: State) -> int:
    return sum(who.side != PARTY and who.present() for who in state.combatants())


class _Editing:
    """One method for each kind of edit."""

    def __init__(
        self, game: AnyGame, state: State, table: Table, edit: Edit, encounter: Callable[[], Encounter]
    ) -> None:
        self.game = game
        self.editor = game.editor
        self.state = state
        self.table = table
        self.edit = edit
        self.encounter = encounter

    def _who(self) -> Combatant:
        return find_combatant(self.state, self.edit.who)

    def _who_in_sight(self) -> Combatant:
        who = self._who()
        if who.hidden:
            raise refuse(f"{who.name} is hidden. Reveal it first.")
        return who

    def _level(self) -> int:
        if self.edit.value < 0:
            raise Malformed("That number cannot be negative.")
        return self.edit.value

    def _log(self, sentence: str, *facts: object, secret: bool = False) -> None:
        self.table.say(Event("GM", f"The GM {sentence}.", gm_only=secret), *facts)

    def set(self) -> None:
        self._store(relative=False)

    def change(self) -> None:
        self._store(relative=True)

    def _store(self, relative: bool) -> None:
        who = self._who() if self.edit.who else None
        values = self.editor.keyed_values(self.state, who)
        value = values[look_up(self.edit.name, values, "value called")]
        number = self.edit.value
        if relative:
            number = min(value.high, max(value.low, value.current + number))
        if not value.low <= number <= value.high:
            raise refuse(f"That can be {value.low} to {value.high}, not {number}.")
        sentence = "sets {1} from {2} to {3}" if who is None else "sets {0}'s {1} from {2} to {3}"
        self._log(sentence, who, value.label, value.current, number, secret=who is None or not who.public())
        value.store(number)

    def rename(self) -> None:
        who, name = self._who(), tidy_text(self.edit.name)
        if not 0 < len(name) <= LONGEST_NAME:
            raise Malformed(f"A name has 1 to {LONGEST_NAME} characters.")
        if any(
            other is not who and identity(other.name) == identity(name) for other in self.state.combatants()
        ):
            raise refuse(f"Someone is called {name} already.")
        self._log("renames {0} to {1}", who, name)
        who.name = name
        if who.hidden:
            disguise(self.state, who)

    def add(self) -> None:
        encounter, side = self.encounter(), self.edit.side
        member = read_member(encounter, side, self.edit.sheet)
        if len(self.state.combatants()) + member.count > MOST_COMBATANTS:
            raise refuse(f"A fight has at most {MOST_COMBATANTS} combatants.")
        for index, newcomer in enumerate(recruit([(side, member)], self.state.combatants())):
            who = self.editor.add(self.state, encounter.sheet, newcomer)
            if not who.hidden:
                who.entrance = UNSEEN
                introduce(self.state, self.table, who, member.count > 1)
            self._log("adds {0} to the {1}", who, side)
            if not who.hidden:
                self.editor.enter(self.state, self.table, who)
            if self.edit.square is not None and not index:
                self.editor.place(self.state, who.id, self.edit.square)

    def remove(self) -> None:
        who = self._who()
        self._log("removes {0}", who)
        who.removed = True
        if not who.hidden:
            self.editor.leave(self.state, self.table, who)

    def hide(self) -> None:
        who = self._who_in_sight()
        self._log("takes {0} out of sight", who)
        note_entrances(self.state)
        who.hidden, who.arrives = True, 0
        self.editor.leave(self.state, self.table, who)

    def reveal(self) -> None:
        who = self._who()
        if not who.hidden:
            raise refuse(f"{who.name} is not hidden.")
        self.table.introduce([who])
        who.hidden = False
        self.table.say(APPEARS, who)
        self.editor.enter(self.state, self.table, who)

    def show_numbers(self) -> None:
        who = self._who()
        who.revealed = True
        self._log("shows the players {0}'s numbers", who)

    def hide_numbers(self) -> None:
        who = self._who()
        who.revealed = False
        self._log("hides {0}'s numbers", who)

    def move(self) -> None:
        square = self.edit.square
        if square is None:
            who = self._who()
            self.editor.line_up(self.state, who, self._level(), tidy_text(self.edit.name)[:LONGEST_NAME])
            self._log("moves {0} to place {1} in line", who, self.edit.value)
            return
        thing = self._thing()
        mover = self._who() if thing is None else thing
        self.editor.place(self.state, mover.id, square)
        # Only the game knows whether players can see a thing.
        self._log("moves {0} to {1}", thing.name if thing else mover, square_name(square), secret=bool(thing))

    def _thing(self) -> Token | None:
        board = self.game.view(self.state, GM).board
        tokens = board.tokens if isinstance(board, SquareBoard) else []
        return next((one for one in tokens if one.id == self.edit.who and one.kind != "combatant"), None)

    def extra_turn(self) -> None:
        who = self._who_in_sight()
        if not who.standing() or self.state.scene:
            raise refuse("A scene has no turns." if self.state.scene else f"{who.name} is out of the fight.")
        self._log("gives {0} an extra turn", who)
        self.editor.grant_turn(self.state, self.table, who)

    def apply(self) -> None:
        who, name = self._who(), look_up(self.edit.name, self.editor.effects(self.state), "effect called")
        self._log("applies {1} to {0}", who, name)
        self.editor.apply_effect(self.state, self.table, who, name, self._level(), self.edit.turns)

    def end_effect(self) -> None:
        who, name = self._who(), look_up(self.edit.name, self.editor.effects(self.state), "effect called")
        self._log("ends {1} on {0}", who, name)
        self.editor.end_effect(self.state, self.table, who, name)

    def check(self) -> None:
        who = self._who_in_sight()
        name = look_up(self.edit.name, self.editor.checks(self.state), "check called")
        self._log("calls on {0} for a check of {1}", who, name)
        if self.state.scene and not self.edit.dice:
            roll_check(self.game, self.state, self.table, who, name, self._level())
        else:
            self.editor.call_check(self.state, self.table, who, name, self._level(), self.edit.dice)

    def end(self) -> None:
        if self.state.scene:
            end_scene(self.state, self.table)
            return
        known = outcomes(self.game, self.state)
        self.state.outcome = look_up(self.edit.name or DRAW, known, "outcome called")
        self._log("ends the fight. {0}", outcome_in_words(self.state.outcome))
