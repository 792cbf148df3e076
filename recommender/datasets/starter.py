"""The films that ship with the package."""

from pathlib import Path

import pandas as pd

from recommender.datasets.dataset import Dataset
from recommender.datasets.tables import from_tables

FILMS_CREDIT = (
    "The ratings come from MovieLens, by GroupLens Research at the University of Minnesota, "
    "which does not endorse this study. Directors, casts, countries, runtimes and synopses are model-written."
)


def starter_films() -> Dataset:
    """Well-known films with their MovieLens ratings, in half stars and without context."""
    folder = Path(__file__).with_name("films")
    ratings, items = (
        pd.read_csv(folder / name, dtype=str, keep_default_na=False) for name in ("ratings.csv", "items.csv")
    )
    return from_tables(ratings, items)
