"""Small campaigns, and ways to end their fights."""

from roundkeeper import Control, Database, Edit, Reply, encounter_from_data
from roundkeeper.live.actor import Actor, Role
from roundkeeper.service.campaigns import FoundCampaign, Undertake
from roundkeeper.service.importing import Import
from roundkeeper.service.service import THE_GM, Service
from tests.games.pause.scenes import foe, hero
from tests.live.fights import started

BOTS = {"@all": Control(bot="default")}


def pause(*party, **fields):
    party = party or (hero("Ada"), hero("Bo"))
    return encounter_from_data(
        {"game": "pause", "title": "A Pause", "party": party, "enemies": [foe()]} | fields
    )


class OpenCampaign:
    """A campaign as it stands whenever it is looked at. `do` takes a command."""

    def __init__(self, database, name="Saga"):
        self.database, self._service = database, Service(database)
        self.id = self._service.read.campaign_named(name).id

    @property
    def now(self):
        return self._service.read.campaign(self.id)

    def __getattr__(self, name):
        return getattr(self.now, name)

    def do(self, command):
        return self._service.execute(Actor(Role.GM, campaign=self.id), command)

    def history(self):
        return self._service.read.history(self.id)

    def export(self):
        return self._service.read.export_campaign(self.id)


def begin(encounter=None, database=None, **options):
    """The first or next fight of the campaign called Saga."""
    return started(encounter or pause(), database, campaign="Saga", **options)


def saga(fight):
    return OpenCampaign(fight.database)


def found(encounter, name="Saga", database=None):
    service = Service(database or Database())
    service.execute(THE_GM, FoundCampaign(name, encounter))
    return OpenCampaign(service.database, name)


def import_campaign(database, data, name=""):
    service = Service(database)
    made = service.execute(THE_GM, Import(data, name, only="campaign"))
    return OpenCampaign(database, service.read.campaign(made.campaign).name)


def sheet(campaign, name="Ada"):
    return campaign.character(name).sheet


def undertake(campaign, *given, **options):
    return campaign.do(Undertake(*given, **options))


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
