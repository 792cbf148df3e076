"""Where a study stands, and how its cohort is doing."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from questionnaire.dashboard.jobs import refreshing_until_done
from questionnaire.dashboard.links import link_to_send
from questionnaire.dashboard.scope import Scope, study_page, study_view
from questionnaire.dashboard.states import actions_for, latest_job
from questionnaire.study.monitoring import arrivals_of, funnel_of, square_of


@study_view()
def overview(request: HttpRequest, scope: Scope) -> HttpResponse:
    job = latest_job(scope)
    shown = {"link": link_to_send(request, scope.study), "actions": actions_for(scope.study), "job": job}
    page = study_page(
        request, scope, "overview", "overview", **shown | (figures(scope) if scope.cohort else {})
    )
    return refreshing_until_done(page, job)


@study_view()
def live(request: HttpRequest, scope: Scope) -> HttpResponse:
    """The part of the overview that refreshes itself."""
    return render(request, "dashboard/_live.html", figures(scope))


def figures(scope: Scope) -> dict[str, Any]:
    design = scope.design
    return {"funnel": funnel_of(design), "arrivals": arrivals_of(design), "square": square_of(design)}
