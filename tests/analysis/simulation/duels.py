"""A plug-in game whose odds can be worked out by hand, and which is quick to play.

Each round the first character and the first enemy still standing clash. On a d10 up to `rules.odds` the enemy
loses 1 HP, and otherwise the character does. A tonic, while it has one, gives the character 1 HP back.
"""

from collections import deque
from dataclasses import dataclass, field, replace

import pytest
from pydantic import Field

from roundkeeper import encounter_from_data, registry
from roundkeeper.analysis.simulation.scenario import Pilot
from roundkeeper.engine.encounter_sheets import EncounterSheet, MemberSheet
from roundkeeper.engine.fields import Count, Positive
from roundkeeper.engine.game import Game
from roundkeeper.engine.gm import enforce_round_cap, leave_to_gm
from roundkeeper.engine.questions import Topic
from roundkeeper.engine.roster import roll_call
from roundkeeper.engine.rules import GM_RULE
from roundkeeper.engine.sheets import Sheet
from roundkeeper.engine.state import ENEMIES, PARTY, Combatant, State

CLASH = Topic("clash", "Clash", "GM")
OMEN = Topic("omen", "An omen", "GM", judged=True)


class DuellistSheet(MemberSheet):
    hp: Positive = 1
    tonics: Count = 0


class DuelRules(Sheet):
    odds: Count = 5
    cap: Positive = 500
    omens: bool = False
    """The GM judges an omen whenever a character is hit."""
    mortal: bool = False


class DuelSheet(EncounterSheet[DuellistSheet, DuellistSheet]):
    rules: DuelRules = Field(default_factory=DuelRules)


@dataclass
class Duellist(Combatant):
    hp: int = 1
    mortal: bool = False
    tonics: int = 0

    def stock(self):
        return ["Tonic"] * self.tonics

    def drop_stock(self):
        self.tonics = 0

    def lost(self):
        return self.mortal and self.hp <= 0

    def standing(self):
        return self.present() and self.hp > 0


@dataclass
class Duel(State):
    duellists: list[Duellist] = field(default_factory=list)
    odds: int = 5
    cap: int = 0
    omens: bool = False

    def combatants(self):
        return list(self.duellists)

    def champion(self, side):
        return next((one for one in self.duellists if one.side == side and one.standing()), None)


class DuelGame(Game[Duel]):
    name = title = "duel"
    stored = {"duel": Duel, "duellist": Duellist}  # noqa: RUF012

    def rules_of(self, edition=""):
        return {GM_RULE.id: GM_RULE}

    def encounter_model(self):
        return DuelSheet

    def start(self, encounter):
        rules = encounter.rules.model_dump()
        mortal = rules.pop("mortal")
        duellists = [
            one.enlist(Duellist(hp=one.sheet.hp, mortal=mortal, tonics=one.sheet.tonics))
            for one in roll_call(encounter)
        ]
        return Duel(duellists=duellists, **rules)

    def odds(self, state, table, hero, foe):
        return state.odds

    def step(self, state, table):
        hero, foe = state.champion(PARTY), state.champion(ENEMIES)
        odds = self.odds(state, table, hero, foe)
        winner, loser = (hero, foe) if table.die(hero, 10, CLASH) <= odds else (foe, hero)
        if state.omens and loser is hero:
            leave_to_gm(table, OMEN, "What does it mean?")
        state.round += 1
        state.actions += 1
        hero.spent += 2
        winner.damage_dealt += 1
        loser.damage_taken += 1
        if loser.tonics:
            loser.tonics -= 1
        else:
            loser.hp -= 1
        if state.champion(loser.side) is None:
            state.outcome = winner.side
        enforce_round_cap(state, table, state.cap, "GM")


class _EntryPoint:
    name = DuelGame.name
    load = DuelGame


@pytest.fixture(autouse=True)
def duel_installed(monkeypatch):
    """Import this to have the game found, in this process only."""
    points = registry._entry_points() | {DuelGame.name: _EntryPoint}
    monkeypatch.setattr(registry, "_entry_points", lambda: points)
    yield
    registry._load.cache_clear()


def duel(hero=1, foe=1, second=0, tonics=0, **rules):
    party, enemies = [{"name": "Hero", "hp": hero, "tonics": tonics}], [{"name": "Foe", "hp": foe}]
    party += [{"name": "Second", "hp": second}] if second else []
    return encounter_from_data({"game": "duel", "party": party, "enemies": enemies, "rules": rules})


def last(news):
    return deque(news, maxlen=1)[0]


def unpiloted(arc):
    """A pilot plays more fights than a test does."""
    stages = [replace(one, scenario=replace(one.scenario, pilot=Pilot())) for one in arc.stages]
    return replace(arc, stages=tuple(stages))


def repeatable(found):
    """All of its JSON that the seed should decide."""
    return {key: value for key, value in found.as_json().items() if key != "seconds"}
