"""Checking an answer, and storing it exactly once."""

from collections.abc import Mapping
from dataclasses import dataclass

import msgspec
from django.db import IntegrityError, transaction
from django.db.models import Count
from django.utils import timezone

from questionnaire.models import Answer, Participant
from questionnaire.study.designs import Design, design_of
from questionnaire.study.steps import Step
from questionnaire.study.timing import Timing


@dataclass(frozen=True)
class Progress:
    """Where a participant stands."""

    participant: Participant
    design: Design
    answered: int

    @property
    def step(self) -> Step | None:
        return self.design.steps[self.answered] if self.answered < len(self.design.steps) else None

    @property
    def is_waiting(self) -> bool:
        """Whether their next page needs recommendations that are not there yet."""
        return (
            self.participant.square_row is None and self.step is not None and self.step.kind == "explanation"
        )


class AnswerError(ValueError):
    def __init__(self, messages: dict[str, str]) -> None:
        super().__init__(messages)
        self.messages = messages  # by question


def find_progress(token: str) -> Progress | None:
    for participant in Participant.objects.filter(token=token).annotate(answered=Count("answers")):
        return Progress(participant, design_of(participant.study_id), participant.answered)
    return None


def checked_values(step: Step, given: Mapping[str, str]) -> dict[str, int | str]:
    values, messages = {}, {}
    for question in step.questions:
        allowed = {str(value): value for value, _ in question.options()}
        choice = given.get(question.name, "")
        if choice in allowed:
            values[question.name] = allowed[choice]
        elif choice:
            messages[question.name] = "Choose one of the answers shown."
        elif not question.optional:
            messages[question.name] = "Choose an answer."
    if messages:
        raise AnswerError(messages)
    return values


def record_answer(progress: Progress, given: Mapping[str, str], timing: Timing | None = None) -> bool:
    """Commit the answer to the current step, and say whether it completed the participant's ratings.

    If another request answered this step in the meantime, that answer stands and nothing changes.
    """
    participant, design, step = progress.participant, progress.design, progress.step
    if step is None or progress.is_waiting:
        raise ValueError("This participant has nothing to answer now.")
    values = checked_values(step, given)
    is_last_rating = step.kind == "rate" and step.position == design.protocol.ratings_asked
    now = timezone.now()
    try:
        with transaction.atomic():
            Answer.objects.create(
                participant=participant,
                step=step.kind,
                position=step.position,
                values=values,
                timing=msgspec.to_builtins(timing),
                answered_at=now,
            )
            if is_last_rating:
                Participant.objects.filter(pk=participant.pk).update(rated_at=now)
            if step is design.steps[-1]:
                Participant.objects.filter(pk=participant.pk).update(finished_at=now)
    except IntegrityError:
        return False
    return is_last_rating
