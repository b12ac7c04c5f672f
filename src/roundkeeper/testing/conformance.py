"""The suite that every game passes: random fights with edits, real dice, undo and reloading mixed in."""

import json
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import Any

from roundkeeper.analysis.simulation import Scenario
from roundkeeper.analysis.simulation.scenario import Pilot
from roundkeeper.bots.quick_table import QuickTable
from roundkeeper.bots.tactics import RandomTactics, Tactics, pick, random_details
from roundkeeper.engine.arrivals import play_step, schedule_the_hidden
from roundkeeper.engine.errors import Malformed, RoundkeeperError, require
from roundkeeper.engine.moves import Move
from roundkeeper.engine.mustering import mustered
from roundkeeper.engine.questions import Question, Topic
from roundkeeper.engine.scenes import ANY_TIME
from roundkeeper.engine.state import Combatant, State
from roundkeeper.engine.table import Table
from roundkeeper.engine.views import GM, SPECTATOR, LineBoard, View, Viewer
from roundkeeper.fight import Fight, export_fight, import_fight
from roundkeeper.files import Encounter, encounter_from_data
from roundkeeper.live.controls import ASK, EVERYONE, MANUAL, Control
from roundkeeper.live.entrances import introduce_together
from roundkeeper.live.prompts import OpenQuestion
from roundkeeper.live.records import Edit, Reply
from roundkeeper.live.snapshot import Snapshot
from roundkeeper.service.library import Library
from roundkeeper.service.sequels import GoOn
from roundkeeper.service.service import THE_GM, Service
from roundkeeper.service.starting import OpenSimulated
from roundkeeper.store.database import Database
from roundkeeper.testing.random_edits import random_edit

_MOST_STEPS = 200_000


def check_conformance(encounter: Encounter, *, fights: int = 3, answers: int = 60, seed: int = 0) -> None:
    """Play seeded fights, and raise `BrokenInvariant` at the first promise that the game breaks.

    In each of the `fights`, people give up to `answers` random answers, and then the fight is ended.
    They give as many in one scene, which may become a fight and then go on.
    """
    game = encounter.game
    again = encounter_from_data(json.loads(json.dumps(encounter.sheet.as_written())))
    require(game.start(again.sheet) == game.start(encounter.sheet), "an encounter survives being stored")
    encounter = replace(encounter, sheet=mustered(encounter.sheet, str(seed)))
    listed = {rule for edition in game.editions or [game.edition()] for rule in game.rules_of(edition.name)}
    require(all(topic.rule in listed for topic in game.topics), "every topic cites a listed rule")
    _check_simulation_matches_play(encounter, seed)
    for number in range(fights):
        try:
            check_bot_fight(encounter, Random(f"{seed}/{number}"), RandomTactics())
            with Database() as database:
                _RandomTable(encounter, database, Random(f"{seed}/{number}")).play(answers)
        except Exception as error:
            error.add_note(f"In conformance fight {number} of seed {seed}, of '{encounter.sheet.title}'.")
            raise
    try:
        _check_scene(encounter, Random(f"{seed}/scene"), answers)
    except Exception as error:
        error.add_note(f"In the conformance scene of seed {seed}, of '{encounter.sheet.title}'.")
        raise


def _check_scene(encounter: Encounter, generator: Random, answers: int) -> None:
    scene = encounter_from_data(encounter.sheet.as_written() | {"scene": True})
    with Database() as database:
        table = _RandomTable(scene, database, generator)
        require(not table.fight.view().order, "a scene has no order of turns")
        table.play(answers, in_scene=answers * 2 // 3)
        with suppress(Malformed):  # Nobody may be left to go on.
            table.fight = Fight(database, Service(database).execute(THE_GM.at(table.fight.id), GoOn()))
            table.steps_checked = 0
            require(table.fight.state().scene, "a scene goes on after its fight")
            table.play(answers // 6, in_scene=answers)


class _Introducing(Table):
    """The quick table, but those who appear are named as in live play, so that the states can be compared."""

    def __init__(self, state: State, quick: QuickTable) -> None:
        super().__init__(False)
        self._state, self._quick = state, quick

    def roll(self, who: Combatant | None, count: int, sides: int, why: Topic) -> list[int]:
        return self._quick.roll(who, count, sides, why)

    def die(self, who: Combatant | None, sides: int, why: Topic) -> int:
        return self._quick.die(who, sides, why)

    def ask(self, question: Question) -> Move:
        return self._quick.ask(question)

    def introduce(self, people: list[Combatant]) -> None:
        introduce_together(self._state, self, people)


def check_bot_fight(encounter: Encounter, generator: Random, tactics: Tactics) -> State:
    """Have bots play to the end on the quick table, with the invariants checked at every step."""
    game = encounter.game
    state: State = game.start(encounter.sheet)
    schedule_the_hidden(state)
    table = _Introducing(state, QuickTable(state, generator, tactics, tactics))
    for _ in range(_MOST_STEPS):
        game.check_invariants(state)
        if state.outcome:
            break
        play_step(game, state, table)
    require(bool(state.outcome), "a fight ends")
    return state


def _check_simulation_matches_play(encounter: Encounter, seed: int) -> None:
    styles = tuple(Random(seed).choices(list(encounter.game.styles), k=2)) if encounter.game.styles else ()
    scenario = replace(Scenario.of(encounter, seed=seed), pilot=Pilot(styles))
    simulated = check_bot_fight(encounter, scenario.generator(1), scenario.tactics()[0])
    with Database() as database:
        fight = Fight(database, Service(database).execute(THE_GM, OpenSimulated(scenario, 1)))
        require(fight.finished, "bots need no person")
        before_aftermath = fight.state(_stored(fight).steps - 1)
        require(before_aftermath == simulated, "a simulation and live play run the same rules")
        _check_log(fight)


def _check_log(fight: Fight) -> None:
    rules = fight.game.rules_in(fight.state())
    for line in fight.log():
        require(line.rule in rules, f"'{line.text}' cites a listed rule, not '{line.rule}'")
        require("[[" not in line.text and "None" not in line.text.split(), f"'{line.text}' is filled in")


def _stored(fight: Fight) -> Snapshot:
    return Library(fight.database).fight(fight.id)


def _looks(fight: Fight) -> Any:
    questions = [(one.who, one.prompt, [option.label for option in one.options]) for one in fight.questions()]
    return fight.state(), fight.view(), fight.log(), questions


class _RandomTable:
    """People who answer at random, and a GM who meddles."""

    def __init__(self, encounter: Encounter, database: Database, generator: Random) -> None:
        self.generator = generator
        self.game = encounter.game
        orders = {topic.key: ASK for topic in self.game.topics if generator.random() < 0.5}
        controls = {EVERYONE: Control(orders=orders)}
        for who in self.game.start(encounter.sheet).combatants():
            controls[who.id] = pick([Control(), Control(dice=MANUAL), Control(bot="default")], generator)
        self.fight = Fight.start(encounter, database, seed=generator.getrandbits(32), controls=controls)
        self.steps_checked = 0
        self.lingers = False

    def play(self, answers: int, in_scene: int = 0) -> None:
        """For the first `in_scene` answers the GM does not choose to leave a scene."""
        for count in range(answers):
            self.lingers = count < in_scene
            if not self.fight.finished:
                self._take_one_turn()
        if not self.fight.outcome:
            self.fight.edit(Edit("end"), "now")
        self.fight.control(EVERYONE, Control(bot="default"))
        require(self.fight.finished, "the GM can end a fight")
        self._check_position()
        _check_log(self.fight)
        copy = import_fight(self.fight.database, export_fight(self.fight))
        require(_looks(copy) == _looks(self.fight), "an export carries the whole fight")

    def _take_one_turn(self) -> None:
        fight, before = self.fight, _looks(self.fight)
        moments = _stored(fight).header.cursor
        if self.generator.random() < 0.15:
            self._meddle()
        else:
            question = pick(fight.questions(), self.generator)
            fight.answer(question.id, self._reply(question))
        after = _looks(fight)
        if _stored(fight).header.cursor == moments:
            require(after == before, "a refused edit changes nothing")
        elif self.generator.random() < 0.2:
            fight.undo()
            require(_looks(fight) == before, "undo is exact")
            fight.redo()
            require(_looks(fight) == after, "redo is exact")
        self._check_position()
        self.fight = Fight(fight.database, fight.id)
        require(_looks(self.fight) == after, "saving and reloading changes nothing")

    def _meddle(self) -> None:
        question = self.fight.questions()[0]
        if question.terms and self.generator.random() < 0.5:
            term = pick(question.terms, self.generator)
            nearby = min(term.high, max(term.low, term.value + pick([-1, 1], self.generator)))
            self.fight.change_roll(question.id, {term.name: nearby})
            return
        try:
            self.fight.edit(random_edit(self.fight, self.generator), pick(["now", "after"], self.generator))
        except RoundkeeperError:
            return

    def _reply(self, question: OpenQuestion) -> Reply:
        generator = self.generator
        if question.count and question.results and generator.random() < 0.3:
            return Reply(dice=pick(question.results, generator))
        if question.count:
            faces = [generator.randint(1, question.sides) for _ in range(question.count)]
            return Reply(dice=" ".join(map(str, faces)))
        stays = self.lingers and question.topic == ANY_TIME.key
        if generator.random() < 0.4 and not stays:
            return Reply()
        available = [one for one in question.options if not (one.refusal or (stays and one.kind == "Scene"))]
        return replace(Reply.of(random_details(pick(available, generator), generator)), text="a bold idea")

    def _check_position(self) -> None:
        fight = _stored(self.fight)
        for step in range(self.steps_checked + 1, fight.steps + 1):
            self.game.check_invariants(fight.state(step))
        self.steps_checked = fight.steps
        require(fight.finished != bool(fight.questions()), "an unfinished fight waits for somebody")
        for question in fight.questions():
            self._check_question(question)
        for viewer in (GM, SPECTATOR):
            self._check_view(fight.view(viewer, fight.steps), viewer)

    def _check_question(self, question: OpenQuestion) -> None:
        keys = [(option.action, option.target) for option in question.options]
        require(len(set(keys)) == len(keys), f"the options of '{question.prompt}' have keys of their own")
        rules = {question.rule, *(option.rule for option in question.options)}
        rules |= {option.refusal.rule for option in question.options if option.refusal}
        rules -= self.game.rules_in(self.fight.state()).keys()
        require(not rules, f"'{question.prompt}' cites only listed rules, not {rules}")
        hidden = {who.id for who in self.fight.state().combatants() if not who.present()}
        if question.who and question.turn:
            require(not hidden & {option.target for option in question.options}, "the absent are no targets")
            require(question.who not in hidden, "the absent take no turns")

    def _check_view(self, view: View, viewer: Viewer) -> None:
        everyone = {who.id: who for who in self.fight.state().combatants()}
        seen = {who.id for who in everyone.values() if viewer.sees(who)}
        require({card.id for card in view.cards} == seen, "a view has a card for each combatant in sight")
        clues = view.clues.cards if view.clues else []
        require(viewer.gm or all(clue.found for clue in clues), "players see only the clues that are found")
        named = {place.id for place in view.order}
        if isinstance(view.board, LineBoard):
            named |= {member for line in view.board.lines for member in line.members}
        elif view.board is not None:
            named |= {token.id for token in view.board.tokens if token.kind == "combatant"}
        require(named <= seen, "the board and the order name nobody out of sight")
