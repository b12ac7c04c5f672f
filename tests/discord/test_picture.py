"""The picture of the board."""

import json

import pytest

from roundkeeper.discord.picture import draw_board
from roundkeeper.files import parse_encounter
from roundkeeper.service.library import Library
from tests.art import BLUE, GREEN, RED, opened, plain_picture, striped, with_a_fogged_room
from tests.discord.tables import a_table, in_a_loop, skirmish, two_against_one
from tests.live.fights import started


def drawn(data, **pictures):
    files = {f"{name}.png": picture for name, picture in pictures.items()}
    fight = started(parse_encounter(json.dumps(data), attachments=files))
    return draw_board(Library(fight.database), fight.now)


def colour_of(picture, column, row):
    """At the middle of a square. They are 56 across, after a margin of 30."""
    return opened(picture).convert("RGB").getpixel((58 + 56 * column, 58 + 56 * row))


def test_a_map_shows_its_picture_and_portraits_and_nothing_of_what_is_under_fog():
    data = skirmish()
    data["party"][0]["portrait"] = "ada.png"
    empty, furnished = (
        drawn(
            with_a_fogged_room(data, is_furnished, "map.png"),
            map=striped([GREEN] * 8 + [beyond] * 5),
            ada=plain_picture(RED),
        )
        for is_furnished, beyond in ((False, GREEN), (True, BLUE))
    )
    assert colour_of(furnished, 0, 0) == pytest.approx(GREEN, abs=12)
    assert colour_of(furnished, 2, 2) == pytest.approx(RED, abs=12)
    assert {max(colour_of(furnished, x, y)) < 40 for x in range(8, 13) for y in range(6)} == {True}
    assert colour_of(empty, 9, 1) == colour_of(furnished, 9, 1)


def test_what_stands_under_fog_changes_no_byte():
    art = striped([GREEN, BLUE])
    assert len({drawn(with_a_fogged_room(skirmish(), one, "map.png"), map=art) for one in (False, True)}) == 1


def test_a_stage_has_its_backdrop():
    picture = drawn(two_against_one("paper-story") | {"backdrop": "sky.png"}, sky=plain_picture(BLUE))
    assert opened(picture).convert("RGB").getpixel((8, 60)) == pytest.approx(BLUE, abs=12)


def test_a_vast_map_is_cropped_to_32_squares():
    assert opened(drawn(skirmish() | {"map": {"width": 200, "height": 200}})).size == (30 + 32 * 37 + 15,) * 2


@in_a_loop
async def test_the_channel_sees_the_fog_lift(tmp_path):
    async with a_table(tmp_path) as table:
        file = table.upload(with_a_fogged_room(skirmish(), True, "map.png"))
        await table.gm.slash("gm start", file=file, picture=("map.png", plain_picture(BLUE)))
        assert max(colour_of(await table.state.attachments[0].read(), 12, 5)) < 40
        await table.gm.do("unfog all")
        assert colour_of(await table.state.attachments[0].read(), 12, 5) == pytest.approx(BLUE, abs=12)
