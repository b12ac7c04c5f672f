"""Adding encounters to a campaign's line-up, and starting one from it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from roundkeeper.campaigns.casting import Source, load_step
from roundkeeper.campaigns.line_up import TakeOffLineUp, find_planned, lining_up, planned_rests
from roundkeeper.campaigns.records import Planned
from roundkeeper.campaigns.rests import names_a_rest
from roundkeeper.engine.errors import Malformed
from roundkeeper.live.actor import Actor
from roundkeeper.service.amending import plan_amendment
from roundkeeper.service.library import Library
from roundkeeper.service.pictures import with_pictures
from roundkeeper.service.plan import Errand, Plan
from roundkeeper.service.starting import Beginning, Opening, Start


@dataclass(frozen=True)
class LineUp(Errand[str]):
    """Add to the end of the line-up. It gives the title of what it did."""

    steps: Sequence[Source] = ()
    """Encounters, which are copied, and the names of activities."""
    saved: str = ""
    """Or the id of a saved encounter, whose edits are followed."""

    def plan(self, read: Library, actor: Actor, now: float) -> Plan[str]:
        if bool(self.steps) == bool(self.saved):
            raise Malformed("Give an encounter to line up, or else the id of a saved one.")
        campaign, new, loaded = read.campaign(actor.campaign), [], []
        saved = read.shelved(self.saved) if self.saved else None
        for step in [saved.data] if saved else self.steps:
            if isinstance(step, str) and names_a_rest(campaign, step):
                new += planned_rests(campaign, step)
            else:
                loaded.append(load_step(campaign, step))
                new.append(Planned(0, loaded[-1].sheet.as_written(), saved.id if saved else ""))
        plan = plan_amendment(read, lining_up(campaign, new), now, actor)
        for encounter in loaded:
            plan = with_pictures(read, encounter, plan, now)
        return plan


@dataclass(frozen=True)
class StartLinedUp(Beginning):
    """Start an encounter of the line-up with the whole party, and take it off. Undo puts it back."""

    planned: int
    """Its `id`."""

    def opening(self, read: Library, actor: Actor) -> Opening:
        campaign = read.campaign(actor.campaign)
        planned = find_planned(campaign, self.planned)
        if planned.encounter is None:
            raise Malformed(f"{planned.title} is not an encounter.")
        start = Start(planned.encounter, campaign=campaign.name, seed=self.seed, controls=self.controls)
        opening = start.opening(read, actor)
        assert opening.in_campaign is not None
        begun, link = opening.in_campaign
        return replace(opening, in_campaign=(TakeOffLineUp(planned.id).amendment(begun.campaign), link))
