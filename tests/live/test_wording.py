from roundkeeper import Reply
from roundkeeper.engine.log import outcome_in_words
from roundkeeper.engine.options import Amount, Option
from roundkeeper.live.wording import answer_words

OPTIONS = [
    Option("run", "Run", "P41", kind="Move"),
    Option("run", "Run", "P41", "@break", "the Break", kind="Move"),
    Option("swap", "Swap", "S53", "wick", "Wick", kind="Move"),
    Option("melee", "Attack", "P44", "rat", "Rat", amount=Amount(1, 5, 2, "PT", "P8")),
]


def test_an_answer_is_worded_as_it_could_be_typed():
    assert answer_words(OPTIONS, Reply("melee", "rat", 3)) == "Attack Rat with 3 PT"
    assert answer_words(OPTIONS, Reply("run", square=(10, 4))) == "Run to K5"
    assert answer_words(OPTIONS, Reply(dice="4")) == ""


def test_only_a_journey_goes_toward_its_target():
    assert answer_words(OPTIONS, Reply("run", "@break")) == "Run toward the Break"
    assert answer_words(OPTIONS, Reply("swap", "wick")) == "Swap Wick"


def test_an_outcome_keeps_a_groups_capital_in_mid_sentence():
    assert outcome_in_words("Rivals", mid_sentence=True) == "victory goes to Rivals"
