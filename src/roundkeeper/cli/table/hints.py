"""The line beside the prompt: what Enter would do with what has been typed so far."""

from rich.text import Text

from roundkeeper.cli.parsing.completion import complete
from roundkeeper.cli.parsing.details import default_for, settle
from roundkeeper.cli.parsing.intents import Answers, Draft, MakeEdit, Unfinished
from roundkeeper.cli.parsing.lines import split_line
from roundkeeper.cli.parsing.menu import option_of
from roundkeeper.cli.parsing.reading import find_command, read
from roundkeeper.cli.parsing.rolls import takes_total
from roundkeeper.cli.parsing.scene import Scene
from roundkeeper.cli.table.ink import CHANCE, DOT, KEY, QUIET, as_many_as_fit, ink, joined
from roundkeeper.cli.table.odds import OddsDesk
from roundkeeper.engine.errors import Illegal, RoundkeeperError
from roundkeeper.engine.squares import square_name
from roundkeeper.engine.words import listed
from roundkeeper.live.prompts import OpenQuestion
from roundkeeper.live.records import Reply


def reply_words(scene: Scene, question: OpenQuestion, reply: Reply) -> str:
    """An answer as it could be typed."""
    option = option_of(question, reply)
    if option is None:
        return f"{scene.short(question.name)} {reply.dice or '(program)'}"
    words = [option.label]
    if option.target_label not in option.label:
        moves = any(not one.target for one in question.options if one.action == option.action)
        words += ["toward"] * moves + [scene.short(option.target_label)]
    if reply.square is not None:
        words += ["to", square_name(reply.square)]
    if option.amount is not None and option.amount.low < option.amount.high:
        words += ["with", str(reply.amount), option.amount.unit]
    if option.allotment is not None:
        slots = [slot for slot in option.allotment.slots if reply.shares.get(slot.key)]
        words.append(", ".join(f"{slot.label} {reply.shares[slot.key]}" for slot in slots) or "nothing")
    return " ".join(words)


def _answer(scene: Scene, odds: OddsDesk, question: OpenQuestion, reply: Reply) -> Text:
    option = option_of(question, reply)
    words = ink(reply_words(scene, question, reply))
    if option is None:
        return words
    chance = odds.in_words(option, reply.amount) if question is scene.question else ""
    if option.amount is not None:  # The words have just said how much.
        chance = chance.removeprefix(f"{reply.amount} {option.amount.unit}: ")
    cost = "" if option.amount else option.cost
    return joined([words, ink(cost, QUIET), ink(chance, CHANCE), ink(option.note, QUIET)], DOT)


def _enter(words: Text | str) -> Text:
    return ink("Enter: ", KEY) + (ink(words) if isinstance(words, str) else words)


def suggestion_line(scene: Scene, odds: OddsDesk, unfinished: Unfinished | None) -> Text:
    """What an empty line does."""
    question = scene.question
    if isinstance(unfinished, MakeEdit):
        return _enter("after")
    if unfinished is not None:
        return joined([_default_detail(scene, odds, unfinished), ink("`back` drops it", QUIET)], DOT)
    if question is None:
        return _enter("leave, or `undo` to go back into the fight" if scene.fight.finished else "play on")
    if not question.count:
        return _enter(_answer(scene, odds, question, question.suggestion or Reply()))
    ways = ["faces" if question.count > 1 or len(scene.rolls) > 1 else "the face"]
    ways += ["totals" if len(scene.rolls) > 1 else "their total"] * (
        question.count > 1 and takes_total(question)
    )
    ways += question.results if len(question.results) <= 2 or len(scene.rolls) == 1 else ["results"]
    order = ", in order or by name" * (len(scene.rolls) > 1)
    return joined([_enter("the program rolls"), ink(f"or {listed(ways[:5], 'or')}{order}", QUIET)], DOT)


def _default_detail(scene: Scene, odds: OddsDesk, draft: Draft) -> Text:
    default = default_for(draft)
    if default is None:
        return Text()
    if draft.missing == "text":
        return _enter("leave it unsaid")
    try:
        settled = settle(scene, default)
    except RoundkeeperError:
        return Text()
    if isinstance(settled, Answers):
        return _enter(_answer(scene, odds, draft.question, settled.replies[draft.question.id]))
    return _enter(str(default.amount) if draft.missing == "amount" else settled.options[0].target_label)


def typing_line(scene: Scene, odds: OddsDesk, unfinished: Unfinished | None, line: str, width: int) -> Text:
    if not line.strip():
        return suggestion_line(scene, odds, unfinished)
    if isinstance(unfinished, Draft) and unfinished.missing == "text":
        return Text()
    problem = None
    try:
        sentences = split_line(line)
        # Later parts of a chain meet a fight that the first has changed.
        intent = read(scene, sentences[0], unfinished) if "{" not in line else None
    except RoundkeeperError as error:
        intent, problem = None, error
    if isinstance(intent, Answers):
        questions = {question.id: question for question in scene.questions}
        answers = [_answer(scene, odds, questions[key], reply) for key, reply in intent.replies.items()]
        then = [ink(f"then to {square_name(intent.heading_for)}")] if intent.heading_for else []
        return _enter(as_many_as_fit([*answers, *then], width - 7))
    if isinstance(problem, Illegal):
        return ink(problem, "red")
    command = find_command(line.rpartition(";")[2].removeprefix("gm ").lstrip("/ ").split())[0]
    usage = (
        ink(f"{command.usage}: {command.summary}", QUIET)
        if command and not isinstance(intent, Draft)
        else Text()
    )
    words = [ink(phrase) for phrase, _ in complete(scene, line, unfinished)]
    if words and (not usage.plain or not line.endswith(" ")):
        return ink("Tab: ", KEY) + as_many_as_fit(words, width - 5)
    if isinstance(intent, Draft):
        return joined([_enter(intent.options[0].label), ink(intent.options[0].note, QUIET)], DOT)
    return usage if usage.plain else ink(problem or "", QUIET)
