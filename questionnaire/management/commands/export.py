import codecs
import sys
from pathlib import Path
from shutil import copyfileobj
from typing import IO, Any

from django.core.management import CommandError, CommandParser

from questionnaire.management.commands._studies import DatabaseCommand, design_named, study_named
from questionnaire.study.drafting import StudyError
from questionnaire.study.exports.files import FILES, export
from questionnaire.study.log import COMMAND_LINE, log


class Command(DatabaseCommand):
    help = "Export a study's data. By default, print the response table of real participants who finished."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("study", help="its name, such as films")
        parser.add_argument(
            "--cohort", default="real", metavar="NAME", help="real (the default), pilot or simulated"
        )
        parser.add_argument(
            "--file",
            choices=FILES,
            metavar="NAME",
            help=f"one of {', '.join(FILES)} (default: responses.csv)",
        )
        parser.add_argument("--out", type=Path, metavar="PATH", help="a file or folder to save it to")

    def handle(
        self, *args: Any, study: str, cohort: str, file: str | None, out: Path | None, **options: Any
    ) -> None:
        name = file or "responses.csv"
        design = design_named(study, cohort)
        try:
            out = destination(name, out)
            with export(design, name) as content:
                log(study_named(study).pk, COMMAND_LINE, f"Exported {name} of the {cohort} participants")
                deliver(content, out)
        except BrokenPipeError:
            raise
        except (StudyError, OSError) as error:
            raise CommandError(f"{name} was not exported. {error}") from None


def destination(name: str, out: Path | None) -> Path | None:
    """Checked first, because a large export takes a while."""
    suffix = Path(name).suffix
    if out is None:
        if suffix != ".csv":
            raise CommandError(f"{name} is not text. Say where to save it, as in --out {name}.")
        return None
    if out.is_dir():
        return out / name
    if not out.parent.is_dir():
        raise CommandError(f"There is no folder {out.parent} to save it in.")
    if out.suffix.lower() in {".csv", ".xlsx", ".zip"} - {suffix}:
        raise CommandError(f"{name} cannot be saved as {out.suffix}. Choose --file from {', '.join(FILES)}.")
    return out


def deliver(content: IO[bytes], out: Path | None) -> None:
    if out:
        with out.open("wb") as saved:
            copyfileobj(content, saved)
    else:
        content.seek(len(codecs.BOM_UTF8))  # Only Excel wants it.
        copyfileobj(content, sys.stdout.buffer)
        sys.stdout.buffer.flush()
