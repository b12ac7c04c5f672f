import json
from random import Random

import pytest

from roundkeeper import Database, Malformed, Reply, export_fight, import_fight
from roundkeeper.store.fights import list_fights
from tests.live.fights import asked, snapshot, start
from tests.live.test_answers import ATTACK, adas_turn


@pytest.fixture
def fight():
    """Stopped in mid-roll, with a note, and with something to redo."""
    fight = adas_turn()
    fight.note("Zoë is late.")
    fight.answer(asked(fight).id, ATTACK)
    fight.answer(asked(fight).id, Reply(dice="hit"))
    fight.undo()
    return fight


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_export_carries_the_whole_fight(fight, encoding):
    copy = import_fight(Database(), export_fight(fight).encode(encoding))
    assert snapshot(copy) == snapshot(fight)
    assert (copy.redo(), copy.state()) == (fight.redo(), fight.state())
    assert (copy.undo(), copy.undo(), copy.log()) == (fight.undo(), fight.undo(), fight.log())


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"version": 99}, "newer Roundkeeper"),
        ({"format": "recipe"}, "not an export"),
        ({"moments": []}, "does not add up"),
        ({"header": {"seed": 5}}, "header.seed"),
    ],
)
def test_what_cannot_be_imported_says_why(fight, changes, cause):
    with pytest.raises(Malformed, match=cause):
        import_fight(Database(), json.dumps(json.loads(export_fight(fight)) | changes))


def test_a_state_that_breaks_the_rules_is_refused_and_nothing_is_stored(fight):
    database = Database()
    with pytest.raises(Malformed, match="dice are conserved"):
        import_fight(database, export_fight(fight).replace('"external_time":0', '"external_time":9'))
    assert list_fights(database) == []


def test_any_damage_gives_a_working_fight_or_a_clear_error(fight):
    generator, text, refused = Random(1), export_fight(fight), 0
    for _ in range(60):
        document = holder = json.loads(text)
        while True:
            key = generator.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if not isinstance(holder[key], dict | list) or not holder[key] or generator.random() < 0.1:
                break
            holder = holder[key]
        holder[key] = generator.choice([None, -1, "x", [], {}, 10**30, True])
        try:
            copy = import_fight(Database(), json.dumps(document))
        except Malformed:
            refused += 1
        else:
            assert snapshot(copy)[3]
    assert refused > 30


def test_damage_that_would_show_only_in_later_play_is_refused():
    document = json.loads(export_fight(start("action-points")))
    document["steps"][0]["state"][0]["catalogue"]["effects"]["items"] = []
    with pytest.raises(Malformed, match="do not fit the game"):
        import_fight(Database(), json.dumps(document))
