"""The procedures of edition 1.6.2, beyond its worked examples."""

import pytest

from roundkeeper.engine.codec import clone
from roundkeeper.engine.errors import Illegal
from roundkeeper.engine.moves import Move
from roundkeeper.engine.views import SPECTATOR
from roundkeeper.games.paper_story import GAME
from tests.games.paper_story.revised import opening, scene, used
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
    statuses,
    step,
    until_turn,
    use,
)

BO = hero("Bo")
TAKE_IT = Move("nothing")


def test_good_is_enough_for_a_first_strike_and_stands_for_both_checks():
    story = opening([hero(does="Daze x2, Unwieldy (Secondary)")], row(2))
    until_turn(story, "ada", results="good")
    step(story, use("gnaw-2"))
    assert (lost(story), statuses(story, "gnaw-2")) == ([0, 2], [("Dazed", 1, 2)])


def test_a_first_strike_affects_only_one_enemy():
    story = opening([hero(does="Launch, Spillover, Cooldown x4")], [foe(hp=1), foe("Rat")])
    until_turn(story, "ada", results="great")
    step(story, use())
    assert lost(story) == [1, 0]


def test_a_badge_gives_no_first_strike():
    badges = [{"name": "Pin", "techniques": [{"name": "Poke"}]}]
    story = opening([hero(badges="Pin")], catalogue={"badges": badges})
    until_turn(story, "ada", results="good")
    assert [one.refusal.rule for one in options(story) if one.label == "Poke"] == ["S87"]


def test_a_lower_grade_may_be_taken_and_sp_is_earned_on_the_one_rolled():
    story = used("Sequential", "great", row(4), Move("lower", "1"))
    assert (lost(story), story.fighters["ada"].sp) == ([1, 1, 0, 0], 1)


def test_a_cheer_for_sp_earns_some():
    story = scene([hero(), BO])
    step(story, Move("cheer-sp", "bo"), results="great")
    assert [who.sp for who in story.everyone()] == [1, 6, 0]


def test_an_ally_can_pay_to_try_again():
    story = scene([hero(), hero("Bo", sp=5)])
    step(story, attack(), Move("again"), dice=[1, 5])
    assert (lost(story), story.fighters["bo"].sp) == ([2], 0)


def test_an_enemys_status_die_can_be_tried_again():
    story = scene([hero(sp=5)], [foe(statuses="Stunned 2 for 3 turns")])
    table = finish_round(story, WAIT, Move("again"), dice=[6, 1])
    assert ("Gnaw loses the turn." in table.log, story.fighters["ada"].sp) == (True, 0)


def test_second_wind_is_three_dice_divided_at_will():
    story = scene([hero(sp=5, wounds=10, fp_spent=10)])
    step(story, Move("second-wind", amount=1), Move("hp", amount=4), dice=[1, 2, 6])
    assert (story.fighters["ada"].hp, story.fighters["ada"].fp) == (14, 45)


def test_the_knocked_out_may_take_a_second_wind_and_stay_down():
    story = scene([BO, hero(sp=5, wounds=20)], turn="bo")
    finish_round(story, WAIT, Move("second-wind", amount=1), dice=[1, 2, 3])
    assert (story.fighters["ada"].hp, story.fighters["ada"].knocked_out) == (6, True)


def test_an_improvised_technique_is_free_to_design_and_half_price_for_allies():
    story = scene([hero(sp=10), hero("Bo", sp=5)])
    step(story, Move("design", amount=2, text="Paper storm"), Move("later"))
    assert story.choosing
    until_turn(story, "bo")
    table = step(story, Move("improvised", "1"))
    assert ([who.sp for who in story.everyone()], story.choosing) == ([0, 0, 0], False)
    assert "Both checks score Good" in table.asked[-1].prompt()


def test_an_exceptional_technique_gains_and_loses_traits():
    assert lost(used("Burst", "great", row(), Move("add", "Burst"), power=2)) == [4, 3, 2]
    story = used(
        "Exhausting, Blowback", "excellent", None, Move("remove", "Exhausting"), Move("remove", "Blowback")
    )
    assert (statuses(story, "ada"), lost(story, "party"), story.fighters["ada"].sp) == ([], [0], 0)


def test_an_exceptional_secondary_can_end_a_status_on_the_user():
    moves = Move("end", "Weakened Defense"), Move("user")
    story = used("Daze, Harmless", "great", None, *moves, statuses="Weakened (Defense) for 3 turns")
    assert statuses(story, "ada") == []


def test_a_check_in_which_sp_was_spent_buys_nothing():
    story = scene([hero(sp=5)])
    table = step(story, attack(), Move("effort"), results="great")
    assert "exceptional" not in [question.topic.key for question in table.asked]


def test_defend_lasts_until_the_next_turn():
    story = scene([BO, hero()])
    step(story, Move("guard"), results="good")
    until_turn(story, "bo")
    ada = story.fighters["ada"]
    assert (ada.guard_defense, ada.block, ada.defended) == (2, 2, True)
    until_turn(story, "ada")
    assert (ada.guard_defense, ada.block, ada.defended) == (0, 0, False)


def test_a_superguard_stops_only_that_attack():
    story = scene(enemies=[foe(bite={"strikes": [1]}, statuses="Hustled for 2 turns")], turn="gnaw")
    finish_round(story, attack("ada"), attack("ada"), Move("block", shares={"1": 2}), results="good")
    assert (lost(story, "party"), lost(story)) == ([1], [1])


@pytest.mark.parametrize(("results", "left"), [("great failure", 1), ("wonderful", 0)])
def test_statuses_are_dodged_only_with_every_strike(results, left):
    story = scene(enemies=[foe(bite={"strikes": [1, 1], "statuses": "Disoriented for 3 turns"})], turn="gnaw")
    finish_round(story, attack("ada"), Move("dodge"), results=results)
    assert (lost(story, "party"), len(statuses(story, "ada"))) == ([left], left)


def test_one_steady_reaction_covers_every_status_of_an_attack():
    bite = {"statuses": ["Disoriented 2 for 3 turns", "Weakened (Attack) 3 for 2 turns"]}
    story = scene(enemies=[foe(bite=bite)], turn="gnaw")
    finish_round(story, attack("ada"), TAKE_IT, results="nice")
    assert statuses(story, "ada") == [("Disoriented", 1, 2), ("Weakened", 2, 1)]


@pytest.mark.parametrize(("results", "free"), [("failure great", True), ("good good", False)])
def test_a_quick_swap_always_swaps(results, free):
    story = scene([hero(), BO])
    step(story, Move("quick-swap", "bo"), results=results)
    assert (story.groups[0].members, story.choosing) == (["bo", "ada"], free)


@pytest.mark.parametrize(
    ("foes", "moves", "fled"), [(2, [Move("covered")], True), (2, [], False), (3, [], False)]
)
def test_the_gm_may_accept_a_covered_escape(foes, moves, fled):
    story = scene([hero(), BO], row(foes))
    table = step(story, Move("flee"), *moves, results="good")
    assert (story.fighters["ada"].fled, len(table.asked)) == (fled, 2 if foes == 2 else 1)


@pytest.mark.parametrize(("result", "down"), [("nice", True), ("good", False)])
def test_first_aid_to_full_hp_revives(result, down):
    story = scene([hero(), hero("Bo", wounds=4, knocked_out=True)])
    step(story, Move("first-aid", "bo"), results=result)
    assert story.fighters["bo"].knocked_out == down


@pytest.mark.parametrize(
    ("result", "labels", "free"),
    [
        ("nice", [], False),
        ("good", ["Defense", "Bite"], False),
        ("great", ["Defense", "Bite", "Traits"], True),
        ("wonderful", ["Defense", "Bite", "Spit", "Traits", "Equipment"], True),
    ],
)
def test_tattle_shows_players_as_much_as_its_grades(result, labels, free):
    attacks = [{"name": "Bite", "strikes": [3]}, {"name": "Spit", "strikes": [1]}]
    story = scene(enemies=[foe(attacks=attacks, count=2)])
    step(story, Move("tattle"), results=result)
    _, known, other = GAME.view(story, SPECTATOR).cards
    assert ([(track.value, track.high) for track in known.tracks], other.tracks) == ([(20, 20)], [])
    assert ([fact.label for fact in known.sheet], story.choosing) == (labels, free)


def thrown(item, result, *moves, enemies=None):
    story = scene([hero(items="Thing")], enemies or row(2), catalogue={"items": [{"name": "Thing", **item}]})
    target = "gnaw-1" if "hp" not in item else "ada"
    step(story, Move("item:thing", target), Move("roll"), *moves, results=result)
    return story


def test_an_aim_roll_buys_damage_and_reach():
    assert lost(thrown({"damage": 3}, "wonderful", Move("damage", "1"), Move("widen"))) == [5, 5]
    sting = [Move("sting"), Move("turn")]
    story = thrown({"statuses": "Weakened for 1 turn"}, "great", *sting, enemies=row(2, defense=5))
    assert (lost(story), statuses(story, "gnaw-1")) == ([1, 0], [("Weakened", 1, 2)])


def test_a_failed_item_roll_wastes_it_and_three_points_keep_it():
    wasted, kept = thrown({"damage": 3}, "failure"), thrown({"damage": 3}, "great", Move("keep"))
    assert (lost(wasted), wasted.fighters["ada"].items) == ([0, 0], [])
    assert (lost(kept), len(kept.fighters["ada"].items)) == ([3, 0], 1)


def test_below_great_a_point_prevents_a_backfire():
    assert lost(thrown({"damage": 3}, "nice", Move("damage", "1"), Move("backfires"))) == [0, 0]
    assert lost(thrown({"damage": 3}, "nice", Move("safe"))) == [3, 0]


def test_magic_enhances_an_allys_next_action():
    story = scene([hero(skills={"magic": 2}), hero("Bo", skills={"coordination": 1})])
    step(story, Move("enhance", "bo", 2))
    until_turn(story, "bo")
    table = step(story, attack(), results="nice")
    assert "2d6 with 8 nudges" in [entry.line.detail for entry in table.entries]


def test_contact_fires_although_the_attack_does_nothing():
    story = used("", "nice", [foe(traits="Contact (Spikes)", statuses="Secure")])
    assert (lost(story), lost(story, "party")) == ([0], [1])


@pytest.mark.parametrize(
    ("traits", "own", "damage"), [("", "", 0), ("Indirect", "", 2), ("", "Immune (Spikes)", 2)]
)
def test_immune_to_contact(traits, own, damage):
    spiked = [foe(traits="Contact (Spikes), Immune (Contact)")]
    story = scene([hero(does=traits, traits=own)], spiked)
    step(story, use(), results="nice")
    assert lost(story) == [damage]


@pytest.mark.parametrize(("result", "aloft"), [("nice", False), ("good", True)])
def test_a_flier_needs_a_grade_for_every_two_damage(result, aloft):
    story = scene([hero(traits="Fly")], [foe(bite={"range": "aerial", "strikes": [5]})], turn="gnaw")
    finish_round(story, attack("ada"), TAKE_IT, results=result)
    assert story.fighters["ada"].aloft == aloft


def test_replaced_rules_leave_the_reference():
    first, second = GAME.rules_of("1.6.1"), GAME.rules_of("1.6.2")
    assert set(second) - set(first) == {f"S{number}" for number in range(83, 177)}
    assert set(first) - set(second) == {"S18", "S19", "S23", "S34", "S37", "S38", "S70"}


def test_the_menu_has_the_new_words():
    labels = {one.action: one.label for one in options(scene())}
    assert (labels["guard"], reachable(scene(), "tattle")) == ("Defend", [""])


def test_changing_badges_keeps_to_bp_and_is_free_on_great():
    story = scene([hero(badges="Heart Plus, Multibounce", spare_badges="Power Plus")])
    with pytest.raises(Illegal, match="S80"):
        step(clone(story), Move("equip"), Move("on", "Power Plus"))
    changes = Move("off", "Heart Plus"), Move("off", "Multibounce"), Move("on", "Power Plus")
    step(story, Move("equip"), *changes, results="great")
    assert (story.fighters["ada"].sheet.max_hp, [one.name for one in story.fighters["ada"].techniques()]) == (
        20,
        ["Attack"],
    )
    step(story, attack(), results="nice")
    assert lost(story) == [4]


@pytest.mark.parametrize(("traits", "burnt"), [("", 1), ("Adapted (Lava)", 0), ("Adapted (Water)", 1)])
def test_the_adapted_ignore_their_hazard(traits, burnt):
    story = scene([hero(traits=traits)], terrain="Lava")
    until_turn(story, "gnaw")
    assert lost(story, "party") == [burnt]


@pytest.mark.parametrize(("traits", "fled"), [("Legless", False), ("Legless, Hover", True)])
def test_the_legless_need_another_grade_to_flee(traits, fled):
    story = scene([hero(traits=traits), BO], row())
    step(story, Move("flee"), results="great")
    assert story.fighters["ada"].fled == fled


def test_mirages_add_dice_and_go_with_each_strike_dodged():
    story = scene([hero(traits="Mirage")], [foe(bite={"strikes": [1, 1]})])
    step(story, Move("mirage"), results="great")
    table = until_turn(story, "ada", attack("ada"), Move("dodge"), results="wonderful")
    assert "3d6 with 10 nudges" in [entry.line.detail for entry in table.entries]
    assert (story.fighters["ada"].mirages, story.fighters["ada"].spent) == (1, 3 + 1)


def test_devotion_doubles_other_elements_and_restricted_spells():
    devoted = {"traits": "Devotion (Fire)"}
    priced = [hero(does=does, **devoted) for does in ("Element (Fire)", "Element (Fire, Ice)")]
    assert [scene([one]).fighters["ada"].techniques()[1].cost for one in priced] == [1, 3]
    story = scene([hero(**devoted)])
    step(story, Move("restricted-spell", amount=1), results="failure")
    assert story.fighters["ada"].spent == 6


def test_efficient_halves_a_badge():
    story = scene([hero(traits="Efficient", badges="Multibounce")])
    assert story.fighters["ada"].techniques()[1].cost == 1


def test_a_latent_item_reaches_another_and_gives_no_more_fp_than_it_costs():
    story = scene([hero(traits="Latent (Maple Syrup)"), hero("Bo", fp_spent=20)])
    step(story, Move("latent:maple-syrup", "bo"))
    assert story.fighters["bo"].fp == 35


def test_super_gear_has_three_refunds():
    swing = {"name": "Swing", "traits": "Strong x4, Unwieldy, Delayed, Cooldown, Lacking (Strong)"}
    gear = [{"name": "Club", "kinds": "Super", "techniques": [swing]}]
    story = scene([hero(gear="Club")], catalogue={"gear": gear})
    assert story.fighters["ada"].techniques()[1].cost == 8 - 2 - 2 - 1
