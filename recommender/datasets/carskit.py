"""CARSKit's loose and binary layouts, rewritten as its compact one, which is also ours."""

from collections import defaultdict

import pandas as pd

from recommender.datasets.columns import MISSING, find, key
from recommender.datasets.dataset import DatasetError
from recommender.datasets.tables import RATING_COLUMNS, refuse

MOST_DIMENSIONS = 50


def is_loose(table: pd.DataFrame) -> bool:
    return {"dimension", "condition"} <= set(map(key, table.columns))


def from_loose(table: pd.DataFrame) -> pd.DataFrame:
    """A rating has a row for each dimension. It ends when one of its dimensions is given again."""
    dimensions, conditions = (table[find(table.columns, [name])] for name in ("dimension", "condition"))
    unnamed = dimensions.str.lower().isin(MISSING)
    refuse("ratings", dimensions, unnamed & ~conditions.str.lower().isin(MISSING), "names no dimension")
    spellings = {key(name): name for name in reversed(dimensions[~unnamed].unique())}
    names = {name: spellings[key(name)] for name in dimensions[~unnamed].unique()}
    if len(spellings) > MOST_DIMENSIONS:
        raise DatasetError(f"The column “{dimensions.name}” names more than {MOST_DIMENSIONS} dimensions.")
    ours = dimensions.isin([name for name in names if key(name) in RATING_COLUMNS])
    refuse("ratings", dimensions, ours, "cannot be the name of a dimension")

    first_rows: list[int] = []
    latest: dict[tuple[str, ...], int] = {}
    columns: dict[str, dict[int, str]] = {name: {} for name in names.values()}
    ratings = zip(*(table[name].tolist() for name in RATING_COLUMNS), strict=True)
    for row, rating, dimension, condition in zip(
        table.index, ratings, dimensions.tolist(), conditions.tolist(), strict=True
    ):
        column = columns[names[dimension]] if dimension in names else {}
        if rating not in latest or latest[rating] in column or dimension not in names:
            latest[rating] = row
            first_rows.append(row)
        column[latest[rating]] = condition
    compact = table.loc[first_rows].drop(columns=[dimensions.name, conditions.name])
    for name, column in columns.items():
        compact[name] = [column.get(row, "") for row in first_rows]
    return compact


def flag_columns(table: pd.DataFrame) -> dict[str, list[str]]:
    """The binary layout's columns, such as "time:weekend", under their dimension."""
    flags = defaultdict(list)
    for header in table.columns:
        dimension, _, condition = header.partition(":")
        if key(dimension) and condition and table[header].isin(["0", "1"]).mean() > 0.5:
            flags[dimension.strip().lower()].append(header)
    return flags


def from_binary(table: pd.DataFrame) -> pd.DataFrame:
    compact = table.copy()
    for dimension, headers in flag_columns(table).items():
        if dimension in compact:
            raise DatasetError(f"The columns “{dimension}” and “{headers[0]}” clash. Rename one.")
        compact[dimension] = ""
        for header in headers:
            cells = compact.pop(header)
            is_set = cells == "1"
            refuse("ratings", cells, ~cells.isin(["0", "1"]), "is neither 0 nor 1")
            refuse("ratings", cells, is_set & (compact[dimension] != ""), f"sets a second {dimension}")
            compact.loc[is_set, dimension] = header.partition(":")[2].strip()
    return compact
