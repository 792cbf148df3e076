"""kill -9 in mid-write. Leaving a crowd's block checks that all finish, with each answer stored once."""

import sqlite3
from contextlib import closing

import psutil
import pytest

from questionnaire.study.reporting import RESEND_AFTER
from tests.faults.cluster import open_short_study
from tests.faults.crowd import AT_ONCE, crowd_at
from tests.faults.processes import Server
from tests.support.installation import Installation
from tests.support.services import eventually

pytestmark = pytest.mark.slow


def unacknowledged(cluster, crowd):
    [(stored,)] = cluster.query("SELECT count(*) FROM questionnaire_answer")
    return stored - sum(len(person.acknowledged) for person in crowd.people)


@pytest.mark.parametrize(
    ("alone", "commits"),
    [(False, False), (True, True)],
    ids=["every process, before the commit", "the first process alone, after the commit"],
)
def test_a_web_server_killed_while_storing_answers_loses_and_doubles_none(cluster, alone, commits):
    with cluster.crowd() as crowd:
        crowd.arrive()
        with cluster.holding("web", "answer"):
            eventually(lambda: cluster.at_gate("web"))
            cluster.web.kill(alone)
            if not commits:
                cluster.roll_back("web")
        eventually(lambda: "POST" in crowd.failures)
        if commits:
            eventually(lambda: unacknowledged(cluster, crowd) > 0)
        cluster.web.start()


def requests_open_to(site):
    connections = psutil.Process().net_connections()
    return sum(
        each.status == psutil.CONN_ESTABLISHED and each.raddr.port == site.port for each in connections
    )


def test_a_web_server_killed_on_sqlite_loses_and_doubles_no_answer(tmp_path):
    site = Installation(tmp_path)
    open_short_study(site)

    def connect():
        return closing(sqlite3.connect(site.home / "recwhy.sqlite3", timeout=60))

    def query(sql):
        with connect() as connection:
            return connection.execute(sql).fetchall()

    with Server(site.serve) as web, crowd_at([site.url], query) as crowd:
        crowd.arrive()
        # First with answers waiting for the write lock, then in full flow.
        with connect() as connection:
            late = crowd.newcomer().go_to("explanation")
            connection.execute("BEGIN IMMEDIATE")
            sent = crowd.meanwhile(late.answer)
            eventually(lambda: requests_open_to(site) == AT_ONCE + 1)
            web.kill()
        eventually(lambda: "POST" in crowd.failures)
        assert not sent.done()
        web.start()
        sent.result()
        crowd.newcomer().go_to("details")
        crowd.failures.clear()
        web.kill()
        eventually(lambda: crowd.failures)
        web.start()
    assert query("PRAGMA integrity_check") == [("ok",)]


def test_participants_switch_between_two_web_servers_and_outlive_one(cluster):
    other = cluster.installation("other")
    with other.serve(), cluster.crowd(other) as crowd:
        crowd.arrive()
        for name in ("web", "other"):
            with cluster.holding(name, "answer"):
                eventually(lambda name=name: cluster.at_gate(name))
        with cluster.holding("web", "answer"):
            eventually(lambda: cluster.at_gate("web"))
            assert crowd.failures == []
            cluster.web.kill()
            # The same answer has now come to the other server, and waits to see whether the first commits.
            eventually(lambda: cluster.waiting("other"))
    assert "Traceback" not in other.log("serve")


def test_postgres_killed_while_storing_answers_comes_back_to_the_same_web_server_and_worker(cluster):
    with cluster.crowd() as crowd:
        crowd.arrive()
        with cluster.holding("web", "answer"):
            eventually(lambda: cluster.at_gate("web"))
            cluster.postgres.kill()
        eventually(lambda: "POST" in crowd.failures)
        cluster.postgres.start()
        later = crowd.newcomer().go_to("context")
        assert eventually(lambda: cluster.planned_by(later)) == "worker"


def test_the_waiting_page_and_the_sweep_take_over_from_a_worker_killed_while_planning(cluster):
    with cluster.crowd() as crowd:
        crowd.enrol()
        with cluster.holding("worker", "plan"):
            reading = crowd.newcomer().go_to("context")
            eventually(lambda: cluster.at_gate("worker"))
            crowd.carry_on()
            eventually(lambda: cluster.waiting("web"))
            cluster.worker.kill()
            cluster.roll_back("worker")
        assert cluster.planned_by(crowd.newcomer().go_to("done")) == "page"
        cluster.worker.start()
        assert cluster.planned_by(reading) == ""
        assert cluster.sweep_for(reading) == "worker"


@pytest.mark.usefixtures("not_at_midnight")
def test_a_report_whose_worker_was_killed_is_built_by_the_next(cluster):
    with cluster.crowd() as crowd:
        crowd.arrive()
        cluster.finish_days_ago(1, crowd.newcomer(), crowd.newcomer())
        with cluster.holding("worker", "report"):
            cluster.send("sweep")
            eventually(lambda: cluster.at_gate("worker"))
            cluster.worker.kill()
            cluster.roll_back("worker")
        crowd.finish()
        cluster.worker.start()
        assert cluster.reports() == [None]
        cluster.query("UPDATE questionnaire_report SET sent_at = sent_at - %s", RESEND_AFTER)
        cluster.send("sweep")
        eventually(lambda: cluster.reports() == [2])
