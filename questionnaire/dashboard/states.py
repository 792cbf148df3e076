"""Moving a study from draft to closed, simulating it, and deleting it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from questionnaire.dashboard.jobs import order_job
from questionnaire.dashboard.scope import Scope, study_page, study_view
from questionnaire.models import Job, Kind, Role, State, Study
from questionnaire.study import drafting, opening
from questionnaire.study.protocol.files import sha256

SIMULATED_PARTICIPANTS = 147
LABELS: dict[str, str] = {
    State.DRAFT: "Back to draft",
    State.PILOT: "Start a pilot",
    State.OPEN: "Open",
    State.PAUSED: "Pause",
    State.CLOSED: "Close",
}


def actions_for(study: Study) -> list[tuple[str, str, bool]]:
    """Each next state, its button's label, and whether it asks first."""
    is_frozen = study.state not in (State.DRAFT, State.PILOT)
    labels = {**LABELS, State.OPEN: "Open again"} if is_frozen else LABELS
    asking = {State.CLOSED} if is_frozen else {State.OPEN}
    return [(state, labels[state], state in asking) for state in opening.NEXT_STATES[study.state]]


def latest_job(scope: Scope) -> Job | None:
    """The last slow thing asked of the design as it is now."""
    study = scope.study
    jobs = Job.objects.filter(kind__in=["opening", "simulation"], arguments__study=study.pk)
    return jobs.filter(arguments__protocol=sha256(study.protocol)).order_by("pk").last()


def order_once(request: HttpRequest, scope: Scope, kind: str, **arguments: object) -> None:
    job = latest_job(scope)
    arguments |= {"study": scope.study.pk, "protocol": sha256(scope.study.protocol)}
    if job is None or job.done_at:
        order_job(request, kind, **arguments)
    elif (job.kind, job.arguments) != (kind, arguments):  # otherwise a double click
        raise drafting.StudyError(
            "Something else is under way for this study. Try again once it has finished."
        )


@study_view(to_see=Role.EDITOR)
def change_state(request: HttpRequest, scope: Scope, state: str) -> HttpResponse:
    study = scope.study
    if state != study.state:  # otherwise a double click
        opening.check_transition(study, state)
        if request.method != "POST":
            shown = {"state": state, "label": LABELS[state], "sha256": sha256(study.protocol)}
            return study_page(request, scope, "", "confirm_state", title=LABELS[state], **shown)
        if request.POST.get("sha256", sha256(study.protocol)) != sha256(study.protocol):
            raise drafting.StudyError(
                "The design was changed after you saw its hash. Look it over, then try again."
            )
        if opening.needs_freezing(study, state):
            order_once(request, scope, "opening", state=state)
        else:
            opening.change_state(study, state, scope.user.username)
    return redirect("design" if state == State.DRAFT else "study", study.slug)


@require_POST
@study_view()
def simulate(request: HttpRequest, scope: Scope) -> HttpResponse:
    order_once(request, scope, "simulation", participants=SIMULATED_PARTICIPANTS)
    cohort = opening.matching_cohort(scope.study, Kind.SIMULATED)
    return (
        redirect("overview", scope.study.slug, cohort.name) if cohort else redirect("study", scope.study.slug)
    )


@study_view(to_see=Role.OWNER)
def delete(request: HttpRequest, scope: Scope) -> HttpResponse:
    if request.method != "POST":
        return study_page(request, scope, "", "delete_study", title="Delete")
    drafting.delete_study(scope.study, scope.user.username)
    return redirect("studies")
