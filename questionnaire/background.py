"""The web server's background threads. They hand tasks to Redis or, without Redis, run them.

Either way, a request never waits for the broker. A task lost here is found again by the sweep.
"""

import logging
import time
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue
from threading import Thread

from django.conf import settings
from django.db import close_old_connections

from questionnaire import tasks
from questionnaire.study import health, planning

logger = logging.getLogger(__name__)

Lane = SimpleQueue[Callable[[], object]]
# Apart, so that a participant never waits behind a report or an import.
for_participants: Lane = SimpleQueue()
for_researchers: Lane = SimpleQueue()


def plan_trials(participant_id: int) -> None:
    for_participants.put(partial(tasks.plan_trials.delay, participant_id))


def plan_trials_here(participant_id: int) -> None:
    """For when the workers have not, and the model is yet to be fitted on this machine."""
    for_participants.put(partial(health.plan_or_note_why_not, participant_id, planned_by="thread"))


def build_report(report_id: int) -> None:
    for_researchers.put(partial(tasks.build_report.delay, report_id))


def run_job(job_id: int) -> None:
    for_researchers.put(partial(tasks.run_job.delay, job_id))


def start() -> None:
    for lane in (for_participants, for_researchers):
        Thread(target=work_through, args=[lane], daemon=True).start()
    # Even with workers: a page takes over from them when they fall behind.
    for_researchers.put(planning.fit_models)
    if not settings.REDIS_URL:
        Thread(target=schedule_sweeps, daemon=True).start()


def work_through(lane: Lane) -> None:
    while True:
        work = lane.get()
        try:
            close_old_connections()
            work()
        except Exception:
            logger.exception("A background task failed. The sweep will try it again.")


def schedule_sweeps() -> None:
    while True:
        for_researchers.put(tasks.sweep.delay)
        time.sleep(health.SWEEP_SECONDS)
