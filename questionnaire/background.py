"""The web server's background thread. It hands tasks to Redis or, without Redis, runs them.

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
from questionnaire.study import planning

logger = logging.getLogger(__name__)
jobs: SimpleQueue[Callable[[], object]] = SimpleQueue()


def plan_trials(participant_id: int) -> None:
    jobs.put(partial(tasks.plan_trials.delay, participant_id))


def build_report(report_id: int) -> None:
    jobs.put(partial(tasks.build_report.delay, report_id))


def start() -> None:
    Thread(target=run_jobs, daemon=True).start()
    if not settings.REDIS_URL:
        jobs.put(planning.fit_models)
        Thread(target=schedule_sweeps, daemon=True).start()


def run_jobs() -> None:
    while True:
        job = jobs.get()
        try:
            close_old_connections()
            job()
        except Exception:
            logger.exception("A background job failed. The sweep will try it again.")


def schedule_sweeps() -> None:
    while True:
        jobs.put(tasks.sweep.delay)
        time.sleep(tasks.SWEEP_SECONDS)
