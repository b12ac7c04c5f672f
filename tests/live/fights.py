"""Ways to start and drive fights in tests."""

from pathlib import Path

from roundkeeper import Control, Fight, encounter_from_data, load_encounter
from tests.games.pause.scenes import foe, hero

ENCOUNTERS = Path(__file__).parents[1] / "encounters"
GAMES = ["pause", "paper-story", "action-points"]
REAL_DICE = {"@all": Control(dice="manual")}


def written(game):
    """The data of the game's standard encounter, for a test to change."""
    return load_encounter(ENCOUNTERS / f"{game}.yaml").sheet.as_written()


def start(game, database=None, seed=1, **options):
    return Fight.start(load_encounter(ENCOUNTERS / f"{game}.yaml"), database, seed=seed, **options)


def duel(database=None, party=None, **options):
    """A Pause without a map: Ada against Gnaw."""
    data = {"game": "pause", "party": party or [hero()], "enemies": [foe()]}
    return Fight.start(encounter_from_data(data), database, seed=1, **options)


def asked(fight):
    return fight.questions()[0]


def take_suggestions(fight, until=lambda fight: False):
    while not fight.finished and not until(fight):
        fight.answer(asked(fight).id)


def snapshot(fight):
    return fight.state(), fight.view(), fight.log(), [question.prompt for question in fight.questions()]


def texts(fight, *viewer):
    return [line.text for line in fight.log(*viewer)]
