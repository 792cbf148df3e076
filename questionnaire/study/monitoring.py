"""How a running study is going: who has come how far, when, and how fast."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import pairwise
from statistics import median

from django.db.models import Count, Q
from django.utils import timezone

from questionnaire.models import Answer
from questionnaire.study.cohorts import INCLUDED, finishers, members, still_active
from questionnaire.study.counterbalancing import rows_held, williams_square
from questionnaire.study.designs import Design

STAGES = {
    "demographics": "Demographics",
    "rate": "First ratings",
    "context": "Situation",
    "explanation": "Explanations",
    "details": "Details",
    "survey": "Survey",
    "questions": "Extra questions",
}
LATEST_TIMED = 200
ARRIVAL_BARS = 24


@dataclass(frozen=True)
class Stage:
    label: str
    reached: int
    lost: int  # stopped on a page of this stage
    median_seconds: float | None  # on one of its pages


@dataclass(frozen=True)
class Funnel:
    consented: int
    active: int
    stopped: int
    screened_out: int
    finished: int
    excluded: int
    stages: list[Stage]


def funnel_of(design: Design) -> Funnel:
    unfinished = members(design.cohort_id).filter(finished_at=None)
    rows = list(unfinished.values_list("pk", "screened_out_at").annotate(answered=Count("answers")))
    active = set(still_active(design.cohort_id).values_list("pk", flat=True))
    finished = finishers(design.cohort_id).count()
    in_progress = [(pk, answered) for pk, screened_out, answered in rows if not screened_out]
    stopped_on = Counter(design.steps[answered].kind for pk, answered in in_progress if pk not in active)
    seconds = median_seconds(design)
    answers_through = {step.kind: answered for answered, step in enumerate(design.steps, start=1)}
    return Funnel(
        consented=finished + len(rows),
        active=len(in_progress) - stopped_on.total(),
        stopped=stopped_on.total(),
        screened_out=len(rows) - len(in_progress),
        finished=finished,
        excluded=finishers(design.cohort_id).exclude(INCLUDED).count(),
        stages=[
            Stage(
                STAGES[kind],
                reached=finished + sum(answered >= needed for _, _, answered in rows),
                lost=stopped_on[kind],
                median_seconds=seconds.get(kind),
            )
            for kind, needed in answers_through.items()
        ],
    )


def median_seconds(design: Design) -> dict[str, float]:
    """From one answer to the next, by the server's clock, among the latest participants."""
    previous = dict(
        members(design.cohort_id).order_by("-pk").values_list("pk", "consented_at")[:LATEST_TIMED]
    )
    answers = Answer.objects.filter(participant__in=previous).order_by("pk")
    seconds = defaultdict(list)
    for pk, step, answered_at in answers.values_list("participant", "step", "answered_at"):
        seconds[step].append((answered_at - previous[pk]).total_seconds())
        previous[pk] = answered_at
    return {step: median(each) for step, each in seconds.items()}


@dataclass(frozen=True)
class Arrivals:
    since: datetime
    each: str
    counts: list[int]

    @property
    def most(self) -> int:
        return max(self.counts)


def arrivals_of(design: Design) -> Arrivals:
    """Recent consents, in the finest bars that reach back to the first."""
    now = timezone.now()
    consents = members(design.cohort_id).values_list("consented_at", flat=True)
    first = consents.order_by("pk").first() or now
    widths = {"5 minutes": timedelta(minutes=5), "hour": timedelta(hours=1), "day": timedelta(days=1)}
    each = next((name for name, width in widths.items() if now - first < ARRIVAL_BARS * width), "day")
    edges = [now - (ARRIVAL_BARS - bar) * widths[each] for bar in range(ARRIVAL_BARS)]
    recent = members(design.cohort_id).filter(consented_at__gt=edges[0])
    after = recent.aggregate(
        **{f"bar{bar}": Count("pk", filter=Q(consented_at__gt=edge)) for bar, edge in enumerate(edges)}
    )
    return Arrivals(edges[0], each, [earlier - later for earlier, later in pairwise([*after.values(), 0])])


def square_of(design: Design) -> list[tuple[list[str], int, int]]:
    """Each order of the styles, with how many have finished in it and how many are on their way."""
    names = [style.name for style in design.protocol.styles]
    finished, active = rows_held(finishers(design.cohort_id)), rows_held(still_active(design.cohort_id))
    square = williams_square(len(names))
    return [
        ([names[style] for style in order], finished[row], active[row]) for row, order in enumerate(square)
    ]
