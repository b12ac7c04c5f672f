"""The one edit that players may make too."""

from dataclasses import dataclass

from roundkeeper.engine.state import Combatant, State
from roundkeeper.live.actor import AT_PLAY
from roundkeeper.live.change import Change, FightCommand, Occasion
from roundkeeper.live.commands.rulings import MakeEdit
from roundkeeper.live.errors import Stale
from roundkeeper.live.records import Edit
from roundkeeper.live.snapshot import Snapshot


def other_copies(state: State, who: Combatant) -> tuple[str, ...]:
    kin = (one for one in state.combatants() if (one.base_name, one.side) == (who.base_name, who.side))
    return tuple(one.id for one in kin if one.id != who.id and not one.removed)


@dataclass(frozen=True)
class SetPortrait(FightCommand):
    """Give a combatant a portrait. A player may for their own."""

    roles = AT_PLAY
    who: str
    picture: str = ""
    """An uploaded picture's reference; empty for none."""
    copies: bool = False
    """GM: for the other copies of the same sheet too."""

    def change(self, fight: Snapshot, occasion: Occasion) -> Change:
        who = fight.held_by(self.who, occasion.viewer)
        if fight.held and not occasion.viewer.gm:
            raise Stale("The GM has stopped play for a moment. Try again once it goes on.")
        others = other_copies(fight.position.state, who) if self.copies and occasion.viewer.gm else ()
        return MakeEdit(Edit("portrait", who.id, self.picture, others=others), "now").change(fight, occasion)
