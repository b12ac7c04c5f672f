"""The walk through the making of one character. The browser holds the sheet, and nothing is stored."""

import re
from collections.abc import Set
from dataclasses import dataclass, fields, replace
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Request, Response
from pydantic import Field

from roundkeeper.campaigns.campaign import Campaign
from roundkeeper.campaigns.sheets import OF_ONE_ENCOUNTER
from roundkeeper.engine.creation import Control, Meter, Section, Step, Touch
from roundkeeper.engine.editions import naming_edition
from roundkeeper.engine.errors import Malformed, NotFound
from roundkeeper.engine.game import AnyGame
from roundkeeper.engine.papers import Block, Part
from roundkeeper.engine.state import PARTY
from roundkeeper.engine.views import GM
from roundkeeper.engine.words import fold
from roundkeeper.files import Encounter, encounter_from_data
from roundkeeper.web.access import Gm, GmLibrary, Keeper
from roundkeeper.web.api.bodies import Body
from roundkeeper.web.encoding import json_response
from roundkeeper.web.examples import game_called, starter_of
from roundkeeper.web.templating import page

api = APIRouter(prefix="/api", tags=["characters"])
router = APIRouter()

Data = dict[str, Any]
_LAST = Step("sheet", "Sheet", "", list)


class WalkBody(Body):
    sheet: Data | None = None
    """As the last reply gave it. Left out, a new one."""
    step: str = ""
    control: str = ""
    """The key of the one in that step that was touched, if any."""
    entry: str = ""
    by: Literal[1, -1] = 1
    text: Annotated[str, Field(max_length=2000)] = ""


class GameWalkBody(WalkBody):
    setting: Data = Field(default_factory=dict)
    """What a party brings to an encounter, such as `rules`."""


@dataclass(frozen=True)
class Stop:
    key: str
    title: str
    wanting: str
    warnings: list[str]


@dataclass(frozen=True)
class Walk:
    sheet: Data
    steps: list[Stop]
    step: str
    hint: str
    meters: list[Meter]
    sections: list[Data]
    paper: list[Part]
    """Only at the last step."""


def _opened(game: AnyGame, setting: Data, sheet: Data) -> tuple[Encounter, Data, list[Step]]:
    encounter = encounter_from_data(setting | {"game": game.name, PARTY: [sheet]}, party_only=True)
    written = encounter.sheet.party[0].as_written()
    return encounter, written, [*game.creation_steps(encounter.sheet, written), _LAST]


def _step(steps: list[Step], key: str) -> Step:
    for step in steps:
        if key in ("", step.key):
            return step
    raise NotFound(f"There is no step '{key}'.")


def _sections(step: Step, secrets: Set[str]) -> list[Section]:
    def offered(control: Control) -> Control:
        entries = [one for one in control.entries if one.count or secrets.isdisjoint(_words_in(one.name))]
        return replace(control, entries=entries)

    return [replace(one, controls=list(map(offered, one.controls))) for one in step.sections()]


def _words_in(name: str) -> list[str]:
    return [fold(name), *map(fold, re.findall(r"\((.*)\)", name))]


def _touch(sections: list[Section], body: WalkBody) -> None:
    controls = {one.key: one for section in sections for one in section.controls}
    control = controls.get(body.control)
    needs_entry = control is not None and (control.entries or control.kind in ("pick", "tally"))
    if control is None or (needs_entry and body.entry not in [one.name for one in control.entries]):
        raise NotFound("That choice is no longer on offer.")
    control.apply(Touch(body.entry, body.by, body.text))


def _drawn(section: Section) -> Data:
    keys = [field.name for field in fields(Control) if field.name != "apply"]
    controls = [{key: getattr(control, key) for key in keys} for control in section.controls]
    return {"title": section.title, "controls": controls, "shows": section.shows}


def _paper(encounter: Encounter) -> list[Part]:
    game = encounter.game
    state = game.start(encounter.sheet)
    card = game.view(state, GM).cards[0]
    tracks = Part("", [Block(track.label, str(track.value)) for track in card.tracks], "numbers")
    return [tracks, *game.paper(encounter.sheet, state, card.id)]


def _newcomer(game: AnyGame) -> Data:
    if game.newcomer is None:
        raise Malformed(f"{game.title} has no steps for making a character. Use the builder's forms.")
    return dict(game.newcomer)


def walk(game: AnyGame, setting: Data, body: WalkBody, secrets: Set[str] = frozenset()) -> Walk:
    """`secrets` are names, folded, that are not to be offered."""
    newcomer = _newcomer(game)
    given = body.sheet or newcomer
    aside = {key: given[key] for key in OF_ONE_ENCOUNTER if key in given}
    encounter, written, steps = _opened(game, setting, {k: v for k, v in given.items() if k not in aside})
    if body.control:
        _touch(_sections(_step(steps, body.step), secrets), body)
        encounter, written, steps = _opened(game, setting, written)
    step = _step(steps, body.step)
    warnings: dict[str, list[str]] = {one.key: [] for one in steps}
    for warning in [one for one in encounter.warnings if one.path[:1] == (PARTY,)]:
        key = "".join(map(str, warning.path[2:3]))
        warnings[next((one for one in steps if key in one.keys), _LAST).key].append(warning.message)
    return Walk(
        written | aside,
        [Stop(one.key, one.title, one.wanting, warnings[one.key]) for one in steps],
        step.key,
        step.hint,
        list(step.meters),
        [_drawn(section) for section in _sections(step, secrets)],
        _paper(encounter) if step is _LAST else [],
    )


@api.post("/games/{game}/walk")
def walk_in_game(_: Gm, game: str, body: GameWalkBody) -> Response:
    """GM: apply one touch to a character in the making, and get its `sheet` and the step's controls."""
    return json_response(walk(game_called(game), body.setting, body))


@api.post("/campaigns/{campaign_id}/walk")
def walk_in_campaign(keeper: Keeper, campaign_id: str, body: WalkBody) -> Response:
    """GM: the same under a campaign's rules. The campaign is not changed."""
    campaign = keeper.hub.read.campaign(campaign_id)
    return json_response(walk(campaign.game, campaign.roster.brings, body))


def campaign_walk_page(
    request: Request, campaign: Campaign, sheet: Data | None, path: str, saved_at: str, back: str
) -> Response:
    _newcomer(campaign.game)
    setup = {"path": path, "saved_at": saved_at, "back": back, "sheet": sheet}
    return page(request, "walk/create.html", game=campaign.game, campaign=campaign, setup=setup)


@router.get("/create")
def create_page(
    request: Request, read: GmLibrary, game: str = "", edition: str = "", campaign: str = "", name: str = ""
) -> Response:
    if campaign:
        kept = read.campaign(campaign)
        sheet, path = kept.free_character(name).sheet if name else None, f"/api/campaigns/{kept.id}"
        return campaign_walk_page(
            request, kept, sheet, f"{path}/walk", f"{path}/sheet", f"/campaigns/{kept.id}"
        )
    found = game_called(game)
    _newcomer(found)
    edition = found.edition(edition or starter_of(found).sheet.edition_name()).name
    setup = {
        "game": found.name,
        "path": f"/api/games/{found.name}/walk",
        "setting": naming_edition({}, edition),
    }
    return page(request, "walk/create.html", game=found, campaign=None, edition=edition, setup=setup)
