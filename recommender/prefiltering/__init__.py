"""Contextual pre-filtering: which ratings count in a given situation. A scorer then does step 6."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from recommender.arrays import Indices
from recommender.attributes import Attributes
from recommender.datasets import Dataset
from recommender.prefiltering.clusters import cluster_items
from recommender.prefiltering.conditions import UNKNOWN, condition_vectors
from recommender.prefiltering.local import Selection, keep_all, keep_similar
from recommender.prefiltering.situations import Factor, compare_conditions, cosines
from recommender.ratings import Ratings
from recommender.settings import Settings

Situation = Mapping[str, str]


@dataclass(frozen=True)
class Prefilter:
    """`situations` lists the data's distinct situations, and `situation_of` gives each rating's row in it."""

    factors: list[Factor]
    clusters: int
    situations: Indices
    situation_of: Indices
    settings: Settings

    @property
    def has_context(self) -> bool:
        return any(factor.in_data for factor in self.factors)

    def local_ratings(self, target: Situation) -> Selection:
        """Select among the data set's ratings, on the factors that the data set records."""
        if not self.has_context:
            return keep_all(len(self.situation_of))
        wanted = np.where([factor.in_data for factor in self.factors], self._numbers(target), UNKNOWN)
        similarity = cosines(self.factors, self.situations, wanted)[self.situation_of]
        return keep_similar(similarity, self.settings.situation_threshold, self.settings.min_local_ratings)

    def own_ratings(self, situations: Sequence[Situation], target: Situation) -> Selection:
        """Select among a participant's ratings, given the situation of each."""
        if not self.factors or not situations:
            return keep_all(len(situations))
        rows = np.stack([self._numbers(situation) for situation in situations])
        similarity = cosines(self.factors, rows, self._numbers(target))
        return keep_similar(similarity, self.settings.situation_threshold, self.settings.min_own_ratings)

    def _numbers(self, situation: Situation) -> Indices:
        return np.array([f.numbers.get(situation.get(f.name, "").casefold(), UNKNOWN) for f in self.factors])


def fit_prefilter(
    dataset: Dataset,
    ratings: Ratings,
    attributes: Attributes,
    factors: Mapping[str, Sequence[str]],
    settings: Settings,
) -> Prefilter:
    numbers = {name: {c.casefold(): n for n, c in enumerate(factors[name])} for name in sorted(factors)}
    conditions = np.full((len(ratings.values), len(numbers)), UNKNOWN)
    for column, name in enumerate(numbers):
        if name in dataset.factors:
            conditions[:, column] = _number_conditions(dataset.ratings[name], numbers[name])

    clusters = np.zeros(ratings.shape[1], dtype=np.intp)
    if (conditions != UNKNOWN).any():
        popularity = np.bincount(ratings.items, minlength=ratings.shape[1])
        clusters = cluster_items(attributes.vectors, popularity, settings.clusters)
    vectors = {
        name: condition_vectors(column, len(factors[name]), clusters[ratings.items], ratings.values)
        for name, column in zip(numbers, conditions.T, strict=True)
    }
    situations, situation_of = _distinct_rows(conditions)
    return Prefilter(
        compare_conditions(numbers, vectors), int(clusters.max()) + 1, situations, situation_of, settings
    )


def _number_conditions(cells: "pd.Series[str]", numbers: dict[str, int]) -> Indices:
    codes, spellings = pd.factorize(cells)
    # A missing cell's code is −1, which points at the last entry.
    return np.array([*(numbers.get(spelling.casefold(), UNKNOWN) for spelling in spellings), UNKNOWN])[codes]


def _distinct_rows(conditions: Indices) -> tuple[Indices, Indices]:
    """What `np.unique` gives along an axis, in a small fraction of its time."""
    row_of = np.zeros(len(conditions), dtype=np.intp)
    for column in conditions.T:
        row_of = pd.factorize(row_of * (column.max() + 2) + column + 1)[0]
    return conditions[np.unique(row_of, return_index=True)[1]], row_of
