"""Starting a fight: alone, with a campaign's party, or as a new try. Each gives the new fight's id."""

import json
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from roundkeeper.analysis.simulation import Scenario
from roundkeeper.campaigns.amendment import Amendment
from roundkeeper.campaigns.casting import Source, cast, chosen_party, load_source
from roundkeeper.campaigns.commands import founding
from roundkeeper.campaigns.records import Link
from roundkeeper.campaigns.sheets import party_of
from roundkeeper.campaigns.write_back import reverse_write_back
from roundkeeper.engine.arrivals import schedule_the_hidden
from roundkeeper.engine.codec import clone
from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.limits import LONGEST_NAME
from roundkeeper.engine.state import State
from roundkeeper.files import Encounter, encounter_from_data
from roundkeeper.live.actor import Actor
from roundkeeper.live.controls import EVERYONE, NO_BOT, THE_PARTY, Control, Controls
from roundkeeper.live.luck import Luck, SequentialLuck
from roundkeeper.live.opening import controls_after, controls_to_retry, opening_header
from roundkeeper.live.records import Moment, OpenStep, Step
from roundkeeper.service.fights import ABANDONED_SECONDS
from roundkeeper.service.library import Library
from roundkeeper.service.plan import Errand, Plan
from roundkeeper.service.seats import bring_seats
from roundkeeper.store.campaigns import amend
from roundkeeper.store.posts import set_due
from roundkeeper.store.saving import Rows, create_fight


@dataclass(frozen=True)
class _Opening:
    encounter: Encounter
    state: State
    controls: Mapping[str, Control]
    by_post: bool
    players_from: Sequence[str]
    """The fights whose seats come along."""
    in_campaign: tuple[Amendment, Link] | None


@dataclass(frozen=True, kw_only=True)
class Beginning(Errand[str]):
    """It stores the fight with nothing played, and the service then plays on."""

    seed: int | str | None = None
    controls: dict[str, Control] = field(default_factory=dict)
    """By scope: a combatant's id, `@party`, `@enemies`, `@gm` or `@all`."""
    keep_controls: bool = False
    """Keep the standing orders, and each character's kind of dice, of the fight that the players come from.

    A retry keeps bots too.
    """

    def luck(self) -> Luck | None:
        """Stands in for the seed until the first person is needed."""
        return None

    def _opening(self, read: Library, actor: Actor) -> _Opening:
        raise NotImplementedError

    def plan(self, read: Library, actor: Actor, now: float) -> Plan[str]:
        opening = self._opening(read, actor)
        seed = secrets.token_hex(16) if self.seed is None else str(self.seed)
        encounter, state = opening.encounter, opening.state
        header = opening_header(encounter, state, seed, opening.controls, opening.by_post)
        if Controls(encounter.game, header).bot(None) != NO_BOT:
            state = clone(state)
            schedule_the_hidden(state)
        rows = Rows(header, state)
        rows.add_step(Step(), [], encounter.game.codec.dump(state))
        rows.add_moment(Moment(0, OpenStep(), now, "the start"))

        def commit() -> str:
            fight = create_fight(read.database, encounter, rows, now)
            set_due(read.database, fight, now + ABANDONED_SECONDS)
            if opening.in_campaign is not None:
                amendment, link = opening.in_campaign
                amend(read.database, replace(amendment, links={**amendment.links, fight: link}), now)
            for earlier in opening.players_from:
                bring_seats(read, earlier, fight, state)
            return fight

        return Plan(commit)


@dataclass(frozen=True)
class Start(Beginning):
    """Start a fight, and play on until a person is needed."""

    source: Source
    by_post: bool = False
    seats_from: str = ""
    """A fight whose players bring their links over. Those of a campaign's finished fights always do."""
    campaign: str = ""
    """The name of one to take the party from and write it back to. A new one takes the encounter's party."""
    characters: Sequence[str] = ()
    """Who of the campaign's party goes; everyone unless given."""
    enemies: Sequence[str] = ()
    """Some of the campaign's own, to add to the encounter's."""

    def _opening(self, read: Library, actor: Actor) -> _Opening:
        earlier, in_campaign = list[str](), None
        if self.campaign:
            encounter, amendment, link = self._in_campaign(read)
            earlier = [one.id for one in amendment.campaign.fights if one.finished]
            in_campaign = amendment, link
        else:
            encounter = load_source(self.source)
        earlier += [self.seats_from] if self.seats_from else []
        controls = dict(self.controls)
        if self.keep_controls and earlier:
            controls = controls_after(controls, read.fight(earlier[-1]), encounter)
        state = encounter.game.start(encounter.sheet)
        return _Opening(encounter, state, controls, self.by_post, earlier, in_campaign)

    def _in_campaign(self, read: Library) -> tuple[Encounter, Amendment, Link]:
        if read.has_campaign(self.campaign):
            campaign, own = read.campaign_named(self.campaign), None
            amendment = Amendment(campaign, campaign.roster, undo="untouched")
        else:
            own = load_source(self.source)
            amendment = founding(self.campaign, own)
        campaign, party = amendment.campaign, chosen_party(amendment.campaign, self.characters)
        campaign.require_free(party)
        if own is None or self.characters or self.enemies:
            own = cast(campaign, self.source, self.characters, self.enemies)
        return own, amendment, Link({who: one.id for who, one in zip(party_of(own), party, strict=True)})


@dataclass(frozen=True)
class Retry(Beginning):
    """Start the same encounter as a new fight with new dice. The players' links come along."""

    step: int | None = None
    """Start from the state after this step, not from the opening."""
    in_campaign: bool = False
    """Take the old fight's place in its campaign, which forgets whatever came of that one."""

    def _opening(self, read: Library, actor: Actor) -> _Opening:
        old = read.fight(actor.fight)
        state = old.game.start(old.encounter.sheet) if self.step is None else old.state(self.step)
        if state.outcome:
            raise Malformed("The fight is decided by then. Start from an earlier step.")
        controls = controls_to_retry(dict(self.controls), old, state) if self.keep_controls else self.controls
        in_campaign = None
        if self.in_campaign and (campaign := read.campaign_of(old.id)):
            as_it_is = Amendment(campaign, campaign.roster, undo="untouched")
            amendment = reverse_write_back(campaign, old.id) if old.finished else as_it_is
            in_campaign = replace(amendment, links={old.id: None}), Link(campaign.link(old.id).cast)
        return _Opening(old.encounter, state, controls, old.header.by_post, [old.id], in_campaign)


@dataclass(frozen=True)
class OpenSimulated(Beginning):
    """Play one fight of a simulation over again, live and with the same luck."""

    scenario: Scenario
    number: int

    def luck(self) -> Luck:
        return SequentialLuck(self.scenario.generator(self.number))

    def _opening(self, read: Library, actor: Actor) -> _Opening:
        scenario, label = self.scenario, f" (simulated fight {self.number})"
        title = scenario.title[: LONGEST_NAME - len(label)] + label
        encounter = encounter_from_data(json.loads(scenario.encounter_json) | {"title": title})
        controls = {EVERYONE: Control(bot=scenario.bots.enemies), THE_PARTY: Control(bot=scenario.bots.party)}
        return _Opening(encounter, clone(scenario.start), controls, False, [], None)
