"""How well one list finds the items that its user liked.

`hits` marks the liked items in the list, best first. `liked` counts all of them, listed or not.
"""

import numpy as np

from recommender.arrays import Mask


def precision(hits: Mask, length: int) -> float:
    """A list that falls short of `length` has missed in its empty places."""
    return int(hits.sum()) / length


def recall(hits: Mask, liked: int) -> float:
    return int(hits.sum()) / liked


def ndcg(hits: Mask, liked: int, length: int) -> float:
    """Σ 1 / log₂(1 + place) over the hits, as a share of that sum for the best possible list."""
    gains = 1 / np.log2(np.arange(length) + 2)
    return float(gains[: len(hits)][hits].sum() / gains[:liked].sum())
