"""A Pause by post in which Ada always acts before Bo, and nobody is in danger."""

from roundkeeper import Control, Reply, Viewer, encounter_from_data
from tests.games.pause.scenes import foe, hero
from tests.live.fights import started

ADA, BO = Viewer(holds=("ada",)), Viewer(holds=("bo",))
END = Reply("end")


def by_post(database=None, first="Ada", **options):
    party = [hero(first, pt=20, extra_boxes=50), hero("Bo", pt=20, extra_boxes=50)]
    enemies = [foe(count=2, extra_boxes=50)]
    encounter = encounter_from_data({"game": "pause", "title": "Stopped", "party": party, "enemies": enemies})
    controls = {"@all": Control(dice="manual", orders={"initiative": "ask"})}
    fight = started(encounter, database, controls=controls, **{"by_post": True} | options)
    rolls = zip(fight.questions(), "9721", strict=True)
    fight.answer_together({question.id: Reply(dice=face) for question, face in rolls})
    fight.control("@all", Control(dice="auto"))
    fight.control("@enemies", Control(bot="default"))
    return fight


def tattlers(knowhow=4):
    """Paper Story 1.6.2, whose Tattle has its Grades shared out among two Imps."""
    body = {"stats": {"heart": 2, "spirit": 2, "courage": 2}, "skills": {"knowhow": knowhow}}
    return {
        "game": "paper-story",
        "rules": {"edition": "1.6.2"},
        "party": [body | {"name": "Ada"}, body | {"name": "Bo"}],
        "enemies": [{"name": "Imp", "count": 2, "hp": 30, "attacks": [{"name": "Nip", "strikes": [1]}]}],
    }


def answer(fight, reply=END, *viewer):
    fight.answer(fight.questions()[0].id, reply, *viewer)
