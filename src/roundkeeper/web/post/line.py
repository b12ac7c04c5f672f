"""The line above a fight's log that says who is awaited by post, or where the party's sheets have gone."""

from markupsafe import Markup

from roundkeeper.engine.views import Viewer
from roundkeeper.engine.words import listed
from roundkeeper.live.snapshot import Snapshot
from roundkeeper.service.library import Library
from roundkeeper.web.templating import render

_NOTHING = Markup('<div id="post-line" hidden></div>')


def post_line(read: Library, fight: Snapshot, viewer: Viewer) -> dict[str, Markup]:
    by_post = fight.header.by_post
    campaign = read.campaign_of(fight.id) if viewer.gm and fight.finished else None
    if not (by_post and (viewer.gm or viewer.holds)) and campaign is None:
        return {"post-line": _NOTHING}
    awaited = fight.awaited(viewer)
    html = render(
        "post/line.html",
        by_post=by_post,
        campaign=campaign,
        names=listed(dict.fromkeys("you" if one.who in viewer.holds else one.name for one in awaited)),
        since=min((one.since for one in awaited), default=None),
        due=min((one.due for one in awaited if one.due is not None), default=None),
        queued=[
            who for who in viewer.holds if (status := fight.queued_turn(who)) and status.stage != "played"
        ],
        may_queue=bool(viewer.holds)
        and not fight.outcome
        and not any(one.who in viewer.holds for one in awaited),
    )
    return {"post-line": Markup(html)}
