"""Star Power, the other actions, Items and equipment."""

import pytest

from roundkeeper.engine.moves import Move
from roundkeeper.games.paper_story import GAME
from roundkeeper.testing import ScriptedTable
from tests.games.paper_story.scenes import (
    WAIT,
    attack,
    finish_round,
    foe,
    hero,
    lost,
    options,
    reachable,
    row,
    scene,
    statuses,
    step,
    until_turn,
    used,
)

BO = hero("Bo")
KEEP = Move("keep")


def ada(story):
    return story.fighters["ada"]


@pytest.mark.parametrize(
    ("grade", "sp"), [("good", 0), ("great", 1), ("wonderful", 2), ("excellent", 5), ("7 grades", 10)]
)
def test_what_a_check_earns(grade, sp):
    assert ada(used("", [grade])).sp == sp


def test_exceptional_effort_adds_a_grade_and_the_check_then_banks_nothing():
    story = used("Scaling", "good", None, Move("effort"), Move("bank"), sp=5)
    assert (lost(story), ada(story).sp) == ([6], 0)


def test_unasked_sp_is_spent_only_to_turn_a_failure_or_when_it_would_be_lost():
    assert (lost(used("Unwieldy", "failure", sp=5)), ada(used("", "nice", sp=5)).sp) == ([1], 5)
    assert lost(used("", "wonderful", sp=9)) == [3]


def test_example_13_an_exceptional_technique():
    spending = [Move("damage", "1"), Move("damage", "2"), Move("damage", "2"), Move("status", "Stunned")]
    story = used("", "excellent", None, *spending, technique={"strikes": [1, 1]})
    assert (lost(story), statuses(story, "gnaw"), ada(story).sp) == ([2 + 3], [("Stunned", 1, 1)], 0)


def test_exceptional_traits_levels_and_turns():
    assert lost(used("", "excellent", row(), Move("add", "Group"))) == [2, 2, 2]
    story = used("Daze", "great wonderful", None, Move("both"), Move("level"), Move("turn"))
    assert statuses(story, "gnaw") == [("Dazed", 3, 3)]


def test_second_wind_gives_each_die_as_hp_or_fp():
    story = scene([hero(sp=7, wounds=10, fp_spent=10)])
    step(story, Move("second-wind"), Move("hp"), Move("fp"), dice=[2, 5])
    assert (ada(story).hp, ada(story).fp, ada(story).sp) == (15, 42, 2)


def test_example_15_improvise_charges_and_tells_the_gm_its_limits():
    story = scene([hero(sp=10)])
    table = step(story, Move("improvise", amount=2, text="a ricochet"))
    assert (ada(story).sp, ada(story).fp) == (0, 50)
    assert "5 FP at most. Both checks score Good" in table.asked[-1].prompt()
    assert lost(used("Strong, Ranged, Strike-Through x2", "good", row())) == [4, 3, 2]


def test_sp_is_passed_for_free():
    story = scene([hero(sp=3), hero("Bo", sp=9)])
    step(story, Move("take-sp", "bo"))
    assert (ada(story).sp, story.fighters["bo"].sp, story.choosing) == (10, 2, True)


def test_example_4_helpers_lend_half_their_dice_and_all_their_stat():
    helpers = [
        hero(name, stats={"heart": score}, skills={"athletics": score})
        for name, score in (("Bo", 2), ("Cy", 1))
    ]
    story = scene([*helpers, hero(stats={"heart": 3}, skills="athletics 3")], turn="bo")
    until_turn(story, "ada", Move("assist", "ada"), Move("assist", "ada"))
    table = step(story, Move("flee"), dice=[2, 2, 3, 3])
    assert "Great" in table.log
    assert ada(story).fled


def test_a_specialisation_adds_a_die_when_its_player_says_so():
    story = scene([hero(stats={"heart": 0}, skills="coordination 1", specialisations="Coordination (Fists)")])
    step(story, Move("ready", "specialisation"))
    step(story, attack(), dice=[2, 4])
    assert (lost(story), ada(story).readied) == ([2], ())


def test_example_12_a_stylish_move():
    fields = {
        "stats": {"courage": 3},
        "skills": "coordination 1, perform 3",
        "specialisations": {"perform": "Stylish"},
    }
    story = scene([hero(**fields)])
    table = step(story, attack(), Move("stylish"), results="wonderful")
    assert any(entry.line.detail == "2d6 with 3 nudges" for entry in table.entries)
    assert (lost(story), ada(story).sp) == ([2], 6)
    assert lost(used("", "nice", None, Move("stylish"), **fields)) == [1]


def test_example_32_magic_enhances_a_check():
    story = scene([hero(stats={"heart": 2, "spirit": 3}, skills="guard 1, magic 2")])
    step(story, Move("guard"), Move("enhance", amount=2), dice=[1, 2])
    assert (ada(story).block, ada(story).fp) == (2, 9)


def test_example_10_first_aid_gets_harder_and_can_hurt():
    story = scene([hero(), hero("Bo", wounds=10, statuses="Lingering (poison) for 4 turns")])
    step(story, Move("first-aid", "bo"), results="good")
    assert (story.fighters["bo"].hp, statuses(story, "bo")) == (14, [("Lingering", 1, 2)])
    until_turn(story, "ada")
    step(story, Move("first-aid", "bo"), results="nice")
    assert (story.fighters["bo"].hp, statuses(story, "bo")) == (14 - 1 - 1, [("Lingering", 1, 1)])


def test_constructs_and_the_undead_are_healed_differently():
    story = scene(
        [
            hero(items="small heal"),
            hero("Bo", wounds=9, traits="True Construct"),
            hero("Cy", wounds=9, traits="Undead"),
        ]
    )
    assert reachable(story, "first-aid") == ["bo"]
    assert "Crafts" in step(story, Move("first-aid", "bo"), results="nice").log
    until_turn(story, "ada")
    step(story, Move("item:small-heal", "bo"))
    assert lost(story, "party") == [0, 7, 9]


def test_cheer_and_appeal_each_get_harder():
    story = scene([hero(), hero("Bo", fp_spent=20)])
    for move in (Move("cheer", "bo"), Move("cheer-sp", "bo"), Move("appeal")):
        step(story, move, results="great")
        until_turn(story, "ada")
    assert (story.fighters["bo"].fp, story.fighters["bo"].sp, ada(story).sp) == (36, 4, 1 + 6)


@pytest.mark.parametrize(
    ("pursuers", "result", "away"), [(1, "good", False), (1, "great", True), (4, "great", False)]
)
def test_fleeing_takes_a_grade_a_pursuer_and_at_least_great(pursuers, result, away):
    story = scene(enemies=row(pursuers))
    step(story, Move("flee"), results=result)
    assert story.outcome == ("enemies" if away else "")


@pytest.mark.parametrize(("results", "front"), [("great great", "bo"), ("great good", "ada")])
def test_a_quick_swap_is_free_and_tried_once(results, front):
    story = scene([hero(), BO])
    step(story, Move("quick-swap", "bo"), results=results)
    assert (story.groups[0].members[0], story.choosing, reachable(story, "quick-swap")) == (front, True, [])


@pytest.mark.parametrize(
    ("result", "aloft", "free"), [("failure", False, False), ("nice", True, False), ("great", True, True)]
)
def test_taking_off(result, aloft, free):
    story = scene([hero(traits="Fly", aloft=False)])
    step(story, Move("take-off"), results=result)
    assert (ada(story).aloft, story.choosing) == (aloft, free)


def test_something_else_is_priced_by_the_gm():
    story = scene([hero(traits="Clone")])
    step(story, Move("trait", "Clone"), Move("allow", amount=3))
    assert (ada(story).fp, story.choosing) == (47, False)


@pytest.mark.parametrize(("result", "gain"), [("good", 7), ("great", 8), ("failure", 0)])
def test_example_11_a_heal_roll_on_an_item(result, gain):
    catalogue = {"items": [{"name": "stew", "hp": 5, "fp": 5}]}
    story = scene([hero(items="stew", wounds=10, fp_spent=10)], catalogue=catalogue)
    step(story, Move("item:stew", "ada"), Move("roll"), results=result)
    assert (ada(story).hp, ada(story).fp, ada(story).items) == (10 + gain, 40 + gain, [])


def test_an_aim_roll_buys_damage_and_keeps_the_item_or_lets_it_backfire():
    story = scene([hero(items="bolt", attack=3)])
    step(
        story,
        Move("item:bolt", "gnaw"),
        Move("roll"),
        Move("spend", shares={"damage": 2, "keep": 2}),
        results="wonderful",
    )
    assert (lost(story), len(ada(story).items)) == ([7], 1)
    until_turn(story, "ada")
    step(story, Move("item:bolt", "gnaw"), Move("roll"), results="failure")
    assert (lost(story), ada(story).items) == ([7], [])


@pytest.mark.parametrize(
    ("item", "target", "damage", "status"),
    [
        ("bolt", "bat", [0, 5], None),
        ("storm", "", [5, 5], None),
        ("fire-burst", "gnaw", [3, 3], ("Lingering", 1, 3)),
        ("tremor", "", [2, 0], None),
        ("sleep", "gnaw", [0, 0], ("Dazed", 1, 3)),
        ("time-stop", "gnaw", [0, 0], ("Stunned", 3, 3)),
        ("shrink", "gnaw", [0, 0], ("Weakened", 1, 3)),
    ],
)
def test_attack_items(item, target, damage, status):
    story = scene([hero(items=item), BO], [foe(defense=2), foe("Bat", traits="Fly")])
    step(story, Move(f"item:{item}", target))
    assert (lost(story), lost(story, "party"), statuses(story, "bat")) == (
        damage,
        [0, 0],
        [status] if status else [],
    )


def test_a_tonic_cures_and_a_slow_heal_works_each_turn():
    story = scene([hero(items="tonic, slow heal", wounds=10, statuses=["Disoriented for 9 turns"])])
    until_turn(story, "ada", Move("item:tonic", "ada"))
    until_turn(story, "ada", Move("item:slow-heal", "ada"))
    until_turn(story, "ada")
    assert (ada(story).hp, statuses(story, "ada")) == (14, [("Affected", 1, 9)])


def test_latent_is_an_item_for_fp_and_efficient_doubles_its_time():
    story = scene([hero(traits="Latent (attack booster), Efficient")])
    step(story, Move("latent:attack-booster"))
    assert (ada(story).fp, statuses(story, "ada")) == (45, [("Boosted", 1, 6)])


@pytest.mark.parametrize(
    ("fields", "damage"),
    [
        ({"badges": "attack badge"}, 4),
        ({"gear": "super mallet"}, 4),
        ({"badges": "desperate attack badge"}, 2),
        ({"badges": "desperate attack badge", "wounds": 15}, 6),
    ],
)
def test_equipment_that_adds_damage(fields, damage):
    assert lost(used("", "nice", **fields)) == [damage]


def test_paid_add_ons_and_discounts():
    story = used("Strong", "nice", None, Move("buy", "0"), badges="heavy hit badge, thrift badge")
    assert (lost(story), ada(story).spent) == ([6], 1 + 2)


@pytest.mark.parametrize(
    ("fields", "results", "damage"),
    [
        ({"badges": "defense badge"}, "failure", 3),
        ({"badges": "desperate defense badge", "wounds": 15}, "nice", 1),
        ({"badges": "second chance badge"}, "nice good", 2),
    ],
)
def test_badges_that_defend(fields, results, damage):
    story = scene([hero(**fields)], [foe(bite={"strikes": [4]})])
    finish_round(story, WAIT, attack("ada"), results=results)
    assert ada(story).damage_taken == damage


def test_badges_that_swap_mend_and_reward():
    story = scene([hero(badges="footwork badge, mending badge, spoils badge", wounds=9), BO], [foe(hp=1)])
    step(story, Move("swap", "bo"))
    assert story.choosing
    until_turn(story, "ada", dice=[4])
    step(story, attack(), results="nice")
    GAME.aftermath(story, ScriptedTable())
    assert (ada(story).hp, ada(story).coins) == (11 + 1 + 2, 105)


def test_a_power_up_gives_its_traits_and_is_harder_to_keep_with_each_hit():
    story = scene([hero(items="paper wings")], [foe(bite={"range": "ranged"})])
    until_turn(story, "ada", Move("item:paper-wings", "ada"), attack("ada"), results="failure nice")
    assert ada(story).aloft
    assert "Wing drop" in [option.label for option in options(story)]
    finish_round(story, WAIT, attack("ada"), results="failure nice")
    assert (ada(story).power_up, ada(story).aloft) == (None, False)


def test_a_heal_roll_raises_gradual_healing_too():
    story = scene([hero(items="slow heal", wounds=10)])
    until_turn(story, "ada", Move("item:slow-heal", "ada"), Move("roll"), results="good")
    assert ada(story).hp == 10 + 2 + 2 * 1


@pytest.mark.parametrize("item", ["slow heal", "tonic"])
def test_a_true_construct_eats_no_curative(item):
    story = scene([hero(traits="True Construct", items=item, statuses="Disoriented for 3 turns")])
    step(story, Move(f"item:{item.replace(' ', '-')}", "ada"))
    assert statuses(story, "ada") == [("Disoriented", 1, 3)]


def test_a_point_of_aim_strengthens_one_status():
    brew = {"name": "brew", "statuses": "Disoriented for 2 turns, Confused for 2 turns"}
    story = scene([hero(items="brew")], catalogue={"items": [brew]})
    step(story, Move("item:brew", "gnaw"), Move("roll"), Move("spend", shares={"level": 3}), results="great")
    assert statuses(story, "gnaw") == [("Disoriented", 4, 2), ("Confused", 1, 2)]


def test_guarding_is_refused_after_the_rounds_defence_roll():
    story = scene([hero(statuses="Hustled for 2 turns")])
    step(story, Move("guard"), results="nice")
    assert next(one for one in options(story) if one.action == "guard").refusal.rule == "S46"
