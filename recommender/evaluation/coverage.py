"""How much of the catalogue, and how many of the users, a recommender serves."""

import numpy as np

from recommender.arrays import Floats, Indices
from recommender.evaluation.accuracy import rmse
from recommender.evaluation.results import Point

# The least evidence, in training ratings, that the trade-off tries demanding before it predicts.
DEMANDS = (0, 1, 2, 5, 10, 20, 50, 100)
# The error on a smaller share of the ratings is mostly noise.
LEAST_SHARE = 0.01


def coverage(covered: Floats, weights: Indices | None = None) -> float | None:
    """Σ weight × covered / Σ weight, where `covered` is how often each item or user was, from 0 to 1."""
    return float(np.average(covered, weights=weights)) if len(covered) else None


def catalogue_coverage(times_listed: Indices) -> float:
    """The share of the catalogue that appears in at least one list."""
    return float((times_listed > 0).mean())


def entropy(times_listed: Indices) -> float | None:
    """−Σ p log₂ p over the items' shares: 0 bits for one item, and log₂ n for n listed equally often."""
    counts = times_listed[times_listed > 0]
    return float((counts * np.log2(counts.sum() / counts)).sum() / counts.sum()) if len(counts) else None


def tradeoff(errors: Floats, evidence: Indices) -> list[Point]:
    """A point for each demand that enough ratings meet. `evidence` has a count for each error."""
    answered = {demand: errors[evidence >= demand] for demand in DEMANDS}
    return [
        Point(demand, len(left) / len(errors), error)
        for demand, left in answered.items()
        if (error := rmse(left)) is not None and len(left) >= LEAST_SHARE * len(errors)
    ]
