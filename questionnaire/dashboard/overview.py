"""Who has taken part so far, and their answers as CSV."""

import io
from tempfile import TemporaryFile

from django.conf import settings
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from questionnaire.dashboard.scope import scope_or_404, study_page
from questionnaire.models import Cohort, Study
from questionnaire.study.designs import design_of
from questionnaire.study.exports import finishers, write_responses
from questionnaire.study.fallbacks import fallback_use
from questionnaire.study.funnel import funnel_of
from recommender.fallbacks import FALLBACKS


def studies(request: HttpRequest) -> HttpResponse:
    designs = [design_of(pk) for pk in Study.objects.order_by("pk").values_list("pk", flat=True)]
    if len(designs) == 1:
        return redirect("overview", designs[0].slug, Cohort.REAL)
    rows = [(design, finishers(design, Cohort.REAL).count()) for design in designs]
    return render(request, "dashboard/studies.html", {"studies": rows, "title": "Studies"})


def overview(request: HttpRequest, slug: str, cohort: str) -> HttpResponse:
    scope = scope_or_404(slug, cohort)
    path = reverse("consent", args=[slug])
    use = fallback_use(finishers(scope.design, cohort))
    return study_page(
        request,
        scope,
        "overview",
        "overview",
        link=settings.RECWHY_URL + path if settings.RECWHY_URL else request.build_absolute_uri(path),
        is_public=bool(settings.RECWHY_URL),
        fallback_use=use,
        fallbacks=[(FALLBACKS[code], count) for code, count in use.by_code.items()],
        funnel=funnel_of(scope.design, cohort),
    )


def counts(request: HttpRequest, slug: str, cohort: str) -> HttpResponse:
    """The part of the overview that refreshes itself."""
    funnel = funnel_of(scope_or_404(slug, cohort).design, cohort)
    return render(request, "dashboard/_counts.html", {"funnel": funnel})


def responses_csv(request: HttpRequest, slug: str, cohort: str) -> FileResponse:
    scope = scope_or_404(slug, cohort)
    # Written whole before it is sent, so that a failure is an error and never a shorter file.
    # Excel needs the byte order mark to read accents.
    text = io.TextIOWrapper(TemporaryFile(), encoding="utf-8-sig", newline="")  # noqa: SIM115
    write_responses(scope.design, cohort, text)
    file = text.detach()
    file.seek(0)
    return FileResponse(
        file,
        as_attachment=True,
        filename=scope.file_name("responses.csv"),
        content_type="text/csv; charset=utf-8",
    )
