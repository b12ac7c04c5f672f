"""The Contact trait: whoever touches its owner gets hurt."""

from typing import Final

from roundkeeper.engine.events import Event
from roundkeeper.engine.questions import Topic
from roundkeeper.engine.table import Table
from roundkeeper.games.paper_story.checks import Roll, check
from roundkeeper.games.paper_story.damage import deal
from roundkeeper.games.paper_story.records import Blow
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.statuses import inflict

_CONTACT: Final = Topic("contact", "Contact", "S69")
_TOUCHES: Final = Event("S69", "{0} is hurt by touching {1}.")


def brush_against(story: Story, table: Table, toucher: Fighter, owner: Fighter) -> bool:
    """Set off the owner's Contact. Gives whether the toucher took damage."""
    hurt = False
    for quirk in owner.quirks:
        if quirk.name != "Contact" or not toucher.standing():
            continue
        if quirk.tag and toucher.quirk("Immune", quirk.tag) is not None:
            continue
        table.say(_TOUCHES, toucher, owner)
        blow = Blow((quirk.tag,) if quirk.tag else (), piercing=True)
        hurt = (quirk.amount > 0 and deal(story, table, owner, toucher, quirk.amount, blow) > 0) or hurt
        if quirk.doses and toucher.standing():
            rolls = owner.is_player() and owner.standing()
            grades = check(story, table, owner, Roll("Steady", _CONTACT)).grade if rolls else 0
            for dose in quirk.doses:
                inflict(story, table, toucher, dose, dose.level, grades if rolls else dose.turns, owner.id)
    return hurt
