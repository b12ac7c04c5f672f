"""The Jinja environment. Everything is escaped, and a name that a template was not given is a fault."""

from time import time
from typing import Any
from urllib.parse import urlencode

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse

from roundkeeper.engine.words import counted
from roundkeeper.live.actor import Role
from roundkeeper.web.drafts import members, roll, title_of
from roundkeeper.web.encoding import to_json
from roundkeeper.web.examples import shown_examples

templates = Environment(
    loader=PackageLoader("roundkeeper.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.policies["json.dumps_function"] = to_json


def ago(moment: float) -> str:
    """`3 hours ago`, which needs no time zone."""
    seconds = time() - moment
    for unit, length in (("day", 86_400), ("hour", 3600), ("minute", 60)):
        if seconds >= length:
            return f"{counted(int(seconds // length), unit)} ago"
    return "just now"


def prose(text: str) -> Markup:
    """A game's own sentence, with what is between backticks set as code."""
    parts = enumerate(text.split("`"))
    return Markup().join(Markup("<code>{}</code>").format(part) if odd % 2 else part for odd, part in parts)


templates.filters |= {"ago": ago, "counted": counted, "prose": prose}
templates.filters |= {"members": members, "roll": roll, "title_of": title_of, "examples": shown_examples}


def page(request: Request, template: str, /, status: int = 200, **context: Any) -> HTMLResponse:
    return HTMLResponse(fragment(request, template, **context), status)


def fragment(request: Request, template: str, /, **context: Any) -> Markup:
    """The template is also given `is_gm`, and `link(path, **query)`, which adds the visitor's token."""
    seat = request.scope.get("seat")

    def link(path: str, **query: object) -> str:
        query |= {"token": seat.token} if seat else {}
        return f"{path}?{urlencode(query)}" if query else path

    context |= {"link": link, "is_gm": bool(seat and seat.role is Role.GM)}
    return Markup(templates.get_template(template).render(context))
