"""Sections as HTML, with no inline style or script."""

from collections.abc import Callable, Sequence
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from analysis.output.document import About, Section
from analysis.output.markup import plain, spans

STYLESHEET = Path(__file__).with_name("report.css")

_SPANS = {
    "plain": Markup("{}"),
    "italic": Markup("<i>{}</i>"),
    "bold": Markup("<strong>{}</strong>"),
    "subscript": Markup("<sub>{}</sub>"),
    "hanging": Markup('<span class="hanging">{}</span>'),
    # An SVG attribute gives the colour, because a content security policy forbids style="…".
    "swatch": Markup(
        '<svg class="swatch" width="10" height="10" aria-hidden="true">'
        '<circle cx="5" cy="5" r="5" fill="{}"/></svg>'
    ),
}


def section_html(section: Section, chart_url: Callable[[str, str], str]) -> str:
    """A fragment that starts at its <h2>. `chart_url` takes a chart's name, and "svg" or "pdf"."""
    return _TEMPLATES.get_template("section.html").render(section=section, chart_url=chart_url, alone=True)


def page_html(sections: Sequence[Section], about: About, chart_url: Callable[[str, str], str]) -> str:
    """The whole report with its stylesheet."""
    stylesheet = Markup(STYLESHEET.read_text(encoding="utf-8"))
    return _TEMPLATES.get_template("page.html").render(
        sections=sections, about=about, chart_url=chart_url, stylesheet=stylesheet, alone=False
    )


def _rich(text: str) -> Markup:
    return Markup().join(_SPANS[kind].format(run) for kind, run in spans(text))


_TEMPLATES = Environment(
    loader=PackageLoader("analysis.output"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters.update(rich=_rich, plain=plain, kind=lambda block: type(block).__name__)
