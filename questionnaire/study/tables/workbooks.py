"""Tables in Excel and OpenDocument workbooks."""

import io
import zipfile
from collections.abc import Iterator
from itertools import islice

import pandas as pd
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum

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


def read_workbook(content: bytes, columns: Columns) -> pd.DataFrame:
    try:
        if content.startswith(ZIP_SIGNATURE):
            _check_unpacked_size(content)
        with CalamineWorkbook.from_filelike(io.BytesIO(content)) as workbook:
            sheet, header_position = _find_sheet(workbook, columns)
    except (CalamineError, zipfile.BadZipFile):
        raise TableError(
            "This is not a workbook that can be opened: it is damaged, has a password, "
            "or is another kind of file, such as a zip archive."
        ) from None
    rows = enumerate(_text_rows(sheet), start=1)
    _, header = next(islice(rows, header_position, None))
    return build_table(header, (row for row in rows if not is_blank(row[1])), columns)


def _check_unpacked_size(content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise TableError(
                f"The workbook unpacks to more than the limit of {MAX_UNPACKED_BYTES // 10**6} MB. "
                "Save the sheet as CSV."
            )


def _find_sheet(workbook: CalamineWorkbook, columns: Columns) -> tuple[CalamineSheet, int]:
    """The one sheet that has the required columns, and its header's position."""
    found: tuple[CalamineSheet, int] | None = None
    searched: list[list[str]] = []
    for about in workbook.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = workbook.get_sheet_by_name(about.name)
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
    return ([_text(cell) for cell in cells] for cells in sheet.iter_rows())


def _text(cell: object) -> str:
    # Spreadsheets show 15 digits, so their 0.1 + 0.2 is 0.3, and their 3.0 is 3.
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)
