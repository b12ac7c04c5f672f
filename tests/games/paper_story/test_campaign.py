import pytest

from roundkeeper import Edit, Illegal, InvalidFile, Reply, encounter_from_data
from tests.campaigns.parties import begin, do, finish, found, saga, sheet, undertake


def story(**ada):
    stats = {"heart": 2, "spirit": 2, "courage": 2}
    party = [
        {"name": "Ada", "stats": stats, "skills": {"guard": 2}, "items": ["small heal x2", "tonic"]} | ada
    ]
    enemies = [{"name": "Moth", "hp": 5}]
    return encounter_from_data(
        {"game": "paper-story", "initiative": False, "party": party, "enemies": enemies}
    )


def next_ada(campaign):
    return begin(story(), campaign.database).state().fighters["ada"]


def test_hp_fp_and_items_and_star_power_carry_over_but_not_statuses():
    fight = begin(story(sp=4, statuses=["Boosted (Attack) 1 for 9 turns"]))
    fight.edit(Edit("set", "ada", "hp", 3))
    fight.edit(Edit("set", "ada", "fp", 1))
    fight.edit(Edit("end-effect", "ada", "Item small heal"))
    finish(fight)
    ada = next_ada(saga(fight))
    assert (ada.hp, ada.fp, ada.sp, ada.statuses, ada.coins) == (3, 1, 4, [], 100)
    assert [item.name for item in ada.items] == ["small heal", "tonic"]


def test_a_knockout_lasts_until_a_rest_which_refills_hp_and_fp():
    fight = begin(story(fp_spent=4))
    fight.edit(Edit("set", "ada", "hp", 0))
    finish(fight)
    campaign = saga(fight)
    with pytest.raises(InvalidFile, match="not knocked out"):
        next_ada(campaign)
    do(campaign, "rest")
    ada = next_ada(campaign)
    assert (ada.hp, ada.fp, ada.knocked_out) == (10, 10, False)


def test_the_true_undead_regain_no_hp_by_rest():
    campaign = found(story(traits=["Undead (True)"], wounds=4, fp_spent=4))
    do(campaign, "rest")
    assert (sheet(campaign)["wounds"], "fp_spent" in sheet(campaign)) == (4, False)


def test_each_hundred_experience_gives_a_level():
    campaign = found(story(experience=85, wounds=6))
    with pytest.raises(Illegal, match="not open to Ada"):
        undertake(campaign, "level", "Ada")
    assert do(campaign, "experience", "", Reply("experience", amount=20))[-1] == "Ada has earned a level."
    for wrong in (["heart", "magic"], ["heart", "guard", "guard"]):
        with pytest.raises(Illegal):
            do(campaign, "level", "Ada", *wrong)
    do(campaign, "level", "Ada", "heart", "guard", "aim")
    ada = next_ada(campaign)
    assert (ada.sheet.level, ada.experience, ada.hp, ada.sheet.power) == (2, 5, 15, 1)
    assert ada.sheet.skills == {"Guard": 3, "Aim": 1}


@pytest.mark.parametrize(("stated", "power"), [({}, 2), ({"power": 3}, 4)])
def test_the_fifth_level_adds_power_and_a_point_may_go_on_a_specialisation(stated, power):
    campaign = found(story(level=4, experience=100, **stated))
    with pytest.raises(Illegal, match="Name a Specialisation"):
        do(campaign, "level", "Ada", "spirit", "magic", "specialisation", "bully")
    do(campaign, "level", "Ada", "spirit", "magic", "specialisation", Reply("bully", text="Glaring"))
    ada = next_ada(campaign)
    assert (ada.sheet.power, ada.fp, ada.sheet.specialisations) == (power, 15, {"Bully": ("Glaring",)})


def test_coins_are_gained_spent_and_buy_items_at_the_books_prices():
    campaign = found(story())
    do(campaign, "coins", "Ada", Reply("gain", amount=20))
    do(campaign, "buy", "Ada", Reply("life-shroom", amount=2))
    do(campaign, "buy", "Ada", Reply("mushroom", amount=3))
    for activity, reply in (("buy", Reply("super-shroom")), ("coins", Reply("spend", amount=6))):
        with pytest.raises(Illegal):
            do(campaign, activity, "Ada", reply)
    assert sheet(campaign)["coins"] == 100 + 20 - 2 * 50 - 3 * 5
    assert sheet(campaign)["items"] == ["small heal x2", "tonic", "Life Shroom x2", "Mushroom x3"]


def test_a_level_may_add_and_remove_one_trait_of_each_kind():
    campaign = found(story(experience=100, techniques=[{"name": "Bash", "traits": "Strong x2, Piercing"}]))
    gains = ("level", "Ada", "heart", "guard", "coordination", "technique-1")
    with pytest.raises(Illegal):
        do(campaign, *gains, "add-positive", "strong", "add-positive")
    with pytest.raises(Illegal, match="one copy of a positive trait"):
        do(campaign, *gains, "add-positive", Reply("written", text="Daze x2"))
    do(
        campaign,
        *gains,
        "remove-positive",
        "strong",
        "add-positive",
        "daze",
        "add-negative",
        "cooldown",
        "done",
    )
    assert sheet(campaign)["techniques"][0]["traits"] == ["Strong", "Piercing", "Daze", "Cooldown"]


def test_a_multi_strike_is_divided_again_when_power_rises():
    campaign = found(story(level=4, experience=100, techniques=[{"name": "Jabs", "strikes": [1, 1]}]))
    do(campaign, "level", "Ada", "heart", "guard", "aim", "strike-1", "strike-2", "none")
    assert sheet(campaign)["techniques"][0]["strikes"] == [2, 2]


def test_a_specialisation_gained_leaves_the_species_own_off_the_sheet():
    campaign = found(story(experience=100, species="Koopa"))
    do(campaign, "level", "Ada", "heart", "guard", "specialisation", Reply("guard", text="Rocks"))
    assert sheet(campaign)["specialisations"] == {"Guard": ["Rocks"]}
