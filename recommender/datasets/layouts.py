"""Telling the layout of a table of ratings, and what follows from it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import pandas as pd

from recommender.datasets import carskit, comoda, context, movielens
from recommender.datasets.columns import LeftOut, blank_if_missing, find
from recommender.datasets.dataset import DatasetError
from recommender.datasets.tables import RATING_COLUMNS

COMODA = "LDOS-CoMoDa"


@dataclass(frozen=True)
class RatingsTable:
    """`table` has `user`, `item`, `rating`, and a column under its own header for all that may be context."""

    layout: str
    table: pd.DataFrame
    headers: dict[str, str]


def recognise(table: pd.DataFrame, names: Mapping[str, Sequence[str]]) -> RatingsTable:
    """`names` gives the headers that the user, the item and the rating may have."""
    headers = {role: find(table.columns, names[role]) or "" for role in RATING_COLUMNS}
    if len(set(headers.values())) < len(RATING_COLUMNS):
        raise DatasetError("The user, the item and the rating must be three different columns.")
    if "" in headers.values():
        raise DatasetError(f"The file has no header, and its columns are: {', '.join(table.columns)}.")
    layout = "MovieLens" if movielens.is_ratings(table) else "a table with a row for each rating"
    others = {header: f"{header} (other)" for header in table.columns if header in RATING_COLUMNS}
    table = table.rename(columns=others | {header: role for role, header in headers.items()})
    if comoda.is_coded(table):
        layout, table = COMODA, comoda.decode(table)
    elif carskit.is_loose(table):
        layout, table = "CARSKit's loose layout", carskit.from_loose(table)
    elif carskit.flag_columns(table):
        layout, table = "CARSKit's binary layout", carskit.from_binary(table)
    for header in table.columns.drop(RATING_COLUMNS):
        table[header] = blank_if_missing(table[header])
    return RatingsTable(layout, table, headers)


def choose_context(ratings: RatingsTable, names: Sequence[str] | None) -> tuple[list[str], LeftOut]:
    """The columns of context, which are those named or else the likely ones, and why not the others."""
    table = ratings.table
    others = table.columns.drop(RATING_COLUMNS)
    if ratings.layout == COMODA:
        reasons = comoda.reasons_to_leave_out(table)
        likely: Sequence[str] = comoda.PAPER_FACTORS
    else:
        reasons = context.reasons_to_leave_out(table)
        likely = [header for header in others if header not in reasons]
    chosen = context.chosen_columns(table, likely if names is None else names)
    return chosen, {header: reasons.get(header, "not chosen") for header in others if header not in chosen}


def items_within(ratings: RatingsTable, left_out: LeftOut) -> pd.DataFrame | None:
    """What the ratings themselves say about the items, for when there is no table of items."""
    if ratings.layout == COMODA:
        return comoda.coded_items(ratings.table)
    headers = [header for header, reason in left_out.items() if reason == context.ABOUT_THE_ITEM]
    if not headers:
        return None
    cells = ratings.table[headers]
    return cells.mask(cells == "").groupby(ratings.table["item"], sort=False).first().fillna("").reset_index()


def noun_for(ratings: RatingsTable, items: pd.DataFrame) -> str:
    about_films = (
        ratings.layout == COMODA
        or ratings.headers["item"].lower().startswith(("movie", "film"))
        or {"directors", "cast"} <= set(items.columns)
        or items["item"].str.fullmatch(r"tt\d{7,}").mean() > 0.5  # IMDb's ids, as in DePaulMovie
    )
    return "film" if about_films else "item"
