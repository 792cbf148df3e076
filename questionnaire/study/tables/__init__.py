"""The one reader of users' table files: CSV, TSV and workbooks, as people save them."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import pandas as pd

from .delimited import read_delimited, read_unnamed
from .grid import Columns, HeaderError, TableError, column_name
from .workbooks import WORKBOOK_SIGNATURES, read_workbook

__all__ = ["MAX_BYTES", "HeaderError", "TableError", "column_name", "read_headerless", "read_table"]

MAX_BYTES = 250_000_000


def read_table(
    source: Path | IO[bytes],
    required: Sequence[str],
    name: str = "",
    wanted: Sequence[str] | None = None,
    *,
    synonyms: Mapping[str, Sequence[str]] | None = None,
    at_least: int = 1,
    as_typed: bool = False,
    sheet: str = "",
) -> pd.DataFrame:
    """Read the table whose header holds the `required` columns.

    Every cell is stripped text, and "" when blank. Headers are in snake_case, and the index is the row
    number that a spreadsheet shows. With `wanted`, only those and the required columns are kept,
    and `attrs["unread"]` names the rest. `name` is what messages call the file.
    The format is told from the content, never from the name.

    One of its `synonyms`, in lower case without spaces, may stand in for a required column, and keeps its own
    name. The header has `at_least` so many names, which finds it when none is known.
    With `as_typed`, headers are left as the file spells them. Where several of a workbook's sheets would
    do, one whose name starts with `sheet` is taken.
    """
    columns = Columns(
        required=tuple(map(column_name, required)),
        wanted=None if wanted is None else tuple(map(column_name, wanted)),
        synonyms=synonyms or {},
        at_least=at_least,
        as_typed=as_typed,
        sheet=sheet,
    )
    with _naming(name or (source.name if isinstance(source, Path) else "")):
        content = _read_bytes(source)
        read = read_workbook if content.startswith(WORKBOOK_SIGNATURES) else read_delimited
        return read(content, columns)


def read_headerless(source: IO[bytes], columns: Sequence[str], separator: str, name: str) -> pd.DataFrame:
    """Read text that has neither a header nor quotes. The last column takes the rest of each line."""
    with _naming(name):
        return read_unnamed(_read_bytes(source), columns, separator)


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except TableError as error:
        raise type(error)(f"{name}: {error}" if name else str(error)) from None


def _read_bytes(source: Path | IO[bytes]) -> bytes:
    try:
        if isinstance(source, Path):
            _check_size(source.stat().st_size)
            with source.open("rb") as file:
                return _read_bytes(file)
        content = source.read(MAX_BYTES + 1)
    except OSError as error:
        raise TableError(f"The file cannot be read ({error.strerror or error}).") from None
    _check_size(len(content))
    if not content:
        raise TableError("The file is empty.")
    return content


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise TableError(f"The file is larger than the limit of {MAX_BYTES // 10**6} MB.")
