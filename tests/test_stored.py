"""What each release stored must open, whole, in every later one.

A folder in stored/ is never changed. When a format changes, `python -m tests.test_stored NAME` adds another.
Its meaning.json is what the release that stored it took it to mean, with every default filled in.
"""

import json
import lzma
import sys
import tempfile
from dataclasses import fields, is_dataclass
from pathlib import Path

import pytest
from pydantic import BaseModel

from roundkeeper import (
    Control,
    Database,
    Edit,
    encounter_from_data,
    export_fight,
    import_fight,
    load_encounter,
)
from roundkeeper.campaigns.commands import DeleteSheet, UndoChange
from roundkeeper.live.actor import Actor, Role
from roundkeeper.service.library import Library
from roundkeeper.service.seats import FillSeats
from roundkeeper.service.shelf import SaveDraft
from tests.campaigns.parties import OpenCampaign, import_campaign
from tests.live.fights import (
    ENCOUNTERS,
    GAMES,
    OpenFight,
    asked,
    reopened,
    started,
    take_suggestions,
    texts,
    written,
)

STORED = Path(__file__).parent / "stored"
BOTS = {"@all": Control(bot="default")}
FOLDERS = sorted(STORED.glob("*/"))
in_each_folder = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
# A release stored only the games that it had.
HELD = [(folder, game) for folder in FOLDERS for game in GAMES if (folder / f"{game}-fight.json.xz").exists()]
for_each_game_held = pytest.mark.parametrize(
    ("folder", "game"), HELD, ids=lambda one: getattr(one, "name", one)
)


def read(path):
    return lzma.decompress(path.with_name(f"{path.name}.xz").read_bytes())


def expected(folder, game):
    return json.loads(read(folder / "expected.json"))[game]


def tracks(fight):
    return {card.name: {track.key: track.value for track in card.tracks} for card in fight.view().cards}


def in_full(value):
    """JSON values, with every default filled in as the program fills it in today."""
    if isinstance(value, BaseModel) or is_dataclass(value):
        names = [one.name for one in fields(value)] if is_dataclass(value) else type(value).model_fields
        return {name: in_full(getattr(value, name)) for name in names}
    if isinstance(value, dict):
        return {str(key): in_full(item) for key, item in value.items()}
    return [in_full(item) for item in value] if isinstance(value, list | tuple) else value


def fight_meaning(fight):
    steps = [fight.past.step(number) for number in range(fight.steps + 1)]
    parts = {"encounter": fight.encounter.sheet, "opening": fight.state(0), "state": fight.state()}
    return in_full(parts | {"header": fight.header, "moment": fight.moment, "steps": steps})


def meaning(library, campaign, fight, shelved):
    shelf = encounter_from_data(library.shelved(shelved).data).sheet
    return {"fight": fight_meaning(fight)} | in_full({"party": campaign.as_encounter().sheet, "shelf": shelf})


def differences(then, now, path=""):
    """Where what was meant then is not meant now. Fields that have been added since are no difference."""
    if isinstance(then, dict) and isinstance(now, dict):
        return [one for key in then for one in differences(then[key], now.get(key, "gone"), f"{path}.{key}")]
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return [one for at, item in enumerate(then) for one in differences(item, now[at], f"{path}.{at}")]
    return [] if then == now else [f"{path}: {then!r} has become {now!r}"]


def check_meaning(folder, game, **now):
    then = json.loads(read(folder / "meaning.json"))[game]
    assert differences({part: then[part] for part in now}, now) == []


def check_fight(fight, then):
    assert texts(fight)[: len(then["log"])] == then["log"]
    assert all(values.items() <= tracks(fight)[name].items() for name, values in then["tracks"].items())
    fight.redo()
    fight.undo()
    fight.undo()
    fight.edit(Edit("end"), "now")
    fight.control("@all", Control(bot="default"))
    assert fight.finished


@for_each_game_held
def test_a_database_opens(folder, game, tmp_path):
    (tmp_path / "db").write_bytes(read(folder / "roundkeeper.sqlite"))
    then = expected(folder, game)
    with Database(tmp_path / "db") as database:
        campaign = OpenCampaign(database, game)
        campaign.do(DeleteSheet(campaign.party[0].name))
        campaign.do(UndoChange())
        assert campaign.as_json()["characters"] == then["characters"]
        library, fight = Library(database), OpenFight(database, then["fight"])
        assert library.seat_with(then["token"]).fight == then["fight"]
        check_meaning(folder, game, **meaning(library, campaign, fight, then["shelved"]))
        check_fight(fight, then)


@in_each_folder
def test_a_save_names_its_edition_and_every_setting(folder, tmp_path):
    (tmp_path / "db").write_bytes(read(folder / "roundkeeper.sqlite"))
    with Database(tmp_path / "db") as database:
        library = Library(database)
        saved = [library.encounter(one.id) for one in library.fights() if one.game == "paper-story"]
        saved.append(library.campaign_named("paper-story").roster.brings)
    assert [one["rules"]["edition"] for one in saved] == ["1.6.1"] * 3
    for one in saved:
        assert one["rules"].keys() >= {"edition", "max_rounds"}


@for_each_game_held
def test_exports_import(folder, game):
    then = expected(folder, game)
    with Database() as database:
        fight = reopened(import_fight(database, read(folder / f"{game}-fight.json")))
        then_begun = json.loads(read(folder / "meaning.json"))[game]["fight"]["header"]["deadline_from"]
        now = fight_meaning(fight)
        now["header"]["deadline_from"] = then_begun  # An import starts the deadline afresh.
        check_meaning(folder, game, fight=now)
        check_fight(fight, then)
        campaign = import_campaign(database, read(folder / f"{game}-campaign.json"))
        assert campaign.as_json()["characters"] == then["characters"]
        check_meaning(folder, game, party=in_full(campaign.as_encounter().sheet))


def store_samples(database, game):
    """A campaign with a finished fight, and a fight that stopped with a note and something to redo."""
    started(f"{game}-easy", database, campaign=game, controls=BOTS)
    campaign = OpenCampaign(database, game)
    encounter = load_encounter(ENCOUNTERS / f"{game}-everything.yaml")
    fight = started(encounter, database, controls={"@party": Control(dice="manual")})
    fight.note("Zoë is late.")
    take_suggestions(fight, until=lambda fight: fight.header.cursor > 12 and asked(fight).count)
    fight.answer(asked(fight).id)
    fight.undo()
    fight.do(FillSeats())
    library, shelved = Library(database), fight.do(SaveDraft(written(game)))
    then = {
        "fight": fight.id,
        "log": texts(fight)[: sum(map(len, fight.entries_by_step()[:-1]))],
        "tracks": tracks(fight),
        "token": library.seats(Actor(Role.GM, fight.id))[0].token,
        "characters": campaign.as_json()["characters"],
        "shelved": shelved,
    }
    return (
        then,
        meaning(library, campaign, fight, shelved),
        {
            f"{game}-fight.json": export_fight(fight),
            f"{game}-campaign.json": campaign.export(),
        },
    )


def add_folder(folder):
    folder.mkdir(parents=True)
    expectations, meanings, files = {}, {}, {}
    with tempfile.TemporaryDirectory() as scratch:
        with Database(Path(scratch, "db")) as database:
            for game in GAMES:
                expectations[game], meanings[game], exports = store_samples(database, game)
                files |= {name: text.encode() for name, text in exports.items()}
        files["roundkeeper.sqlite"] = Path(scratch, "db").read_bytes()
    files |= {
        "expected.json": json.dumps(expectations).encode(),
        "meaning.json": json.dumps(meanings).encode(),
    }
    for name, data in files.items():
        (folder / f"{name}.xz").write_bytes(lzma.compress(data))


if __name__ == "__main__":
    add_folder(STORED / sys.argv[1])
