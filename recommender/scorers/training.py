"""What every scorer is fitted on: a data set with its users, items and conditions numbered."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from recommender.arrays import Indices, Mask
from recommender.datasets import Dataset
from recommender.ratings import Ratings, number_ratings
from recommender.scale import Scale, scale_of
from recommender.settings import Settings

Situation = Mapping[str, str]

# The number of a condition, user or item that is missing or was never met.
UNKNOWN = -1
# A column with more values than this, such as a date, keeps only its commonest as conditions.
MOST_CONDITIONS = 50


@dataclass(frozen=True)
class Training:
    """`factors` numbers each factor's conditions. `conditions` has a row of those for each rating."""

    dataset: Dataset
    settings: Settings
    scale: Scale
    ratings: Ratings
    factors: dict[str, dict[str, int]]
    conditions: Indices

    @property
    def in_data(self) -> Mask:
        """For each factor, whether any rating records it."""
        return np.asarray((self.conditions != UNKNOWN).any(axis=0))

    def number(self, situations: Sequence[Situation]) -> Indices:
        """A row for each situation and a column for each factor."""
        numbers = [
            [known.get(situation.get(name, "").casefold(), UNKNOWN) for name, known in self.factors.items()]
            for situation in situations
        ]
        return np.array(numbers, dtype=np.intp).reshape(len(situations), len(self.factors))


def prepare(dataset: Dataset, settings: Settings, factors: Mapping[str, Sequence[str]] | None) -> Training:
    if factors is None:
        factors = {
            name: sorted(dataset.ratings[name].dropna().astype(str).value_counts().index[:MOST_CONDITIONS])
            for name in dataset.factors
        }
    numbers = {
        name: {c: n for n, c in enumerate(dict.fromkeys(map(str.casefold, factors[name])))}
        for name in sorted(factors)
    }
    ratings = number_ratings(dataset)
    conditions = number_conditions(dataset.ratings[list(dataset.factors)], numbers)
    return Training(dataset, settings, scale_of(ratings.values), ratings, numbers, conditions)


def number_conditions(table: pd.DataFrame, factors: dict[str, dict[str, int]]) -> Indices:
    conditions = np.full((len(table), len(factors)), UNKNOWN)
    for column, (name, known) in enumerate(factors.items()):
        if name in table:
            codes, spellings = pd.factorize(table[name])
            # A missing cell's code is −1, which points at the last entry.
            numbers = [*(known.get(str(spelling).casefold(), UNKNOWN) for spelling in spellings), UNKNOWN]
            conditions[:, column] = np.array(numbers)[codes]
    return conditions


def distinct_rows(conditions: Indices) -> tuple[Indices, Indices]:
    """What `np.unique` gives along an axis, with each row's place in it, in a small fraction of its time."""
    row_of = np.zeros(len(conditions), dtype=np.intp)
    for column in conditions.T:
        row_of = pd.factorize(row_of * (column.max(initial=0) + 2) + column + 1)[0]
    return conditions[np.unique(row_of, return_index=True)[1]], row_of
