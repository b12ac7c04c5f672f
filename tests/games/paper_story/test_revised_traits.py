"""The traits and prices of edition 1.6.2, beyond its worked examples."""

import pytest

from roundkeeper.engine.moves import Move
from roundkeeper.games.paper_story.edition import EDITIONS
from tests.games.paper_story import scenes
from tests.games.paper_story.revised import costs, explained, messages, scene, used
from tests.games.paper_story.scenes import (
    attack,
    finish_round,
    foe,
    hero,
    ladder,
    lost,
    reachable,
    row,
    statuses,
    step,
    until_turn,
    use,
)

BO = hero("Bo", wounds=10)
TAKE_IT = Move("nothing")


def test_there_are_62_positive_and_20_negative_traits():
    signs = [rule.fp > 0 for rule in EDITIONS["1.6.2"].traits.values()]
    assert (signs.count(True), signs.count(False)) == (62, 20)


@pytest.mark.parametrize(
    ("traits", "fp"),
    [
        ("Burst x2", 2),
        ("Burst, Element (Blast)", 1),
        ("Burst, Element (Blast, Fire)", 3),
        ("Group", 5),
        ("Spillover", 2),
        ("Counter (Duration, Secure)", 4),
        ("Bestow (Fly) x2", 4),
        ("Alternative (HP)", 2),
        ("Group, Limitation (uses an Item)", 3),
        ("Group, Limitation (slight: needs a run-up)", 4),
        ("Group, Limitation (once a day, 4 FP)", 1),
        ("Coin Toss (Strong x2 | Strong x2)", 4),
        ("Group, Roulette (Exhausting | Exhausting | none | none | none | none)", 1),
        ("Strong, Versatile (Exhausting)", 5),
    ],
)
def test_prices(traits, fp):
    assert costs(traits)[0] == fp


def test_a_negative_slot_of_versatile_lowers_the_sum_but_not_below_0():
    assert costs("Versatile (Exhausting | Cooldown)") == [6, 2, 5]
    assert costs("Versatile (Exhausting x2)") == [3, 0]


@pytest.mark.parametrize(("level", "refunded"), [(1, 4 + 2 + 2), (2, 9), (3, 9), (4, 10)])
def test_three_refunds_and_one_more_every_two_levels(level, refunded):
    traits = "Strong x9, Exhausting, Unwieldy, Delayed, Cooldown, Lacking (Strong)"
    assert costs(traits, level=level) == [18 - refunded]


def test_both_editions_take_both_names_and_the_first_names_the_second_for_its_traits():
    assert scenes.explained("Alt-Cost (SP)")["price"] == "2 SP"
    assert "edition 1.6.2" in scenes.problems([hero(does="Bestow (Fly)")])[0].message


@pytest.mark.parametrize(
    ("traits", "complaint"),
    [
        ("Daze x2, Shorten x2", "Shorten"),
        ("Scaling, Commitment", "S123"),
        ("Split", "S115"),
        ("Split (Hearty, Harmless)", "Harmless cannot be in a slot"),
        ("Split (Ranged, Strike 2)", "does not have"),
        ("Versatile", "needs traits"),
        ("Versatile (Harmless), Strong", "means nothing"),
        ("Drip-Feed", "needs a secondary effect"),
    ],
)
def test_what_is_refused(traits, complaint):
    assert complaint in messages(traits)


@pytest.mark.parametrize(
    ("traits", "technique", "doubt"),
    [
        ("Scaling x2", None, "S123"),
        ("Daze, Drip-Feed", None, "S117"),
        ("Drain x3", None, "2 copies"),
        ("Minion, Harmless", {"minions": [{"hp": 7}]}, "Tier 2"),
        ("Minion x3, Harmless", {"minions": [{"power": 2, "tier": 3}]}, "Tier 3 allows 1"),
        ("Minion x3, Harmless", {"minions": [{"technique": "Simple"}]}, "S139"),
    ],
)
def test_what_gets_a_warning(traits, technique, doubt):
    assert doubt in messages(traits, technique, warnings=True)


@pytest.mark.parametrize(
    ("traits", "result", "fields", "enemies", "damage"),
    [
        ("Burst", "failure", {"attack": -1}, row(2), [0, 0]),
        ("Burst", "failure", {}, row(2), [1, 1]),
        ("Burst", "nice", {"attack": 1}, row(1), [4]),
        ("Throw", "nice", {"attack": 1}, row(2), [4, 4]),
        ("Sequential", "nice", {"attack": 1}, row(), [2, 2, 0]),
        ("Sequential", "failure", {}, row(), [0, 0, 0]),
        ("Repeat", "failure", {"power": 0}, row(1), [1]),
        ("Scaling", "excellent", {"sp": 0}, row(1), [10]),
        ("Piercing, Element (Fire)", "nice", {}, [foe(traits="Immune (Fire)")], [0]),
        ("Piercing, Element (Fire)", "nice", {}, [foe(defense=5, traits="Resist 1 (Fire)")], [1]),
        ("Spillover", "nice", {"power": 2, "attack": 1}, [foe(hp=1), foe("Rat", defense=1)], [1, 4]),
    ],
)
def test_damage(traits, result, fields, enemies, damage):
    assert lost(used(traits, result, enemies, **fields)) == damage


def test_a_critical_failure_sinks_an_auto_result():
    assert lost(used("Repeat", "fumble")) == [0]


def test_throw_gives_its_effects_to_both():
    story = used("Throw, Daze", "nice nice", row(2))
    assert statuses(story, "gnaw-1") == statuses(story, "gnaw-2") == [("Dazed", 1, 1)]


def test_blowback_is_paid_even_if_nothing_lands():
    story = used("Blowback, Element (Fire)", "nice", [foe(traits="Immune (Fire)")], power=3)
    assert lost(story, "party") == [3]


def test_safe_lets_help_through():
    story = used("All, Safe, Hearty, Daze", "nice nice", target="", party=[BO])
    assert (lost(story, "party"), statuses(story, "bo"), statuses(story, "gnaw")) == (
        [0, 8],
        [],
        [("Dazed", 1, 1)],
    )


def test_shared_takes_only_the_helpful_unless_asked():
    assert statuses(used("Shared, Daze, Boost (Defense)", "nice nice"), "ada") == [("Boosted", 1, 1)]


@pytest.mark.parametrize(("moves", "status"), [([], "Stunned"), ([Move("cower")], "Weakened")])
def test_fear_leaves_a_choice(moves, status):
    assert statuses(used("Fear, Harmless", "nice", None, *moves), "gnaw") == [(status, 1, 1)]


def test_an_enemy_may_run_from_fear():
    assert used("Fear, Harmless", "nice", None, Move("run")).outcome == "party"


def test_bestow_gives_a_trait_with_the_result_as_its_number():
    story = used("Bestow (Resist (Fire)) x3, Harmless", "good", target="ada")
    assert (story.fighters["ada"].quirk("Resist", "Fire").amount, statuses(story, "ada")) == (
        2,
        [("Affected", 1, 3)],
    )
    assert used("Bestow (Fly), Harmless", "nice", target="ada").fighters["ada"].aloft


def test_a_bestowed_weakness_is_for_enemies():
    story = used("Bestow (Weakness (Fire, +1)) x2, Harmless", "good", skills={"bully": 1})
    assert story.fighters["gnaw"].quirk("Weakness", "Fire").amount == 2


@pytest.mark.parametrize(
    ("traits", "skill", "left"),
    [
        ("Dismiss, Harmless", "Heal", 1),
        ("Dismiss, Harmless", "Magic", 0),
        ("Dismiss, Harmless, Variant (Heal)", "Heal", 0),
    ],
)
def test_dismiss_with_heal_works_only_on_allies(traits, skill, left):
    picked = [] if left else [Move("dismiss", shares={"dazed": 1})]
    story = used(traits, "nice", [foe(statuses="Dazed for 1 turn")], *picked, technique={"secondary": skill})
    assert len(statuses(story, "gnaw")) == left


def test_split_slots_share_the_checks_and_pick_their_own_targets():
    traits = "Daze x2, Split (Hearty x2, Unwieldy | Boost (Attack), Self)"
    story = used(traits, "nice good", None, Move("at", "bo"), party=[BO])
    assert (lost(story), statuses(story, "gnaw")) == ([2], [("Dazed", 2, 2)])
    assert (lost(story, "party"), statuses(story, "ada")) == ([0, 8], [("Boosted", 1, 1)])


def test_a_split_slot_can_go_first():
    assert lost(used("Split (Weaken (Defense), first)", "nice nice", [foe(defense=1)])) == [2]
    assert lost(used("Split (Weaken (Defense))", "nice nice", [foe(defense=1)])) == [1]


@pytest.mark.parametrize(("result", "damage"), [("failure", [2, 0]), ("nice", [2, 2])])
def test_a_split_slot_can_take_a_strike(result, damage):
    aim = Move("at", "gnaw-2")
    story = used("Split (Ranged, Strike 2)", result, row(2), aim, power=2, technique={"strikes": [2, 2]})
    assert lost(story) == damage


def test_a_sheet_shows_what_a_split_slot_does():
    assert ladder(explained("Split (Hearty x2, Self, Unwieldy)"), "secondary") == {
        "Good": "+2 HP",
        "Great": "+4 HP",
    }


def test_versatile_is_one_technique_with_one_cooldown():
    story = scene([hero(does="Versatile (Ranged), Cooldown")], row(2))
    assert (reachable(story, "technique:move"), reachable(story, "technique:move:1")) == (
        ["gnaw-1"],
        ["gnaw-1", "gnaw-2"],
    )
    step(story, Move("technique:move:1", "gnaw-2"), results="nice")
    until_turn(story, "ada")
    assert (story.fighters["ada"].spent, reachable(story, "technique:move")) == (4, [])


def countered(form, bite=None, moves=(TAKE_IT,)):
    """Two enemies attack Ada, who holds a Counter that deals 2."""
    story = used(f"Counter {form}, Self", "nice", row(2, bite=bite), target="")
    finish_round(story, attack("ada"), attack("ada"), *moves)
    return lost(story), lost(story, "party"), statuses(story, "ada")


def test_a_plain_counter_fires_once():
    assert countered("") == ([2, 0], [6], [])


def test_a_counter_with_duration_goes_on():
    assert countered("(Duration)") == ([2, 2], [6], [("Countering", 1, 1)])


def test_only_an_indirect_counter_answers_a_ranged_attack():
    assert countered("", {"range": "ranged"})[0] == [0, 0]
    assert countered("(Indirect)", {"range": "ranged"})[0] == [2, 0]


def test_a_secure_counter_shelters_its_bearer_until_it_fires():
    assert countered("(Secure)", moves=()) == ([2, 0], [3], [])


def test_a_counter_rolls_its_secondary_when_it_is_set():
    story = used("Counter, Self, Disorient x2", "nice good", target="")
    finish_round(story, attack("ada"), TAKE_IT)
    assert statuses(story, "gnaw")[0][:2] == ("Disoriented", 2)


def test_a_laid_terrain_lasts_full_rounds_and_the_old_one_returns():
    story = scene(
        [hero(does="Terrain (Lava), Harmless")], terrain=[{"name": "Lava", "level": 3, "at": "Gnaw"}]
    )
    step(story, use(), results="nice")
    burns = []
    for _ in range(3):
        before = lost(story)[0]
        finish_round(story)
        burns.append(lost(story)[0] - before)
    # Lava rises by 1 for each round that it has lain there.
    assert burns == [1, 2, 5]


def test_a_cooldown_waits_out_lost_turns():
    story = used("Cooldown", "nice")
    until_turn(story, "gnaw")
    story.fighters["ada"].statuses += scene([hero(statuses="Dazed for 1 turn")]).fighters["ada"].statuses
    until_turn(story, "ada")
    until_turn(story, "ada")
    assert reachable(story, "technique:move") == []
    until_turn(story, "ada")
    assert reachable(story, "technique:move") == ["gnaw"]


def test_a_cooldown_outlasts_a_knockout():
    story = used("Cooldown", "nice", party=[BO], wounds=19)
    finish_round(story, scenes.WAIT, attack("ada"), TAKE_IT)
    assert statuses(story, "ada") == [("Cooling down", 1, 1)]


def test_taught_copies_keep_to_the_cap():
    teacher = hero(does="Tutor (Drain x2) x2, Harmless")
    story = scene([teacher, hero("Bo", does="Drain", wounds=10, power=2)])
    step(story, use("bo"), results="good")
    until_turn(story, "bo")
    step(story, use(), results="nice")
    assert lost(story, "party") == [0, 6]
