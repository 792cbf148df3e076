"""Celery tasks. Each takes ids and is safe to run twice, because the database says what is still owed."""

from celery import Celery, Task
from celery.signals import task_prerun
from django.conf import settings
from django.db import close_old_connections

from questionnaire.study import health, jobs, planning, reporting, staging
from questionnaire.study.health import SWEEP_SECONDS

app = Celery("recwhy", broker=settings.REDIS_URL or "memory://localhost")
app.conf.update(
    # Without Redis, sending a task runs it on the spot: see background.py.
    task_always_eager=not settings.REDIS_URL,
    task_ignore_result=True,
    task_publish_retry=False,
    broker_transport_options={"socket_connect_timeout": 5, "socket_timeout": 5},
    broker_connection_max_retries=None,
    # A participant's plan should not wait in the hands of a process that is busy with a report.
    worker_prefetch_multiplier=1,
    # Celery would otherwise connect to the database anew for every task.
    CELERY_DB_REUSE_MAX=1000,
    beat_schedule={
        "sweep": {
            "task": "questionnaire.tasks.sweep",
            "schedule": SWEEP_SECONDS,
            "options": {"expires": SWEEP_SECONDS},
        }
    },
    # The sweep needs no memory of past runs, so the scheduler keeps no file.
    beat_scheduler="celery.beat:Scheduler",
)


@task_prerun.connect  # type: ignore[untyped-decorator]
def check_connection(task: Task, **details: object) -> None:
    if not task.request.is_eager:
        close_old_connections()


@app.task  # type: ignore[untyped-decorator]
def plan_trials(participant_id: int) -> None:
    health.plan_or_note_why_not(participant_id, planned_by="worker" if settings.REDIS_URL else "thread")


@app.task  # type: ignore[untyped-decorator]
def build_report(report_id: int) -> None:
    reporting.build_report(report_id)


@app.task  # type: ignore[untyped-decorator]
def run_job(job_id: int) -> None:
    jobs.run_job(job_id)


@app.task  # type: ignore[untyped-decorator]
@health.heartbeat()
def sweep() -> None:
    """Send whatever is overdue, so that a lost message or a missed night only delays it."""
    for participant_id in planning.overdue_participants():
        plan_trials.delay(participant_id)
    reporting.order_nightly_reports()
    for report_id in reporting.claim_overdue_reports():
        build_report.delay(report_id)
    for job_id in jobs.overdue_jobs():
        run_job.delay(job_id)
    reporting.discard_outdated_results()
    staging.discard_abandoned_uploads()
