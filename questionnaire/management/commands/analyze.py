import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec
from django.core.management import BaseCommand, CommandError, CommandParser

from analysis.output.document import About
from analysis.results import Report
from analysis.settings import OPERATORS, WEIGHT_PRESETS, Settings


class Command(BaseCommand):
    help = "Report on a response table in a CSV, TSV or Excel file. Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        defaults = Settings()
        parser.add_argument("file", type=Path, help="a table of participant, style and at least one measure")
        parser.add_argument("--json", action="store_true", help="print the whole report as JSON")
        parser.add_argument("--out", type=Path, metavar="FOLDER", help="also write every report file there")
        parser.add_argument(
            "--weights",
            default="equal",
            help=f"the aims' weights in the fuzzy evaluation: {', '.join(WEIGHT_PRESETS)}, or a list such as "
            "trust=2,satisfaction=1, where aims left out weigh nothing (default: %(default)s)",
        )
        parser.add_argument(
            "--operator",
            default=defaults.operator,
            help=f"how it combines them: {', '.join(OPERATORS)} (default: %(default)s)",
        )
        parser.add_argument(
            "--seed", type=int, default=defaults.seed, help="the bootstrap's seed (default: %(default)s)"
        )
        parser.add_argument(
            "--resamples",
            type=int,
            default=defaults.resamples,
            help="the bootstrap's resamples; 0 skips it (default: %(default)s)",
        )
        parser.add_argument(
            "--no-exploratory", dest="exploratory", action="store_false", help="skip what drives satisfaction"
        )

    def handle(self, *args: Any, file: Path, out: Path | None, **options: Any) -> None:
        try:
            weights = parse_weights(options["weights"])
            settings = Settings(
                weights, options["operator"], options["seed"], options["resamples"], options["exploratory"]
            )
        except ValueError as error:
            raise CommandError(error) from None
        report = analyze_file(file, settings, self.stderr.write)
        about = About(title=f"Report on {file.name}")
        if out:
            count = write_files(out, report, about, source=file)
            self.stderr.write(f"Wrote {count} files to {out}.", style_func=str)
        if options["json"]:
            self.stdout.write(json.dumps(msgspec.to_builtins(report), indent=2))
        else:
            from analysis.output.text import summary_text

            self.stdout.write(summary_text(report, about))


def parse_weights(text: str) -> dict[str, float]:
    text = text.strip().lower()
    if text in WEIGHT_PRESETS:
        return dict(WEIGHT_PRESETS[text])
    weights = {}
    for part in text.split(","):
        aim, _, weight = map(str.strip, part.partition("="))
        if aim in weights:
            raise ValueError(f"--weights names {aim} twice.")
        try:
            weights[aim] = float(weight)
        except ValueError:
            raise ValueError(
                f"--weights takes {', '.join(WEIGHT_PRESETS)}, or a list such as trust=2,satisfaction=1.5. "
                f"It cannot read {part!r}."
            ) from None
    return weights


def analyze_file(file: Path, settings: Settings, warn: Callable[[str], None]) -> Report:
    from analysis.report import analyze
    from analysis.responses import ResponseError

    from ._responses import read_responses, refusal

    try:
        return analyze(read_responses(file, warn), settings)
    except ResponseError as error:
        raise refusal(f"{file.name}: {error}") from None


def write_files(folder: Path, report: Report, about: About, source: Path) -> int:
    from analysis.output.files import file_names, render_file

    paths = {name: folder / name for name in file_names(report)}
    try:
        if any(path.exists() and path.samefile(source) for path in paths.values()):
            raise CommandError(f"The report would overwrite {source}. Choose another folder for --out.")
        for name, path in paths.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(render_file(name, report, about))
    except OSError as error:
        raise CommandError(f"The report cannot be written to {folder} ({error.strerror}).") from None
    return len(paths)
