"""A participant's own link, which always shows their current step."""

import time

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from questionnaire import background
from questionnaire.models import Study, Trial
from questionnaire.participant import pages
from questionnaire.participant.forms import timing_from
from questionnaire.study import planning
from questionnaire.study.answers import AnswerError, Progress, find_progress, record_answer, trials_of
from questionnaire.study.fitting import is_fitted
from questionnaire.study.health import plan_or_note_why_not
from questionnaire.study.log import THE_PARTICIPANT
from questionnaire.study.recruitment import Exit, Outcome, Recruitment, exit_for, recruitment_from
from questionnaire.study.steps import Step
from questionnaire.study.timing import mark_shown
from questionnaire.study.withdrawal import delete_participant

LOOK_AGAIN_SECONDS = 0.02


def progress_or_404(token: str) -> Progress:
    progress = find_progress(token)
    if progress is None:
        raise Http404
    return progress


def trials_or_404(progress: Progress) -> list[Trial]:
    trials = trials_of(progress.participant.pk)
    if not trials:
        raise Http404  # They withdrew a moment ago, in another tab.
    return trials


# The secret in the address does a CSRF token's job, and works with cookies blocked.
@csrf_exempt
@login_not_required
@require_http_methods(["GET", "HEAD", "POST"])
def take_part(request: HttpRequest, token: str) -> HttpResponse:
    progress = progress_or_404(token)
    if request.method == "POST":
        return answer(request, progress)
    if progress.is_waiting:
        progress = with_trials(progress)
    if progress.is_waiting:
        return pages.wait_page(request, progress)
    if progress.step:
        return step_page(request, progress, progress.step, faults={})
    return last_page(request, progress)


def with_trials(progress: Progress) -> Progress:
    """Give the background a moment, then do its work here. Only fitting a model is too slow for that."""
    participant = progress.participant
    give_up_at = time.monotonic() + planning.patience_left(participant).total_seconds()
    while time.monotonic() < give_up_at:
        time.sleep(LOOK_AGAIN_SECONDS)
        if not (progress := progress_or_404(participant.token)).is_waiting:
            return progress
    if not is_fitted(progress.design.protocol):
        background.plan_trials_here(participant.pk)
        return progress
    plan_or_note_why_not(participant.pk, planned_by="page")
    return progress_or_404(participant.token)


def answer(request: HttpRequest, progress: Progress) -> HttpResponse:
    participant, step = progress.participant, progress.step
    # A form for any other step comes from a double click, the Back button or an old tab.
    if step and not progress.is_waiting and request.POST.get("step") == step.name:
        try:
            timing = None
            if step.kind == "explanation":
                timing = timing_from(request.POST, trials_or_404(progress)[step.position - 1])
            record_answer(progress, request.POST.dict(), timing)
        except AnswerError as error:
            return step_page(request, progress, step, error.faults)
        if step.completes_history:
            background.plan_trials(participant.pk)
    return HttpResponseRedirect(request.path)


def step_page(request: HttpRequest, progress: Progress, step: Step, faults: dict[str, str]) -> HttpResponse:
    trials = trials_or_404(progress) if step.kind in ("explanation", "details", "survey") else []
    is_first = (
        step.kind == "explanation" and request.method == "GET" and mark_shown(trials[step.position - 1])
    )
    return pages.step_page(request, progress, step, trials, faults, first_showing=is_first)


def last_page(request: HttpRequest, progress: Progress) -> HttpResponse:
    participant, language = progress.participant, progress.design.protocol.language
    if progress.answered == len(progress.design.steps):
        return pages.own_page(request, progress, "done", exit=exit_of(progress, "finished"))
    own = {
        "withdraw_at": f"{request.path}withdraw/",
        "resumed": "resumed" in request.GET,
        "design": progress.design,
    }
    if participant.screened_out_at:
        return pages.notice_page(
            request, language, "screened_out", exit=exit_of(progress, "screened_out"), **own
        )
    return pages.notice_page(request, language, "closed", **own)


def recruitment_of(progress: Progress) -> Recruitment:
    return recruitment_from(
        Study.objects.values_list("recruitment", flat=True).get(slug=progress.design.slug)
    )


def exit_of(progress: Progress, outcome: Outcome) -> Exit | None:
    return exit_for(outcome, recruitment_of(progress), progress.participant.panel_id)


@csrf_exempt
@login_not_required
def withdraw(request: HttpRequest, token: str) -> HttpResponse:
    progress = progress_or_404(token)
    if request.method != "POST":
        return pages.page(request, progress.design, "withdraw", token=token)
    delete_participant(progress.participant, THE_PARTICIPANT)
    # Their row is gone, so the address carries the id that a redirect may need.
    recruitment = recruitment_of(progress)
    query = (
        {recruitment.id_parameter: progress.participant.panel_id} if recruitment.panel == "redirect" else {}
    )
    return redirect(reverse("withdrawn", args=[progress.design.slug], query=query))
