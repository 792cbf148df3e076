from contextlib import ExitStack
from datetime import UTC, datetime, time

import pytest

from tests.faults.cluster import Cluster
from tests.support.services import eventually


@pytest.fixture(scope="module")
def shared_cluster(tmp_path_factory):
    with ExitStack() as stack:
        yield Cluster(tmp_path_factory.mktemp("cluster"), stack)


@pytest.fixture
def cluster(shared_cluster):
    shared_cluster.reset()
    return shared_cluster


@pytest.fixture
def not_at_midnight():
    """A real midnight in mid-test would rightly bring one more nightly report."""
    eventually(lambda: datetime.now(UTC).time() < time(23, 56), seconds=300)
