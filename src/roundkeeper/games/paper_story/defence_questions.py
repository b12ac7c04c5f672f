"""What a defender is asked."""

from roundkeeper.engine.moves import Move
from roundkeeper.engine.options import Allotment, Option, Slot
from roundkeeper.engine.questions import Question
from roundkeeper.games.paper_story import tactics
from roundkeeper.games.paper_story.edition import edition_of
from roundkeeper.games.paper_story.state import Fighter, Story
from roundkeeper.games.paper_story.threats import Threat
from roundkeeper.games.paper_story.topics import DEFENCE, SPREAD


class DefenceQuestion(Question):
    def __init__(self, story: Story, who: Fighter, threats: list[Threat]) -> None:
        super().__init__(who, DEFENCE)
        self.story = story
        self.fighter = who
        self.threats = threats

    def prompt(self) -> str:
        return f"{self.fighter.name} faces {'; '.join([threat.label() for threat in self.threats])}."

    def options(self) -> list[Option]:
        edition = edition_of(self.story)
        return [
            Option(
                "guard",
                edition.block_name,
                "S47",
                note="each Grade cancels 1 damage",
                aliases=["guard", "block"],
            ),
            Option("dodge", "Dodge", "S50", note=edition.dodge_note),
            Option("nothing", "Take it", "S46", aliases=["none", "no"]),
        ]

    def suggest(self) -> Move:
        return tactics.guard_or_dodge(self.story, self.fighter, self.threats)


class DodgeQuestion(Question):
    """Each slot is something that one dodge avoids, with the threats that it stands for."""

    def __init__(
        self, who: Fighter, words: str, slots: list[Slot], threats: list[list[Threat]], dodges: int
    ) -> None:
        super().__init__(who, SPREAD)
        self.words = words
        self.slots = slots
        self.threats = threats
        self.dodges = dodges

    def prompt(self) -> str:
        return self.words

    def options(self) -> list[Option]:
        return [Option("avoid", "Dodge", "S50", allotment=Allotment(self.dodges, self.slots, "S50"))]

    def suggest(self) -> Move:
        worst = tactics.most_harmful(self.threats)[: self.dodges]
        return Move("avoid", shares={self.slots[index].key: 1 for index in worst})


class SpreadQuestion(Question):
    def __init__(self, story: Story, who: Fighter, threats: list[Threat], points: int) -> None:
        super().__init__(who, SPREAD)
        self.story = story
        self.threats = threats
        self.points = points

    def prompt(self) -> str:
        name = edition_of(self.story).block_name
        return f"Spread {self.points} {name}. One point more than a Strike's damage Superguards it."

    def options(self) -> list[Option]:
        slots = [Slot(str(index + 1), one.label(), one.damage + 1) for index, one in enumerate(self.threats)]
        option = Option("block", edition_of(self.story).block_name, "S47", aliases=["block", "guard"])
        option.allotment = Allotment(self.points, slots, "S47")
        return [option]

    def suggest(self) -> Move:
        put = tactics.spread_block(self.threats, self.points)
        return Move("block", shares={str(index + 1): points for index, points in enumerate(put) if points})
