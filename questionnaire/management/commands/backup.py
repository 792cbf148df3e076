from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from questionnaire.study.backups.saving import back_up


class Command(BaseCommand):
    help = "Save every study, answer, data set and account to one file. People can go on answering."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="such as recwhy.backup; an earlier backup is replaced")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            header = back_up(file)
        except (ValueError, OSError, DatabaseError) as error:
            raise CommandError(f"{file} was not written. {error}") from None
        self.stdout.write(f"Saved {file} ({header.contents()}).")
