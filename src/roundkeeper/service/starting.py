"""Starting a fight: alone, with a campaign's party, or as a new try. Each gives the new fight's id."""

import json
import secrets
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from roundkeeper.analysis.simulation import Scenario
from roundkeeper.analysis.simulation.pilot import piloted
from roundkeeper.campaigns.amendment import Amendment
from roundkeeper.campaigns.casting import Source, cast, chosen_party, load_source
from roundkeeper.campaigns.commands import founding
from roundkeeper.campaigns.records import Link, Ways
from roundkeeper.campaigns.sheets import party_of
from roundkeeper.campaigns.ways import by_combatant
from roundkeeper.campaigns.write_back import reverse_write_back
from roundkeeper.engine.arrivals import schedule_the_hidden
from roundkeeper.engine.codec import clone
from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.limits import LONGEST_NAME
from roundkeeper.engine.mustering import mustered, with_counts
from roundkeeper.engine.state import State
from roundkeeper.files import Encounter, encounter_from_data
from roundkeeper.live.actor import Actor
from roundkeeper.live.commands.rulings import MakeEdit
from roundkeeper.live.controls import EVERYONE, NO_BOT, THE_PARTY, Control, Controls
from roundkeeper.live.luck import Luck, SequentialLuck
from roundkeeper.live.opening import controls_after, controls_to_retry, opening_header
from roundkeeper.live.records import Edit, Moment, OpenStep, Step
from roundkeeper.live.scenery import set_scenery
from roundkeeper.service.fights import ABANDONED_SECONDS, keep_ways
from roundkeeper.service.library import Library
from roundkeeper.service.pictures import with_pictures
from roundkeeper.service.plan import Errand, Plan, Preceded
from roundkeeper.service.posts.webhooks import carry_on_posting
from roundkeeper.service.seats import bring_seats, seat_players
from roundkeeper.store.campaigns import amend
from roundkeeper.store.posts import set_due
from roundkeeper.store.saving import Rows, create_fight


def secret_seed(given: int | str | None) -> str:
    return secrets.token_hex(16) if given is None else str(given)


@dataclass(frozen=True)
class Opening:
    encounter: Encounter
    state: State
    controls: Mapping[str, Control]
    by_post: bool
    players_from: str = ""
    """A fight whose seats come along."""
    in_campaign: tuple[Amendment, Link] | None = None
    deadline: int = 0
    is_retry: bool = False
    styles: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Beginning(Errand[str]):
    """It stores the fight with nothing played, and the service then plays on."""

    seed: int | str | None = None
    controls: dict[str, Control] = field(default_factory=dict)
    """By scope: a combatant's id, `@party`, `@enemies`, `@gm` or `@all`."""
    keep_controls: bool = False
    """Keep the standing orders, and each character's kind of dice, of the fight that the players come from.

    A retry keeps bots too. A campaign's players always keep theirs.
    """

    def luck(self) -> Luck | None:
        """Stands in for the seed until the first person is needed."""
        return None

    def opening(self, read: Library, actor: Actor) -> Opening:
        raise NotImplementedError

    def plan(self, read: Library, actor: Actor, now: float) -> Plan[str]:
        seed = secret_seed(self.seed)
        opening = replace(self, seed=seed).opening(read, actor)
        encounter, state = opening.encounter, opening.state
        header = opening_header(encounter, state, seed, opening.controls, opening.by_post)
        header = replace(header, styles=opening.styles)
        if Controls(encounter.game, header).bot(None) != NO_BOT:
            state = clone(state)
            schedule_the_hidden(state)
        rows = Rows(replace(header, deadline=opening.deadline if opening.by_post else 0), state)
        rows.add_step(Step(), [], encounter.game.codec.dump(state))
        rows.add_moment(Moment(0, OpenStep(), now, "the start"))

        if opening.in_campaign is not None:
            _end_scenes(actor, *opening.in_campaign)

        def commit() -> str:
            fight = create_fight(read.database, encounter, rows, now)
            set_due(read.database, fight, now + ABANDONED_SECONDS)
            if opening.in_campaign is not None:
                amendment, link = opening.in_campaign
                made = amend(read.database, replace(amendment, links={**amendment.links, fight: link}), now)
                seat_players(read, made, fight, link.cast)
                keep_ways(read, fight, rows.header)
                pings = by_combatant(amendment.campaign.ways.pings, link.cast, _hands(read, made))
                carry_on_posting(read.database, fight, encounter.sheet.title, pings)
            if opening.players_from:
                bring_seats(read, opening.players_from, fight, state, opening.is_retry)
            return fight

        return with_pictures(read, encounter, Plan(commit), now)


def _hands(read: Library, campaign_id: str) -> list[tuple[int, ...]]:
    return [seat.characters for seat in read.players(campaign_id)]


def _end_scenes(actor: Actor, amendment: Amendment, link: Link) -> None:
    """The party leaves a scene by going on to something else."""
    for scene in amendment.campaign.scenes:
        if scene.id not in amendment.links and set(scene.link.cast.values()) & set(link.cast.values()):
            raise Preceded(actor.at(scene.id), MakeEdit(Edit("end"), "now"))


@dataclass(frozen=True)
class Start(Beginning):
    """Start a fight, and play on until a person is needed."""

    source: Source
    by_post: bool | None = None
    """Unless given, as the campaign's last fight was, with its deadline."""
    seats_from: str = ""
    """A fight whose players bring their links over. A campaign's players always come."""
    campaign: str = ""
    """The name of one to take the party from and write it back to. A new one takes the encounter's party."""
    characters: Sequence[str] = ()
    """Who of the campaign's party goes; everyone unless given."""
    enemies: Sequence[str] = ()
    """Some of the campaign's own, to add to the encounter's."""
    scene: bool = False
    """Begin with no order of turns, whatever the encounter says."""

    def opening(self, read: Library, actor: Actor) -> Opening:
        controls, in_campaign, ways = dict(self.controls), None, Ways()
        if self.campaign:
            encounter, amendment, link = self._in_campaign(read)
            campaign, in_campaign = amendment.campaign, (amendment, link)
            ways = campaign.ways
            kept = by_combatant(ways.controls, link.cast, _hands(read, campaign.id))
            controls = controls_after(controls, kept, encounter)
        else:
            encounter = load_source(self.source)
        earlier = read.fight(self.seats_from) if self.seats_from else None
        if self.keep_controls and earlier and earlier.game is encounter.game:
            controls = controls_after(controls, earlier.header.controls, encounter)
        encounter = replace(encounter, sheet=with_counts(encounter.sheet, str(self.seed)))
        state = encounter.game.start(mustered(encounter.sheet, str(self.seed)))
        state.scene = self.scene or encounter.sheet.scene
        set_scenery(encounter.game, state, encounter.sheet)
        if in_campaign is not None:
            encounter.game.campaign.resume(state, in_campaign[0].roster.shared.kept)
        by_post = ways.by_post if self.by_post is None else self.by_post
        return Opening(encounter, state, controls, by_post, self.seats_from, in_campaign, ways.deadline)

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

    def opening(self, read: Library, actor: Actor) -> Opening:
        old = read.fight(actor.fight)
        # What was done in a scene is on the sheets already, so a try that counts begins with its fight.
        first = bisect_left(range(old.steps + 1), True, key=lambda step: not old.state(step).scene)
        is_kept = self.in_campaign and read.campaign_of(old.id) is not None
        if is_kept and (first > old.steps or (self.step is not None and self.step < first)):
            raise Malformed(
                "What happens in a scene is on the sheets at once, so only its fight can count again."
            )
        state = old.state(self.step if self.step is not None else first if is_kept else 0)
        if state.outcome:
            raise Malformed("The fight is decided by then. Start from an earlier step.")
        controls = controls_to_retry(dict(self.controls), old, state) if self.keep_controls else self.controls
        in_campaign = None
        if self.in_campaign and (campaign := read.campaign_of(old.id)):
            as_it_is = Amendment(campaign, campaign.roster, undo="untouched")
            amendment = reverse_write_back(campaign, old.id) if old.finished else as_it_is
            in_campaign = replace(amendment, links={old.id: None}), Link(campaign.link(old.id).cast)
        header = old.header
        return Opening(
            old.encounter, state, controls, header.by_post, old.id, in_campaign, header.deadline, True
        )


@dataclass(frozen=True)
class OpenSimulated(Beginning):
    """Play one fight of a simulation over again, live and with the same luck."""

    scenario: Scenario
    number: int

    def luck(self) -> Luck:
        return SequentialLuck(self.scenario.generator(self.number))

    def opening(self, read: Library, actor: Actor) -> Opening:
        scenario, label = piloted(self.scenario), f" (simulated fight {self.number})"
        title = scenario.title[: LONGEST_NAME - len(label)] + label
        encounter = encounter_from_data(json.loads(scenario.encounter_json) | {"title": title})
        controls = {EVERYONE: Control(bot=scenario.bots.enemies), THE_PARTY: Control(bot=scenario.bots.party)}
        encounter = replace(encounter, sheet=with_counts(encounter.sheet, scenario.seed_of(self.number)))
        return Opening(encounter, scenario.opening(self.number), controls, False, styles=scenario.styles)
