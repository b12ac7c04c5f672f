"""Committing a campaign's amendment, with what follows for its scenes and its players."""

from dataclasses import replace

from roundkeeper.campaigns.amendment import Amendment
from roundkeeper.campaigns.scenes import taking_in
from roundkeeper.live.actor import Actor, Role
from roundkeeper.live.change import Occasion
from roundkeeper.service.fights import plan_change
from roundkeeper.service.library import Library
from roundkeeper.service.plan import Plan
from roundkeeper.store.campaigns import amend
from roundkeeper.store.database import Moved
from roundkeeper.store.seats import save_seat


def plan_amendment(read: Library, amendment: Amendment, now: float, actor: Actor) -> Plan[str]:
    campaign = amendment.campaign
    if amendment.undo == "untouched" and amendment.roster == campaign.roster and not amendment.name:
        return Plan(lambda: amendment.title, writes=False)
    in_scenes = [
        plan_change(read, linked.id, command, Occasion(now=now))
        for linked in campaign.scenes
        if (command := taking_in(amendment, linked, read.fight(linked.id)))
    ]

    def commit() -> str:
        # A scene that has become a fight meanwhile will write its sheets itself.
        if campaign.scenes and read.campaign(campaign.id).scenes != campaign.scenes:
            raise Moved
        amend(read.database, amendment, now)
        for plan in in_scenes:
            plan.commit()
        if amendment.made and actor.role is Role.PLAYER:
            seat = read.seat(actor, actor.seat)
            save_seat(read.database, replace(seat, characters=(*seat.characters, amendment.made)))
        return amendment.title

    return Plan(commit)
