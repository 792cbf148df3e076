"""The files that a report can be saved as."""

import base64

import msgspec

from analysis.output.charts.catalogue import chart, chart_names
from analysis.output.document import About
from analysis.output.html import page_html
from analysis.output.latex import tables_latex
from analysis.output.sections import build_sections
from analysis.output.sections.apa import result_blocks
from analysis.output.sections.methods import methods_paragraphs
from analysis.output.text import unwrapped_text
from analysis.results import Report

_DOCUMENTS = ("report.html", "report.json", "tables.tex", "results.txt", "methods.txt")
_CHART_FORMATS = ("svg", "pdf")


def file_names(report: Report) -> list[str]:
    return [*_DOCUMENTS, *(f"{name}.{suffix}" for name in chart_names(report) for suffix in _CHART_FORMATS)]


def render_file(name: str, report: Report, about: About) -> bytes:
    """The same bytes every time, from any thread. A name that `file_names` does not list is a KeyError."""
    match name:
        case "report.html":
            return _report_html(report, about).encode()
        case "report.json":
            return _report_json(report, about)
        case "tables.tex":
            return tables_latex(build_sections(report, about), about).encode()
        case "results.txt":
            return unwrapped_text(result_blocks(report), about).encode()
        case "methods.txt":
            return unwrapped_text(methods_paragraphs(report, about), about).encode()
    return _chart_file(name, report, about)


def _report_html(report: Report, about: About) -> str:
    def data_url(name: str, suffix: str) -> str:
        svg = _chart_file(f"{name}.{suffix}", report, about)
        return f"data:image/svg+xml;base64,{base64.b64encode(svg).decode()}"

    return page_html(build_sections(report, about), about, data_url)


def _report_json(report: Report, about: About) -> bytes:
    notice = {"notice": about.notice} if about.notice else {}
    return msgspec.json.format(msgspec.json.encode(notice | msgspec.structs.asdict(report))) + b"\n"


def _chart_file(name: str, report: Report, about: About) -> bytes:
    stem, _, suffix = name.rpartition(".")
    drawing = chart(stem, report, about) if suffix in _CHART_FORMATS else None
    if drawing is None:
        raise KeyError(name)
    # matplotlib takes half a second to import, which pages and plain text should not pay.
    from analysis.output.charts.render import render_pdf, render_svg

    return render_svg(drawing) if suffix == "svg" else render_pdf(drawing)
