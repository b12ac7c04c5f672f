"""Each Technique trait, with forced results. Ada has Power 1."""

import pytest

from roundkeeper.engine.errors import Illegal
from roundkeeper.engine.moves import Move
from tests.games.paper_story.scenes import (
    WAIT,
    attack,
    explained,
    finish_round,
    foe,
    hero,
    lost,
    reachable,
    row,
    scene,
    statuses,
    step,
    until_turn,
    use,
    used,
)

BO = hero("Bo")
MIXED = [
    foe("Gnaw"),
    foe("Bat", traits="Fly"),
    foe("Owl", traits="Fly"),
    foe("Gecko", traits="Elevation"),
    foe("Rat"),
]
SPIKY = [foe(traits="Contact (Spikes)")]
SIX = " | ".join(f"Strong x{copies}" for copies in range(1, 7))


@pytest.mark.parametrize(
    ("traits", "results", "enemies", "damage"),
    [
        ("", "failure", None, [1]),
        ("", "nice", None, [2]),
        ("", "fumble", None, [0]),
        ("Strong x2", "nice", None, [6]),
        ("Strong x2, Weak", "nice", None, [4]),
        ("Weak", "failure", None, [1]),
        ("Scaling", "wonderful", None, [6]),
        ("Simple, Unwieldy", "nice", None, [2]),
        ("Simple", "", None, [2]),
        ("Unwieldy", "failure", None, [0]),
        ("Unwieldy", "nice", None, [1]),
        ("Commitment", "failure", None, [0]),
        ("Strong x2, Repeat", "wonderful", None, [3 + 2 + 1 + 1]),
        ("Repeat", "failure", None, [0]),
        ("Strong, Piercing", "nice", [foe(defense=3)], [4]),
        ("Element (Fire)", "nice", [foe(traits="Weakness (Fire, +2)")], [4]),
        ("Element (Fire, Ice), Daze", "nice", [foe(traits="Immune (Ice)")], [0]),
        ("Homing", "nice", [foe(statuses="Secure")], [2]),
        ("Strong, Lacking (Strong) x2", "nice", None, [2]),
        ("Strong, Lacking (Strong) x2", "good", None, [4]),
        ("Strong, Strike-Through x2", "nice", row(4), [4, 3, 2, 0]),
        ("Strong, Strike-Through", "nice", MIXED, [4, 0, 0, 0, 3]),
        ("Strong, Sequential", "good", row(), [2, 2, 0]),
        ("Throw", "nice", row(), [2, 2, 0]),
        ("Group", "nice", MIXED, [2] * 5),
        ("Overrun", "nice", MIXED, [2, 0, 0, 0, 2]),
        ("Quake", "nice", MIXED, [2, 0, 0, 2, 2]),
        ("Underfoot", "nice", [*MIXED, foe("Wisp", traits="Hover")], [2, 0, 0, 0, 2, 0]),
        ("Quake", "nice", [foe(traits="Weakness (Earth, +1)")], [3]),
        ("Strong x2, Spillover", "nice", [foe(hp=2), foe("Rat", defense=1)], [2, 3]),
        ("Strong, Launch", "nice good", row(4), [4, 2, 2, 0]),
        ("Launch", "nice good", [foe(), foe("Burr", traits="Contact"), foe("Rat")], [3, 1, 0]),
    ],
)
def test_damage(traits, results, enemies, damage):
    assert lost(used(traits, results, enemies)) == damage


def test_burst_falls_off_both_ways_at_any_height():
    assert lost(used("Ranged, Strong, Burst x2", "nice", MIXED, target="bat")) == [3, 4, 3, 2, 0]


@pytest.mark.parametrize(
    ("traits", "targets"),
    [
        ("", ["gnaw"]),
        ("Reach", ["gnaw", "bat"]),
        ("Selective", ["gnaw", "rat"]),
        *(
            (one, ["gnaw", "bat", "owl", "gecko", "rat"])
            for one in ("Ranged", "Aerial", "Tool (Ranged)", "Throw x2")
        ),
    ],
)
def test_reach(traits, targets):
    assert reachable(scene([hero(does=traits)], MIXED), "technique:move") == targets


@pytest.mark.parametrize(
    ("traits", "hurt"),
    [("", 1), ("Reach", 1), ("Aerial", 1), ("Indirect", 0), ("Ranged", 0), ("Tool (Indirect)", 0)],
)
def test_what_sets_off_contact(traits, hurt):
    assert lost(used(traits, "nice", SPIKY), "party") == [hurt]


def test_a_thrown_foe_suffers_the_contact_of_the_one_it_hits_and_alone_takes_the_effects():
    story = used("Throw, Daze", "nice nice", [foe(), foe("Burr", traits="Contact")])
    assert (lost(story), statuses(story, "burr")) == ([3, 2], [])


@pytest.mark.parametrize(
    ("traits", "party", "enemies", "results"),
    [("All", [0, 2], [2], "nice failure"), ("All, Safe", [0, 0], [2], "nice"), ("Self", [2, 0], [0], "nice")],
)
def test_unaimed_damage(traits, party, enemies, results):
    story = used(traits, results, target="", party=[BO])
    assert (lost(story, "party"), lost(story)) == (party, enemies)


@pytest.mark.parametrize(
    ("traits", "result", "status"),
    [
        ("Charm x2", "great", ("Charmed", 2, 2)),
        ("Confuse x3", "good", ("Confused", 2, 3)),
        ("Daze", "nice", ("Dazed", 1, 1)),
        ("Disarm (Melee) x2", "good", ("Disarmed", 2, 2)),
        ("Disorient", "nice", ("Disoriented", 1, 1)),
        ("Fear x2", "great", ("Stunned", 2, 2)),
        ("Lingering x2", "nice", ("Lingering", 1, 2)),
        ("Provoke x2", "wonderful", ("Provoked", 4, 2)),
        ("Stun", "great", ("Stunned", 2, 1)),
        ("Weaken (Defense) x2", "good", ("Weakened", 2, 2)),
        ("Daze x4, Empower x2", "nice", ("Dazed", 3, 4)),
        ("Daze x4, Empower x2", "failure", None),
        ("Daze, Lengthen x2", "nice", ("Dazed", 1, 3)),
        ("Daze x3, Shorten", "nice", ("Dazed", 1, 2)),
        ("Daze x3, Unwieldy", "good", ("Dazed", 1, 3)),
        ("Daze x3, Commitment", "good", None),
    ],
)
def test_statuses_on_a_foe(traits, result, status):
    story = used(f"{traits}, Harmless", result)
    assert (statuses(story, "gnaw"), lost(story)) == ([status] if status else [], [0])


@pytest.mark.parametrize(
    ("traits", "status"),
    [("Boost (Attack) x2", ("Boosted", 2, 2)), ("Hustle", ("Hustled", 1, 1)), ("Secure", ("Secure", 1, 1))],
)
def test_statuses_on_allies(traits, status):
    story = used(f"{traits}, Allies, Harmless", "good", target="", party=[BO])
    assert (statuses(story, "ada"), statuses(story, "bo")) == ([], [status])


def test_example_27_a_lacking_effect_needs_another_grade():
    traits = "Lingering x3, Daze x2, Lacking (Daze), Harmless"
    assert statuses(used(traits, "nice"), "gnaw") == [("Lingering", 1, 3)]
    assert statuses(used(traits, "good"), "gnaw") == [("Lingering", 2, 3), ("Dazed", 1, 2)]


def test_others_leaves_out_the_user_and_shared_takes_them_in():
    story = scene(
        [
            hero(does="Hearty x2, Flowery, Others, Shared, Harmless", wounds=9),
            hero("Bo", wounds=9, fp_spent=5),
        ]
    )
    assert reachable(story, "technique:move") == ["bo"]
    step(story, use("bo"), results="great")
    assert (lost(story, "party"), story.fighters["bo"].fp) == ([6, 6], 46)


def test_split_sends_the_healing_to_the_user():
    story = used("Hearty, Split (Hearty, self)", "nice good", wounds=5)
    assert (lost(story, "party"), lost(story)) == ([3], [2])


def test_drain_heals_the_total_up_to_its_limit():
    story = used("Strong, Drain", "nice", wounds=5, technique={"strikes": [2, 2]})
    assert (lost(story, "party"), lost(story)) == ([3], [4])


def test_revive_gives_1_hp_and_the_healing_and_then_any_damage():
    fallen = [hero("Bo", wounds=20)]
    assert used("Revive, Hearty, Harmless", "good", target="bo", party=fallen).fighters["bo"].hp == 3
    assert used("Revive, Hearty", "failure good", target="bo", party=fallen).fighters["bo"].hp == 2


def test_dismiss_with_heal_touches_only_bad_statuses():
    bo = hero(
        "Bo", statuses=["Dazed (2) for 3 turns", "Boosted (Attack) for 1 turn", "Lingering for 2 turns"]
    )
    story = used("Dismiss, Harmless", "good", target="bo", party=[bo], technique={"secondary": "Heal"})
    assert statuses(story, "bo") == [("Dazed", 2, 1), ("Boosted", 1, 1)]


def test_swap_moves_the_target_no_further_than_its_level():
    assert used("Swap x2, Harmless", "nice", row()).groups[1].members == ["gnaw-2", "gnaw-1", "gnaw-3"]


def test_divider_opens_a_second_front_until_the_gm_lets_them_rejoin():
    story = used("Divider, Harmless", "nice", row())
    until_turn(story, "ada")
    assert reachable(story) == ["gnaw-2", "gnaw-1"]
    finish_round(story)
    assert story.groups[1].members == ["gnaw-2", "gnaw-3", "gnaw-1"]


def test_terrain_lies_at_the_targets_place():
    story = used("Terrain (lava) x2, Harmless", "good", row(2))
    finish_round(story)
    assert lost(story) == [2, 0]
    finish_round(story)
    assert (lost(story), story.terrains) == ([5, 0], [])


def test_example_26_snatch_divides_its_grades():
    shares = Move("snatch", shares={"gnaw-1": 2, "gnaw-2": 1, "gnaw-3": 1})
    loot = Move("item", "item:tonic")
    story = used("Overrun, Snatch, Harmless", "wonderful", row(items="tonic"), shares, loot, dice=[3, 5])
    ada = story.fighters["ada"]
    assert (ada.coins, [item.name for item in ada.items]) == (108, ["tonic"])


def test_minions_get_the_other_effects_idle_a_round_and_never_roll():
    story = used(
        "Minion x2, Boost (Defense), Harmless",
        "good",
        None,
        Move("summon", amount=1),
        Move("build", shares={"hp": 2, "power": 8}),
        target="",
    )
    minion = story.fighters["ada-s-minion-1"]
    assert (minion.hp, minion.level("Boosted")) == (5, 1)
    until_turn(story, minion.id)
    step(story, attack())
    assert (story.round, lost(story)) == (2, [8])
    finish_round(story)
    finish_round(story)
    assert minion.removed


def test_tutor_makes_a_trait_dormant_and_teaches_it():
    story = used("Tutor (Strong), Harmless", "nice", target="bo", party=[BO])
    until_turn(story, "bo")
    step(story, attack(), results="nice")
    assert lost(story) == [4]


def test_counter_fires_at_whoever_touches_its_bearer():
    story = used("Counter, Self, Strong, Daze", "nice", SPIKY, target="")
    finish_round(story, attack("ada"), results="failure nice")
    assert (lost(story), lost(story, "party"), story.fighters["ada"].counter) == ([4], [3], None)
    assert statuses(story, "gnaw") == [("Dazed", 1, 1)]


def test_a_plummet_adds_power_needs_a_grade_and_grounds_its_user():
    story = scene([hero(does="Aerial", traits="Fly")])
    step(story, Move("plummet:move", "gnaw"), results="good")
    assert (lost(story), story.fighters["ada"].aloft) == ([4], False)


@pytest.mark.parametrize(
    ("traits", "skills"),
    [
        ("Ranged", ("Aim", None)),
        ("Aerial", ("Athletics", None)),
        ("Variant (Perform), Daze", ("Perform", "Magic")),
        ("Variant (Perform, Secondary), Daze", ("Coordination", "Perform")),
    ],
)
def test_each_check_uses_the_best_skill_allowed(traits, skills):
    technique = explained(traits, skills="athletics 2, magic 1")
    assert (
        tuple(technique[check] and technique[check]["skill"] for check in ("primary", "secondary")) == skills
    )


@pytest.mark.parametrize(
    ("traits", "face", "damage"),
    [
        ("Coin Toss (Strong | Strong x2)", 2, 6),
        (f"Roulette ({SIX})", 4, 10),
        ("Strong, Lucky Hit (Strong), Fumble (Weak)", 6, 6),
        ("Strong, Lucky Hit (Strong), Fumble (Weak)", 3, 4),
        ("Strong, Lucky Hit (Strong), Fumble (Weak)", 1, 2),
    ],
)
def test_one_die_decides_the_random_slots(traits, face, damage):
    assert lost(used(traits, "nice", dice=[face])) == [damage]


@pytest.mark.parametrize(
    ("currency", "left"), [("HP", (18, 50, 6, 100)), ("SP", (20, 50, 2, 100)), ("Coins", (20, 50, 6, 90))]
)
def test_alternative_is_paid_in_something_else(currency, left):
    ada = used(f"Alternative ({currency})", "great", sp=4 + (currency != "SP")).fighters["ada"]
    assert (ada.hp, ada.fp, ada.sp, ada.coins) == left


def test_blowback_costs_half_the_raw_damage_and_brings_the_effects_home():
    story = used("Strong x2, Disorient, Blowback", "nice nice failure", [foe(defense=5)], defense=5)
    assert (lost(story, "party"), statuses(story, "ada")) == ([3], [("Disoriented", 1, 1)])


def test_the_gm_is_asked_about_conditional_and_situational():
    assert lost(used("Strong, Conditional (Strong when wet)", "nice", None, Move("no"))) == [2]
    story = used("Situational (only at night)", "", None, Move("no"))
    assert (story.choosing, reachable(story, "technique:move")) == (True, [])


def test_a_cooldown_counts_from_when_the_exhausted_can_act():
    story = used("Cooldown, Exhausting", "nice")
    until_turn(story, "ada")
    assert story.round == 3
    with pytest.raises(Illegal, match="cooling down"):
        step(story, use())
    until_turn(story, "ada")
    assert reachable(story, "technique:move") == ["gnaw"]


def test_delayed_lands_at_the_end_of_a_later_round_on_whoever_has_the_spot():
    story = used("Delayed", "nice", [foe(hp=2), foe("Rat")])
    until_turn(story, "ada")
    assert lost(story) == [0, 0]
    finish_round(story, attack(), WAIT, results="nice")
    assert lost(story) == [2, 2]


def test_penalty_and_side_effect_come_whatever_the_roll():
    story = used("Penalty (Dazed 2 for 2 turns), Side-Effect (Boosted (Attack) 1 for 3 turns)", "fumble")
    assert (statuses(story, "ada"), statuses(story, "gnaw")) == ([("Dazed", 2, 2)], [("Boosted", 1, 3)])


def test_a_team_fails_on_one_miss_and_an_allys_result_can_stand_in():
    assert lost(used("Team", "good failure", party=[BO])) == [0]
    story = used("Team, Daze x3", "nice great", party=[BO])
    assert (lost(story), statuses(story, "gnaw"), story.fighters["bo"].sp) == ([2], [("Dazed", 3, 3)], 1)


def test_the_gm_is_asked_what_tutoring_does_to_an_enemy():
    story = scene([hero(does="Tutor (Unwieldy), Harmless")])
    table = step(story, use(), Move("rule", text="It misses every other bite."), results="nice")
    assert "misses every other bite" in table.log


def test_a_team_must_all_meet_the_secondarys_minimum_and_only_results_that_are_used_earn_sp():
    assert lost(used("Team, Daze, Unwieldy (Secondary)", "great nice", party=[BO])) == [0]
    assert lost(used("Team", "great nice", [foe(difficulty=1)], party=[BO])) == [0]
    story = used("Team x2", "great great wonderful", party=[BO, hero("Cy")])
    assert [story.fighters[one].sp for one in ("ada", "bo", "cy")] == [0, 0, 2]


def test_whoever_rolls_their_own_primary_gives_up_the_teammates():
    assert lost(used("Team", "nice great failure", None, Move("roll"), party=[BO])) == [1]


@pytest.mark.parametrize(("copies", "result", "groups"), [(3, "nice", 1), (3, "good", 2), (2, "great", 2)])
def test_divider_makes_a_group_a_grade_up_to_its_copies(copies, result, groups):
    story = used(f"Group, Divider x{copies}, Harmless", result, row(4))
    assert len([group for group in story.groups if group.parent]) == groups


def test_swap_moves_each_target_once():
    story = used("Group, Swap, Harmless", "nice", row(2))
    assert story.groups[-1].members == ["gnaw-2", "gnaw-1"]


def test_a_technique_paid_in_coins_snatches_none():
    story = used("Snatch, Alternative (Coins), Harmless", "nice")
    assert story.fighters["ada"].coins == 100 - 5 * (2 + 2 - 3)


def test_a_launch_passes_by_the_secure():
    enemies = [foe(), foe("Bat", statuses="Secure"), foe("Rat")]
    assert lost(used("Launch", "nice good", enemies)) == [2, 0, 1]


def test_spillover_can_be_blocked():
    story = scene([hero(wounds=19), BO], [foe(bite={"strikes": [5], "traits": "Spillover"})], turn="gnaw")
    finish_round(story, attack("ada"), results="failure good")
    assert lost(story, "party") == [20, 4 - 2]


def test_only_the_stronger_of_two_contacts_applies():
    burr = foe(traits="Contact (Fire), Contact (Spikes, 3)")
    for traits, damage in (("", 3), ("Immune (Spikes)", 1)):
        story = scene([hero(traits=traits)], [burr])
        step(story, attack(), results="nice")
        assert lost(story, "party") == [damage]


@pytest.mark.parametrize(
    ("body", "skill", "healed"),
    [
        ("Construct", "Heal", 0),
        ("Construct", "Magic", 2),
        ("True Construct", "Magic", 0),
        ("Undead", "Heal", 0),
    ],
)
def test_hearty_mends_constructs_and_the_undead_only_with_the_right_skill(body, skill, healed):
    patient = hero("Bo", wounds=5, traits=body)
    story = used("Hearty, Harmless", "good", party=[patient], target="bo", technique={"secondary": skill})
    assert lost(story, "party") == [0, 5 - healed]


def test_base_damage_is_raised_to_1_only_against_a_single_target():
    assert lost(used("Weak", "nice", attack=1)) == [1 + 2]
    assert lost(used("Weak, Group", "nice", row(2), attack=1)) == [0 + 1, 0 + 1]


@pytest.mark.parametrize(("traits", "aloft"), [("Aerial", False), ("Reach", True), ("Ranged", True)])
def test_closing_in_without_reach_ends_elevation(traits, aloft):
    story = scene([hero(does=traits, traits="Elevation")])
    step(story, use(), results="nice")
    assert story.fighters["ada"].aloft == aloft
