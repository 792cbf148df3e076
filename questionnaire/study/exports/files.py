"""The files that a researcher can take away."""

from tempfile import TemporaryFile
from typing import IO

from questionnaire.study.cohorts import members
from questionnaire.study.designs import Design
from questionnaire.study.exports.bundle import write_bundle
from questionnaire.study.exports.delimited import write_header, write_rows
from questionnaire.study.exports.tables import codebook, data_tables, payments, read_tables
from questionnaire.study.snapshot import snapshot

BUNDLE, WORKBOOK, CODEBOOK, PAYMENTS = "study.zip", "study.xlsx", "codebook.csv", "payments.csv"
FILES = {
    BUNDLE: "Every table, the codebook, the protocol, the report, and an R script for the main tests.",
    WORKBOOK: "Every table and the codebook, as sheets of an Excel workbook.",
    "responses.csv": "A row for each trial of everyone who finished. This is what the results rest on.",
    "wide.csv": "The same answers with a row for each participant, as SPSS, JASP and jamovi expect them.",
    "ratings.csv": "Everyone’s first ratings, each with the situation that they imagined.",
    "participants.csv": "Everyone who consented: status, times, exclusion, questions and attention checks.",
    "trials.csv": "Every trial, even a drop-out’s, with its answers and the evidence for its explanation.",
    CODEBOOK: "What each column means, with the wording of every question and answer.",
    PAYMENTS: "Panel ids, with status, times and whether each person is excluded. It holds no answers.",
}


def export(design: Design, name: str) -> IO[bytes]:
    """One of FILES, from one snapshot, as a temporary file.

    It is whole before anyone gets a byte, so that a failure is an error and never a shorter file.
    """
    file = TemporaryFile()  # noqa: SIM115
    try:
        with snapshot():
            if name == BUNDLE:
                write_bundle(design, file)
            elif name == WORKBOOK:
                from questionnaire.study.exports.workbook import write_workbook  # loads XlsxWriter

                write_workbook(design, file)
            else:
                write_csv(design, name, file)
        file.seek(0)
    except BaseException:
        file.close()
        raise
    return file


def write_csv(design: Design, name: str, file: IO[bytes]) -> None:
    if name == CODEBOOK:
        table, entries = codebook(data_tables(design))
        write_header(file, table)
        write_rows(file, table, entries)
        return
    # In order of arrival, the payments would line up with the rows of participants.csv.
    paid = members(design.cohort_id).exclude(panel_id="").order_by("panel_id")
    [table] = (table for table in (*data_tables(design), payments()) if f"{table.name}.csv" == name)
    write_header(file, table)
    for _, cells in read_tables(design, [table], paid if name == PAYMENTS else None):
        write_rows(file, table, cells)
