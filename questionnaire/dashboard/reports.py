"""Stored reports and their files."""

from contextlib import suppress

import msgspec
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.http import content_disposition_header

from analysis import results
from analysis.output.document import About
from analysis.output.files import file_names, render_file
from analysis.output.html import STYLESHEET
from questionnaire import background
from questionnaire.dashboard.scope import Scope, study_page, study_view
from questionnaire.models import Occasion, Report
from questionnaire.study import reporting

# Up to here a report takes about a second, so the page builds it and needs no worker.
BUILD_IN_PAGE_UP_TO = 2000
CONTENT_TYPES = {"svg": "image/svg+xml", "pdf": "application/pdf", "html": "text/html; charset=utf-8"}
# A chart or report that is opened by itself has inline styles, and never a script.
FILE_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"


def start_building(report: Report) -> None:
    """Unless it is built, or somebody is at it."""
    if report.built_at or not reporting.claim(report.pk):
        return
    if report.participants <= BUILD_IN_PAGE_UP_TO:
        reporting.build_report(report.pk)
        with suppress(Report.DoesNotExist):  # An exclusion or a withdrawal can discard a live one.
            report.refresh_from_db()
    else:
        background.build_report(report.pk)


def report_or_404(scope: Scope, pk: int) -> Report:
    return get_object_or_404(Report, cohort=scope.cohort, pk=pk)


def contents_of(report: Report, scope: Scope) -> tuple[results.Report, About]:
    about = About(title=scope.design.protocol.title, methods=report.methods, notice=scope.design.notice)
    return msgspec.json.decode(report.results, type=results.Report), about


@study_view()
def reports(request: HttpRequest, scope: Scope) -> HttpResponse:
    if request.method == "POST":
        report = reporting.order_report(scope.design.cohort_id)
        scope.log(f"Stored a report on the {scope.design.kind} participants")
        return redirect(scope.url("report", report.pk))
    kept = Report.objects.filter(cohort=scope.cohort).exclude(occasion=Occasion.LIVE)
    return study_page(request, scope, "reports", "reports", reports=kept.defer("results").order_by("-as_of"))


@study_view()
def report_file(request: HttpRequest, scope: Scope, pk: int, name: str) -> HttpResponse:
    report = report_or_404(scope, pk)
    if report.built_at is None:
        raise Http404
    numbers, about = contents_of(report, scope)
    if name not in file_names(numbers):
        raise Http404
    if not name.endswith(".svg"):  # Those are the page's own pictures.
        scope.log(f"Exported {scope.file_name(name)}")
    headers = {
        "Content-Type": CONTENT_TYPES.get(name.rpartition(".")[2], "text/plain; charset=utf-8"),
        "Content-Disposition": content_disposition_header(True, scope.file_name(name)),
        "Content-Security-Policy": FILE_POLICY,
    }
    return HttpResponse(render_file(name, numbers, about), headers=headers)


def stylesheet(request: HttpRequest) -> FileResponse:
    return FileResponse(STYLESHEET.open("rb"), content_type="text/css; charset=utf-8")
