"""What `roundkeeper check` adds to a participant's card."""

from roundkeeper.engine.game import Explanation
from roundkeeper.engine.views import Fact
from roundkeeper.games.pause.dice import modifier
from roundkeeper.games.pause.domains import powers_of
from roundkeeper.games.pause.powers import power_name, power_summary
from roundkeeper.games.pause.state import FEET_PER_SQUARE, TRAITS, TRAVEL, Fighter, Pause, Power


def explain_fighter(pause: Pause, fighter: Fighter) -> Explanation:
    steps = {trait: modifier(pause.settings, fighter.sheet.trait(trait)) for trait in TRAITS}
    facts = [
        Fact("Bonuses", ", ".join(_times(trait, step) for trait, step in steps.items() if step > 0)),
        Fact("Penalties", ", ".join(_times(trait, -step) for trait, step in steps.items() if step < 0)),
    ]
    powers = powers_of(pause, fighter)
    facts += [Fact(power_name(power), _terms(power)) for power in powers]
    data = [{"name": power_name(power), "pt": power.rank, "tn": power.target_number} for power in powers]
    return Explanation([fact for fact in facts if fact.text], {"powers": data})


def _times(trait: str, steps: int) -> str:
    return trait if steps == 1 else f"{trait} x{steps}"


def _terms(power: Power) -> str:
    reach = "" if power.effect == TRAVEL else f", within {power.reach * FEET_PER_SQUARE} ft"
    return f"{power.rank} PT, TN {power.target_number}{reach}: {power_summary(power)}"
