"""Carrying out the GM's edits, through the game's own operations."""

from collections.abc import Callable
from random import Random
from typing import get_args

from roundkeeper.bots.quick_table import QuickTable
from roundkeeper.bots.tactics import Tactics
from roundkeeper.engine.codec import clone
from roundkeeper.engine.conditions import (
    begin_condition,
    condition_called,
    end_condition,
    lift_conditions,
    passing_time,
    terms_of,
)
from roundkeeper.engine.editor import Value, appear, refuse
from roundkeeper.engine.errors import Ambiguous, Illegal, Malformed, NotFound
from roundkeeper.engine.events import Event
from roundkeeper.engine.fog import fog_of
from roundkeeper.engine.game import AnyGame
from roundkeeper.engine.gm import soak
from roundkeeper.engine.health import count_change, health_of, set_temporary
from roundkeeper.engine.limits import LARGEST_NUMBER, LONGEST_NAME, MOST_COMBATANTS, MOST_DICE
from roundkeeper.engine.log import outcome_in_words
from roundkeeper.engine.mustering import roll_counts, roll_health
from roundkeeper.engine.roster import Recruit, recruit
from roundkeeper.engine.scene_play import all_at_once, begin_fight, end_scene, roll_check
from roundkeeper.engine.squares import square_name
from roundkeeper.engine.state import DRAW, ENEMIES, OVER, PARTY, UNSEEN, Combatant, Condition, State
from roundkeeper.engine.table import Table
from roundkeeper.engine.views import GM, SPECTATOR, Token
from roundkeeper.engine.words import capital, hint, identity, listed, look_up, meant
from roundkeeper.files import Encounter, read_member
from roundkeeper.live import fog, scenery
from roundkeeper.live.entrances import disguise, introduce, note_entrances
from roundkeeper.live.free_text import tidy_name, tidy_text
from roundkeeper.live.records import Edit, EditKind

_FOR_ONE = ("picture", "fog", "unfog", "rename", "add", "move", "end", "clue", "keep-clue")
_LEFT_OUT = Event("GM", "{0} is left out: {1}", gm_only=True)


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
    numbers = [edit.value, edit.turns, *edit.adjustments.values()]
    if max(map(abs, numbers)) > LARGEST_NUMBER or not 0 <= edit.dice <= MOST_DICE or edit.turns < 0:
        raise Malformed(f"Numbers go from 0 to {LARGEST_NUMBER}, and a roll has at most {MOST_DICE} dice.")
    if edit.others and (edit.kind in _FOR_ONE or len(edit.others) >= MOST_COMBATANTS):
        raise Malformed(f"`{edit.kind}` cannot be done to so many at once.")
    for who in state.combatants():
        who.fogged &= who.hidden  # It may have been revealed in some other way.
    foes = _foes_in_sight(state)
    with passing_time(game, state, table):
        _Editing(game, state, table, edit, encounter).make()
        if state.scene and _foes_in_sight(state) > foes:
            begin_fight(state, table)
        if not state.outcome:
            game.editor.settle(state, table)


def end_the_gms_gifts(game: AnyGame, state: State) -> None:
    """Made-up conditions and temporary health end with the fight."""
    for who in state.combatants():
        if who.temporary:
            set_temporary(game, state, who, 0)
    lift_conditions(game, state)


def effect_names(game: AnyGame, state: State) -> list[str]:
    """Those that can be ended: the game's, and the made-up conditions in force."""
    return list(dict.fromkeys([*game.editor.effects(state), *(one.name for one in state.conditions)]))


def recruits_of(encounter: Encounter, edit: Edit, state: State) -> list[Recruit]:
    """Whom an `add` brings in."""
    member, seed = read_member(encounter, edit.side, edit.sheet), str(edit.luck)
    if edit.side == PARTY and member.unrolled():
        raise refuse("Only an enemy's number and health can be rolled. Give numbers.")
    if edit.side != PARTY and (edit.square or encounter.sheet.square_of(member)) in fog_of(state):
        member.hide_in_fog()
    return recruit(
        [(edit.side, one) for one in roll_health(roll_counts([member], seed), seed)], state.combatants()
    )


def _foes_in_sight(state: State) -> int:
    return sum(who.side != PARTY and who.present() for who in state.combatants())


class _Editing:
    """One method for each kind of edit. Those that can be made to several are given one of them at a time."""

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

    def make(self) -> None:
        kind = self.edit.kind
        if kind not in get_args(EditKind):
            raise Malformed(f"'{kind}' is not a kind of edit. They are {listed(list(get_args(EditKind)))}.")
        if kind in _FOR_ONE:
            getattr(self, kind.replace("-", "_"))()
        elif kind in ("set", "change") and not self.edit.who:
            self._make_to(None)
        elif kind == "check":
            self._call_on(self._people())
        else:
            people = self._people()
            if kind == "reveal":
                self.table.introduce([who for who in people if who.hidden])
            for who in people:
                self._make_to(who)

    def _make_to(self, who: Combatant | None) -> None:
        getattr(self, self.edit.kind.replace("-", "_"))(who)

    def _people(self) -> list[Combatant]:
        """Of several, those to whom a trial shows that it can be done."""
        found = (find_combatant(self.state, name) for name in (self.edit.who, *self.edit.others))
        people = list({who.id: who for who in found}.values())
        if len(people) == 1:
            return people
        trial = clone(self.state)
        table = QuickTable(trial, Random(0), Tactics(), Tactics())
        editing, refusals = _Editing(self.game, trial, table, self.edit, self.encounter), {}
        doubles = {who.id: who for who in trial.combatants()}
        for who in people:
            try:
                editing._make_to(doubles[who.id])
            except (Illegal, NotFound) as error:
                refusals[who.id] = error
        if len(refusals) == len(people):
            raise refusals[people[0].id]
        for who in (one for one in people if one.id in refusals):
            self.table.say(_LEFT_OUT, who, getattr(refusals[who.id], "reason", refusals[who.id]))
        return [who for who in people if who.id not in refusals]

    def _require_in_sight(self, who: Combatant) -> None:
        if who.hidden:
            raise refuse(f"{who.name} is hidden. Reveal it first.")

    def _level(self) -> int:
        if self.edit.value < 0:
            raise Malformed("That number cannot be negative.")
        return self.edit.value

    def _log(self, sentence: str, *facts: object, secret: bool = False) -> None:
        self.table.say(Event("GM", f"The GM {sentence}.", gm_only=secret), *facts)

    def _value(self, who: Combatant | None) -> Value:
        values = self.editor.keyed_values(self.state, who)
        return values[look_up(self.edit.name, values, "value called")]

    def _store(self, who: Combatant | None, value: Value, number: int) -> None:
        if not value.low <= number <= value.high:
            raise refuse(f"That can be {value.low} to {value.high}, not {number}.")
        what = "{1}" if who is None else "{0}'s {1}"
        sentence = (
            f"leaves {what} at {{2}}" if number == value.current else f"sets {what} from {{2}} to {{3}}"
        )
        self._log(sentence, who, value.label, value.current, number, secret=who is None or not who.public())
        value.store(number)

    def set(self, who: Combatant | None) -> None:
        self._store(who, self._value(who), self.edit.value)

    def change(self, who: Combatant | None) -> None:
        value = self._value(who)
        self._store(who, value, value.after(self.edit.value))

    def damage(self, who: Combatant) -> None:
        health = health_of(self.game, self.state, who)
        left = health.current - health.low + (who.temporary if self.editor.soaks else 0)
        unsoaked = soak(self.table, who, self._level())
        if unsoaked or not self.edit.value or not self.editor.soaks:
            self._change_health(who, -unsoaked if self.editor.soaks else -self.edit.value)
        if not who.hidden:
            self.editor.show_damage(who, min(self.edit.value, left))

    def heal(self, who: Combatant) -> None:
        self._change_health(who, self._level())

    def _change_health(self, who: Combatant, by: int) -> None:
        health = health_of(self.game, self.state, who)
        self._store(who, health, health.after(by))
        count_change(who, health, health.after(by) - health.current)

    def temporary(self, who: Combatant) -> None:
        set_temporary(self.game, self.state, who, self._level())
        self._log("sets {0}'s temporary health to {1}", who, who.temporary, secret=not who.public())

    def rename(self) -> None:
        who, name = self._who(), tidy_name(self.edit.name)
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
        newcomers = recruits_of(encounter, self.edit, self.state)
        if len(self.state.combatants()) + len(newcomers) > MOST_COMBATANTS:
            raise refuse(f"A fight has at most {MOST_COMBATANTS} combatants.")
        for index, newcomer in enumerate(newcomers):
            who = self.editor.add(self.state, encounter.sheet, newcomer)
            if not who.hidden:
                who.entrance = UNSEEN
                introduce(self.state, self.table, who, len(newcomers) > 1)
            self._log("adds {0} to the {1}", who, side)
            if not who.hidden:
                self.editor.enter(self.state, self.table, who)
            if self.edit.square is not None and (who.fogged or not index):
                fog.place(self.game, self.state, self.table, who.id, self.edit.square)

    def remove(self, who: Combatant) -> None:
        self._log("removes {0}", who)
        who.removed = True
        if not who.hidden:
            self.editor.leave(self.state, self.table, who)

    def hide(self, who: Combatant) -> None:
        self._require_in_sight(who)
        self._log("takes {0} out of sight", who)
        note_entrances(self.state)
        who.hidden, who.arrives = True, 0
        self.editor.leave(self.state, self.table, who)

    def reveal(self, who: Combatant) -> None:
        if not who.hidden:
            raise refuse(f"{who.name} is not hidden.")
        appear(self.editor, self.state, self.table, who)

    def show_numbers(self, who: Combatant) -> None:
        who.revealed = True
        self._log("shows the players {0}'s numbers", who)

    def hide_numbers(self, who: Combatant) -> None:
        who.revealed = False
        self._log("hides {0}'s numbers", who)

    def show_health(self, who: Combatant) -> None:
        health_of(self.game, self.state, who)
        who.health_in_words = True
        self._log("shows the players how hurt {0} is", who)

    def hide_health(self, who: Combatant) -> None:
        who.health_in_words = False
        self._log("no longer shows how hurt {0} is", who)

    def move(self) -> None:
        square = self.edit.square
        if square is None:
            who = self._who()
            self.editor.line_up(self.state, who, self._level(), tidy_text(self.edit.name)[:LONGEST_NAME])
            self._log("moves {0} to place {1} in line", who, self.edit.value)
            return
        thing = self._thing()
        mover = self._who() if thing is None else thing
        fog.place(self.game, self.state, self.table, mover.id, square)
        # Only the game knows whether players can see a thing.
        self._log("moves {0} to {1}", thing.name if thing else mover, square_name(square), secret=bool(thing))

    def _thing(self) -> Token | None:
        return next((one for one in self.game.view(self.state, GM).things() if one.id == self.edit.who), None)

    def portrait(self, who: Combatant) -> None:
        who.portrait = scenery.checked_picture(self.edit.name)

    def picture(self) -> None:
        scenery.hang(self.state, self.edit.name, self.edit.frame)

    def fog(self) -> None:
        fog.paint(self.game, self.state, self.table, self.edit.name, covers=True)

    def unfog(self) -> None:
        fog.paint(self.game, self.state, self.table, self.edit.name, covers=False)

    def extra_turn(self, who: Combatant) -> None:
        self._require_in_sight(who)
        if not who.standing() or self.state.scene:
            raise refuse("A scene has no turns." if self.state.scene else f"{who.name} is out of the fight.")
        self._log("gives {0} an extra turn", who)
        self.editor.grant_turn(self.state, self.table, who)

    def apply(self, who: Combatant) -> None:
        name = look_up(self.edit.name, self.editor.effects(self.state), "effect called")
        self._log("applies {1} to {0}", who, name)
        self.editor.apply_effect(self.state, self.table, who, name, self._level(), self.edit.turns)

    def condition(self, who: Combatant) -> None:
        edit, name = self.edit, tidy_name(self.edit.name)
        if known := meant(name, self.editor.effects(self.state)):
            raise refuse(f"{known[0]} is one of this game's effects. Apply that, or choose another name.")
        if edit.turns and edit.until_turn:
            raise Malformed("A condition lasts for some turns or until one begins, but not both.")
        followed = find_combatant(self.state, edit.follows) if edit.follows else who
        wished = Condition(capital(name), "", followed.lasting_id(), edit.turns, edit.until_turn)
        begun = begin_condition(self.game, self.state, who, wished, edit.adjustments)
        terms = ", ".join(terms_of(self.state, begun, SPECTATOR))
        self._log("applies {1} to {0}[[{2}]]", who, begun.name, terms and f" ({terms})")

    def end_effect(self, who: Combatant) -> None:
        name = look_up(self.edit.name, effect_names(self.game, self.state), "effect called")
        self._log("ends {1} on {0}", who, name)
        if condition := condition_called(self.state, who, name):
            end_condition(self.game, self.state, condition)
        elif name in self.editor.effects(self.state):
            self.editor.end_effect(self.state, self.table, who, name)
        else:
            raise refuse(f"{who.name} is not under that effect.")

    def _check_name(self) -> str:
        return look_up(self.edit.name, self.editor.checks(self.state), "check called")

    def _call_on(self, people: list[Combatant]) -> None:
        self._log("calls on {0} for a check of {1}", people, self._check_name())
        all_at_once(self.table, people, self.check)

    def check(self, who: Combatant) -> None:
        self._require_in_sight(who)
        name = self._check_name()
        if self.state.scene and not self.edit.dice:
            roll_check(self.game, self.state, self.table, who, name, self._level())
        else:
            self.editor.call_check(self.state, self.table, who, name, self._level(), self.edit.dice)

    def _clue(self) -> tuple[str, bool]:
        """Its words, and whether it is found."""
        board, text = self.game.view(self.state, GM).clues, tidy_text(self.edit.name)
        if board is None:
            raise refuse(f"{self.game.title} has no clues. A note can tell the players anything.")
        if not text:
            raise Malformed("A clue needs some words.")
        return text, any(one.found and identity(one.text) == identity(text) for one in board.cards)

    def clue(self) -> None:
        text, is_found = self._clue()
        if is_found:
            raise refuse("That clue is on the board already.")
        self.editor.give_clue(self.state, self.table, text)

    def keep_clue(self) -> None:
        (text, is_found), keep = self._clue(), bool(self.edit.value)
        if not is_found:
            raise refuse("That clue has not been found.")
        self._log("{0} a clue for later: {1}", "keeps" if keep else "will not keep", text, secret=True)
        self.editor.keep_clue(self.state, text, keep)

    def end(self) -> None:
        if self.state.scene:
            end_scene(self.state, self.table)
            return
        known = outcomes(self.game, self.state)
        self.state.outcome = look_up(self.edit.name or DRAW, known, "outcome called")
        self._log("ends the fight. {0}", outcome_in_words(self.state.outcome))
