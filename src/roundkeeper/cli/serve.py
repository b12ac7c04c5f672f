"""`roundkeeper serve`: the web table."""

import sys
from contextlib import suppress
from typing import Annotated

import typer

from roundkeeper.cli.opening import home


def serve(
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help="The port to listen on: 8420 unless given, and 0 for any."),
    ] = None,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on this network join.")] = False,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the GM's link.")] = False,
    public_url: Annotated[
        str, typer.Option(metavar="URL", help="Where a reverse proxy offers the table.", show_default=False)
    ] = "",
    new_link: Annotated[bool, typer.Option("--new-link", help="Revoke the GM's link first.")] = False,
) -> None:
    """Run the web table, and print the GM's link."""
    import webbrowser
    from threading import Thread

    from roundkeeper.service.seats import SeatTheGm
    from roundkeeper.service.service import THE_GM
    from roundkeeper.web.links import join_link
    from roundkeeper.web.server import Server, listen, tune_interpreter
    from roundkeeper.web.settings import Settings, tidy_public_url

    settings = Settings(lan=lan, public_url=tidy_public_url(public_url) if public_url else "")
    with home() as service, listen(port, lan) as listener:
        seat = service.read.seat("", service.execute(THE_GM, SeatTheGm(new_link)))
        port = listener.getsockname()[1]
        link = join_link(f"http://127.0.0.1:{port}", seat)

        def announce() -> None:
            print("Roundkeeper is running; Ctrl-C stops it. This link is the GM's alone:", file=sys.stderr)
            print(link, flush=True)
            print(_reach(lan, settings.public_url), file=sys.stderr)
            tune_interpreter()
            if not no_browser:
                Thread(target=webbrowser.open, args=[link], daemon=True).start()

        with suppress(KeyboardInterrupt):
            Server(service.database, settings, announce).run([listener])


def _reach(lan: bool, public_url: str) -> str:
    from roundkeeper.web.settings import lan_addresses

    if public_url:
        return f"Players' links lead to {public_url}."
    if not lan:
        return "Only this computer can reach it. For phones on the same Wi-Fi: roundkeeper serve --lan"
    addresses = lan_addresses()
    if not addresses:
        return "This computer is on no network, so phones cannot reach it yet."
    return f"Phones on this network reach it at {addresses[0]}. Their links and QR codes are in each fight."
