"""What every game shares. A game imports this package and nothing else of Roundkeeper.

The names here are the public API for those who write a game. Each is imported on first use, so that the
rules load without pydantic.
"""

from typing import TYPE_CHECKING

from roundkeeper.engine.exports import lazy_exports

if TYPE_CHECKING:
    from roundkeeper.engine.campaign import Activity, Camp, CampaignRules, Member
    from roundkeeper.engine.dice import Dice, SumCheck, parse_dice
    from roundkeeper.engine.editor import Editor, Value, attribute, refuse
    from roundkeeper.engine.errors import BrokenInvariant, require
    from roundkeeper.engine.events import Event
    from roundkeeper.engine.fields import Count, Items, Name, Number, Positive, Text, between, spelt
    from roundkeeper.engine.game import Explanation, Game, OddsParameter, scaled
    from roundkeeper.engine.gm import (
        SOMETHING_ELSE,
        call_reserves,
        enforce_round_cap,
        last_side_standing,
        leave_to_gm,
        price_something_else,
        something_else_option,
    )
    from roundkeeper.engine.map_sheets import MapEncounterSheet, PlacedSheet
    from roundkeeper.engine.moves import Move, Refusal
    from roundkeeper.engine.options import Allotment, Amount, Destinations, Option, Slot
    from roundkeeper.engine.questions import Choice, Question, Topic
    from roundkeeper.engine.roster import Recruit, roll_call
    from roundkeeper.engine.sheets import EncounterSheet, MemberSheet, Problem, Sheet
    from roundkeeper.engine.squares import NOWHERE, Grid, Square, distance
    from roundkeeper.engine.state import DRAW, ENEMIES, PARTY, Combatant, State
    from roundkeeper.engine.table import Check, Table
    from roundkeeper.engine.views import (
        Badge,
        Fact,
        Line,
        LineBoard,
        Place,
        SquareBoard,
        Token,
        Track,
        View,
        Viewer,
        card,
    )

__all__ = [
    "DRAW",
    "ENEMIES",
    "NOWHERE",
    "PARTY",
    "SOMETHING_ELSE",
    "Activity",
    "Allotment",
    "Amount",
    "Badge",
    "BrokenInvariant",
    "Camp",
    "CampaignRules",
    "Check",
    "Choice",
    "Combatant",
    "Count",
    "Destinations",
    "Dice",
    "Editor",
    "EncounterSheet",
    "Event",
    "Explanation",
    "Fact",
    "Game",
    "Grid",
    "Items",
    "Line",
    "LineBoard",
    "MapEncounterSheet",
    "Member",
    "MemberSheet",
    "Move",
    "Name",
    "Number",
    "OddsParameter",
    "Option",
    "Place",
    "PlacedSheet",
    "Positive",
    "Problem",
    "Question",
    "Recruit",
    "Refusal",
    "Sheet",
    "Slot",
    "Square",
    "SquareBoard",
    "State",
    "SumCheck",
    "Table",
    "Text",
    "Token",
    "Topic",
    "Track",
    "Value",
    "View",
    "Viewer",
    "attribute",
    "between",
    "call_reserves",
    "card",
    "distance",
    "enforce_round_cap",
    "last_side_standing",
    "leave_to_gm",
    "parse_dice",
    "price_something_else",
    "refuse",
    "require",
    "roll_call",
    "scaled",
    "something_else_option",
    "spelt",
]

_HOMES = (
    "errors state events squares moves options questions table dice gm views roster editor campaign game"
    " fields sheets map_sheets"
)
__getattr__ = lazy_exports(__name__, __all__, _HOMES)
