"""A page's fields, as its template needs them and as the browser sends them back."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.http import QueryDict

from questionnaire.models import Trial
from questionnaire.study.answers import AnswerError
from questionnaire.study.protocol.schema import Question
from questionnaire.study.steps import Step
from questionnaire.study.timing import Timing, seconds_since_shown

# Far beyond any real pause, even a tab left open for weeks.
MOST_MILLISECONDS_DIGITS = 10


@dataclass(frozen=True)
class Field:
    question: Question
    options: list[tuple[str, str]]
    chosen: str
    error: str


def fields_of(step: Step, posted: QueryDict, errors: Mapping[str, str]) -> list[Field]:
    return [
        Field(
            question,
            options=[(str(value), label) for value, label in question.options()],
            chosen=posted.get(question.name, ""),
            error=errors.get(question.name, ""),
        )
        for question in step.questions
    ]


def timing_from(posted: QueryDict, trial: Trial) -> Timing:
    milliseconds = posted.get("milliseconds", "")
    if milliseconds and not (milliseconds.isdecimal() and len(milliseconds) <= MOST_MILLISECONDS_DIGITS):
        raise AnswerError({"rating": "bad_time"})
    return Timing(
        browser_seconds=int(milliseconds) / 1000 if milliseconds else None,
        server_seconds=seconds_since_shown(trial),
        hidden=posted.get("hidden") == "1",
        reloaded=posted.get("first_showing") != "1",
    )
