"""An activity's questions, answered from the command line's words and then from standard input."""

import sys

from roundkeeper.cli.campaigns.desk import Desk
from roundkeeper.cli.streams import ask, tell
from roundkeeper.engine.errors import Malformed, RoundkeeperError
from roundkeeper.engine.log import LogLine
from roundkeeper.service.campaigns import Undertake
from roundkeeper.text.activities import question_lines, read_replies, split_off_name


def carry_out(desk: Desk, key: str, words: list[str], auto: bool) -> list[LogLine]:
    campaign = desk.campaign
    name, words = split_off_name(campaign, key, words)
    replies = read_replies(campaign, key, name, [], " ".join(words)) if words else []
    progress = desk.execute(Undertake(key, name, replies, auto, revision=campaign.revision))
    while progress.question is not None:
        tell("\n".join(question_lines(progress.question)))
        if (typed := ask(">")) is None:
            raise Malformed("That question has no answer, so nothing was done. Add one, or pass --auto.")
        try:
            longer = read_replies(campaign, key, name, replies, typed, has_menu=True)
            progress, replies = desk.execute(Undertake(key, name, longer, revision=campaign.revision)), longer
        except RoundkeeperError as error:
            if not sys.stdin.isatty() or desk.campaign.revision != campaign.revision:
                raise
            tell(error)
    return progress.lines
