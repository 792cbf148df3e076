import pytest

from tests.questionnaire.security.world import build_world


@pytest.fixture
def world(db, monkeypatch):
    return build_world(monkeypatch)
