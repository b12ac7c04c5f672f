"""Paper Story, as Roundkeeper sees it."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from roundkeeper.engine.creation import Step
from roundkeeper.engine.errors import require
from roundkeeper.engine.game import Explanation, Game, OddsParameter
from roundkeeper.engine.limits import MOST_DICE
from roundkeeper.engine.papers import Part
from roundkeeper.engine.table import Check, Table
from roundkeeper.engine.views import View, Viewer
from roundkeeper.games.paper_story import forecast, records, rounds, topics
from roundkeeper.games.paper_story.aftermath import settle_aftermath
from roundkeeper.games.paper_story.campaign import CAMPAIGN
from roundkeeper.games.paper_story.dice import NudgeCheck
from roundkeeper.games.paper_story.editions import FIRST, SECOND
from roundkeeper.games.paper_story.editor import StoryEditor
from roundkeeper.games.paper_story.explain import explain_fighter
from roundkeeper.games.paper_story.scenes import StoryScenes
from roundkeeper.games.paper_story.state import Fighter, Group, Status, Story, Terrain
from roundkeeper.games.paper_story.styles import STYLES
from roundkeeper.games.paper_story.terms import COOLING
from roundkeeper.games.paper_story.uses import Hit, Use
from roundkeeper.games.paper_story.view import view_story

_STORED = {
    "story": Story,
    "fighter": Fighter,
    "group": Group,
    "status": Status,
    "terrain": Terrain,
    "use": Use,
    "hit": Hit,
    "settings": records.Settings,
    "library": records.Library,
    "sheet": records.Sheet,
    "technique": records.Technique,
    "plan": records.Plan,
    "trait": records.Trait,
    "payload": records.Payload,
    "blow": records.Blow,
    "dose": records.Dose,
    "quirk": records.Quirk,
    "perk": records.Perk,
    "gear": records.Gear,
    "minion": records.Minion,
    "placing": records.Placing,
    "drip": records.Drip,
    "improvisation": records.Improvisation,
    "extra": records.Extra,
    "terrain-kind": records.TerrainKind,
}


class PaperStoryGame(Game[Story]):
    name = "paper-story"
    title = "Paper Story"
    credit = "Paper Story is by Deuce (Joy Games)."
    resource = "FP"
    damage_unit = "HP"
    loses_characters = False
    # A method would add an interpreted call to every step.
    step = staticmethod(rounds.step)
    landings = staticmethod(forecast.landings)
    styles = MappingProxyType({name: style.description for name, style in STYLES.items()})
    stored = _STORED
    editions = (FIRST, SECOND)
    editor = StoryEditor()
    campaign = CAMPAIGN
    scenes = StoryScenes()
    newcomer = MappingProxyType({"name": "New hero", "stats": {"heart": 1, "spirit": 1, "courage": 1}})
    topics = topics.STANDING_ORDERS
    odds_parameters = (
        OddsParameter(
            "dice", "The pool of d6. With 0 or less, one die is rolled with no nudges.", -10, MOST_DICE
        ),
        OddsParameter("stat", "The Stat, which is the number of nudges.", 0, MOST_DICE),
    )

    def encounter_model(self) -> Any:
        from roundkeeper.games.paper_story.proofreading import StoryEncounter

        return StoryEncounter

    def start(self, encounter: Any) -> Story:
        from roundkeeper.games.paper_story.opening import open_story

        return open_story(encounter)

    def aftermath(self, state: Story, table: Table) -> None:
        settle_aftermath(state, table)

    def view(self, state: Story, viewer: Viewer) -> View:
        return view_story(state, viewer)

    def explain(self, state: Story, combatant_id: str) -> Explanation:
        return explain_fighter(state, state.fighters[combatant_id])

    def paper(self, encounter: Any, state: Story, combatant_id: str) -> list[Part]:
        from roundkeeper.games.paper_story.papers import paper_of

        return paper_of(encounter, state, state.fighters[combatant_id])

    def creation_steps(self, encounter: Any, written: dict[str, Any]) -> list[Step]:
        from roundkeeper.games.paper_story.creation.steps import steps_of

        return steps_of(encounter, written)

    def strengthen(self, enemy: Any, steps: int) -> dict[str, Any]:
        from roundkeeper.games.paper_story.strength import strengthen

        return strengthen(enemy, steps)

    def odds_check(self, values: Mapping[str, int]) -> Check:
        return NudgeCheck(values["dice"], values["stat"])

    def check_invariants(self, state: Story) -> None:
        lined_up = [(member, group.name) for group in state.groups for member in group.members]
        expected = [(who.id, who.group) for who in state.fighters.values() if who.in_line()]
        require(
            sorted(lined_up) == sorted(expected), "everyone in the fight has one place, in their own group"
        )
        require(not state.choosing or state.current in state.fighters, "a turn is somebody's")
        require(
            all(use.user in state.unfinished or use.user == state.current for use in state.declared),
            "what is declared will be resolved",
        )
        for who in state.fighters.values():
            require(0 <= who.hp <= who.sheet.max_hp, "HP stays between 0 and its maximum")
            require(0 <= who.fp <= who.sheet.max_fp, "FP stays between 0 and its maximum")
            require(0 <= who.sp <= who.sheet.most_sp, "SP stays between 0 and its cap")
            require(who.coins >= 0 and who.block >= 0, "Coins and Block points are never negative")
            require(who.hp > 0 or who.knocked_out, "no HP means knocked out")
            lasting = [status for status in who.statuses if status.dose.name != COOLING]
            require(not (who.knocked_out and (lasting or who.aloft)), "a knockout ends Statuses and flight")
            require(
                all(one.level > 0 and one.turns > 0 for one in who.statuses),
                "a Status has a level and time left",
            )
