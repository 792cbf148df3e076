from random import Random
from typing import Any

from django.core.management import CommandError, CommandParser
from django.urls import reverse

from questionnaire.management.commands._studies import DatabaseCommand, design_named
from questionnaire.models import Cohort, Study
from questionnaire.study import reporting
from questionnaire.study.simulation import simulate_participant

MOST_AT_ONCE = 100_000


class Command(DatabaseCommand):
    help = "Add simulated participants to a study. They are kept apart from the real ones."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("study", help="its name, such as films")
        parser.add_argument("--participants", type=int, default=147, help="how many to add (default: 147)")
        parser.add_argument("--seed", type=int, help="the same seed gives the same answers")

    def handle(self, *args: Any, study: str, participants: int, seed: int | None, **options: Any) -> None:
        design = design_named(study)
        if not 1 <= participants <= MOST_AT_ONCE:
            raise CommandError(f"--participants must be from 1 to {MOST_AT_ONCE:,}, not {participants}.")
        rng = Random(seed)
        for _ in range(participants):
            simulate_participant(design, rng)
        report = reporting.order_report(Study.objects.get(slug=study), Cohort.SIMULATED)
        reporting.build_report(report.pk)
        results = reverse("results", args=[study, Cohort.SIMULATED])
        self.stdout.write(f"Added {participants:,} simulated participants. Their report is at {results}")
