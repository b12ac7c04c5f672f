"""The odds of a turn's options, in words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from roundkeeper.analysis import OptionOdds, option_odds
from roundkeeper.engine.game import AnyGame
from roundkeeper.engine.options import Option
from roundkeeper.engine.scene_play import CALL
from roundkeeper.engine.scenes import PROPOSAL
from roundkeeper.engine.state import State
from roundkeeper.engine.views import GM, Viewer
from roundkeeper.engine.words import percent
from roundkeeper.live.errors import Stale
from roundkeeper.live.prompts import OpenQuestion
from roundkeeper.live.snapshot import Snapshot
from roundkeeper.text.scene import Asker


@dataclass(frozen=True)
class WordedOdds(OptionOdds):
    text: str
    """`66% to hit, 0.7 lgt (sampled)`."""
    percent: str
    """`66%`, after `≈` if it was sampled; empty if there is no chance."""
    aim: str
    """`to hit`."""
    outlook: str
    """`0.7 lgt (sampled)`."""
    brief: str
    """The percentage, or else the first effect."""


def worded(game: AnyGame, odds: OptionOdds) -> WordedOdds:
    effects = [f"{odds.damage:.1f} {game.damage_unit}"] if odds.damage else []
    effects += [f"heals {odds.healing:.1f}"] if odds.healing else []
    effects += [f"{percent(odds.felling)} to fell"] if odds.felling >= 0.005 else []
    caveats = ["before its defences"] if odds.before_defences else []
    caveats += ["before a decision"] if odds.before_decision else []
    caveats += ["after the usual defence"] if odds.after_defence else []
    caveats += [] if odds.exact else ["sampled"]
    small_print = f" ({', '.join(caveats)})" if caveats else ""
    outlook = (", ".join(effects) + small_print).strip()
    if odds.chance is None:
        return WordedOdds(**vars(odds), text=outlook, percent="", aim="", outlook=outlook, brief=effects[0])
    aim = "to hit" if odds.damage else "to succeed"
    text = ", ".join([f"{percent(odds.chance)} {aim}", *effects]) + small_print
    figure = ("" if odds.exact else "\u2248") + percent(odds.chance)
    return WordedOdds(**vars(odds), text=text, percent=figure, aim=aim, outlook=outlook, brief=figure)


def worded_odds(game: AnyGame, state: State, question: OpenQuestion, viewer: Viewer) -> list[WordedOdds]:
    return [worded(game, odds) for odds in option_odds(game, state, question, viewer)]


def question_odds(fight: Asker, question: str, viewer: Viewer) -> list[WordedOdds]:
    """For the open question with this id, from what the viewer may know. It can take seconds."""
    for asked in fight.questions(viewer):
        if asked.id == question:
            return worded_odds(fight.game, fight.state(), asked, viewer)
    raise Stale("That question is not open to this seat.")


def called_odds(fight: Snapshot, question: str, action: str, difficulties: Sequence[int]) -> list[WordedOdds]:
    """For the GM in a scene: the odds of one check, called for or proposed, at just these difficulties."""
    asked = next((one for one in fight.questions() if one.id == question and not one.who), None)
    if asked is None or not fight.is_scene:
        raise Stale("That question is not open to this seat.")
    scale, is_proposal = fight.game.scenes.difficulty, asked.topic == PROPOSAL.key
    calls = [(one.action, one.target) for one in asked.options if one.action == action]
    if is_proposal:
        moves = {key.partition("/")[0]: one.move for key, one in fight.position.open.answers.items()}
        calls = [(move.target, who) for who, move in moves.items() if move and move.target.startswith(CALL)]
    options = [
        Option(call, call, "GM", who, amount=replace(scale, low=at, high=at, default=at))
        for call, who in calls
        for at in dict.fromkeys([*difficulties, scale.default])
        if scale.low <= at <= scale.high
    ]
    found = worded_odds(fight.game, fight.state(), replace(asked, turn=True, options=options), GM)
    # What cannot succeed has no odds, which at a difficulty beyond reach is the very thing to say.
    quoted = {(one.target, one.amount) for one in found}
    found += [
        worded(fight.game, OptionOdds(one.action, one.target, at, 0, 0, 0, one.exact, 0, False, False, False))
        for one in found
        for at in difficulties
        if one.amount == scale.default < at and (one.target, at) not in quoted
    ]
    found = [one for one in found if one.amount in difficulties]
    return [replace(one, action=action, target="") for one in found] if is_proposal else found


class Odds:
    """Those of one question, to look up by option."""

    def __init__(self, found: Iterable[WordedOdds] = ()) -> None:
        self._found: dict[tuple[str, str], dict[int, WordedOdds]] = {}
        for odds in found:
            self._found.setdefault((odds.action, odds.target), {})[odds.amount] = odds

    def at(self, option: Option, amount: int | None = None) -> WordedOdds | None:
        """For this amount, or else the option's default."""
        wanted = 0 if option.amount is None else option.amount.default if amount is None else amount
        return self._found.get((option.action, option.target), {}).get(wanted)

    def brief(self, option: Option) -> str:
        return odds.brief if (odds := self.at(option)) else ""

    def in_words(self, option: Option, amount: int | None = None) -> str:
        """`3 PT: 66% to hit, 0.7 lgt; 4 PT: 76%`. An amount that is given is not said again."""
        chosen, unit = self.at(option, amount), option.amount.unit if option.amount else ""
        every = self._found.get((option.action, option.target), {}).values()
        others = [f"{odds.amount} {unit}: {odds.brief}" for odds in every if odds is not chosen]
        if chosen is None:
            return "; ".join(others)
        spent = f"{chosen.amount} {unit}: " if others and amount is None else ""
        return "; ".join([spent + chosen.text, *others])
