"""The line beside a prompt: what Enter would do with what has been typed so far."""

from contextlib import suppress

from roundkeeper.engine.errors import Illegal, RoundkeeperError
from roundkeeper.engine.squares import square_name
from roundkeeper.engine.words import listed
from roundkeeper.live.commands.orders import OrderCopies
from roundkeeper.live.commands.rulings import MakeEdit
from roundkeeper.live.prompts import OpenQuestion
from roundkeeper.live.records import Reply
from roundkeeper.live.wording import answer_words, option_of
from roundkeeper.text.commands import find_command
from roundkeeper.text.completion import complete, last_sentence
from roundkeeper.text.details import default_for, settle
from roundkeeper.text.intents import Address, Answers, Draft, Unfinished
from roundkeeper.text.lines import split_line
from roundkeeper.text.odds import Odds
from roundkeeper.text.phrases import Chance, Hint, Quiet, Wrong
from roundkeeper.text.reading import read
from roundkeeper.text.rolls import takes_total
from roundkeeper.text.scene import AnswerScene, Scene


def reply_words(scene: AnswerScene, question: OpenQuestion, reply: Reply) -> str:
    if question.count:
        return f"{scene.short(question.name)} {reply.dice or '(program)'}"
    return answer_words(question.options, reply, scene.short) or "what a bot would do"


def _answer(scene: Scene, odds: Odds, question: OpenQuestion, reply: Reply) -> list[str]:
    option, words = option_of(question.options, reply), reply_words(scene, question, reply)
    if option is None:
        return [words]
    chance = (
        odds.in_words(option, reply.amount) if scene.question and question.id == scene.question.id else ""
    )
    return [words, Quiet("" if option.amount else option.cost), Chance(chance), Quiet(option.note)]


def _enter(*parts: str) -> Hint:
    return Hint([list(parts)], "Enter")


def suggestion_hint(scene: Scene, odds: Odds, unfinished: Unfinished | None) -> Hint:
    """What an empty line does."""
    question, several = scene.question, len(scene.rolls) > 1
    if isinstance(unfinished, MakeEdit):
        return _enter("after")
    if unfinished is not None:
        default = _default_detail(scene, odds, unfinished)
        return Hint([[*default, Quiet("`back` drops it")]], "Enter" if default else "")
    if question is None:
        next_step = "leave, or `undo` to go back into the fight" if scene.fight.finished else "play on"
        return _enter(next_step) if scene.viewer.gm else Hint([])
    if scene.is_open_floor:
        names = [scene.short(one.name).lower() for one in scene.questions if one.who]
        if scene.viewer.gm and question.who:
            return _enter("back to the GM")
        return Hint(
            [Quiet(f"`{names[0]}` shows their options; `{names[0]} ACTION` acts")] if names[1:] else []
        )
    if not question.count:
        return _enter(*_answer(scene, odds, question, question.suggestion or Reply()))
    ways = ["faces" if question.count > 1 or several else "the face"]
    if question.count > 1 and takes_total(question):
        ways.append("totals" if several else "their total")
    ways += ["results"] if several and len(question.results) > 2 else question.results
    order = ", in order or by name" if several else ""
    return _enter("the program rolls", Quiet(f"or {listed(ways[:5], 'or')}{order}"))


def _default_detail(scene: Scene, odds: Odds, draft: Draft) -> list[str]:
    if draft.missing == "text":
        return ["leave it unsaid"]
    if default := default_for(draft):
        with suppress(RoundkeeperError):
            settled = settle(scene, default)
            if isinstance(settled, Answers):
                return _answer(scene, odds, draft.question, settled.replies[draft.question.id])
            return [str(default.amount) if draft.missing == "amount" else settled.options[0].target_label]
    return []


def typing_hint(scene: Scene, odds: Odds, unfinished: Unfinished | None, line: str) -> Hint:
    if not line.strip():
        return suggestion_hint(scene, odds, unfinished)
    if isinstance(unfinished, Draft) and unfinished.missing == "text":
        return Hint([])
    intent, problem = None, ""
    try:
        # Later parts of a chain meet a fight that the first has changed.
        intent = read(scene, split_line(line)[0], unfinished) if "{" not in line else None
    except Illegal as error:
        return Hint([Wrong(error)])
    except RoundkeeperError as error:
        problem = str(error)
    if isinstance(intent, Answers):
        questions = {question.id: question for question in scene.questions}
        answers = [_answer(scene, odds, questions[key], reply) for key, reply in intent.replies.items()]
        then = [f"then to {square_name(intent.heading_for)}"] if intent.heading_for else []
        return Hint([*answers, *then], "Enter")
    if isinstance(intent, OrderCopies) and scene.question:
        return _enter(
            reply_words(scene, scene.question, intent.reply),
            Quiet(f"all its copies, for this {scene.game.round_word}"),
        )
    if isinstance(intent, Address) and intent.who and line.endswith(" "):
        return Hint([phrase for phrase, _ in complete(scene, line, unfinished)], "Tab")
    command = None if isinstance(intent, Draft) else find_command(last_sentence(line)[0].split())[0]
    usage = f"{command.usage}: {command.summary}" if command and command.open_to(scene.viewer) else ""
    words = [phrase for phrase, _ in complete(scene, line, unfinished)]
    if words and not (usage and line.endswith(" ")):
        return Hint(words, "Tab")
    if isinstance(intent, Draft):
        return _enter(intent.options[0].label, Quiet(intent.options[0].note))
    return Hint([Quiet(usage or problem)])
