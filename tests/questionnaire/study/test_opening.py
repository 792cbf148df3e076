import msgspec
import pytest

from questionnaire.models import Dataset, Job, Kind, State, Study
from questionnaire.study import jobs
from questionnaire.study.designs import design_of
from questionnaire.study.drafting import StudyError, create_study, delete_study, save_protocol
from questionnaire.study.opening import change_state
from questionnaire.study.protocol.files import ProtocolError, checked_protocol, sha256, stored_protocol
from recommender.datasets import DatasetError
from tests.support.studies import SHORT, add_finishers, films, make_study, protocol_fields, signed_in

pytestmark = pytest.mark.django_db


def retitle(study, title):
    protocol = msgspec.structs.replace(stored_protocol(study.protocol), title=title)
    save_protocol(study, protocol, Dataset.objects.all(), "tester")
    study.refresh_from_db()


def test_a_changed_design_gets_a_new_pilot_and_the_old_one_keeps_its_own():
    study = make_study(state=State.PILOT, **SHORT, title="First")
    add_finishers(study, 1)
    change_state(study, State.DRAFT, "tester")
    change_state(study, State.PILOT, "tester")
    assert study.enrolling.name == "pilot"
    change_state(study, State.DRAFT, "tester")
    retitle(study, "Second")
    change_state(study, State.PILOT, "tester")
    cohorts = [
        (each.name, design_of(each.pk).protocol.title, each.participants.count())
        for each in study.cohorts.order_by("pk")
    ]
    assert cohorts == [("pilot", "First", 1), ("pilot-2", "Second", 0)]


def test_opening_freezes_the_protocol_for_good():
    study = make_study()
    assert design_of(study.enrolling_id).protocol_sha256 == sha256(study.protocol)
    assert stored_protocol(study.protocol).dataset_sha256 == films().digest
    for state in (State.PAUSED, State.CLOSED, State.OPEN):
        change_state(study, state, "tester")
        with pytest.raises(StudyError, match="no longer a draft"):
            retitle(study, "Changed")
        with pytest.raises(StudyError, match="cannot go from"):
            change_state(study, State.DRAFT, "tester")
    with pytest.raises(StudyError, match="cannot be deleted"):
        delete_study(study, "tester")
    assert study.cohorts.filter(kind=Kind.REAL).count() == 1


def test_opening_is_refused_with_the_reason_when_the_data_cannot_carry_the_design():
    study = make_study(state=State.DRAFT, styles=[{"name": "Mine", "kind": "texts", "texts": {"1": "Good."}}])
    with pytest.raises(DatasetError, match="Mine"):
        change_state(study, State.OPEN, "tester")
    assert (Study.objects.get().state, study.cohorts.count()) == (State.DRAFT, 0)


def test_a_protocol_written_for_other_data_is_refused():
    films()
    with pytest.raises(ProtocolError, match="dataset_sha256: “films” here is not the data"):
        create_study("x", checked_protocol(protocol_fields(dataset_sha256="ab")), Dataset.objects.all(), None)


def opening_job(study):
    arguments = {"study": study.pk, "protocol": sha256(study.protocol), "state": "open"}
    return Job.objects.create(kind="opening", owner=signed_in("ann").user, arguments=arguments)


def test_a_design_edited_after_the_request_is_not_opened():
    study = make_study(state=State.DRAFT)
    job = opening_job(study)
    retitle(study, "Unseen")
    jobs.run_job(job.pk)
    assert (Study.objects.get().state, Job.objects.get().error[:22]) == (
        State.DRAFT,
        "The design was changed",
    )


def test_a_job_runs_once_is_taken_over_when_its_process_dies_and_is_given_up_in_the_end():
    job = opening_job(make_study(state=State.DRAFT))
    Job.objects.update(heard_at=job.ordered_at, attempts=1)
    jobs.run_job(job.pk)
    assert (jobs.overdue_jobs(), Study.objects.get().state) == ([], State.DRAFT)
    Job.objects.update(heard_at=job.ordered_at - jobs.PRESUMED_DEAD_AFTER, attempts=jobs.MOST_ATTEMPTS)
    assert jobs.overdue_jobs() == [job.pk]
    jobs.run_job(job.pk)
    assert "stopped halfway" in Job.objects.get().error
    assert jobs.overdue_jobs() == []
