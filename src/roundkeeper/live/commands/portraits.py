"""The one edit that players may make too."""

from dataclasses import dataclass

from roundkeeper.live.actor import AT_PLAY
from roundkeeper.live.change import Change, FightCommand, Occasion
from roundkeeper.live.commands.rulings import MakeEdit
from roundkeeper.live.errors import Stale
from roundkeeper.live.records import Edit
from roundkeeper.live.snapshot import Snapshot


@dataclass(frozen=True)
class SetPortrait(FightCommand):
    """Give a combatant a portrait. A player may for their own."""

    roles = AT_PLAY
    who: str
    picture: str = ""
    """An uploaded picture's reference; empty for none."""

    def change(self, fight: Snapshot, occasion: Occasion) -> Change:
        who = fight.held_by(self.who, occasion.viewer)
        if fight.held and not occasion.viewer.gm:
            raise Stale("The GM has stopped play for a moment. Try again once it goes on.")
        return MakeEdit(Edit("portrait", who.id, self.picture), "now").change(fight, occasion)
