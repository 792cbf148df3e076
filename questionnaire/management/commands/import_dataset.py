from pathlib import Path
from typing import Any

import msgspec
from django.core.management import CommandError, CommandParser

from analysis.columns import odd_gap
from questionnaire.management.commands._responses import refusal
from questionnaire.management.commands._studies import DatabaseCommand, checked_name
from questionnaire.models.datasets import LONGEST_NOUN
from questionnaire.study.datasets import store_reading
from questionnaire.study.importing import read_files
from questionnaire.study.summaries import Choices, Summary, decode_summary
from questionnaire.study.tables import TableError
from recommender.datasets import DatasetError


class Command(DatabaseCommand):
    help = "Store a data set of ratings and items, for a study to use."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="what to call it")
        parser.add_argument(
            "ratings", type=Path, help="a table of ratings, or a folder or zip that holds one"
        )
        parser.add_argument("--items", type=Path, metavar="FILE", help="a table of titles and attributes")
        for role in ("user", "item", "rating"):
            parser.add_argument(
                f"--{role}", default="", metavar="COLUMN", help=f"the column that holds the {role}"
            )
        parser.add_argument(
            "--context",
            action="extend",
            nargs="*",
            metavar="COLUMN",
            help="the columns of context factors; alone, none (default: those that look like context)",
        )
        parser.add_argument("--noun", default="", help="what one item is called, such as restaurant")
        parser.add_argument(
            "--credit", default="", help="a sentence for the debrief and the methods paragraph"
        )
        parser.add_argument("--json", action="store_true", help="print the summary as JSON")

    def handle(self, *args: Any, name: str, ratings: Path, items: Path | None, **options: Any) -> None:
        checked_name(name)
        noun, context = options["noun"], options["context"]
        if len(noun) > LONGEST_NOUN:
            raise CommandError(f"A noun may have at most {LONGEST_NOUN} characters.")
        if context is not None:
            context = [column for columns in context for column in columns.split(",") if column.strip()]
        choices = Choices(options["user"], options["item"], options["rating"], context)
        try:
            reading = read_files(ratings, items, choices)
            stored = store_reading(name, reading, noun, options["credit"])
        except (TableError, DatasetError) as error:
            raise refusal(error) from None
        if gap := odd_gap(reading.dataset.ratings["rating"].to_numpy()):
            self.stderr.write(
                f"The rating {gap}. If one is a code for “missing”, it distorts the scale: "
                "remove those rows, and import under another name."
            )
        summary = decode_summary(stored.summary)
        if options["json"]:
            self.stdout.write(msgspec.json.encode(as_fields(summary, stored.noun)).decode())
        else:
            self.stdout.write(in_words(summary, stored.noun))


def as_fields(summary: Summary, noun: str) -> dict[str, Any]:
    counts = ("ratings", "users", "items", "unrated_items", "repeats", "lowest", "highest", "attributes")
    return {name: getattr(summary, name) for name in counts} | {
        "noun": noun,
        "factors": {factor.name: dict(factor.conditions) for factor in summary.factors},
        "left_out": dict(summary.origin.left_out),
        "unlisted_items": summary.origin.unlisted_items,
        "styles": summary.supported_styles(),
        "unsupported_styles": {style: obstacle for style, obstacle in summary.styles if obstacle},
    }


def in_words(summary: Summary, noun: str) -> str:
    sections = {
        "Context factors": [
            f"{factor.name}: {', '.join(dict(factor.conditions))}"
            + (f" (unknown in {factor.unknown:,})" if factor.unknown else "")
            for factor in summary.factors
        ],
        "Left out": [f"{what}: {why}" for what, why in summary.origin.reasons()],
        "Styles that the data supports": [", ".join(summary.supported_styles()) or "none"],
        "Styles that it does not": [f"{styles}: {why}" for styles, why in summary.obstacles()],
    }
    lines = [
        f"Stored {summary.ratings:,} ratings by {summary.users:,} users of {summary.items:,} items, "
        f"from {summary.lowest:g} to {summary.highest:g}.",
        summary.origin.sentence,
        f"Each {noun} has: {', '.join(['title', *summary.attributes])}.",
        *summary.remarks(),
    ]
    for heading, entries in sections.items():
        lines += ["", f"{heading}:", *(f"  {entry}" for entry in entries or ["none"])]
    return "\n".join(lines)
