"""Small fights for the table's tests."""

from roundkeeper.files import encounter_from_data

_TRAITS = {"str": 4, "agi": 3, "hea": 2, "kno": 2, "soc": 1, "per": 3}
_SCORES = {"finesse": 9, "might": 9, "spirit": 7, "health": 20, "weapon": {"name": "Sword", "bonus": 2}}
_OLDE = {"brawn": 8, "finesse": 9, "hp": 20, "weapon": "Broadsword"}
_PAPER = {"stats": {"heart": 2, "spirit": 2, "courage": 2}, "skills": {"athletics": 2, "coordination": 2}}

SKIRMISHES = {
    "pause": {
        "map": {"width": 40, "height": 25},
        "party": [
            {"name": "Ada", "traits": _TRAITS, "anchor": {"name": "Key", "weapon": "melee"}, "at": [5, 10]},
            {"name": "Bo", "traits": _TRAITS, "anchor": {"name": "Pen", "weapon": "ranged"}, "at": [5, 15]},
        ],
        "enemies": [{"name": "Imp", "type": "lesser", "at": [10, 10]}],
        "break": {"at": [0, 10], "tn": 6, "successes": 2},
    },
    "paper-story": {
        "party": [{"name": "Ada", **_PAPER}, {"name": "Bo", **_PAPER, "traits": ["Fly"]}],
        "enemies": [{"name": "Imp", "hp": 7, "attacks": [{"name": "Bite", "strikes": [2]}]}],
    },
    "dungeons-of-olde": {
        "map": {"width": 8, "height": 5, "walls": [[4, 0]]},
        "party": [{"name": "Ada", **_OLDE, "at": [1, 2]}, {"name": "Bo", **_OLDE, "at": [1, 3]}],
        "enemies": [{"name": "Imp", "finesse": 3, "hp": 67, "weapon": "Dagger", "at": [2, 2]}],
    },
    "action-points": {
        "map": {"width": 8, "height": 5, "walls": [[4, 0]]},
        "party": [{"name": "Ada", **_SCORES, "at": [1, 2]}, {"name": "Bo", **_SCORES, "at": [1, 3]}],
        "enemies": [{"name": "Imp", **_SCORES, "might": 3, "health": 17, "at": [2, 2]}],
    },
}


def skirmish(game, imp=(), ada=(), more_enemies=(), **changes):
    """Ada and Bo against an Imp, with changes to their sheets and to the encounter's own keys."""
    data = SKIRMISHES[game]
    party = [data["party"][0] | dict(ada), data["party"][1]]
    enemies = [data["enemies"][0] | dict(imp), *more_enemies]
    data = {"game": game, "title": "A skirmish"} | data | {"party": party, "enemies": enemies} | changes
    return encounter_from_data({key: value for key, value in data.items() if value is not None})


def play_until(fight, is_wanted):
    """Take the suggestions until such a question is open, and give it."""
    fight.refresh()
    while True:
        questions = fight.questions()
        wanted = next(filter(is_wanted, questions), None)
        if wanted:
            return wanted
        fight.answer(questions[0].id)


def turn_of(who):
    return lambda question: question.turn and question.who == who
