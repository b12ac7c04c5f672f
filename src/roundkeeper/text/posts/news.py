"""News of a fight as Discord's messages: what happened, what was taken back, and who is awaited."""

from collections.abc import Mapping

from roundkeeper.engine.log import LogLine
from roundkeeper.engine.words import counted, listed
from roundkeeper.live.controls import THE_GM
from roundkeeper.live.snapshot import Awaited
from roundkeeper.text.posts.markup import MARKDOWN, into_posts

_MOST_QUOTED = 6
_LONGEST_QUOTE = 200
_MOST_NAMED = 8
"""In one line, which keeps it within a post whatever the names are."""


def correction(taken_back: list[LogLine]) -> list[str]:
    if not taken_back:
        return []
    more = len(taken_back) - _MOST_QUOTED
    return [
        f"**Correction:** {counted(len(taken_back), 'line')} taken back.",
        *(f"~~{MARKDOWN.escape(line.text[:_LONGEST_QUOTE])}~~" for line in taken_back[:_MOST_QUOTED]),
        *([f"...and the {more} after that."] if more > 0 else []),
    ]


def messages(
    text: list[str], awaited: list[Awaited], news: list[Awaited], users: Mapping[str, str], present: str = ""
) -> list[tuple[str, list[str]]]:
    """Each with the users that it may ping. Only the `news` are pinged, and not whoever is present."""

    def user(one: Awaited) -> str:
        return users.get(one.who) or ("" if one.in_party else users.get(THE_GM, ""))

    pings = [one for one in dict.fromkeys(map(user, news)) if one and one != users.get(present)]
    names = [MARKDOWN.escape(one.name) for one in awaited[:_MOST_NAMED]]
    names += [counted(len(awaited) - _MOST_NAMED, "other")] if len(awaited) > _MOST_NAMED else []
    due = min((one.due for one in awaited if one.due is not None), default=None)
    waiting = [f"**Waiting for {listed(names)}.**", *([f"Time is up <t:{int(due)}:R>."] if due else [])]
    mentions = [f"<@{one}>" for one in pings]
    contents = into_posts([*text, *([" ".join([*waiting, *mentions])] if awaited else [])])
    return [(content, [one for one in pings if f"<@{one}>" in content]) for content in contents]
