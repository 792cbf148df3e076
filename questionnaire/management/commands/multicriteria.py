import json
from pathlib import Path
from typing import Any

import msgspec
from django.core.management import BaseCommand, CommandError, CommandParser

from analysis.multicriteria.results import Evaluation
from analysis.output.multicriteria import evaluation_blocks
from analysis.output.text import blocks_text


class Command(BaseCommand):
    help = (
        "Cross-validate fuzzy decision trees that predict an overall rating from criteria. Needs no database."
    )
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a CSV, TSV or Excel table with a row for each rating")
        parser.add_argument("--overall", required=True, metavar="COLUMN", help="the rating to predict")
        parser.add_argument(
            "--criteria",
            nargs="+",
            default=[],
            metavar="COLUMN",
            help="separated by spaces or commas (default: every other column that looks like ratings)",
        )
        parser.add_argument("--user", metavar="COLUMN", help="who rated (default: told from the names)")
        parser.add_argument("--item", metavar="COLUMN", help="what they rated (default: told from the names)")
        parser.add_argument("--folds", type=int, default=5, help="from 2 to 20 (default: %(default)s)")
        parser.add_argument("--seed", type=int, default=0, help="draws the folds (default: %(default)s)")
        parser.add_argument("--json", action="store_true", help="print every figure as JSON")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if options["seed"] < 0:
            raise CommandError(f"The seed must be 0 or more, not {options['seed']}.")
        result = evaluate_file(file, options)
        if options["json"]:
            self.stdout.write(json.dumps(msgspec.to_builtins(result), indent=2))
        else:
            self.stdout.write(
                blocks_text(f"Multi-criteria ratings in {file.name}", evaluation_blocks(result))
            )


def evaluate_file(file: Path, options: dict[str, Any]) -> Evaluation:
    from analysis.columns import ResponseError
    from analysis.multicriteria.ratings import read_ratings
    from questionnaire.study.tables import TableError, column_name, read_table

    from ._responses import refusal

    roles = {role: column_name(options[role]) for role in ("user", "item") if options[role]}
    overall = column_name(options["overall"])
    criteria = [
        column_name(name) for names in options["criteria"] for name in names.split(",") if name.strip()
    ]
    try:
        table = read_table(file, required=[overall, *criteria, *roles.values()], at_least=2)
        ratings = read_ratings(table, overall, criteria, **roles)
        # Only now, so that a mistake in the file is answered without waiting for scikit-learn.
        from analysis.multicriteria.evaluation import evaluate

        return evaluate(ratings, options["folds"], options["seed"])
    except TableError as error:
        raise refusal(error) from None
    except ResponseError as error:
        raise refusal(f"{file.name}: {error}") from None
