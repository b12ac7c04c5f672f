"""Small campaigns, and ways to end their fights."""

from roundkeeper import Control, Database, Edit, Reply, encounter_from_data
from roundkeeper.live.campaigns.campaign import Campaign
from roundkeeper.live.campaigns.downtime import undertake
from roundkeeper.live.campaigns.fights import start_campaign_fight
from tests.games.pause.scenes import foe, hero

BOTS = {"@all": Control(bot="default")}


def pause(*party, **fields):
    party = party or (hero("Ada"), hero("Bo"))
    return encounter_from_data(
        {"game": "pause", "title": "A Pause", "party": party, "enemies": [foe()]} | fields
    )


def begin(encounter=None, database=None, **options):
    """The first or next fight of the campaign called Saga."""
    return start_campaign_fight(database or Database(), "Saga", encounter or pause(), **{"seed": 1} | options)


def saga(fight):
    return Campaign.named(fight.database, "Saga")


def found(encounter):
    return Campaign.create(Database(), "Saga", encounter)


def sheet(campaign, name="Ada"):
    campaign.refresh()
    return campaign.character(name).sheet


def finish(fight, *actions):
    """End it, and answer the aftermath with these actions and then its suggestions."""
    actions = list(actions)
    if not fight.outcome:
        fight.edit(Edit("end", name="party"), "now")
    while not fight.finished:
        fight.answer(fight.questions()[0].id, Reply(actions.pop(0) if actions else ""))
    assert not actions


def do(campaign, activity, who="", *replies):
    """The log of an activity that these replies, or bare actions, complete."""
    progress = undertake(
        campaign, activity, who, [Reply(one) if isinstance(one, str) else one for one in replies]
    )
    assert progress.question is None
    return [line.text for line in progress.lines]
