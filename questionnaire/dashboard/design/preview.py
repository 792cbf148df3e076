"""Seeing a design before anyone takes part."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.safestring import mark_safe
from django.views.decorators.csrf import csrf_exempt

from analysis.output.html import section_html
from questionnaire.dashboard.design.editor import design_page
from questionnaire.dashboard.jobs import order_job, refreshing_until_done
from questionnaire.dashboard.scope import Scope, study_view
from questionnaire.models import Job, Role
from questionnaire.participant import pages
from questionnaire.study.answers import Progress
from questionnaire.study.drafting import StudyError
from questionnaire.study.monitoring import STAGES
from questionnaire.study.preflight import draft_design, made_up_participant
from questionnaire.study.preflight_report import preflight_section
from questionnaire.study.protocol.files import sha256
from recommender.evaluation.results import Preflight

EXAMPLE_PARTICIPANTS = 3


@contextmanager
def if_the_data_allows() -> Iterator[None]:
    from recommender.datasets import DatasetError  # loads pandas

    try:
        yield
    except DatasetError as error:
        raise StudyError(f"The data cannot carry this design yet. {error}") from None


# A POST here only turns the page.
@csrf_exempt
@study_view(to_change=Role.VIEWER)
def preview(request: HttpRequest, scope: Scope) -> HttpResponse:
    with if_the_data_allows():
        design = draft_design(scope.study)
        participant, trials = made_up_participant(design, seed=1)
    labels = {step.name: f"{STAGES[step.kind]} {step.position}" for step in design.steps}
    labels = {"consent": "Consent", **labels, "done": "Thanks and debrief"}
    names, name = list(labels), request.GET.get("page", "consent")
    if name not in labels:
        raise Http404
    number = names.index(name)
    if request.method == "POST":
        return redirect(f"{request.path}?page={names[(number + 1) % len(names)]}")
    shown = {"preview": {"page": name, "pages": labels}, "action": request.get_full_path(), "withdraw_at": ""}
    if name == "consent":
        return pages.page(request, design, "consent", declined=request.path, **shown)
    progress = Progress(participant, design, answered=number - 1)
    if progress.step is None:
        return pages.own_page(request, progress, "done", **shown)
    return pages.step_page(request, progress, progress.step, trials, {}, **shown)


@study_view()
def examples(request: HttpRequest, scope: Scope) -> HttpResponse:
    """Each style's sentence for a few real recommendations."""
    with if_the_data_allows():
        design = draft_design(scope.study)
        trials = [
            trial for seed in range(EXAMPLE_PARTICIPANTS) for trial in made_up_participant(design, seed)[1]
        ]
    by_style = {
        style.name: [
            (each.sentence, design.items[each.item]["title"]) for each in trials if each.style == style.name
        ]
        for style in design.protocol.styles
    }
    return design_page(
        request, scope, "styles", "examples", title="Examples", examples=list(by_style.items())
    )


@study_view(to_change=Role.VIEWER)
def check(request: HttpRequest, scope: Scope) -> HttpResponse:
    asked = {"study": scope.study.pk, "protocol": sha256(scope.study.protocol)}
    job = Job.objects.filter(
        kind="preflight", arguments__study=asked["study"], arguments__protocol=asked["protocol"]
    ).last()
    if request.method == "POST":
        if job is None or job.error:
            order_job(request, "preflight", **asked)
        return redirect(request.path)
    html = ""
    if job and job.result:
        section = preflight_section(msgspec.json.decode(job.result, type=Preflight))
        html = mark_safe(section_html(section, chart_url=lambda name, suffix: ""))
    page = design_page(request, scope, "check", "check", title="Pre-flight check", job=job, html=html)
    return refreshing_until_done(page, job)
