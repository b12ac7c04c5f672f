"""`roundkeeper campaign line-up`: the encounters that the GM means to play next."""

from typing import Annotated

from roundkeeper.campaigns.campaign import Campaign
from roundkeeper.campaigns.line_up import MoveInLineUp, TakeOffLineUp
from roundkeeper.cli.arguments import JsonFlag, Words, argument, option
from roundkeeper.cli.campaigns.desk import Name, open_desk
from roundkeeper.cli.output import print_json, say
from roundkeeper.engine.errors import Malformed
from roundkeeper.service.line_up import LineUp


def _id_at(campaign: Campaign, place: int) -> int:
    planned = campaign.roster.line_up
    if not 1 <= place <= len(planned):
        raise Malformed(f"The line-up has places 1 to {len(planned)}." if planned else "Nothing is lined up.")
    return planned[place - 1].id


def line_up(
    name: Name,
    steps: Annotated[Words, argument("[ENCOUNTER | REST]...", "To add at the end.")] = None,
    remove: Annotated[int | None, option("PLACE", "Take this one off.")] = None,
    move: Annotated[tuple[int, int] | None, option("PLACE TO", "Move one. 1 is next.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Show or change what is lined up. `simulate --campaign NAME` tells how it will go."""
    changes = bool(steps) + (remove is not None) + (move is not None)
    if changes > 1:
        raise Malformed("Add, remove or move: one at a time.")
    with open_desk(name, to_read=not changes) as desk:
        if steps:
            desk.execute(LineUp(steps))
        if remove is not None:
            desk.execute(TakeOffLineUp(_id_at(desk.campaign, remove)))
        if move is not None:
            desk.execute(MoveInLineUp(_id_at(desk.campaign, move[0]), move[1]))
        campaign = desk.campaign
    lines = [f"{place}. {one.title}" for place, one in enumerate(campaign.roster.line_up, 1)]
    print_json(campaign.as_json()["line_up"]) if as_json else say("\n".join(lines) or "Nothing is lined up.")
