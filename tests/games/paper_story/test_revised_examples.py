"""The worked examples of edition 1.6.2."""

import pytest

from roundkeeper.engine.errors import Illegal
from roundkeeper.engine.moves import Move
from roundkeeper.games.paper_story.dice import NudgeCheck
from tests.games.paper_story.revised import costs, opening, scene, used
from tests.games.paper_story.scenes import (
    attack,
    finish_round,
    foe,
    hero,
    lost,
    row,
    statuses,
    step,
    until_turn,
    use,
)

FOUR = [hero(), hero("Bo"), hero("Cy"), hero("Di")]
FOUR_ROLLS = "wonderful great great good"


@pytest.mark.parametrize(
    ("moves", "strikers"),
    [
        ([], ["ada", "bo"]),
        ([Move("send", "2", shares={"cy": 1, "bo": 1})], ["bo", "cy"]),
        ([Move("alone", "di")], ["di"]),
    ],
)
def test_1_any_two_of_the_first_three_strike_or_anyone_alone(moves, strikers):
    story = opening(FOUR)
    step(story, *moves, results=FOUR_ROLLS)
    assert story.next_up == strikers


@pytest.mark.parametrize("move", [Move("send", "3"), Move("send", "2", shares={"ada": 1, "di": 1})])
def test_1_no_other_party_is_possible(move):
    with pytest.raises(Illegal, match="S86"):
        step(opening(FOUR), move, results=FOUR_ROLLS)


@pytest.mark.parametrize(
    ("traits", "free", "fp"),
    [
        ("Strong, Overrun, Divider, Exhausting, Penalty, Unwieldy", "", 0),
        (
            "Scaling, Element (Blast), Variant (Athletics), All, Strong x3, Unwieldy",
            "Scaling, Element, Variant",
            7,
        ),
        ("Daze x4, Group, Variant (Perform), Harmless", "Daze x2", 5),
        ("Drain x2, Strong, Lingering x3, Unwieldy x2", "Drain", 4),
        ("Strong x2, Unwieldy, Split (Boost (Defense) x2, Self, Shorten, Unwieldy)", "Boost (Defense)", 2),
        ("Strong x2, Unwieldy, Split, Split Slot (Boost (Defense) x2, Self, Shorten, Unwieldy)", "Boost", 2),
    ],
)
def test_2_prices_at_level_1(traits, free, fp):
    assert costs(traits, free) == [fp]


def test_3_roulette_and_versatile():
    elements = " | ".join(f"Element ({one})" for one in ("Fire", "Ice", "Air", "Earth", "Shock", "Water"))
    arc = "Roulette (Self | Strong, Blowback | Daze x2 | Weaken | Piercing | Strong)"
    slots = "All, Strong x2, Blowback | Underfoot, Piercing, Exhausting"
    assert costs(f"Roulette ({elements})") == [1]
    assert costs(arc) == [2]
    assert costs(f"{arc}, Tool, Lengthen, Cooldown, Unwieldy", "Tool") == [0]
    assert costs(f"Element (Earth), Versatile ({slots}), Variant (Magic), Unwieldy x2, Commitment") == [
        2,
        5,
        3,
    ]


@pytest.mark.parametrize(("bonus", "damage"), [(0, 4), (1, 6)])
def test_4_a_first_strike_is_not_rolled(bonus, damage):
    story = opening([hero(does="Strong, Unwieldy", attack=bonus)])
    until_turn(story, "ada", results="great")
    step(story, use())
    assert (lost(story), story.fighters["ada"].sp) == ([damage], 1)


@pytest.mark.parametrize(("power", "bonus", "defense", "damage"), [(1, 0, 3, 0), (0, 0, 0, 1), (0, 1, 0, 2)])
def test_5_solid_hits(power, bonus, defense, damage):
    assert lost(used("", "nice", [foe(defense=defense)], power=power, attack=bonus)) == [damage]


@pytest.mark.parametrize(
    ("traits", "result", "damage"),
    [("Burst", "failure", [4, 3]), ("Burst", "nice", [6, 5]), ("Strike-Through", "nice", [8, 7])],
)
def test_6_only_strike_through_is_solid(traits, result, damage):
    assert lost(used(traits, result, row(2), power=2, attack=2)) == damage


@pytest.mark.parametrize(("defense", "strikes"), [(1, [3, 2, 1, 1]), (4, [0, 0, 0, 0])])
def test_7_repeat(defense, strikes):
    story = scene([hero(does="Repeat", power=3, attack=1)], [foe(defense=defense)])
    lines = [
        line.split()[2] for line in step(story, use(), results="great").log.splitlines() if " takes " in line
    ]
    assert lines == [str(damage or "no") for damage in strikes]


@pytest.mark.parametrize(
    ("traits", "foes", "healed"),
    [("Drain", 1, 2), ("Drain x2", 1, 5), ("Drain, Burst x2", 3, 4), ("Drain x2, Burst x2", 3, 7)],
)
def test_8_drain(traits, foes, healed):
    story = used(traits, "failure", row(foes), power=5, wounds=10)
    assert lost(story, "party") == [10 - healed]


@pytest.mark.parametrize(("result", "healed"), [("nice", 2), ("good", 4), ("great", 6), ("wonderful", 6)])
def test_8_hearty(result, healed):
    assert lost(used("Hearty x3, Harmless", result, target="ada", wounds=10), "party") == [10 - healed]


@pytest.mark.parametrize(
    ("moves", "result", "taken", "reflected"),
    [
        ([Move("dodge")], "wonderful", 2, [0, 0]),
        ([Move("block", shares={"1": 1, "2": 1})], "good", 2, [0, 0]),
        ([Move("block", shares={"2": 2})], "good", 3, [2, 0]),
    ],
)
def test_9_dodge_and_guard_go_strike_by_strike(moves, result, taken, reflected):
    story = scene([hero(defense=1)], row(2, bite={"range": "ranged", "strikes": [2, 2]}), turn="gnaw-1")
    finish_round(story, attack("ada"), attack("ada"), *moves, results=result)
    assert (lost(story, "party"), lost(story)) == ([taken], reflected)


def test_10_resist_counts_against_a_weakness_and_gives_back_steady():
    bite = {"strikes": [4], "piercing": True, "tags": "Fire", "statuses": "Dazed 1 for 2 turns"}
    story = scene(
        [hero(defense=2, traits="Resist 1 (Fire), Weakness (Fire, +2)")], [foe(bite=bite)], turn="gnaw"
    )
    table = finish_round(story, attack("ada"), Move("nothing"), results="good")
    assert (lost(story, "party"), statuses(story, "ada")) == ([5], [])
    assert NudgeCheck(1, 2).describe() in [entry.line.detail for entry in table.entries]

    story = scene([hero(traits="Immune (Fire)")], [foe(bite=bite)], turn="gnaw")
    finish_round(story, attack("ada"))
    assert lost(story, "party") == [0]


def on_successive_turns(story, read):
    seen = [read()]
    for _ in range(3):
        until_turn(story, "ada")
        seen.append(read())
    return seen


@pytest.mark.parametrize(("copies", "levels"), [(2, [1, 2, 3, 4]), (1, [2, 4, 4, 4])])
def test_11_drip_fed_levels(copies, levels):
    story = used(f"Boost (Attack) x4, Drip-Feed x{copies}, Harmless", "wonderful", target="ada")
    assert on_successive_turns(story, lambda: story.fighters["ada"].boost("Attack")) == levels


def test_11_drip_fed_healing():
    # 7 HP are three Grades of Hearty, and 1 more bought with the SP that they earn.
    story = used("Hearty x3, Drip-Feed x2, Harmless", "great", None, Move("more"), target="ada", wounds=10)
    assert on_successive_turns(story, lambda: story.fighters["ada"].hp - 10) == [4, 5, 6, 7]


MINIONS = {
    "minions": [
        {"name": "Mite", "hp": 3},
        {"name": "Kite", "hp": 9, "power": 1, "defense": 1, "traits": "Fly"},
        {"name": "Ox", "hp": 15},
    ]
}


@pytest.mark.parametrize(
    ("choice", "summoned"), [("1", [("Ox", 3)]), ("2", [("Kite", 2)]), ("3", [("Mite", 1)] * 3)]
)
def test_12_three_tiers(choice, summoned):
    story = used("Minion x3, Harmless", "great", None, Move("summon", choice), target="", technique=MINIONS)
    assert [(who.base_name, who.minion_grade) for who in story.everyone() if who.minion_grade] == summoned


def test_12_minions_score_their_tier_however_many_there_are():
    mites = {"minions": [{"name": "Mite", "power": 1}]}
    story = used("Minion x3, Harmless", "great", target="", technique=mites)
    until_turn(story, "mite-1")
    step(story, attack())
    assert lost(story) == [2]


def test_13_a_third_first_aid():
    story = scene([hero(), hero("Bo", wounds=5)])
    story.fighters["bo"].first_aids = 2
    step(story, Move("first-aid", "bo"), results="nice")
    assert lost(story, "party") == [0, 7]


@pytest.mark.parametrize(("third", "healed"), [(Move("more"), [16, 0]), (Move("target", "bo"), [14, 14])])
def test_13_a_great_heal_roll(third, healed):
    story = scene([hero(items="medium heal", wounds=19), hero("Bo", wounds=19)])
    item = Move(story.fighters["ada"].items[0].key, "ada")
    step(story, item, Move("roll"), Move("more"), Move("more"), third, results="great")
    assert [19 - short for short in lost(story, "party")] == healed


CASTER = hero(stats={"heart": 4, "spirit": 5, "courage": 1}, skills={"magic": 2, "coordination": 1})


def rolled(table):
    return [entry.line.detail for entry in table.entries if "d6 with" in entry.line.detail]


def test_14_two_steps_of_magic():
    story = scene([CASTER])
    table = step(story, Move("spell", amount=2), results="nice")
    assert (story.fighters["ada"].spent, rolled(table)) == (6, ["2d6 with 4 nudges"])
    assert "lasts 4 turns" in table.asked[-1].prompt()


def test_14_the_same_payment_enhances_a_check():
    story = scene([CASTER])
    table = step(story, attack(), Move("enhance", amount=2), results="nice")
    assert (story.fighters["ada"].spent, rolled(table)) == (6, ["2d6 with 8 nudges"])


def test_15_a_clone_splits():
    story = scene([hero(stats={"heart": 3, "spirit": 1}, traits="Clone")])
    assert (
        "Copy Level 2: each body has up to 9 HP and 4 FP"
        in step(story, Move("clone", "split"), results="good").log
    )
