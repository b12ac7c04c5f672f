"""A scene and its campaign are kept in step, so that characters can shop, give and level during one."""

from dataclasses import replace

from roundkeeper.campaigns.amendment import Amendment
from roundkeeper.campaigns.campaign import Campaign, LinkedFight
from roundkeeper.campaigns.records import Roster
from roundkeeper.campaigns.sheets import brought_by
from roundkeeper.campaigns.write_back import carried_over
from roundkeeper.engine.roster import roll_call
from roundkeeper.engine.state import PARTY, State
from roundkeeper.files.merging import merged
from roundkeeper.live.commands.scenes import TakeInSheets
from roundkeeper.live.errors import Stale
from roundkeeper.live.snapshot import Snapshot


def keeping_up(campaign: Campaign, scene: Snapshot) -> Amendment | None:
    """Write on the sheets what the scene has made of its characters so far."""
    by_id = {character.id: character for character in campaign.roster.characters}
    cast = {who: by_id[character] for who, character in campaign.link(scene.id).cast.items()}
    roster = carried_over(campaign, scene.encounter, scene.state(), cast).roster
    return None if roster == campaign.roster else Amendment(campaign, roster, undo="ended")


def taking_in(amendment: Amendment, linked: LinkedFight, scene: Snapshot) -> TakeInSheets | None:
    """What an amendment does to a scene that is under way."""
    campaign, rosters = amendment.campaign, (amendment.campaign.roster, amendment.roster)
    old, new = (
        {one.id: one for one in it.characters if one.id in linked.link.cast.values()} for it in rosters
    )
    if leaving := [one.name for key, one in old.items() if key not in new or new[key].fate != one.fate]:
        raise Stale(f"{leaving[0]} is in the scene '{linked.title}'. End it first.")
    if rosters[0].brings.get("rules") != rosters[1].brings.get("rules"):
        raise Stale(f"That changes the rules, and the scene '{linked.title}' is under way. End it first.")
    if old == new and rosters[0].shared.kept == rosters[1].shared.kept:
        return None
    before, after = (_opening(campaign, roster, linked, scene) for roster in rosters)
    words = f"Undone: {amendment.title}" if amendment.undo == "done" else amendment.title
    return None if before == after else TakeInSheets(before, after, words)


def _opening(campaign: Campaign, roster: Roster, linked: LinkedFight, scene: Snapshot) -> State:
    """Each goes under the name that the scene began with, and so gets the same id."""
    by_id = {character.id: character for character in roster.characters}
    recruits = [one for one in roll_call(scene.encounter.sheet) if one.side == PARTY]
    cast = [by_id[linked.link.cast[one.id]] for one in recruits]
    named = [replace(it, sheet=it.sheet | {"name": one.name}) for it, one in zip(cast, recruits, strict=True)]
    brings = merged(brought_by(scene.encounter), roster.brings)
    state: State = campaign.game.start(
        campaign.as_encounter(replace(roster, characters=named, brings=brings)).sheet
    )
    for who, character in zip((one for one in state.combatants() if one.side == PARTY), cast, strict=False):
        who.name = character.name
    campaign.game.campaign.resume(state, roster.shared.kept)
    return state
