"""An activity's questions, answered from the command line's words and then from standard input."""

import sys

from roundkeeper.cli.output import tell
from roundkeeper.cli.parsing.choices import best_readings
from roundkeeper.cli.parsing.lines import number, quoted, split_words
from roundkeeper.cli.parsing.menu import available, full_label
from roundkeeper.cli.streams import ask
from roundkeeper.engine.errors import Ambiguous, Malformed, RoundkeeperError
from roundkeeper.engine.log import LogLine
from roundkeeper.engine.options import Option
from roundkeeper.engine.words import fold, listed
from roundkeeper.live.campaigns.downtime import find_activity, undertake
from roundkeeper.live.campaigns.reader import CampaignReader
from roundkeeper.live.prompts import OpenQuestion
from roundkeeper.live.records import Reply


def carry_out(campaign: CampaignReader, key: str, words: list[str], auto: bool) -> list[LogLine]:
    name, revision = "", campaign.revision
    if find_activity(campaign, key).open_to is not None and words:
        known = {fold(one.name) for one in campaign.roster.characters}
        length = next((n for n in range(len(words), 0, -1) if fold(" ".join(words[:n])) in known), 1)
        name, words = " ".join(words[:length]), words[length:]
    words = split_words(" ".join(words))
    replies: list[Reply] = []
    # In one transaction, so that words left over at the end take the whole activity back.
    with campaign.changing(revision):
        progress = undertake(campaign, key, name, replies, auto=auto and not words)
        while progress.question is not None and words:
            reply, words = _read_reply(progress.question, words)
            replies.append(reply)
            progress = undertake(campaign, key, name, replies, auto=auto and not words)
        if words:
            raise Malformed(f"'{key}' has no use for {quoted(words)}, so nothing was done.")
    while (question := progress.question) is not None:
        typed = _put(question)
        try:
            reply, rest = _read_reply(question, split_words(typed))
            if rest:
                raise Malformed(f"There is no use for {quoted(rest)}.")
            progress = undertake(campaign, key, name, [*replies, reply], revision=revision)
            replies.append(reply)
        except RoundkeeperError as error:
            if not sys.stdin.isatty() or campaign.revision != revision:
                raise
            tell(error)
    return progress.lines


def _put(question: OpenQuestion) -> str:
    options = available(question.options)
    tell(question.prompt)
    for position, option in enumerate(options if len(options) > 1 else [], 1):
        amount = option.amount
        notes = [option.note, f"{amount.unit} {amount.default} unless given" if amount else ""]
        tell(f"  {position}. {', '.join(filter(None, [full_label(option), *notes]))}")
    typed = ask(">")
    if typed is None:
        raise Malformed("That question has no answer, so nothing was done. Add one, or pass --auto.")
    return typed


def _read_reply(question: OpenQuestion, words: list[str]) -> tuple[Reply, list[str]]:
    """The answer that the words begin with, and the words after it."""
    if question.count:
        return Reply(dice=" ".join(words[: question.count])), words[question.count :]
    if not words:
        return Reply(), []
    option, words = _read_option(question, words)
    amount = number(words[0]) if words and option.amount else None
    if amount is not None:
        words = words[1:]
    if option.text_prompt:
        return Reply(option.action, option.target, amount, text=" ".join(words)), []
    return Reply(option.action, option.target, amount), words


def _read_option(question: OpenQuestion, words: list[str]) -> tuple[Option, list[str]]:
    options, position = available(question.options), number(words[0])
    if len(options) == 1 and (options[0].text_prompt or (position is not None and options[0].amount)):
        return options[0], words
    if position is not None and 1 <= position <= len(options):
        return options[position - 1], words[1:]
    best = best_readings(question, words)
    if len(best) > 1:
        raise Ambiguous(f"'{words[0]}' could be {listed((one.options[0].label for one in best), 'or')}.")
    if not best:
        wanted = "a number" if len(options) == 1 else listed(map(full_label, options), "or")
        raise Malformed(f"{question.prompt} Give {wanted}, not {quoted(words[:1])}.")
    return best[0].options[0], words[best[0].length :]
