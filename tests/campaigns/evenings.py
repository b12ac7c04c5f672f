"""A campaign of Action Points with two players, as the service sees it."""

from roundkeeper import Edit, encounter_from_data
from roundkeeper.service.players import SeatPlayer
from roundkeeper.service.service import Service
from tests.campaigns.parties import begin, found
from tests.live.fights import OpenFight

ADA = {"name": "Ada", "health": 20, "coins": 30, "items": ["Healing Potion"], "notes": "A spy."}
BO = {"name": "Bo", "health": 10, "wounds": 4, "coins": 5}
IMP = {"name": "Imp", "health": 3, "coins": 7, "items": ["Antidote"], "carries": ["rusty key"]}


def skirmish(**fields):
    return {"game": "action-points", "title": "The mill", "party": [ADA, BO], "enemies": [IMP]} | fields


class Evening:
    def __init__(self, database=None):
        self.campaign = found(encounter_from_data(skirmish()), database=database)
        self.database, self.service = self.campaign.database, Service(self.campaign.database)
        self.gm = self.campaign.do
        for player, character in (("Sam", "Ada"), ("Kit", "Bo")):
            self.gm(SeatPlayer([character], player))

    def seat(self, name):
        return next(one for one in self.service.read.players(self.campaign.id) if one.name == name)

    def does(self, name, command):
        return self.service.execute(self.seat(name).actor, command)

    def sheet(self, name):
        return self.campaign.character(name).sheet

    def begin(self, encounter=None, **options):
        return begin(encounter or skirmish(), self.database, **options)

    def open(self, fight_id):
        return OpenFight(self.database, fight_id)


def win(fight):
    fight.edit(Edit("end", name="party"), "now")
    while not fight.finished:
        fight.answer(fight.questions()[0].id)
    return fight
