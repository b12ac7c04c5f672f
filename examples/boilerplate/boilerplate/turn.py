import roundkeeper.engine as rk
from boilerplate.state import Brawl, Golem

TURN = rk.Topic("turn", "Taking a turn", "B1", turn=True)
SAFE = rk.Topic("safe", "Stoking while no roll can burst the boiler", "B2", turn=True, routine=True)


class Turn(rk.Question):
    def __init__(self, brawl: Brawl, me: Golem) -> None:
        super().__init__(me, SAFE if me.steam + 6 <= me.limit else TURN)
        self.me = me
        self.foes = [golem for golem in brawl.active() if golem.side != me.side]

    def prompt(self) -> str:
        return f"{self.me.name} has {self.me.steam} Steam, and bursts past {self.me.limit}. Dare another?"

    def options(self) -> list[rk.Option]:
        cold = None if self.me.steam else rk.Refusal("B2", "The boiler is cold. Stoke it first.")
        blows = [
            rk.Option(action, action.title(), rule, foe.id, foe.name, refusal=cold)
            for action, rule in (("punch", "B4"), ("vent", "B5"))
            for foe in self.foes
        ]
        return [rk.Option("stoke", "Stoke", "B2"), *blows, rk.something_else_option()]

    def suggest(self) -> rk.Move:
        me = self.me
        if self.topic is SAFE:
            return rk.Move("stoke")
        hottest = max(self.foes, key=lambda foe: foe.steam - foe.limit)
        if me.steam < me.limit and me.steam + hottest.steam > hottest.limit:
            return rk.Move("vent", hottest.id)
        if me.steam + 5 <= me.limit:
            return rk.Move("stoke")
        return rk.Move("punch", max(self.foes, key=lambda foe: foe.damage_taken).id)
