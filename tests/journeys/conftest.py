import pytest
from django.conf import settings

from tests.support import services
from tests.support.browser import chromium
from tests.support.installation import Installation


@pytest.fixture(scope="module")
def install(request, tmp_path_factory):
    """Makes a new installation, on the kind of database that the suite is running on."""

    def install(**more):
        if settings.ON_POSTGRES:
            more = {"DATABASE_URL": services.new_database(request.getfixturevalue("postgres_port"))} | more
        return Installation(tmp_path_factory.mktemp("installation"), **more)

    return install


@pytest.fixture(scope="module")
def site(install):
    installation = install()
    with installation.serve():
        yield installation
    assert "Traceback" not in installation.log("serve")


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser
