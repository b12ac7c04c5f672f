"""Doing one of a game's activities between fights.

Nothing is kept until the last question is answered: each attempt runs it again with the replies so far.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from roundkeeper.campaigns.amendment import Amendment
from roundkeeper.campaigns.campaign import Campaign, with_characters, with_new_enemies
from roundkeeper.campaigns.records import Character
from roundkeeper.engine.campaign import Activity, Camp
from roundkeeper.engine.errors import Illegal, Malformed
from roundkeeper.engine.game import AnyGame
from roundkeeper.engine.log import LogLine
from roundkeeper.engine.state import State
from roundkeeper.engine.views import GM, View, Viewer
from roundkeeper.engine.words import look_up
from roundkeeper.live.controls import EVERYONE, MANUAL, Controls
from roundkeeper.live.luck import Luck
from roundkeeper.live.position import Runner
from roundkeeper.live.prompts import OpenQuestion, show_question
from roundkeeper.live.records import Answers, Header, Reply
from roundkeeper.live.replies import read_reply
from roundkeeper.live.table import LiveTable


def find_activity(campaign: Campaign, key: str) -> Activity:
    by_key = {activity.key: activity for activity in campaign.activities}
    return by_key[look_up(key, by_key, f"activity in {campaign.game.title} called")]


@dataclass(frozen=True)
class Attempt:
    campaign: Campaign
    key: str
    title: str
    camp: Camp[Any]
    cast: dict[str, Character]
    table: LiveTable

    @property
    def lines(self) -> list[LogLine]:
        return [entry.line for entry in self.table.entries]

    @property
    def question(self) -> OpenQuestion | None:
        """What must be answered next, if anything."""
        return next(iter(self.questions(GM)), None)

    @property
    def game(self) -> AnyGame:
        return self.campaign.game

    def state(self) -> State:
        return self.table.state

    def view(self, viewer: Viewer) -> View:
        return self.game.view(self.table.state, viewer)

    def questions(self, viewer: Viewer) -> list[OpenQuestion]:
        return [show_question(pending, pending.key, viewer) for pending in self.table.pending[:1]]

    def amendment(self) -> Amendment:
        campaign, camp = self.campaign, self.camp
        changed = [Character(self.cast[who].id, one.sheet, one.fate) for who, one in camp.members.items()]
        roster, _ = with_new_enemies(with_characters(campaign.roster, changed), camp.new_enemies)
        roster = replace(
            roster, day=roster.day + camp.days_passed, shared=replace(roster.shared, kept=camp.kept)
        )
        if roster.line_up and roster.line_up[0].activity == self.key:
            roster = replace(roster, line_up=roster.line_up[1:])
        campaign.check(roster)
        return Amendment(campaign, roster, self.title, self.lines)


def attempt(
    campaign: Campaign,
    key: str,
    name: str = "",
    replies: Sequence[Reply] = (),
    auto: bool = False,
    luck: int | None = None,
) -> Attempt:
    """As the character with this name, unless it is the whole party's. With `auto`, bots answer the rest."""
    activity, given = find_activity(campaign, key), Answers()
    taking_part, place = _taking_part(campaign, activity, name), str(campaign.luck if luck is None else luck)
    for reply in replies:
        table = _run(campaign, activity, taking_part, given, place, auto=False).table
        if not table.pending:
            raise Malformed(f"That is more answers than '{activity.key}' asks for.")
        given = table.answers | {table.pending[0].key: read_reply(table, table.pending[0], reply)}
    return _run(campaign, activity, taking_part, given, place, auto)


def _taking_part(campaign: Campaign, activity: Activity, name: str) -> list[Character]:
    if activity.open_to is not None:
        if not name:
            raise Malformed(f"Say which character '{activity.key}' is for.")
        return [campaign.free_character(name)]
    if name:
        raise Malformed(f"'{activity.key}' is for the whole party, and takes no character.")
    free = [one for one in campaign.party if one.id not in campaign.engaged()]
    if not free:
        campaign.require_free(campaign.party)
        raise Malformed(f"Nobody is in the party of {campaign.name}.")
    return free


def _run(
    campaign: Campaign,
    activity: Activity,
    taking_part: list[Character],
    given: Answers,
    place: str,
    auto: bool,
) -> Attempt:
    camp, cast = campaign.camp()
    camp.members = {who: member for who, member in camp.members.items() if cast[who] in taking_part}
    who, title = None, activity.label
    if activity.open_to is not None:
        who = next(one for one in camp.state.combatants() if one.id in camp.members)
        title = f"{taking_part[0].name}: {title}"
        if not activity.open_to(camp.members[who.id]):
            raise Illegal(activity.rule, f"'{activity.label}' is not open to {who.name} now.")
    settings = {key: {"dice": MANUAL} for key, one in cast.items() if one.sheet.get("dice") == MANUAL}
    header = Header("", controls=settings | ({EVERYONE: {"bot": "default"}} if auto else {}))
    game = campaign.game
    runner = Runner(game, campaign.as_encounter, Luck(campaign.roster.seed), Controls(game, header))
    table = runner.attempt(camp.state, lambda table: activity.run(camp, table, who), given, place, False)
    return Attempt(campaign, activity.key, title, camp, cast, table)
