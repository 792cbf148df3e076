"""Ordering slow work from a page, and showing how it is going."""

from typing import Any

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse

from questionnaire import background
from questionnaire.models import Job


def researcher(request: HttpRequest) -> User:
    assert isinstance(request.user, User)  # The middleware lets nobody else in.
    return request.user


def order_job(request: HttpRequest, kind: str, **arguments: Any) -> Job:
    job = Job.objects.create(kind=kind, owner=researcher(request), arguments=arguments)
    background.run_job(job.pk)
    return job


def refreshing_until_done(response: HttpResponse, job: Job | None) -> HttpResponse:
    if job and job.done_at is None:
        response["Refresh"] = "2"
    return response
