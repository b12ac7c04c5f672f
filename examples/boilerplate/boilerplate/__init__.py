from typing import Annotated, Any

import roundkeeper.engine as rk
from boilerplate import play, turn
from boilerplate.state import Brawl, Golem


class GolemSheet(rk.MemberSheet):
    plates: rk.Positive
    """What it can lose before it is scrap."""
    limit: Annotated[rk.Number, rk.between(6, 30)] = 12
    """The most Steam that its boiler holds."""


class BrawlEditor(rk.Editor[Brawl, Golem]):
    def values(self, state: Brawl, who: Golem | None) -> list[rk.Value]:
        if who is None:
            return []
        return [
            rk.attribute(who, "plates", "plates", "Plates"),
            rk.attribute(who, "steam", "steam", "Steam", 0, who.limit),
        ]

    def add(self, state: Brawl, encounter: Any, recruit: rk.Recruit) -> Golem:
        golem = recruit.enlist(Golem(plates=recruit.sheet.plates, limit=recruit.sheet.limit))
        state.golems[golem.id] = golem
        return golem

    def settle(self, state: Brawl, table: rk.Table) -> None:
        play.settle(state, table)


class Boilerplate(rk.Game[Brawl]):
    name = "boilerplate"
    title = "Boilerplate"
    resource = "Steam"
    stored = {"brawl": Brawl, "golem": Golem}  # noqa: RUF012
    topics = (turn.SAFE,)
    editor = BrawlEditor()

    def encounter_model(self) -> Any:
        return rk.EncounterSheet[GolemSheet, GolemSheet]

    def start(self, encounter: Any) -> Brawl:
        brawl = Brawl()
        for recruit in rk.roll_call(encounter):
            self.editor.add(brawl, encounter, recruit)
        return brawl

    def step(self, state: Brawl, table: rk.Table) -> None:
        play.step(state, table)

    def view(self, state: Brawl, viewer: rk.Viewer) -> rk.View:
        cards = []
        for golem in filter(viewer.sees, state.golems.values()):
            gauge = rk.Track("steam", "Steam", golem.steam, "bar", high=golem.limit)
            plates = [rk.Track("plates", "Plates", golem.plates)] if viewer.knows(golem) else []
            cards.append(rk.card(golem, [gauge, *plates], [], []))
        order = [rk.Place(one, "waiting" if index else "now") for index, one in enumerate(state.queue)]
        return rk.View(f"Round {state.round}", cards, order)

    def strengthen(self, enemy: GolemSheet, steps: int) -> dict[str, Any]:
        return {"plates": max(1, enemy.plates + 2 * steps)}

    def check_invariants(self, state: Brawl) -> None:
        for golem in state.golems.values():
            rk.require(0 <= golem.steam <= golem.limit, "no boiler stays past its Limit")


GAME = Boilerplate()
