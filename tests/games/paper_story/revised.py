"""The scenes of `scenes.py`, in edition 1.6.2."""

from functools import partial

from roundkeeper.games.paper_story import GAME
from tests.games.paper_story import scenes
from tests.games.paper_story.scenes import hero, step, use

RULES = {"edition": "1.6.2"}
opening = partial(scenes.opening, rules=RULES)
scene = partial(scenes.scene, rules=RULES)


def messages(does, technique=None, warnings=False, **fields):
    found = scenes.problems([hero(does=does, technique=technique, **fields)], None, warnings, rules=RULES)
    return " ".join(problem.message for problem in found)


def used(traits, results, enemies=None, *moves, target=None, dice=(), party=(), technique=None, **fields):
    """The state after Ada has used a Technique with these traits on the first enemy."""
    story = scene([hero(does=traits, technique=technique, **fields), *party], enemies)
    target = story.groups[-1].members[0] if target is None else target
    step(story, use(target), *moves, results=results, dice=dice)
    return story


def costs(traits, free="", level=1, **fields):
    """Of the Technique, and then with each slot of Versatile."""
    story = opening([hero(does=traits, technique={"free": free}, level=level, **fields)])
    return [one.cost for one in story.fighters["ada"].sheet.techniques[1:]]


def explained(traits, technique=None, **fields):
    return GAME.explain(opening([hero(does=traits, technique=technique, **fields)]), "ada").data[
        "techniques"
    ][0]
