"""Who is asking, and what replies are worked out with. All of it blocks, so it runs in threads."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from threading import Lock
from time import monotonic
from typing import Any, TypeVar

from roundkeeper.engine.errors import NotFound
from roundkeeper.engine.state import Combatant
from roundkeeper.engine.views import Viewer
from roundkeeper.live.actor import GM_ONLY, Actor, Command, Role
from roundkeeper.live.errors import Forbidden
from roundkeeper.live.prompts import OpenQuestion
from roundkeeper.service import jobs
from roundkeeper.service.channels.drafts import Drafting, KeepDraft
from roundkeeper.service.channels.venues import Venue, venue_at
from roundkeeper.service.conversation import Conversation
from roundkeeper.service.library import Seat
from roundkeeper.service.service import THE_GM, Service
from roundkeeper.text.scene import Scene
from roundkeeper.text.ways import Prospects

T = TypeVar("T")
Think = Callable[..., Any]
"""Has one of `service.jobs` done with some arguments, and waits for its result."""

PLAYS_NOBODY = "You play nobody here. `/claim` asks the GM for a character."
_PATIENCE_SECONDS = 5
"""How long a reply waits for the bots that it has set going. They play on after it."""
_MOST_CONVERSATIONS = 500


class Desk:
    def __init__(self, service: Service, think: Think, link: Callable[[Seat], str] | None = None) -> None:
        """`link` gives a seat's address at the web table, if one is running."""
        self.service, self.think, self.link = service, think, link
        self._playing: dict[str, Lock] = defaultdict(Lock)
        self._prospects = lru_cache(maxsize=64)(self._work_out)
        self.conversation = lru_cache(maxsize=_MOST_CONVERSATIONS)(self._begin_conversation)

    def _begin_conversation(self, speaker: object, actor: Actor) -> Conversation:
        return Conversation(self.service, actor, self.let_bots_finish)

    def play_slice(self, fight: str) -> bool:
        """Gives whether the bots have more to play."""
        with self._playing[fight]:
            is_running = self.service.read.fight(fight).running
            return is_running and bool(self.think(jobs.play_slice, self.service.database.path, fight))

    def let_bots_finish(self, fight: str) -> None:
        until = monotonic() + _PATIENCE_SECONDS
        while self.play_slice(fight) and monotonic() < until:
            pass

    def prospects(self, scene: Scene, question: OpenQuestion | None) -> Prospects:
        if question is None or not question.turn:
            return Prospects()
        return self._prospects(scene.fight.id, scene.fight.revision, question.id, scene.viewer)

    def _work_out(self, fight: str, revision: int, question: str, viewer: Viewer) -> Prospects:
        found: Prospects = self.think(
            jobs.live_prospects, self.service.database.path, fight, question, viewer
        )
        return found


@dataclass
class Call:
    """One interaction. All that it may reach follows from where it was made and by whom."""

    desk: Desk
    id: str
    server: str
    channel: str
    user: str
    name: str
    is_gm: bool
    narration: str = ""
    is_completing: bool = False
    """It does not wait for the same user's commands, and so has a conversation of its own."""

    @cached_property
    def venue(self) -> Venue:
        return venue_at(self.desk.service.read, self.server, self.channel)

    @cached_property
    def actor(self) -> Actor:
        return self.venue.gm if self.is_gm else self.venue.actor(self.user)

    @cached_property
    def talk(self) -> Conversation:
        if not self.actor.fight:
            raise NotFound("No fight or scene has begun here yet. The GM starts one with `/gm start`.")
        talk = self.desk.conversation((self.user, self.is_completing), self.actor)
        talk.refresh()
        return talk

    @property
    def scene(self) -> Scene:
        return self.talk.scene

    @property
    def own(self) -> list[Combatant]:
        if not self.scene.controlled:
            raise Forbidden(PLAYS_NOBODY)
        return self.scene.controlled

    def reckon(self, job: Callable[..., T], *arguments: object) -> T:
        """Have a worker find something out about the fight, from what the caller may know."""
        path = self.desk.service.database.path
        found: T = self.desk.think(job, path, self.scene.fight.id, *arguments, self.scene.viewer)
        return found

    def draft(self, subject: str, of: str) -> Drafting | None:
        found = self.venue.rows.draft(self.user, subject)
        return found if found and found.of == of else None

    def keep_draft(self, subject: str, draft: Drafting | None) -> None:
        self.desk.service.execute(THE_GM, KeepDraft(self.channel, self.user, subject, draft))

    def require_gm(self) -> None:
        (THE_GM if self.is_gm else Actor(Role.PLAYER)).require(GM_ONLY)

    def execute(self, command: Command[T], key: str = "") -> T:
        return self.desk.service.execute(self.actor, command, key)

    def play(self, command: Command[T]) -> T:
        """A fight's command, after which `scene` is up to date."""
        talk, result = self.talk, self.execute(command)
        self.desk.let_bots_finish(self.actor.fight)
        talk.refresh()
        return result
