"""What an item is rated by an average person, overall or among the local ratings."""

from dataclasses import dataclass

import numpy as np

from recommender.arrays import Floats, Indices, Mask
from recommender.ratings import Ratings, damped_means

ROUNDS = 10


@dataclass(frozen=True)
class Biases:
    """`residuals` is what is left of each rating, once its item's mean and its user's leniency are gone."""

    levels: Floats
    items: Indices
    residuals: Floats
    damping: float

    def local_levels(self, local: Mask) -> Floats:
        """An item moves from its overall level towards its local one as its local ratings add up."""
        if local.all():
            return self.levels
        rows = np.flatnonzero(local)
        shifts = damped_means(self.items[rows], self.residuals[rows], len(self.levels), self.damping)
        return self.levels + shifts


def fit_biases(ratings: Ratings, damping: float) -> Biases:
    """Fit rating = mean + user + item by alternating damped means."""
    users, items = ratings.shape
    mean = ratings.values.mean()
    centred = ratings.values - mean
    item_bias = np.zeros(items)
    for _ in range(ROUNDS):
        user_bias = damped_means(ratings.users, centred - item_bias[ratings.items], users, damping)
        adjusted = centred - user_bias[ratings.users]
        item_bias = damped_means(ratings.items, adjusted, items, damping)
    residuals = adjusted - damped_means(ratings.items, adjusted, items, 0)[ratings.items]
    return Biases(mean + item_bias, ratings.items, residuals, damping)
