"""The dialogs of a fight page, which are drawn when they are opened."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from fastapi import APIRouter, Request, Response

from roundkeeper.bots.catalogue import TACTICS
from roundkeeper.engine.errors import NotFound
from roundkeeper.engine.log import outcome_in_words
from roundkeeper.engine.questions import Topic
from roundkeeper.engine.state import Combatant
from roundkeeper.engine.views import GM, LineBoard, SquareBoard, Viewer
from roundkeeper.live.controls import EVERYONE, NO_BOT, THE_ENEMIES, THE_PARTY
from roundkeeper.live.edits import outcomes
from roundkeeper.live.past_rolls import past_rolls
from roundkeeper.live.snapshot import Snapshot
from roundkeeper.text.cast import cast_of
from roundkeeper.web.access import GmSeated, Seated
from roundkeeper.web.api.seats import links
from roundkeeper.web.links import is_local, join_base
from roundkeeper.web.templating import page

_SCOPES = {THE_PARTY: "The party", THE_ENEMIES: "The enemies", EVERYONE: "Everyone"}
_PLAYERS = [
    (NO_BOT, "Person"),
    *((name, "Bot" if name == "default" else name.capitalize()) for name in TACTICS),
]
_SMALLEST_FAMILY = 4

router = APIRouter(prefix="/api/fights/{fight_id}/panels")


@dataclass(frozen=True)
class Answering:
    """Who answers for a scope. A setting is empty where its members differ."""

    scope: str
    bot: str
    dice: str
    orders: list[tuple[Topic, str]]


def _answering(fight: Snapshot, scope: str, members: list[Combatant]) -> Answering:
    def agreed(settings: set[str]) -> str:
        return settings.pop() if len(settings) == 1 else ""

    controls = fight.controls
    return Answering(
        scope,
        agreed({controls.bot(who) for who in members}),
        agreed({controls.dice(who) for who in members}),
        [(topic, agreed({controls.order(who, topic) for who in members})) for topic in fight.game.topics],
    )


def _families(names: list[str]) -> dict[str, list[str]]:
    """Names under the first word that several share, such as `Boosted`; the rest first, under no heading."""
    sizes = Counter(name.split()[0] for name in names)
    families: dict[str, list[str]] = {"": []}
    for name in names:
        word = name.split()[0]
        families.setdefault(word if sizes[word] >= _SMALLEST_FAMILY else "", []).append(name)
    return families


def _sheet(fight: Snapshot, viewer: Viewer, identity: str) -> dict[str, Any]:
    view, state, editor = fight.view(viewer), fight.state(), fight.game.editor
    card = next((card for card in view.cards if card.id == identity), None)
    who = next((who for who in state.combatants() if who.id == identity), None)
    if card is None:
        raise NotFound("Nobody like that is in the fight.")
    is_controlled = who is not None and (viewer.gm or identity in viewer.holds)
    lines = view.board.lines if isinstance(view.board, LineBoard) else []
    return {
        "card": card,
        "mid_action": fight.mid_action,
        "face": cast_of(view.cards)[identity],
        "answering": _answering(fight, identity, [who]) if who and is_controlled else None,
        "edits": viewer.gm
        and who is not None
        and not fight.outcome
        and {
            "numbers": editor.values(state, who),
            "effects": _families(editor.effects(state)),
            "checks": _families(editor.checks(state)),
            "on_map": isinstance(view.board, SquareBoard),
            "lines": [line for line in lines if line.side == card.side],
        },
    }


@router.get("/sheet")
async def sheet(request: Request, sitting: Seated, who: str) -> Response:
    context = await sitting.run(lambda fight: _sheet(fight, sitting.viewer, who))
    return page(request, "table/panels/sheet.html", players=_PLAYERS, **context)


def _table(fight: Snapshot) -> dict[str, Any]:
    state, board = fight.state(), fight.view().board
    everyone = [who for who in state.combatants() if GM.sees(who)]
    tokens = board.tokens if isinstance(board, SquareBoard) else []
    return {
        "fight_id": fight.id,
        "mid_action": fight.mid_action,
        "is_over": bool(fight.outcome),
        "numbers": fight.game.editor.values(state, None),
        "things": [token for token in tokens if token.kind != "combatant"],
        "outcomes": {outcome: outcome_in_words(outcome) for outcome in outcomes(fight.game, state)},
        "scopes": {
            label: _answering(fight, scope, [who for who in everyone if scope in (EVERYONE, f"@{who.side}")])
            for scope, label in _SCOPES.items()
        },
    }


@router.get("/table")
async def table(request: Request, sitting: GmSeated) -> Response:
    return page(request, "table/panels/table.html", players=_PLAYERS, **await sitting.run(_table))


@router.get("/invite")
async def invite(request: Request, sitting: GmSeated) -> Response:
    return page(
        request,
        "table/panels/invite.html",
        local_only=await sitting.hub.run(lambda _: is_local(join_base(request))),
        lan=sitting.hub.settings.lan,
        seats=await links(request, sitting),
        cast=await sitting.run(lambda fight: cast_of(fight.view().cards)),
    )


@router.get("/rolls")
async def rolls(request: Request, sitting: GmSeated) -> Response:
    return page(request, "table/panels/rolls.html", rolls=await sitting.run(past_rolls))


@router.get("/rules")
async def rules(request: Request, sitting: Seated) -> Response:
    return page(request, "table/panels/rules.html", game=sitting.room.game)
