"""Loot, shops, scenes, game sessions, travel and the workshop."""

import pytest

from roundkeeper import GM, Edit, Illegal, Reply, Viewer, encounter_from_data
from roundkeeper.campaigns.commands import UndoChange
from roundkeeper.campaigns.players import Give, TakeLoot
from roundkeeper.campaigns.shops import Buy, Listing, OpenShop, Sell
from roundkeeper.engine.moves import Move
from roundkeeper.engine.scene_play import play_scene, roll_check
from roundkeeper.games.paper_story import GAME
from roundkeeper.games.paper_story.travel import travel
from roundkeeper.service.sequels import GoOn
from roundkeeper.testing import ScriptedTable
from roundkeeper.text.odds import question_odds
from tests.campaigns.parties import BOTS, begin, do, finish, found, saga, sheet, undertake
from tests.games.paper_story.scenes import encounter, foe, hero, opening, statuses
from tests.live.fights import OpenFight, texts

EDITIONS = pytest.mark.parametrize("edition", ["1.6.1", "1.6.2"])
ADA, BO = Viewer(holds=("ada",)), Viewer(holds=("bo",))
MOTH = {"name": "Moth", "hp": 1, "coins": 9, "experience": 15, "items": ["small heal"], "carries": ["key"]}


def tale(edition="1.6.2", moth=MOTH, top=None, **ada):
    one = {"stats": {"heart": 2, "spirit": 2, "courage": 2}, "skills": {"crafts": 2}}
    party = [one | {"name": "Ada", "dice": "manual"} | ada, one | {"name": "Bo"}]
    data = {"game": "paper-story", "rules": {"edition": edition}, "party": party, "enemies": [moth]}
    return encounter_from_data(data | {"initiative": False} | (top or {}))


def rolls(result):
    return Reply(dice=result)


def act(scene, viewer, *reply, **details):
    scene.refresh()
    scene.answer(scene.questions(viewer)[0].id, Reply(*reply, **details), viewer)


def purses(campaign, key="coins"):
    return [sheet(campaign, name).get(key) for name in ("Ada", "Bo")]


@EDITIONS
def test_a_win_shares_coins_and_experience_once_and_leaves_the_things(edition):
    fight = begin(tale(edition))
    finish(fight)
    fight.undo()
    finish(fight)
    campaign = saga(fight)
    assert (purses(campaign), purses(campaign, "experience")) == ([105, 104], [8, 7])
    campaign.do(TakeLoot("Ada", "small heal"))
    campaign.do(TakeLoot("Ada", "key"))
    campaign.do(Give("Ada", "Bo", "small heal"))
    assert (purses(campaign, "items"), sheet(campaign)["carries"]) == ([None, ["small heal"]], ["key"])


def test_bots_hand_the_things_round_to_those_with_room():
    campaign = saga(begin(tale(items=["Tasty Tonic x10"]), controls=BOTS))
    assert sheet(campaign)["items"] == ["Tasty Tonic x10"]
    assert (campaign.roster.shared.things, sheet(campaign, "Bo")["carries"]) == (["small heal"], ["key"])


def test_one_who_fled_leaves_only_experience():
    story = opening(enemies=[MOTH])
    story.fighters["moth"].fled = True
    spoils = GAME.campaign.goods.spoils(story, story.fighters["moth"])
    assert (spoils.amounts, spoils.things) == ({"experience": 15}, ())


@pytest.mark.parametrize(("edition", "ice"), [("1.6.1", 15), ("1.6.2", 10)])
def test_a_shop_has_the_catalogue_at_the_books_prices_and_pays_half(edition, ice):
    campaign = found(tale(edition, coins=300))
    campaign.do(OpenShop())
    for thing in ("Ice Storm", "Fire Flower", "Basic Boots", "HP Drain", "HP Drain Badge"):
        campaign.do(Buy("Ada", thing))
    ada = sheet(campaign)
    assert (ada["coins"], ada["items"]) == (
        300 - ice - 50 - 30 - 10 - 100,
        ["Ice Storm", "Fire Flower", "HP Drain"],
    )
    assert (ada["gear"], ada["badges"]) == (["Basic Boots"], ["HP Drain"])
    campaign.do(Sell("Ada", "HP Drain"))
    assert (sheet(campaign)["coins"], sheet(campaign)["badges"]) == (ada["coins"] + 5, ["HP Drain"])


def test_ten_slots_hold_all_but_badges_and_names():
    campaign = found(tale(items=["Mushroom x9"], gear=["Basic Boots"]))
    campaign.do(OpenShop([Listing("Mushroom"), Listing("Power Rush"), Listing("map", 1)]))
    with pytest.raises(Illegal, match="10 slots"):
        campaign.do(Buy("Ada", "Mushroom"))
    with pytest.raises(Illegal, match="slot"):
        do(campaign, "buy", "Ada", "mushroom")
    campaign.do(Buy("Ada", "Power Rush"))
    campaign.do(Buy("Ada", "map"))
    assert sheet(campaign)["coins"] == 100 - 50 - 1


def test_badges_change_within_bp_and_heal_nobody():
    campaign = found(tale(badges=["Heart Plus", "Spirit Plus"], spare_badges=["Power Rush"], wounds=12))
    with pytest.raises(Illegal, match="0 BP"):
        do(campaign, "badges", "Ada", Reply("on", "Power Rush"))
    do(campaign, "badges", "Ada", Reply("off", "Heart Plus"), Reply("on", "Power Rush"), "done")
    assert (sheet(campaign)["badges"], sheet(campaign)["wounds"]) == (["Spirit Plus", "Power Rush"], 7)
    do(campaign, "badges", "Ada", Reply("off", "Power Rush"), Reply("on", "Heart Plus"), "done")
    assert sheet(campaign)["wounds"] == 12


@EDITIONS
def test_star_power_and_the_need_of_appeal_last_until_the_session_ends(edition):
    scene = begin(tale(edition), scene=True)
    campaign = saga(scene)
    for _ in range(2):
        act(scene, ADA, "appeal")
        act(scene, ADA, dice="good")
    assert (sheet(campaign)["sp"], sheet(campaign)["since_rest"]) == (4 + 2, {"appeals": 2})
    fight = begin(tale(edition), campaign.database)
    assert (fight.state().fighters["ada"].sp, fight.state().fighters["ada"].appeals) == (6, 2)
    finish(fight)
    assert "Ada's 6 SP lapse." in do(campaign, "end-session")
    assert not {"sp", "since_rest"} & sheet(campaign).keys()
    campaign.do(UndoChange())
    do(campaign, "rest")
    assert (sheet(campaign)["sp"], "since_rest" in sheet(campaign)) == (6, False)


def test_a_session_can_end_in_the_middle_of_a_scene():
    scene = begin(tale(sp=7), scene=True)
    do(saga(scene), "end-session")
    scene.refresh()
    assert scene.state().fighters["ada"].sp == 0


@pytest.mark.parametrize(
    ("result", "need", "told", "sp"),
    [
        ("good", 1, "perhaps with a complication", 0),
        ("great", 1, "cleanly", 1),
        ("wonderful", 1, "better than was hoped", 2),
        ("great", 3, "perhaps with a complication", 1),
        ("great", 4, "fails", 0),
    ],
)
def test_a_check_is_read_by_its_grade_and_earns_star_power(result, need, told, sp):
    campaign = found(tale())
    lines = do(campaign, "check", "Ada", Reply("athletics", amount=need), rolls(result))
    assert (told in lines[-1], sheet(campaign).get("sp", 0)) == (True, sp)


def test_a_helper_lends_half_their_dice_and_a_specialisation_is_asked_about():
    ada = hero(skills={"athletics": 1}, specialisations={"Athletics": ["Climbing"]})
    story = opening([ada, hero("Bo", skills={"athletics": 5})])
    story.scene, story.fighters["bo"].helping = True, "ada"
    table = ScriptedTable([5, 5, 5, 5], [Move("specialise", amount=1)])
    story.fighters["ada"].sheet.stats["Heart"] = story.fighters["bo"].sheet.stats["Heart"] = 0
    roll_check(GAME, story, table, story.fighters["ada"], "Athletics", 1)
    assert (table.spent, "cleanly" in table.log, story.fighters["ada"].helpers) == (True, True, ())


def test_a_helper_with_no_dice_is_said_to_be_no_help():
    story = opening([hero(skills={"athletics": 1}), hero("Bo", skills={})])
    story.scene, story.fighters["bo"].helping = True, "ada"
    story.fighters["ada"].sheet.stats["Heart"] = 0
    table = ScriptedTable([5])
    roll_check(GAME, story, table, story.fighters["ada"], "Athletics", 1)
    assert (table.spent, "Bo has no dice in Athletics or Cheer" in table.log) == (True, True)


def test_a_checks_odds_are_exact():
    scene = begin(tale(), scene=True)
    odds = question_odds(scene.now, scene.questions(BO)[0].id, BO)
    # With no dice in the Skill, one is rolled with no nudges (S9).
    assert next(one.chance for one in odds if one.target == "check-bully") == pytest.approx(1 / 2, abs=1e-5)


@EDITIONS
def test_a_scene_becomes_a_fight_as_things_stand_and_goes_on(edition):
    top = {"initiative": True, "scene": True}
    items = ["Mushroom", "Power Punch", "Thunder Bolt"]
    scene = begin(tale(edition, MOTH | {"hidden": True}, top, items=items, wounds=7))
    assert "item:thunder-bolt" not in [one.action for one in scene.questions(ADA)[0].options]
    act(scene, ADA, "item:mushroom", "ada")
    act(scene, ADA, "item:power-punch", "ada")
    act(scene, GM, "pass-time")
    act(scene, BO, "swap", "ada")
    act(scene, GM, "ambush")
    act(scene, ADA, dice="excellent")
    while not scene.questions()[0].turn:
        scene.answer(scene.questions()[0].id)
    story = scene.state()
    assert "Ada gets a First Strike." in " ".join(texts(scene)).replace(
        "strikes first", "gets a First Strike"
    )
    assert (story.fighters["ada"].hp, statuses(story, "ada")[0][2]) == (8, 2)
    scene.edit(Edit("end", name="party"), "now")
    finish(scene)
    after = OpenFight(scene.database, scene.do(GoOn())).state()
    assert (after.scene, after.groups[0].members, after.fighters["ada"].sp >= 5) == (
        True,
        ["bo", "ada"],
        True,
    )


class Acting(ScriptedTable):
    def __init__(self, who, *moves, **script):
        super().__init__(moves=moves, **script)
        self.who = who

    def first_to_answer(self, questions):
        question = next(one for one in questions if (one.who and one.who.id) == self.who)
        return question, self.ask(question)


def test_minutes_are_turns_and_an_attack_works_on_the_surroundings():
    story = opening([hero(does="Strong", wounds=10, items=["Slow Shroom"])], [foe(hidden=True)])
    story.scene, ada = True, story.fighters["ada"]
    play_scene(GAME, story, Acting("ada", Move("item:slow-shroom", "ada")))
    play_scene(GAME, story, Acting(None, Move("pass-time", amount=3)))
    table = Acting("ada", Move("feat", "technique:move", text="Break the door"), results=["good"])
    play_scene(GAME, story, table)
    assert (ada.hp, ada.fp, story.round) == (10 + 3 * 2, 50 - 2, 0)
    assert table.asked[-1].prompt() == "Ada uses Move: Break the door. The result is Good."


def test_travel_brings_complications_to_those_whom_nobody_helps():
    story = opening([hero(name) for name in ("Ada", "Bo", "Cy", "Di")])
    party = story.everyone()[:4]
    moves = [Move("athletics", amount=3), Move("help", "cy"), Move("search"), Move("coins", amount=7)]
    results = ["great", "great", "good", "nice", "great", "nice"]
    table = ScriptedTable(moves=[*moves, Move("damage", amount=4)], results=results)
    travel(story, table, party)
    assert table.spent
    assert [(who.hp, who.coins, who.sp) for who in party] == [
        (20, 100, 2),
        (20, 107, 1),
        (20, 100, 0),
        (16, 100, 0),
    ]


def test_travel_between_fights_is_written_on_the_sheets():
    campaign = found(tale())
    undertake(campaign, "travel", "", [Reply("athletics", amount=10)], auto=True)
    assert purses(campaign, "wounds") == [1, 1]


def test_crafting_adds_up_and_each_further_check_is_harder():
    campaign = found(tale())
    do(campaign, "craft", "Ada", "item", "life-shroom", "buy", rolls("wonderful"))
    assert (sheet(campaign)["project"], sheet(campaign)["coins"]) == (
        {"name": "Life Shroom", "progress": 40},
        75,
    )
    assert "Ada makes Life Shroom." in do(campaign, "craft", "Ada", "roll", rolls("great"))
    do(campaign, "craft", "Ada", "item", "life-shroom", "buy", rolls("great"))
    assert sheet(campaign)["project"]["progress"] == 2 * 20
    do(campaign, "rest")
    do(campaign, "craft", "Ada", "roll", rolls("nice"))
    assert (sheet(campaign)["items"], "project" in sheet(campaign)) == (["Life Shroom x2"], False)


def test_short_work_is_settled_for_less_and_failed_work_is_lost():
    campaign = found(tale(carries=["iron"]))
    do(campaign, "craft", "Ada", "item", "super-shroom", "buy", rolls("nice"))
    with pytest.raises(Illegal):
        do(campaign, "craft", "Ada", "settle", "maple-syrup")
    do(campaign, "craft", "Ada", "settle", "mushroom")
    do(campaign, "craft", "Ada", "gear", "basic-hammer", "never-mind")
    do(campaign, "craft", "Ada", "gear", "basic-hammer", "use-iron", rolls("fumble"))
    assert (sheet(campaign)["items"], sheet(campaign)["coins"]) == (["Mushroom"], 93)
    with pytest.raises(Illegal, match="rare"):
        do(campaign, "craft", "Ada", "gear", "basic-hammer")


def test_the_worked_example_of_mixing():
    once = "Thunder Rage (Damage + Fire + Ice + Dazed)"
    campaign = found(tale(items=["Mushroom", once]))
    assert encounter().shelves.items[once].coins == 10 + 4 * 5
    lines = do(
        campaign, "mix", "Ada", "mushroom", "add-thunder-rage-damage-fire-ice-dazed", "roll", rolls("good")
    )
    assert f"Ada makes Mushroom ({once}), worth 27 Coins." in lines


@pytest.mark.parametrize(
    ("result", "made"),
    [("fumble", []), ("nice", ["Honey Syrup", "Mushroom (HP)"]), ("great", ["Mushroom (HP + Honey Syrup)"])],
)
def test_a_mixture_goes_as_far_as_its_grades(result, made):
    campaign = found(tale(items=["Mushroom", "Honey Syrup"]))
    do(campaign, "mix", "Ada", "mushroom", "add-hp", "add-honey-syrup", "roll", rolls(result))
    assert sheet(campaign).get("items", []) == made


@EDITIONS
def test_a_known_recipe_needs_half_and_its_dish_is_given_sold_and_eaten(edition):
    dish = "Mushroom (Honey Syrup + HP + FP + Boosted Attack)"
    campaign = found(
        tale(edition, items=["Mushroom x2", "Honey Syrup x2"], recipes=[dish], wounds=9, fp_spent=9)
    )
    for _ in range(2):
        recipe = undertake(campaign, "mix", "Ada").question.options[-2]
        do(campaign, "mix", "Ada", recipe.action, rolls("good"))
    assert sheet(campaign)["items"] == [f"{dish} x2"]
    campaign.do(Give("Ada", "Bo", dish))
    campaign.do(OpenShop())
    campaign.do(Sell("Bo", dish))
    assert sheet(campaign, "Bo")["coins"] == 100 + (2 + 2 + 4 * 5) // 2
    scene = begin(tale(edition), campaign.database, scene=True)
    act(scene, ADA, scene.state().fighters["ada"].items[0].key, "ada")
    ada = scene.state().fighters["ada"]
    assert (ada.hp, ada.fp, statuses(scene.state(), "ada")) == (1 + 7, 1 + 7, [("Boosted", 1, 1)])


@pytest.mark.parametrize(
    "name",
    ["Mushroom ()", "Mushroom (FP)", "(HP)", "Mushroom HP)", "Fire Flower (Ice)", "Mushroom (tonic + bolt)"],
)
def test_what_is_no_recipe_is_no_item(name):
    assert name not in encounter().shelves.items


@pytest.mark.parametrize(("result", "left"), [("great", "Fire Flower"), ("good", "Fire Burst")])
def test_a_found_power_up_wilts_unless_preserved(result, left):
    campaign = found(tale(items=["Fire Flower"]))
    do(campaign, "preserve", "Ada", "fire-flower", rolls(result))
    assert sheet(campaign)["items"] == [left]


def test_which_activities_are_the_players_own():
    own = {one.key for one in GAME.campaign.activities if one.for_players}
    assert own == {"level", "badges", "craft", "mix"}
