"""`roundkeeper post`: a fight whose players are away."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from time import time
from typing import TYPE_CHECKING, Annotated

import typer

from roundkeeper.cli.arguments import FightArgument, JsonFlag
from roundkeeper.cli.output import print_json, say, tell
from roundkeeper.cli.streams import ask
from roundkeeper.engine.words import counted

if TYPE_CHECKING:
    from roundkeeper.live.fight import Fight

app = typer.Typer(no_args_is_help=True, help="Play by post, with queued turns, deadlines and Discord.")

Who = Annotated[str, typer.Argument(metavar="WHO", help="A combatant's name.", show_default=False)]


@contextmanager
def _opened(fight_id: str, sending: bool = True) -> Iterator["Fight"]:
    from roundkeeper.live.fight import Fight
    from roundkeeper.live.post.courier import finish_sending
    from roundkeeper.store.database import Database

    with Database.at_home() as database:
        yield Fight(database, fight_id)
        if sending:
            finish_sending(database, tell)


@app.command()
def text(
    fight_id: FightArgument,
    style: Annotated[str, typer.Option("--style", help="markdown (Discord), bbcode or plain.")] = "markdown",
    rounds: Annotated[int, typer.Option("--rounds", help="How many rounds of the log; 0 for all.")] = 1,
) -> None:
    """Print the round so far and the present state, as players may see them."""
    from roundkeeper.live.post.summary import summary

    with _opened(fight_id, sending=False) as fight:
        say(summary(fight, style, rounds))


@app.command()
def status(fight_id: FightArgument, as_json: JsonFlag = False) -> None:
    """Say who is awaited and since when, and how the queued turns, the deadline and the webhook stand."""
    from roundkeeper.live.post.status import post_status

    with _opened(fight_id, sending=False) as fight:
        print_json(asdict(post_status(fight))) if as_json else say("\n".join(_status_lines(fight)))


def _status_lines(fight: "Fight") -> Iterator[str]:
    from roundkeeper.live.post.deadlines import duration_words
    from roundkeeper.live.post.status import post_status

    state = post_status(fight)
    for one in state.awaited:
        left = (one.due or 0) - time()
        due = "" if one.due is None else f"; {duration_words(left)} left" if left > 0 else "; overdue"
        yield f"Waiting for {one.name} ({duration_words(time() - one.since)} so far{due})."
    if fight.finished:
        yield "The fight is over."
    yield f"Play by post is {'on' if state.by_post else 'off'}."
    if state.deadline:
        yield f"The deadline is {duration_words(state.deadline)}{', held by an undo' if state.held else ''}."
    for player in state.players:
        if player.turn is not None and (player.turn.stage != "played" or player.turn.trouble):
            yield f"{player.name}'s queued turn is {player.turn.stage}. {player.turn.trouble}".strip()
    if state.webhook is not None:
        hook = state.webhook
        posts = f"{counted(hook.waiting, 'post')} waiting and {hook.refused} set aside"
        yield f"The webhook is {'on' if hook.on else 'off'}, with {posts}. {hook.notice}".strip()


@app.command()
def on(fight_id: FightArgument) -> None:
    """Play a fight by post: standing orders answer initiative, recovery, defence and the like."""
    with _opened(fight_id) as fight:
        fight.play_by_post()
        say("\n".join(_status_lines(fight)))


@app.command()
def off(fight_id: FightArgument) -> None:
    """Go back to playing at the table, with no deadline."""
    with _opened(fight_id) as fight:
        fight.play_by_post(False)


@app.command()
def deadline(
    fight_id: FightArgument,
    length: Annotated[list[str], typer.Argument(metavar="LENGTH", help="Such as 36h, 2 days or off.")],
) -> None:
    """Hand a question that stays open this long to the standing order or a bot."""
    from roundkeeper.live.post.deadlines import read_duration

    with _opened(fight_id) as fight:
        fight.set_deadline(read_duration(" ".join(length)))
        say("\n".join(_status_lines(fight)))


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
    from roundkeeper.cli.parsing.queued import read_moves
    from roundkeeper.cli.parsing.scene import Scene
    from roundkeeper.live.records import QueuedTurn

    with _opened(fight_id) as fight:
        who = Scene(fight).people.one(who.split())
        told = len(fight.log())
        turn = QueuedTurn(
            read_moves(fight, who, moves), read_moves(fight, who, fallback), "bot" if bot else "ask"
        )
        fight.queue_turn(who, turn)
        say("\n".join([*(line.text for line in fight.log()[told:]), *_status_lines(fight)]))


@app.command()
def since(fight_id: FightArgument, who: Who) -> None:
    """Print what a player has missed since they last looked, and count it as read."""
    from roundkeeper.cli.parsing.scene import Scene
    from roundkeeper.engine.views import SPECTATOR, Viewer
    from roundkeeper.live.post.news import visit

    with _opened(fight_id, sending=False) as fight:
        missed = visit(fight, Viewer(holds=(Scene(fight).people.one(who.split()),)))
        lines = fight.log(SPECTATOR) if missed.left is None else missed.lines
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
    from roundkeeper.live.post.webhooks import remove_webhook, set_webhook

    with _opened(fight_id) as fight:
        if address.lower() == "off":
            remove_webhook(fight)
        else:
            set_webhook(fight, (ask("URL:") or "") if address == "-" else address)


@app.command()
def ping(
    fight_id: FightArgument,
    who: Annotated[str, typer.Argument(metavar="WHO", help="A combatant's name, or @gm.")],
    user: Annotated[
        str, typer.Argument(metavar="[USER_ID]", help="Discord's long number; none stops it.")
    ] = "",
) -> None:
    """Say whom the webhook pings when a combatant is awaited."""
    from roundkeeper.cli.parsing.scene import Scene
    from roundkeeper.live.controls import THE_GM
    from roundkeeper.live.post.webhooks import set_discord_user

    with _opened(fight_id, sending=False) as fight:
        set_discord_user(
            fight, THE_GM if who.lower() == THE_GM else Scene(fight).people.one(who.split()), user
        )


@app.command()
def send() -> None:
    """Settle overdue deadlines and send waiting posts, as the server does by itself. It suits a timer."""
    from roundkeeper.live.post.courier import finish_sending
    from roundkeeper.live.post.deadlines import settle_deadlines
    from roundkeeper.store.database import Database
    from roundkeeper.store.posts import retry_now

    with Database.at_home() as database:
        for fight_id in settle_deadlines(database, tell):
            say(f"Fight {fight_id} had an overdue question, and has moved on.")
        retry_now(database)
        if finish_sending(database, tell):
            raise typer.Exit(1)
