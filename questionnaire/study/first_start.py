"""Bringing the database up to date, and what a new installation starts with."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import connection
from django.utils.crypto import salted_hmac
from filelock import FileLock

from questionnaire.home import HOME
from questionnaire.models import Study

POSTGRES_LOCK = int.from_bytes(b"recwhy")


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """A lock among every process that shares the database, even before it has tables."""
    if connection.vendor == "sqlite":
        with FileLock(HOME / "setup.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [POSTGRES_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [POSTGRES_LOCK])


def prepare_database() -> None:
    # The web server, workers and scheduler are often started together.
    with one_at_a_time():
        call_command("migrate", verbosity=0, skip_checks=True)
        if not Study.objects.exists():
            from questionnaire.study.starter import open_starter_study  # loads pandas

            open_starter_study()


def account_key() -> str | None:
    """The secret in the link that creates the first account, until there is one."""
    if User.objects.exists():
        return None
    return salted_hmac("first account", "", algorithm="sha256").hexdigest()[:32]
