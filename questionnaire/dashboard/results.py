"""A report, one section a page."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.safestring import mark_safe

from analysis.output.html import section_html
from analysis.output.sections import build_sections
from questionnaire.dashboard.reports import contents_of, report_or_404, start_building
from questionnaire.dashboard.scope import Scope, study_page, study_view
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


@study_view()
def live_results(request: HttpRequest, scope: Scope, section: str = "summary") -> HttpResponse:
    weights = WeightsForm(request.POST or None, reporting.settings_of(scope.design.cohort_id))
    if weights.is_valid():
        reporting.change_settings(scope.design.cohort_id, weights.settings, scope.user.username)
        return redirect(request.path)
    report = reporting.live_report(scope.design.cohort_id)
    return results_page(
        request, scope, report, section, weights if section == "fuzzy" and scope.may_edit else None
    )


@study_view()
def stored_results(request: HttpRequest, scope: Scope, pk: int, section: str = "summary") -> HttpResponse:
    return results_page(request, scope, report_or_404(scope, pk), section, weights=None)


def results_page(
    request: HttpRequest, scope: Scope, report: Report, section: str, weights: WeightsForm | None
) -> HttpResponse:
    start_building(report)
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
