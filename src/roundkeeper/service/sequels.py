"""The scene that goes on after a fight."""

from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, replace

from roundkeeper.campaigns.sheets import party_of, with_portrait
from roundkeeper.engine.campaign import Camp, Member, Written
from roundkeeper.engine.errors import Malformed, RoundkeeperError
from roundkeeper.engine.roster import Recruit, roll_call
from roundkeeper.engine.scenery import Scenery
from roundkeeper.engine.state import ENEMIES, PARTY, State
from roundkeeper.engine.views import GM
from roundkeeper.files import InvalidFile
from roundkeeper.live.actor import Actor
from roundkeeper.live.errors import Stale
from roundkeeper.live.scenery import put_up
from roundkeeper.live.snapshot import Snapshot
from roundkeeper.service.library import Library
from roundkeeper.service.starting import Beginning, Opening, Start


@dataclass(frozen=True)
class GoOn(Beginning):
    """After a fight, start a scene with everyone where they stood, and the hidden still hidden."""

    def opening(self, read: Library, actor: Actor) -> Opening:
        fight, campaign = read.fight(actor.fight), read.campaign_of(actor.fight)
        if not fight.finished:
            raise Stale("That fight is not over yet.")
        kept: Written = {}
        data: Written = fight.encounter.sheet.as_saved() | {"scene": True, ENEMIES: _still_hidden(fight)}
        if "map" in data:  # The fog is laid as the fight left it, once everyone stands where they stood.
            data["map"].pop("fog", None)
        if campaign is None:
            data[PARTY], names = _survivors(fight, kept), []
        else:
            went = {one.id for one in campaign.link(fight.id).after}
            names = [one.name for one in campaign.party if one.id in went]
        if not (names or (campaign is None and data[PARTY])):
            raise Malformed("Nobody of that party is left to go on.")
        start = Start(
            data,
            fight.header.by_post,
            fight.id,
            campaign.name if campaign else "",
            names,
            keep_controls=True,
            seed=self.seed,
        )
        try:
            opening = start.opening(read, actor)
        except InvalidFile as error:
            opening = replace(start, source=_without_faulty_entries(data, error)).opening(read, actor)
        if campaign is None:
            fight.game.campaign.resume(opening.state, kept)
        _take_places(fight, opening.state)
        fight.game.scenes.go_on(fight.state(), opening.state)
        _keep_scenery(fight, opening.state)
        return opening


def _without_faulty_entries(data: Written, error: InvalidFile) -> Written:
    """What was placed by somebody who is gone, such as the ground under an enemy, goes with them."""
    faulty = {problem.path[:2] for problem in error.problems if not problem.warning}
    return data | {
        key: [entry for index, entry in enumerate(entries) if (key, index) not in faulty]
        for key, entries in data.items()
        if isinstance(entries, list) and key not in (PARTY, ENEMIES)
    }


def _lurking(fight: Snapshot) -> list[Recruit]:
    hidden = {who.lasting_id() for who in fight.position.state.combatants() if who.hidden and not who.removed}
    return [one for one in roll_call(fight.encounter.sheet) if one.side == ENEMIES and one.id in hidden]


def _still_hidden(fight: Snapshot) -> list[Written]:
    return [one.sheet.as_written() | {"count": 1, "hidden": True} for one in _lurking(fight)]


def _survivors(fight: Snapshot, kept: Written) -> list[Written]:
    state, sheets, survivors = fight.state(), party_of(fight.encounter), []
    for who in state.combatants():
        if who.id in sheets and not who.removed:
            member = Member(with_portrait(deepcopy(sheets[who.id]), who.portrait) | {"name": who.name})
            fight.game.campaign.carry_over(
                Camp(state, fight.encounter.sheet, {who.id: member}, kept=kept), who
            )
            survivors += [] if member.fate else [member.sheet]
    return survivors


def _keep_scenery(fight: Snapshot, sequel: State) -> None:
    before = fight.position.state
    by_id = {who.lasting_id(): who for who in before.combatants()}
    stood = {token.id: token.at for token in fight.view(GM).tokens()}
    lurking = [by_id[one.id] for one in _lurking(fight)]
    for was, who in zip(lurking, (one for one in sequel.combatants() if one.side == ENEMIES), strict=False):
        who.fogged, who.portrait = was.fogged, was.portrait
        if was.id in stood:
            with suppress(RoundkeeperError):
                fight.game.editor.place(sequel, who.id, stood[was.id])
    put_up(fight.game, sequel, before.scenery or Scenery())


def _take_places(fight: Snapshot, sequel: State) -> None:
    stood = {token.name: token.at for token in fight.view(GM).tokens()}
    party = [who for who in sequel.combatants() if who.side == PARTY and who.name in stood]
    # One may have to wait for another to leave the square.
    for who in party * len(party):
        with suppress(RoundkeeperError):
            fight.game.editor.place(sequel, who.id, stood[who.name])
