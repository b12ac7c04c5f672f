"""The prices and results of the book's Techniques, and what a file may not say."""

import pytest
from pydantic import ValidationError

from roundkeeper.engine.editions import revise
from roundkeeper.games.paper_story import GAME
from roundkeeper.games.paper_story.edition import EDITIONS
from roundkeeper.games.paper_story.trait_rule import revise_traits
from tests.games.paper_story.scenes import (
    encounter,
    explained,
    foe,
    hero,
    ladder,
    lost,
    opening,
    problems,
    scene,
    step,
    use,
)

SIX_ELEMENTS = " | ".join(f"Element ({name})" for name in ("Air", "Earth", "Fire", "Ice", "Shock", "Water"))
SLICER = "Indirect, Strong x2, Weaken (Defense) x2, Commitment (Primary), Unwieldy"
BOOM = "Scaling, Indirect, Element (Blast), Variant (Athletics), Burst, Strong, Exhausting, Unwieldy"

# Number, traits, Tech Defaults, cost by the rules, damage by Grade.
PUBLISHED = [
    (21, "Coin Toss (Strong | Exhausting)", "", 0, None),
    (22, "Lucky Hit (Strong x4)", "", 4, None),
    (23, f"Roulette ({SIX_ELEMENTS})", "", 2, None),
    (25, "Strong x3, Fumble (Harmless, Penalty x3)", "", 3, None),
    (38, "Group, Lengthen, Daze x3, Harmless, Commitment", "", 3, None),
    (45, SLICER, "Indirect", 4, {"Good": "6"}),
    (45, "Piercing, Strong, Unwieldy", "Piercing", 0, {"Nice": "2", "Good": "4"}),
    (
        45,
        BOOM,
        "Scaling, Element, Variant",
        0,
        {"Nice": "2/1", "Good": "4/3", "Great": "6/5", "Wonderful": "8/7"},
    ),
    (52, "Tool (Indirect), Strong", "Tool", 2, {"Auto": "2", "Nice": "4"}),
    (
        53,
        "Element (Blast), Indirect, Variant (Athletics), Strong, Commitment",
        "Indirect, Element, Variant",
        0,
        {"Nice": "4"},
    ),
    (55, "Secure, Allies, Harmless", "Secure", 0, None),
    (57, "Boost (Attack) x4, Self, Harmless", "Boost", 2, None),
    (59, "Variant (Trickery), Empower, Lingering x5, Harmless", "Variant", 4, None),
    (61, "Throw x2, Scaling", "Throw", 5, {"Auto": "1", "Nice": "2", "Good": "4", "Great": "6"}),
    (
        65,
        "Repeat, Lingering x2",
        "Repeat",
        2,
        {"Nice": "1", "Good": "1+1", "Great": "1+1+1", "Wonderful": "1+1+1+1"},
    ),
    (66, "Repeat, Alternative (Coins), Ranged", "Repeat", 4, None),
    (
        68,
        "Element (Water), Hearty x3, Empower x3, Harmless (Indirect), Others",
        "Hearty x2, Element",
        3,
        None,
    ),
    (71, "Strong x4, Delayed, Exhausting", "Strong", 0, {"Auto": "5", "Nice": "10"}),
    (72, "Tool (Ranged), Lucky Hit (Strong x2), Commitment", "Tool", 0, {"Nice": "2"}),
    (75, "Fear x4, Empower x2, Group, Harmless (Indirect), Shorten x3", "Fear x2", 4, None),
    (76, "Fear x2, Group, Variant (Magic), Harmless", "Fear x2", 2, None),
    (77, "Strong x2, Throw, Unwieldy", "Throw", 2, {"Nice": "3", "Good": "6"}),
    (78, "Hearty x2, Allies, Flowery x2, Harmless (Indirect)", "Hearty x2", 3, None),
    (79, "Lingering x4, Empower", "Lingering", 5, None),
    (80, "Allies, Flowery x3, Harmless", "Flowery", 3, None),
    (81, "Disarm (Tool) x6, Empower x2, Overrun, Harmless, Shorten x3", "Disarm x2", 5, None),
    (82, "Indirect, Overrun, Reach, Strong x2, Commitment (Primary), Unwieldy", "Indirect", 4, {"Good": "6"}),
    (83, "Element (Water), Indirect, Sequential, Strong", "Indirect, Element", 3, None),
]


@pytest.mark.parametrize(
    ("number", "traits", "free", "cost", "damage"), PUBLISHED, ids=lambda one: str(one)[:12]
)
def test_published_techniques(number, traits, free, cost, damage):
    technique = explained(traits, {"free": free})
    assert technique["fp"] == cost == sum(line["fp"] for line in technique["cost"])
    assert damage is None or ladder(technique) == damage


@pytest.mark.parametrize("trait", ["Aerial", "Piercing"])
def test_examples_50_and_51_two_strikes_of_1(trait):
    technique = explained(trait, {"free": trait, "strikes": [1, 1]})
    assert (technique["fp"], ladder(technique)) == (0, {"Auto": "1", "Nice": "1+1"})


def test_example_64_six_strikes_at_excellent():
    technique = explained("Aerial, Strong x2", {"free": "Aerial", "strikes": [1] * 6})
    assert (technique["fp"], ladder(technique)["Excellent"]) == (4, "1+1+1+1+1+1")


def test_example_74_a_required_negative_trait_refunds_nothing():
    traits = "Strong x2, Strike-Through x3, Variant (Athletics), Unwieldy x2"
    technique = explained(traits, {"free": "Strong, Unwieldy"}, power=2)
    assert (technique["fp"], ladder(technique)) == (4, {"Good": "4/3/2/1", "Great": "8/7/6/5"})


@pytest.mark.parametrize(
    ("traits", "grade", "result"),
    [
        ("Boost (Attack) x4, Self, Harmless", "Wonderful", "Boosted Attack (4) for 4 turns"),
        ("Variant (Trickery), Empower, Lingering x5, Harmless", "Nice", "Lingering (2) for 5 turns"),
        ("Hearty x3, Empower x3, Harmless, Others", "Great", "+6 HP"),
        ("Fear x4, Empower x2, Group, Harmless, Shorten x3", "Nice", "Stunned (3) for 1 turn"),
        ("Hearty x2, Allies, Flowery x2, Harmless", "Wonderful", "+4 HP, +2 FP"),
        ("Group, Lengthen, Daze x3, Harmless, Commitment", "Great", "Dazed (3) for 4 turns"),
        ("Lingering x3, Daze x2, Lacking (Daze)", "Nice", "Lingering (1) for 3 turns"),
    ],
)
def test_published_secondary_results(traits, grade, result):
    assert ladder(explained(traits), "secondary")[grade] == result


def test_examples_66_and_72_other_prices_and_lucky_faces():
    assert explained("Repeat, Alternative (Coins), Ranged", {"free": "Repeat"})["price"] == "20 Coins"
    (lucky,) = explained("Tool (Ranged), Lucky Hit (Strong x2), Commitment")["slots"]
    assert (lucky["face"], ladder(lucky)) == (6, {"Nice": "6"})


def test_example_18_only_as_many_refunds_as_the_level():
    assert explained("Strong, Unwieldy", level=1)["fp"] == 0
    assert explained("Strong x3, Unwieldy, Cooldown", level=1)["fp"] == 4
    assert explained("Strong x3, Unwieldy, Cooldown", level=2)["fp"] == 3


@pytest.mark.parametrize(
    ("traits", "cost"),
    [
        ("Group, Indirect", 4),
        ("Strong x2, Piercing, Hearty x4, Self", 5),
        ("Piercing, Situational (only in water), Strong", 1),
        ("Piercing, Situational (not in water)", 1),
        ("Strong, Reach, Lacking (Reach) x3", 2),
        ("Tutor (Unwieldy), Harmless, Group", 4),
        ("Alternative (SP), Exhausting", 1),
        ("Coin Toss (Strong x2, Piercing | )", 4),
        ("Element (Fire, Ice), Boost (Attack), Boost (Defense)", 6),
    ],
)
def test_prices_by_formula(traits, cost):
    assert explained(traits)["fp"] == cost


def test_the_best_tech_default_set_is_taken():
    assert explained("Piercing, Strong", tech_defaults=["Strong", "Piercing"])["fp"] == 2


@pytest.mark.parametrize(
    "written", ["STRONG X2", "strong \u00d72", "2x Strong", "Strong 2", "Strong, strong", "Strong (2)"]
)
def test_copies_as_people_write_them(written):
    assert explained(written)["cost"] == [{"line": "Strong x2", "fp": 4}]


def test_there_are_60_positive_and_18_negative_traits():
    signs = [rule.fp > 0 for rule in EDITIONS["1.6.1"].traits.values()]
    assert (signs.count(True), signs.count(False)) == (60, 18)


@pytest.mark.parametrize(
    ("traits", "message"),
    [
        ("Strnog", "Did you mean 'Strong'"),
        ("Piercing x2", "more than once"),
        ("Boost (Atack)", "Did you mean 'Attack'"),
        ("Strong (Fire)", "nothing in brackets"),
        ("Roulette (Strong | Weak)", "6 slots"),
        ("Coin Toss (Lucky Hit (Strong) | Weak)", "another Random"),
        ("Penalty (Boosted)", "only bad"),
        ("Lucky Hit (Strong", "brackets"),
        ("Strong x999", "1 to 20"),
    ],
)
def test_a_misspelt_trait_is_an_error_at_its_place(traits, message):
    with pytest.raises(ValidationError, match=message) as error:
        encounter([hero(does=["Reach", traits])])
    assert error.value.errors()[0]["loc"] == ("party", 0, "techniques", 0, "traits", 1)


@pytest.mark.parametrize(
    "traits",
    [
        "Harmless, Weak, Daze",
        "Blowback, Self",
        "Repeat, Commitment",
        "Weak, Commitment",
        "Empower",
        "Daze, Shorten x2",
        "Alternative (HP), Blowback",
        "Lingering x3, Daze x2, Lacking (Daze), Lacking (Lingering)",
        "Strong, Lacking (Daze)",
        "Lucky Hit (Strong), Coin Toss (Strong | Weak)",
        "Lucky Hit (Weak)",
        "Terrain (Custard)",
    ],
)
def test_a_technique_with_no_meaning_is_refused(traits):
    assert {problem.path for problem in problems([hero(does=traits)])} == {
        ("party", 0, "techniques", 0, "traits")
    }


@pytest.mark.parametrize(
    ("character", "message"),
    [
        (hero(does="Aerial, Ranged"), "Approach"),
        (hero(does="Cooldown x6"), "5 copies"),
        (hero(does="Element (Fier)"), "'Fire'"),
        (hero(does="Daze", technique={"secondary": "Aim"}), "Variant"),
        (hero(does="Strong", technique={"strikes": [1, 1]}), "add up to 4"),
        (hero(level=1), "Stat points"),
        (hero(badges="attack badge, guard badge"), "BP"),
    ],
)
def test_an_illegal_build_is_only_a_warning(character, message):
    assert problems([character]) == []
    (warning,) = problems([character], warnings=True)
    assert message in warning.message


@pytest.mark.parametrize(
    ("fields", "path"),
    [
        ({"party": [hero(items="smal heal")]}, ("party", 0, "items", 0)),
        ({"party": [hero(badges="nope")]}, ("party", 0, "badges", 0)),
        ({"party": [hero(initiative="Notice (Scent)")]}, ("party", 0, "initiative")),
        ({"enemies": [foe(bite={"traits": "Daze"})]}, ("enemies", 0, "attacks", 0, "traits", 0)),
        ({"enemies": []}, ("enemies",)),
        ({"terrain": "Rian"}, ("terrain", 0)),
        ({"groups": [{"name": "party", "allies": "enemies"}]}, ("groups",)),
    ],
)
def test_an_unknown_name_is_reported_with_its_path(fields, path):
    assert [problem.path for problem in problems(**fields)] == [path]


def test_a_flier_that_nobody_can_hurt_gets_a_warning():
    (warning,) = problems([hero()], [foe(traits="Fly")], warnings=True)
    assert "Nobody can hurt Gnaw" in warning.message
    assert problems([hero(does="Reach")], [foe(traits="Fly")], warnings=True) == []


def test_a_sheet_typed_loosely_is_the_same_sheet():
    tidy = foe(
        traits=["Weakness (Fire, +2)"], statuses=[{"name": "Dazed", "level": 2, "turns": 3}], defense=1
    )
    loose = foe(traits=["Weakness (Fire", "+2)"], Effects="dazed (2) for 3 turns", DEFENCE="1")
    assert opening([hero(skills={"aim": 2})], [tidy]) == opening([hero(skills="AIM 2")], [loose])


def test_stats_give_hp_and_fp_and_a_sheet_can_start_hurt():
    ada = opening([hero(stats={"heart": 3, "spirit": 2}, wounds=4, fp_spent=3, sp=2)]).fighters["ada"]
    assert (ada.hp, ada.sheet.max_hp, ada.fp, ada.sheet.max_fp, ada.sp) == (11, 15, 7, 10, 2)


def test_an_edition_is_stated_as_its_differences(monkeypatch):
    first = EDITIONS["1.6.1"]
    reworked = {"Strong": {"fp": 3}, "Repeat": {"strikes": lambda use, power, attack: [power] * use.grade}}
    traits = revise_traits(first.traits, reworked)
    del traits["Tool"]
    monkeypatch.setitem(EDITIONS, "later", revise(first, "later", "", traits=traits))
    story = scene([hero(does="Repeat, Strong")], rules={"edition": "later"})
    step(story, use(), results="good")
    assert (story.fighters["ada"].spent, lost(story)) == (6, [4])
    assert "Tool" in problems([hero(does="Tool")], rules={"edition": "later"})[0].message
    assert first["Strong"].fp == 2


def test_every_rule_of_the_sheet_is_listed():
    assert [one for one in GAME.rules_of() if not one.startswith("SC")] == [
        *(f"S{number}" for number in range(1, 83)),
        "GM",
    ]


@pytest.mark.parametrize("name", ["Coin Toss", "Roulette", "Lucky Hit", "Fumble"])
def test_the_random_traits_that_forms_offer_are_legal(name):
    offers = GAME.encounter_model().model_json_schema()["$defs"]["TechniqueSheet"]["properties"]["traits"]
    (offer,) = [choice for choice in offers["x-choices"] if choice.startswith(name)]
    assert problems([hero(does=offer)]) == []
