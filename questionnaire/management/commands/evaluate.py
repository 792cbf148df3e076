from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from questionnaire.management.commands._responses import refusal
from questionnaire.management.commands._studies import DatabaseCommand
from questionnaire.models import Dataset
from questionnaire.study.datasets import load_dataset, read_test_file
from questionnaire.study.evaluating import mismatches
from questionnaire.study.evaluation_report import evaluation_file_content
from recommender.evaluation.comparison import evaluate
from recommender.evaluation.results import NUMBERS, Options
from recommender.scorers import scorer_names


class Command(DatabaseCommand):
    help = "Compare the recommenders on a data set, by cross-validation or on a file of other ratings."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="a stored data set")
        parser.add_argument(
            "--test", type=Path, metavar="FILE", help="train on the whole data set, and score these ratings"
        )
        parser.add_argument(
            "--models",
            default="",
            metavar="A,B",
            help=f"which to compare, of {', '.join(scorer_names())} (default: all)",
        )
        for name, (_, _, meaning) in NUMBERS.items():
            parser.add_argument(
                f"--{name.replace('_', '-')}",
                type=int,
                default=getattr(Options(), name),
                metavar="N",
                help=f"{meaning} (default: %(default)s)",
            )
        parser.add_argument("--json", action="store_true", help="print every figure as JSON")

    def handle(self, *args: Any, name: str, test: Path | None, models: str, **given: Any) -> None:
        try:
            options = Options(tuple(models.replace(",", " ").split()), **{key: given[key] for key in NUMBERS})
            stored = dataset_named(name)
            dataset, held_out = load_dataset(stored.digest), None
            if test:
                held_out = read_test_file(test, stored).ratings
                for mismatch in mismatches(held_out, dataset):
                    self.stderr.write(f"{test.name} {mismatch}")
            evaluation = evaluate(dataset, options, held_out, self.show_progress)
        except ValueError as error:
            raise refusal(error) from None
        suffix = "json" if given["json"] else "txt"
        self.stdout.write(evaluation_file_content("evaluation", suffix, evaluation).decode())

    def show_progress(self, share: float, activity: str) -> None:
        if self.stderr.isatty():
            self.stderr.write(activity, style_func=str)


def dataset_named(name: str) -> Dataset:
    stored = {each.name: each for each in Dataset.objects.only("name").order_by("name")}
    if name not in stored:
        raise CommandError(f"There is no data set named {name}. The data sets are: {', '.join(stored)}.")
    return stored[name]
