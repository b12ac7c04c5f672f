"""`roundkeeper play` and `resume`: sit down at a fight."""

from typing import Annotated

from roundkeeper.campaigns.casting import cast
from roundkeeper.cli.arguments import EncounterArgument, JsonFlag, Words, argument, flag, option
from roundkeeper.cli.opening import home
from roundkeeper.cli.output import tell_notice, tell_warnings
from roundkeeper.cli.streams import tell
from roundkeeper.cli.table.ink import DOT, QUIET, STRONG, ink, joined
from roundkeeper.cli.table.printer import Printer
from roundkeeper.cli.table.session import Session
from roundkeeper.engine.errors import Malformed, NotFound
from roundkeeper.engine.mustering import mustered
from roundkeeper.engine.state import State
from roundkeeper.engine.words import look_up
from roundkeeper.files import load_encounter
from roundkeeper.live.actor import Actor, Role
from roundkeeper.live.commands.answers import SetControl
from roundkeeper.live.controls import EVERYONE, NO_BOT, Control
from roundkeeper.service.line_up import StartLinedUp
from roundkeeper.service.posts.courier import Courier
from roundkeeper.service.posts.webhooks import SetWebhook, check_address
from roundkeeper.service.sequels import GoOn
from roundkeeper.service.service import THE_GM, Service
from roundkeeper.service.starting import Start, secret_seed
from roundkeeper.text.controls import DICE_KINDS, Scopes

_RECAP_LINES = 8

Auto = Annotated[bool, flag("--auto", "Bots play everyone, and nothing is asked.")]
Bots = Annotated[Words, option("WHO", "Bots play these: enemies, party, or names between commas.")]
Tactics = Annotated[str, option("NAME", "How those bots play: default, look-ahead or random.", "--tactics")]
Dice = Annotated[str, option("manual|auto", "With manual, people roll real dice and type them in.", "--dice")]
Webhook = Annotated[str, option("URL", "Post the players' log to this Discord webhook.")]


def _controls(state: State, auto: bool, bots: list[str], tactics: str, dice: str) -> dict[str, Control]:
    kind = DICE_KINDS[look_up(dice, DICE_KINDS, "kind of dice")] if dice else None
    scopes = [scope for names in bots for scope in Scopes(state.combatants()).read(names.split())]
    everyone = Control(tactics if auto or EVERYONE in scopes else None, kind)
    some = {scope: Control(tactics) for scope in scopes if scope != EVERYONE}
    return some if everyone == Control() else {EVERYONE: everyone} | some


def _sit_down(service: Service, fight_id: str, as_json: bool, resumed: bool, linger: bool = False) -> None:
    printer, fight = Printer(as_json), service.read.fight(fight_id)
    asks = not fight.finished and NO_BOT in map(fight.controls.bot, fight.state().combatants())
    about = [fight.game.title, f"fight {fight.id}", "`help` lists the commands" if asks else ""]
    printer.show([joined([ink(fight.title, STRONG), *(ink(part, QUIET) for part in about)], DOT)])
    if resumed and not as_json:
        printer.shown = fight.log()[:-_RECAP_LINES]
    try:
        with Courier(service.database, printer.notices.append):
            Session(service, fight_id, printer).run(linger)
    finally:
        printer.tell_notices()


def play(
    encounter: EncounterArgument,
    auto: Auto = False,
    seed: Annotated[int | None, option("N", "The same seed and answers give the same fight.")] = None,
    dice: Dice = "",
    bots: Bots = None,
    tactics: Tactics = "default",
    campaign: Annotated[str, option("NAME", "Take the party from this campaign, and write it back.")] = "",
    characters: Annotated[
        Words, option("NAME", "Only this one of the campaign's party; repeat for more.", "--with")
    ] = None,
    enemies: Annotated[Words, option("NAME", "Add one of the campaign's own enemies.", "--enemy")] = None,
    webhook: Webhook = "",
    by_post: Annotated[bool, flag("--by-post", "Ask as little as can be, for play by post.")] = False,
    scene: Annotated[bool, flag("--scene", "Begin with no order of turns, until enemies appear.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Every answer is saved at once."""
    if (characters or enemies) and not campaign:
        raise Malformed("--with and --enemy choose from a campaign, so they need --campaign.")
    if webhook:
        check_address(webhook)
    party = characters or (), enemies or ()
    with home() as service:
        read = service.read
        known = read.campaign_named(campaign) if campaign and read.has_campaign(campaign) else None
        loaded = cast(known, encounter, *party) if known else load_encounter(encounter)
        tell_warnings(loaded)
        luck = secret_seed(seed)
        controls = _controls(loaded.game.start(mustered(loaded.sheet, luck)), auto, bots or [], tactics, dice)
        source = encounter if known else loaded
        start = Start(
            source, by_post or None, "", campaign, *party, scene=scene, seed=luck, controls=controls
        )
        fight_id = service.execute(THE_GM, start)
        if campaign and not known:  # It may be only a slip in the name.
            tell(f"{campaign} is a new campaign, which starts with this encounter's party.")
        if webhook:
            service.execute(THE_GM.at(fight_id), SetWebhook(webhook))
        _sit_down(service, fight_id, as_json, resumed=False)


def campaign_scene(
    name: Annotated[str, argument("NAME", "The campaign.")],
    title: Annotated[str, argument("[TITLE]")] = "A scene",
    dice: Dice = "",
    as_json: JsonFlag = False,
) -> None:
    """Play with no order of turns, and with no encounter: checks, healing and talk."""
    with home() as service:
        campaign = service.read.campaign_named(name)
        source = {"game": campaign.game.name, "title": title, "scene": True}
        controls = _controls(campaign.camp()[0].state, False, [], "", dice)
        fight_id = service.execute(THE_GM, Start(source, campaign=campaign.name, controls=controls))
        _sit_down(service, fight_id, as_json, resumed=False)


def campaign_next(
    name: Annotated[str, argument("NAME", "The campaign.")],
    auto: Auto = False,
    dice: Dice = "",
    as_json: JsonFlag = False,
) -> None:
    """Play the encounter that is first in the line-up."""
    with home() as service:
        campaign, luck = service.read.campaign_named(name), secret_seed(None)
        first = next(iter(campaign.roster.line_up), None)
        if first is None:
            raise Malformed(f"{campaign.name} has nothing lined up. `campaign line-up` adds to it.")
        if first.encounter is None:
            raise Malformed(
                f"{first.title} comes first. Do it with `campaign do NAME {first.activity}`, "
                "or skip it with `campaign line-up NAME --remove 1`."
            )
        loaded = cast(campaign, first.encounter)
        tell_warnings(loaded)
        controls = _controls(loaded.game.start(mustered(loaded.sheet, luck)), auto, [], "default", dice)
        start = StartLinedUp(first.id, seed=luck, controls=controls)
        fight_id = service.execute(Actor(Role.GM, campaign=campaign.id), start)
        _sit_down(service, fight_id, as_json, resumed=False)


def resume(
    fight: Annotated[str, argument("[FIGHT]", "Its number; else the last one under way.")] = "",
    auto: Auto = False,
    dice: Dice = "",
    bots: Bots = None,
    tactics: Tactics = "default",
    webhook: Webhook = "",
    go_on: Annotated[bool, flag("--go-on", "Start the scene that follows this finished fight.")] = False,
    as_json: JsonFlag = False,
) -> None:
    with home() as service:
        number = fight or next((one.id for one in service.read.fights() if one.finished == go_on), "")
        if go_on and number:
            number = service.execute(THE_GM.at(number), GoOn())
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
