"""Reading the answers to an activity between fights, which may all stand in one line."""

from collections.abc import Sequence

from roundkeeper.campaigns.activities import Attempt, attempt, find_activity
from roundkeeper.campaigns.campaign import Campaign
from roundkeeper.engine.errors import Illegal, Malformed, RoundkeeperError
from roundkeeper.engine.views import GM
from roundkeeper.engine.words import fold, listed
from roundkeeper.live.prompts import OpenQuestion
from roundkeeper.live.records import Reply
from roundkeeper.text.choices import read_choice
from roundkeeper.text.details import default_for, settle
from roundkeeper.text.intents import Draft
from roundkeeper.text.lines import number, quoted, split_words
from roundkeeper.text.menu import available, full_label
from roundkeeper.text.names import LONGEST_PHRASE
from roundkeeper.text.scene import AnswerScene


def split_off_name(campaign: Campaign, key: str, words: list[str]) -> tuple[str, list[str]]:
    """The character whom the activity is for, unless it is the whole party's; and the other words."""
    if find_activity(campaign, key).open_to is None:
        return "", words
    names = [one.name for one in campaign.roster.characters]
    known = set(map(fold, names))
    if length := next((n for n in range(len(words), 0, -1) if fold(" ".join(words[:n])) in known), 0):
        return " ".join(words[:length]), words[length:]
    first = "".join(words[:1])
    fitting = [name for name in names if fold(first) in map(fold, name.split())]
    return fitting[0] if first and len(fitting) == 1 else first, words[1:]


def read_replies(
    campaign: Campaign, key: str, name: str, earlier: Sequence[Reply], line: str, has_menu: bool = False
) -> list[Reply]:
    """`earlier`, and those that the line adds. An empty line takes the suggestion.

    `has_menu` if the first question's options are in sight, with their numbers.
    """
    replies, words = list(earlier), split_words(line)
    while words or len(replies) == len(earlier):
        tried = attempt(campaign, key, name, replies)
        if tried.question is None:
            raise Malformed(f"'{key}' has no use for {quoted(words)}, so nothing was done.")
        reply, length = _first_reply(tried, tried.question, words, has_menu)
        replies, words, has_menu = [*replies, reply], words[length:], False
    return replies


def _first_reply(
    tried: Attempt, question: OpenQuestion, words: list[str], has_menu: bool
) -> tuple[Reply, int]:
    """The answer that takes the most words, and how many."""
    if question.count or not words:
        return Reply(dice=" ".join(words[: question.count])), question.count
    scene, errors, options = AnswerScene(tried, GM), [], available(question.options)
    # In `days 2` or `coins Kite 50` the number is an amount, and must not pick from a menu that nobody saw.
    is_amount = not has_menu and number(words[0]) is not None and any(one.amount for one in options)
    for length in dict.fromkeys([len(words), *range(min(len(words), LONGEST_PHRASE), 0, -1)]):
        try:
            read = read_choice(scene, question, words[:length])
            while isinstance(read, Draft) and (default := default_for(read)):
                read = settle(scene, default)
        except Illegal:
            raise
        except RoundkeeperError as error:
            errors.append(error)
            continue
        if read is not None and not isinstance(read, Draft):
            reply = read.replies[question.id]
            if not is_amount or reply.amount == number(words[0]):
                return reply, length
    wanted = "a number" if len(options) == 1 else listed(map(full_label, options), "or")
    is_pick = not is_amount and number(words[0]) in (None, *range(1, len(options) + 1))
    if errors and (len(options) == 1 or is_pick):
        raise errors[-1]
    raise Malformed(f"{question.prompt} Give {wanted}, not {quoted(words[:1])}.")


def question_lines(question: OpenQuestion) -> list[str]:
    options, lines = available(question.options), [question.prompt]
    for position, option in enumerate(options if len(options) > 1 else [], 1):
        amount = option.amount
        notes = [option.note, f"{amount.unit} {amount.default} unless given" if amount else ""]
        lines.append(f"  {position}. {', '.join(filter(None, [full_label(option), *notes]))}")
    return lines
