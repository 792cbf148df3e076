"""Data sets: into the database and out of it. Importing this module loads pandas."""

import hashlib
import io

import pandas as pd

from questionnaire.models import Dataset
from recommender import datasets


def store_dataset(name: str, dataset: datasets.Dataset, credit: str = "", noun: str = "item") -> Dataset:
    """Store it under `name`. Storing the same data again is harmless; other data is refused."""
    tables = {
        "ratings_csv": dataset.ratings.to_csv(index=False, lineterminator="\r\n"),
        "items_csv": dataset.items.to_csv(index=False, lineterminator="\r\n"),
    }
    digest = hashlib.sha256("".join(tables.values()).encode()).hexdigest()
    factors = [[factor, sorted(dataset.ratings[factor].dropna().unique())] for factor in dataset.factors]
    stored, _ = Dataset.objects.get_or_create(
        name=name, defaults={"credit": credit, "noun": noun, "factors": factors, "digest": digest, **tables}
    )
    if stored.digest != digest:
        raise datasets.DatasetError(
            f"Another data set is already named {name}. Studies rely on it as it is, so choose a new name."
        )
    return stored


def load_dataset(digest: str) -> datasets.Dataset:
    tables = Dataset.objects.filter(digest=digest).values_list("ratings_csv", "items_csv")[0]
    ratings, items = (pd.read_csv(io.StringIO(table), dtype=str, na_filter=False) for table in tables)
    return datasets.from_tables(ratings, items)
