"""Tables in Excel and OpenDocument workbooks."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from itertools import islice
from typing import IO

import pandas as pd
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError, SheetTypeEnum

from .grid import (
    HEADER_SEARCH_ROWS,
    Columns,
    TableError,
    build_table,
    check_shape,
    find_header,
    is_blank,
    no_header_error,
)

ZIP_SIGNATURE = b"PK\x03\x04"
XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"
WORKBOOK_SIGNATURES = (ZIP_SIGNATURE, XLS_SIGNATURE)
MAX_UNPACKED_BYTES = 750_000_000
FILLED_XLSX_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,9})"[^>/]{0,100}>')


def read_workbook(content: bytes, columns: Columns) -> pd.DataFrame:
    try:
        if content.startswith(ZIP_SIGNATURE):
            _check_archive(content)
        with CalamineWorkbook.from_filelike(io.BytesIO(content)) as workbook:
            sheet, header_position = _find_sheet(workbook, columns)
    except TableError:
        raise
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise TableError(
            "This is not a workbook that can be opened: it is damaged, has a password, "
            "or is another kind of file, such as a zip archive."
        ) from None
    rows = enumerate(_text_rows(sheet), start=1)
    _, header = next(islice(rows, header_position, None))
    return build_table(header, (row for row in rows if not is_blank(row[1])), columns)


def _check_archive(content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise TableError(
                f"The workbook unpacks to more than the limit of {MAX_UNPACKED_BYTES // 10**6} MB. "
                "Save the sheet as CSV."
            )
        for name in archive.namelist():
            if name.startswith("xl/worksheets/"):
                with archive.open(name) as sheet:
                    _check_extent(sheet)


def _check_extent(sheet: IO[bytes]) -> None:
    """Calamine fills memory with the rectangle around a sheet's cells, so one far-off cell can exhaust it."""
    last_row = last_column = 0
    overlap = b""
    while chunk := sheet.read(2**20):
        if cells := FILLED_XLSX_CELL.findall(overlap + chunk):
            last_row = max(last_row, int(cells[-1][1]))
            last_column = max(last_column, *map(_column_number, {letters for letters, _ in cells}))
            check_shape(last_row, last_column)
        overlap = chunk[-200:]


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def _find_sheet(workbook: CalamineWorkbook, columns: Columns) -> tuple[CalamineSheet, int]:
    """The one sheet that has the required columns, and its header's position."""
    found: tuple[CalamineSheet, int] | None = None
    searched: list[list[str]] = []
    preferred = {name for name in workbook.sheet_names if name.casefold().startswith(columns.sheet)}
    for about in sorted(workbook.sheets_metadata, key=lambda about: about.name not in preferred):
        if found and found[0].name in preferred and about.name not in preferred:
            break
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
        if sheet.end is None:
            continue
        check_shape(sheet.end[0] + 1, sheet.end[1] + 1)
        top_rows = list(islice(_text_rows(sheet), HEADER_SEARCH_ROWS))
        position = find_header(top_rows, columns)
        if position is None:
            searched.extend(top_rows)
        elif found is None:
            found = sheet, position
        else:
            raise TableError(
                f"The sheets “{found[0].name}” and “{sheet.name}” both have the columns needed. "
                "Save the one to use as a file of its own."
            )
    if found is None:
        raise no_header_error(searched, columns)
    return found


def _text_rows(sheet: CalamineSheet) -> Iterator[list[str]]:
    # Calamine keeps the empty rows above a table, but not the empty columns to its left.
    margin = [""] * (sheet.start[1] if sheet.start else 0)
    return ([*margin, *map(_text, cells)] for cells in sheet.iter_rows(preserve_errors=True))


def _text(cell: object) -> str:
    # Spreadsheets show 15 digits, so their 0.1 + 0.2 is 0.3, and their 3.0 is 3.
    if isinstance(cell, float):
        return f"{cell:.15g}"
    # A failed formula stays "#DIV/0!". As a blank, it would pass for a question left unanswered.
    return cell.value if isinstance(cell, CellError) else str(cell)
