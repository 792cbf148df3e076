"""How much of the catalogue, and how many of the users, a recommender serves."""

from collections.abc import Iterator

import numpy as np

from recommender.arrays import Floats, Indices, Mask
from recommender.evaluation.accuracy import rmse

# The least evidence, in training ratings, that the trade-off tries demanding before it predicts.
DEMANDS = (0, 1, 2, 5, 10, 20, 50, 100)


def coverage(covered: Mask, weights: Indices | None = None) -> float | None:
    """Σ weight of the covered / Σ weight of all, for items or users. Without weights, each counts once."""
    return float(np.average(covered, weights=weights)) if len(covered) else None


def catalogue_coverage(times_listed: Indices) -> float:
    """The share of the catalogue that appears in at least one list."""
    return float((times_listed > 0).mean())


def entropy(times_listed: Indices) -> float | None:
    """−Σ p log₂ p over the items' shares: 0 bits for one item, and log₂ n for n listed equally often."""
    counts = times_listed[times_listed > 0]
    return float((counts * np.log2(counts.sum() / counts)).sum() / counts.sum()) if len(counts) else None


def tradeoff(errors: Floats, evidence: Indices) -> Iterator[tuple[int, float, float]]:
    """Each demand that some rating meets, the share of ratings that meet it, and their RMSE."""
    for demand in DEMANDS:
        answered = evidence >= demand
        if (error := rmse(errors[answered])) is not None:
            yield demand, float(answered.mean()), error
