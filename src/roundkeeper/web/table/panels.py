"""The dialogs of a fight page, which are drawn when they are opened."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from fastapi import APIRouter, Request, Response

from roundkeeper.bots.catalogue import DEFAULT, LOOK_AHEAD, RANDOM
from roundkeeper.engine.editor import Value
from roundkeeper.engine.errors import NotFound
from roundkeeper.engine.log import outcome_in_words
from roundkeeper.engine.questions import Topic
from roundkeeper.engine.state import ENEMIES, PARTY, Combatant, State
from roundkeeper.engine.views import GM, Card, LineBoard, SquareBoard
from roundkeeper.live.commands.portraits import other_copies
from roundkeeper.live.controls import EVERYONE, NO_BOT, THE_ENEMIES, THE_PARTY, Preset, presets
from roundkeeper.live.edits import outcomes
from roundkeeper.live.past_rolls import past_rolls
from roundkeeper.live.snapshot import Snapshot
from roundkeeper.text.cast import cast_of
from roundkeeper.text.edits import is_pool
from roundkeeper.web.access import GmSeated, Seated
from roundkeeper.web.api.seats import seat_links
from roundkeeper.web.builder.forms import form_of
from roundkeeper.web.builder.picks import picks
from roundkeeper.web.drafts import members, unplaced
from roundkeeper.web.examples import blank_member
from roundkeeper.web.links import is_local, join_base
from roundkeeper.web.templating import page

_SCOPES = {THE_PARTY: "The party", THE_ENEMIES: "The enemies", EVERYONE: "Everyone"}
_PLAYERS = [(NO_BOT, "Person"), (DEFAULT, "Bot"), (RANDOM, "Random"), (LOOK_AHEAD, "Look-ahead")]
_SMALLEST_FAMILY = 4

router = APIRouter(prefix="/api/fights/{fight_id}/panels")


@dataclass(frozen=True)
class Answering:
    """Who answers for a scope. A setting is empty where its members differ."""

    scope: str
    bot: str
    style: str
    styles: Mapping[str, str]
    dice: str
    orders: list[tuple[Topic, str]]
    presets: list[Preset]

    def style_buttons(self) -> list[tuple[str, str]]:
        return [(style, style.capitalize()) for style in self.styles]

    def follows(self, preset: Preset) -> bool:
        return all(preset.orders[topic.key] == order for topic, order in self.orders)


def _answering(fight: Snapshot, scope: str, some: list[Combatant]) -> Answering:
    def agreed(settings: set[str]) -> str:
        return settings.pop() if len(settings) == 1 else ""

    controls, styles = fight.controls, fight.game.styles
    bots = {controls.bot(who) for who in some}
    return Answering(
        scope,
        agreed({DEFAULT if bot in styles else bot for bot in bots}),
        agreed({next(iter(styles), "") if bot == DEFAULT else bot for bot in bots}),
        styles,
        agreed({controls.dice(who) for who in some}),
        [
            (topic, agreed({controls.order(who, topic) for who in some}))
            for topic in fight.game.topics_in(fight.state())
        ],
        presets(fight.game.topics_in(fight.state())),
    )


def _families(names: list[str]) -> dict[str, list[str]]:
    """Names under the first word that several share, such as `Boosted`; the rest first, under no heading."""
    sizes = Counter(name.split()[0] for name in names)
    families: dict[str, list[str]] = {"": []}
    for name in names:
        word = name.split()[0]
        families.setdefault(word if sizes[word] >= _SMALLEST_FAMILY else "", []).append(name)
    return families


def _boxes(values: Iterable[Value], card: Card | None) -> list[tuple[Value, bool]]:
    """What is only yes or no comes last, since it is seldom changed by hand."""
    tracks = {track.key for track in card.tracks} if card else set()
    ordered = sorted(values, key=lambda one: (one.low, one.high) == (0, 1) and one.key not in tracks)
    return [(value, is_pool(value, card)) for value in ordered]


def _deeds(fight: Snapshot, state: State, people: list[Combatant]) -> dict[str, Any]:
    """What `deeds.html` offers. A condition can adjust the values that they all have."""
    editor = fight.game.editor
    first, *others = (editor.keyed_values(state, who) for who in people)
    shared = [value for key, value in first.items() if all(key in values for values in others)]
    return {
        "effects": _families(editor.offered_effects(state)),
        "checks": _families(editor.checks(state)),
        "adjustable": [value for value in shared if not value.fleeting],
        "everyone": [who for who in state.combatants() if GM.sees(who)],
    }


@router.get("/several")
def several(request: Request, sitting: GmSeated, who: str) -> Response:
    """`who` is ids with spaces between."""
    fight = sitting.fight()
    state, cards = fight.state(), [card for card in fight.view().cards if card.id in who.split()]
    people = [one for one in state.combatants() if one.id in {card.id for card in cards}]
    if not people or fight.outcome:
        raise NotFound("The fight is over." if fight.outcome else "Pick somebody first.")
    foes = [one for one in people if one.side != PARTY]
    switches = [
        ("reveal", "Reveal", [one.id for one in people if one.hidden]),
        ("hide", "Hide", [one.id for one in people if not one.hidden]),
        ("show-numbers", "Show numbers", [one.id for one in foes if not one.revealed]),
        ("hide-numbers", "Hide numbers", [one.id for one in foes if one.revealed]),
        ("show-health", "Health in a word", [one.id for one in foes if not one.health_in_words]),
        ("hide-health", "Hide health", [one.id for one in foes if one.health_in_words]),
        ("remove", "Remove", [one.id for one in people]),
    ]
    ending: dict[str, list[str]] = {}
    for card in cards:
        for effect in filter(None, (badge.effect for badge in card.badges)):
            ending.setdefault(effect, []).append(card.id)
    edits = _deeds(fight, state, people)
    return page(
        request, "table/panels/several.html", cards=cards, switches=switches, ending=ending, edits=edits
    )


@router.get("/sheet")
def sheet(request: Request, sitting: Seated, who: str) -> Response:
    fight, viewer = sitting.fight(), sitting.viewer
    view, state, editor = fight.view(viewer), fight.state(), fight.game.editor
    card = next((card for card in view.cards if card.id == who), None)
    one = next((one for one in state.combatants() if one.id == who), None)
    if card is None:
        raise NotFound("Nobody like that is in the fight.")
    shown: dict[str, Any] = {
        "card": card,
        "face": cast_of(view.cards, fight.everyone)[who],
        "answering": None,
        "edits": None,
        "portrays": (viewer.gm or who in viewer.holds) and not fight.outcome,
        "has_copies": viewer.gm and one is not None and bool(other_copies(state, one)),
    }
    if one is not None and (viewer.gm or who in viewer.holds):
        shown["answering"] = _answering(fight, who, [one])
    if one is not None and viewer.gm and not fight.outcome:
        lines = view.board.lines if isinstance(view.board, LineBoard) else []
        shown["edits"] = {
            "numbers": _boxes(editor.keyed_values(state, one).values(), card),
            "health_in_words": one.health_in_words,
            **_deeds(fight, state, [one]),
            "on_map": isinstance(view.board, SquareBoard),
            "lines": [line for line in lines if line.side == card.side],
        }
    return page(request, "table/panels/sheet.html", players=_PLAYERS, mid_action=fight.mid_action, **shown)


@router.get("/table")
def table(request: Request, sitting: GmSeated) -> Response:
    fight = sitting.fight()
    state = fight.state()
    everyone = [who for who in state.combatants() if GM.sees(who)]
    shown: dict[str, Any] = {
        "numbers": _boxes(fight.game.editor.keyed_values(state, None).values(), None),
        "things": fight.view().things(),
        "outcomes": {outcome: outcome_in_words(outcome) for outcome in outcomes(fight.game, state)},
        "scopes": {
            label: _answering(fight, scope, [who for who in everyone if scope in (EVERYONE, f"@{who.side}")])
            for scope, label in _SCOPES.items()
        },
    }
    return page(request, "table/panels/table.html", players=_PLAYERS, fight=fight, **shown)


@router.get("/invite")
def invite(request: Request, sitting: GmSeated) -> Response:
    fight = sitting.fight()
    seats, cast = seat_links(request, sitting), cast_of(fight.view().cards, fight.everyone)
    reach: dict[str, Any] = {"local_only": is_local(join_base(request)), "lan": sitting.hub.settings.lan}
    return page(request, "table/panels/invite.html", seats=seats, cast=cast, **reach)


@router.get("/rolls")
def rolls(request: Request, sitting: GmSeated) -> Response:
    return page(request, "table/panels/rolls.html", rolls=past_rolls(sitting.fight()))


@router.get("/rules")
def rules(request: Request, sitting: Seated) -> Response:
    fight = sitting.fight()
    return page(
        request, "table/panels/rules.html", game=fight.game, rules=fight.game.rules_in(fight.position.state)
    )


@router.get("/add")
def add(request: Request, sitting: GmSeated) -> Response:
    """Offers sheets to start from, each with its side, by where they are from."""
    encounter = sitting.fight().encounter
    written = encounter.sheet.as_written()
    here = [(side, unplaced(one)) for side in (ENEMIES, PARTY) for one in members(written, side)]
    here += [(edit.side, unplaced(edit.sheet)) for edit in sitting.fight().additions]
    here = list({one["name"]: (side, one) for side, one in here}.values())
    newcomers = {"In this encounter": here}
    for pick in picks(sitting.hub.read, encounter.game):
        # One that names another encounter's weapons or Domains could not be read in this one.
        if pick.side == ENEMIES and pick.brief and not pick.brings and (ENEMIES, pick.sheet) not in here:
            newcomers.setdefault(pick.source, []).append((ENEMIES, pick.sheet))
    game = encounter.game
    newcomers["From scratch"] = [(side, blank_member(game, side)) for side in (ENEMIES, PARTY)]
    draft = {"game": game.name, "party_only": True, "data": written | {PARTY: [], ENEMIES: []}}
    setup = {"draft": draft, "form": form_of(game), "blanks": {}, "inherited": []}
    return page(request, "table/panels/add.html", newcomers=newcomers, setup=setup)
