"""Checking an answer, and storing it exactly once."""

from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any

import msgspec
from django.db import IntegrityError, transaction
from django.db.models import F, Func, OuterRef, QuerySet
from django.utils import timezone

from questionnaire.models import Answer, Participant, State, Trial
from questionnaire.study.designs import Design, design_of
from questionnaire.study.exclusion import broken_rules
from questionnaire.study.queries import compiled_once
from questionnaire.study.steps import Step
from questionnaire.study.timing import Timing

LONGEST_TEXT = 5000

Values = dict[str, int | str]


@dataclass(frozen=True)
class Progress:
    """Where a participant stands."""

    participant: Participant
    design: Design
    answered: int
    is_closed: bool = False

    @property
    def step(self) -> Step | None:
        """None once there is nothing more for them to answer."""
        if self.is_closed or self.participant.screened_out_at or self.answered == len(self.design.steps):
            return None
        return self.design.steps[self.answered]

    @property
    def is_waiting(self) -> bool:
        """Whether their next page needs recommendations that are not there yet."""
        step = self.step
        return step is not None and step.kind == "explanation" and self.participant.square_row is None


class AnswerError(ValueError):
    def __init__(self, faults: dict[str, str]) -> None:
        super().__init__(faults)
        self.faults = faults  # by question: a key of the participants' phrasebook


@compiled_once
def holders_of(token: str) -> QuerySet[Participant]:
    answers = Answer.objects.filter(participant=OuterRef("pk")).values(count=Func("pk", function="COUNT"))
    return Participant.objects.filter(token=token).annotate(answered=answers, state=F("cohort__study__state"))


@compiled_once
def trials_of(participant_id: int) -> QuerySet[Trial]:
    """With only what pages need."""
    trials = Trial.objects.filter(participant=participant_id).order_by("position")
    return trials.only("style", "item", "sentence", "first_shown_at")


def find_progress(token: str) -> Progress | None:
    found: Any
    for found in holders_of(token):
        return Progress(found, design_of(found.cohort_id), found.answered, found.state == State.CLOSED)
    return None


def checked_values(step: Step, given: Mapping[str, str]) -> Values:
    values: Values = {}
    faults = {}
    for question in step.questions:
        allowed = {str(value): value for value, _ in question.options()}
        answer = given.get(question.name, "")
        text = answer.replace("\r\n", "\n").strip()
        if answer in allowed:
            values[question.name] = allowed[answer]
        elif not text:
            if not question.optional:
                faults[question.name] = "choose_one" if allowed else "write_something"
        elif allowed:
            faults[question.name] = "not_offered"
        elif len(text) > LONGEST_TEXT or "\0" in text:
            faults[question.name] = "bad_text"
        else:
            values[question.name] = text
    if faults:
        raise AnswerError(faults)
    return values


def record_answer(progress: Progress, given: Mapping[str, str], timing: Timing | None = None) -> None:
    """Commit the answer to the current step, together with whatever follows from it.

    If another request has answered this step in the meantime, or withdrawn, that stands and nothing changes.
    """
    participant, step = progress.participant, progress.step
    if step is None or progress.is_waiting:
        raise ValueError("This participant has nothing to answer now.")
    answer = Answer(
        participant=participant,
        step=step.kind,
        position=step.position,
        values=checked_values(step, given),
        timing=msgspec.to_builtins(timing),
        answered_at=timezone.now(),
    )
    changes = consequences(progress, step, answer)
    try:
        with transaction.atomic() if changes else nullcontext():
            answer.save()
            if changes:
                Participant.objects.filter(pk=participant.pk).update(**changes)
    except IntegrityError:
        if progress.answered < participant.answers.count() or not find_progress(participant.token):
            return
        raise


def consequences(progress: Progress, step: Step, answer: Answer) -> dict[str, Any]:
    design, values, now = progress.design, answer.values, answer.answered_at
    changes: dict[str, Any] = {}
    if any(
        each.screens_out and each.label_of(values.get(each.name)) in each.screens_out
        for each in step.questions
    ):
        changes["screened_out_at"] = now
    if step.kind == "context" and step.questions:
        changes["situation"] = {
            factor.name: factor.conditions[question.choices.index(str(values[question.name]))].name
            for factor, question in zip(design.protocol.factors, step.questions, strict=True)
        }
    if step.completes_history:
        changes["ready_at"] = now
    if step is design.steps[-1]:
        changes["finished_at"] = now
        changes["excluded_by_rule"] = "; ".join(broken_rules(design.protocol, answer))
    return changes
