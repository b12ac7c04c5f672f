"""Drives the commands at random, as a GM, two players and a spectator, in two worlds that differ in secrets.

Nothing acknowledged is lost, nothing applies twice, and players get the same bytes in both.
"""

import tempfile
from itertools import count
from pathlib import Path
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from roundkeeper import Control, Database, Edit, Forbidden, Reply, RoundkeeperError
from roundkeeper.bots.tactics import random_details
from roundkeeper.live.actor import Actor, Role
from roundkeeper.live.commands.answers import GiveAnswer
from roundkeeper.live.commands.free_rolls import FreeRoll
from roundkeeper.live.commands.history import Redo, Undo, moment_name
from roundkeeper.live.commands.pace import Go, QueueTurn, SetPace
from roundkeeper.live.commands.rulings import AddNote, MakeEdit
from roundkeeper.service.conversation import Conversation
from roundkeeper.service.deadlines import settle_deadlines
from roundkeeper.service.library import Library
from roundkeeper.service.posts.status import post_status
from roundkeeper.service.service import THE_GM, Service
from roundkeeper.service.starting import Start
from roundkeeper.text.menu import available
from roundkeeper.web.api.state import state_and_log
from roundkeeper.web.encoding import to_json
from roundkeeper.web.table.screen import Painter
from roundkeeper.web.table.tableau import assembled
from tests.art import with_a_fogged_room
from tests.live.fights import GAMES, snapshot, written
from tests.live.test_secrets import STURDIEST

FIGHT = "1"
GM = THE_GM.at(FIGHT)
WATCHER = Actor(Role.SPECTATOR, FIGHT, seat="watcher")
HOUR = 3600
SECRET_LINES = [
    "secret roll 3d6 # a trap",
    "gm damage lurkers 1 now",
    "temp lurkers 7 after",
    "apply hexed to lurkers for 1 turn now",
    "show health lurkers now",
]
OPEN_LINES = [
    "roll 2d8! # weather",
    "gm damage enemies 1 now",
    "gm heal all 1 after",
    "temp all 2 now",
    "show health enemies now",
    "apply hallowed to all for 1 turn now",
    "clear hallowed on all now",
]
players, picks = st.integers(0, 1), st.integers(0, 999)


class World:
    def __init__(self, path, encounter, dice):
        self.path, self.service = path, Service(Database(path))
        controls = {"@enemies": Control(bot="default"), "@party": Control(dice=dice)}
        self.service.execute(THE_GM, Start(encounter, seed=1, controls=controls))
        self.service.play_out(FIGHT)
        self.acknowledged, self.notes = [], 0

    @property
    def fight(self):
        return self.service.read.fight(FIGHT)

    def do(self, actor, command):
        """Gives the refusal, if it is one."""
        before, key = self.fight, f"key {len(self.acknowledged)}"
        try:
            result = self.service.execute(actor, command, key)
        except RoundkeeperError as refusal:
            assert self.fight.revision == before.revision
            return repr(refusal)
        if self.fight.revision != before.revision:
            self.acknowledged.append((actor, command, key, result))
        self.notes += isinstance(command, AddNote)
        self.service.play_out(FIGHT)
        return None

    def say(self, actor, line):
        try:
            list(Conversation(self.service, actor).obey(line))
        except RoundkeeperError as refusal:
            return type(refusal)
        return None

    def reopen(self):
        before = snapshot(self.fight), self.fight.header
        self.service.database.close()
        self.service = Service(Database(self.path))
        assert (snapshot(self.fight), self.fight.header) == before

    def public_redos(self):
        fight = self.fight
        return sum(
            not fight.past.moment(at + 1).secret for at in range(fight.header.cursor, fight.header.last)
        )

    def sent_to(self, actor):
        fight, viewer, database = self.fight, actor.viewer, self.service.database
        page = assembled(Painter(Library(database)).parts(fight, viewer))
        sent = to_json([state_and_log(fight, viewer), post_status(database, fight, viewer)])
        return f"{sent}{page}".split(",")


class Table(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.now, self.numbers, self.worlds = 1e9, count(), []
        self.folder = tempfile.TemporaryDirectory()
        self.clocks = [
            patch(f"roundkeeper.service.{name}.time", lambda: self.now) for name in ("service", "deadlines")
        ]
        for clock in self.clocks:
            clock.start()

    def teardown(self):
        for clock in self.clocks:
            clock.stop()
        for world in self.worlds:
            world.service.database.close()
        self.folder.cleanup()

    @initialize(game=st.sampled_from(GAMES), dice=st.sampled_from(["auto", "manual"]))
    def sit_down(self, game, dice):
        # Once all the enemies in sight had fallen, players could tell that the fight goes on.
        enemies = [enemy | STURDIEST[game] for enemy in written(game)["enemies"]]
        lurker = enemies[0] | {"name": "Lurker", "count": 1, "hidden": True}
        copies = enemies[0] | {"count": 3, "hidden": True}
        self.newcomer = enemies[0] | {"count": 1}
        plain = written(game) | {"enemies": enemies}
        secret = plain | {"enemies": [*enemies, lurker, copies], "notes": "It is a trap."}
        if "map" in plain:
            plain, secret = (with_a_fogged_room(one, one is secret) for one in (plain, secret))
        self.plain, self.secretive = self.worlds = [
            World(Path(self.folder.name, name), data, dice) for name, data in (("a", plain), ("b", secret))
        ]
        party = [card.id for card in self.plain.fight.view().cards if card.side == "party"]
        self.players = [Actor(Role.PLAYER, FIGHT, holds=tuple(party[at::2]), seat=str(at)) for at in (0, 1)]

    def in_both(self, actor, command):
        assert self.plain.do(actor, command) == self.secretive.do(actor, command)

    @rule(player=players, pick=picks, times=st.integers(1, 3))
    def a_player_answers(self, player, pick, times):
        for _ in range(times):
            for question in self.plain.fight.questions(self.players[player].viewer)[:1]:
                options = [one for one in available(question.options) if not one.text_prompt]
                move = options and random_details(options[pick % len(options)], Random(pick))
                self.in_both(
                    self.players[player], GiveAnswer(question.id, Reply.of(move) if move else Reply())
                )

    @rule(times=st.integers(1, 5))
    def the_gm_answers(self, times):
        for _ in range(times):
            for question in self.plain.fight.questions()[:1]:
                self.in_both(GM, GiveAnswer(question.id))

    @rule(player=players, when=st.sampled_from(["now", "after"]))
    def the_gm_edits(self, player, when):
        edit = Edit("rename", self.players[player].holds[0], f"Hero {next(self.numbers)}x")
        self.in_both(GM, MakeEdit(edit, when))

    @rule(when=st.sampled_from(["now", "after"]), undone=st.booleans())
    def the_gm_edits_in_secret(self, when, undone):
        edit = MakeEdit(Edit("rename", "lurker", f"Lurker {next(self.numbers)}x"), when)
        if self.secretive.do(GM, edit) is None and undone:
            assert self.secretive.do(GM, Undo()) is None

    @rule(when=st.sampled_from(["now", "after"]))
    def the_gm_adds_a_copy(self, when):
        self.in_both(GM, MakeEdit(Edit("add", sheet=self.newcomer), when))

    @rule(line=st.sampled_from(SECRET_LINES))
    def the_gm_types_in_secret(self, line):
        self.secretive.say(GM, line)

    @rule(line=st.sampled_from(OPEN_LINES))
    def the_gm_types(self, line):
        assert self.plain.say(GM, line) == self.secretive.say(GM, line)

    @rule(player=players)
    def a_player_rolls_freely(self, player):
        assert self.secretive.do(self.players[player], FreeRoll("d20", secret=True)) is None
        self.in_both(self.players[player], FreeRoll("4d6kh3", "for luck"))

    @precondition(lambda self: self.plain.fight.state().scenery)
    @rule(kind=st.sampled_from(["fog", "unfog"]), area=st.sampled_from(["A1-B2", "C1-F8", "H2"]))
    def the_gm_paints_fog(self, kind, area):
        self.in_both(GM, MakeEdit(Edit(kind, name=area), "now"))

    @precondition(lambda self: self.plain.fight.state().scenery)
    @rule(pick=picks)
    def the_gm_moves_someone_under_the_fog(self, pick):
        corner = self.plain.fight.view().board.width - 1, pick % 2
        self.secretive.do(GM, MakeEdit(Edit("move", "sleeper", square=corner), "now"))

    @rule(pick=picks)
    def the_gm_gives_the_hidden_a_portrait(self, pick):
        self.secretive.do(GM, MakeEdit(Edit("portrait", "lurker", f"picture:{pick:032}"), "now"))

    @rule()
    def the_gm_takes_notes(self):
        self.secretive.do(GM, AddNote("Counted: a secret."))
        self.in_both(GM, AddNote("Counted: for all.", public=True))

    @rule(times=st.integers(1, 2))
    def the_gm_undoes(self, times):
        for _ in range(times):
            for world in self.worlds:
                while world.fight.moment.secret:
                    assert world.do(GM, Undo()) is None
            self.in_both(GM, Undo())

    @precondition(lambda self: self.plain.public_redos() == self.secretive.public_redos() > 0)
    @rule()
    def the_gm_redoes(self):
        for world in self.worlds:
            wanted = world.public_redos() - 1
            while world.public_redos() > wanted:
                assert world.do(GM, Redo(moment_name(world.fight, GM.viewer))) is None

    @rule(player=players)
    def a_player_takes_back(self, player):
        actor = self.players[player]
        self.in_both(actor, Undo(moment_name(self.plain.fight, actor.viewer)))

    @rule()
    def play_goes_on(self):
        self.in_both(GM, Go())

    @rule(player=players)
    def a_player_queues_a_turn(self, player):
        actor = self.players[player]
        self.in_both(actor, QueueTurn(actor.holds[0], [Reply("end")], otherwise="bot"))

    @rule(hours=st.sampled_from([0.5, 1, 30]))
    def time_passes(self, hours):
        if not self.plain.fight.header.deadline:
            self.in_both(GM, SetPace(deadline=HOUR))
        self.now += hours * HOUR
        for world in self.worlds:
            settle_deadlines(world.service, pytest.fail)
            world.service.play_out(FIGHT)

    @precondition(lambda self: self.secretive.acknowledged)
    @rule(pick=picks)
    def a_command_is_sent_again(self, pick):
        world, before = self.secretive, self.secretive.fight.revision
        actor, command, key, result = world.acknowledged[pick % len(world.acknowledged)]
        assert world.service.execute(actor, command, key) == result
        assert world.fight.revision == before

    @rule(command=st.sampled_from([Undo(), Go(), AddNote("Hello"), GiveAnswer("")]))
    def the_spectator_meddles(self, command):
        with pytest.raises(Forbidden):
            self.secretive.service.execute(WATCHER, command)

    @rule()
    def the_database_is_reopened(self):
        self.secretive.reopen()

    @invariant()
    def players_cannot_tell_the_worlds_apart(self):
        for actor in (*self.players, WATCHER):
            assert self.plain.sent_to(actor) == self.secretive.sent_to(actor)

    @invariant()
    def every_note_is_there_once(self):
        for world in self.worlds:
            assert sum("Counted:" in line.text for line in world.fight.log()) == world.notes


TestTable = Table.TestCase
TestTable.settings = settings(
    max_examples=10,
    stateful_step_count=25,
    derandomize=True,
    deadline=None,
    database=None,
    phases=[Phase.generate],  # Shrinking takes minutes, and a run is short enough to read.
    suppress_health_check=list(HealthCheck),
)
