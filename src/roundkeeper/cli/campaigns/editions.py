"""`roundkeeper campaign edition`: moving a campaign to a later edition."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Annotated

from roundkeeper.campaigns.editions import EditionPreview, MoveToEdition, preview_move
from roundkeeper.cli.arguments import JsonFlag, YesFlag, argument
from roundkeeper.cli.campaigns.desk import Name, open_desk
from roundkeeper.cli.output import print_json, say
from roundkeeper.cli.streams import agrees
from roundkeeper.engine.errors import Malformed


def _lines(preview: EditionPreview) -> Iterator[str]:
    yield f"From edition {preview.current} to {preview.edition}. {preview.summary}"
    for sheet in preview.sheets:
        yield f"\n{sheet.name}"
        for one in sheet.differences:
            yield f"  {one.label}\n    was: {one.before or 'nothing'}\n    now: {one.after or 'nothing'}"
        yield from (f"  warning: {text}" for text in sheet.warnings)
        yield from (f"  to edit first: {text}" for text in sheet.obstacles)
        if preview.possible and not (sheet.differences or sheet.warnings):
            yield "  Nothing on the sheet changes."
    yield ""


def edition(
    name: Name,
    to: Annotated[str, argument("[EDITION]", "The latest, unless given.")] = "",
    yes: YesFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Show what a later edition changes on each sheet, and move to it. --json alone only shows."""
    with open_desk(name) as desk:
        campaign = desk.campaign
        preview = preview_move(campaign, to)
        print_json(asdict(preview)) if as_json else say("\n".join(_lines(preview)))
        if as_json and not yes:
            return
        if preview.possible and not (yes or agrees(f"Move {campaign.name} to {preview.edition}?")):
            raise Malformed("Nothing was changed. Answer y, or pass --yes.")
        done = desk.execute(MoveToEdition(preview.edition, campaign.revision))
        if not as_json:
            say(f"{done}. `roundkeeper campaign undo` takes that back.")
