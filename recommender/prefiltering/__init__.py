"""Contextual pre-filtering: which ratings count in a given situation. A scorer then does step 6."""

from dataclasses import dataclass

import numpy as np

from recommender.arrays import Indices
from recommender.attributes import Attributes
from recommender.prefiltering.clusters import cluster_items
from recommender.prefiltering.conditions import condition_vectors
from recommender.prefiltering.local import Selection, keep_all, keep_similar
from recommender.prefiltering.situations import Factor, compare_conditions, cosines
from recommender.scorers.training import UNKNOWN, Training, distinct_rows
from recommender.settings import Settings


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

    def local_ratings(self, target: Indices) -> Selection:
        """Select among the data set's ratings, on the factors that the data set records."""
        if not self.has_context:
            return keep_all(len(self.situation_of))
        wanted = np.where([factor.in_data for factor in self.factors], target, UNKNOWN)
        similarity = cosines(self.factors, self.situations, wanted)[self.situation_of]
        return keep_similar(similarity, self.settings.situation_threshold, self.settings.min_local_ratings)

    def own_ratings(self, situations: Indices, target: Indices) -> Selection:
        """Select among a participant's ratings, given the situation of each."""
        if not self.factors or not len(situations):
            return keep_all(len(situations))
        similarity = cosines(self.factors, situations, target)
        return keep_similar(similarity, self.settings.situation_threshold, self.settings.min_own_ratings)


def fit_prefilter(training: Training, attributes: Attributes) -> Prefilter:
    ratings, conditions, settings = training.ratings, training.conditions, training.settings
    clusters = np.zeros(ratings.shape[1], dtype=np.intp)
    if training.in_data.any():
        popularity = np.bincount(ratings.items, minlength=ratings.shape[1])
        clusters = cluster_items(attributes.vectors, popularity, settings.clusters)
    vectors = {
        name: condition_vectors(column, len(known), clusters[ratings.items], ratings.values)
        for (name, known), column in zip(training.factors.items(), conditions.T, strict=True)
    }
    return Prefilter(
        compare_conditions(vectors), int(clusters.max()) + 1, *distinct_rows(conditions), settings
    )
