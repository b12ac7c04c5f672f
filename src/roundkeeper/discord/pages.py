"""Laying out, in Discord's Markdown, what the commands that only look have to show."""

from collections.abc import Iterator

from roundkeeper.discord.desk import Call
from roundkeeper.discord.markdown import marked, prose
from roundkeeper.discord.messages import Message, joined
from roundkeeper.discord.picture import draw_board
from roundkeeper.discord.state import state_lines
from roundkeeper.engine.game import Explanation
from roundkeeper.engine.log import LogLine
from roundkeeper.engine.views import Card
from roundkeeper.text.intents import Show
from roundkeeper.text.pages import Block, Board, Sheet, page
from roundkeeper.text.phrases import Quiet, Table, Verbatim
from roundkeeper.text.posts.markup import MARKDOWN
from roundkeeper.text.rulebook import Entry
from roundkeeper.text.scene import Scene
from roundkeeper.text.tracks import state_words


def sheet_lines(card: Card, explanation: Explanation) -> list[str]:
    explained = {fact.label for fact in explanation.facts}
    facts = [*(fact for fact in card.sheet if fact.label not in explained), *explanation.facts]
    lines = [f"{MARKDOWN.bold(f'{fact.label}:')} {MARKDOWN.escape(fact.text)}" for fact in facts]
    return [f"### {MARKDOWN.escape(card.name)}", MARKDOWN.escape(state_words(card)), *lines]


def _lines(scene: Scene, block: Block) -> Iterator[str]:
    match block:
        case Table(rows):
            yield from (" ".join(filter(None, map(marked, row))) for row in rows)
        case Board():
            yield from state_lines(scene.fight, scene.viewer)
        case Sheet(card, explanation):
            yield from sheet_lines(card, explanation)
        case LogLine():
            yield f"{' '.join(MARKDOWN.log([block]))} {MARKDOWN.escape(f'[{block.rule}] {block.detail}')}"
        case Entry(rule):
            yield joined(MARKDOWN.bold(f"{rule.id}: {rule.title}"), *block.standing)
            yield prose(rule.text)
            yield from (f"*{label}:* {prose(words)}" for label, words in block.asides)
        case Verbatim():
            yield from map(MARKDOWN.escape, block.splitlines())
        case Quiet():
            yield f"-# {prose(block)}"
        case _:
            yield marked(block)


def _kept_card(call: Call, who: str) -> Card | None:
    """Once a fight is over, a character's sheet is the campaign's, which goes on changing."""
    campaign, fight = call.venue.campaign, call.scene.fight
    if campaign is None or not fight.finished:
        return None
    character = campaign.link(fight.id).cast.get(who)
    if not (call.is_gm or character in call.actor.characters):
        return None
    return next((one.card for one in campaign.profiles(in_full=True) if one.character.id == character), None)


def show_page(call: Call, show: Show) -> Message:
    scene = call.scene
    blocks = page(scene, show, lambda: call.desk.prospects(scene, scene.question).odds)
    for at, block in enumerate(blocks):
        if isinstance(block, Sheet) and (card := _kept_card(call, block.card.id)):
            blocks[at] = Sheet(card, Explanation())
    has_board = any(isinstance(block, Board) for block in blocks)
    picture = draw_board(call.venue.read, scene.fight) if has_board else b""
    return Message([line for block in blocks for line in _lines(scene, block)], picture=picture)
