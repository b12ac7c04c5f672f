"""`roundkeeper post`: a fight whose players are away."""

from dataclasses import asdict
from time import time
from typing import TYPE_CHECKING, Annotated

import typer

from roundkeeper.cli.arguments import FightArgument, JsonFlag
from roundkeeper.cli.opening import home
from roundkeeper.cli.output import print_json, say, tell
from roundkeeper.cli.streams import ask

if TYPE_CHECKING:
    from roundkeeper.live.actor import Command
    from roundkeeper.service.service import Service
    from roundkeeper.text.scene import Scene

app = typer.Typer(no_args_is_help=True, help="Play by post, with queued turns, deadlines and Discord.")

Who = Annotated[str, typer.Argument(metavar="WHO", help="A combatant's name.", show_default=False)]


def _scene(service: "Service", fight_id: str) -> "Scene":
    from roundkeeper.engine.views import GM
    from roundkeeper.text.scene import Scene

    return Scene(service.read.fight(fight_id), GM)


def _say_status(service: "Service", fight_id: str) -> None:
    from roundkeeper.service.posts.status import post_status
    from roundkeeper.text.posts.status import status_lines

    fight = service.read.fight(fight_id)
    over = ["The fight is over."] if fight.finished else []
    say("\n".join([*over, *status_lines(post_status(service.database, fight), time())]))


def _do(service: "Service", fight_id: str, command: "Command[str]", report: bool = False) -> None:
    """With `report`, say what came of it and how the fight now stands."""
    from roundkeeper.service.posts.courier import finish_sending
    from roundkeeper.service.service import THE_GM

    told = len(service.read.fight(fight_id).log())
    service.execute(THE_GM.at(fight_id), command)
    service.play_out(fight_id)
    if report:
        for line in service.read.fight(fight_id).log()[told:]:
            say(line.text)
        _say_status(service, fight_id)
    finish_sending(service.database, tell)


@app.command()
def text(
    fight_id: FightArgument,
    style: Annotated[str, typer.Option("--style", help="markdown (Discord), bbcode or plain.")] = "markdown",
    rounds: Annotated[int, typer.Option("--rounds", help="How many rounds of the log; 0 for all.")] = 1,
) -> None:
    """Print the round so far and the present state, as players may see them."""
    from roundkeeper.text.posts.summary import summary

    with home(to_read=True) as service:
        say(summary(service.read.fight(fight_id), style, rounds))


@app.command()
def status(fight_id: FightArgument, as_json: JsonFlag = False) -> None:
    """Say who is awaited and since when, and how the queued turns, the deadline and the webhook stand."""
    from roundkeeper.service.posts.status import post_status

    with home(to_read=True) as service:
        if as_json:
            print_json(asdict(post_status(service.database, service.read.fight(fight_id))))
        else:
            _say_status(service, fight_id)


@app.command()
def on(fight_id: FightArgument) -> None:
    """Play a fight by post: standing orders answer initiative, recovery, defence and the like."""
    from roundkeeper.live.commands.pace import SetPace

    with home() as service:
        _do(service, fight_id, SetPace(by_post=True), report=True)


@app.command()
def off(fight_id: FightArgument) -> None:
    """Go back to playing at the table, with no deadline."""
    from roundkeeper.live.commands.pace import SetPace

    with home() as service:
        _do(service, fight_id, SetPace(by_post=False))


@app.command()
def deadline(
    fight_id: FightArgument,
    length: Annotated[list[str], typer.Argument(metavar="LENGTH", help="Such as 36h, 2 days or off.")],
) -> None:
    """Hand a question that stays open this long to the standing order or a bot."""
    from roundkeeper.live.commands.pace import SetPace
    from roundkeeper.text.posts.durations import read_duration

    with home() as service:
        _do(service, fight_id, SetPace(deadline=read_duration(" ".join(length))), report=True)


@app.command()
def queue(
    fight_id: FightArgument,
    who: Who,
    moves: Annotated[
        str, typer.Argument(metavar="[MOVES]", help="As typed in a fight, with semicolons. None cancels.")
    ] = "",
    fallback: Annotated[str, typer.Option("--fallback", help="Moves to make once one is illegal.")] = "",
    bot: Annotated[bool, typer.Option("--bot", help="A bot answers whatever else that turn asks.")] = False,
) -> None:
    """Leave a combatant's next turn to be played when it comes."""
    from roundkeeper.live.commands.pace import QueueTurn
    from roundkeeper.live.preview import next_turn_options
    from roundkeeper.text.queued import read_moves

    with home() as service:
        scene = _scene(service, fight_id)
        who = scene.people.one(who.split())
        options = next_turn_options(scene.fight, who)
        first, second = (read_moves(scene, who, options, typed) for typed in (moves, fallback))
        _do(service, fight_id, QueueTurn(who, first, second, "bot" if bot else "ask"), report=True)


@app.command()
def since(fight_id: FightArgument, who: Who) -> None:
    """Print what a player has missed since they last looked, and count it as read."""
    from roundkeeper.engine.views import SPECTATOR
    from roundkeeper.live.actor import Actor, Role
    from roundkeeper.service.posts.news import Visit

    with home() as service:
        scene = _scene(service, fight_id)
        missed = service.execute(
            Actor(Role.PLAYER, fight_id, holds=(scene.people.one(who.split()),)), Visit()
        )
    lines = scene.fight.log(SPECTATOR) if missed.left is None else missed.lines
    if missed.undone:
        say("Some of what they had read has been taken back.")
    say("\n".join(line.text for line in lines) or "Nothing has happened since.")


@app.command()
def webhook(
    fight_id: FightArgument,
    address: Annotated[
        str, typer.Argument(metavar="URL", help="`off` forgets it; `-` reads it from standard input.")
    ],
) -> None:
    """Post the public log, and who is awaited, to a Discord webhook."""
    from roundkeeper.service.posts.webhooks import RemoveWebhook, SetWebhook

    address = (ask("URL:") or "") if address == "-" else address
    with home() as service:
        _do(service, fight_id, RemoveWebhook() if address.lower() == "off" else SetWebhook(address))


@app.command()
def ping(
    fight_id: FightArgument,
    who: Annotated[str, typer.Argument(metavar="WHO", help="A combatant's name, or @gm.")],
    user: Annotated[
        str, typer.Argument(metavar="[USER_ID]", help="Discord's long number; none stops it.")
    ] = "",
) -> None:
    """Say whom the webhook pings when a combatant is awaited."""
    from roundkeeper.live.actor import Actor, Role
    from roundkeeper.live.controls import THE_GM
    from roundkeeper.service.posts.webhooks import SetPing

    with home() as service:
        who = THE_GM if who.lower() == THE_GM else _scene(service, fight_id).people.one(who.split())
        service.execute(Actor(Role.GM, fight_id), SetPing(who, user))


@app.command()
def send() -> None:
    """Settle overdue deadlines and send waiting posts, as the server does by itself. It suits a timer."""
    from roundkeeper.service.deadlines import settle_deadlines
    from roundkeeper.service.posts.courier import retry_sending

    with home() as service:
        for fight_id in settle_deadlines(service, tell):
            service.play_out(fight_id)
            say(f"Fight {fight_id} had an overdue question, and has moved on.")
        if retry_sending(service.database, tell):
            raise typer.Exit(1)
