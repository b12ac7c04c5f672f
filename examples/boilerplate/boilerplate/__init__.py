from typing import Annotated, Any

from boilerplate import play, turn
from boilerplate.state import Brawl, Golem
from roundkeeper.engine.editor import Editor, Value, attribute
from roundkeeper.engine.errors import require
from roundkeeper.engine.fields import Number, Positive, between
from roundkeeper.engine.game import Game
from roundkeeper.engine.roster import Recruit, roll_call
from roundkeeper.engine.sheets import EncounterSheet, MemberSheet
from roundkeeper.engine.table import Table
from roundkeeper.engine.views import Place, Track, View, Viewer, card


class GolemSheet(MemberSheet):
    plates: Positive
    """What it can lose before it is scrap."""
    limit: Annotated[Number, between(6, 30)] = 12
    """The most Steam that its boiler holds."""


class BrawlEditor(Editor[Brawl, Golem]):
    def values(self, state: Brawl, who: Golem | None) -> list[Value]:
        if who is None:
            return []
        return [
            attribute(who, "plates", "plates", "Plates"),
            attribute(who, "steam", "steam", "Steam", 0, who.limit),
        ]

    def add(self, state: Brawl, encounter: Any, recruit: Recruit) -> Golem:
        state.golems[recruit.id] = recruit.enlist(
            Golem(plates=recruit.sheet.plates, limit=recruit.sheet.limit)
        )
        return state.golems[recruit.id]


class Boilerplate(Game[Brawl]):
    name = "boilerplate"
    title = "Boilerplate"
    resource = "Steam"
    stored = {"brawl": Brawl, "golem": Golem}  # noqa: RUF012
    topics = (turn.SAFE,)
    editor = BrawlEditor()

    def encounter_model(self) -> Any:
        return EncounterSheet[GolemSheet, GolemSheet]

    def start(self, encounter: Any) -> Brawl:
        brawl = Brawl()
        for recruit in roll_call(encounter):
            self.editor.add(brawl, encounter, recruit)
        return brawl

    def step(self, state: Brawl, table: Table) -> None:
        play.step(state, table)

    def view(self, state: Brawl, viewer: Viewer) -> View:
        cards = []
        for golem in filter(viewer.sees, state.golems.values()):
            gauge = Track("steam", "Steam", golem.steam, "bar", high=golem.limit)
            plates = [Track("plates", "Plates", golem.plates)] if viewer.knows(golem) else []
            cards.append(card(golem, [gauge, *plates], [], []))
        queue = [one for one in state.queue if state.golems[one].standing()]
        order = [Place(one, "waiting" if index else "now") for index, one in enumerate(queue)]
        return View(f"Round {state.round}", cards, order)

    def check_invariants(self, state: Brawl) -> None:
        for golem in state.golems.values():
            require(0 <= golem.steam <= golem.limit, "no boiler stays past its Limit")


GAME = Boilerplate()
