from random import Random
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.urls import reverse

from questionnaire.management.commands._studies import DatabaseCommand, study_named
from questionnaire.study.log import COMMAND_LINE
from questionnaire.study.simulation import simulate
from recommender.datasets import DatasetError

MOST_AT_ONCE = 100_000


class Command(DatabaseCommand):
    help = "Add simulated participants to a study. They are kept apart from the real ones."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("study", help="its name, such as films")
        parser.add_argument("--participants", type=int, default=147, help="how many to add (default: 147)")
        parser.add_argument("--seed", type=int, help="the same seed gives the same answers")

    def handle(self, *args: Any, study: str, participants: int, seed: int | None, **options: Any) -> None:
        if not 1 <= participants <= MOST_AT_ONCE:
            raise CommandError(f"--participants must be from 1 to {MOST_AT_ONCE:,}, not {participants}.")
        try:
            cohort = simulate(study_named(study), participants, Random(seed), COMMAND_LINE, lambda *_: None)
        except DatasetError as error:
            raise CommandError(str(error)) from None
        results = settings.RECWHY_URL + reverse("results", args=[study, cohort.name])
        self.stdout.write(f"Added {participants:,} simulated participants. Their report is at {results}")
