import pytest

from roundkeeper import InvalidFile, encounter_from_data
from roundkeeper.games.dungeons_of_olde import GAME
from roundkeeper.web.builder.inheritance import inherited

PROFILES = GAME.encounter_model().profiles()


def against(**enemy):
    return {"game": GAME.name, "party": [{"name": "Ada", "weapon": "Dagger"}], "enemies": [enemy]}


def opening(data):
    return GAME.codec.dump(GAME.start(encounter_from_data(data).sheet))


@pytest.mark.parametrize("name", PROFILES)
def test_a_type_gives_the_whole_monster(name):
    assert opening(against(name=name, type=name.lower())) == opening(against(**PROFILES[name]))


def test_only_what_is_given_changes_and_it_outlasts_a_save():
    changes = {"name": "Gatekeeper", "finesse": 6, "armor": "none"}
    data = against(type="Ogre", **changes)
    saved = encounter_from_data(data).sheet.as_written()
    assert saved["enemies"] == data["enemies"]
    assert opening(saved) == opening(against(**PROFILES["Ogre"] | changes))


def test_a_blank_box_shows_the_types_value():
    shown = dict(inherited(GAME, against(name="Gatekeeper", type="Ogre", brawn=12)))
    # Brawn 12 and Nerve 8 give 16 HP (D12).
    assert [shown["enemies", 0, key] for key in ("brawn", "finesse", "hp")] == [15, 4, 16]


def test_a_monsters_name_alone_is_pointed_out():
    assert "add `type: Ogre`" in encounter_from_data(against(name="ogre")).warnings[0].message
    assert not encounter_from_data(against(name="Ogre", brawn=9)).warnings
    with pytest.raises(InvalidFile, match="Did you mean 'Ogre'"):
        encounter_from_data(against(name="It", type="Ogrre"))


@pytest.mark.parametrize("gear", ["armor", "shield"])
def test_gear_of_0_is_none(gear):
    """A shield would take a hand from the axe (D30)."""
    orc = {"name": "Orc", "brawn": 8, "weapon": "Sparth Axe"}
    assert opening(against(**orc, **{gear: 0})) == opening(against(**orc))
