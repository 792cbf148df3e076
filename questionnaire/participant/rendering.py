"""Participants' pages use Jinja2. Django's own templates took a third of each request."""

from typing import Any

from django.conf import settings
from django.http import HttpResponse
from django.urls import reverse
from django.utils.text import capfirst
from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup

FOLDER = settings.ASSETS / "templates" / "participant"

TEMPLATES = Environment(loader=FileSystemLoader(FOLDER), autoescape=True, auto_reload=False, trim_blocks=True)
TEMPLATES.filters["capfirst"] = capfirst
TEMPLATES.globals.update(
    static=settings.STATIC_URL,
    url=lambda name, *args: reverse(name, args=args),
    icons={path.stem: Markup(path.read_text()) for path in FOLDER.glob("icons/*.svg")},
)


def render(template: str, context: dict[str, Any]) -> HttpResponse:
    return HttpResponse(TEMPLATES.get_template(f"{template}.html").render(context))
