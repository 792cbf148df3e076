import sys
from typing import Any

from django.core.management import CommandParser

from questionnaire.management.commands._studies import DatabaseCommand, design_named
from questionnaire.study.exports import write_responses


class Command(DatabaseCommand):
    help = "Print, as CSV, the response table of the real participants who finished."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("study", help="its name, such as films")
        parser.add_argument("--cohort", default="real", help="real (the default), pilot or simulated")

    def handle(self, *args: Any, study: str, cohort: str, **options: Any) -> None:
        write_responses(design_named(study, cohort), sys.stdout)
