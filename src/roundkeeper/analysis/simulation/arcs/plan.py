"""What an arc is to play, as plain values that can be sent to another process or machine."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from roundkeeper.analysis.simulation.scenario import Bots, Scenario, Seed, choose_seed
from roundkeeper.campaigns.campaign import Campaign
from roundkeeper.campaigns.casting import Source, cast, chosen_party, load_source, load_step
from roundkeeper.campaigns.commands import founding
from roundkeeper.campaigns.records import MOST_PLANNED, Roster
from roundkeeper.campaigns.rests import Rest, after_rests, names_a_rest, read_rests
from roundkeeper.engine.encounter_sheets import UNTITLED
from roundkeeper.engine.errors import Malformed, RoundkeeperError
from roundkeeper.engine.game import AnyGame
from roundkeeper.files import Encounter, FileProblem, InvalidFile
from roundkeeper.files.sources import open_source
from roundkeeper.registry import find_game

_NO_ENCOUNTER = "An arc needs at least one encounter."


@dataclass(frozen=True)
class Stage:
    scenario: Scenario
    """With the party as it sets out, which is what its pilot plays."""
    written_json: str
    """The encounter before any party is put into it; empty if it is played just as `scenario` has it."""
    after: tuple[Rest, ...]


@dataclass(frozen=True)
class Arc:
    game_name: str
    seed: Seed
    roster: Roster = field(hash=False)
    ready: Roster = field(hash=False)
    """After one go at any rests that come before the first fight. The encounters are checked with this."""
    stages: tuple[Stage, ...]
    last_rests: tuple[Rest, ...]
    warnings: tuple[FileProblem, ...] = field(default=(), compare=False)

    @classmethod
    def of(
        cls,
        steps: Sequence[Source],
        *,
        seed: Seed | None = None,
        bots: Bots | None = None,
        campaign: Campaign | None = None,
    ) -> Self:
        """Encounters, their files or examples' names, and the names of activities between them.

        The party is the campaign's, or else the first encounter's.
        """
        if len(steps) > MOST_PLANNED:
            raise Malformed(f"An arc has at most {MOST_PLANNED} encounters and rests.")
        seed, own = choose_seed(seed), None
        if campaign is None:
            own = _first_encounter(steps)
            campaign = founding("This arc", own).campaign
        roster = replace(campaign.roster, seed="", enemies=[], shop=None, line_up=[])
        campaign = replace(campaign, roster=roster, fights=[], revision=0)
        chosen_party(campaign, ())
        stages, rests, warnings = list[Stage](), list[Rest](), list[FileProblem]()
        for step in steps:
            if isinstance(step, str) and names_a_rest(campaign, step):
                rests += read_rests(campaign, step)
            else:
                campaign = campaign if stages else after_rests(campaign, rests)
                # As in a new campaign, the encounter that brings the party is played as it is written.
                encounter, written = (own, "") if own and not (stages or rests) else _staged(campaign, step)
                stage_seed = f"{seed}/fight {len(stages) + 1}" if stages else seed
                scenario = Scenario.of(encounter, seed=stage_seed, bots=bots)
                if scenario.title == UNTITLED:
                    scenario = replace(scenario, title=f"Fight {len(stages) + 1}")
                stages.append(Stage(scenario, written, tuple(rests)))
                rests, warnings = [], warnings + encounter.warnings
        if not stages:
            raise Malformed(_NO_ENCOUNTER)
        distinct = {warning.message: warning for warning in reversed(warnings)}
        told = tuple(reversed(distinct.values()))
        return cls(campaign.game.name, seed, roster, campaign.roster, tuple(stages), tuple(rests), told)

    @property
    def game(self) -> AnyGame:
        return find_game(self.game_name)

    @property
    def title(self) -> str:
        return ", then ".join(stage.scenario.title for stage in self.stages)


def _is_found(step: Source) -> bool:
    try:
        return not isinstance(step, str) or bool(open_source(step))
    except RoundkeeperError:
        return False


def _first_encounter(steps: Sequence[Source]) -> Encounter:
    """Which words are activities is not known until the game is."""
    if not steps:
        raise Malformed(_NO_ENCOUNTER)
    return load_source(next(filter(_is_found, steps), steps[0]))


def _staged(campaign: Campaign, source: Source) -> tuple[Encounter, str]:
    try:
        written = load_step(campaign, source)
        encounter = cast(campaign, written)
    except InvalidFile as error:
        if all(problem.line for problem in error.problems):
            raise
        raise Malformed(f"{_name_of(source)} cannot be played by this party:\n{error}") from None
    return encounter, json.dumps(written.sheet.as_written())


def _name_of(source: Source) -> str:
    if isinstance(source, Encounter):
        return source.sheet.title
    return str(source.get("title", "An encounter") if isinstance(source, dict) else source)[:300]
