from typing import Any

from django.core.management import CommandError, CommandParser

from questionnaire.management.commands._studies import DatabaseCommand, checked_name, study_named
from questionnaire.study.drafting import StudyError
from questionnaire.study.feeding_back import OUT_OF_REACH, add_ratings


class Command(DatabaseCommand):
    help = f"Copy a closed study's data set, and add its included participants' first ratings. {OUT_OF_REACH}"

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("study", help="its name, such as films")
        parser.add_argument("new_name", help="what to call the copy")

    def handle(self, *args: Any, study: str, new_name: str, **options: Any) -> None:
        try:
            copy, added = add_ratings(study_named(study), checked_name(new_name), owner=None)
        except StudyError as error:
            raise CommandError(error) from None
        self.stdout.write(f"The data set {copy.name} has {added:,} ratings from {study}. {OUT_OF_REACH}")
