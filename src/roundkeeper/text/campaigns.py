"""A campaign as plain text."""

from collections.abc import Iterator
from datetime import datetime
from textwrap import fill, wrap

from roundkeeper.campaigns.belongings import tallied
from roundkeeper.campaigns.campaign import Campaign, Profile
from roundkeeper.campaigns.records import HistoryEntry
from roundkeeper.engine.log import outcome_in_words
from roundkeeper.engine.papers import Part
from roundkeeper.engine.views import Card, Track
from roundkeeper.engine.words import listed, printable
from roundkeeper.live.snapshot import Snapshot
from roundkeeper.text.tracks import crossed_boxes, state_words, track_words

_WIDTH = 80


def _fact(label: str, words: str) -> str:
    return fill(f"{label}: {words}", _WIDTH, initial_indent="  ", subsequent_indent="    ")


def _card(card: Card, remark: str = "") -> Iterator[str]:
    yield ""
    yield f"{card.name}{f' ({remark})' if remark else ''}: {state_words(card)}"
    yield from (_fact(fact.label, fact.text) for fact in card.sheet)


def overview(campaign: Campaign) -> Iterator[str]:
    game, day = campaign.game, campaign.roster.day
    yield f"{campaign.name}, a campaign of {game.title} {campaign.edition}".rstrip() + (
        f", day {day + 1}" if day else ""
    )
    if game.notice:
        yield fill(game.notice, _WIDTH)
    profiles = campaign.profiles()
    for one in sorted(profiles, key=lambda one: bool(one.character.fate)):
        yield from _card(one.card, f"in fight {one.fight.id}" if one.fight else one.character.fate)
    for card in campaign.enemy_cards():
        yield from _card(card, "enemy")
    if campaign.activities:
        yield "\nBetween fights, with `roundkeeper campaign do`:"
    for activity in campaign.activities:
        able = [one for one in profiles if activity.key in [own.key for own in one.activities]]
        names = [one.character.name for one in able if not one.fight]
        usage = f"{activity.key} WHO" if activity.open_to else activity.key
        whom = f" For {listed(names) or 'nobody now'}." if activity.open_to else ""
        yield _fact(usage, f"{activity.summary}{whom} ({activity.rule})")


def _paper_track(track: Track) -> str:
    if track.style != "boxes":
        return track_words(track)
    return " ".join([track.label, *(f"{mark}[{' /X'[gone]}]" for mark, gone in crossed_boxes(track))])


def _paper_part(part: Part) -> Iterator[str]:
    yield from ["", part.title] if part.title else [""]
    for block in part.blocks:
        yield from [f"  {block.heading}{f': {block.aside}' if block.aside else ''}"] * bool(block.heading)
        yield from wrap(block.text, _WIDTH, initial_indent="    ", subsequent_indent="    ")
        for table in block.tables:
            yield from [f"    {table.caption}"] * bool(table.caption)
            for fact in table.facts:
                yield from wrap(
                    f"{fact.label}: {fact.text}", _WIDTH, initial_indent=" " * 6, subsequent_indent=" " * 8
                )


def sheet_page(campaign: Campaign, profile: Profile) -> str:
    """For the player, so without the GM's notes."""
    card = profile.card
    lines = [card.name, "=" * len(card.name), f"{campaign.name}, a campaign of {campaign.game.title}", ""]
    lines += [f"  {_paper_track(track)}" for track in card.tracks]
    lines += [f"  {badge.text}" for badge in card.badges]
    lines += [line for part in profile.paper for line in _paper_part(part)] or [
        "",
        *(_fact(fact.label, fact.text) for fact in card.sheet),
    ]
    lines += ["", fill(campaign.game.notice, _WIDTH)] if campaign.game.notice else []
    return printable("\n".join(lines))


def history_lines(entries: list[HistoryEntry]) -> Iterator[str]:
    for entry in entries:
        day = f", day {entry.day + 1}" if entries[-1].day else ""
        fight = f" (fight {entry.fight})" if entry.fight else ""
        yield f"{datetime.fromtimestamp(entry.at):%Y-%m-%d}{day}: {entry.title}{fight}"
        yield from (f"  {line.text}" for line in entry.lines)


def last_word(fight: Snapshot, campaign: Campaign | None) -> str:
    """On a fight that is finished."""
    carried = "" if campaign is None else f" The party's sheets are up to date in {campaign.name}."
    has_loot = campaign is not None and bool(campaign.link(fight.id).loot)
    loot = ["The loot:", *loot_lines(campaign)] if campaign and has_loot and any(loot_lines(campaign)) else []
    verdict = outcome_in_words(fight.outcome) + f" ({fight.view().phase})" * (not fight.is_scene)
    return " ".join([f"{verdict}. Fight {fight.id} is saved.{carried}", *loot])


def loot_lines(campaign: Campaign) -> Iterator[str]:
    shared, names = campaign.roster.shared, {str(one.id): one.name for one in campaign.roster.characters}
    for key, shares in shared.shares.items():
        given = listed(f"{names[who]} {share}" for who, share in shares.items() if who in names)
        yield f"{campaign.game.campaign.goods.counted[key]}: {given}."
    if shared.things:
        yield f"To be taken: {listed(tallied(shared.things))}."


def shop_lines(campaign: Campaign) -> Iterator[str]:
    if shop := campaign.roster.shop:
        yield f"{shop.name} sells:"
        for offer in shop.offers:
            yield f"  {offer.name}: {offer.price}" + ("" if offer.stock is None else f" ({offer.stock} left)")
