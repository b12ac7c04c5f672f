import pytest

from roundkeeper import Edit, InvalidFile, encounter_from_data
from tests.campaigns.parties import begin, do, finish, saga, sheet

ENCOUNTER = {
    "game": "action-points",
    "party": [
        {"name": "Ada", "health": 15, "might": 6, "items": ["Healing Potion x2", "Potion of the Zephyr"]},
        {"name": "Bo", "health": 10, "might": 6},
    ],
    "enemies": [{"name": "Rat", "health": 5}],
}


def after(*edits):
    fight = begin(encounter_from_data(ENCOUNTER))
    for edit in edits:
        fight.edit(edit, "now")
    finish(fight)
    return saga(fight)


def test_health_and_items_carry_over():
    campaign = after(Edit("set", "ada", "health", 4), Edit("set", "ada", "potion-of-the-zephyr-carried", 0))
    ada = begin(encounter_from_data(ENCOUNTER), campaign.database).state().fighters["ada"]
    assert (ada.health, [(one.item.name, one.count) for one in ada.items]) == (4, [("Healing Potion", 2)])


def test_a_short_rest_heals_half_rounded_up_and_a_long_one_all_but_the_dead():
    campaign = after(Edit("set", "ada", "health", 4), Edit("set", "bo", "health", -6))
    do(campaign, "short-rest")
    assert sheet(campaign)["wounds"] == 15 - (4 + 8)
    do(campaign, "long rest")
    assert "wounds" not in sheet(campaign)
    assert campaign.character("Bo").fate == "Dead"


def test_a_beaten_party_must_rest_before_it_fights_again():
    campaign = after(Edit("set", "ada", "health", -5), Edit("set", "bo", "health", 0))
    with pytest.raises(InvalidFile, match="down already"):
        begin(encounter_from_data(ENCOUNTER), campaign.database)
    do(campaign, "short-rest")
    assert [one.sheet["wounds"] for one in campaign.party] == [15 - 8, 10 - 5]
