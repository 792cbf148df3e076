"""Tables in text files."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice

import charset_normalizer
import pandas as pd

from .grid import (
    HEADER_SEARCH_ROWS,
    MAX_ROWS,
    Columns,
    NumberedRow,
    TableError,
    build_table,
    find_header,
    is_blank,
    no_header_error,
)

SEPARATORS = ",;\t|"
MAX_LINE_LENGTH = 100_000
NOT_A_TABLE = "This is not a workbook, or text in UTF-8, UTF-16 or Windows-1252. Save it as “CSV UTF-8”."


def read_delimited(content: bytes, columns: Columns) -> pd.DataFrame:
    lines = _lines(content)
    top_lines = list(islice(lines, HEADER_SEARCH_ROWS))
    separators = SEPARATORS
    # Excel obeys a first line such as "sep=;" and does not show it, so it has no row number.
    if top_lines and (declared := re.fullmatch(r'"?sep=([^\w\r\n"])[\s",;]*', top_lines[0], re.IGNORECASE)):
        separators, top_lines = declared[1], top_lines[1:]
    separator, header_position = _find_layout(top_lines, separators, columns)
    rows = _numbered_rows(chain(top_lines, lines), separator)
    _, header = next(islice(rows, header_position, None))
    return build_table(header, _aligned(rows, header, separator), columns)


def read_unnamed(content: bytes, names: Sequence[str], separator: str) -> pd.DataFrame:
    def rows() -> Iterator[NumberedRow]:
        for number, line in enumerate(_lines(content), start=1):
            cells = line.split(separator, len(names) - 1)
            if is_blank(cells):
                continue
            if len(cells) < len(names):
                raise _ragged_error(number, len(cells), f"needs {len(names)}", separator)
            yield number, cells

    return build_table(list(names), rows(), Columns(required=(), wanted=None, as_typed=True))


def _lines(content: bytes) -> Iterator[str]:
    # Sampling a single character turns off the guess at which reading looks most like language, which
    # refuses tables of symbols. What is left is whether the whole file decodes, with UTF-8 preferred.
    match = charset_normalizer.from_bytes(
        content,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=float("inf"),
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise TableError(NOT_A_TABLE)
    text = io.TextIOWrapper(io.BytesIO(content), match.encoding.replace("utf_8", "utf_8_sig"), newline="")
    return _checked(text)


def _checked(lines: Iterable[str]) -> Iterator[str]:
    for number, line in enumerate(lines, start=1):
        if "\0" in line:
            raise TableError(f"Line {number} holds a NUL byte. {NOT_A_TABLE}")
        if len(line) > MAX_LINE_LENGTH:
            raise TableError(f"Line {number} is longer than the limit of {MAX_LINE_LENGTH:,} characters.")
        if number > MAX_ROWS:
            raise TableError(f"The file has more than the limit of {MAX_ROWS:,} lines.")
        yield line


def _find_layout(top_lines: list[str], separators: str, columns: Columns) -> tuple[str, int]:
    """The separator that reveals the header, and the header's position."""
    readings = {separator: _lenient_rows(top_lines, separator) for separator in separators}
    layouts = [
        (separator, position)
        for separator, rows in readings.items()
        if (position := find_header(rows, columns)) is not None
    ]
    if not layouts:
        raise no_header_error(chain.from_iterable(readings.values()), columns)
    return min(layouts, key=lambda layout: (layout[1], -len(readings[layout[0]][layout[1]])))


def _lenient_rows(lines: list[str], separator: str) -> list[list[str]]:
    rows: list[list[str]] = []
    # The wrong separator can leave a quote open. With the right one, the strict reading reports it.
    with suppress(csv.Error):
        rows.extend(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    return rows


def _numbered_rows(lines: Iterable[str], separator: str) -> Iterator[NumberedRow]:
    number = 0
    try:
        for number, cells in enumerate(
            csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True), start=1
        ):
            yield number, cells
    except csv.Error:
        raise TableError(
            f'Row {number + 1} opens a quote (") that does not close at the end of its cell. '
            'Put quotes around the whole cell, and write a quote inside it twice ("").'
        ) from None


def _aligned(rows: Iterable[NumberedRow], header: list[str], separator: str) -> Iterator[NumberedRow]:
    """The rows that hold something, provided that every cell is under the right name.

    Trailing separators are fine when every row has as many. On one row alone, they cannot be told
    from a stray separator that has pushed the row's cells to the right.
    """
    named = max(position for position, cell in enumerate(header, start=1) if cell.strip())
    first, width = 0, 0
    for number, cells in rows:
        if is_blank(cells):
            continue
        if len(cells) < named or (len(cells) > len(header) and not is_blank(cells[len(header) :])):
            raise _ragged_error(number, len(cells), f"the header has {named}", separator)
        if not width:
            first, width = number, len(cells)
        if len(cells) != width:
            raise _ragged_error(number, len(cells), f"row {first} has {width}", separator)
        yield number, cells


def _ragged_error(number: int, width: int, expected: str, separator: str) -> TableError:
    shown = "tab" if separator == "\t" else f"“{separator}”"
    return TableError(
        f"Row {number} has {width} {'cell' if width == 1 else 'cells'}, but {expected}. "
        f"Look for a missing or extra {shown}; a value that holds one needs quotes around it."
    )
