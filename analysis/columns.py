"""One column of a response table, typed or as text, read as names or numbers.

Each distinct cell is read once, so a long column of text costs little more than a typed one.
"""

import re
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from analysis.numeric import Flags, Floats, Integers

NUMBER = re.compile(r"[+-]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)([eE][+-]?[0-9]+)?")
MISSING = ("", "NA", "NaN", "nan", "n/a", "N/A")
# Parsers disagree on a double's last bit. A nanosecond is finer than any measurement.
DECIMALS = 9


class ResponseError(ValueError):
    """The table cannot be read without guessing. The message is for the person who made it."""


class Scale(NamedTuple):
    lowest: float
    highest: float
    whole: bool
    description: str


class Labels(NamedTuple):
    codes: Integers  # each row's place in `names`, or -1 for a blank
    names: list[str]


def cell_error(column: "pd.Series[Any]", position: int, problem: str) -> ResponseError:
    text = str(column.iloc[position]).strip()
    shown = text if len(text) <= 40 else f"{text[:40]}…"
    return ResponseError(f"Row {column.index[position]}, column {column.name}: “{shown}” {problem}")


def first(flags: Flags) -> int:
    return int(flags.argmax())


def read_labels(column: "pd.Series[Any]") -> Labels:
    """Names without their padding, in order of first appearance."""
    codes, distinct = pd.factorize(column)
    places: dict[str, int] = {}
    texts = map(_as_text, np.asarray(distinct, dtype=object))
    recoded = [places.setdefault(text, len(places)) if text else -1 for text in texts]
    # pandas codes a missing cell as -1, which picks the last entry.
    return Labels(np.array([*recoded, -1])[codes], list(places))


def read_numbers(column: "pd.Series[Any]", scale: Scale) -> Floats:
    """Numbers on the scale, and NaN for a blank or any other of MISSING."""
    codes, distinct = pd.factorize(column)
    cells = np.asarray(distinct)
    # A float32 goes by way of its text, or 4.78 would become 4.78000021.
    exact = cells.dtype == np.float64 or cells.dtype.kind in "iu"
    numbers: Floats = np.append(cells if exact else [_as_number(cell) for cell in cells], np.nan)[codes]
    wrong = (numbers < scale.lowest) | (numbers > scale.highest)
    if scale.whole:
        wrong |= numbers > np.floor(numbers)
    if wrong.any():
        others = f" The column has {wrong.sum():,} such values." if wrong.sum() > 1 else ""
        problem = f"is not {scale.description}. Correct it, or leave it blank if it is missing.{others}"
        raise cell_error(column, first(wrong), problem)
    return np.round(numbers, DECIMALS) + 0.0  # the sum turns -0 into 0


def count_words(column: "pd.Series[Any]") -> Floats:
    """Words between spaces, and NaN for a blank."""
    codes, texts = read_labels(column)
    return np.array([*(len(text.split()) for text in texts), np.nan])[codes]


def odd_gap(column: Floats) -> str | None:
    """A hole wider than the rest of the scale, as a 99 or −9 among ratings from 1 to 5 leaves."""
    values = np.unique(column)
    if len(values) < 4 or 2 * np.diff(values).max() <= np.ptp(values):
        return None
    place = np.diff(values).argmax()
    return f"jumps from {values[place]:g} to {values[place + 1]:g}"


def _as_text(cell: object) -> str:
    # One blank row turns a typed column of whole numbers into floats.
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell).strip()


def _as_number(cell: object) -> float:
    """Infinity, which is on no scale, stands for anything that is not a number."""
    text = str(cell).strip()
    if text in MISSING:
        return np.nan
    return float(text.replace(",", ".")) if NUMBER.fullmatch(text) else np.inf
