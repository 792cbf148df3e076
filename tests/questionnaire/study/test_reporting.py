import json
from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from analysis import report as analysis
from questionnaire import tasks
from questionnaire.models import Occasion, Participant, Report, Trial
from questionnaire.study import reporting
from questionnaire.study.exclusion import exclude_by_hand
from questionnaire.study.protocol.files import sha256
from questionnaire.study.withdrawal import delete_participant
from tests.support.studies import SHORT, add_finishers, let_pass, make_study, visit

pytestmark = pytest.mark.usefixtures("db", "no_patience")


def built(report):
    reporting.build_report(report.pk)
    return Report.objects.get(pk=report.pk)


def people_in(report):
    return json.loads(report.results)["participants"]


def test_a_night_gets_one_report_on_those_who_had_finished_by_midnight():
    study = make_study(**SHORT)
    tasks.sweep()
    add_finishers(study, 3)
    let_pass(days=3)  # The nights between were missed.
    add_finishers(study, 2, seed=1)
    tasks.sweep()
    tasks.sweep()
    report = Report.objects.get()
    assert (report.occasion, report.cohort.name, people_in(report)) == (Occasion.NIGHTLY, "real", 3)
    assert report.as_of == timezone.now().replace(hour=0, minute=0, second=0, microsecond=0)


def test_a_night_with_no_new_finisher_gets_no_report():
    add_finishers(make_study(**SHORT), 1)
    let_pass(days=3)
    tasks.sweep()
    Report.objects.update(as_of=F("as_of") - timedelta(days=1))
    tasks.sweep()
    assert Report.objects.count() == 1


def test_the_sweep_plans_for_whoever_is_owed_and_a_second_delivery_changes_nothing():
    make_study()
    visit().go_to("context")
    tasks.sweep()
    trials = list(Trial.objects.values())
    tasks.plan_trials(Participant.objects.get().pk)
    assert (len(trials), list(Trial.objects.values())) == (6, trials)


def test_the_methods_tell_what_really_ran():
    study = make_study(order="blocked", exclusion={"straight_lining": True})
    add_finishers(study, 3)
    visit().go_to("done")
    visit().go_to("rate")
    methods = built(reporting.order_report(study.enrolling_id)).methods
    for fact in (
        "(n = 5), 4 finished",
        "the analysis rests on 3",
        "excluded anyone who gave one answer throughout the survey",
        "rated 12 films",
        "all of them from the explanation alone",
        "context acted only through the participant's own ratings",
        "of the 331 films (catalogue coverage",
        "of 18 trials",
        "GroupLens",
        sha256(study.protocol),
    ):
        assert fact in methods


def test_a_failure_is_kept_and_tried_again(monkeypatch):
    study = make_study(**SHORT)
    add_finishers(study, 2)
    report = reporting.order_report(study.enrolling_id)
    with monkeypatch.context() as broken:
        broken.setattr(analysis, "analyze", lambda *_: 1 / 0)
        tasks.sweep()
    assert Report.objects.values_list("error", "built_at").get() == (
        "ZeroDivisionError: division by zero",
        None,
    )
    Report.objects.update(sent_at=F("sent_at") - reporting.RESEND_AFTER)
    tasks.sweep()
    report.refresh_from_db()
    assert (report.error, people_in(report)) == ("", 2)


def test_a_withdrawal_empties_and_rebuilds_only_the_reports_that_used_it():
    study = make_study(**SHORT)
    add_finishers(study, 2)
    before = built(reporting.order_report(study.enrolling_id))
    add_finishers(study, 1, seed=1)
    after = built(reporting.order_report(study.enrolling_id))
    built(reporting.live_report(study.enrolling_id))
    delete_participant(Participant.objects.last(), "tester")
    assert list(Report.objects.order_by("pk").values_list("results", flat=True)) == [before.results, ""]
    tasks.sweep()
    after.refresh_from_db()
    assert (after.participants, after.results) == (2, before.results)


def test_a_report_that_was_under_way_during_a_withdrawal_is_not_stored(monkeypatch):
    study = make_study(**SHORT)
    add_finishers(study, 3)
    report, analyze = reporting.order_report(study.enrolling_id), analysis.analyze

    def analyze_while_someone_withdraws(*arguments):
        delete_participant(Participant.objects.last(), "tester")
        return analyze(*arguments)

    with monkeypatch.context() as meanwhile:
        meanwhile.setattr(analysis, "analyze", analyze_while_someone_withdraws)
        assert built(report).results == ""
    assert people_in(built(report)) == 2


def test_the_live_report_follows_finishers_and_exclusions_while_stored_ones_stay():
    study = make_study(**SHORT)
    add_finishers(study, 2)
    stored, first = (
        built(reporting.order_report(study.enrolling_id)),
        built(reporting.live_report(study.enrolling_id)),
    )
    assert reporting.live_report(study.enrolling_id) == first
    add_finishers(study, 1, seed=1)
    assert people_in(built(reporting.live_report(study.enrolling_id))) == 3
    for participant in Participant.objects.all()[:2]:
        exclude_by_hand(participant, "a colleague")
    assert people_in(built(reporting.live_report(study.enrolling_id))) == 1
    assert built(stored).results == stored.results


def test_outdated_live_reports_are_discarded_after_a_day():
    study = make_study(**SHORT)
    for seed in range(2):
        add_finishers(study, 1, seed)
        latest = built(reporting.live_report(study.enrolling_id))
    reporting.discard_outdated_results()
    assert Report.objects.count() == 2
    Report.objects.update(built_at=F("built_at") - timedelta(days=2))
    reporting.discard_outdated_results()
    assert Report.objects.get() == latest
