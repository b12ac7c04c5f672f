from .campaign import Activity as Activity, Camp as Camp, CampaignRules as CampaignRules, Member as Member
from .copies import once_for_copies as once_for_copies, together as together
from .dice import Dice as Dice, SumCheck as SumCheck, parse_dice as parse_dice
from .editions import Edition as Edition, revise as revise
from .editor import Editor as Editor, Value as Value, attribute as attribute, refuse as refuse
from .errors import require as require
from .events import Event as Event
from .fields import (
    Count as Count,
    Items as Items,
    Name as Name,
    Number as Number,
    Positive as Positive,
    Text as Text,
    between as between,
    spelt as spelt,
)
from .game import Explanation as Explanation, Game as Game, OddsParameter as OddsParameter
from .gm import (
    SOMETHING_ELSE as SOMETHING_ELSE,
    enforce_round_cap as enforce_round_cap,
    last_side_standing as last_side_standing,
    leave_to_gm as leave_to_gm,
    price_something_else as price_something_else,
    soak as soak,
    something_else_option as something_else_option,
)
from .goods import Goods as Goods, Spoils as Spoils, Ware as Ware
from .map_sheets import (
    MapEncounterSheet as MapEncounterSheet,
    PlacedSheet as PlacedSheet,
    SizedSheet as SizedSheet,
)
from .moves import Move as Move, Refusal as Refusal
from .options import (
    Allotment as Allotment,
    Amount as Amount,
    Destinations as Destinations,
    Option as Option,
    Slot as Slot,
    Zone as Zone,
)
from .questions import Choice as Choice, Question as Question, Topic as Topic
from .roster import Recruit as Recruit, roll_call as roll_call
from .scenes import SceneRules as SceneRules
from .sheets import Problem as Problem, Sheet as Sheet
from .encounter_sheets import EncounterSheet as EncounterSheet, MemberSheet as MemberSheet
from .squares import NOWHERE as NOWHERE, Grid as Grid, Square as Square, distance as distance
from .state import DRAW as DRAW, ENEMIES as ENEMIES, PARTY as PARTY, Combatant as Combatant, State as State
from .table import Check as Check, Table as Table
from .views import (
    Badge as Badge,
    ClueBoard as ClueBoard,
    ClueCard as ClueCard,
    Fact as Fact,
    Line as Line,
    LineBoard as LineBoard,
    Place as Place,
    SquareBoard as SquareBoard,
    Token as Token,
    Track as Track,
    View as View,
    Viewer as Viewer,
    card as card,
)
