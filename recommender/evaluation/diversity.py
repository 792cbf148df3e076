"""How unlike each other the items in a list are, by their attributes."""

import numpy as np
from scipy import sparse

from recommender.arrays import Floats
from recommender.attributes import Attributes

# A block's sums take memory in proportion to its items' attribute values.
LISTS_AT_ONCE = 10_000


def intra_list_similarity(lists: sparse.csr_array, attributes: Attributes) -> float | None:
    """The mean similarity of a list's pairs of items, averaged over the lists that have a pair.

    `lists` has a row for each list, with a 1 for each of its items. Similarity is a dot product, so its
    sum over a list's ordered pairs is |Σ v|² − Σ |v|², and no pair has to be formed.
    """
    lists = lists[lists.sum(axis=1) > 1]
    if not attributes.weights or not lists.shape[0]:
        return None
    blocks = (lists[start : start + LISTS_AT_ONCE] for start in range(0, lists.shape[0], LISTS_AT_ONCE))
    squared_sums = np.concatenate([_squared_lengths(block @ attributes.vectors) for block in blocks])
    sizes = lists.sum(axis=1)
    means = (squared_sums - lists @ _squared_lengths(attributes.vectors)) / (sizes * (sizes - 1))
    return float(means.mean().clip(0, 1))


def _squared_lengths(rows: sparse.csr_array) -> Floats:
    return np.asarray(rows.power(2).sum(axis=1))
