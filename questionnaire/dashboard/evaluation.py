"""The page that compares the recommenders on a data set."""

from typing import Any

import msgspec
from django import forms
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.safestring import mark_safe

from analysis.output.html import section_html
from analysis.output.wording import capitalised
from questionnaire.dashboard.jobs import order_job, refreshing_until_done, researcher
from questionnaire.dashboard.reports import CONTENT_TYPES, FILE_POLICY
from questionnaire.models import Dataset, Job
from questionnaire.study.access import datasets_of
from questionnaire.study.evaluation_report import evaluation_file_content, evaluation_section
from recommender.evaluation.results import NUMBERS, Evaluation, Options
from recommender.scorers import scorer_names


class OptionsForm(forms.Form):
    models = forms.MultipleChoiceField(
        choices=lambda: list(scorer_names().items()),
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Choose at least one recommender."},
    )

    def __init__(self, request: HttpRequest, latest: Job | None) -> None:
        usual = msgspec.to_builtins(Options(models=tuple(scorer_names())))
        sent = request.POST if request.method == "POST" else None
        super().__init__(sent, initial=latest.arguments["options"] if latest else usual)
        for name, (lowest, highest, meaning) in NUMBERS.items():
            self.fields[name] = forms.IntegerField(
                min_value=lowest, max_value=highest, help_text=f"{capitalised(meaning)}."
            )

    def numbers(self) -> list[forms.BoundField]:
        return [self[name] for name in NUMBERS]


def evaluation(request: HttpRequest, name: str) -> HttpResponse:
    dataset = get_object_or_404(datasets_of(researcher(request)), name=name)
    job = _jobs(request, dataset).order_by("pk").last()
    form = OptionsForm(request, job)
    if form.is_valid():
        # A second click while one is running would only queue behind it.
        if job is None or job.done_at:
            order_job(request, "evaluation", digest=dataset.digest, options=form.cleaned_data)
        return redirect(request.path)

    shown: dict[str, Any] = {"title": f"Evaluation of {name}", "dataset": dataset, "form": form, "job": job}
    if job and job.result:

        def file_url(stem: str, suffix: str) -> str:
            return reverse("evaluation-file", args=[name, job.pk, stem, suffix])

        shown["html"] = mark_safe(section_html(evaluation_section(_result(job)), file_url))
    return refreshing_until_done(render(request, "dashboard/evaluation/page.html", shown), job)


def evaluation_file(request: HttpRequest, name: str, pk: int, stem: str, suffix: str) -> HttpResponse:
    dataset = get_object_or_404(datasets_of(researcher(request)), name=name)
    job = get_object_or_404(_jobs(request, dataset).exclude(result=""), pk=pk)
    try:
        content = evaluation_file_content(stem, suffix, _result(job))
    except KeyError:
        raise Http404 from None
    headers = {
        "Content-Type": CONTENT_TYPES.get(suffix, "text/plain; charset=utf-8"),
        "Content-Disposition": content_disposition_header(True, f"{name}-{stem}.{suffix}"),
        "Content-Security-Policy": FILE_POLICY,
    }
    return HttpResponse(content, headers=headers)


def _jobs(request: HttpRequest, dataset: Dataset) -> QuerySet[Job]:
    return Job.objects.filter(kind="evaluation", owner=researcher(request), arguments__digest=dataset.digest)


def _result(job: Job) -> Evaluation:
    return msgspec.json.decode(job.result, type=Evaluation)
