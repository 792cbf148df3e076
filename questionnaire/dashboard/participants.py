"""A cohort's participants, one by one. These pages never show a secret link or a panel id."""

import json
from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from questionnaire.dashboard.scope import Scope, study_page, study_view
from questionnaire.models import Participant
from questionnaire.study.cohorts import INCLUDED, members
from questionnaire.study.designs import Design
from questionnaire.study.exclusion import exclude_by_hand
from questionnaire.study.monitoring import STAGES
from questionnaire.study.protocol.schema import Check
from questionnaire.study.protocol.wording import situation_in_words
from questionnaire.study.timing import timing_of
from questionnaire.study.withdrawal import delete_participant

ON_A_PAGE = 50


class ExclusionForm(forms.Form):
    reason = forms.CharField(
        max_length=300,
        help_text="Exports and reports show it, so leave out anything that names the person.",
        error_messages={"required": "Give a reason."},
    )


def status_of(participant: Participant, answered: int, design: Design) -> str:
    if participant.screened_out_at:
        return "Screened out"
    return (
        "Finished" if answered == len(design.steps) else f"At: {STAGES[design.steps[answered].kind].lower()}"
    )


@study_view()
def participants(request: HttpRequest, scope: Scope) -> HttpResponse:
    design = scope.design
    everyone = members(design.cohort_id).order_by("-pk")
    listed = everyone.exclude(INCLUDED) if "excluded" in request.GET else everyone
    page = Paginator(listed.values_list("pk", flat=True), ON_A_PAGE).get_page(request.GET.get("page"))
    rows = [
        (each, design.label(each.pk), status_of(each, each.answered, design))
        for each in everyone.filter(pk__in=list(page)).annotate(answered=Count("answers"))
    ]
    return study_page(request, scope, "participants", "participants", page=page, rows=rows)


@study_view()
def participant(request: HttpRequest, scope: Scope, pk: int) -> HttpResponse:
    design = scope.design
    person, label = get_object_or_404(members(design.cohort_id), pk=pk), design.label(pk)
    form = ExclusionForm(request.POST if request.method == "POST" else None)
    if "include" in request.POST or form.is_valid():
        reason = "" if "include" in request.POST else form.cleaned_data["reason"]
        exclude_by_hand(person, reason)
        scope.log(f"Excluded {label}: {reason}" if reason else f"Took back the exclusion of {label}")
        return redirect(request.path)
    return study_page(
        request,
        scope,
        "participants",
        "participant",
        title=label,
        person=person,
        form=form,
        **record_of(person, design),
    )


def record_of(person: Participant, design: Design) -> dict[str, Any]:
    protocol = design.protocol
    answers = {(answer.step, answer.position): answer for answer in person.answers.all()}

    def values(step: str, position: int) -> dict[str, Any]:
        return answers[step, position].values if (step, position) in answers else {}

    ratings = [
        (
            design.items[shown["item"]]["title"],
            situation_in_words(protocol, shown["situation"]),
            given["rating"],
        )
        for position, shown in enumerate(person.to_rate, start=1)
        if (given := values("rate", position))
    ]
    trials = [
        {
            "trial": trial,
            "title": design.items[trial.item]["title"],
            "evidence": json.dumps(trial.evidence, ensure_ascii=False),
            "explained": values("explanation", trial.position),
            "detailed": values("details", trial.position),
            "timing": timing_of(answers.get(("explanation", trial.position))),
            "survey": [values("survey", trial.position).get(aim.name, "") for aim in protocol.aims],
        }
        for trial in person.trials.order_by("position")
    ]
    own_questions = [
        (question, question.label_of(answer) or answer)
        for step in design.steps
        for question in step.questions
        if step.kind in ("demographics", "questions") or isinstance(question, Check)
        if (answer := values(step.kind, step.position).get(question.name)) is not None
    ]
    return {
        "status": status_of(person, len(answers), design),
        "situation": situation_in_words(protocol, person.situation) if person.situation else "",
        "ratings": ratings,
        "trials": trials,
        "surveys": trials[: len(protocol.styles)],
        "own_questions": own_questions,
    }


@require_POST
@study_view()
def delete(request: HttpRequest, scope: Scope, pk: int) -> HttpResponse:
    delete_participant(get_object_or_404(members(scope.design.cohort_id), pk=pk), scope.user.username)
    return redirect(scope.url("participants"))
