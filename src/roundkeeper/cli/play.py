"""`roundkeeper play` and `resume`: sit down at a fight."""

from typing import TYPE_CHECKING, Annotated

import typer

from roundkeeper.cli.arguments import EncounterArgument, JsonFlag
from roundkeeper.cli.opening import home
from roundkeeper.cli.output import tell, tell_notice, tell_warnings
from roundkeeper.engine.errors import Malformed, NotFound

if TYPE_CHECKING:
    from roundkeeper.engine.state import State
    from roundkeeper.live.controls import Control
    from roundkeeper.service.service import Service

_RECAP_LINES = 8

Auto = Annotated[bool, typer.Option("--auto", help="Bots play everyone, and nothing is asked.")]
Bots = Annotated[
    list[str] | None,
    typer.Option(
        metavar="WHO", help="Bots play these: enemies, party, or names between commas.", show_default=False
    ),
]
TacticsOption = Annotated[
    str,
    typer.Option(
        "--tactics",
        metavar="NAME",
        help="How those bots play: default, look-ahead or random.",
        show_default=False,
    ),
]
DiceOption = Annotated[
    str,
    typer.Option(
        "--dice",
        metavar="manual|auto",
        help="With manual, people roll real dice and type them in.",
        show_default=False,
    ),
]
Webhook = Annotated[
    str,
    typer.Option(metavar="URL", help="Post the players' log to this Discord webhook.", show_default=False),
]


def _controls(state: "State", auto: bool, bots: list[str], tactics: str, dice: str) -> dict[str, "Control"]:
    from roundkeeper.engine.words import look_up
    from roundkeeper.live.controls import EVERYONE, Control
    from roundkeeper.text.controls import DICE_KINDS, Scopes

    kind = DICE_KINDS[look_up(dice, DICE_KINDS, "kind of dice")] if dice else None
    scopes = [scope for names in bots for scope in Scopes(state.combatants()).read(names.split())]
    everyone = Control(tactics if auto or EVERYONE in scopes else None, kind)
    some = {scope: Control(tactics) for scope in scopes if scope != EVERYONE}
    return some if everyone == Control() else {EVERYONE: everyone} | some


def _sit_down(service: "Service", fight_id: str, as_json: bool, resumed: bool, linger: bool = False) -> None:
    from roundkeeper.cli.table.ink import DOT, QUIET, STRONG, ink, joined
    from roundkeeper.cli.table.printer import Printer
    from roundkeeper.cli.table.session import Session
    from roundkeeper.service.posts.courier import Courier

    printer, fight = Printer(as_json), service.read.fight(fight_id)
    about = ink(
        f"{fight.game.title}{DOT}fight {fight.id}" + f"{DOT}`help` lists the commands" * (not fight.finished),
        QUIET,
    )
    printer.show([joined([ink(fight.title, STRONG), about], DOT)])
    if resumed and not as_json:
        printer.skip_to(fight.log()[:-_RECAP_LINES])
    try:
        with Courier(service.database, printer.notices.append):
            Session(service, fight_id, printer).run(linger)
    finally:
        printer.tell_notices()


def play(
    encounter: EncounterArgument,
    auto: Auto = False,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The same seed and answers give the same fight.")
    ] = None,
    dice: DiceOption = "",
    bots: Bots = None,
    tactics: TacticsOption = "default",
    campaign: Annotated[
        str,
        typer.Option(
            metavar="NAME", help="Take the party from this campaign, and write it back.", show_default=False
        ),
    ] = "",
    characters: Annotated[
        list[str] | None,
        typer.Option(
            "--with",
            metavar="NAME",
            help="Only this one of the campaign's party; repeat for more.",
            show_default=False,
        ),
    ] = None,
    enemies: Annotated[
        list[str] | None,
        typer.Option(
            "--enemy", metavar="NAME", help="Add one of the campaign's own enemies.", show_default=False
        ),
    ] = None,
    webhook: Webhook = "",
    by_post: Annotated[
        bool, typer.Option("--by-post", help="Ask as little as can be, for play by post.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Run a fight in the terminal. Every answer is saved at once."""
    from roundkeeper.campaigns.casting import cast
    from roundkeeper.files import load_encounter
    from roundkeeper.service.posts.webhooks import SetWebhook, check_address
    from roundkeeper.service.service import THE_GM
    from roundkeeper.service.starting import Start

    if (characters or enemies) and not campaign:
        raise Malformed("--with and --enemy choose from a campaign, so they need --campaign.")
    if webhook:
        check_address(webhook)
    party = characters or (), enemies or ()
    with home() as service:
        is_known = bool(campaign) and service.read.has_campaign(campaign)
        loaded = (
            cast(service.read.campaign_named(campaign), encounter, *party)
            if is_known
            else load_encounter(encounter)
        )
        tell_warnings(loaded)
        controls = _controls(loaded.game.start(loaded.sheet), auto, bots or [], tactics, dice)
        start = Start(
            encounter if is_known else loaded, by_post, "", campaign, *party, seed=seed, controls=controls
        )
        fight_id = service.execute(THE_GM, start)
        if campaign and not is_known:  # It may be only a slip in the name.
            tell(f"{campaign} is a new campaign, which starts with this encounter's party.")
        if webhook:
            service.execute(THE_GM.at(fight_id), SetWebhook(webhook))
        _sit_down(service, fight_id, as_json, resumed=False)


def resume(
    fight: Annotated[
        str,
        typer.Argument(
            metavar="[FIGHT]", help="Its number; else the last one under way.", show_default=False
        ),
    ] = "",
    auto: Auto = False,
    dice: DiceOption = "",
    bots: Bots = None,
    tactics: TacticsOption = "default",
    webhook: Webhook = "",
    as_json: JsonFlag = False,
) -> None:
    """Go on with a saved fight, from where it stopped."""
    from roundkeeper.live.commands.answers import SetControl
    from roundkeeper.service.posts.webhooks import SetWebhook
    from roundkeeper.service.service import THE_GM

    with home() as service:
        number = fight or next((one.id for one in service.read.fights() if not one.finished), "")
        if not number:
            raise NotFound("No fight is under way. `roundkeeper fights` lists the finished ones.")
        opened = service.read.fight(number)
        tell_notice(opened.game)
        gm, controls = THE_GM.at(opened.id), _controls(opened.state(), auto, bots or [], tactics, dice)
        if webhook:  # Before bots play on, so that it hears what they do.
            service.execute(gm, SetWebhook(webhook))
        for scope, control in controls.items():
            service.execute(gm, SetControl(scope, control))
        _sit_down(service, opened.id, as_json, resumed=True, linger=opened.finished and not auto)
