from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.urls import reverse

from questionnaire.management.commands._studies import DatabaseCommand, checked_name
from questionnaire.models import Dataset, Study
from questionnaire.study.opening import open_study
from questionnaire.study.protocol import paper_protocol
from recommender.datasets import DatasetError


class Command(DatabaseCommand):
    help = "Open the paper's study under a new name, on the starter films or an imported data set."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("study", help="the name in its link")
        parser.add_argument("--dataset", default="films", metavar="NAME", help="(default: the starter films)")

    def handle(self, *args: Any, study: str, dataset: str, **options: Any) -> None:
        if Study.objects.filter(slug=checked_name(study)).exists():
            raise CommandError(f"There is already a study named {study}.")
        stored = Dataset.objects.defer("ratings_csv", "items_csv").filter(name=dataset).first()
        if stored is None:
            known = ", ".join(Dataset.objects.order_by("name").values_list("name", flat=True))
            raise CommandError(f"There is no data set named {dataset}. The data sets are: {known}.")
        try:
            open_study(study, stored, paper_protocol())
        except DatasetError as error:
            raise CommandError(str(error)) from None
        self.stdout.write(f"The study is open at {settings.RECWHY_URL}{reverse('consent', args=[study])}")
