"""Ways to start and drive fights in tests."""

from pathlib import Path

from roundkeeper import Control, Database, Fight, load_encounter
from roundkeeper.service.fights import DeleteFight
from roundkeeper.service.service import THE_GM, Service
from roundkeeper.service.starting import Start
from tests.games.pause.scenes import foe, hero

ENCOUNTERS = Path(__file__).parents[1] / "encounters"
GAMES = ["pause", "paper-story", "dungeons-of-olde", "action-points"]
REAL_DICE = {"@all": Control(dice="manual")}


class OpenFight(Fight):
    """With what only our own interfaces use: `do` takes any command, and the rest is its snapshot's."""

    do = Fight._execute

    @property
    def now(self):
        return self._now

    def __getattr__(self, name):
        return getattr(self._now, name)


def started(source, database=None, **options):
    service = Service(database or Database())
    fight_id = service.execute(THE_GM, Start(source, **{"seed": 1} | options))
    service.play_out(fight_id)
    return OpenFight(service.database, fight_id)


def reopened(fight):
    return OpenFight(fight.database, fight.id)


def delete(fight):
    Service(fight.database).execute(THE_GM.at(fight.id), DeleteFight())


def written(game):
    """The data of the game's standard encounter, for a test to change."""
    return load_encounter(ENCOUNTERS / f"{game}.yaml").sheet.as_written()


def start(game, database=None, **options):
    return started(ENCOUNTERS / f"{game}.yaml", database, **options)


def duel(database=None, party=None, **options):
    """A Pause without a map: Ada against Gnaw."""
    data = {"game": "pause", "party": party or [hero()], "enemies": [foe()]}
    return started(data, database, **options)


def asked(fight):
    return fight.questions()[0]


def take_suggestions(fight, until=lambda fight: False):
    while not fight.finished and not until(fight):
        fight.answer(asked(fight).id)


def snapshot(fight):
    return fight.state(), fight.view(), fight.log(), [question.prompt for question in fight.questions()]


def texts(fight, *viewer):
    return [line.text for line in fight.log(*viewer)]
