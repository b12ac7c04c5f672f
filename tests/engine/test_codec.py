import json
from dataclasses import dataclass, field

import pytest

from roundkeeper.engine.codec import Codec, clone


@dataclass(frozen=True)
class Sheet:
    moves: tuple = ()


@dataclass
class Hero:
    health: int = 5
    sheet: Sheet = field(default_factory=Sheet)
    bag: dict = field(default_factory=dict)


CODEC = Codec({"hero": Hero, "sheet": Sheet})
HERO = Hero(3, Sheet(((1, 2), "kick")), {7: ["rope"], "$": None})


def test_a_clone_shares_only_what_is_frozen():
    copy = clone(HERO)
    copy.bag[7].append("lamp")
    assert HERO.bag[7] == ["rope"]
    assert copy.sheet is HERO.sheet


def test_tuples_and_keys_of_any_kind_survive_json():
    assert CODEC.load(json.loads(json.dumps(CODEC.dump(HERO), sort_keys=True))) == HERO


def test_a_field_that_an_old_save_lacks_takes_its_default():
    assert CODEC.load({"$": "hero", "health": 1}) == Hero(1)


def test_a_value_of_the_wrong_type_is_refused():
    with pytest.raises(TypeError, match=r"hero\.health"):
        CODEC.load({"$": "hero", "health": "full"})
