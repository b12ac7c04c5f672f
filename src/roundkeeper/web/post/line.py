"""The line above a fight's log that says who is awaited by post, or where the party's sheets have gone."""

from markupsafe import Markup

from roundkeeper.engine.views import Viewer
from roundkeeper.engine.words import listed
from roundkeeper.live.campaigns.write_back import campaign_of
from roundkeeper.live.fight import Fight
from roundkeeper.web.templating import render

_NOTHING = Markup('<div id="post-line" hidden></div>')


def post_line(fight: Fight, viewer: Viewer) -> dict[str, Markup]:
    by_post = fight.header.by_post
    campaign = campaign_of(fight) if viewer.gm and fight.finished else None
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
        queued=[who for who in viewer.holds if _has_queued(fight, who)],
        may_queue=bool(viewer.holds)
        and not fight.outcome
        and not any(one.who in viewer.holds for one in awaited),
    )
    return {"post-line": Markup(html)}


def _has_queued(fight: Fight, who: str) -> bool:
    is_here = any(one.id == who and not one.removed for one in fight.state().combatants())
    status = fight.queued_turn(who) if is_here else None
    return status is not None and status.stage != "played"
