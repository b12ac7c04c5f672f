"""The Jinja environment. Everything is escaped, and a name that a template was not given is a fault."""

from typing import Any
from urllib.parse import urlencode

from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.requests import Request
from starlette.responses import HTMLResponse

from roundkeeper.engine.words import counted
from roundkeeper.web.encoding import to_json

templates = Environment(
    loader=PackageLoader("roundkeeper.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.policies["json.dumps_function"] = to_json
templates.filters["counted"] = counted


def render(template: str, /, **context: Any) -> str:
    return templates.get_template(template).render(context)


def page(request: Request, template: str, /, status: int = 200, **context: Any) -> HTMLResponse:
    """A whole page. It is also given `is_gm`, and `link(path, **query)`, which adds the visitor's token."""
    seat = request.scope.get("seat")

    def link(path: str, **query: object) -> str:
        query |= {"token": seat.token} if seat else {}
        return f"{path}?{urlencode(query)}" if query else path

    is_gm = bool(seat and not seat.fight)
    context = {"root": "", "link": link, "is_gm": is_gm, "home_url": link("/") if is_gm else ""} | context
    return HTMLResponse(render(template, **context), status)
