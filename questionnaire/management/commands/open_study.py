from pathlib import Path
from typing import Any

import msgspec
from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.urls import reverse

from questionnaire.management.commands._studies import DatabaseCommand, checked_name
from questionnaire.models import Dataset, State
from questionnaire.study.drafting import create_study
from questionnaire.study.log import COMMAND_LINE
from questionnaire.study.opening import change_state
from questionnaire.study.protocol.files import MAX_BYTES, read_protocol
from questionnaire.study.protocol.schema import Protocol
from questionnaire.study.protocol.starting import fitted_protocol
from recommender.settings import Settings
from recommender.styles import LANGUAGES


class Command(DatabaseCommand):
    help = "Create a study and open it: from a protocol file, or with the paper's design on any data set."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("study", help="the name in its link")
        source = parser.add_mutually_exclusive_group()
        source.add_argument(
            "--protocol", type=Path, metavar="FILE", help="a TOML file, as the dashboard gives"
        )
        source.add_argument("--dataset", default="films", metavar="NAME", help="(default: the starter films)")
        parser.add_argument("--language", choices=LANGUAGES, help="with a data set (default: en)")
        parser.add_argument(
            "--recommender", metavar="NAME", help="with a data set; the paper's is prefiltering"
        )

    def handle(self, *args: Any, study: str, **options: Any) -> None:
        try:
            created = create_study(
                checked_name(study), chosen_protocol(options), Dataset.objects.all(), owner=None
            )
        except (ValueError, OSError) as error:
            raise CommandError(str(error)) from None
        try:
            change_state(created, State.OPEN, COMMAND_LINE)
        except ValueError as error:
            created.delete()
            raise CommandError(str(error)) from None
        self.stdout.write(f"The study is open at {settings.RECWHY_URL}{reverse('consent', args=[study])}")


def chosen_protocol(options: dict[str, Any]) -> Protocol:
    if options["protocol"]:
        if options["language"] or options["recommender"]:
            raise ValueError("A protocol file names its own language and recommender.")
        with options["protocol"].open("rb") as file:
            return read_protocol(file.read(MAX_BYTES + 1))
    datasets = Dataset.objects.defer("ratings_csv", "items_csv").order_by("name")
    dataset = datasets.filter(name=options["dataset"]).first()
    if dataset is None:
        known = ", ".join(datasets.values_list("name", flat=True))
        raise ValueError(f"There is no data set named {options['dataset']}. The data sets are: {known}.")
    protocol = fitted_protocol(dataset, options["language"] or "en")
    if options["recommender"]:
        return msgspec.structs.replace(protocol, recommender=Settings(method=options["recommender"]))
    return protocol
