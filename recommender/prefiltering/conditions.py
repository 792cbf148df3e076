"""Steps 2 and 3: describe each condition by how it moves the ratings of each cluster."""

import numpy as np

from recommender.arrays import Floats, Indices, settled
from recommender.scorers.training import UNKNOWN


def condition_vectors(conditions: Indices, count: int, clusters: Indices, values: Floats) -> Floats:
    """For one factor, the Pearson correlation of each condition's 0/1 indicator with each cluster's ratings.

    The arrays have an entry for each rating. Ratings in an unknown condition are left out, and
    a correlation that is undefined is zero.
    """
    vectors = np.zeros((count, int(clusters.max()) + 1))
    for cluster in range(vectors.shape[1]):
        inside = (clusters == cluster) & (conditions != UNKNOWN)
        if not inside.any() or np.ptp(values[inside]) == 0:
            continue
        centred = values[inside] - values[inside].mean()
        shares = np.bincount(conditions[inside], minlength=count) / len(centred)
        covariances = np.bincount(conditions[inside], centred, count) / len(centred)
        spreads = np.sqrt(shares * (1 - shares)) * centred.std()
        np.divide(covariances, spreads, out=vectors[:, cluster], where=spreads > 0)
    return settled(vectors)
