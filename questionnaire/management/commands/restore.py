from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from questionnaire.home import HOME
from questionnaire.study.backups.restoring import restore


class Command(BaseCommand):
    help = "Fill a new installation from a backup, which may come from the other kind of database."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="as `recwhy backup` wrote it")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            header = restore(file)
        except (ValueError, OSError, DatabaseError) as error:
            raise CommandError(f"{file} was not restored. {error}") from None
        self.stdout.write(f"Restored {file} ({header.contents()}).")
        if settings.GIVEN_SECRET not in ("", header.secret):
            self.stderr.write(
                f"Set RECWHY_SECRET_KEY to the backup's secret, which is in {HOME / 'secret'}. "
                "With another, panel ids of people who withdrew can be used again."
            )
