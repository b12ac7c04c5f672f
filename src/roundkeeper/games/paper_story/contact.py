"""The Contact trait: whoever touches its owner gets hurt."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.questions import Topic
from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story.checks import check
from roundkeeper.games.paper_story.damage import deal
from roundkeeper.games.paper_story.perks import IGNORE_CONTACT, bonus
from roundkeeper.games.paper_story.personal_traits import NICE_AT_MOST, force
from roundkeeper.games.paper_story.records import Blow, Quirk
from roundkeeper.games.paper_story.rolls import Roll
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.statuses import Arrival, inflict

_CONTACT: Final = Topic("contact", "Contact", "S69")
_TOUCHES: Final = Event("S69", "{0} is hurt by touching {1}.")


def brush_against(story: Story, table: Table, toucher: Fighter, owner: Fighter) -> None:
    """Set off the owner's Contact."""
    quirk = _strongest(owner, toucher)
    if quirk is None or not toucher.standing() or bonus(story, toucher, IGNORE_CONTACT, (quirk.tag,)):
        return
    table.say(_TOUCHES, toucher, owner)
    story.show(owner, "Contact")
    if quirk.amount:
        deal(story, table, owner, toucher, quirk.amount, Blow((quirk.tag,) if quirk.tag else (), True))
    if quirk.doses and toucher.standing():
        rolls = owner.is_player() and owner.standing()
        grades = check(story, table, owner, Roll("Steady", _CONTACT)).grade if rolls else 0
        grades = min(grades, 1) if NICE_AT_MOST in quirk.riders else grades
        arrival = Arrival(quirk.doses)
        for dose in quirk.doses:
            inflict(
                story, table, toucher, dose, dose.level, grades if rolls else dose.turns, owner.id, arrival
            )


def _strongest(owner: Fighter, toucher: Fighter) -> Quirk | None:
    strongest: Quirk | None = None
    for quirk in owner.quirks:
        felt = quirk.name == "Contact" and not (quirk.tag and toucher.quirk("Immune", quirk.tag) is not None)
        if felt and (strongest is None or force(quirk) > force(strongest)):
            strongest = quirk
    return strongest
