"""`roundkeeper serve`: the web table."""

import sys
import webbrowser
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from threading import Thread
from typing import Annotated

import typer

from roundkeeper.cli.arguments import flag, option
from roundkeeper.cli.discord import bot_runner
from roundkeeper.cli.opening import home
from roundkeeper.cli.streams import tell
from roundkeeper.service.seats import SeatTheGm
from roundkeeper.service.service import THE_GM
from roundkeeper.web.links import join_link
from roundkeeper.web.server import Server, listen, tune_interpreter
from roundkeeper.web.settings import Settings, lan_addresses, tidy_public_url


def serve(
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help="The port to listen on: 8420 unless given, and 0 for any."),
    ] = None,
    lan: Annotated[bool, flag("--lan", "Let phones on this network join.")] = False,
    no_browser: Annotated[bool, flag("--no-browser", "Only print the GM's link.")] = False,
    public_url: Annotated[str, option("URL", "Where a reverse proxy offers the table.")] = "",
    new_link: Annotated[bool, flag("--new-link", "Revoke the GM's link first.")] = False,
    discord: Annotated[bool, flag("--discord", "Run the Discord bot too.")] = False,
) -> None:
    settings = Settings(lan=lan, public_url=tidy_public_url(public_url) if public_url else "")
    with home() as service, listen(port, lan) as listener, ExitStack() as beside:
        if discord:
            base = _players_base(settings, listener.getsockname()[1])
            beside.enter_context(bot_runner(partial(join_link, base) if base else None).in_the_background())
        seat = service.read.seat(THE_GM, service.execute(THE_GM, SeatTheGm(new_link)))
        link = join_link(f"http://127.0.0.1:{listener.getsockname()[1]}", seat)

        def announce() -> None:
            _hand_over(
                join_link(settings.public_url, seat) if public_url else link,
                service.database.path if public_url else None,
            )
            tell(_reach(lan, settings.public_url))
            tune_interpreter()
            if not no_browser:
                Thread(target=webbrowser.open, args=[link], daemon=True).start()

        with suppress(KeyboardInterrupt):
            Server(service.database, settings, announce).run([listener])


def _players_base(settings: Settings, port: int) -> str:
    """Empty if no other device can reach the table."""
    addresses = lan_addresses() if settings.lan else []
    return settings.public_url or (f"http://{addresses[0]}:{port}" if addresses else "")


def _hand_over(link: str, beside: Path | None) -> None:
    """A hosted table's output is a service's log, which others can read, so its link goes in a file."""
    if beside is None or sys.stdout.isatty():
        tell("Roundkeeper is running; Ctrl-C stops it. This link is the GM's alone:")
        print(link, flush=True)
        return
    file = beside.with_name("gm-link.txt")
    file.unlink(missing_ok=True)
    file.touch(0o600)
    file.write_text(f"{link}\n", encoding="utf-8")
    tell(f"Roundkeeper is running. The GM's link is in {file}.")


def _reach(lan: bool, public_url: str) -> str:
    if public_url:
        return f"Players' links lead to {public_url}."
    if not lan:
        return "Only this computer can reach it. For phones on the same Wi-Fi: roundkeeper serve --lan"
    if not (addresses := lan_addresses()):
        return "This computer is on no network, so phones cannot reach it yet."
    return f"Phones on this network reach it at {addresses[0]}. Their links and QR codes are in each fight."
