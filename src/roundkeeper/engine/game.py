"""What a game gives Roundkeeper. A package offers one under the entry point group `roundkeeper.games`."""

import re
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from roundkeeper.engine.campaign import CampaignRules
from roundkeeper.engine.codec import Codec
from roundkeeper.engine.creation import Step
from roundkeeper.engine.editions import Edition
from roundkeeper.engine.editor import Editor
from roundkeeper.engine.limits import LARGEST_NUMBER
from roundkeeper.engine.papers import Part
from roundkeeper.engine.questions import Topic
from roundkeeper.engine.rules import GM_RULE, Rule, read_rules
from roundkeeper.engine.scenery import Scenery
from roundkeeper.engine.scenes import SceneRules
from roundkeeper.engine.state import HEALTH_KEYS, Condition, State
from roundkeeper.engine.table import Check, Table
from roundkeeper.engine.views import Fact, View, Viewer
from roundkeeper.engine.words import look_up

if TYPE_CHECKING:
    from roundkeeper.engine.encounter_sheets import AnyEncounter

S = TypeVar("S", bound=State)

_EDITION_LINE = re.compile(r"^([^#\n]*\bedition: *)[\w.]+", re.MULTILINE)


def scaled(number: int, steps: int) -> int:
    """The number after some steps of strength, each about a tenth and at least 1. It stays positive."""
    for _ in range(abs(steps)):
        number += max(1, round(number / 10)) * (1 if steps > 0 else -1)
    return min(max(number, 1), LARGEST_NUMBER)


@dataclass(frozen=True)
class OddsParameter:
    """A flag of `roundkeeper odds GAME`: a number from `low` to `high`, or one of the `words`."""

    name: str
    help: str
    low: int = 0
    high: int = 0
    words: Mapping[str, int] = field(default_factory=dict)
    default: int | None = None


@dataclass(frozen=True)
class Explanation:
    """What `roundkeeper check` shows of a combatant beyond its card."""

    facts: list[Fact] = field(default_factory=list)
    data: dict[str, Any] = field(default_factory=dict)
    """Added to the combatant's JSON."""


class Game(Generic[S]):
    """Its package also holds `rules.toml`, `starter.yaml` and `examples/*.yaml`."""

    name: str
    """As in an encounter's `game:`, and the name of the entry point."""
    title: str
    credit: str = ""
    notice: str = ""
    """Shown wherever a user meets the game."""
    resource: str = "points"
    """What `Combatant.spent` counts."""
    round_word: str = "round"
    """What its book calls the stretch of play that `State.round` counts."""
    damage_unit: str = "damage"
    """What `Combatant.damage_taken` counts."""
    loses_characters: bool = True
    """False if its rules have no death, so that verdicts say nothing of it."""
    won_by_damage: bool = True
    """False if a side wins by something else, such as a goal. Look-ahead then makes less of damage."""
    styles: Mapping[str, str] = {}
    """Its bots' ways of playing, for `Question.suggest_as`: a word for each, and what it does."""
    stored: Mapping[str, type]
    """Every dataclass in the state, by a tag that never changes."""
    topics: Sequence[Topic] = ()
    """The questions and rolls that a player may leave to a standing order."""
    editions: Sequence[Edition] = ()
    """The first is that of a file that names none."""
    editor: Editor[S, Any] = Editor()
    campaign: CampaignRules[S, Any] = CampaignRules()
    scenes: SceneRules[S, Any] = SceneRules()
    odds_parameters: Sequence[OddsParameter] = ()
    newcomer: Mapping[str, Any] | None = None
    """The sheet from which `creation_steps` start, if the game has any."""

    def __repr__(self) -> str:
        return f"<game {self.name}>"

    def encounter_model(self) -> type["AnyEncounter"]:
        """Import the model here, so that playing a saved fight or a simulation does not load pydantic."""
        raise NotImplementedError

    def start(self, encounter: Any) -> S:
        """The state before anything is rolled, from an encounter that has no problems."""
        raise NotImplementedError

    def step(self, state: S, table: Table, /) -> None:
        """Run one short piece of the fight, and set `state.outcome` when it is decided."""
        raise NotImplementedError

    def aftermath(self, state: S, table: Table) -> None:
        """Run whatever follows the outcome, as one step."""

    def view(self, state: S, viewer: Viewer) -> View:
        raise NotImplementedError

    def check_invariants(self, state: S) -> None:
        """`require` what holds between any two steps."""

    def explain(self, state: S, combatant_id: str) -> Explanation:
        return Explanation()

    def paper(self, encounter: Any, state: S, combatant_id: str) -> list[Part]:
        """A character's printed sheet, below its name and tracks. With none, it has its card's facts."""
        return []

    def creation_steps(self, encounter: Any, written: dict[str, Any]) -> list[Step]:
        """For the encounter's only character. Their controls change `written`, a copy of its sheet."""
        raise NotImplementedError

    def odds_check(self, values: Mapping[str, int]) -> Check:
        """The check that `odds_parameters` describe."""
        raise NotImplementedError

    def under_house_rules(self, encounter: Any, enemy: Any) -> Any:
        """For `strengthen`: the entry, with any of its numbers written out that house rules decide."""
        return enemy

    def strengthen(self, enemy: Any, steps: int) -> dict[str, Any]:
        """For balancing: the keys to change in an enemy's entry to make it stronger, or below 0 weaker.

        A step is small, and with 0 steps the keys have their present values. Mappings merge into the entry's
        own. Put the key that matters least first: where a step is too large, that one is moved alone.
        This default scales a number with a name like `hp`, or else the first that a sheet must give.
        """
        required = [key for key, info in type(enemy).model_fields.items() if info.is_required()]
        keys = [key for key in (*HEALTH_KEYS, *required) if type(getattr(enemy, key, None)) is int]
        return {enemy.key_for(key) or key: scaled(getattr(enemy, key), steps) for key in keys[:1]}

    @cached_property
    def folder(self) -> Traversable:
        return files(sys.modules[type(self).__module__].__package__ or type(self).__module__)

    def edition(self, name: str = "") -> Edition:
        """In any spelling; with no name, the first."""
        known = {one.name: one for one in self.editions}
        if not name:
            return next(iter(self.editions), Edition("", "", ()))
        return known[look_up(name, known, f"edition of {self.title} called")]

    def rules_of(self, edition: str = "") -> dict[str, Rule]:
        """The rule reference, by id."""
        return _rules(self, self.edition(edition).revisions)

    def rules_in(self, state: S) -> dict[str, Rule]:
        return self.rules_of(state.edition_name())

    def topics_in(self, state: S) -> list[Topic]:
        """Those of the `topics` that its edition has a rule for."""
        rules = self.rules_in(state)
        return [topic for topic in self.topics if topic.rule in rules]

    def starter_for(self, edition: str) -> str:
        """The starter, naming this edition."""
        return _EDITION_LINE.sub(rf"\g<1>{self.edition(edition).name}", self.starter, count=1)

    @cached_property
    def examples(self) -> dict[str, Traversable]:
        """Bundled encounters by name: `examples/fair.yaml` is `GAME-fair`."""
        folder = self.folder / "examples"
        paths = sorted(folder.iterdir(), key=lambda path: path.name) if folder.is_dir() else []
        return {f"{self.name}-{path.name[:-5]}": path for path in paths if path.name.endswith(".yaml")}

    @cached_property
    def starter(self) -> str:
        """A commented encounter file to start from."""
        for path in (self.folder / "starter.yaml", *self.examples.values()):
            if path.is_file():
                return path.read_text(encoding="utf-8")
        return f"game: {self.name}\nparty:\n  - name: Hero\nenemies:\n  - name: Foe\n"

    @cached_property
    def codec(self) -> Codec:
        return Codec({**self.stored, "@condition": Condition, "@scenery": Scenery})


AnyGame = Game[Any]


@cache
def _rules(game: AnyGame, revisions: tuple[str, ...]) -> dict[str, Rule]:
    names = ["rules.toml", *(f"rules-{name}.toml" for name in revisions)]
    return {rule.id: rule for rule in [*read_rules(game.folder / name for name in names), GM_RULE]}
