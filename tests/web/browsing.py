"""What browser tests share."""

LAPTOP = {"width": 1440, "height": 900}
PHONE = {"width": 390, "height": 844}
OTHER_HOST = "table.test"
"""Chromium maps this to loopback. Unlike loopback it is no secure context, like the room's Wi-Fi."""


def serious_violations(page):
    """What axe finds serious or critical, in words."""
    from axe_playwright_python.sync_playwright import Axe

    found = Axe().run(page).response["violations"]
    return [
        f"{one['id']}: {node['html'][:150]} {node.get('failureSummary', '')}"
        for one in found
        if one["impact"] in ("serious", "critical")
        for node in one["nodes"][:3]
    ]
