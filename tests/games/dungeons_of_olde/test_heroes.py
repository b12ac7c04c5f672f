import pytest

from roundkeeper import Control, Edit, Illegal, InvalidFile, Reply, encounter_from_data
from roundkeeper.games.dungeons_of_olde import GAME
from roundkeeper.games.dungeons_of_olde.building import ARRAYS, PACKAGES, SETS
from roundkeeper.games.dungeons_of_olde.skills import SKILLS, family
from roundkeeper.service.campaigns import Undertake
from roundkeeper.testing import check_conformance
from tests.campaigns.parties import found
from tests.games.dungeons_of_olde.scenes import ADVANCED, NEW, OLD, encounter
from tests.live.fights import asked, started, texts, written


def hero(**sheet):
    loaded = encounter_from_data(
        {"game": GAME.name, "party": [{"name": "Ada", **sheet}], "enemies": [{"name": "Foe"}]}
    )
    return loaded.sheet.party[0].build(), [warning.message for warning in loaded.warnings]


def test_the_books_counts():
    assert (len(SKILLS), len(SETS), len(ARRAYS), len(PACKAGES)) == (53 + 1, 14, 15, 7)
    assert {family(skill) for one in SETS.values() for skill in one.members({})} <= SKILLS.keys()


@pytest.mark.parametrize(
    ("sheet", "cost"),
    [
        ({"brawn": 6, "finesse": 6, "savvy": 7, "nerve": 8}, 10),
        ({"brawn": 12, "finesse": 3}, 15),
        ({"skills": {"axes": "Legendary Master", "alertness": 1, "sneak": "untrained"}}, 13),
        ({"skill_sets": "Melee Combat", "skills": {"axes": 2}}, 7),
        ({"skill_sets": "Ranged Combat", "skills": {"bows": 1, "crossbows": 1, "pistols": 1}}, 4),
        ({"skill_sets": "Linguistics", "skills": ["Language: Elvish", "Language: Old Norse"]}, 3),
        ({"array": [9, 8, 5, 4], "package": "Warrior", "skills": {"bows": 0, "swords": 1}}, 20),
        ({"array": "9 8 5 4", "nerve": 10, "package": "Ranger", "skill_sets": "Stealth, Might"}, 27),
    ],
)
def test_what_a_hero_costs(sheet, cost):
    build, warnings = hero(**sheet)
    assert (build.cost(), warnings) == (cost, [f"Ada costs {cost} CP, and has 20 (D40)."] * (cost > 20))


def test_an_array_fills_the_stats_that_are_left_out_and_a_package_lists_its_choices():
    build, _ = hero(array="9, 7, 6, 4", finesse=9, package="Warrior")
    assert build.stats() == {"brawn": 7, "finesse": 9, "savvy": 6, "nerve": 4}
    assert build.choices() == ["Bows, Crossbows or Thrown Weapons", "Journeyman in any skill"]
    assert "not those of the array" in hero(array="7, 7, 7, 6", brawn=3)[1][0]


def test_a_set_shares_a_rank_once_enough_of_it_has_that_rank():
    two = {"axes": 2, "maces": 1}
    assert hero(sets="Melee Combat", skills=two)[0].ranks()["Swords"] == 0
    assert hero(sets="Melee Combat", skills=two | {"knives": 1})[0].ranks()["Swords"] == 1


@pytest.mark.parametrize(
    ("ada", "rules", "cause"),
    [
        ({"weapon": "Broadswrod"}, OLD, "Did you mean 'Broadsword'"),
        ({"armor": "Chainmale"}, OLD, "Did you mean 'Chainmail'"),
        ({"skills": {"fensing": 1}}, OLD, "Did you mean 'Fencing'"),
        ({"skills": {"axes": "Journeymen"}}, NEW, "Did you mean 'Journeyman'"),
        ({"skills": {"axes": 1, "Axe": 2}}, OLD, "repeats the skill"),
        ({"brawn": 21}, OLD, "20"),
        ({"wounds": 60}, OLD, "would leave Ada dead"),
        ({"weapon": {"name": "Dart", "skill": "Bows", "damage": "1d4"}}, OLD, "needs a 'range'"),
        ({}, {"edition": 2018}, "no edition '2018'"),
        ({}, {"spells": {"Zap": {"effect": "Stuned"}}}, "Did you mean 'Stunned'"),
        ({}, {"spells": {"Zap": {}}}, "does nothing"),
    ],
)
def test_a_bad_file_is_told_why(ada, rules, cause):
    with pytest.raises(InvalidFile, match=cause):
        encounter(ada, rules=rules)


def test_a_spell_may_be_named_like_an_action():
    fight = started(encounter({"spells": ["Leap"]}, rules={"spells": {"Leap": {"effect": "Zephyr"}}}))
    assert "leap" not in fight.state().catalogue.deeds


@pytest.mark.parametrize("rules", [OLD, NEW, ADVANCED])
def test_our_dozen_monsters_are_marked_and_fit_every_edition(rules):
    monsters = list(GAME.encounter_model().profiles().values())
    assert len(monsters) == sum("Roundkeeper's own" in one["notes"] for one in monsters) == 12
    assert not encounter(rules=rules, enemies=monsters).warnings


@pytest.mark.parametrize("rules", [NEW, ADVANCED])
def test_the_standard_encounter_conforms_in_2017_too(rules):
    check_conformance(encounter_from_data(written(GAME.name) | {"rules": rules}), fights=1, answers=25)


@pytest.fixture
def campaign():
    """After a fight that cost Ada 20 HP and 3 Mana, and earned her 2 CP."""
    ada = {"spells": ["Fire Bolt"], "wounds": 1, "character_points": 21, "dice": "manual"}
    source = encounter(ada, allies=[{"name": "Bo", "skills": {"healing": 0}, "dice": "manual"}])
    campaign = found(source)
    fight = started(source, campaign.database, campaign=campaign.name)
    for edit in (
        Edit("change", "ada", "hp", -20),
        Edit("change", "ada", "mana", -3),
        Edit("set", "ada", "cp", 2),
    ):
        fight.edit(edit, "now")
    fight.edit(Edit("end", name="party"), "now")
    return campaign


def undertake(campaign, activity, who="", *replies):
    campaign.do(
        Undertake(activity, who, [Reply(dice=one) if isinstance(one, str) else one for one in replies])
    )
    return campaign.party[0].sheet


def test_wounds_mana_and_cp_carry_over(campaign):
    kept = {"wounds": 21, "unbound_wounds": 20, "mana_spent": 3, "character_points": 23}
    assert campaign.party[0].sheet.items() >= kept.items()


@pytest.mark.parametrize(("faces", "wounds"), [("4 5", 19), ("4 4", 21)])
def test_wounds_are_bound_once(campaign, faces, wounds):
    assert undertake(campaign, "bind", "", faces)["wounds"] == undertake(campaign, "bind")["wounds"] == wounds


def test_a_day_heals_by_ranks_with_a_carers_help_and_restores_mana(campaign):
    # The carer's 12 against CR 9 is +2, and the patient's 10 + 2 against CR 6 is three ranks.
    sheet = undertake(campaign, "days", "", Reply("in-comfort", amount=1), "6 6", "5 5")
    assert (sheet["wounds"], sheet.keys() & {"mana_spent", "unbound_wounds"}) == (18, set())


def test_cp_are_spent_by_the_difference(campaign):
    with pytest.raises(Illegal, match="costs 3 CP"):
        undertake(campaign, "spend", "Ada", Reply("brawn"))
    undertake(campaign, "award", "", Reply("award", amount=2))
    assert undertake(campaign, "spend", "Ada", Reply("brawn"))["brawn"] == 9
    assert undertake(campaign, "spend", "Ada", Reply("swords"))["skills"] == {"Swords": 1}


def test_an_opposed_attempt_in_a_scene():
    scene = started(encounter(scene=True, enemies=[]), controls={"ada": Control(dice="manual")})
    for reply in (
        Reply("opposed-attempt", "ada"),
        Reply("brawn"),
        Reply("outsider", amount=1),
        Reply(dice="99"),
    ):
        scene.answer(asked(scene).id, reply)
    assert texts(scene)[-1] == "The Opposed Attempt goes to Ada."


def test_bought_armor_is_put_on_or_stowed():
    loaded = encounter({"armor": "Leather", "spare_weapons": ["Javelin x2"]}).sheet
    ada, goods = loaded.party[0], GAME.campaign.goods
    sheet = ada.as_written()
    goods.write_held(loaded, ada, sheet, [*goods.held(loaded, ada), "Scale", "Targe", "Rope"])
    assert (sheet["armor"], sheet["shield"], sheet["stowed"]) == (
        {"name": "Leather"},
        {"name": "Targe"},
        ["Scale"],
    )
    assert (sheet["spare_weapons"], sheet["items"]) == ([{"name": "Javelin", "count": 2}], [{"name": "Rope"}])


def test_a_call_for_real_dice_begins_with_a_capital():
    fight = started(written(GAME.name), seed=1, controls={"@party": Control(dice="manual")})
    prompts = []
    while not any(prompt.lower().startswith("damage: ") for prompt in prompts):
        question = fight.questions()[0]
        prompts += [question.prompt] * bool(question.count)
        fight.answer(question.id)
    assert all(prompt[0].isupper() for prompt in prompts)
