"""Writing a finished fight's party back to its campaign, and reversing that.

Both happen in the transaction that changes whether the fight is finished, and so exactly once.
"""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import replace

from roundkeeper.campaigns.amendment import Amendment
from roundkeeper.campaigns.campaign import Campaign, with_characters, with_new_enemies
from roundkeeper.campaigns.records import Character, Link
from roundkeeper.campaigns.sheets import changes, portable, storable
from roundkeeper.engine.campaign import Camp, Member, Written
from roundkeeper.engine.log import LogLine, outcome_in_words
from roundkeeper.engine.rules import GM_RULE
from roundkeeper.engine.state import PARTY, Combatant
from roundkeeper.engine.words import counted, identity
from roundkeeper.files import InvalidFile, read_member
from roundkeeper.live.errors import Forbidden
from roundkeeper.live.position import FinishedStep
from roundkeeper.live.snapshot import Snapshot


def write_back(campaign: Campaign, fight: Snapshot, new: Sequence[FinishedStep]) -> Amendment:
    """`new` are the fight's last steps, which are not stored yet."""
    link, roster = campaign.link(fight.id), campaign.roster
    by_id = {character.id: character for character in roster.characters}
    cast = {who: by_id[character] for who, character in link.cast.items()}
    lines = [entry.line for entry in fight.told[-1]]
    lines += _admit_newcomers(fight, new, campaign, cast)
    after = []
    new_enemies: list[Written] = []
    state = fight.state()
    for who in state.combatants():
        if who.id not in cast:
            continue
        old, member = cast[who.id], Member(deepcopy(cast[who.id].sheet))
        camp = Camp(state, fight.encounter.sheet, {who.id: member})
        fight.game.campaign.carry_over(camp, who)
        member.sheet, left = storable(old.sheet, member.sheet, fight.encounter)
        now = Character(old.id, member.sheet, member.fate)
        changed, added = with_new_enemies(with_characters(roster, [now]), camp.new_enemies)
        changed = campaign.defining(changed, fight.encounter)
        try:
            campaign.check(changed)
        except InvalidFile as error:
            # The GM's edits can go where no sheet can follow, and that must not keep a fight from ending.
            lines.append(LogLine(f"{old.name}'s sheet is left as it was: {error}", GM_RULE.id))
            after += [old] if old.id in by_id else []
            continue
        roster = changed
        after.append(now)
        new_enemies += added
        lines += [*changes(fight.game, old.sheet, now.sheet), *left]
        lines += [LogLine(f"{now.name} leaves the party ({now.fate}).", GM_RULE.id)] if now.fate else []
    before = [by_id[character] for character in link.cast.values()]
    links = {fight.id: Link(link.cast, before, after, new_enemies)}
    outcome = outcome_in_words(fight.outcome, mid_sentence=True)
    title = f"{fight.title}: {outcome} after {counted(fight.rounds, 'round')}"
    return Amendment(campaign, roster, title, lines, "ended", links=links, fight=fight.id)


def _admit_newcomers(
    fight: Snapshot, new: Sequence[FinishedStep], campaign: Campaign, cast: dict[str, Character]
) -> list[LogLine]:
    """Add to the cast whoever joined the party in mid-fight and stayed."""
    present = [who for who in fight.state().combatants() if who.present()]
    newcomers = [who for who in present if who.side == PARTY and who.id not in cast]
    sheets = dict(_added_sheets(fight, new)) if newcomers else {}
    newcomers = [who for who in newcomers if who.id in sheets]
    taken = {identity(character.name) for character in campaign.roster.characters}
    lines = []
    for number, who in enumerate(newcomers, campaign.roster.last_id + 1):
        if identity(who.name) in taken:
            lines.append(_not_kept(who))
        else:
            cast[who.id] = Character(number, portable(sheets[who.id], who.name))
            lines.append(LogLine(f"{who.name} joins the party.", GM_RULE.id))
    return lines


def _not_kept(who: Combatant) -> LogLine:
    return LogLine(f"The {who.name} who joined in mid-fight is not kept: that name is taken.", GM_RULE.id)


def _added_sheets(fight: Snapshot, new: Sequence[FinishedStep]) -> Iterator[tuple[str, Written]]:
    """Those of whomever the GM added to the party, by id. An ally that the rules summoned has none."""
    unsaved = dict(enumerate(new, fight.steps - len(new) + 1))

    def roll(number: int) -> list[Combatant]:
        return (unsaved[number].state if number in unsaved else fight.past.state(number)).combatants()

    for number in range(1, fight.steps + 1):
        edit = (unsaved[number].step if number in unsaved else fight.past.step(number)).edit
        if edit is not None and edit.kind == "add" and edit.side == PARTY:
            sheet = read_member(fight.encounter, PARTY, edit.sheet).as_written()
            yield from ((who.id, sheet) for who in roll(number)[len(roll(number - 1)) :])


def reversal_refusal(campaign: Campaign, fight_id: str) -> str:
    """Why a finished fight cannot be opened again; empty if it can."""
    link, roster, engaged = campaign.link(fight_id), campaign.roster, campaign.engaged()
    changed = [one.name for one in link.after if one not in roster.characters]
    changed += [enemy["name"] for enemy in link.new_enemies if enemy not in roster.enemies]
    if changed:
        return (
            f"{changed[0]}'s sheet in {campaign.name} has changed since this fight ended, "
            "so its end cannot be undone. Undo that change in the campaign first, or edit the sheets there."
        )
    for one in link.after:
        if one.id in engaged:
            return (
                f"{one.name} has gone on to fight {engaged[one.id].id}, so the end of this one cannot be "
                "undone. Delete that fight first."
            )
    return ""


def reverse_write_back(campaign: Campaign, fight_id: str) -> Amendment:
    if refusal := reversal_refusal(campaign, fight_id):
        raise Forbidden(refusal)
    link = campaign.link(fight_id)
    joined = {one.id for one in link.after} - {one.id for one in link.before}
    roster = with_characters(campaign.roster, link.before)
    roster = replace(
        roster,
        characters=[one for one in roster.characters if one.id not in joined],
        enemies=[enemy for enemy in roster.enemies if enemy not in link.new_enemies],
    )
    return Amendment(campaign, roster, undo="ended", links={fight_id: Link(link.cast)})
