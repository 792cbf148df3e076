from typing import Any

from django.core.management import CommandError, CommandParser

from questionnaire.management.commands._celery import run_celery
from questionnaire.management.commands._studies import DatabaseCommand
from questionnaire.study.health import pulse


class Command(DatabaseCommand):
    help = "Run the scheduler alone, for workers that were started without --beat. Needs REDIS_URL."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--check", action="store_true", help="start nothing, and fail unless background work is running"
        )

    def handle(self, *args: Any, check: bool, **options: Any) -> None:
        if not check:
            run_celery("beat")
        elif not (latest := pulse()).is_well:
            raise CommandError(latest.error or "No sweep has run lately. Is a worker or the scheduler down?")
