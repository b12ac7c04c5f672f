"""A step of a scene, in any game: whoever answers first acts."""

from collections import deque
from collections.abc import Callable
from functools import lru_cache

from roundkeeper.engine.by_name import ids_for
from roundkeeper.engine.editor import appear
from roundkeeper.engine.events import Event
from roundkeeper.engine.game import AnyGame
from roundkeeper.engine.moves import Move, Refusal
from roundkeeper.engine.options import Destinations, Option
from roundkeeper.engine.questions import Choice, Question
from roundkeeper.engine.scenes import ANY_TIME, CALLING, PROPOSAL
from roundkeeper.engine.squares import Square, crowding, square_name
from roundkeeper.engine.state import OVER, PARTY, Combatant, State
from roundkeeper.engine.table import Table
from roundkeeper.engine.views import SPECTATOR, SquareBoard
from roundkeeper.engine.words import listed

EVERYONE = "@party"
SEVERAL = "@several"
CALL = "check-"
"""Begins the action with which the GM calls for a check."""
_TRY = "try"
_HELP = "help"
_GO = "go-to"
_SAY = "describe"
_FIGHT = "fight"
_AMBUSH = "ambush"
_END = "end-scene"
_FARTHEST = 20
"""In steps. It keeps the choice of squares small on a large map."""

_SAYS = Event("GM", "{0}: {1}")
_GOES = Event("GM", "{0} goes to {1}.")
_PROPOSES = Event("GM", "{0} asks to try {1}.")
_DECLINED = Event("GM", "The GM calls for no check.")
_CALLS = Event("GM", "The GM calls on {0} for a check of {1}.")
_BEGINS = Event("GM", "A fight begins.", heading=True)
_ENDS = Event("GM", "The scene ends.", heading=True)


def play_scene(game: AnyGame, state: State, table: Table) -> None:
    actors = [who for who in state.combatants() if who.side == PARTY and who.standing()]
    question, move = table.first_to_answer([_Act(game, state, who) for who in (None, *actors)])
    who = question.who
    if move.action == _SAY:
        if move.text:
            table.say(_SAYS, who or "The GM", move.text)
    elif who is None and move.action.startswith(CALL):
        name, called = _calls_for(*game.editor.checks(state))[move.action], _called(game, state, move.target)
        called = _picked(_called(game, state, EVERYONE), table, name) if move.target == SEVERAL else called
        table.say(_CALLS if called else _DECLINED, called, name)
        all_at_once(table, called, lambda one: roll_check(game, state, table, one, name, move.amount))
    elif who is None and move.action in (_FIGHT, _AMBUSH, _END):
        _close(game, state, table, move.action)
    elif who is not None and move.action in (_TRY, _HELP, _GO):
        _character_acts(game, state, table, who, question.option(move.action, move.target), move)
    else:
        game.scenes.act(state, table, who, move)
    if not state.outcome:
        game.editor.settle(state, table)


def begin_fight(state: State, table: Table) -> None:
    state.scene = False
    for who in state.combatants():
        who.helping = ""
    table.say(_BEGINS)


def end_scene(state: State, table: Table) -> None:
    state.outcome = OVER
    table.say(_ENDS)


@lru_cache(maxsize=32)
def _calls_for(*checks: str) -> dict[str, str]:
    """Each check's name, by the action that calls for it. Odds ask for this on every path."""
    return {CALL + key: name for name, key in ids_for(checks).items()}


def _called(game: AnyGame, state: State, target: str) -> list[Combatant]:
    party = [who for who in state.combatants() if who.side == PARTY and game.scenes.can_check(state, who)]
    return [who for who in party if target in (EVERYONE, who.id)]


def all_at_once(table: Table, people: list[Combatant], check: Callable[[Combatant], None]) -> None:
    """Those with real dice are asked together. A check may change its roller, whom no other reads."""
    if len(people) == 1:
        check(people[0])
    else:
        table.each(people, check)


def _picked(able: list[Combatant], table: Table, name: str) -> list[Combatant]:
    """The GM names them one by one."""
    picked: list[Combatant] = []
    while left := {who.id: who for who in able if who not in picked}:
        names = listed(who.name for who in picked)
        done = Option("roll", f"Roll for {names}" if picked else "No check", "GM", aliases=["roll", "done"])
        options = [Option(f"call-{key}", who.name, "GM") for key, who in left.items()]
        move = table.ask(
            Choice(None, CALLING, f"Who {'else ' * bool(picked)}tries {name}?", [done, *options])
        )
        if move.action == done.action:
            break
        picked.append(left[move.action.removeprefix("call-")])
    return picked


def roll_check(game: AnyGame, state: State, table: Table, who: Combatant, name: str, target: int) -> None:
    helpers = [one for one in state.combatants() if one.helping == who.id and one.standing()]
    for helper in helpers:
        helper.helping = ""
    game.scenes.check(game.editor, state, table, who, name, target, helpers)


def _close(game: AnyGame, state: State, table: Table, action: str) -> None:
    if action == _END:
        end_scene(state, table)
        return
    begin_fight(state, table)
    appearing = _lurking(state) if action == _AMBUSH else []
    table.introduce(appearing)
    for who in appearing:
        who.arrives = 0
        appear(game.editor, state, table, who)


def _lurking(state: State) -> list[Combatant]:
    """Those who are due in a later round keep to it, and those under fog stay there."""
    hidden = [who for who in state.combatants() if who.side != PARTY and who.hidden and not who.removed]
    hidden = [who for who in hidden if not who.fogged]
    return [who for who in hidden if who.arrives <= 1] or hidden


def _character_acts(
    game: AnyGame, state: State, table: Table, who: Combatant, option: Option, move: Move
) -> None:
    if move.action == _GO:
        game.editor.place(state, who.id, move.square)
        table.say(_GOES, who, square_name(move.square))
    elif move.action == _HELP:
        who.helping = move.target
        table.say(Event(option.rule, "{0} will help with {1}'s next check."), who, option.target_label)
    else:
        name = option.target_label
        table.say(_PROPOSES, who, name)
        allow = Option("allow", "Roll it", "GM", aliases=["yes", "allow"], amount=game.scenes.difficulty)
        options = [allow, Option("refuse", "No check", "GM", aliases=["no", "refuse"])]
        ruling = table.ask(Choice(None, PROPOSAL, f"{who.name} asks to try {name}.", options))
        if ruling.action == "allow":
            roll_check(game, state, table, who, name, ruling.amount)
        else:
            table.say(_DECLINED)


class _Act(Question):
    def __init__(self, game: AnyGame, state: State, who: Combatant | None) -> None:
        super().__init__(who, ANY_TIME)
        self._game, self._state = game, state

    def prompt(self) -> str:
        return "What happens?" if self.who is None else f"What does {self.who.name} do?"

    def options(self) -> list[Option]:
        own = self._game.scenes.options(self._state, self.who)
        say = Option(_SAY, "Describe", "GM", kind="Other", text_prompt="What do you say or do?")
        if self.who is None:
            return [*self._calls(), *own, say, *self._endings()]
        return [*self._attempts(self.who), *own, *self._ways(self.who), say]

    def suggest(self) -> Move:
        """A bot has no use for a scene: as the GM it gets on with the fight, and as a character it waits."""
        endings = self._endings() if self.who is None else []
        return next((option.move() for option in endings if option.refusal is None), Move(_SAY))

    def _calls(self) -> list[Option]:
        game, called = self._game, _called(self._game, self._state, EVERYONE)
        targets = {who.id: who.name for who in called} | ({EVERYONE: "Everyone"} if called[1:] else {})
        targets |= {SEVERAL: "Several"} if called[2:] else {}
        return [
            Option(call, name, "GM", key, label, "Check", amount=game.scenes.difficulty)
            for call, name in _calls_for(*game.editor.checks(self._state)).items()
            for key, label in targets.items()
        ]

    def _endings(self) -> list[Option]:
        lurking = listed(who.name for who in _lurking(self._state))
        ambush = Option(_AMBUSH, "Enemies appear", "GM", kind="Scene", note=lurking, aliases=["ambush"])
        fight = Option(_FIGHT, "Begin the fight", "GM", kind="Scene", aliases=["fight"])
        if not self._game.scenes.has_a_fight(self._state):
            fight.refusal = Refusal("GM", "Nobody is there to fight. Add or reveal an enemy.")
        return [*([ambush] if lurking else []), fight, Option(_END, "End the scene", "GM", kind="Scene")]

    def _attempts(self, who: Combatant) -> list[Option]:
        game, state = self._game, self._state
        if not game.scenes.can_check(state, who):
            return []
        tries = [
            Option(_TRY, "Try a check", "GM", call, name, "Check", aliases=["try"])
            for call, name in _calls_for(*game.editor.checks(state)).items()
        ]
        others = [one for one in _called(game, state, EVERYONE) if one is not who and one.id != who.helping]
        rule = game.scenes.help_rule
        return tries + [Option(_HELP, "Help", rule, one.id, one.name, "Check") for one in others if rule]

    def _ways(self, who: Combatant) -> list[Option]:
        board = self._game.view(self._state, SPECTATOR).board if self._game.scenes.free_movement else None
        squares = _within_a_stroll(board, who) if isinstance(board, SquareBoard) else []
        ways = Destinations(squares, "GM", "That square is taken, walled off or too far for one go.")
        return [Option(_GO, "Walk", "GM", kind="Move", cost="free", destinations=ways)] if squares else []


def _within_a_stroll(board: SquareBoard, who: Combatant) -> list[Square]:
    others = [token for token in board.tokens if token.kind == "combatant" and token.id != who.id]
    taken = set(crowding([square for token in others for square in token.squares()], who.span))
    walls = set(crowding(board.walls, who.span))
    width = board.width - who.span
    height = board.height - who.span
    steps = {token.at: 0 for token in board.tokens if token.id == who.id}
    edge = deque(steps)
    while edge:
        x, y = here = edge.popleft()
        for there in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)) if steps[here] < _FARTHEST else ():
            is_floor = 0 <= there[0] <= width and 0 <= there[1] <= height and there not in walls
            if is_floor and there not in steps:
                steps[there] = steps[here] + 1
                edge.append(there)
    return [square for square in steps if steps[square] and square not in taken]
