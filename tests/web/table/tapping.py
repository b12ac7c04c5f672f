"""Using a fight page as a person would."""

from time import monotonic

from playwright.sync_api import expect

from tests.web.browsing import LAPTOP, PHONE

expect.set_options(timeout=15_000)


def sit(open_page, server, fight, *holds, link=None, **options):
    """The GM's screen; or, given characters, their player's phone."""
    token = server.seat(fight, *holds) if holds else None
    address = server.link(f"/fights/{fight.id}", token)
    page = open_page(link(address) if link else address, PHONE if holds else LAPTOP, **options)
    assert page.get_attribute("body", "data-fight") == fight.id
    page.wait_for_selector("body[data-link=live]")
    return page


def question_on(page, question):
    panel = page.locator(f"#question-{question.id}")
    panel.wait_for(state="attached")
    if not panel.is_visible():
        page.click(f"[data-shows=question-{question.id}]")
    return panel


def tap_action(within, action):
    """On whichever shelf it is."""
    button = within.locator(f'.action[data-action="{action}"]')
    button.wait_for(state="attached")
    shelf = within.locator(f"""[data-shelf*='"{action}"']""")
    if shelf.count() and not button.is_visible():
        shelf.first.click()
    button.click()


def tap_out(page, question, reply):
    """Give a reply with the buttons, and the board where it takes a square."""
    panel = question_on(page, question)
    details = panel.locator(f'.details[data-for="{reply.action}"]')
    if not details.is_visible():
        tap_action(panel, reply.action)
    if not details.count():
        return
    amount = details.locator(f'[type=radio][value="{reply.amount}"]')
    if amount.count():
        amount.click()
    elif reply.amount and details.locator("[name=amount]").count():
        details.locator("[name=amount]").fill(str(reply.amount))
    if reply.square:
        page.click('#lit [data-square="{},{}"]'.format(*reply.square))
    else:
        details.locator(f'.option[data-target="{reply.target}"] .pick').click()


def next_change(page, fight):
    """Wait for the server to commit something, and give what a person last did."""
    deadline = monotonic() + 15
    while not fight.refresh():
        assert monotonic() < deadline, page.text_content("#toast")
        page.wait_for_timeout(15)
    return fight.moment


def card_of(fight, who):
    return next(card for card in fight.view().cards if card.id == who)


def track_of(fight, who, key):
    return next(track.value for track in card_of(fight, who).tracks if track.key == key)
