"""Reading a data set from a researcher's files."""

from pathlib import Path

from questionnaire.study.tables import TableError, read_table
from recommender.datasets import Dataset, from_tables
from recommender.datasets.tables import RATING_COLUMNS


def read_dataset(ratings: Path, items: Path | None) -> Dataset:
    if ratings.is_dir():
        folder = ratings
        found = table_in(folder, "ratings")
        if found is None:
            raise TableError(f"The folder {folder} has no file named ratings, such as ratings.csv.")
        ratings, items = found, items or table_in(folder, "items")
    return from_tables(
        read_table(ratings, RATING_COLUMNS), read_table(items, ["item", "title"]) if items else None
    )


def table_in(folder: Path, name: str) -> Path | None:
    matches = sorted(path for path in folder.iterdir() if path.stem.lower() == name)
    if len(matches) > 1:
        raise TableError(
            f"The folder has both {matches[0].name} and {matches[1].name}. Name the one to read."
        )
    return matches[0] if matches else None
