"""The one shape that every layout is read into."""

from dataclasses import dataclass

import pandas as pd


class DatasetError(ValueError):
    """The data cannot be used. The message is written for the person who supplied it."""


class CellError(DatasetError):
    """A bad value. Its parts are kept, so that whoever read the file can name it and its own header."""

    def __init__(self, table: str, row: int, column: str, problem: str) -> None:
        super().__init__(f"The {table} table, row {row}, column “{column}”: {problem}")
        self.table, self.row, self.column, self.problem = table, row, column, problem


@dataclass(frozen=True)
class Dataset:
    """Ratings, and the items they refer to.

    `ratings` has `user`, `item`, `rating` and a column for each factor, NA where the condition is unknown.
    `items` has `item`, `title` and any attributes as text: lists are joined by `|`, and "" is missing.
    """

    ratings: pd.DataFrame
    items: pd.DataFrame
    factors: tuple[str, ...]

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Dataset)
            and self.factors == other.factors
            and self.ratings.equals(other.ratings)
            and self.items.equals(other.items)
        )


def split_list(cell: str) -> list[str]:
    """The distinct values in an attribute's cell, in order."""
    return [value for value in dict.fromkeys(part.strip() for part in cell.split("|")) if value]
