import sys
from typing import Any

from django.core.management import CommandParser

from questionnaire.management.commands._studies import DatabaseCommand, design_named
from questionnaire.models import Cohort
from questionnaire.study.exports import write_responses


class Command(DatabaseCommand):
    help = "Print, as CSV, the response table of the real participants who finished."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("study", help="its name, such as films")
        parser.add_argument("--simulated", action="store_true", help="the simulated participants instead")

    def handle(self, *args: Any, study: str, simulated: bool, **options: Any) -> None:
        write_responses(design_named(study), Cohort.SIMULATED if simulated else Cohort.REAL, sys.stdout)
