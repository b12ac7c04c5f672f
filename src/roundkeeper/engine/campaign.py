"""What a game offers for campaigns: what a fight leaves on a sheet, and what can be done between fights."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from roundkeeper.engine.goods import Goods
from roundkeeper.engine.limits import LARGEST_NUMBER
from roundkeeper.engine.options import Amount, Option
from roundkeeper.engine.questions import Choice, Topic
from roundkeeper.engine.state import Combatant, State
from roundkeeper.engine.table import Table
from roundkeeper.engine.views import Fact

S = TypeVar("S", bound=State)
C = TypeVar("C", bound=Combatant)

Written = dict[str, Any]
"""A sheet as an encounter file would hold it."""


@dataclass
class Member:
    """A character of the campaign. A game changes it in place."""

    sheet: Written
    fate: str = ""
    """Why it goes to no more fights, in a word that users read, such as `Dead`."""

    def write(self, key: str, value: Any, usual: Any = None) -> None:
        """Set a key, or leave it out if the value is the one that a sheet has anyway."""
        if value == usual:
            self.sheet.pop(key, None)
        else:
            self.sheet[key] = value

    def write_loss(self, key: str, left: int, most: int, most_on_sheet: int) -> None:
        """Such as wounds. A maximum that the GM changed for one fight costs nothing when it changes back."""
        self.write(key, max(0, min(most, most_on_sheet) - left), usual=0)


@dataclass
class Camp(Generic[S]):
    """The party out of combat. The campaign keeps what is written here, and nothing of the state."""

    state: S
    """That of the fight just finished, or else of one that the party would start alone."""
    encounter: Any
    """The validated model that the state was made from."""
    members: dict[str, Member]
    """By the id of the combatant."""
    new_enemies: list[Written] = field(default_factory=list)
    days_passed: int = 0
    kept: Written = field(default_factory=dict)
    """Whatever the game keeps for the whole party, as JSON values."""

    def party(self) -> list[Any]:
        """The combatants of those members who still go to fights."""
        members = self.members
        return [who for who in self.state.combatants() if who.id in members and not members[who.id].fate]


@dataclass(frozen=True)
class Activity:
    """Something to do between fights. Like a step of a fight, it gets its answers and dice from a table."""

    key: str
    label: str
    rule: str
    summary: str
    run: Callable[[Camp[Any], Table, Any], None]
    """Its last argument is the combatant, or None if it is for the whole party."""
    open_to: Callable[[Member], bool] | None = None
    """Which characters may do it; None if it is for the whole party."""
    for_players: bool = False
    """A player may do it for their own character, and then answers all its questions."""


class CampaignRules(Generic[S, C]):
    """By default a party goes from fight to fight with its sheets as they were written."""

    activities: Sequence[Activity] = ()
    goods: Goods = Goods()

    def usual_rest(self) -> Sequence[str]:
        """The activities that a plain `rest` means, by key. By default, the last that is called a rest."""
        keys = [one.key for one in self.activities if "rest" in one.key.split("-")]
        return ["rest"] if "rest" in keys else keys[-1:]

    def resume(self, state: S, kept: Written) -> None:
        """Put into an opening state what `Camp.kept` holds from earlier."""

    def carry_over(self, camp: Camp[S], who: C) -> None:
        """Write what has become of a combatant on its entry in `camp.members`."""

    def reword(self, written: Written, old: str, new: str) -> Written:
        """A sheet, or what the party brings, as it is best written once the edition is the later `new`."""
        return written

    def facts(self, camp: Camp[S], who: C) -> list[Fact]:
        """What matters between fights, and so is not on its card."""
        return []


def ask_number(table: Table, topic: Topic, prompt: str, unit: str, usual: int) -> int:
    """Ask the GM how many."""
    amount = Amount(1, LARGEST_NUMBER, usual, unit, topic.rule)
    option = Option(topic.key, topic.label, topic.rule, amount=amount)
    return table.ask(Choice(None, topic, prompt, [option])).amount
