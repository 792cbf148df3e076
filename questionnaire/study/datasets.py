"""Data sets: into the database, and out of it as fitted models. Importing this module loads pandas."""

import hashlib
import io
from functools import lru_cache
from threading import Lock

import pandas as pd

from questionnaire.models import Dataset
from questionnaire.study.protocol import Protocol, condition_names
from recommender import datasets
from recommender.planning import Model, fit

fitting = Lock()


def store_dataset(name: str, dataset: datasets.Dataset, credit: str = "") -> Dataset:
    """Store it under `name`. Storing the same data again is harmless; other data is refused."""
    tables = {
        "ratings_csv": dataset.ratings.to_csv(index=False, lineterminator="\r\n"),
        "items_csv": dataset.items.to_csv(index=False, lineterminator="\r\n"),
    }
    digest = hashlib.sha256("".join(tables.values()).encode()).hexdigest()
    stored, _ = Dataset.objects.get_or_create(
        name=name, defaults={"credit": credit, "digest": digest, **tables}
    )
    if stored.digest != digest:
        raise datasets.DatasetError(
            f"Another data set is already named {name}. Studies rely on it as it is, so choose a new name."
        )
    return stored


def model_for(digest: str, protocol: Protocol) -> Model:
    # Under a lock, so that participants who arrive together share one fit.
    with fitting:
        return fitted_model(digest, protocol)


@lru_cache(maxsize=8)
def fitted_model(digest: str, protocol: Protocol) -> Model:
    tables = Dataset.objects.filter(digest=digest).values_list("ratings_csv", "items_csv")[0]
    ratings, items = (pd.read_csv(io.StringIO(table), dtype=str, na_filter=False) for table in tables)
    return fit(datasets.from_tables(ratings, items), condition_names(protocol), protocol.recommender)
