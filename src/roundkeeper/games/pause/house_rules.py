"""The switches under a Pause encounter's `rules:`."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from roundkeeper.engine.fields import Positive, spelt
from roundkeeper.engine.sheets import Sheet
from roundkeeper.games.pause.state import Settings


class HouseRules(Sheet):
    """Where the book is silent or unclear, a table may choose another reading than ours."""

    success: Annotated[Literal["reach", "beat"], spelt()] = "reach"
    """A die must `reach` the TN, or `beat` it (and then no TN is above 9)."""
    dice_rolled: Annotated[Literal["committed", "listed", "with-surcharge"], spelt()] = "committed"
    """Roll the PT `committed`, only the `listed` cost, or the wound surcharge too (`with-surcharge`)."""
    criticals: Annotated[Literal["any-die", "all-dice", "extra-damage"], spelt()] = "any-die"
    """A critical is a 10 or 1 on `any-die` or `all-dice`; with `extra-damage` a critical hit adds 1 lgt."""
    modifiers: Annotated[Literal["single", "steps"], spelt()] = "single"
    """A Trait gives a `single` penalty at 1 and bonus at 4 or 5, or its score minus 3 in `steps`."""
    critical_boxes: Annotated[Literal["reached", "marked"], spelt()] = "reached"
    """A critical box counts once it is `reached`, or only once it is `marked`."""
    last_pt: Annotated[Literal["lock-out", "forbidden", "end-of-round"], spelt()] = Field(
        default="lock-out", title="Last PT"
    )
    """Spending the last PT brings `lock-out` at once, is `forbidden`, or brings it at the `end-of-round`."""
    pt_cap: bool = False
    """Recovery stops at starting PT, and the excess stays in External Time."""
    brace: Annotated[Literal["round", "next-hit", "minimum-damage"], spelt()] = "round"
    """A brace covers the `round` or the `next-hit`; with `minimum-damage` a hit still deals 1 lgt."""
    accuracy_roll: Annotated[Literal["unwilling", "never", "beyond-melee"], spelt()] = "unwilling"
    """A Domain rolls for accuracy against any `unwilling` target, `never`, or only `beyond-melee` range."""
    shared_initiative: bool = False
    """Copies of an enemy roll one initiative, and act one after another."""
    max_rounds: Positive = 50
    """After this many rounds the Coordinator is asked; between bots it is a draw."""

    synonyms: ClassVar[dict[str, str]] = {
        "P7": "success",
        "P8": "dice_rolled",
        "P9": "criticals",
        "P11": "modifiers",
        "P19": "critical_boxes",
        "P29": "last_pt",
        "P40": "pt_cap",
        "P52": "brace",
        "P63": "accuracy_roll",
    }

    def settings(self) -> Settings:
        return Settings(
            must_beat_target=self.success == "beat",
            rolls_listed_cost=self.dice_rolled == "listed",
            rolls_surcharge=self.dice_rolled == "with-surcharge",
            criticals_need_all_dice=self.criticals == "all-dice",
            critical_hits=self.criticals == "extra-damage",
            modifier_steps=self.modifiers == "steps",
            boxes_count_once_marked=self.critical_boxes == "marked",
            last_pt_forbidden=self.last_pt == "forbidden",
            lock_out_at_round_end=self.last_pt == "end-of-round",
            recovery_capped=self.pt_cap,
            brace_covers_one_hit=self.brace == "next-hit",
            brace_leaves_light_wound=self.brace == "minimum-damage",
            accuracy_roll=self.accuracy_roll != "never",
            accuracy_roll_adjacent=self.accuracy_roll == "unwilling",
            shared_initiative=self.shared_initiative,
            max_rounds=self.max_rounds,
        )
