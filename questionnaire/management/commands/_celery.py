from django.conf import settings
from django.core.management import CommandError
from django.db import connections

from questionnaire.tasks import app


def run_celery(*arguments: str) -> None:
    if not settings.REDIS_URL:
        raise CommandError("Set REDIS_URL first. Without Redis, `recwhy serve` does this work itself.")
    connections.close_all()  # Forked processes must not share one.
    app.start([*arguments, "--loglevel=info"])
