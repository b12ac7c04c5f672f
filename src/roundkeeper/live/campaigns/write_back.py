"""Writing a finished fight's party back to its campaign, and reversing that.

Both happen in the transaction that changes whether the fight is finished, and so exactly once.
"""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace

from roundkeeper.engine.campaign import Camp, Member, Written
from roundkeeper.engine.log import LogLine
from roundkeeper.engine.rules import GM_RULE
from roundkeeper.engine.state import PARTY, Combatant
from roundkeeper.engine.words import counted, fold
from roundkeeper.files import InvalidFile, read_member
from roundkeeper.live.campaigns.reader import CampaignReader, with_characters, with_new_enemies
from roundkeeper.live.campaigns.records import Character, Link
from roundkeeper.live.campaigns.sheets import changes, portable
from roundkeeper.live.errors import Forbidden
from roundkeeper.live.journal import to_json
from roundkeeper.live.post.summary import outcome_words
from roundkeeper.live.reader import FightReader
from roundkeeper.store.campaigns import campaign_of_fight


def campaign_of(fight: FightReader) -> CampaignReader | None:
    campaign_id = campaign_of_fight(fight.database, fight.id)
    return None if campaign_id is None else CampaignReader(fight.database, campaign_id)


def write_back(fight: FightReader) -> None:
    campaign = campaign_of(fight)
    if campaign is None:
        return
    link, roster = campaign.link(fight.id), campaign.roster
    by_id = {character.id: character for character in roster.characters}
    cast = {who: by_id[character] for who, character in link.cast.items()}
    lines = [entry.line for entry in fight.entries_by_step()[fight.steps]]
    lines += _admit_newcomers(fight, campaign, cast)
    after = []
    new_enemies: list[Written] = []
    state = fight.state()
    for who in state.combatants():
        if who.id not in cast:
            continue
        old, member = cast[who.id], Member(deepcopy(cast[who.id].sheet))
        camp = Camp(state, fight.encounter.sheet, {who.id: member})
        fight.game.campaign.carry_over(camp, who)
        new = Character(old.id, member.sheet, member.fate)
        changed, added = with_new_enemies(with_characters(roster, [new]), camp.new_enemies)
        changed = campaign.defining(changed, fight.encounter)
        try:
            campaign.check(changed)
        except InvalidFile as error:
            # The GM's edits can go where no sheet can follow, and that must not keep a fight from ending.
            lines.append(LogLine(f"{old.name}'s sheet is left as it was: {error}", GM_RULE.id))
            after += [old] if old.id in by_id else []
            continue
        roster = changed
        after.append(new)
        new_enemies += added
        lines += changes(old.sheet, new.sheet)
        lines += [LogLine(f"{new.name} leaves the party ({new.fate}).", GM_RULE.id)] if new.fate else []
    before = [by_id[character] for character in link.cast.values()]
    campaign.rows.save_link(fight.id, to_json(Link, Link(link.cast, before, after, new_enemies)))
    title = f"{fight.title}: {outcome_words(fight.outcome)} after {counted(fight.rounds, 'round')}"
    campaign.save(roster)
    campaign.tell(roster.day, title, lines, fight.id)
    campaign.rows.forget_changes()


def _admit_newcomers(
    fight: FightReader, campaign: CampaignReader, cast: dict[str, Character]
) -> list[LogLine]:
    """Add to the cast whoever joined the party in mid-fight and stayed."""
    newcomers = [
        who
        for who in fight.state().combatants()
        if who.side == PARTY and who.present() and who.id not in cast
    ]
    sheets = dict(_added_sheets(fight)) if newcomers else {}
    newcomers = [who for who in newcomers if who.id in sheets]
    taken = {fold(character.name) for character in campaign.roster.characters}
    lines = []
    for number, who in enumerate(newcomers, campaign.roster.last_id + 1):
        if fold(who.name) in taken:
            lines.append(_not_kept(who))
        else:
            cast[who.id] = Character(number, portable(sheets[who.id], who.name))
            lines.append(LogLine(f"{who.name} joins the party.", GM_RULE.id))
    return lines


def _not_kept(who: Combatant) -> LogLine:
    return LogLine(f"The {who.name} who joined in mid-fight is not kept: that name is taken.", GM_RULE.id)


def _added_sheets(fight: FightReader) -> Iterator[tuple[str, Written]]:
    """Those of whomever the GM added to the party, by id. An ally that the rules summoned has none."""
    for number in range(1, fight.steps + 1):
        step, state = fight.journal.step(number)
        if step.edit is not None and step.edit.kind == "add" and step.edit.side == PARTY:
            sheet = read_member(fight.encounter, PARTY, step.edit.sheet).as_written()
            veterans = len(fight.state(number - 1).combatants())
            yield from ((who.id, sheet) for who in state.combatants()[veterans:])


def reversal_refusal(fight: FightReader) -> str:
    """Why a finished fight cannot be opened again; empty if it can."""
    campaign = campaign_of(fight)
    if campaign is None:
        return ""
    link, roster, engaged = campaign.link(fight.id), campaign.roster, campaign.engaged()
    changed = [one.name for one in link.after if one not in roster.characters]
    changed += [enemy["name"] for enemy in link.new_enemies if enemy not in roster.enemies]
    if changed:
        return (
            f"{changed[0]}'s sheet in {campaign.name} has changed since this fight ended, "
            "so its end cannot be undone. Undo that change in the campaign first, or edit the sheets there."
        )
    for one in link.after:
        if one.id in engaged and engaged[one.id].id != fight.id:
            return (
                f"{one.name} has gone on to fight {engaged[one.id].id}, so the end of this one cannot be "
                "undone. Delete that fight first."
            )
    return ""


def reverse_write_back(fight: FightReader) -> None:
    """The caller has found no `reversal_refusal`."""
    campaign = campaign_of(fight)
    if campaign is None:
        return
    link = campaign.link(fight.id)
    joined = {one.id for one in link.after} - {one.id for one in link.before}
    roster = with_characters(campaign.roster, link.before)
    campaign.save(
        replace(
            roster,
            characters=[one for one in roster.characters if one.id not in joined],
            enemies=[enemy for enemy in roster.enemies if enemy not in link.new_enemies],
        )
    )
    campaign.rows.save_link(fight.id, to_json(Link, Link(link.cast)))
    campaign.rows.drop_history(fight.id)
    campaign.rows.forget_changes()


def hand_over(old: FightReader, new: FightReader) -> None:
    """Put a new try of a fight in its place in the campaign, which forgets whatever came of the old one."""
    campaign = campaign_of(old)
    if campaign is None:
        return
    if old.finished:
        if refusal := reversal_refusal(old):
            raise Forbidden(refusal)
        reverse_write_back(old)
    campaign.rows.save_link(new.id, to_json(Link, Link(campaign.link(old.id).cast)))
    campaign.rows.drop_link(old.id)
    if new.finished:
        write_back(new)
