"""Our own layout: a table of ratings, and optionally one of items."""

import math
import re
from collections import Counter
from unicodedata import normalize

import pandas as pd

from recommender.datasets.dataset import CellError, Dataset, DatasetError

RATING_COLUMNS = ["user", "item", "rating"]
NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d+)?", re.ASCII)
THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")
FAILED_FORMULAS = ("#N/A", "#REF!", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!")
# White space, except the no-break kinds that French and other typography rely on.
BREAKING_SPACE = re.compile(r"[^\S\u00a0\u2007\u202f]+")
LARGEST_RATING = 1e9
# Ids go into database indexes, and Python's csv module stops at 131,072 characters.
LONGEST_ID = 200
LONGEST_CELL = 40_000


def from_tables(ratings: pd.DataFrame, items: pd.DataFrame | None) -> Dataset:
    """Validate two tables of text, each indexed by the row numbers of the user's file.

    Every further column of `ratings` is a context factor. An item with no title is named after its id.
    """
    ratings = _tidy("ratings", ratings, required=RATING_COLUMNS)
    ratings["rating"] = _numbers(ratings["rating"])
    factors = [name for name in ratings.columns if name not in RATING_COLUMNS]
    for factor in factors:
        ratings[factor] = _conditions(ratings[factor])

    items = _items(ratings[["item"]].drop_duplicates() if items is None else items)
    refuse("ratings", ratings["item"], ~ratings["item"].isin(items["item"]), "is not in the items table")
    return Dataset(ratings[RATING_COLUMNS + factors].reset_index(drop=True), items, tuple(factors))


def _items(items: pd.DataFrame) -> pd.DataFrame:
    items = _tidy("items", items, required=["item"])
    refuse("items", items["item"], items["item"].duplicated(), "is listed twice")
    stand_ins = "Item " + items["item"]
    items["title"] = items["title"].where(items["title"] != "", stand_ins) if "title" in items else stand_ins
    attributes = [name for name in items.columns if name not in ("item", "title")]
    return items[["item", "title", *attributes]].reset_index(drop=True)


def _tidy(table: str, frame: pd.DataFrame, required: list[str]) -> pd.DataFrame:
    """A copy without stray white space or blank rows, whose required columns are filled in."""
    if frame.columns.has_duplicates:
        repeated = frame.columns[frame.columns.duplicated()][0]
        raise DatasetError(f"The {table} table has two columns named “{repeated}”.")
    for name in required:
        if name not in frame:
            found = ", ".join(frame.columns) or "none"
            raise DatasetError(f"The {table} table needs a column named “{name}”. Its columns are: {found}.")

    frame = pd.DataFrame({name: _single_spaced(table, frame[name]) for name in frame.columns})
    frame = frame[(frame != "").any(axis="columns")].copy()
    if frame.empty:
        raise DatasetError(f"The {table} table has no rows.")
    for name in required:
        refuse(table, frame[name], frame[name] == "", "is blank")
        refuse(table, frame[name], frame[name].isin(FAILED_FORMULAS), "is a spreadsheet's error")
    return frame


def _single_spaced(table: str, cells: "pd.Series[str]") -> "pd.Series[str]":
    distinct = set(cells.tolist())
    longest = LONGEST_ID if cells.name in RATING_COLUMNS else LONGEST_CELL
    refuse(table, cells, cells.isin([cell for cell in distinct if "\0" in cell]), "holds a NUL character")
    too_long = cells.isin([cell for cell in distinct if len(cell) > longest])
    refuse(table, cells, too_long, f"is longer than the limit of {longest:,} characters")
    if table == "items" and cells.name != "item":
        return cells.map({cell: BREAKING_SPACE.sub(" ", cell.strip()) for cell in distinct}).astype(str)
    # Ids and conditions are matched across files, where an unseen difference would keep them apart.
    return cells.map({cell: " ".join(cell.split()) for cell in distinct}).astype(str)


def _numbers(cells: "pd.Series[str]") -> "pd.Series[float]":
    parsed = {cell: float(cell.replace(",", ".")) for cell in cells.unique() if NUMBER.fullmatch(cell)}
    numbers = cells.map(parsed).astype(float)
    refuse("ratings", cells, ~(numbers.abs() < math.inf), "is not a number")
    refuse("ratings", cells, numbers.abs() > LARGEST_RATING, "is too large to be a rating")
    with_commas = [cell for cell in parsed if "," in cell]
    if all(map(THOUSANDS.fullmatch, with_commas)):
        refuse(
            "ratings",
            cells,
            cells.isin(with_commas),
            "may be thousands or a decimal. Remove the comma or write a point",
        )
    return numbers


def folded(condition: str) -> str:
    """What the spellings of one condition have in common."""
    return " ".join(normalize("NFKC", condition).casefold().replace("’", "'").rstrip(".").split())


def _conditions(cells: "pd.Series[str]") -> "pd.Series[str]":
    """Spell each condition the way it is most often typed."""
    counts = Counter(cells[cells != ""].tolist())
    usual: dict[str, str] = {}
    for spelling, _ in counts.most_common():
        usual.setdefault(folded(spelling), spelling)
    return cells.map({spelling: usual[folded(spelling)] for spelling in counts}).astype("string")


def refuse(table: str, cells: "pd.Series[str]", bad: "pd.Series[bool]", problem: str) -> None:
    """Raise for the first bad cell, if there is one."""
    wrong = cells[bad]
    if wrong.empty:
        return
    value = wrong.iloc[0].replace("\0", "")[:60]
    subject = f"“{value}”" if value else "the cell"
    others = f" The column has {len(wrong) - 1:,} more like it." if len(wrong) > 1 else ""
    raise CellError(table, wrong.index[0], str(cells.name), f"{subject} {problem}.{others}")
