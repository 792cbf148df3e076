from datetime import timedelta

import pytest
from django.utils import timezone

from questionnaire import tasks
from questionnaire.models import Heartbeat, Job, Participant, Role
from questionnaire.study import jobs, planning, reporting, staging
from tests.support.studies import SHORT, add_finishers, let_pass, make_study, signed_in, text_of, visit

pytestmark = pytest.mark.django_db
STATUS, OVERVIEW = "/dashboard/status/", "/dashboard/studies/films/"


def out_of_memory(*args, **options):
    raise MemoryError("<b>no room</b>")


@pytest.fixture
def study():
    return make_study(**SHORT)


@pytest.fixture
def viewer(study):
    return signed_in("viewer", study, Role.VIEWER)


@pytest.fixture
def outsider():
    return signed_in("outsider", make_study("other", **SHORT), Role.OWNER)


def test_workers_count_as_running_for_two_minutes_after_a_sweep(viewer, settings):
    settings.REDIS_URL = "redis://127.0.0.1:1"

    def shown():
        is_running = "Workers and scheduler Running" in text_of(viewer.get(STATUS))
        return is_running, "No worker has been heard from" in text_of(viewer.get(OVERVIEW))

    assert shown() == (False, True)
    tasks.sweep()
    assert shown() == (True, False)
    Heartbeat.objects.update(at=timezone.now() - timedelta(minutes=2))
    assert shown() == (False, True)


def test_only_the_administrator_sees_why_a_sweep_failed_until_one_works(viewer, monkeypatch):
    administrator = signed_in("administrator", is_superuser=True)
    with monkeypatch.context() as patch:
        patch.setattr(staging, "discard_abandoned_uploads", out_of_memory)
        with pytest.raises(MemoryError):
            tasks.sweep()
    assert "That sweep failed: MemoryError: <b>no room</b>" in text_of(administrator.get(STATUS))
    assert "That sweep failed. The administrator can see why." in text_of(viewer.get(STATUS))
    tasks.sweep()
    assert "sweep failed" not in text_of(administrator.get(STATUS))


def test_failed_planning_shows_to_the_team_until_it_works(viewer, outsider, monkeypatch):
    for _ in range(2):
        visit().go_to("context")
    let_pass(seconds=5)
    with monkeypatch.context() as patch:
        patch.setattr(planning, "unordered_trials", out_of_memory)
        tasks.sweep()
    failure = "Recommending for 2 waiting participants failed: MemoryError: <b>no room</b>"
    assert failure in text_of(viewer.get(OVERVIEW))
    assert "MemoryError: <b>no room</b>" in text_of(viewer.get(STATUS))
    assert "MemoryError" not in outsider.get(STATUS).text + outsider.get("/dashboard/studies/other/").text
    tasks.sweep()
    assert Participant.objects.filter(square_row=None).count() == 0
    assert "MemoryError" not in viewer.get(STATUS).text + viewer.get(OVERVIEW).text


def test_a_failed_report_shows_to_the_team(study, viewer, outsider, monkeypatch):
    add_finishers(study, 1)
    monkeypatch.setattr(reporting, "response_table", out_of_memory)
    tasks.build_report(reporting.order_report(study.enrolling_id).pk)
    assert "Building 1 report failed: MemoryError: <b>no room</b>" in text_of(viewer.get(OVERVIEW))
    assert "MemoryError" not in outsider.get(STATUS).text


def test_a_failed_job_shows_for_a_week_to_its_studys_team_or_else_to_its_owner(
    study, viewer, outsider, monkeypatch
):
    monkeypatch.setattr(jobs, "import_string", lambda name: out_of_memory)
    # The outsider has left the team since asking for the simulation.
    for kind, arguments in [("simulation", {"study": study.pk}), ("import", {"upload": 1})]:
        tasks.run_job(Job.objects.create(kind=kind, owner=outsider.user, arguments=arguments).pk)

    def listed(client):
        return [failure.what for failure in client.get(STATUS).context["jobs"]]

    assert (listed(viewer), listed(outsider)) == (["Simulation"], ["Import"])
    assert "MemoryError: <b>no room</b>" in text_of(viewer.get(STATUS))
    Job.objects.update(done_at=timezone.now() - timedelta(days=7))
    assert listed(viewer) == []
