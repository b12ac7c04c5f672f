"""Moving a campaign to a later edition of its game, and what that would change."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from roundkeeper.campaigns.amendment import Amendment
from roundkeeper.campaigns.campaign import Campaign
from roundkeeper.campaigns.commands import CampaignCommand
from roundkeeper.campaigns.records import Roster
from roundkeeper.engine.editions import naming_edition
from roundkeeper.engine.errors import Malformed
from roundkeeper.engine.log import LogLine
from roundkeeper.engine.rules import GM_RULE
from roundkeeper.engine.state import ENEMIES, PARTY
from roundkeeper.engine.views import Card
from roundkeeper.files import FileProblem, InvalidFile


@dataclass(frozen=True)
class Difference:
    label: str
    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.label}: {self.before or 'nothing'} \u2192 {self.after or 'nothing'}"


@dataclass(frozen=True)
class SheetPreview:
    name: str
    differences: list[Difference] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    """Those that the new edition brings."""
    obstacles: list[str] = field(default_factory=list)
    """What has to be edited before the campaign can move."""


@dataclass(frozen=True)
class EditionPreview:
    current: str
    edition: str
    summary: str
    sheets: list[SheetPreview]
    """The characters, the GM's own enemies, and last anything that they share."""
    possible: bool


def _later(campaign: Campaign, name: str) -> str:
    """The edition of this name, or with none the latest."""
    game, later = campaign.game, campaign.later_editions
    wanted = game.edition(name).name if name else next(reversed(later), "")
    if not campaign.edition:
        raise Malformed(f"{game.title} has only one edition.")
    if wanted not in later:
        why = "A move to an earlier one can only be undone." if wanted not in ("", campaign.edition) else ""
        raise Malformed(
            f"{campaign.name} is in edition {campaign.edition}{'' if why else ' already'}. {why}".strip()
        )
    return wanted


def _moved(campaign: Campaign, edition: str) -> Roster:
    roster, rules, old = campaign.roster, campaign.game.campaign, campaign.edition
    return replace(
        roster,
        characters=[replace(one, sheet=rules.reword(one.sheet, old, edition)) for one in roster.characters],
        enemies=[rules.reword(one, old, edition) for one in roster.enemies],
        brings=naming_edition(rules.reword(roster.brings, old, edition), edition),
    )


def _shown(card: Card) -> dict[str, str]:
    limits = {f"Maximum {track.label}": str(track.high) for track in card.tracks if track.high}
    return limits | {fact.label: fact.text for fact in card.sheet}


def _cards(campaign: Campaign) -> list[Card]:
    return [*(one.card for one in campaign.profiles()), *campaign.enemy_cards()]


def _rewritten(before: object, after: object, label: str) -> Iterator[Difference]:
    if isinstance(before, dict) and isinstance(after, dict):
        name = f"{before['name']}: " if label and "name" in before else ""
        for key in before | after:
            yield from _rewritten(before.get(key), after.get(key), f"{name}{key}")
    elif (
        isinstance(before, list) and isinstance(after, list) and all(isinstance(one, dict) for one in before)
    ):
        for old, new in zip(before, after, strict=False):
            yield from _rewritten(old, new, label)
    elif before != after:
        yield Difference(f"{label} as written", _text(before), _text(after))


def _text(value: object) -> str:
    return ", ".join(map(str, value)) if isinstance(value, list) else "" if value is None else str(value)


def _about(problems: list[FileProblem], place: tuple[str, int] | None) -> list[str]:
    """The messages for one sheet, or with None for what is on no sheet."""

    def place_of(problem: FileProblem) -> object:
        return problem.path[:2] if len(problem.path) > 1 and problem.path[0] in (PARTY, ENEMIES) else None

    return [problem.message for problem in problems if place_of(problem) == place]


def preview_move(campaign: Campaign, name: str = "") -> EditionPreview:
    edition = _later(campaign, name)
    old, new = campaign.roster, _moved(campaign, edition)
    known = campaign.as_encounter(with_enemies=True).warnings
    try:
        warnings, errors = campaign.as_encounter(new, with_enemies=True).warnings, []
    except InvalidFile as error:
        warnings, errors = [], [problem for problem in error.problems if not problem.warning]
    cards = [] if errors else list(zip(_cards(campaign), _cards(replace(campaign, roster=new)), strict=True))
    places = [(PARTY, at) for at in range(len(old.characters))] + [
        (ENEMIES, at) for at in range(len(old.enemies))
    ]
    written = [[*(one.sheet for one in roster.characters), *roster.enemies] for roster in (old, new)]
    sheets = []
    for index, (place, was, now) in enumerate(zip(places, *written, strict=True)):
        before, after = map(_shown, cards[index]) if cards else ({}, {})
        pairs = [Difference(label, before.get(label, ""), after.get(label, "")) for label in before | after]
        differences = [*(one for one in pairs if one.before != one.after), *_rewritten(was, now, "")]
        fresh = [one for one in _about(warnings, place) if one not in _about(known, place)]
        sheets.append(SheetPreview(str(was["name"]), differences, fresh, _about(errors, place)))
    shared = list(_rewritten(naming_edition(old.brings, edition), new.brings, ""))
    if shared or _about(errors, None):
        sheets.append(SheetPreview("What the party brings", shared, [], _about(errors, None)))
    return EditionPreview(
        campaign.edition, edition, campaign.game.edition(edition).summary, sheets, not errors
    )


@dataclass(frozen=True)
class MoveToEdition(CampaignCommand):
    """Play by a later edition from now on. Nobody may be in an unfinished fight."""

    edition: str = ""
    """The latest unless given."""
    revision: int | None = None
    """The campaign's, when it was read. If it has changed since, this is stale."""

    def amendment(self, campaign: Campaign) -> Amendment:
        campaign.require_revision(self.revision)
        preview = preview_move(campaign, self.edition)
        campaign.require_free(campaign.roster.characters)
        if not preview.possible:
            obstacles = " ".join(f"{one.name}: {text}" for one in preview.sheets for text in one.obstacles)
            raise Malformed(
                f"{campaign.name} cannot move to {preview.edition} until this is edited. {obstacles}"
            )
        lines = [
            LogLine(f"{one.name}. {change}.", GM_RULE.id)
            for one in preview.sheets
            for change in one.differences
        ]
        return Amendment(
            campaign,
            _moved(campaign, preview.edition),
            f"The campaign moves to edition {preview.edition}",
            lines,
        )
