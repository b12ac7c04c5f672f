"""The one message that shows how things stand. It is made from what a spectator may see."""

from collections.abc import Mapping

from roundkeeper.discord.markdown import marked
from roundkeeper.discord.messages import Button, Message, Press, joined
from roundkeeper.engine.log import outcome_in_words
from roundkeeper.engine.state import ENEMIES, PARTY
from roundkeeper.engine.views import SPECTATOR, Viewer
from roundkeeper.engine.words import listed
from roundkeeper.live.snapshot import Snapshot
from roundkeeper.service.channels.telling import ChannelPost, called_on
from roundkeeper.service.channels.venues import Venue
from roundkeeper.text.clues import clue_lines
from roundkeeper.text.phrases import Key
from roundkeeper.text.posts.markup import MARKDOWN
from roundkeeper.text.scene import Scene
from roundkeeper.text.tracks import state_words, track_words

ACT = Button("Act", Press("act"), "primary")
BOARD = Button("Board", Press("board"))
SHEET = Button("Sheet", Press("sheet"))
PARTY_BUTTON = Button("Loot and shop", Press("party"))
QUEUE = Button("Queue my turn", Press("queue"))
CLAIM = Button("Claim a character", Press("claim"))
_MOST_NAMED = 8


def standing(fight: Snapshot) -> str:
    """What the fight is waiting for."""
    if fight.running:
        return "The bots are playing."
    awaited, over = called_on(fight), f"{outcome_in_words(fight.outcome)}." if fight.outcome else ""
    if not awaited:
        return over or ("Anyone may act." if fight.is_scene else "Waiting for the GM.")
    names = [one.name for one in awaited[:_MOST_NAMED]] + ["others"] * (len(awaited) > _MOST_NAMED)
    due = min((one.due for one in awaited if one.due is not None), default=None)
    words = f"{over} Waiting for {MARKDOWN.escape(listed(names))}.".strip()
    return f"{words} Time is up <t:{int(due)}:R>." if due else words


def state_lines(fight: Snapshot, viewer: Viewer, players: Mapping[str, str] = {}) -> list[str]:
    scene = Scene(fight, viewer)
    view = scene.view
    progress = {place.id: place.progress for place in view.order}
    lines = [f"### {MARKDOWN.escape(f'{fight.title}: {view.phase}')}", f"**{standing(fight)}**"]
    table = [*map(track_words, view.pools), *(f"{fact.label}: {fact.text}" for fact in view.facts)]
    lines += [MARKDOWN.escape(joined(*table))] if table else []
    order = [place.id for place in view.order]
    if order != [card.id for card in view.cards if card.id in progress]:
        lines.append(f"Order: {' '.join(marked(Key(scene.marks[who])) for who in order)}")
    for side in (PARTY, ENEMIES):
        cards = [card for card in view.cards if card.side == side]
        lines += [""] * bool(cards)
        for card in cards:
            mark = {"now": "\u25b8", "done": "\u2713"}.get(progress.get(card.id, ""), "\u2022")
            name = (
                MARKDOWN.bold(card.name)
                if card.standing or card.hidden
                else f"~~{MARKDOWN.escape(card.name)}~~"
            )
            player = f" <@{players[card.id]}>" if card.id in players else ""
            words = joined("hidden" * card.hidden, state_words(card))
            lines.append(
                f"{mark} {marked(Key(scene.marks[card.id]))} {name}{player} {MARKDOWN.escape(words)}".rstrip()
            )
    things = [f"{marked(Key(scene.marks[one.id]))} {MARKDOWN.escape(one.name)}" for one in scene.things]
    more = [*filter(None, [joined(*things)]), *map(MARKDOWN.escape, clue_lines(view.clues))]
    return [*lines, *[""] * bool(more), *more]


def is_between_fights(venue: Venue) -> bool:
    return venue.campaign is not None and (venue.fight is None or venue.fight.finished)


def state_message(venue: Venue) -> Message:
    """Without its picture, which is drawn only if anything has changed."""
    fight, campaign = venue.fight, venue.campaign
    party = [PARTY_BUTTON] if campaign else []
    if fight is not None and not is_between_fights(venue):
        body = state_lines(fight, SPECTATOR, venue.players(fight.id))
        queue = [QUEUE] if fight.header.by_post and not (fight.outcome or fight.is_scene) else []
        return Message(body=body, buttons=[ACT, *queue, SHEET, *party, CLAIM])
    assert campaign is not None
    body = [f"### {MARKDOWN.escape(campaign.name)}"]
    body += [f"**{MARKDOWN.escape(fight.title)}: {standing(fight)}**"] if fight else []
    body += [
        f"\u2022 {MARKDOWN.bold(one.card.name)} {MARKDOWN.escape(state_words(one.card))}"
        for one in campaign.profiles()
        if one.character in campaign.party
    ]
    body.append("-# The GM begins a fight or a scene with `/gm start`.")
    return Message(body=body, buttons=[*[ACT] * (fight is not None), SHEET, *party, CLAIM])


def post_message(post: ChannelPost) -> Message:
    buttons = [ACT, BOARD] if post.invites else []
    if post.claim:
        allow, refuse = Press("allow", about=post.claim), Press("refuse", about=post.claim)
        buttons = [Button("Allow", allow, "success"), Button("Refuse", refuse, "danger")]
    return Message(buttons=buttons, pings=post.pings)
