from boilerplate.state import Brawl, Golem
from roundkeeper.engine.gm import something_else_option
from roundkeeper.engine.options import Move, Option, Refusal
from roundkeeper.engine.questions import Question, Topic

TURN = Topic("turn", "Taking a turn", "B1", turn=True)
SAFE = Topic("safe", "Stoking while no roll can burst the boiler", "B2", turn=True, routine=True)


class Turn(Question):
    def __init__(self, brawl: Brawl, me: Golem) -> None:
        super().__init__(me, SAFE if me.steam + 6 <= me.limit else TURN)
        self.me = me
        self.foes = [golem for golem in brawl.active() if golem.side != me.side]

    def prompt(self) -> str:
        return f"{self.me.name} has {self.me.steam} Steam, and bursts past {self.me.limit}. Dare another?"

    def options(self) -> list[Option]:
        cold = None if self.me.steam else Refusal("B2", "The boiler is cold. Stoke it first.")
        blows = [
            Option(action, action.title(), rule, foe.id, foe.name, refusal=cold)
            for action, rule in (("punch", "B4"), ("vent", "B5"))
            for foe in self.foes
        ]
        return [Option("stoke", "Stoke", "B2"), *blows, something_else_option()]

    def suggest(self) -> Move:
        me = self.me
        if self.topic is SAFE:
            return Move("stoke")
        hottest = max(self.foes, key=lambda foe: foe.steam - foe.limit)
        if me.steam < me.limit and me.steam + hottest.steam > hottest.limit:
            return Move("vent", hottest.id)
        if me.steam + 5 <= me.limit:
            return Move("stoke")
        return Move("punch", max(self.foes, key=lambda foe: foe.damage_taken).id)
