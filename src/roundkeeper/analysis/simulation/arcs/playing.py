"""Playing a batch of an arc's runs. As with single fights, a tally is whole numbers that add up exactly."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, fields, replace
from functools import lru_cache
from itertools import zip_longest
from time import perf_counter

from roundkeeper.analysis.simulation.arcs.plan import Arc, Stage
from roundkeeper.analysis.simulation.arcs.quick_campaign import (
    MOST_SHEETS,
    Memory,
    QuickCampaign,
    remembering,
)
from roundkeeper.analysis.simulation.arcs.remains import Measure, Remains, remains_of
from roundkeeper.analysis.simulation.tally import Tally, in_the_places_of, tally_of
from roundkeeper.bots.quick_table import QuickTable
from roundkeeper.campaigns.campaign import Campaign
from roundkeeper.campaigns.records import Character
from roundkeeper.campaigns.rests import after_rests
from roundkeeper.campaigns.write_back import carried_and_looted
from roundkeeper.engine.arrivals import schedule_the_hidden
from roundkeeper.engine.codec import clone
from roundkeeper.engine.errors import RoundkeeperError
from roundkeeper.engine.mustering import mustered
from roundkeeper.engine.roster import roll_call
from roundkeeper.engine.state import PARTY, State
from roundkeeper.engine.words import listed
from roundkeeper.files import Encounter, InvalidFile, encounter_from_data
from roundkeeper.live.position import settle

NOBODY_LEFT = "nobody left"
"""How a run ends if it has won every fight so far, and has no character standing to begin the next."""


@dataclass
class ArcTally:
    fights: int = 0
    """How many runs."""
    stages: list[Tally] = field(default_factory=list)
    outcomes: Counter[str] = field(default_factory=Counter)
    first_losses: Counter[int] = field(default_factory=Counter)
    """The runs that first lost a character, by the stage."""
    lost: Counter[int] = field(default_factory=Counter)
    """By character."""
    survivors: Counter[int] = field(default_factory=Counter)
    """The runs that won every fight, by how many were alive. All that follows counts only those runs."""
    alive: Counter[int] = field(default_factory=Counter)
    standing: Counter[int] = field(default_factory=Counter)
    amounts: Counter[tuple[int, Measure]] = field(default_factory=Counter)
    limits: Counter[tuple[int, Measure]] = field(default_factory=Counter)

    def followed_by(self, later: "ArcTally") -> "ArcTally":
        pairs = zip_longest(self.stages, later.stages, fillvalue=Tally())
        both = ArcTally(self.fights + later.fights, [one.followed_by(other) for one, other in pairs])
        for counter in fields(self)[2:]:
            for part in (self, later):  # Adding counters would drop the sums below 1.
                getattr(both, counter.name).update(getattr(part, counter.name))
        return both


@dataclass(frozen=True)
class Leg:
    """A run, as it stands after one of its fights."""

    tally: Tally
    outcome: str
    lost: set[int]
    campaign: QuickCampaign


class Journeys:
    """Plays the runs of one arc."""

    def __init__(self, arc: Arc) -> None:
        self._arc, self._game = arc, arc.game
        self._memory = Memory(Campaign("", "The party", self._game, arc.ready))
        self._remains = lru_cache(MOST_SHEETS)(self._remains_of)
        first = arc.stages[0]
        self._as_written = (
            None
            if first.written_json
            else remembering(encounter_from_data(json.loads(first.scenario.encounter_json)))
        )

    def setting_out(self, number: int) -> QuickCampaign:
        """The dice between its fights are the run's own."""
        roster = replace(self._arc.roster, seed=f"{self._arc.seed}/{number}")
        return QuickCampaign("", "The party", self._game, roster, memory=self._memory)

    def legs(self, number: int) -> Iterator[Leg]:
        """One for each fight that the run gets to."""
        campaign = self.setting_out(number)
        for stage in self._arc.stages:
            campaign = after_rests(campaign, stage.after)
            leg = self._fight(campaign, stage, number)
            if leg is None:
                return
            yield leg
            if leg.outcome != PARTY:
                return
            campaign = leg.campaign

    def _opening(self, campaign: QuickCampaign, stage: Stage, number: int) -> tuple[Encounter, State]:
        scenario = stage.scenario
        if self._as_written is not None and not stage.written_json:
            return self._as_written, scenario.opening(number)
        try:
            encounter = campaign.cast_in(stage.written_json)
        except InvalidFile as error:
            party = listed(one.name for one in campaign.party)
            raise RoundkeeperError(
                f"In run {number}, {scenario.title} cannot be played by {party} as they then are:\n{error}"
            ) from None
        sheet = mustered(encounter.sheet, scenario.seed_of(number)) if scenario.is_rolled else encounter.sheet
        state = self._game.start(sheet)
        schedule_the_hidden(state)
        self._game.campaign.resume(state, campaign.roster.shared.kept)
        return encounter, state

    def _fight(self, campaign: QuickCampaign, stage: Stage, number: int) -> Leg | None:
        if not campaign.party:
            return None
        scenario, (encounter, state) = stage.scenario, self._opening(campaign, stage, number)
        if stage.written_json and not any(who.side == PARTY and who.standing() for who in state.combatants()):
            return None
        ids = [one.id for one in roll_call(encounter.sheet) if one.side == PARTY]
        cast = dict(zip(ids, campaign.party, strict=True))
        everyone, opening = scenario.start.combatants(), clone(state)
        before, seated = (in_the_places_of(everyone, one.combatants()) for one in (opening, state))

        table = QuickTable(state, scenario.generator(number), *scenario.tactics())
        table.play_out(self._game)
        tally, outcome = tally_of(before, opening.actions, [(number, table, seated)]), state.outcome
        lost = {cast[who.id].id for who in seated if who.id in cast and who.present() and who.lost()}

        settle(self._game, state, table)
        roster = carried_and_looted(campaign, encounter, state, cast, deal=True)[0].roster
        gone = {one.id for one in campaign.party} & {one.id for one in roster.characters if one.fate}
        return Leg(tally, outcome, lost | gone, replace(campaign, roster=roster))

    def _remains_of(self, character: int, sheet_json: str, brings_json: str) -> Remains:
        campaign = self.setting_out(0)
        if brings_json:
            campaign = replace(campaign, roster=replace(campaign.roster, brings=json.loads(brings_json)))
        return remains_of(campaign, Character(character, json.loads(sheet_json)))

    def remains(self, campaign: QuickCampaign, character: Character) -> Remains:
        brings = "" if campaign.is_familiar() else json.dumps(campaign.roster.brings)
        return self._remains(character.id, json.dumps(character.sheet), brings)

    def add_run(self, tally: ArcTally, number: int) -> None:
        legs, lost = list(self.legs(number)), set[int]()
        for index, leg in enumerate(legs):
            tally.stages[index] = tally.stages[index].followed_by(leg.tally)
            tally.first_losses[index] += bool(leg.lost and not lost)
            lost |= leg.lost
        is_cut_short = len(legs) < len(self._arc.stages) and all(leg.outcome == PARTY for leg in legs)
        outcome = NOBODY_LEFT if is_cut_short else legs[-1].outcome
        tally.fights += 1
        tally.outcomes[outcome] += 1
        tally.lost.update(lost)
        if outcome == PARTY:
            self._add_remains(tally, after_rests(legs[-1].campaign, self._arc.last_rests), lost)

    def _add_remains(self, tally: ArcTally, campaign: QuickCampaign, lost: set[int]) -> None:
        alive = [one for one in campaign.party if one.id not in lost]
        tally.survivors[len(alive)] += 1
        for character in alive:
            remains = self.remains(campaign, character)
            tally.alive[character.id] += 1
            tally.standing[character.id] += remains.standing
            for sums, own in ((tally.amounts, remains.amounts), (tally.limits, remains.limits)):
                sums.update({(character.id, measure): amount for measure, amount in own.items()})


@lru_cache(maxsize=2)
def journeys(arc: Arc) -> Journeys:
    return Journeys(arc)


def play_arcs(arc: Arc, numbers: range) -> tuple[ArcTally, float]:
    """The tally of these runs, and the seconds that they took."""
    player, tally = journeys(arc), ArcTally(stages=[Tally() for _ in arc.stages])
    began = perf_counter()
    for number in numbers:
        player.add_run(tally, number)
    return tally, perf_counter() - began
