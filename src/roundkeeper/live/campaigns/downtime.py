"""Doing one of a game's activities between fights.

Nothing is kept until the last question is answered: each call runs it again with the replies so far.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from roundkeeper.engine.campaign import Activity, Camp
from roundkeeper.engine.errors import Illegal, Malformed
from roundkeeper.engine.log import LogLine
from roundkeeper.engine.views import GM
from roundkeeper.engine.words import look_up
from roundkeeper.live.campaigns.reader import CampaignReader, with_characters, with_new_enemies
from roundkeeper.live.campaigns.records import Character
from roundkeeper.live.controls import EVERYONE, MANUAL, Controls
from roundkeeper.live.luck import Luck
from roundkeeper.live.prompts import OpenQuestion, show_question
from roundkeeper.live.records import Answers, Header, Reply
from roundkeeper.live.replies import read_reply
from roundkeeper.live.table import LiveTable, Waiting


@dataclass(frozen=True)
class Progress:
    lines: list[LogLine] = field(default_factory=list)
    question: OpenQuestion | None = None
    """What must be answered next. With none, it is done and saved."""


def find_activity(campaign: CampaignReader, key: str) -> Activity:
    by_key = {activity.key: activity for activity in campaign.game.campaign.activities}
    return by_key[look_up(key, by_key, f"activity in {campaign.game.title} called")]


def undertake(
    campaign: CampaignReader,
    key: str,
    name: str = "",
    replies: Sequence[Reply] = (),
    *,
    auto: bool = False,
    keep: bool = True,
    revision: int | None = None,
) -> Progress:
    """Do an activity, as the character with this name if it is not the whole party's.

    With `auto`, bots answer whatever the replies leave open. Without `keep` it only finds the next question.
    """
    activity = find_activity(campaign, key)
    with campaign.changing(revision):
        attempt = _Attempt(campaign, activity, name)
        given: Answers = {}
        for reply in replies:
            table = attempt.run(given)
            if not table.pending:
                raise Malformed(f"That is more answers than '{activity.key}' asks for.")
            given = table.answers | {table.pending[0].key: read_reply(table, table.pending[0], reply)}
        table = attempt.run(given, auto)
        lines = [entry.line for entry in table.entries]
        if table.pending:
            return Progress(lines, show_question(table.pending[0], str(len(replies)), GM))
        if not keep:
            return Progress()
        attempt.keep(lines)
        return Progress(lines)


class _Attempt:
    def __init__(self, campaign: CampaignReader, activity: Activity, name: str) -> None:
        self._campaign = campaign
        self._activity = activity
        self._character = None
        if activity.open_to is None:
            if name:
                raise Malformed(f"'{activity.key}' is for the whole party, and takes no character.")
            engaged = campaign.engaged()
            self._taking_part = [one for one in campaign.party if one.id not in engaged]
            if not self._taking_part:
                campaign.require_free(campaign.party)
                raise Malformed(f"Nobody is left in the party of {campaign.name}.")
        else:
            if not name:
                raise Malformed(f"Say which character '{activity.key}' is for.")
            self._character = campaign.character(name)
            self._taking_part = [self._character]
            campaign.require_free(self._taking_part)

    def run(self, given: Answers, auto: bool = False) -> LiveTable:
        campaign, activity = self._campaign, self._activity
        camp, cast = campaign.camp()
        self._cast = {who: character for who, character in cast.items() if character in self._taking_part}
        camp.members = {who: camp.members[who] for who in self._cast}
        self._camp: Camp[Any] = camp
        who = next((one for one in camp.state.combatants() if cast[one.id] == self._character), None)
        if who is not None and activity.open_to is not None and not activity.open_to(camp.members[who.id]):
            raise Illegal(activity.rule, f"'{activity.label}' is not open to {who.name} now.")
        settings = {key: {"dice": MANUAL} for key, one in cast.items() if one.sheet.get("dice") == MANUAL}
        header = Header("", controls=settings | ({EVERYONE: {"bot": "default"}} if auto else {}))
        luck, place = Luck(campaign.roster.seed), campaign.revision - campaign.roster.undone
        table = LiveTable(camp.state, given, Controls(campaign.game, header), luck, str(place))
        with suppress(Waiting):
            activity.run(camp, table, who)
        return table

    def keep(self, lines: list[LogLine]) -> None:
        campaign, camp = self._campaign, self._camp
        changed = [Character(self._cast[who].id, one.sheet, one.fate) for who, one in camp.members.items()]
        roster, _ = with_new_enemies(with_characters(campaign.roster, changed), camp.new_enemies)
        roster = replace(roster, day=roster.day + camp.days_passed)
        campaign.check(roster)
        label = self._activity.label
        campaign.save_change(roster, f"{self._character.name}: {label}" if self._character else label, lines)
