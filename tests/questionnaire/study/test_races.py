"""Requests that arrive together, each in a thread with a connection of its own."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

import pytest
from django.db import connection

from questionnaire import tasks
from questionnaire.models import Answer, Participant, Report, Trial
from questionnaire.study.planning import plan_trials
from questionnaire.study.snapshot import snapshot
from tests.support.studies import SHORT, add_finishers, let_pass, make_study, visit

pytestmark = pytest.mark.usefixtures("transactional_db", "no_patience")


def together(actions):
    barrier = Barrier(len(actions))

    def run(action):
        try:
            barrier.wait()
            return action()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(run, actions))


def test_every_page_sent_four_times_at_once_is_stored_once():
    make_study(**SHORT)
    page = visit().page
    tabs = [visit() for _ in range(4)]
    while page.step != "done":
        results = together([partial(tab.send, page) for tab in tabs])
        assert {result.status for result in results} == {200}
        page = tabs[0].reload()
    assert (Participant.objects.count(), Answer.objects.count(), Trial.objects.count()) == (1, 9, 1)


def test_a_rush_fills_the_quota_and_no_more():
    make_study(recruitment={"quota": 3})
    pages = together([visit().send for _ in range(8)])
    assert Counter(page.step for page in pages) == {"demographics": 3, "full": 5}


def test_a_rush_of_one_panel_id_counts_once():
    make_study()
    pages = together([visit("/s/films/?PROLIFIC_PID=ann").send for _ in range(6)])
    assert Counter(page.step for page in pages) == {"demographics": 1, "id_taken": 5}


def test_plans_made_at_once_and_twice_take_a_row_each():
    make_study(ratings_asked=5)
    for _ in range(6):
        visit().go_to("context")
    together(
        [
            partial(plan_trials, pk, "test")
            for pk in list(Participant.objects.values_list("pk", flat=True)) * 2
        ]
    )
    assert sorted(Participant.objects.values_list("square_row", flat=True)) == [0, 1, 2, 3, 4, 5]
    assert Trial.objects.count() == 36


def test_answering_while_withdrawing_leaves_nothing_behind():
    make_study(**SHORT)
    for _ in range(5):
        answering = visit()
        leaving = visit(answering.go_to("survey").url)
        leaving.follow("Withdraw from the study")
        together([answering.send, leaving.send])
        assert (Participant.objects.count(), Answer.objects.count(), Trial.objects.count()) == (0, 0, 0)


def test_two_schedulers_make_one_nightly_report():
    add_finishers(make_study(**SHORT), 2)
    let_pass(days=1)
    together([tasks.sweep] * 3)
    assert Report.objects.exclude(built_at=None).count() == Report.objects.count() == 1


def test_a_snapshot_neither_sees_nor_holds_up_a_writer():
    make_study()
    with snapshot():
        before = Participant.objects.count()
        together([lambda: visit().send()])
        assert Participant.objects.count() == before == 0
    assert Participant.objects.count() == 1
