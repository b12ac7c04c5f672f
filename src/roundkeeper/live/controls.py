"""Who answers for whom: people, bots and standing orders; and whose dice are real."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from roundkeeper.bots.catalogue import make_tactics, tactics_of
from roundkeeper.bots.tactics import Tactics
from roundkeeper.engine.errors import RoundkeeperError
from roundkeeper.engine.game import AnyGame
from roundkeeper.engine.moves import Move
from roundkeeper.engine.questions import Question, Topic
from roundkeeper.engine.state import Combatant, State
from roundkeeper.engine.words import look_up, slug
from roundkeeper.live.records import Header, Source

# Scopes beside a combatant's lasting id. The narrowest that has a setting decides.
EVERYONE = "@all"
THE_PARTY = "@party"
THE_ENEMIES = "@enemies"
THE_GM = "@gm"
WIDE_SCOPES = (EVERYONE, THE_PARTY, THE_ENEMIES, THE_GM)
"""The widest first."""

NO_BOT = "off"
ASK = "ask"
AUTO = "auto"
MANUAL = "manual"

Settings = dict[str, dict[str, str]]


@dataclass(frozen=True)
class Control:
    """A change to who answers. What is left as None stays as it is."""

    bot: str | None = None
    """The name of some tactics, or `off`."""
    dice: str | None = None
    """`auto` or `manual`."""
    orders: dict[str, str] | None = None
    """By topic: `ask`, `auto`, or the action to take whenever it is legal."""

    def as_settings(self, game: AnyGame) -> dict[str, str]:
        settings = {}
        if self.bot is not None:
            settings["bot"] = look_up(self.bot, [*tactics_of(game), NO_BOT], "tactics")
        if self.dice is not None:
            settings["dice"] = look_up(self.dice, [AUTO, MANUAL], "kind of dice")
        for topic, order in (self.orders or {}).items():
            key = look_up(topic, [known.key for known in game.topics], "topic")
            settings[f"order:{key}"] = slug(order[:80])
        return settings


def control_from(settings: dict[str, str], game: AnyGame) -> Control:
    """The reverse of `Control.as_settings`."""
    orders = {topic.key: order for topic in game.topics if (order := settings.get(f"order:{topic.key}"))}
    return Control(settings.get("bot"), settings.get("dice"), orders)


def usual_order(topic: Topic, by_post: bool) -> str:
    return AUTO if topic.routine or (topic.routine_by_post and by_post) else ASK


@dataclass(frozen=True)
class Preset:
    label: str
    meaning: str
    orders: dict[str, str]


def presets(topics: Sequence[Topic]) -> list[Preset]:
    """Whole sets of standing orders. One that comes to the same as another in this game is left out."""
    usual, quick = ({one.key: usual_order(one, by_post) for one in topics} for by_post in (False, True))
    everything = dict.fromkeys(usual, ASK)
    return [
        *[Preset("Quick", "Your turns and their rolls. The rest is done for you.", quick)] * (quick != usual),
        Preset("Usual", "Every roll, and the choices that matter.", usual),
        *[Preset("Everything", "Every roll and every small choice.", everything)] * (everything != usual),
    ]


def scopes_of(who: Combatant | None) -> list[str]:
    return [THE_GM, EVERYONE] if who is None else [who.lasting_id(), f"@{who.side}", EVERYONE]


def with_control(settings: Settings, state: State, scope: str, changes: dict[str, str]) -> Settings:
    """New settings, in which no narrower scope overrides the changes."""
    everyone: list[Combatant | None] = [None, *state.combatants()]
    covered = {
        narrower
        for scopes in map(scopes_of, everyone)
        if scope in scopes
        for narrower in scopes[: scopes.index(scope)]
    }
    changed = {
        other: {key: value for key, value in values.items() if other not in covered or key not in changes}
        for other, values in settings.items()
    }
    changed[scope] = changed.get(scope, {}) | changes
    return {other: values for other, values in changed.items() if values}


class Controls:
    """Reads the settings, and answers whatever no person has to."""

    def __init__(
        self, game: AnyGame, header: Header, may_play: Callable[[str], bool] = lambda tactics: True
    ) -> None:
        self.interrupted = False
        """Whether it has left a turn unanswered because it was told not to play any more."""
        self._may_play = may_play
        self._game = game
        self._settings = header.controls
        self._styles = header.styles
        self._by_post = header.by_post
        self._tactics: dict[str, Tactics] = {}

    def _setting(self, who: Combatant | None, key: str, default: str) -> str:
        for scope in scopes_of(who):
            if key in self._settings.get(scope, {}):
                return self._settings[scope][key]
        return default

    def bot(self, who: Combatant | None) -> str:
        return self._setting(who, "bot", NO_BOT)

    def dice(self, who: Combatant) -> str:
        return self._setting(who, "dice", AUTO)

    def order(self, who: Combatant | None, topic: Topic) -> str:
        return self._setting(who, f"order:{topic.key}", usual_order(topic, self._by_post))

    def rolls_by_hand(self, who: Combatant | None, topic: Topic) -> bool:
        if who is None or self.bot(who) != NO_BOT:
            return False
        return self.dice(who) == MANUAL and self.order(who, topic) == ASK

    def decide(self, question: Question, state: State, generator: Random) -> tuple[Move, Source] | None:
        """An answer and its source, or None if a person must be asked."""
        bot, order = self.bot(question.who), self.order(question.who, question.topic)
        if question.topic.turn and (bot != NO_BOT or order != ASK) and not self._may_play(bot):
            self.interrupted = True
            return None
        if bot != NO_BOT:
            if question.who is None:
                return question.suggest(), "bot"
            if bot not in self._tactics:
                self._tactics[bot] = make_tactics(bot, self._game, self._styles)
            return self._tactics[bot].answer(question, state, generator), "bot"
        move = question.only_move() if order == ASK else _by_order(question, order)
        return None if move is None else (move, "order")


def _by_order(question: Question, order: str) -> Move:
    suggestion = question.suggest()
    if order in (AUTO, slug(suggestion.action)):
        return suggestion
    for option in question.offered():
        if order in (slug(option.action), slug(option.label)):
            try:
                return option.move()
            except RoundkeeperError:
                continue
    return suggestion
