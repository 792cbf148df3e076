"""A data set's ratings as arrays, with users and items numbered from zero."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from recommender.arrays import Floats, Indices
from recommender.datasets import Dataset


@dataclass(frozen=True)
class Ratings:
    """`users`, `items` and `values` run in parallel. An item's number is its row in the items table."""

    users: Indices
    items: Indices
    values: Floats
    user_ids: list[str]
    item_ids: list[str]

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.user_ids), len(self.item_ids)


def number_ratings(dataset: Dataset) -> Ratings:
    users, user_ids = pd.factorize(dataset.ratings["user"])
    return Ratings(
        users=users,
        items=pd.Index(dataset.items["item"]).get_indexer(pd.Index(dataset.ratings["item"])),
        values=dataset.ratings["rating"].to_numpy(dtype=float, copy=True),
        user_ids=list(user_ids),
        item_ids=dataset.items["item"].tolist(),
    )


def one_per_person(ratings: Ratings) -> Ratings:
    """Someone who rated an item several times counts once, with their mean."""
    pairs, pair_of = np.unique(ratings.users * ratings.shape[1] + ratings.items, return_inverse=True)
    users, items = np.divmod(pairs, ratings.shape[1])
    means = np.bincount(pair_of, ratings.values) / np.bincount(pair_of)
    return Ratings(users, items, means, ratings.user_ids, ratings.item_ids)


def damped_means(groups: Indices, values: Floats, size: int, damping: float) -> Floats:
    """Each group's mean, as if the group also held `damping` zeros. An empty group's is zero."""
    weights = np.bincount(groups, minlength=size) + damping
    return np.bincount(groups, values, size) / np.where(weights > 0, weights, 1.0)
