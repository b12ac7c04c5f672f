"""`roundkeeper play` and `resume`: sit down at a fight."""

from typing import TYPE_CHECKING, Annotated

import typer

from roundkeeper.cli.arguments import EncounterArgument, JsonFlag
from roundkeeper.cli.output import tell, tell_notice, tell_warnings
from roundkeeper.engine.errors import Malformed, NotFound

if TYPE_CHECKING:
    from roundkeeper.engine.state import State
    from roundkeeper.live.controls import Control
    from roundkeeper.live.fight import Fight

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
    from roundkeeper.cli.parsing.controls import DICE_KINDS, read_scopes
    from roundkeeper.engine.words import look_up
    from roundkeeper.live.controls import EVERYONE, Control

    kind = DICE_KINDS[look_up(dice, DICE_KINDS, "kind of dice")] if dice else None
    scopes = [scope for names in bots for scope in read_scopes(state.combatants(), names)]
    everyone = Control(tactics if auto or EVERYONE in scopes else None, kind)
    some = {scope: Control(tactics) for scope in scopes if scope != EVERYONE}
    return some if everyone == Control() else {EVERYONE: everyone} | some


def _sit_down(fight: "Fight", as_json: bool, resumed: bool, linger: bool = False) -> None:
    from roundkeeper.cli.table.ink import DOT, QUIET, STRONG, ink, joined
    from roundkeeper.cli.table.printer import Printer
    from roundkeeper.cli.table.session import Session
    from roundkeeper.live.post.courier import Courier

    printer = Printer(as_json)
    about = ink(
        f"{fight.game.title}{DOT}fight {fight.id}" + f"{DOT}`help` lists the commands" * (not fight.finished),
        QUIET,
    )
    printer.show([joined([ink(fight.title, STRONG), about], DOT)])
    if resumed and not as_json:
        printer.skip_to(fight.log()[:-_RECAP_LINES])
    try:
        with Courier(fight.database, printer.notices.append):
            Session(fight, printer).run(linger)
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
    from roundkeeper.files import load_encounter
    from roundkeeper.live.campaigns.fights import campaign_encounter, start_campaign_fight
    from roundkeeper.live.fight import Fight
    from roundkeeper.live.post.webhooks import check_address, set_webhook
    from roundkeeper.store.campaigns import campaign_named
    from roundkeeper.store.database import Database

    if (characters or enemies) and not campaign:
        raise Malformed("--with and --enemy choose from a campaign, so they need --campaign.")
    if webhook:
        check_address(webhook)
    with Database.at_home() as database:
        is_known = bool(campaign) and campaign_named(database, campaign) is not None
        if is_known:
            loaded = campaign_encounter(database, campaign, encounter, characters, enemies or ())
        else:
            loaded = load_encounter(encounter)
        tell_warnings(loaded)
        controls = _controls(loaded.game.start(loaded.sheet), auto, bots or [], tactics, dice)
        if campaign:
            fight = start_campaign_fight(
                database,
                campaign,
                encounter,
                characters,
                enemies or (),
                seed=seed,
                controls=controls,
                by_post=by_post,
            )
        else:
            fight = Fight.start(loaded, database, seed=seed, controls=controls, by_post=by_post)
        if campaign and not is_known:  # It may be only a slip in the name.
            tell(f"{campaign} is a new campaign, which starts with this encounter's party.")
        if webhook:
            set_webhook(fight, webhook)
        _sit_down(fight, as_json, resumed=False)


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
    from roundkeeper.live.fight import Fight
    from roundkeeper.live.post.webhooks import set_webhook
    from roundkeeper.store.database import Database
    from roundkeeper.store.fights import list_fights

    with Database.at_home() as database:
        number = fight or next((one.id for one in list_fights(database) if not one.finished), "")
        if not number:
            raise NotFound("No fight is under way. `roundkeeper fights` lists the finished ones.")
        opened = Fight(database, number)
        tell_notice(opened.game)
        linger = opened.finished and not auto
        controls = _controls(opened.state(), auto, bots or [], tactics, dice)
        if webhook:  # Before bots play on, so that it hears what they do.
            set_webhook(opened, webhook)
        for scope, control in controls.items():
            opened.control(scope, control)
        _sit_down(opened, as_json, resumed=True, linger=linger)
