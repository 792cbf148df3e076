"""Whether background work is running, and what has failed in the studies that a researcher may see."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from questionnaire.dashboard.jobs import researcher
from questionnaire.study.access import roles_of
from questionnaire.study.health import failed_jobs, pulse, still_failing


def health(request: HttpRequest) -> HttpResponse:
    user = researcher(request)
    studies = list(roles_of(user))
    shown = {
        "title": "Background work",
        "has_workers": bool(settings.REDIS_URL),
        "pulse": pulse(),
        "failing": still_failing(studies),
        "jobs": failed_jobs(user, studies),
    }
    return render(request, "dashboard/health.html", shown)
