"""Tables as CSV."""

import csv
import io
from collections.abc import Iterable
from typing import IO, Any

from questionnaire.study.exports.tables import Cells, Table

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def guarded(texts: Iterable[str | None]) -> list[str | None]:
    """The apostrophe stops a spreadsheet from running text as a formula. `read_table` removes it."""
    return [f"'{text}" if text and text.startswith(FORMULA_STARTS) else text for text in texts]


def lines(rows: Iterable[Iterable[Any]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def write_header(file: IO[bytes], table: Table) -> None:
    # Excel needs the byte order mark to read accents.
    file.write(lines([guarded(column.name for column in table.columns)]).encode("utf-8-sig"))


def write_rows(file: IO[bytes], table: Table, cells: Cells) -> None:
    columns = (
        guarded(each) if column.is_text else each for column, each in zip(table.columns, cells, strict=True)
    )
    file.write(lines(zip(*columns, strict=True)).encode())
