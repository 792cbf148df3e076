"""Running a job once, with its progress, result or failure kept in its row."""

import logging
from collections.abc import Callable
from datetime import timedelta

import msgspec
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string

from questionnaire.models import Job
from questionnaire.study.log import cause_of

logger = logging.getLogger(__name__)

# Takes the share done, from 0 to 1, and what is happening now.
ReportProgress = Callable[[float, str], None]

# Each takes the job and a ReportProgress, and returns a result that msgspec can encode.
# A ValueError is a message for the researcher. They are named, not imported, because they load pandas.
WORK = {
    "evaluation": "questionnaire.study.evaluating.evaluation_job",
    "import": "questionnaire.study.uploads.import_job",
    "opening": "questionnaire.study.opening.opening_job",
    "preflight": "questionnaire.study.preflight.preflight_job",
    "simulation": "questionnaire.study.simulation.simulation_job",
}
PRESUMED_DEAD_AFTER = timedelta(minutes=10)
MOST_ATTEMPTS = 3


def unclaimed_jobs() -> QuerySet[Job]:
    silent = Q(heard_at=None) | Q(heard_at__lte=timezone.now() - PRESUMED_DEAD_AFTER)
    return Job.objects.filter(silent, done_at=None)


def overdue_jobs() -> list[int]:
    return list(unclaimed_jobs().values_list("pk", flat=True))


def run_job(job_id: int) -> None:
    if not unclaimed_jobs().filter(pk=job_id).update(heard_at=timezone.now(), attempts=F("attempts") + 1):
        return
    row = Job.objects.filter(pk=job_id, done_at=None)

    def report_progress(share: float, activity: str) -> None:
        row.update(progress=share, activity=activity, heard_at=timezone.now())

    job = row.get()
    try:
        if job.attempts > MOST_ATTEMPTS:
            raise ValueError("Each process that ran this stopped halfway. It may have run out of memory.")
        result = import_string(WORK[job.kind])(job, report_progress)
        row.update(result=msgspec.json.encode(result).decode(), progress=1, done_at=timezone.now())
    except ValueError as error:
        row.update(error=str(error), done_at=timezone.now())
    except Exception as error:
        logger.exception("Job %s failed.", job_id)
        row.update(error=cause_of(error), done_at=timezone.now())
