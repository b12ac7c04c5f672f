import json
import subprocess
import sys
from random import Random
from time import time
from unittest.mock import patch

import pytest
from PIL import Image

from roundkeeper import (
    Database,
    Edit,
    Forbidden,
    InvalidFile,
    Malformed,
    NotFound,
    export_fight,
    import_fight,
    load_encounter,
)
from roundkeeper.analysis.balancing.lineups import Lineup
from roundkeeper.analysis.balancing.rewriting import rewrite
from roundkeeper.engine.views import GM, SPECTATOR
from roundkeeper.files import to_yaml
from roundkeeper.files.imaging import encoded_afresh, under_fog
from roundkeeper.files.pictures import reference_to
from roundkeeper.live.actor import Actor, Role
from roundkeeper.live.commands.portraits import SetPortrait
from roundkeeper.service.library import Library
from roundkeeper.service.pictures import SweepPictures, UploadPicture, picture_in_fight
from roundkeeper.service.service import THE_GM, Service
from roundkeeper.service.shelf import SaveDraft
from roundkeeper.service.starting import Retry
from tests.art import BLUE, GREEN, RED, opened, plain_picture, saved, striped
from tests.campaigns.parties import OpenCampaign, import_campaign
from tests.live.fights import GAMES, OpenFight, delete, start, started, take_suggestions, written
from tests.live.test_fog import cellar

DAY = 24 * 3600


def given(fight, name, viewer=SPECTATOR):
    return opened(picture_in_fight(Library(fight.database), fight.now, viewer, name))


def stored(database):
    return {row[0] for row in database.execute("SELECT reference FROM pictures")}


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_picture_is_turned_upright_and_loses_its_metadata(kind):
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "At my home address"  # To be turned a quarter clockwise.
    data = saved(opened(striped([RED, BLUE], 40, 20)), kind, exif=exif) + b"<script>"
    fresh = encoded_afresh(data).whole
    image = opened(fresh).convert("RGB")
    assert (opened(fresh).format, image.size) == ("WEBP", (20, 80))
    assert image.getpixel((10, 10)) == pytest.approx(RED, abs=12)
    assert not any(part in fresh for part in (b"home address", b"EXIF", b"<script>"))


def test_a_large_picture_is_shrunk_and_deep_greys_keep_their_tone():
    fresh = encoded_afresh(saved(Image.new("I;16", (8192, 16), 0x8000)))
    assert (fresh.width, fresh.height) == (4096, 8)
    assert opened(fresh.whole).convert("RGB").getpixel((5, 5)) == (128, 128, 128)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: saved(Image.new("RGB", (9, 9)), "GIF"), "PNG, JPEG or WebP"),
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "PNG, JPEG or WebP"),
        (lambda: b"", "PNG, JPEG or WebP"),
        (lambda: striped([RED, BLUE])[:70], "damaged"),
        (lambda: plain_picture(RED) + bytes(20_000_000), "20 MB"),
        # Cut short after their headers: were their pixels read, they would be called damaged.
        (lambda: saved(Image.new("1", (10_000, 5_001)))[:100], "50 megapixels"),
        (lambda: saved(Image.new("1", (10_000, 10_000)))[:100], "50 megapixels"),
    ],
)
def test_what_is_no_fit_picture_is_refused(make, cause):
    service = Service(Database())
    with pytest.raises(Malformed, match=cause):
        service.execute(THE_GM, UploadPicture(make()))
    assert stored(service.database) == set()


def test_a_photograph_in_greys_is_stored_smaller_than_its_pixels():
    photograph = Image.frombytes("L", (200, 200), Random(1).randbytes(200 * 200))
    assert len(encoded_afresh(saved(photograph)).whole) < 200 * 200 * 0.9


def test_fog_takes_out_the_very_pixels_wherever_the_picture_lies():
    def masked(secret):
        # Squares are 20 pixels, and the picture begins a square and a half left of the map.
        image = Image.frombytes("RGB", (120, 40), Random(1).randbytes(120 * 40 * 3))
        for box in ((0, 0, 25, 40), (50, 0, 70, 20)):
            image.paste(secret, box)
        return under_fog(saved(image), (-1.5, 0, 6, 2), 4, 2, [(1, 0)])

    image = opened(masked(RED))
    assert masked(RED) == masked(BLUE)
    assert (image.size, image.getpixel((30, 10))[3], image.getpixel((30, 30))[3]) == ((80, 40), 0, 255)


def test_a_players_map_follows_the_fog():
    fight = started(cellar())
    picture = fight.do(UploadPicture(striped([GREEN] * 3 + [RED] * 5, 20, 60))).picture
    fight.edit(Edit("picture", name=picture))
    before = fight.view(SPECTATOR).board.picture
    assert {colour[:3] for _, colour in given(fight, before).getcolors()} <= {GREEN, (0, 0, 0)}
    with pytest.raises(NotFound):
        given(fight, picture)
    fight.edit(Edit("unfog", name="D1"))
    after = fight.view(SPECTATOR).board.picture
    assert (after != before, given(fight, after).getpixel((70, 10))) == (True, (*RED, 255))
    assert given(fight, picture, GM).size == (160, 60)


@pytest.mark.parametrize("game", GAMES)
def test_a_portrait_is_the_players_only_while_its_owner_is_in_sight(game):
    fight = start(game)
    who = next(card.id for card in fight.view().cards if card.side == "enemies")
    picture = fight.do(UploadPicture(plain_picture(RED))).picture
    fight.do(SetPortrait(who, picture))
    assert given(fight, picture).getpixel((0, 0)) == RED
    step = fight.steps
    fight.edit(Edit("hide", who), "now")
    with pytest.raises(NotFound):
        given(fight, picture)
    assert picture not in str(fight.now.view(SPECTATOR, step))


@pytest.mark.parametrize("game", GAMES)
def test_a_portrait_that_a_player_sets_at_the_table_stays_on_their_sheet(game):
    fight = start(game, campaign="Ours")
    own, other = [card.id for card in fight.view().cards if card.side == "party"][:2]
    service, player = Service(fight.database), Actor(Role.PLAYER, fight.id, holds=(own,))
    picture = service.execute(player, UploadPicture(plain_picture(RED))).picture
    with pytest.raises(Forbidden):
        service.execute(player, SetPortrait(other, picture))
    service.execute(player, SetPortrait(own, picture))
    fight.refresh()
    fight.edit(Edit("end"), "now")
    take_suggestions(fight)
    campaign, elsewhere = OpenCampaign(fight.database, "Ours"), Database()
    assert [one.card.portrait for one in campaign.profiles()][:2] == [picture, ""]
    assert campaign.export().count('"pictures"') == 1
    import_campaign(elsewhere, campaign.export())
    assert stored(elsewhere) == {picture}


@pytest.fixture
def folder(tmp_path):
    """An encounter that names a party file in another folder, each with a picture beside it."""
    data = cellar(party="heroes/party.yaml")
    data["map"]["picture"] = data["enemies"][1]["portrait"] = "cellar.png"
    party = {"game": "action-points", "party": [cellar()["party"][0] | {"portrait": "ada.png"}]}
    (tmp_path / "heroes").mkdir()
    (tmp_path / "cellar.yaml").write_text(to_yaml(data))
    (tmp_path / "cellar.png").write_bytes(plain_picture(GREEN))
    (tmp_path / "heroes/party.yaml").write_text(to_yaml(party))
    (tmp_path / "heroes/ada.png").write_bytes(plain_picture(BLUE))
    return tmp_path


def test_a_file_names_pictures_beside_it_and_each_is_stored_once(folder):
    fight = started(folder / "cellar.yaml")
    started(folder / "cellar.yaml", fight.database)
    assert stored(fight.database) == {reference_to(plain_picture(colour)) for colour in (GREEN, BLUE)}
    assert given(fight, fight.view().cards[0].portrait).getpixel((0, 0)) == BLUE


def test_a_missing_or_bad_picture_is_a_problem_at_its_line(folder):
    (folder / "heroes/ada.png").unlink()
    (folder / "cellar.png").write_text("not one")
    with pytest.raises(InvalidFile) as refusal:
        load_encounter(folder / "cellar.yaml")
    problems = {one.path: one for one in refusal.value.problems}
    assert list(problems) == [("map", "picture"), ("enemies", 1, "portrait"), ("party", 0, "portrait")]
    assert "There is no file" in problems["party", 0, "portrait"].message
    assert all(one.line for one in problems.values())


def test_a_balanced_file_in_another_folder_keeps_its_pictures_and_its_fog(folder):
    encounter, text = load_encounter(folder / "cellar.yaml"), (folder / "cellar.yaml").read_text()
    lineup = Lineup(encounter, [[one.as_written()] for one in encounter.sheet.enemies], [])
    moved = rewrite(text, lineup, (folder, folder / "heroes"))
    assert moved.text.replace('"', "") == text.replace("cellar.png", "../cellar.png").replace("heroes/", "")


def test_an_export_carries_even_a_picture_that_only_a_redo_would_bring():
    fight = start("paper-story")
    picture = fight.do(UploadPicture(plain_picture(RED))).picture
    fight.edit(Edit("picture", name=picture), "now")
    fight.undo()
    copy = OpenFight((elsewhere := Database()), import_fight(elsewhere, export_fight(fight)).id)
    copy.redo()
    assert given(copy, copy.view(SPECTATOR).backdrop).getpixel((0, 0)) == RED
    damaged = json.loads(export_fight(fight)) | {"pictures": {picture: "AAAA"}}
    with pytest.raises(Malformed, match="damaged"):
        import_fight(Database(), json.dumps(damaged))


def test_pictures_go_a_day_after_the_last_use_of_them():
    fight = start("pause")
    service = Service(fight.database)
    loose, shelved, used = (fight.do(UploadPicture(plain_picture(one))).picture for one in (RED, GREEN, BLUE))
    fight.do(SaveDraft(written("pause") | {"backdrop": shelved}))
    fight.edit(Edit("picture", name=used), "now")
    again = OpenFight(fight.database, fight.do(Retry(fight.steps)))
    delete(fight)

    def after(days):
        with patch("roundkeeper.service.service.time", lambda: time() + days * DAY):
            service.execute(THE_GM, SweepPictures())
        return stored(service.database)

    assert (after(0.9), after(1.1)) == ({loose, shelved, used}, {shelved, used})
    delete(again)
    assert (after(5), after(6.1)) == ({shelved, used}, {shelved})


def test_pillow_is_not_loaded_until_there_is_a_picture():
    code = (
        "import sys, roundkeeper.cli.main, roundkeeper.service.service;"
        "roundkeeper.cli.main.run(['check', 'pause-fair']); assert 'PIL' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)
