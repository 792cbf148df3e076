"""The data sets that a researcher may use."""

from django.db.models import ProtectedError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from questionnaire.dashboard.jobs import researcher
from questionnaire.study.access import datasets_of
from questionnaire.study.staging import uploads_of
from questionnaire.study.summaries import decode_summary


def datasets(request: HttpRequest) -> HttpResponse:
    user = researcher(request)
    shown = {
        "title": "Data sets",
        "datasets": [(row, decode_summary(row.summary)) for row in datasets_of(user).order_by("name")],
        "uploads": uploads_of(user).order_by("pk"),
    }
    return render(request, "dashboard/datasets/list.html", shown)


def dataset(request: HttpRequest, name: str) -> HttpResponse:
    row = get_object_or_404(datasets_of(researcher(request)), name=name)
    shown = {
        "title": name,
        "dataset": row,
        "summary": decode_summary(row.summary),
        "in_use": row.study_set.exists() or row.cohort_set.exists(),
    }
    return render(request, "dashboard/datasets/dataset.html", shown)


@require_POST
def delete(request: HttpRequest, name: str) -> HttpResponse:
    user = researcher(request)
    row = get_object_or_404(datasets_of(user), name=name, owner=user)
    try:
        row.delete()
    except ProtectedError:
        return redirect("dataset", name)  # which says that a study uses it
    return redirect("datasets")
