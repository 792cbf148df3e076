import os
from datetime import timedelta
from pathlib import Path
from random import Random

import pytest
from django.conf import settings

from questionnaire.participant import consent
from questionnaire.study import planning
from questionnaire.study.designs import design_of
from tests.support import services


def pytest_addoption(parser):
    parser.addoption(
        "--no-missing-programs", action="store_true", help="fail a test that would skip for want of a program"
    )


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-missing-programs"):
        reason = report.longrepr[2]
        if "RECWHY_DATASETS" not in reason:
            report.outcome, report.longrepr = "failed", reason
    return report


@pytest.fixture(scope="session")
def postgres_port():
    with services.postgres() as port:
        yield port


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    if settings.ON_POSTGRES:
        settings.DATABASES["default"]["PORT"] = request.getfixturevalue("postgres_port")


@pytest.fixture
def comoda_folder():
    if "RECWHY_DATASETS" not in os.environ:
        pytest.skip("RECWHY_DATASETS does not name a folder of public data sets")
    return Path(os.environ["RECWHY_DATASETS"]) / "comoda" / "tidy"


@pytest.fixture(autouse=True)
def forget_designs():
    """A rolled-back test's ids are used again, which never happens in a real database."""
    design_of.cache_clear()


@pytest.fixture
def no_patience(monkeypatch):
    """Nothing runs in the background here, so the waiting page should not wait for it."""
    monkeypatch.setattr(planning, "PATIENCE", timedelta())


@pytest.fixture(autouse=True)
def seeded_participants(monkeypatch):
    rng = Random(0)
    monkeypatch.setattr(consent, "SystemRandom", lambda: rng)
