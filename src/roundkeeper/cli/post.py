"""`roundkeeper post`: a fight whose players are away."""

from collections.abc import Sequence
from dataclasses import asdict
from time import time
from typing import Annotated

import typer

from roundkeeper.cli.arguments import FightArgument, JsonFlag, argument, flag
from roundkeeper.cli.opening import home
from roundkeeper.cli.output import print_json, say
from roundkeeper.cli.streams import ask, tell
from roundkeeper.engine.views import GM, SPECTATOR
from roundkeeper.live import controls
from roundkeeper.live.actor import Actor, Command, Role
from roundkeeper.live.commands.pace import SetPace
from roundkeeper.service.deadlines import settle_deadlines
from roundkeeper.service.posts.courier import finish_sending, retry_sending
from roundkeeper.service.posts.news import MarkCopied, Visit, already_copied
from roundkeeper.service.posts.status import post_status
from roundkeeper.service.posts.webhooks import RemoveWebhook, SetPing, SetWebhook
from roundkeeper.service.service import THE_GM, Service
from roundkeeper.text.posts.durations import read_duration
from roundkeeper.text.posts.status import status_lines
from roundkeeper.text.posts.summary import summary, summary_lines
from roundkeeper.text.queued import read_turn, turn_lines
from roundkeeper.text.scene import Scene

app = typer.Typer(no_args_is_help=True, help="")

Who = Annotated[str, argument("WHO", "A combatant's name.")]


def _who(service: Service, fight_id: str, name: str) -> str:
    return Scene(service.read.fight(fight_id), GM).people.one(name.split())


def _say_status(service: Service, fight_id: str) -> None:
    fight = service.read.fight(fight_id)
    over = ["The fight is over."] if fight.finished else []
    say("\n".join([*over, *status_lines(post_status(service.database, fight), time())]))


def _do(fight_id: str, command: Command[str], report: bool = True, told: Sequence[str] = ()) -> None:
    """With `report`, say what is `told` of it, what came of it and how the fight now stands."""
    with home() as service:
        before = len(service.read.fight(fight_id).log())
        service.execute(THE_GM.at(fight_id), command)
        service.play_out(fight_id)
        if report:
            for line in [*told, *(one.text for one in service.read.fight(fight_id).log()[before:])]:
                say(line)
            _say_status(service, fight_id)
        finish_sending(service.database, tell)


@app.command()
def text(
    fight_id: FightArgument,
    style: Annotated[str, typer.Option(help="markdown (Discord), bbcode or plain.")] = "markdown",
    rounds: Annotated[int | None, typer.Option(help="So many rounds of the log instead; 0 for all.")] = None,
) -> None:
    """Print what has happened since it was last printed and the present state, as players may see them."""
    with home(to_read=rounds is not None) as service:
        fight, gm = service.read.fight(fight_id), THE_GM.at(fight_id)
        if rounds is not None:
            say(summary(fight, style, rounds))
            return
        say("\n".join(summary_lines(fight, style, after=already_copied(service.database, fight, gm))))
        service.execute(gm, MarkCopied(len(fight.log(SPECTATOR))))


@app.command()
def status(fight_id: FightArgument, as_json: JsonFlag = False) -> None:
    """Say who is awaited and since when, and how the queued turns, the deadline and the webhook stand."""
    with home(to_read=True) as service:
        if as_json:
            print_json(asdict(post_status(service.database, service.read.fight(fight_id))))
        else:
            _say_status(service, fight_id)


@app.command()
def on(fight_id: FightArgument) -> None:
    """Play a fight by post: standing orders answer initiative, recovery, defence and the like."""
    _do(fight_id, SetPace(by_post=True))


@app.command()
def off(fight_id: FightArgument) -> None:
    """Go back to playing at the table, with no deadline."""
    _do(fight_id, SetPace(by_post=False), report=False)


@app.command()
def deadline(
    fight_id: FightArgument, length: Annotated[list[str], argument("LENGTH", "Such as 36h, 2 days or off.")]
) -> None:
    """Hand a question that stays open this long to the standing order or a bot."""
    _do(fight_id, SetPace(deadline=read_duration(" ".join(length))))


@app.command()
def queue(
    fight_id: FightArgument,
    who: Who,
    moves: Annotated[str, argument("[MOVES]", "As typed in a fight, with semicolons. None cancels.")] = "",
    fallback: Annotated[str, typer.Option(help="Moves to make once one is illegal.")] = "",
    bot: Annotated[bool, flag("--bot", "A bot answers whatever else that turn asks.")] = False,
) -> None:
    """Leave a combatant's next turn to be played when it comes."""
    with home() as service:
        scene = Scene(service.read.fight(fight_id), GM)
        turn = read_turn(scene, who, moves, fallback, bot)
        told = list(turn_lines(scene, turn))
    _do(fight_id, turn, told=told)


@app.command()
def since(fight_id: FightArgument, who: Who) -> None:
    """Print what a player has missed since they last looked, and count it as read."""
    with home() as service:
        player = Actor(Role.PLAYER, fight_id, holds=(_who(service, fight_id, who),))
        missed = service.execute(player, Visit())
        lines = service.read.fight(fight_id).log(SPECTATOR) if missed.left is None else missed.lines
    if missed.undone:
        say("Some of what they had read has been taken back.")
    say("\n".join(line.text for line in lines) or "Nothing has happened since.")


@app.command()
def webhook(
    fight_id: FightArgument,
    address: Annotated[str, argument("URL", "`off` forgets it; `-` reads it from standard input.")],
) -> None:
    """Post the public log, and who is awaited, to a Discord webhook."""
    address = (ask("URL:") or "") if address == "-" else address
    _do(fight_id, RemoveWebhook() if address.lower() == "off" else SetWebhook(address), report=False)


@app.command()
def ping(
    fight_id: FightArgument,
    who: Annotated[str, argument("WHO", "A combatant's name, or @gm.")],
    user: Annotated[str, argument("[USER_ID]", "Discord's long number; none stops it.")] = "",
) -> None:
    """Say whom the webhook pings when a combatant is awaited."""
    with home() as service:
        who = controls.THE_GM if who.lower() == controls.THE_GM else _who(service, fight_id, who)
        service.execute(THE_GM.at(fight_id), SetPing(who, user))


@app.command()
def send() -> None:
    """Settle overdue deadlines and send waiting posts, as the server does by itself. It suits a timer."""
    with home() as service:
        for fight_id in settle_deadlines(service, tell):
            service.play_out(fight_id)
            say(f"Fight {fight_id} had an overdue question, and has moved on.")
        if retry_sending(service.database, tell):
            raise typer.Exit(1)
