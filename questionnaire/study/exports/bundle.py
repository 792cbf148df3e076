"""The zip: everything that another researcher needs to check the results."""

from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from django.utils import timezone

from analysis.output.document import About
from analysis.output.files import render_file
from questionnaire.models import Cohort
from questionnaire.study.cohorts import finishers
from questionnaire.study.designs import Design
from questionnaire.study.exports.delimited import write_header, write_rows
from questionnaire.study.exports.frame import response_table
from questionnaire.study.exports.tables import codebook, data_tables, read_tables
from questionnaire.study.methods import methods_paragraph
from questionnaire.study.reporting import settings_of

R_SCRIPT = Path(__file__).with_name("analysis.R")


def write_bundle(design: Design, file: IO[bytes]) -> None:
    from analysis.report import analyze  # loads pandas

    # The lowest level is three times as fast, for a slightly larger file.
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        add_tables(archive, design)
        archive.writestr("protocol.toml", Cohort.objects.get(pk=design.cohort_id).protocol)
        archive.writestr(R_SCRIPT.name, R_SCRIPT.read_bytes())
        settings = settings_of(design.cohort_id)
        report = analyze(response_table(design, finishers(design.cohort_id)), settings)
        about = About(
            design.protocol.title, methods_paragraph(design, timezone.now(), settings), design.notice
        )
        for name in ("report.html", "report.json"):
            archive.writestr(name, render_file(name, report, about))


def add_tables(archive: ZipFile, design: Design) -> None:
    tables = data_tables(design)
    book, entries = codebook(tables)
    # A zip takes one file at a time, and the tables are filled side by side.
    with TemporaryDirectory() as folder, ExitStack() as stack:
        files = {}
        for table in (*tables, book):
            files[table.name] = stack.enter_context(Path(folder, f"{table.name}.csv").open("wb"))
            write_header(files[table.name], table)
        write_rows(files[book.name], book, entries)
        for table, cells in read_tables(design, tables):
            write_rows(files[table.name], table, cells)
        for name, file in files.items():
            file.close()
            archive.write(file.name, f"{name}.csv")
