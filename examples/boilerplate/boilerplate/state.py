from dataclasses import dataclass, field

import roundkeeper.engine as rk


@dataclass
class Golem(rk.Combatant):
    plates: int = 1
    limit: int = 12
    steam: int = 0

    def standing(self) -> bool:
        return self.present() and self.plates > 0

    def mask(self) -> None:
        self.plates = 999 if self.plates else 0


@dataclass
class Brawl(rk.State):
    golems: dict[str, Golem] = field(default_factory=dict)
    queue: list[str] = field(default_factory=list)

    def combatants(self) -> list[rk.Combatant]:
        return list(self.golems.values())

    def active(self) -> list[Golem]:
        return [golem for golem in self.golems.values() if golem.standing()]
