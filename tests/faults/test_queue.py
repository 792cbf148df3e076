"""Redis, tasks and schedulers that misbehave. Leaving a crowd's block checks every answer."""

import json
import re
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

import pytest
from redis import Redis

from tests.support.services import eventually

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("not_at_midnight")]

ENDED = r"(\S+) (?:succeeded|raised)"
HURRIED_SCHEDULER = """
from django.core.management import call_command
from questionnaire.tasks import app
app.conf.beat_schedule["sweep"]["schedule"] = 0.5
call_command("scheduler")
"""


@contextmanager
def stopped(server):
    server.stop()
    yield
    server.start()


@pytest.mark.parametrize("outage", [stopped, lambda server: server.frozen()], ids=["stopped", "frozen"])
def test_nobody_sees_an_error_while_redis_is_away_and_the_worker_returns_with_it(cluster, outage):
    with cluster.crowd() as crowd:
        crowd.arrive()
        with outage(cluster.redis):
            reading = crowd.newcomer().go_to("context")
            assert cluster.planned_by(crowd.newcomer().go_to("done")) == "page"
            assert cluster.planned_by(reading) == ""
        assert cluster.sweep_for(reading) == "worker"
        later = crowd.newcomer().go_to("context")
        assert eventually(lambda: cluster.planned_by(later)) == "worker"
    assert crowd.failures == []


def test_the_sweep_finds_a_task_that_was_flushed_from_redis(cluster):
    with cluster.crowd() as crowd, Redis.from_url(cluster.redis_url) as redis:

        def queued():
            return [json.loads(message)["headers"]["argsrepr"] for message in redis.lrange("celery", 0, -1)]

        crowd.arrive()
        with cluster.worker.frozen():
            eventually(queued)  # The worker's last request for a task has been served.
            reading = crowd.newcomer().go_to("context")
            eventually(lambda: f"({cluster.id_of(reading)},)" in queued())
            redis.flushall()
        later = crowd.newcomer().go_to("context")
        assert eventually(lambda: cluster.planned_by(later)) == "worker"
        assert cluster.planned_by(reading) == ""
        assert cluster.sweep_for(reading) == "worker"
    assert crowd.failures == []


@contextmanager
def without_failed_tasks(cluster):
    start = len(cluster.working.log("worker"))

    def log():
        return cluster.working.log("worker")[start:]

    yield log
    eventually(lambda: set(re.findall(r"(\S+) received", log())) <= set(re.findall(ENDED, log())))
    assert "Traceback" not in log()


def test_a_plan_delivered_twice_at_once_is_stored_once(cluster):
    with without_failed_tasks(cluster), cluster.crowd() as crowd:
        crowd.enrol()
        with cluster.holding("worker", "plan"):
            reading = crowd.newcomer().go_to("context")
            eventually(lambda: cluster.at_gate("worker"))
            cluster.send("plan_trials", cluster.id_of(reading))
            eventually(lambda: cluster.waiting("worker") == 2)
            crowd.carry_on()
        assert eventually(lambda: cluster.planned_by(reading)) == "worker"
    assert crowd.failures == []


def test_a_report_delivered_twice_at_once_is_stored_once(cluster):
    with without_failed_tasks(cluster), cluster.crowd() as crowd:
        crowd.arrive()
        cluster.finish_days_ago(1, crowd.newcomer(), crowd.newcomer())
        with cluster.holding("worker", "report"):
            cluster.send("sweep")
            eventually(lambda: cluster.at_gate("worker"))
            [(report_id, between)] = cluster.query("SELECT id, now() FROM questionnaire_report")
            cluster.send("build_report", report_id)
            eventually(lambda: cluster.waiting("worker") == 2)
    assert cluster.reports() == [2]
    assert cluster.query("SELECT built_at < %s, error FROM questionnaire_report", between) == [(True, "")]


def test_two_schedulers_bring_one_nightly_report_built_once(cluster):
    one, two = cluster.installation("one"), cluster.installation("two")
    with (
        without_failed_tasks(cluster) as log,
        one.start("shell", "-c", HURRIED_SCHEDULER),
        two.start("shell", "-c", HURRIED_SCHEDULER),
    ):
        eventually(lambda: all("Sending due task" in each.log("shell") for each in (one, two)))
        with cluster.crowd() as crowd:
            crowd.arrive()
            with cluster.holding("worker", "order"):
                cluster.finish_days_ago(1, crowd.newcomer(), crowd.newcomer())
                # Two sweeps have each found the report missing.
                eventually(lambda: cluster.at_gate("worker") and cluster.waiting("worker") == 2)
        eventually(lambda: cluster.reports() == [2])
    assert cluster.reports() == [2]
    assert sum("build_report" in line and "received" in line for line in log().splitlines()) == 1


def test_the_first_sweep_after_missed_nights_reports_on_everyone_up_to_last_midnight(cluster):
    midnight = datetime.now(UTC).replace(hour=0, minute=0, second=0, microsecond=0)
    with cluster.crowd() as crowd:
        crowd.arrive()
        cluster.finish_days_ago(4, crowd.newcomer(), crowd.newcomer())
        cluster.send("sweep")
        eventually(lambda: cluster.reports() == [2])
        cluster.query("UPDATE questionnaire_report SET as_of = as_of - interval '72 hours'")
        cluster.finish_days_ago(2, crowd.newcomer())
        crowd.newcomer().go_to("done")  # today, so in no report yet
        cluster.send("sweep")
        eventually(lambda: cluster.reports() == [2, 3])
    nights = cluster.query("SELECT occasion, as_of FROM questionnaire_report ORDER BY as_of")
    assert nights == [("nightly", midnight - timedelta(days=3)), ("nightly", midnight)]
