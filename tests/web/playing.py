"""Steps that tests of the API share."""

from time import monotonic, sleep


def to_a_turn(fight):
    """Take suggestions until it is a character's turn, and give that question."""
    party = {card.id for card in fight.view().cards if card.side == "party"}
    while not ((question := fight.questions()[0]).turn and question.who in party):
        fight.answer(question.id)
    return question


def updates(events):
    return (data for name, data in events if name == "update")


def closing_reason(events):
    return next(data["reason"] for name, data in events if name == "closed")


def eventually(condition):
    deadline = monotonic() + 30
    while not condition():
        assert monotonic() < deadline
        sleep(0.02)
