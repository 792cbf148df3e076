"""Cross-validation folds by user and item.

Data sets with context repeat a user and item in several situations. Folds drawn by row would put
most of those pairs on both sides, and reward a model for remembering them.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from recommender.arrays import Indices
from recommender.datasets import Dataset, DatasetError


def fold_numbers(ratings: pd.DataFrame, folds: int, seed: int) -> Indices:
    """Each row's fold. Folds hold equally many pairs, give or take one, whatever the order of the rows."""
    pair_of = ratings.groupby(["user", "item"]).ngroup().to_numpy()
    pairs = int(pair_of.max()) + 1
    if pairs < folds:
        raise DatasetError(
            f"{folds} folds need {folds} different pairs of a user and an item, and the data set has {pairs}."
        )
    return np.asarray(np.random.default_rng(seed).permutation(pairs)[pair_of] % folds)


def split(dataset: Dataset, folds: int, seed: int) -> Iterator[tuple[Dataset, pd.DataFrame]]:
    """For each fold, the data set without its ratings, and those ratings. The catalogue stays whole."""
    fold_of = fold_numbers(dataset.ratings, folds, seed)
    for fold in range(folds):
        training = dataset.ratings[fold_of != fold].reset_index(drop=True)
        yield replace(dataset, ratings=training), dataset.ratings[fold_of == fold].reset_index(drop=True)
