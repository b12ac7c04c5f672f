import json
import re
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from roundkeeper.files import InvalidFile, encounter_from_data, load_encounter
from roundkeeper.games.action_points import GAME
from roundkeeper.games.action_points.catalogue import STATS
from roundkeeper.games.action_points.entries import AdjustmentsSheet
from roundkeeper.games.action_points.house_rules import HouseRules
from tests.games.action_points.scenes import MAP, encounter, foe, hero, opening


def problems(*members, **fields):
    return list(encounter(*members, **fields).problems())


def trick(**keys):
    return {"actions": {"Trick": {"cost": 1, **keys}}}


@pytest.mark.parametrize(
    ("fields", "path", "message"),
    [
        ({"weapon": "Swrod"}, ("weapon",), "Did you mean 'Sword'"),
        ({"weapon": "Bow", "spare_weapons": "bow"}, ("spare_weapons", 0), "two weapons"),
        ({"items": "Shield, Heeling Potion"}, ("items", 1), "Did you mean 'Healing Potion'"),
        ({"actions": "Heel"}, ("actions", 0), "Did you mean 'Heal'"),
        ({"spells": "Embr"}, ("spells", 0), "Did you mean 'Ember'"),
        ({"effects": "Poisend (2)"}, ("effects", 0), "Did you mean 'Poisoned'"),
        ({"wounds": 27}, ("wounds",), "dead"),
    ],
)
def test_a_bad_sheet_is_reported_at_its_path(fields, path, message):
    [problem] = problems([hero("Bo"), hero(**fields)])
    assert (problem.path, problem.warning) == (("party", 1, *path), False)
    assert message in problem.message


@pytest.mark.parametrize(
    ("rules", "path", "message"),
    [
        (trick(effect="Zefyr"), ("actions", "Trick", "effect"), "Did you mean 'Zephyr'"),
        (trick(ends="Slowd"), ("actions", "Trick", "ends", 0), "Did you mean 'Slowed'"),
        (trick(), ("actions", "Trick"), "does nothing"),
        (trick(cost=None, heal=1), ("actions", "Trick"), "'cost'"),
        (trick(cost=0, heal=1), ("actions", "Trick", "cost"), "no turn would end"),
        (trick(adjust_self="AP +1"), ("actions", "Trick", "adjust_self", "ap"), "long-term"),
        (trick(weapon=True, range=3), ("actions", "Trick", "range"), "range of the weapon"),
        (trick(weapon=True, target="self"), ("actions", "Trick", "target"), "themselves"),
        (trick(heal=1, range=3), ("actions", "Trick", "range"), "needs a 'target'"),
        (trick(heal=1, attack_bonus=1), ("actions", "Trick", "attack_bonus"), "no Attack roll"),
        (trick(heal=1, turns=2), ("actions", "Trick", "turns"), "no 'effect'"),
        (trick(heal=1, ignores_armor=True), ("actions", "Trick", "ignores_armor"), "no damage"),
        ({"actions": {"Move": {"cost": 1, "heal": 1}}}, ("actions", "Move"), "a command"),
        ({"items": {"defend": {"heal": 1}}}, ("items", "defend"), "one of the actions"),
        ({"items": {"Cup": {"heal": 1, "cost": 0, "reusable": True}}}, ("items", "Cup", "cost"), "free"),
        ({"actions": {"Use Item": {"heal": 1}}}, ("actions", "Use Item", "heal"), "on the item"),
        ({"effects": {"Dazed": {"adjust": "Attack -1"}}}, ("effects", "Dazed"), "'turns'"),
    ],
)
def test_an_impossible_rule_is_reported_at_its_path(rules, path, message):
    [problem] = problems(rules=rules)
    assert (problem.path, problem.warning) == (("rules", *path), False)
    assert message in problem.message


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        (trick(heal="spirt + 1"), "Did you mean 'spirit'"),
        (trick(heal="1d0"), "0 sides"),
        (trick(adjust_self={"defnse": 1}), "Did you mean 'defense'"),
        (trick(adjust_self="Defense"), "with its number"),
        ({"death_at": "10"}, "0 or less"),
        ({"effect_die": {"3": "banana"}}, "not a dice sum"),
    ],
)
def test_a_malformed_rule_is_refused(rules, message):
    with pytest.raises(InvalidFile, match=message):
        encounter_from_data({"game": "action-points", "party": [hero()], "enemies": [foe()], "rules": rules})


@pytest.mark.parametrize(
    ("rules", "rule"),
    [
        ({"effect_die": {9: "1d10"}}, "A13"),
        ({"actions": {"rushed attack": {"adjust_self": {}}}}, "A7"),
        ({"effects": {"Zephyr": {"adjust": {"ap": 2}}}}, "A14"),
    ],
)
def test_departing_from_the_known_page_is_a_warning(rules, rule):
    [problem] = problems(rules=rules)
    assert problem.warning
    assert rule in problem.message


def test_an_enemy_that_nobody_can_hurt_is_a_warning():
    [armored] = problems(None, [foe(armor=7)], rules={"min_damage": 0})
    assert (armored.path, armored.warning) == (("enemies", 0), True)
    assert not problems(None, [foe(armor=6)], rules={"min_damage": 0})
    wall = MAP | {"walls": [[4, row] for row in range(5)]}
    walled = problems([hero(weapon="Bow", at=[0, 0])], [foe(at=[9, 0])], map=wall)
    assert ["walls keep it out of reach" in problem.message for problem in walled] == [True, True]


def test_a_party_that_is_all_down_is_refused():
    assert [problem.path for problem in problems([hero(wounds=20)])] == [("party",)]


@pytest.mark.parametrize(
    "items",
    ["healing-potion X2", "Healing Potion (2)", "2x Healing Potion", ["Healing Potion", "healing potion"]],
)
def test_a_count_of_items_may_be_written_in_any_usual_way(items):
    assert opening([hero(items=items)]) == opening([hero(items=[{"name": "Healing Potion", "count": 2}])])


def test_keys_beside_a_known_weapon_change_it():
    weapon = opening([hero(weapon={"name": "bow", "bonus": 2})]).fighters["ada"].weapon
    assert (weapon.name, weapon.bonus, weapon.reach) == ("Bow", 2, 12)


def test_adjustment_keys_are_in_the_order_of_the_stats():
    assert list(AdjustmentsSheet.model_fields) == [stat.lower().replace(" ", "_") for stat in STATS]


def test_an_encounter_as_written_validates_back_to_its_equal():
    sheet = load_encounter("tests/encounters/action-points-everything.yaml").sheet
    assert type(sheet).model_validate(json.loads(json.dumps(sheet.as_written()))) == sheet


def test_our_defaults_are_a_house_rules_file_that_changes_nothing(tmp_path):
    (tmp_path / "ours.yaml").write_text((GAME.folder / "defaults.yaml").read_text())
    (tmp_path / "fight.json").write_text(json.dumps(encounter().as_written() | {"rules": "ours.yaml"}))
    loaded = load_encounter(tmp_path / "fight.json")
    assert (GAME.start(loaded.sheet), list(loaded.warnings)) == (opening(), [])


def test_every_profile_is_a_sound_enemy():
    assert problems(None, list(GAME.encounter_model().profiles().values())) == []


def test_only_the_rules_of_the_known_page_are_called_the_books():
    origins = [GAME.rules_of()[f"A{number}"].origin for number in range(1, 40)]
    assert origins == ["book"] * 14 + ["ruling"] * 25


def test_every_switch_belongs_to_a_rule():
    assert sorted(key for rule in GAME.rules_of().values() for key in rule.switches) == sorted(
        HouseRules.model_fields
    )


def test_every_way_in_says_that_it_is_our_own_game():
    for text in [GAME.notice, GAME.starter, *(path.read_text() for path in GAME.examples.values())]:
        assert re.search("own light game", text)


def test_the_manuals_house_rules_load():
    manual = (Path(__file__).parents[3] / "docs" / "action-points.md").read_text(encoding="utf-8")
    [example] = re.findall(r"```yaml\n(.*?)```", manual, re.DOTALL)
    assert opening(rules=YAML(typ="safe").load(example)).catalogue.actions["kindle"].effect == "Burning"
