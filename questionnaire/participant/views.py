"""A participant's own link, which always shows their current step."""

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from questionnaire import background
from questionnaire.participant import pages
from questionnaire.participant.forms import timing_from
from questionnaire.study import planning
from questionnaire.study.answers import AnswerError, Progress, find_progress, record_answer


def progress_or_404(token: str) -> Progress:
    progress = find_progress(token)
    if progress is None:
        raise Http404
    return progress


# The secret in the address does a CSRF token's job, and works with cookies blocked.
@csrf_exempt
@login_not_required
@require_http_methods(["GET", "HEAD", "POST"])
def take_part(request: HttpRequest, token: str) -> HttpResponse:
    progress = progress_or_404(token)
    if request.method == "POST":
        return answer(request, progress)
    if progress.is_waiting and planning.is_overdue(progress.participant):
        planning.plan_trials(progress.participant.pk, planned_by="page")
        progress = progress_or_404(token)
    return pages.current_page(request, progress)


def answer(request: HttpRequest, progress: Progress) -> HttpResponse:
    participant, step = progress.participant, progress.step
    # A form for any other step comes from a double click, the Back button or an old tab.
    if step and not progress.is_waiting and request.POST.get("step") == step.name:
        given = {question.name: request.POST.get(question.name, "") for question in step.questions}
        try:
            timing = None
            if step.kind == "explanation":
                timing = timing_from(request.POST, participant.trials.get(position=step.position))
            if record_answer(progress, given, timing):
                background.plan_trials(participant.pk)
        except AnswerError as error:
            return pages.step_page(request, progress, step, error.messages)
    return redirect(request.path)
