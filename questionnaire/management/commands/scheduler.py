from typing import Any

from questionnaire.management.commands._celery import run_celery
from questionnaire.management.commands._studies import DatabaseCommand


class Command(DatabaseCommand):
    help = "Run the scheduler alone, for workers that were started without --beat. Needs REDIS_URL."

    def handle(self, *args: Any, **options: Any) -> None:
        run_celery("beat")
