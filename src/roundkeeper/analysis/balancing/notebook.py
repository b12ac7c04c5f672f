"""All that the search has learnt so far."""

from roundkeeper.analysis.balancing.lab import FRESH, Lab, Sample, Styles, Work
from roundkeeper.analysis.balancing.plans import Plan
from roundkeeper.analysis.balancing.wish import Score


class Notebook:
    def __init__(self, lab: Lab) -> None:
        self.lab = lab
        self.scores: dict[Sample, Score] = {}
        self.pilots: dict[Plan, Styles] = {}
        self.unplayable: set[Plan] = set()
        self.styles = lab.usual_styles
        """The last pilot's, which serve for the line-ups that have had none."""

    @property
    def fights(self) -> int:
        return sum(score.fights for score in self.scores.values())

    def fights_of(self, sample: Sample) -> int:
        return self.scores[sample].fights if sample in self.scores else 0

    def sample(self, plan: Plan, dice: str) -> Sample:
        return Sample(plan, self.pilots.get(plan, self.styles), dice)

    def confirmed(self) -> set[Plan]:
        """Those that have had their one confirmation, whatever came of it."""
        return {sample.plan for sample in self.scores if sample.dice == FRESH}

    def play(self, sample: Sample, fights: int) -> Work[Score | None]:
        """Bring it up to so many fights."""
        if sample.plan not in self.unplayable and fights > self.fights_of(sample):
            score = yield from self.lab.play(sample, fights)
            if score is None:
                self.unplayable.add(sample.plan)
            else:
                self.scores[sample] = score
        return None if sample.plan in self.unplayable else self.scores[sample]

    def pilot(self, plan: Plan) -> None:
        if (styles := self.lab.pilot(plan)) is None:
            self.unplayable.add(plan)
        else:
            self.pilots[plan] = self.styles = styles
