"""What each release stored must open, whole, in every later one.

A folder in stored/ is never changed. When a format changes, `python -m tests.test_stored NAME` adds another.
"""

import json
import lzma
import sys
import tempfile
from pathlib import Path

import pytest

from roundkeeper import (
    Control,
    Database,
    Edit,
    Fight,
    encounter_from_data,
    export_fight,
    import_fight,
    load_encounter,
)
from roundkeeper.live.campaigns.archive import export_campaign, import_campaign
from roundkeeper.live.campaigns.campaign import Campaign
from roundkeeper.live.campaigns.fights import start_campaign_fight
from roundkeeper.live.seats import Seats, find_seat
from roundkeeper.store.shelf import Shelf
from tests.live.fights import ENCOUNTERS, GAMES, asked, take_suggestions, texts, written

STORED = Path(__file__).parent / "stored"
BOTS = {"@all": Control(bot="default")}
pytestmark = pytest.mark.parametrize("folder", sorted(STORED.glob("*/")), ids=lambda folder: folder.name)


def read(path):
    return lzma.decompress(path.with_name(f"{path.name}.xz").read_bytes())


def expected(folder, game):
    return json.loads(read(folder / "expected.json"))[game]


def tracks(fight):
    return {card.name: {track.key: track.value for track in card.tracks} for card in fight.view().cards}


def check_fight(fight, then):
    assert texts(fight)[: len(then["log"])] == then["log"]
    assert all(values.items() <= tracks(fight)[name].items() for name, values in then["tracks"].items())
    fight.redo()
    fight.undo()
    fight.undo()
    fight.edit(Edit("end"), "now")
    fight.control("@all", Control(bot="default"))
    assert fight.finished


@pytest.mark.parametrize("game", GAMES)
def test_a_database_opens(folder, game, tmp_path):
    (tmp_path / "db").write_bytes(read(folder / "roundkeeper.sqlite"))
    then = expected(folder, game)
    with Database(tmp_path / "db") as database:
        campaign = Campaign.named(database, game)
        campaign.remove_character(campaign.party[0].name)
        campaign.undo()
        assert campaign.as_json()["characters"] == then["characters"]
        assert find_seat(database, then["token"]).fight == then["fight"]
        assert encounter_from_data(Shelf(database).find(then["shelved"]).data).game.name == game
        check_fight(Fight(database, then["fight"]), then)


@pytest.mark.parametrize("game", GAMES)
def test_exports_import(folder, game):
    then = expected(folder, game)
    with Database() as database:
        check_fight(import_fight(database, read(folder / f"{game}-fight.json")), then)
        campaign = import_campaign(database, read(folder / f"{game}-campaign.json"))
        assert campaign.as_json()["characters"] == then["characters"]


def store_samples(database, game):
    """A campaign with a finished fight, and a fight that stopped with a note and something to redo."""
    start_campaign_fight(database, game, f"{game}-easy", seed=1, controls=BOTS)
    campaign = Campaign.named(database, game)
    encounter = load_encounter(ENCOUNTERS / f"{game}-everything.yaml")
    fight = Fight.start(encounter, database, seed=1, controls={"@party": Control(dice="manual")})
    fight.note("Zoë is late.")
    take_suggestions(fight, until=lambda fight: fight.header.cursor > 12 and asked(fight).count)
    fight.answer(asked(fight).id)
    fight.undo()
    then = {
        "fight": fight.id,
        "log": texts(fight)[: sum(map(len, fight.entries_by_step()[:-1]))],
        "tracks": tracks(fight),
        "token": Seats(fight).fill()[0].token,
        "characters": campaign.as_json()["characters"],
        "shelved": Shelf(database).add(game, False, written(game)).id,
    }
    return then, {
        f"{game}-fight.json": export_fight(fight),
        f"{game}-campaign.json": export_campaign(campaign),
    }


def add_folder(folder):
    folder.mkdir(parents=True)
    expectations, files = {}, {}
    with tempfile.TemporaryDirectory() as scratch:
        with Database(Path(scratch, "db")) as database:
            for game in GAMES:
                expectations[game], exports = store_samples(database, game)
                files |= {name: text.encode() for name, text in exports.items()}
        files["roundkeeper.sqlite"] = Path(scratch, "db").read_bytes()
    for name, data in (files | {"expected.json": json.dumps(expectations).encode()}).items():
        (folder / f"{name}.xz").write_bytes(lzma.compress(data))


if __name__ == "__main__":
    add_folder(STORED / sys.argv[1])
