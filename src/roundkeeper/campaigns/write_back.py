"""Writing a finished fight's party back to its campaign, and reversing that.

Both happen in the transaction that changes whether the fight is finished, and so exactly once.
"""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace

from roundkeeper.campaigns.amendment import Amendment
from roundkeeper.campaigns.campaign import Campaign, unused_name, with_characters, with_new_enemies
from roundkeeper.campaigns.loot import share_out
from roundkeeper.campaigns.records import Character, Link, Roster
from roundkeeper.campaigns.sheets import changes, portable, storable, with_portrait
from roundkeeper.engine.campaign import Camp, Member, Written
from roundkeeper.engine.conditions import lift_conditions
from roundkeeper.engine.goods import Goods, Spoils
from roundkeeper.engine.log import LogLine, outcome_in_words
from roundkeeper.engine.rules import GM_RULE
from roundkeeper.engine.state import PARTY, State
from roundkeeper.engine.words import counted, identity
from roundkeeper.files import Encounter, InvalidFile
from roundkeeper.live.controls import NO_BOT
from roundkeeper.live.errors import Forbidden
from roundkeeper.live.newcomers import added_sheets
from roundkeeper.live.position import FinishedStep
from roundkeeper.live.snapshot import Snapshot


@dataclass
class Carried:
    roster: Roster
    lines: list[LogLine] = field(default_factory=list)
    new_enemies: list[Written] = field(default_factory=list)


def carried_over(
    campaign: Campaign, encounter: Encounter, state: State, cast: Mapping[str, Character]
) -> Carried:
    """The roster, with what a fight has made of each of the cast. The state is used up."""
    carried, game = Carried(campaign.roster), campaign.game
    lift_conditions(game, state)
    for who in (one for one in state.combatants() if one.id in cast):
        old, roster = cast[who.id], carried.roster
        others = {identity(one.name) for one in roster.characters if one.id != old.id}
        member = Member(deepcopy(old.sheet) | ({} if identity(who.name) in others else {"name": who.name}))
        member.sheet = with_portrait(member.sheet, who.portrait)
        camp = Camp(state, encounter.sheet, {who.id: member}, kept=deepcopy(roster.shared.kept))
        game.campaign.carry_over(camp, who)
        member.sheet, left = storable(old.sheet, member.sheet, encounter, campaign.read_character)
        now = Character(old.id, member.sheet, member.fate)
        changed, added = with_new_enemies(with_characters(roster, [now]), camp.new_enemies)
        changed = replace(changed, shared=replace(changed.shared, kept=camp.kept))
        carried.lines += left
        if changed == roster:
            continue
        changed = campaign.defining(changed, encounter)
        try:
            campaign.check(changed)
        except InvalidFile as error:
            # The GM's edits can go where no sheet can follow, and that must not keep a fight from ending.
            carried.lines.append(LogLine(f"{old.name}'s sheet is left as it was: {error}", GM_RULE.id))
            continue
        carried.roster = changed
        carried.new_enemies += added
        carried.lines += changes(game, old.sheet, now.sheet)
        carried.lines += [LogLine(f"{now.name} leaves the party ({now.fate}).", GM_RULE.id)] * bool(now.fate)
    return carried


def carried_and_looted(
    campaign: Campaign, encounter: Encounter, state: State, cast: Mapping[str, Character], deal: bool
) -> tuple[Carried, list[LogLine]]:
    """All that a finished fight does to the roster, and what was found. `deal` hands the things round."""
    spoils, went = _spoils(campaign.game.campaign.goods, state), {one.id for one in cast.values()}
    carried = carried_over(campaign, encounter, state, cast)
    winners = [one for one in carried.roster.characters if one.id in went and not one.fate]
    carried.roster, found = share_out(campaign, carried.roster, spoils, winners, deal)
    return carried, found


def write_back(campaign: Campaign, fight: Snapshot, new: Sequence[FinishedStep]) -> Amendment:
    """`new` are the fight's last steps, which are not stored yet."""
    link, by_id = campaign.link(fight.id), {one.id: one for one in campaign.roster.characters}
    cast = {who: by_id[character] for who, character in link.cast.items()}
    lines = [entry.line for entry in fight.told[-1]] + _admit_newcomers(fight, new, campaign, cast)
    is_unattended = fight.controls.bot(None) != NO_BOT
    carried, found = carried_and_looted(campaign, fight.encounter, fight.state(), cast, is_unattended)
    roster, went = carried.roster, {one.id for one in cast.values()}
    before = [by_id[one] for one in link.cast.values()]
    after = [one for one in roster.characters if one.id in went]
    shared = None if roster.shared == campaign.roster.shared else (campaign.roster.shared, roster.shared)
    loot = " ".join(line.text for line in found)
    links = {fight.id: Link(link.cast, before, after, carried.new_enemies, shared, loot)}
    joined = {who: one.id for who, one in cast.items() if who not in link.cast and one.id <= roster.last_id}
    outcome = outcome_in_words(fight.outcome, mid_sentence=True)
    length = "" if fight.is_scene else f" after {counted(fight.rounds, fight.game.round_word)}"
    title = f"{fight.title}: {outcome}{length}"
    lines += carried.lines + found
    return Amendment(campaign, roster, title, lines, "ended", links=links, fight=fight.id, joined=joined)


def _spoils(goods: Goods, state: State) -> list[Spoils]:
    beaten = [
        who for who in state.combatants() if who.side != PARTY and who.present() and state.outcome == PARTY
    ]
    return [spoils for who in beaten for spoils in (goods.spoils(state, who), Spoils(things=who.carries))]


def _admit_newcomers(
    fight: Snapshot, new: Sequence[FinishedStep], campaign: Campaign, cast: dict[str, Character]
) -> list[LogLine]:
    """Add to the cast whoever joined the party in mid-fight and stayed."""
    present = [who for who in fight.state().combatants() if who.present()]
    newcomers = [who for who in present if who.side == PARTY and who.id not in cast]
    sheets = dict(added_sheets(fight, PARTY, new)) if newcomers else {}
    newcomers = [who for who in newcomers if who.lasting_id() in sheets]
    taken = {identity(character.name) for character in campaign.roster.characters}
    lines = []
    for number, who in enumerate(newcomers, campaign.roster.last_id + 1):
        name = unused_name(who.name, taken)
        taken.add(identity(name))
        cast[who.id] = Character(number, portable(sheets[who.lasting_id()], name))
        lines.append(LogLine(f"{name} joins the party.", GM_RULE.id))
    return lines


def reversal_refusal(campaign: Campaign, fight_id: str) -> str:
    """Why a finished fight cannot be opened again; empty if it can."""
    link, roster = campaign.link(fight_id), campaign.roster
    engaged = {who: one for one in campaign.fights if not one.finished for who in one.link.cast.values()}
    changed = [one.name for one in link.after if one not in roster.characters]
    changed += [enemy["name"] for enemy in link.new_enemies if enemy not in roster.enemies]
    if changed:
        return (
            f"{changed[0]}'s sheet in {campaign.name} has changed since this fight ended, "
            "so its end cannot be undone. Undo that change in the campaign first, or edit the sheets there."
        )
    if link.shared is not None and link.shared[1] != roster.shared:
        return (
            f"What the party shares has changed since this fight ended. Undo that in {campaign.name} first."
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
        shared=link.shared[0] if link.shared else roster.shared,
    )
    return Amendment(campaign, roster, undo="ended", links={fight_id: Link(link.cast)})
