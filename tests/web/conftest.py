import shutil
from itertools import count

import pytest

from tests.web.browsing import LAPTOP, OTHER_HOST
from tests.web.serving import LiveServer


@pytest.fixture
def serve(tmp_path):
    """Starts a server with a database of its own, given any `Settings`. `public_url` may hold `{port}`."""
    servers, numbers = [], count()

    def start(**settings):
        servers.append(LiveServer(tmp_path / f"table-{next(numbers)}.sqlite", **settings))
        return servers[-1]

    yield start
    for one in servers:
        one.close()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server for all the tests that neither stop it nor mind other tests' fights."""
    shared = LiveServer(tmp_path_factory.mktemp("web") / "table.sqlite")
    yield shared
    shared.close()


@pytest.fixture(scope="module")
def browser():
    """For one module at a time: while Playwright runs, no other test can call `asyncio.run`."""
    names = (
        "chromium-headless-shell",
        "chromium",
        "chromium-browser",
        "google-chrome",
        "google-chrome-stable",
    )
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("Chromium is not on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        rules = f"--host-resolver-rules=MAP {OTHER_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        chromium = playwright.chromium.launch(executable_path=path, args=[rules, "--no-proxy-server"])
        yield chromium
        chromium.close()


@pytest.fixture
def open_page(browser):
    """Opens an address in a context of its own. A script error or a breach of the CSP fails the test."""
    contexts, faults = [], []

    def visit(url, viewport=LAPTOP, **options):
        contexts.append(browser.new_context(viewport=viewport, **{"reduced_motion": "reduce"} | options))
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.goto(url)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not faults
