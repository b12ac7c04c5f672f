"""The scene that goes on after a fight."""

from contextlib import suppress
from dataclasses import dataclass, replace

from roundkeeper.campaigns.sheets import portable, with_portrait
from roundkeeper.engine.campaign import Camp, Member, Written
from roundkeeper.engine.errors import Malformed, RoundkeeperError
from roundkeeper.engine.roster import roll_call
from roundkeeper.engine.scenery import Scenery
from roundkeeper.engine.state import ENEMIES, PARTY, Combatant, State
from roundkeeper.engine.views import GM
from roundkeeper.files import InvalidFile
from roundkeeper.live.actor import Actor
from roundkeeper.live.errors import Stale
from roundkeeper.live.newcomers import added_sheets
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
        lurking = [(who, sheet) for who, sheet in _entries(fight, ENEMIES) if who.hidden]
        enemies = [sheet | {"count": 1, "hidden": True} for _, sheet in lurking]
        data: Written = fight.encounter.sheet.as_saved() | {"scene": True, ENEMIES: enemies}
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
        _keep_scenery(fight, [who for who, _ in lurking], opening.state)
        return opening


def _without_faulty_entries(data: Written, error: InvalidFile) -> Written:
    """What was placed by somebody who is gone, such as the ground under an enemy, goes with them."""
    faulty = {problem.path[:2] for problem in error.problems if not problem.warning}
    return data | {
        key: [entry for index, entry in enumerate(entries) if (key, index) not in faulty]
        for key, entries in data.items()
        if isinstance(entries, list) and key not in (PARTY, ENEMIES)
    }


def _entries(fight: Snapshot, side: str) -> list[tuple[Combatant, Written]]:
    """Those of a side who have a sheet and are still in the fight, each with that sheet."""
    sheets = {one.id: one.sheet.as_written() for one in roll_call(fight.encounter.sheet) if one.side == side}
    sheets |= added_sheets(fight, side)
    there = {who.lasting_id(): who for who in fight.position.state.combatants() if not who.removed}
    return [(there[key], sheet) for key, sheet in sheets.items() if key in there]


def _survivors(fight: Snapshot, kept: Written) -> list[Written]:
    sheets = {who.id: portable(sheet, who.name) for who, sheet in _entries(fight, PARTY)}
    state, survivors = fight.state(), []
    for who in (one for one in state.combatants() if one.id in sheets):
        member = Member(with_portrait(sheets[who.id], who.portrait))
        fight.game.campaign.carry_over(Camp(state, fight.encounter.sheet, {who.id: member}, kept=kept), who)
        survivors += [] if member.fate else [member.sheet]
    return survivors


def _keep_scenery(fight: Snapshot, lurking: list[Combatant], sequel: State) -> None:
    stood = {token.id: token.at for token in fight.view(GM).tokens()}
    for was, who in zip(lurking, (one for one in sequel.combatants() if one.side == ENEMIES), strict=False):
        who.fogged, who.portrait = was.fogged, was.portrait
        if was.id in stood:
            with suppress(RoundkeeperError):
                fight.game.editor.place(sequel, who.id, stood[was.id])
    put_up(fight.game, sequel, fight.position.state.scenery or Scenery())


def _take_places(fight: Snapshot, sequel: State) -> None:
    stood = {token.name: token.at for token in fight.view(GM).tokens()}
    party = [who for who in sequel.combatants() if who.side == PARTY and who.name in stood]
    # One may have to wait for another to leave the square.
    for who in party * len(party):
        with suppress(RoundkeeperError):
            fight.game.editor.place(sequel, who.id, stood[who.name])
