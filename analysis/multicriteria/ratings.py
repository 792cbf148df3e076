"""A table of multi-criteria ratings: which column is which, and the rows that can be used."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from analysis.columns import (
    MISSING,
    NUMBER,
    ResponseError,
    Scale,
    cell_error,
    odd_gap,
    read_labels,
    read_numbers,
)
from analysis.multicriteria.results import Columns
from analysis.numeric import Floats, Integers

MIN_ROWS = 20
MAX_ROWS = 1_000_000
MAX_CRITERIA = 20

_ANY_NUMBER = Scale(-1e15, 1e15, whole=False, description="a number")
_ID = r"_?(id|no|number|code|name)?"
_USER = re.compile(rf"(user|participant|respondent|subject|reviewer|rater|customer|member|student){_ID}|uid")
_ITEM = re.compile(rf"(item|movie|film|product|hotel|restaurant|book|beer|game|course|business){_ID}|iid")
_BOOKKEEPING = re.compile(r"(.*_)?(id|index|row|timestamp|date|year|age|seconds|position)")


@dataclass(frozen=True)
class Ratings:
    columns: Columns
    criteria: Floats  # rows × criteria
    overall: Floats
    users: Integers | None
    items: Integers | None
    notes: list[str]


def read_ratings(
    table: pd.DataFrame,
    overall: str,
    criteria: Sequence[str] = (),
    user: str | None = None,
    item: str | None = None,
) -> Ratings:
    """Cells may be typed or text. Columns that are not named are told from their names and values."""
    if len(table) > MAX_ROWS:
        raise ResponseError(f"The table has {len(table):,} rows, and the limit is {MAX_ROWS:,}.")
    named = [name for name in (overall, user, item, *criteria) if name is not None]
    for name in named:
        if name not in table:
            raise ResponseError(f"There is no column {name}. The columns are: {', '.join(table.columns)}.")
        if named.count(name) > 1:
            raise ResponseError(f"The column {name} is named twice. Each column can have only one role.")
    others = [name for name in table.columns if name not in named]
    user, item = user or _matching(_USER, others), item or _matching(_ITEM, others)
    others = [name for name in others if name not in (user, item)]

    target = read_numbers(table[overall], _ANY_NUMBER)
    above, last = target[:-1], target[-1:]
    if (np.isclose(last, np.nansum(above)) & (last > 2 * np.nanmax(above, initial=1))).any():
        raise cell_error(table[overall], -1, "is the total of the rows above it. Remove that row.")
    if criteria:
        values = {name: read_numbers(table[name], _ANY_NUMBER) for name in criteria}
        unused = dict.fromkeys(others, "it is not among the criteria named")
    else:
        values, unused = _find_criteria(table[others], target)
    complete = ~np.isnan([target, *values.values()]).any(axis=0)
    _check_enough(target[complete], list(values), unused)

    notes = [
        f"The column {name} {gap}. If one is a code for “missing”, blank it."
        for name, column in ({overall: target} | values).items()
        if (gap := odd_gap(column[complete]))
    ]
    given = np.column_stack([*values.values()])[complete]
    if scales_differ(given, target[complete]):
        notes.append(
            f"The criteria run from {given.min():g} to {given.max():g}, "
            "so they are mapped end to end onto the overall rating's scale."
        )
    if blanks := np.count_nonzero(~complete):
        notes.append(f"Rows left out for a blank rating: {blanks:,} of {len(table):,}.")
    users, items = (_identities(table[name])[complete] if name else None for name in (user, item))
    columns = Columns(overall, list(values), user, item, unused)
    return Ratings(columns, given, target[complete], users, items, notes)


def _matching(pattern: re.Pattern[str], names: list[str]) -> str | None:
    """`hotel_id` wins over `hotel`, which may then be a name or a criterion."""
    found = [name for name in names if pattern.fullmatch(name.lower())]
    return min(found, key=lambda name: not name.lower().endswith("id"), default=None)


def _find_criteria(table: pd.DataFrame, target: Floats) -> tuple[dict[str, Floats], dict[str, str]]:
    values, unused = {}, {}
    for name in table.columns:
        if reason := _not_numbers(name, table[name]):
            unused[name] = reason
            continue
        column = read_numbers(table[name], _ANY_NUMBER)
        if np.nanmin(column) == np.nanmax(column):
            unused[name] = "it has one value only"
        elif _is_copy(column, target):
            unused[name] = "it is a copy of the overall rating"
        else:
            values[name] = column
    tops = {name: np.nanmax(np.abs(column)) for name, column in values.items()}
    usual = np.median([np.nanmax(np.abs(target), initial=0), *tops.values()])
    for name, top in tops.items():
        if top > 3 * usual:
            unused[name] = f"it reaches {top:,.0f}, far beyond the other ratings"
    return {name: column for name, column in values.items() if name not in unused}, unused


def _is_copy(column: Floats, target: Floats) -> bool:
    """On any scale, as when stars are given again as a percentage."""
    both = ~np.isnan(column + target)
    if both.sum() < MIN_ROWS or not np.ptp(column[both]) * np.ptp(target[both]):
        return False
    return bool(abs(np.corrcoef(column[both], target[both])[0, 1]) > 1 - 1e-9)


def scales_differ(criteria: Floats, overall: Floats) -> bool:
    """As when criteria are out of 5 and the overall rating is out of 10."""
    lower, higher = sorted(float(np.abs(values).max()) for values in (criteria, overall))
    return higher >= 2 * lower and bool(np.ptp(criteria) * np.ptp(overall))


def _not_numbers(name: str, column: "pd.Series[Any]") -> str | None:
    if any(pattern.fullmatch(name.lower()) for pattern in (_USER, _ITEM, _BOOKKEEPING)):
        return "its name is not that of a rating"
    codes, texts = read_labels(column)
    counts = np.bincount(codes[codes >= 0], minlength=len(texts))
    filled = counts @ [text not in MISSING for text in texts]
    if 2 * filled <= len(column):
        return "half of it or more is blank"
    # A few stray words are typing errors in a column of ratings, and reading it will name them.
    return (
        "it holds text" if 2 * (counts @ [bool(NUMBER.fullmatch(text)) for text in texts]) < filled else None
    )


def _check_enough(overall: Floats, criteria: list[str], unused: dict[str, str]) -> None:
    if len(overall) < MIN_ROWS:
        raise ResponseError(f"It takes {MIN_ROWS} rows with every rating, and the table has {len(overall)}.")
    if not criteria:
        reasons = "".join(f" {name} is left out, because {why}." for name, why in [*unused.items()][:10])
        raise ResponseError(f"No column can be a criterion.{reasons}")
    if len(criteria) > MAX_CRITERIA:
        raise ResponseError(
            f"There are {len(criteria)} criteria, and the limit is {MAX_CRITERIA}. Name fewer."
        )
    if overall.min() == overall.max():
        raise ResponseError(f"The overall rating is always {overall[0]:g}, so there is nothing to predict.")


def _identities(column: "pd.Series[Any]") -> Integers:
    """A blank is somebody, or something, that appears nowhere else."""
    codes, names = read_labels(column)
    return np.where(codes < 0, len(names) + np.arange(len(codes)), codes)
