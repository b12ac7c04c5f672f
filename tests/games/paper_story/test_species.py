"""Species, subspecies and budgets (SC1 to SC26)."""

import pytest

from roundkeeper.games.paper_story import GAME
from roundkeeper.games.paper_story.building.catalogue import Catalogue
from roundkeeper.games.paper_story.edition import EDITIONS
from roundkeeper.games.paper_story.papers import trait_facts
from roundkeeper.games.paper_story.trait_wording import quirks_text
from tests.games.paper_story.scenes import encounter, hero, opening, problems

REVISED = {"edition": "1.6.2"}
CHOICES = {"element": "Fire", "opposing": "Water", "environment": "Lava"}


def walker(**fields):
    """EC1."""
    return {
        "name": "Ada",
        "species": "Koopa",
        "stats": "Heart 3, Spirit 1, Courage 2",
        "skills": "Athletics 2, Guard 2, Steady 2, Bully 1, Notice 2",
        "specialisations": "Athletics (Hills), Guard (Rocks), Steady (Storms), Notice (Tracks)",
    } | fields


def sheet_of(member, rules=REVISED, **fields):
    return opening([member], rules=rules, **fields).fighters["ada"].sheet


def cost(traits, **fields):
    return sheet_of(walker(techniques=[{"name": "Move", "traits": traits}], **fields)).techniques[1].cost


def test_example_1_a_shelled_walker():
    sheet = sheet_of(walker())
    assert (sheet.max_hp, sheet.max_fp, sheet.power, sheet.defense) == (15, 5, 1, 1)
    assert sum(map(len, sheet.specialisations.values())) == 7
    assert quirks_text(sheet.quirks, brief=True) == "1 Resist (Water), Weakness (Aerial, Blast, Quake)"
    assert problems([walker()], warnings=True, rules=REVISED) == []


@pytest.mark.parametrize(
    ("change", "rule"),
    [
        ({"stats": "Heart 4, Spirit 1, Courage 2"}, "SC25"),
        ({"stats": "Heart 2, Spirit 2, Courage 2"}, "SC8"),
        ({"skills": "Athletics 3, Guard 2, Steady 2, Notice 2"}, "SC2"),
        ({"specialisations": "Aim (A, B, C), Steady (D), Notice (E)"}, "SC3"),
        ({"power": 2}, "SC25"),
        ({"techniques": [{"name": name, "traits": "Strong"} for name in "AB"]}, "SC4"),
        ({"tech_defaults": ["Piercing"]}, "SC9"),
    ],
)
def test_an_illegal_build_is_a_warning_that_names_the_rule(change, rule):
    assert problems([walker(**change)], rules=REVISED) == []
    assert f"({rule})" in problems([walker(**change)], warnings=True, rules=REVISED)[0].message


def test_one_set_and_the_optional_defaults_are_free_by_themselves():
    assert cost("Overrun") == cost("Indirect, Variant (Athletics)") == 0
    assert cost("Variant (Athletics)") == cost("Variant (Athletics)", species=None) > 0
    assert cost("Overrun, Disorient") == cost("Disorient", species=None)


def test_a_required_default_binds_the_plain_attack_and_refunds_nothing():
    own = {"species": [{"name": "Lump", "required": ["Unwieldy (Primary) on attacks"]}]}
    member = walker(species="Lump", techniques=[{"name": "Move", "traits": "Strong"}])
    attack, move = sheet_of(member, catalogue=own).techniques
    assert [trait.name for trait in attack.written] == ["Unwieldy"]
    assert move.cost == cost("Strong", species=None)


def test_a_table_adds_its_own_species():
    lump = {"name": "Lump", "stats": "+2 Heart", "defense": 2, "traits": "Sinker", "tech_defaults": ["Quake"]}
    member = walker(species="lump", techniques=[{"name": "Move", "traits": "Quake"}])
    sheet = sheet_of(member, catalogue={"species": [lump]})
    assert (sheet.species, sheet.defense, sheet.techniques[1].cost) == ("Lump", 2, 0)


@pytest.mark.parametrize(
    ("line", "traits"),
    [
        ("1 Resist (Water)", [("Resist", "Water")]),
        ("Weakness (Blast, Fire)", [("Weakness", "Blast"), ("Weakness", "Fire")]),
        ("Immune (Fear, Poison)", [("Immune", "Fear"), ("Immune", "Poison")]),
        ("Construct (Lifelike)", [("Construct", "Lifelike")]),
    ],
)
def test_personal_traits_load_as_printed(line, traits):
    assert [(one.name, one.tag) for one in sheet_of(walker(species=None, traits=line)).quirks] == traits


@pytest.mark.parametrize(
    ("printed", "short"),
    [
        ("Coin Toss + Tails Slot (Strong x2)", "Coin Toss (none | Strong x2)"),
        ("Split, Strong + Split Slot (Boost (Attack), Self)", "Strong, Split (Boost (Attack), Self)"),
        ("Versatile x2 + Versatile Slot (Reach) + Versatile Slot (Daze)", "Versatile (Reach | Daze)"),
    ],
)
def test_slots_load_as_printed(printed, short):
    one, other = (sheet_of(walker(techniques=[{"name": "M", "traits": text}])) for text in (printed, short))
    assert one.techniques == other.techniques


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_pair_of_species_and_subspecies_loads_or_is_refused_by_a_condition(edition):
    book, refused = Catalogue(EDITIONS[edition]), 0
    templates = [one.name for one in book.offered("subspecies")]
    for species in [one.name for one in book.offered("species")]:
        party = [
            {
                "name": f"Ada {template}",
                "species": species,
                "subspecies": template,
                "stats": {},
                "choices": CHOICES,
            }
            for template in templates
        ]
        sheet, allowed = encounter(party, rules={"edition": edition}), []
        for written, member in zip(party, sheet.party, strict=True):
            errors = [one.message for one in sheet.member_problems(member) if not one.warning]
            assert all("(SC21)" in text or "(SC16)" in text for text in errors), (species, member.name)
            allowed += [] if errors else [written]
        fighters = GAME.start(encounter(allowed, rules={"edition": edition})).fighters.values()
        begun = {one.sheet.species for one in fighters}
        assert begun >= {f"{one['subspecies']}-{species}" for one in allowed}
        refused += len(party) - len(allowed)
    assert 0 < refused < len(book.species) * len(book.subspecies) / 3


def test_a_printed_technique_is_a_ladder_of_grades_without_its_bill():
    sheet = encounter([walker(techniques=[{"name": "Move", "traits": "Strong"}])])
    parts = {part.title: part for part in GAME.paper(sheet, GAME.start(sheet), "ada")}
    move = parts["Techniques"].blocks[1]
    assert (move.heading, move.aside, move.tables[1].facts[0].text) == ("Move", "2 FP", "+1 Power.")
    assert [fact.label for fact in move.tables[0].facts][:2] == ["Auto", "Nice"]
    assert "Flipped" in parts["Personal Traits"].blocks[0].tables[0].facts[1].text


def test_a_sheet_says_that_defense_counts_against_the_hit_that_flips():
    sheet = encounter([hero(traits="Weakness (Aerial, flipped), Weakness (Fire, +2)")])
    flip, fire = trait_facts(GAME.start(sheet).fighters["ada"].quirks)
    assert flip.text.startswith("Defense counts against the hit. Flipped")
    assert fire.text == "No Defense against it. +2 damage."
