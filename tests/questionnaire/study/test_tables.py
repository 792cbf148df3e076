import csv
import io
import unicodedata
import zipfile
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from questionnaire.study import tables
from questionnaire.study.tables import TableError, delimited, grid, read_table, workbooks

REQUIRED = ["participant", "style"]
CLEAN = "participant,style,trust\n007,None,3\n8,Amélie,4.5\n"
CELLS = {"participant": ["007", "8"], "style": ["None", "Amélie"], "trust": ["3", "4.5"]}
XLS = Path(__file__).parent / "files" / "answers.xls"


def read(content, required=REQUIRED, **options):
    return read_table(
        io.BytesIO(content.encode() if isinstance(content, str) else content), required, **options
    )


def refusal(content, **options):
    with pytest.raises(TableError) as error:
        read(content, **options)
    return str(error.value)


def xlsx(**sheets):
    workbook = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = workbook.create_sheet(title)
        for row in rows:
            sheet.append(row)
    content = io.BytesIO()
    workbook.save(content)
    return content.getvalue()


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return content.getvalue()


def ods(rows):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    body = "".join(f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in rows)
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f'<office:spreadsheet><table:table table:name="A">{body}</table:table>'
            "</office:spreadsheet>",
        }
    )


SAVED_FORMS = {
    "clean": (CLEAN, [2, 3]),
    "semicolons": (CLEAN.replace(",", ";"), [2, 3]),
    "tabs": (CLEAN.replace(",", "\t"), [2, 3]),
    "bars": (CLEAN.replace(",", "|"), [2, 3]),
    "declared separator": ("sep=;\r\n" + CLEAN.replace(",", ";"), [2, 3]),
    "declared unusual separator": ("SEP=~\n" + CLEAN.replace(",", "~"), [2, 3]),
    "Windows line ends": (CLEAN.replace("\n", "\r\n"), [2, 3]),
    "old Mac line ends": (CLEAN.replace("\n", "\r"), [2, 3]),
    "no last line end": (CLEAN.rstrip(), [2, 3]),
    "BOM before a quote": (CLEAN.replace("participant", '"participant"').encode("utf-8-sig"), [2, 3]),
    "UTF-16": (CLEAN.replace(",", "\t").encode("utf-16"), [2, 3]),
    "big-endian UTF-16": (("\ufeff" + CLEAN).encode("utf-16-be"), [2, 3]),
    "Windows-1252": (CLEAN.encode("cp1252"), [2, 3]),
    "accents apart from their letters": (unicodedata.normalize("NFD", CLEAN), [2, 3]),
    "loose headers": (CLEAN.replace("participant,style", " PARTICIPANT\xa0,Style "), [2, 3]),
    "padded cells": (CLEAN.replace(",", " ,  "), [2, 3]),
    "space before a quote": (CLEAN.replace(",None", ', "None"'), [2, 3]),
    "title": ("Pilot, by participant; March\n\n" + CLEAN, [4, 5]),
    "empty rows": ("\n" + CLEAN.replace("3\n", "3\n\n,,\n  \n") + ",,,,\n", [3, 7]),
    "empty columns": (",participant,,style,trust\n,007,,None,3\n,8,,Amélie,4.5\n", [2, 3]),
    "R's row names": ('"","participant","style","trust"\n"1",007,None,3\n"2",8,Amélie,4.5\n', [2, 3]),
    "trailing separators": (CLEAN.replace("\n", ",,\n"), [2, 3]),
    "trailing separator on the header": (CLEAN.replace("trust", "trust,"), [2, 3]),
    "trailing separators below the header": (CLEAN.replace("\n", ",\n").replace("trust,", "trust"), [2, 3]),
    "xlsx": (
        xlsx(
            Answers=[["Pilot"], [], [None, *CELLS], [None, "007", "None", 3.0], [], [None, 8, "Amélie", 4.5]]
        ),
        [4, 6],
    ),
    "xls": (XLS.read_bytes(), [4, 5]),
    "ods": (ods(line.split(",") for line in CLEAN.splitlines()), [2, 3]),
}


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_every_saved_form_gives_the_same_cells_under_the_spreadsheets_row_numbers(form):
    content, row_numbers = SAVED_FORMS[form]
    table = read(content)
    assert table.to_dict("list") == CELLS
    assert table.index.tolist() == row_numbers


def test_text_that_looks_missing_or_numeric_stays_as_typed():
    typed = ["NA", "nan", "null", "N/A", "1e3", "3,50", "TRUE", ""]
    table = read("participant;style\n" + "".join(f"p;{text}\n" for text in typed))
    assert table["style"].tolist() == typed


def test_a_cell_of_several_lines_is_one_row():
    table = read('participant,style\n1,"two\nlines"\n2,b\n')
    assert table["style"].to_dict() == {2: "two\nlines", 3: "b"}


def test_an_exports_formula_guard_is_undone_and_other_apostrophes_stay():
    table = read("participant,style\n'=1,'+2\n'-3,'@4\n'Tis,''=\n")
    assert table.to_numpy().tolist() == [["=1", "+2"], ["-3", "@4"], ["'Tis", "''="]]


def test_headers_become_snake_case_and_a_column_asked_for_needs_no_spaces():
    table = read("UserID, Rating (explained) ,Día-Tipo\n1,2,3\n", required=["User ID"])
    assert table.columns.tolist() == ["user_id", "rating_explained", "día_tipo"]


def test_only_wanted_columns_are_kept_and_others_may_share_a_name():
    table = read("note,participant,note,style,trust\na,1,b,Avg,3\n", wanted=["trust", "seconds"])
    assert table.to_dict("list") == {"participant": ["1"], "style": ["Avg"], "trust": ["3"]}
    assert table.attrs == {"unread": ["note", "note"]}


def test_with_nothing_required_the_first_row_is_the_header():
    assert read("\na;b, c;d\n1;2,5;3\n", required=[]).to_dict("list") == {
        "a": ["1"],
        "b_c": ["2,5"],
        "d": ["3"],
    }


def test_a_header_alone_is_an_empty_table():
    assert read("participant,style\n").to_dict("list") == {"participant": [], "style": []}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@settings(derandomize=True, deadline=None)
@given(
    rows=st.lists(st.tuples(*[st.text(st.characters(codec="utf-8", exclude_characters="\0'"))] * 2)),
    separator=st.sampled_from(",;\t"),
)
def test_any_unicode_table_reads_back_as_written(encoding, rows, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([REQUIRED, *rows])
    stripped = [[unicodedata.normalize("NFC", cell.strip()) for cell in row] for row in rows]
    assert read(text.getvalue().encode(encoding)).to_numpy().tolist() == list(filter(any, stripped))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
@pytest.mark.parametrize("text", ["é", "Müller Straße", "Ærø", "¿Año?", "São João", "Œuvre – “€5” ± ½"])
def test_one_western_accent_late_in_a_file_is_read_right(text, encoding):
    content = "participant,style\n" + "1,plain\n" * 2000 + f"2,{text}\n"
    assert read(content.encode(encoding))["style"].iloc[-1] == text


def test_a_workbooks_numbers_and_errors_read_as_the_spreadsheet_shows_them():
    table = read(xlsx(A=[REQUIRED, [123456789012345, 1.1 * 3], [-2.0, "#DIV/0!"]]))
    assert table.to_numpy().tolist() == [["123456789012345", "3.3"], ["-2", "#DIV/0!"]]


def test_the_sheet_with_the_required_columns_is_read():
    content = xlsx(Notes=[["participant"], ["An id"]], Answers=[REQUIRED, ["1", "Avg"]])
    assert read(content).to_numpy().tolist() == [["1", "Avg"]]


REFUSALS = {
    "no bytes": (b"", "The file is empty."),
    "only blanks": (" \n\n", "The file is empty, or its first 100 rows are."),
    "missing column": (
        "Pilot\nparticipant;condition\n1;a\n",
        "There is no column named “style”. The header must name participant, style; "
        "the closest row has: participant, condition.",
    ),
    "missing column in a workbook": (xlsx(A=[["style"]]), "There is no column named “participant”."),
    "repeated header": ("participant,style,Style \n", "Columns 2 and 3 are both named “style”."),
    "repeated header in a workbook": (xlsx(A=[[None, *REQUIRED, "style"]]), "Columns 3 and 4 are both"),
    "short row": (CLEAN + "9,Avg\n", "Row 4 has 2 cells, but the header has 3."),
    "decimal comma": (CLEAN.replace("4.5", "4,5"), "Row 3 has 4 cells, but the header has 3."),
    "stray comma before a blank": (CLEAN + "9,Avg,new,\n", "Row 4 has 4 cells, but row 2 has 3."),
    "unclosed quote": (CLEAN.replace("None", '"None'), "Row 2 opens a quote"),
    "quote closed rows later": (CLEAN.replace("None", '"None').replace("Amé", '"Amé'), "Row 2 opens a quote"),
    "NUL": (CLEAN.replace("4.5", "4\0"), "Line 3 holds a NUL byte."),
    "UTF-16 without its mark": (CLEAN.encode("utf-16-le"), "Line 1 holds a NUL byte."),
    "binary": (bytes(range(1, 256)), "This is not a workbook, or text in UTF-8"),
    "two sheets": (xlsx(A=[REQUIRED], B=[REQUIRED]), "The sheets “A” and “B” both have the columns needed."),
    "cut-off xlsx": (xlsx(A=[REQUIRED])[:-50], "This is not a workbook that can be opened"),
    "cut-off xls": (XLS.read_bytes()[:600], "This is not a workbook that can be opened"),
    "zip archive": (zipped({"answers.csv": CLEAN}), "This is not a workbook that can be opened"),
    "too wide": ("participant,style" + "," * 999, "The table has more than the limit of 1,000 columns."),
    "endless line": (CLEAN + "x" * 100_001, "Line 4 is longer than the limit of 100,000 characters."),
}


@pytest.mark.parametrize("fault", REFUSALS)
def test_a_faulty_file_is_refused_with_its_cause(fault):
    content, cause = REFUSALS[fault]
    assert refusal(content, name="pilot").startswith(f"pilot: {cause}")


@pytest.mark.parametrize(
    ("module", "limit", "value", "content", "cause"),
    [
        (tables, "MAX_BYTES", 10**6, CLEAN + "\n" * 10**6, "The file is larger than the limit of 1 MB."),
        (delimited, "MAX_ROWS", 2, CLEAN, "The file has more than the limit of 2 lines."),
        (grid, "MAX_CELLS", 8, CLEAN, "The table has more than the limit of 8 cells."),
        (
            workbooks,
            "MAX_UNPACKED_BYTES",
            10**6,
            zipped({"a": " " * (10**6 + 1)}),
            "The workbook unpacks to more than the limit of 1 MB. Save the sheet as CSV.",
        ),
    ],
    ids=["bytes", "lines", "cells", "unpacked bytes"],
)
def test_a_file_over_a_limit_is_refused(monkeypatch, module, limit, value, content, cause):
    monkeypatch.setattr(module, limit, value)
    assert refusal(content) == cause


def test_a_far_off_cell_is_refused_before_the_sheet_is_loaded(monkeypatch):
    workbook = openpyxl.Workbook()
    workbook.active.append(REQUIRED)
    workbook.active["ZZ1000000"] = "stray"
    content = io.BytesIO()
    workbook.save(content)
    monkeypatch.delattr(workbooks, "CalamineWorkbook")
    assert refusal(content.getvalue()) == "The table has more than the limit of 30,000,000 cells."


def test_a_path_is_read_by_its_content_and_named_in_errors(tmp_path):
    path = tmp_path / "really-text.xlsx"
    with pytest.raises(TableError, match=r"^really-text.xlsx: The file cannot be read \(No such file"):
        read_table(path, REQUIRED)
    path.write_text(CLEAN, encoding="utf-8")
    assert read_table(path, REQUIRED).to_dict("list") == CELLS
