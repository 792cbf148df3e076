from typing import Any

import msgspec
from django.core.management import CommandError, CommandParser

from analysis.output.text import blocks_text
from questionnaire.management.commands._studies import DatabaseCommand, study_named
from questionnaire.study.preflight import run_preflight
from questionnaire.study.preflight_report import preflight_section
from recommender.datasets import DatasetError


class Command(DatabaseCommand):
    help = "Try a study's recommendations and explanations on simulated participants. Nothing is stored."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("study", help="its name, such as films")
        parser.add_argument("--json", action="store_true", help="print the figures as JSON")

    def handle(self, *args: Any, study: str, **options: Any) -> None:
        try:
            result = run_preflight(study_named(study))
        except DatasetError as error:
            raise CommandError(str(error)) from None
        section = preflight_section(result)
        text = (
            msgspec.json.encode(result).decode()
            if options["json"]
            else blocks_text(section.title, section.blocks)
        )
        self.stdout.write(text)
