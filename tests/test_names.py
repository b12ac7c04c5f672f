"""Any two names that differ, in any script, stay different things in files, catalogues, options and ids."""

import json
import unicodedata

import pytest
from hypothesis import Phase, assume, example, given, settings
from hypothesis import strategies as st

from roundkeeper import Ambiguous, Database, Edit, Malformed, Reply, encounter_from_data, load_encounter
from roundkeeper.engine.by_name import ByName
from roundkeeper.engine.views import GM
from roundkeeper.engine.words import look_up
from roundkeeper.text.choices import best_readings
from roundkeeper.text.names import Names
from roundkeeper.text.scene import Scene
from tests.campaigns.parties import found, pause
from tests.games.pause.scenes import hero
from tests.live.fights import GAMES, asked, started, take_suggestions, written

LOOKALIKES = [
    ("Bình", "Bính"),
    ("มา", "ม้า"),
    ("zap", "zap!"),
    ("Søren", "Soren"),
    ("はは", "ばば"),
    ("कल", "कुल"),
    ("🔥", "💧"),
    ("Jo Ann", "Joann"),
    ("Colour", "Color"),
]
_LETTER = st.characters(categories=["L", "M", "N", "P", "S"])


@st.composite
def near_names(draw):
    """Two that differ in one character, which is where a loose match would join them."""
    stem = "Qx" + draw(st.text(_LETTER, max_size=4))
    ends = st.sampled_from(["", "!", "-", "é", "è", "\u0301", "\u0e49"]) | _LETTER
    pair = [unicodedata.normalize("NFC", stem + draw(ends)) for _ in range(2)]
    assume(len({unicodedata.normalize("NFKD", name).casefold() for name in pair}) == 2)
    assume(not set("".join(pair)) & set(",;:()[]"))  # These part the items of a list.
    return tuple(pair)


def any_two_names(test):
    for pair in LOOKALIKES:
        test = example(names=pair)(test)
    quick = settings(
        max_examples=12, derandomize=True, deadline=None, phases=[Phase.explicit, Phase.generate]
    )
    return quick(given(names=near_names())(test))


def from_a_file(folder, data):
    path = folder.mktemp("names") / "encounter.json"
    path.write_text(json.dumps(data, ensure_ascii=False), encoding="utf-8")
    return load_encounter(path)


def first_turn_of_ada(encounter):
    fight = started(encounter)
    take_suggestions(fight, until=lambda fight: asked(fight).turn and asked(fight).who == "ada")
    return fight, asked(fight)


def picked(question, label):
    """The option that typing its label picks."""
    (reading,) = best_readings(question, label.split())
    assert reading.options[0].label == label
    return reading.options[0]


@pytest.mark.parametrize("game", GAMES)
@any_two_names
def test_combatants(game, names):
    data = written(game)
    data["party"] = [data["party"][0] | {"name": name} for name in names]
    fight = started(data)
    cards = fight.view().cards[:2]
    assert tuple(card.name for card in cards) == names
    assert cards[0].id != cards[1].id
    people = Scene(fight.now, GM).people
    assert [people.one(name.split()) for name in names] == [card.id for card in cards]
    fight.edit(Edit("rename", cards[1].id, "Somebody"), "now")
    fight.edit(Edit("rename", "Somebody", names[1]), "now")


@any_two_names
def test_paper_storys_items_and_techniques(tmp_path_factory, names):
    items = [{"name": name, "damage": damage} for name, damage in zip(names, (3, 15), strict=True)]
    ada = {"name": "Ada", "stats": {"heart": 9}}
    data = {
        "game": "paper-story",
        "enemies": [{"name": "Gnaw", "hp": 50, "attacks": [{"name": "Bite", "strikes": [1]}]}],
    }
    fight, turn = first_turn_of_ada(
        from_a_file(
            tmp_path_factory, data | {"catalogue": {"items": items}, "party": [ada | {"items": list(names)}]}
        )
    )
    first, second = (next(one for one in turn.options if one.label.endswith(name)) for name in names)
    assert first.action != second.action
    fight.answer(turn.id, Reply(second.action, "gnaw"))
    assert fight.now.table.state.fighters["gnaw"].hp == 35

    techniques = [{"name": name} for name in names]
    _, turn = first_turn_of_ada(encounter_from_data(data | {"party": [ada | {"techniques": techniques}]}))
    assert len({picked(turn, name).action for name in names}) == 2


@any_two_names
def test_the_actions_and_weapons_of_action_points(tmp_path_factory, names):
    rules = {
        "actions": {name: {"cost": cost, "damage": "1d4"} for cost, name in enumerate(names, 1)},
        "weapons": {name: {"bonus": bonus} for bonus, name in enumerate(names, 1)},
        "min_ap": 9,
    }
    ada = {"name": "Ada", "health": 99, "actions": list(names), "spare_weapons": list(names)}
    data = {
        "game": "action-points",
        "rules": rules,
        "party": [ada],
        "enemies": [{"name": "Gnaw", "health": 9}],
    }
    fight, turn = first_turn_of_ada(from_a_file(tmp_path_factory, data))
    assert [picked(turn, name).cost for name in names] == ["1 AP", "2 AP"]
    swap = next(one for one in turn.options if one.target_label == names[1])
    fight.answer(turn.id, Reply(swap.action, swap.target))
    assert fight.now.table.state.fighters["ada"].weapon.bonus == 2


@any_two_names
def test_the_domains_of_pause(tmp_path_factory, names):
    domains = {name: [{"rank": 1, "tn": tn, "text": "Odd."}] for tn, name in enumerate(names, 3)}
    ada = hero("Ada", domains=dict(zip(names, (1, 2), strict=True)))
    fight = started(from_a_file(tmp_path_factory, {"game": "pause", "domains": domains, "party": [ada]}))
    state = fight.state()
    assert state.fighters["ada"].sheet.domains == ada["domains"]
    own = [(one.domain, one.target_number) for one in state.catalogue.powers.values() if one.text]
    assert own == [(names[0], 3), (names[1], 4)]


@any_two_names
def test_campaigns_and_their_characters(names):
    database = Database()
    campaigns = [found(pause(*map(hero, names)), name, database) for name in names]
    assert tuple(campaign.name for campaign in campaigns) == names
    assert tuple(campaigns[0].character(name).name for name in names) == names


def test_case_and_unicode_form_make_no_new_name():
    twins = pause(hero("Zoë"), hero(unicodedata.normalize("NFD", "ZOË")))
    assert [card.name for card in started(twins).view().cards[:2]] == ["Zoë 1", "ZOË 2"]
    database = found(pause(), "Zoë").database
    with pytest.raises(Malformed, match="already"):
        found(pause(), "ZOË", database)


@pytest.mark.parametrize(("typed", "name"), [("soren", "Søren"), ("lodz", "Łódź"), ("binh", "Bình")])
def test_what_is_typed_matches_loosely(typed, name):
    assert look_up(typed, ["Ada", name], "name") == name
    assert Names.of("name", ["Ada", name]).one([typed[:3]]) == name


def test_a_loose_match_must_be_the_only_one():
    with pytest.raises(Ambiguous, match="Bình or Bính"):
        look_up("binh", ["Bình", "Bính"], "name")
    assert ByName([("Bình", 1), ("Bính", 2)]).find("binh") is None


def test_a_plain_spelling_of_our_entry_replaces_it():
    ours = [("Rushed Attack", "ours"), ("Bolt", "ours")]
    both = ByName(ours, [("rushed_attack", "own"), ("Bölt", "own"), ("bolt!", "own")])
    assert dict(both) == {"Rushed Attack": "own", "Bolt": "ours", "Bölt": "own", "bolt!": "own"}
