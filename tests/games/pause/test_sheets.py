import pytest

from roundkeeper.engine.views import GM
from roundkeeper.files import InvalidFile, encounter_from_data
from roundkeeper.games.pause import GAME
from tests.games.pause.scenes import MAP, foe, hero, opening

LEGAL = {"str": 3, "agi": 3, "hea": 3}


def load(**fields):
    return encounter_from_data({"game": "pause", "party": [hero(traits=LEGAL)], **fields})


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"party": [hero(domains="Corelation 1")]}, "Did you mean 'Correlation'"),
        ({"party": [hero(domains="Aberration 1")]}, "only to Aberrations"),
        ({"party": [hero(domains="Exchange 6")]}, "at most 5"),
        ({"party": [hero(domains="Exchange")]}, "with its number"),
        ({"party": [hero(pt=0)]}, "at least 1 PT"),
        ({"party": [hero(wounds=10)]}, "no health at all"),
        ({"party": [hero(wounds="1 med")]}, "Did you mean 'mod'"),
        ({"party": [hero(effects="Locked Out")]}, "lost before it opens"),
        ({"enemies": [foe(effects="Locked Out")]}, "cannot start Locked Out"),
        ({"domains": {"Zap": {"effect": "harn"}}}, "Did you mean 'harm'"),
        ({"domains": {"Zap": {"rank": 1}}}, "Give this power an 'effect'"),
        ({"domains": {"Zap": [{"text": "a"}, {"text": "b"}]}}, "Give one a 'name'"),
        ({"break": {"needs_clues": 1}}, "only 0 clues"),
        ({"break": {"cure": {"domain": "Echo"}}}, "no Domain 'Echo'"),
        ({"map": MAP, "objects": ["Crate"]}, "Crate needs a place on the map"),
        ({"map": MAP | {"walls": [[7, 7]]}, "break": {"at": [5, 9]}}, "inside a wall"),
    ],
)
def test_the_impossible_is_refused_when_the_file_loads(fields, message):
    with pytest.raises(InvalidFile, match=message):
        load(**fields)


WALLED = {"map": {"width": 30, "height": 5, "walls": [[15, 0]]}, "break": {"at": [25, 0]}}


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"party": [hero(traits=LEGAL | {"soc": 3})]}, "16 Trait points"),
        ({"party": [hero(traits=LEGAL | {"soc": 4}, pauses=1)]}, "through 1 Pause has 16"),
        ({"party": [hero(traits={"str": 6, "soc": 1})]}, "a Trait above 5"),
        ({"party": [hero(traits=LEGAL, domains="Exchange 3")]}, "3 Domain ranks"),
        ({"party": [hero(traits=LEGAL, corrupted=True)]}, "Nobody has an Anchor"),
        ({"break": {"cure": {"domain": "Exchange"}}}, "Nobody has Exchange 1"),
        (WALLED, "Walls cut the Break off"),
    ],
)
def test_the_unwise_is_a_warning(fields, message):
    (warning,) = load(**fields).warnings
    assert message in warning.message


def test_exchange_gets_past_walls_and_experience_allows_more_points():
    assert (
        load(party=[hero(traits=LEGAL | {"soc": 3}, domains="Exchange 3", pauses=1)], **WALLED).warnings == []
    )


def test_any_key_overrides_a_profile():
    written = {
        "name": "Gnaw",
        "type": "greater",
        "traits": "HEA 1",
        "tn": 4,
        "domains": "Correlation 0, Aberration 5",
    }
    sheet = opening(enemies=[written]).fighters["gnaw"].sheet
    assert (sheet.health, sheet.strength, sheet.target_number) == (1, 5, 4)
    assert (sheet.domains, sheet.aberration_rank) == ({"Exchange": 1}, 5)


def test_check_explains_modifiers_and_powers():
    pause = opening([hero(traits={"str": 4, "soc": 1}, domains="Exchange 1")])
    assert {fact.label: fact.text for fact in GAME.explain(pause, "ada").facts} == {
        "Bonuses": "STR",
        "Penalties": "SOC",
        "Exchange 1": "1 PT, TN 6: 30 ft",
    }


def test_every_switch_belongs_to_a_rule():
    switches = {switch for rule in GAME.rules_of().values() for switch in rule.switches}
    assert switches == set(type(load().sheet.rules).model_fields)


@pytest.mark.parametrize(
    ("fields", "left"),
    [
        ({}, "3 Domain ranks (our ruling P15)"),
        ({"domains": "Exchange 1", "domain_points": 1}, "1 Domain rank (our ruling P15)"),
        ({"domains": "Exchange 2, Correlation 1"}, None),
        ({"domains": "Exchange 4", "pauses": 1}, None),
    ],
)
def test_a_characters_card_begins_with_the_domain_ranks_left_to_choose(fields, left):
    encounter = load(party=[hero(traits={"kno": 3}, **fields)], enemies=[foe()])
    firsts = [card.sheet[0] for card in GAME.view(GAME.start(encounter.sheet), GM).cards]
    assert [fact.text if fact.label == "Still to choose" else None for fact in firsts] == [left, None]
