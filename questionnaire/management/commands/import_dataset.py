import json
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from questionnaire.management.commands._responses import refusal
from questionnaire.management.commands._studies import DatabaseCommand, checked_name
from questionnaire.study.datasets import store_dataset
from questionnaire.study.importing import read_dataset
from questionnaire.study.tables import TableError
from recommender.datasets import DatasetError


class Command(DatabaseCommand):
    help = "Store a data set of ratings and items, for a study to use."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="what to call it")
        parser.add_argument(
            "ratings", type=Path, help="a table of ratings, or a folder with ratings and items"
        )
        parser.add_argument("--items", type=Path, metavar="FILE", help="a table of titles and attributes")
        parser.add_argument(
            "--credit", default="", help="a sentence for the debrief and the methods paragraph"
        )
        parser.add_argument("--json", action="store_true", help="print the counts as JSON")

    def handle(self, *args: Any, name: str, ratings: Path, items: Path | None, **options: Any) -> None:
        try:
            dataset = read_dataset(ratings, items)
            store_dataset(checked_name(name), dataset, options["credit"])
        except (TableError, DatasetError) as error:
            raise refusal(error) from None
        rows = dataset.ratings
        counts = {"ratings": len(rows), "users": rows["user"].nunique(), "items": rows["item"].nunique()}
        summary = "Stored {ratings:,} ratings by {users:,} users of {items:,} items.".format(**counts)
        factors = ", ".join(dataset.factors) or "none"
        self.stdout.write(json.dumps(counts) if options["json"] else f"{summary} Context factors: {factors}.")
