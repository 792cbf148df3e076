"""Step 1: cluster the items on their attributes."""

import numpy as np
from scipy import sparse
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from recommender.arrays import Indices

# Ward's method needs memory quadratic in the items.
MOST_LINKED = 2000


def cluster_items(vectors: sparse.csr_array, popularity: Indices, clusters: int) -> Indices:
    """Link the most rated items by Ward's method. Any others join the cluster with the nearest centre."""
    linked = np.argsort(-popularity, kind="stable")[:MOST_LINKED]
    if len(linked) < 2:
        return np.zeros(len(popularity), dtype=np.intp)
    sample = vectors[linked]
    products = (sample @ sample.T).toarray()
    lengths = products.diagonal()
    squared = squareform(lengths[:, None] + lengths - 2 * products, checks=False)
    tree = hierarchy.ward(np.sqrt(squared.clip(min=0)))
    labels = hierarchy.fcluster(tree, clusters, criterion="maxclust") - 1

    centres = np.stack([sample[labels == label].mean(axis=0) for label in range(labels.max() + 1)])
    nearest: Indices = np.argmax(2 * (vectors @ centres.T) - (centres**2).sum(axis=1), axis=1)
    nearest[linked] = labels
    return nearest
