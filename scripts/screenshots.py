"""Makes the README's screenshots in docs/images/. It needs Chromium; pngquant makes them smaller."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread
from typing import Literal

from playwright.sync_api import Browser, sync_playwright

from roundkeeper import Database, Fight, load_encounter
from roundkeeper.live.prompts import OpenQuestion
from roundkeeper.service.seats import AddSeat, SeatTheGm
from roundkeeper.service.service import THE_GM, Service
from roundkeeper.web.server import Server, listen
from roundkeeper.web.settings import Settings

IMAGES = Path(__file__).parent.parent / "docs" / "images"
BROWSERS = (
    "chromium",
    "chromium-headless-shell",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
)
LAPTOP = (1440, 900)
PHONE = (390, 844)

# Each image: the example, the answers given first, the screen, the colours, and whether an attack is open.
SHOTS: dict[str, tuple[str, int, tuple[int, int], Literal["light", "dark"], bool]] = {
    "gm": ("pause-fair", 14, LAPTOP, "light", False),
    "phone": ("pause-fair", 14, PHONE, "light", True),
    "paper-story": ("paper-story-fair", 7, LAPTOP, "light", False),
    "action-points": ("action-points-fair", 14, LAPTOP, "dark", True),
}


@contextmanager
def serving(path: Path) -> Iterator[str]:
    listener, ready, database = listen(0, lan=False), Event(), Database(path)
    address = f"http://127.0.0.1:{listener.getsockname()[1]}"
    server = Server(database, Settings(), ready.set)
    thread = Thread(target=server.run, args=[[listener]], daemon=True)
    thread.start()
    ready.wait()
    try:
        yield address
    finally:
        server.should_exit = True
        thread.join()
        database.close()


def play_to_an_attack(fight: Fight, answers: int) -> OpenQuestion:
    """Take the suggestions, until a character is about to act and has a choice of enemies to attack."""
    sides = {card.id: card.side for card in fight.view().cards}
    while True:
        question = fight.questions()[0]
        attacks = [one for one in question.options if not one.refusal and one.kind != "Move"]
        targets = {one.target for one in attacks if sides.get(one.target) == "enemies"}
        has_spent = all(pool.value for pool in fight.view().pools if pool.style == "dice")
        if answers <= 0 and has_spent and sides.get(question.who) == "party" and len(targets) > 1:
            return question
        fight.answer(question.id)
        answers -= 1


def shoot(browser: Browser, address: str, database: Database, name: str) -> None:
    example, answers, (width, height), colours, is_attacking = SHOTS[name]
    fight = Fight.start(load_encounter(example), database, seed=3)
    question = play_to_an_attack(fight, answers)
    is_phone = (width, height) == PHONE
    service = Service(database)
    actor, command = (THE_GM.at(fight.id), AddSeat([question.who])) if is_phone else (THE_GM, SeatTheGm())
    seat = service.read.seat(actor, service.execute(actor, command))
    page = browser.new_page(
        viewport={"width": width, "height": height},
        device_scale_factor=1.5 if is_phone else 1,
        has_touch=is_phone,
        color_scheme=colours,
        reduced_motion="reduce",
    )
    page.goto(f"{address}/fights/{fight.id}?token={seat.token}")
    page.wait_for_selector("body[data-link=live] .action .odds:not(:empty)", state="attached")
    if is_attacking:
        page.locator(".action.hostile").first.dispatch_event("click")
        page.evaluate("document.activeElement.blur()")
    page.screenshot(path=IMAGES / f"{name}.png")
    page.close()
    if shutil.which("pngquant"):
        subprocess.run(["pngquant", "--force", "--ext=.png", "--strip", IMAGES / f"{name}.png"], check=True)


def main() -> None:
    chromium = next(filter(None, map(shutil.which, BROWSERS)), None)
    if chromium is None:
        sys.exit("Chromium is not on the PATH.")
    IMAGES.mkdir(exist_ok=True)
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        path = Path(folder) / "table.sqlite"
        database = Database(path)
        browser = playwright.chromium.launch(executable_path=chromium, args=["--no-proxy-server"])
        with serving(path) as address:
            for name in SHOTS:
                shoot(browser, address, database, name)
        database.close()


if __name__ == "__main__":
    main()
