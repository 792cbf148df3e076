from typing import Any

from django.core.management import CommandParser

from questionnaire.management.commands._celery import run_celery
from questionnaire.management.commands._studies import DatabaseCommand
from questionnaire.study.planning import fit_models


class Command(DatabaseCommand):
    help = "Compute recommendations and reports in a Celery worker. Needs REDIS_URL."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--beat", action="store_true", help="run the scheduler too")
        parser.add_argument("--processes", type=int, default=2, help="how many run tasks (default: 2)")

    def handle(self, *args: Any, beat: bool, processes: int, **options: Any) -> None:
        fit_models()  # before forking, so that the processes share them
        run_celery("worker", f"--concurrency={processes}", *(["--beat"] if beat else []))
