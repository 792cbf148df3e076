"""Whether background work is running, and what of it has failed."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.contrib.auth.models import User
from django.db.models import Count, F, Max, Q
from django.utils import timezone

from questionnaire.models import Heartbeat, Job, Participant, Report, Study
from questionnaire.study import planning
from questionnaire.study.log import cause_of

SWEEP_SECONDS = 30
SILENT_AFTER = timedelta(seconds=4 * SWEEP_SECONDS)
JOBS_SHOWN_FOR = timedelta(days=7)
MOST_SHOWN = 20


@dataclass(frozen=True)
class Pulse:
    at: datetime | None
    error: str

    @property
    def is_alive(self) -> bool:
        return self.at is not None and self.at > timezone.now() - SILENT_AFTER

    @property
    def is_well(self) -> bool:
        return self.is_alive and not self.error


@dataclass(frozen=True)
class Failure:
    what: str
    study: str
    cause: str
    at: datetime | None


@contextmanager
def heartbeat() -> Iterator[None]:
    cause = ""
    try:
        yield
    except Exception as error:
        cause = cause_of(error)
        raise
    finally:
        Heartbeat.objects.update_or_create(pk=1, defaults={"at": timezone.now(), "error": cause})


def pulse() -> Pulse:
    return Pulse(*Heartbeat.objects.values_list("at", "error").first() or (None, ""))


def plan_or_note_why_not(participant_id: int, planned_by: str) -> None:
    try:
        planning.plan_trials(participant_id, planned_by)
    except Exception as error:
        Participant.objects.filter(pk=participant_id).update(planning_error=cause_of(error))
        raise


def still_failing(studies: Collection[int]) -> list[Failure]:
    """What the sweep keeps trying, grouped by cause. It drops out of here once it has worked."""
    stuck = Participant.objects.filter(square_row=None, ready_at__isnull=False).exclude(planning_error="")
    unbuilt = Report.objects.filter(built_at=None).exclude(error="")
    return [
        Failure(what.format(f"{count:,}", "s" * (count > 1)), study, cause, at)
        for rows, error, when, what in [
            (stuck, "planning_error", "ready_at", "Recommending for {} waiting participant{}"),
            (unbuilt, "error", "as_of", "Building {} report{}"),
        ]
        for study, cause, count, at in rows.filter(cohort__study__in=studies)
        .values_list("cohort__study__slug", error)
        .annotate(count=Count("pk"), at=Max(when))
        .order_by(F("at").desc())[:MOST_SHOWN]
    ]


def failed_jobs(user: User, studies: Collection[int]) -> list[Failure]:
    """Those of these studies, and the user's own imports and evaluations, which belong to no study."""
    slugs = dict(Study.objects.filter(pk__in=studies).values_list("pk", "slug"))
    visible = Q(arguments__study__in=list(slugs)) | Q(owner=user) & ~Q(arguments__has_key="study")
    jobs = Job.objects.filter(visible, done_at__gt=timezone.now() - JOBS_SHOWN_FOR).exclude(error="")
    return [
        Failure(job.kind.capitalize(), slugs.get(job.arguments.get("study"), ""), job.error, job.done_at)
        for job in jobs.order_by("-done_at")[:MOST_SHOWN]
    ]
