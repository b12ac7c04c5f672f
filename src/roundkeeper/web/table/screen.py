"""What one seat's page shows of a fight. All of it comes from what that seat may see."""

from dataclasses import dataclass, field, replace

from markupsafe import Markup

from roundkeeper.engine.log import outcome_in_words
from roundkeeper.engine.scenes import ANY_TIME
from roundkeeper.engine.state import Combatant
from roundkeeper.engine.views import GM, SPECTATOR, Viewer
from roundkeeper.engine.words import listed
from roundkeeper.live.commands.history import moment_name, undo_refusal
from roundkeeper.live.controls import MANUAL, NO_BOT, Controls
from roundkeeper.live.copies import copies_of
from roundkeeper.live.habits import Memory
from roundkeeper.live.prompts import OpenQuestion
from roundkeeper.live.routes import routes_of
from roundkeeper.live.snapshot import Snapshot
from roundkeeper.live.wording import answer_words
from roundkeeper.service.library import Library
from roundkeeper.text.cast import Face
from roundkeeper.text.shelves import shelve
from roundkeeper.text.shortcuts import repeats, shortcuts
from roundkeeper.web.table.drawing import Drawings, draw
from roundkeeper.web.table.story import Story
from roundkeeper.web.table.tableau import Parts, Tableau, assembled, draw_tableau


@dataclass(frozen=True)
class Ask:
    question: OpenQuestion
    face: Face | None
    menu: Markup
    suggestion: str
    since: int | None
    """How many lines this seat's log had when their last turn ended."""
    copies: tuple[str, ...] = ()
    """The base name of each who could be given this answer as one order."""
    round_word: str = ""
    """For how long that would hold."""


@dataclass(frozen=True)
class Dock:
    """The panel where the seat answers, or learns who is awaited."""

    gm: bool
    asks: list[Ask]
    awaited: list[Face | None]
    verdict: str
    finished: bool
    held: bool
    """Bots, and perhaps players, wait for the GM's word to play on."""
    rewound: bool
    running: bool
    take_back: str
    """The moment that a player's undo names."""
    is_scene: bool
    is_anybodys_go: bool
    began_as_scene: bool
    in_campaign: bool
    loot: str
    """These last three are looked up only once it is finished."""


@dataclass
class Painter:
    """Remembers what it has drawn of one fight, for all its seats to share. For one thread at a time."""

    read: Library
    drawings: Drawings = field(default_factory=Drawings)
    gm_story: Story = field(default_factory=Story)
    public_story: Story = field(default_factory=Story)
    memory: Memory = field(default_factory=Memory)
    revision: int = -1
    tableaux: dict[Viewer, Tableau] = field(default_factory=dict)

    def tableau(self, fight: Snapshot, viewer: Viewer) -> Tableau:
        if self.revision != fight.revision:
            self.revision, self.tableaux = fight.revision, {}
        if viewer not in self.tableaux:
            self.tableaux[viewer] = self._new_tableau(fight, viewer)
        return self.tableaux[viewer]

    def _new_tableau(self, fight: Snapshot, viewer: Viewer) -> Tableau:
        if viewer.holds:
            # The party's numbers are public, so holding its members shows nothing more.
            public = self.tableau(fight, SPECTATOR)
            if all(public.cast[one].ally for one in viewer.holds if one in public.cast):
                return public
        awaited = [] if _is_anybodys_go(fight) else fight.waiting_for(viewer)
        tableau = draw_tableau(self.drawings, fight.view(viewer), fight.everyone, awaited)
        tableau.parts["log"] = (self.gm_story if viewer.gm else self.public_story).told(
            fight, viewer, tableau.cast
        )
        return tableau

    def parts(self, fight: Snapshot, viewer: Viewer) -> Parts:
        """The fight as it stands."""
        tableau, controls = self.tableau(fight, viewer), fight.controls
        controlled = [
            who for who in fight.everyone if viewer.sees(who) and (viewer.gm or who.id in viewer.holds)
        ]
        parts = tableau.seen_by(
            self.drawings, viewer.holds, {who.id: _mark(controls, who) for who in controlled}
        )
        parts["dock"] = self.drawings.draw("dock.dock", _dock(fight, viewer, self))
        if viewer.gm:
            undoes = "" if undo_refusal(fight, GM) else fight.moment.label
            history = undoes, fight.can_redo, len(fight.queued_edits), moment_name(fight, GM)
            parts["history"] = draw("bar.history", *history)
        return parts | {"post-line": _post_line(self.read, fight, viewer)}


def _is_anybodys_go(fight: Snapshot) -> bool:
    return any(one.topic is ANY_TIME for one in fight.pending.values())


def past_parts(fight: Snapshot, viewer: Viewer, step: int) -> Parts:
    """The fight as it stood after a step."""
    drawings = Drawings()
    tableau = draw_tableau(drawings, fight.view(viewer, step), fight.state(step).combatants(), [])
    tableau.parts["log"] = Story().told(fight, viewer, tableau.cast, step)
    return assembled(tableau.seen_by(drawings, viewer.holds, {}))


def _post_line(read: Library, fight: Snapshot, viewer: Viewer) -> Markup:
    """Above the log: who is awaited by post, or where the party's sheets have gone."""
    by_post = fight.header.by_post
    campaign = read.campaign_of(fight.id) if viewer.gm and fight.finished else None
    if not (by_post and (viewer.gm or viewer.holds)) and campaign is None:
        return Markup('<div id="post-line" hidden></div>')
    awaited = fight.awaited(viewer)
    names = listed(dict.fromkeys("you" if one.who in viewer.holds else one.name for one in awaited))
    may_queue = fight.has_a_turn_to_come(viewer) and not any(one.who in viewer.holds for one in awaited)
    turns = [turn for turn in map(fight.queued_turn, viewer.holds) if turn]
    queued = any(turn.stage != "played" for turn in turns)
    # It is news in the round in which it happened, and in the next.
    progress = [fight.moment.progress.get(who) for who in viewer.holds]
    recent = {one.trouble for one in progress if one and one.round >= fight.rounds - 1}
    trouble = " ".join(turn.trouble for turn in turns if turn.trouble in recent).strip()
    return draw("bar.post_line", by_post, campaign, awaited, names, may_queue, queued, trouble)


def _mark(controls: Controls, who: Combatant) -> str:
    return "bot" if controls.bot(who) != NO_BOT else "dice" if controls.dice(who) == MANUAL else ""


def _ask(painter: Painter, fight: Snapshot, viewer: Viewer, question: OpenQuestion) -> Ask:
    cast, habits = painter.tableau(fight, viewer).cast, painter.memory.habits(fight, question)
    # Without what the GM alone is told, one drawing serves both the GM and the player.
    shared = replace(question, suggestion=None, terms=[])
    earlier, routes = habits.replies, routes_of(fight, question)
    fallen = {who.id for who in fight.everyone if not who.standing()}
    rows = shortcuts(question, earlier, cast, routes, fallen)
    shelves, again = shelve(question, earlier), repeats(question, earlier, cast, fallen)
    menu = painter.drawings.draw("choices.menu", shared, cast, shelves, again, rows, routes)
    since = None if habits.last_turn is None else len(fight.log(viewer, habits.last_turn))
    suggestion = answer_words(question.options, question.suggestion) if question.suggestion else ""
    return Ask(replace(question, options=[]), cast.get(question.who), menu, suggestion, since)


def _with_copies(fight: Snapshot, ask: Ask) -> Ask:
    who = fight.pending[ask.question.id].who if ask.question.turn else None
    copies = tuple(one.base_name for one in copies_of(fight.table.state, who))
    return replace(ask, copies=copies, round_word=fight.game.round_word)


def _dock(fight: Snapshot, viewer: Viewer, painter: Painter) -> Dock:
    tableau, awaited = painter.tableau(fight, viewer), fight.waiting_for(viewer)
    asks = [_ask(painter, fight, viewer, question) for question in fight.questions(viewer)]
    asks = [_with_copies(fight, ask) for ask in asks] if viewer.gm else asks
    campaign = painter.read.campaign_of(fight.id) if fight.finished else None
    return Dock(
        viewer.gm,
        asks,
        [] if asks else [tableau.cast.get(one) for one in awaited],
        outcome_in_words(fight.outcome),
        fight.finished,
        held=viewer.gm and fight.stalled,
        rewound=fight.rewound,
        running=fight.running,
        take_back="" if viewer.gm else moment_name(fight, viewer),
        is_scene=fight.is_scene,
        is_anybodys_go=_is_anybodys_go(fight) and not fight.rewound,
        began_as_scene=fight.finished and (fight.encounter.sheet.scene or fight.state(0).scene),
        in_campaign=campaign is not None,
        loot=campaign.link(fight.id).loot if campaign else "",
    )
