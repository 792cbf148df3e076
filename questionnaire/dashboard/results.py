"""A report, one section a page."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.safestring import mark_safe

from analysis.output.html import section_html
from analysis.output.sections import build_sections
from questionnaire.dashboard.reports import contents_of, report_or_404, start_building
from questionnaire.dashboard.scope import Scope, scope_or_404, study_page
from questionnaire.dashboard.weights import WeightsForm
from questionnaire.models import Report
from questionnaire.study import reporting

DOWNLOADS = {
    "report.html": "Whole report",
    "tables.tex": "LaTeX tables",
    "results.txt": "APA lines",
    "methods.txt": "Methods",
    "report.json": "JSON",
}


def live_results(request: HttpRequest, slug: str, cohort: str, section: str = "summary") -> HttpResponse:
    scope = scope_or_404(slug, cohort)
    weights = WeightsForm(request.POST or None, reporting.settings_of(scope.study))
    if weights.is_valid():
        reporting.change_settings(scope.study, weights.settings)
        return redirect(request.path)
    report, is_new = reporting.live_report(scope.study, cohort)
    if is_new:
        start_building(report)
    return results_page(request, scope, report, section, weights if section == "fuzzy" else None)


def stored_results(
    request: HttpRequest, slug: str, cohort: str, pk: int, section: str = "summary"
) -> HttpResponse:
    scope = scope_or_404(slug, cohort)
    return results_page(request, scope, report_or_404(scope, pk), section, weights=None)


def results_page(
    request: HttpRequest, scope: Scope, report: Report, section: str, weights: WeightsForm | None
) -> HttpResponse:
    shown: dict[str, Any] = {"report": report, "weights": weights}
    if report.built_at and report.participants:
        sections = {each.key: each for each in build_sections(*contents_of(report, scope))}
        if section not in sections:
            raise Http404

        def chart_url(name: str, suffix: str) -> str:
            return scope.url("report-file", report.pk, f"{name}.{suffix}")

        address = scope.url("results") if report.is_live else scope.url("report", report.pk)
        shown |= {
            "title": sections[section].title,
            "html": mark_safe(section_html(sections[section], chart_url)),
            "sections": [(f"{address}{key}/", each.title, key == section) for key, each in sections.items()],
            "downloads": DOWNLOADS,
        }
    response = study_page(request, scope, "results" if report.is_live else "reports", "results", **shown)
    if not report.built_at and not report.error:
        response["Refresh"] = "3"
    return response
