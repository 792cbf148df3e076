"""From rows of cells to a table, whatever kind of file they came from."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import compress

import pandas as pd

MAX_COLUMNS = 1_000
MAX_ROWS = 5_000_000
MAX_CELLS = 30_000_000
HEADER_SEARCH_ROWS = 100

# Exports put an apostrophe before these, so that a spreadsheet does not run the cell as a formula.
GUARDED_FORMULAS = ("'=", "'+", "'-", "'@", "'\t", "'\r")

NumberedRow = tuple[int, list[str]]


class TableError(ValueError):
    """A file cannot be read as a table. The message is for the person who supplied it."""


class HeaderError(TableError):
    """No row names the required columns."""


def column_name(header: str) -> str:
    """The snake_case form of a header: " Rating (explained)" is "rating_explained"."""
    return "_".join(re.findall(r"[^\W_]+", _clean(header).lower()))


@dataclass(frozen=True)
class Columns:
    """The columns that a caller must have, and those that it will use (None for all)."""

    required: tuple[str, ...]
    wanted: tuple[str, ...] | None
    synonyms: Mapping[str, Sequence[str]] = field(default_factory=dict)
    at_least: int = 1
    as_typed: bool = False
    sheet: str = ""

    def names_in(self, header: Sequence[str]) -> list[str]:
        """Name each cell of a header. A column asked for is also known without its spaces, as in "UserID"."""
        known = {name.replace("_", ""): name for name in (*self.required, *(self.wanted or ()))}
        return [known.get(name.replace("_", ""), name) for name in map(column_name, header)]

    def missing_from(self, header: Sequence[str]) -> list[str]:
        names = self.names_in(header)
        squeezed = {name.replace("_", "") for name in names}
        return [
            name
            for name in self.required
            if name not in names and squeezed.isdisjoint(self.synonyms.get(name, ()))
        ]

    def positions_in(self, header: Sequence[str]) -> dict[str, int]:
        """Where each column to keep is. Columns with no name, such as R's row numbers, are not kept."""
        positions: dict[str, int] = {}
        for position, name in enumerate(self.names_in(header)):
            if name in positions:
                raise TableError(
                    f"Columns {positions[name] + 1} and {position + 1} are both named “{name}”. "
                    "Rename or remove one."
                )
            if name and (self.wanted is None or name in self.required or name in self.wanted):
                positions[name] = position
        return positions


def is_blank(cells: Sequence[str]) -> bool:
    return not any(map(str.strip, cells))


def find_header(top_rows: Sequence[list[str]], columns: Columns) -> int | None:
    """The position of the first row that holds the required columns."""
    for position, cells in enumerate(top_rows):
        if sum(bool(cell.strip()) for cell in cells) >= columns.at_least and not columns.missing_from(cells):
            return position
    return None


def no_header_error(rows: Iterable[list[str]], columns: Columns) -> TableError:
    """Say what is missing from the row that looks most like the header."""
    candidates = [cells for cells in rows if not is_blank(cells)]
    if not candidates:
        return TableError(f"The file is empty, or its first {HEADER_SEARCH_ROWS} rows are.")
    closest = min(candidates, key=lambda cells: (len(columns.missing_from(cells)), -sum(map(bool, cells))))
    if not columns.missing_from(closest):
        return TableError(f"No row near the top names {columns.at_least} columns or more.")
    missing = " or ".join(f"“{name}”" for name in columns.missing_from(closest))
    found = ", ".join(filter(None, columns.names_in(closest)))
    return HeaderError(
        f"There is no column named {missing}. The header must name {', '.join(columns.required)}; "
        f"the closest row has: {found[:200] or 'no names'}."
    )


def check_shape(rows: int, columns: int) -> None:
    for count, limit, unit in (
        (columns, MAX_COLUMNS, "columns"),
        (rows, MAX_ROWS, "rows"),
        (rows * columns, MAX_CELLS, "cells"),
    ):
        if count > limit:
            raise TableError(f"The table has more than the limit of {limit:,} {unit}.")


def build_table(header: list[str], body: Iterable[NumberedRow], columns: Columns) -> pd.DataFrame:
    """Collect the rows under a header, each of which reaches the last named column."""
    check_shape(1, len(header))
    positions = columns.positions_in(header)
    is_kept = [position in positions.values() for position in range(len(header))]
    last_allowed = min(MAX_ROWS, MAX_CELLS // len(header))
    # Most cells repeat an earlier one. The cache cleans each text once, and holds it in memory once.
    clean = lru_cache(maxsize=2**16)(_clean)
    numbers: list[int] = []
    kept: list[str] = []
    for number, cells in body:
        if number > last_allowed:
            check_shape(number, len(header))
        numbers.append(number)
        kept.extend(map(clean, compress(cells, is_kept)))
    names = [_clean(header[position]) if columns.as_typed else name for name, position in positions.items()]
    table = pd.DataFrame(
        {name: kept[offset :: len(names)] for offset, name in enumerate(names)},
        index=pd.Index(numbers, dtype=int, name="row"),
        dtype=str,
        copy=False,
    )
    table.attrs["unread"] = [name for name in columns.names_in(header) if name and name not in positions]
    return table


def _clean(text: str) -> str:
    # macOS may write an accent apart from its letter, which looks the same and compares unequal.
    text = unicodedata.normalize("NFC", text.strip())
    return text[1:].lstrip() if text.startswith(GUARDED_FORMULAS) else text
