"""Low, Medium and High on a rating scale, shaped by the histogram of its ratings."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from analysis.numeric import Floats, Integers

Kind = Literal["crisp", "t1", "it2"]
Span = tuple[float, float]

MAX_LEVELS = 101
# The share of a rating's histogram bar that its footprint of uncertainty covers.
FOOTPRINT = 0.25


@dataclass(frozen=True)
class Partition:
    """The lower and upper memberships are equal, unless the sets are interval type-2."""

    kind: Kind
    levels: Floats
    bounds: Floats  # (lower, upper) × terms × levels

    def of(self, ratings: Floats) -> Floats:
        """(lower, upper) × terms × ratings. Between two levels, a fuzzy membership is interpolated."""
        if self.kind == "crisp":
            return self.bounds[:, :, nearest(self.levels, ratings)]
        return np.array([[np.interp(ratings, self.levels, term) for term in side] for side in self.bounds])


def partition(ratings: Floats, kind: Kind, scale: Span | None = None) -> Partition:
    """Triangles that peak at the scale's bottom, middle and top, and are straight in percentile rank.

    So a 4 is the more High, the nearer its rank is to that of a 5. But a rating stands for a whole bar of
    ranks: the type-2 bounds are the least and greatest membership over the middle of that bar.
    """
    levels = np.union1d(levels_of(ratings), scale or ())
    span = (levels[0], levels[-1])
    if kind == "crisp" or len(levels) == 1:
        return Partition(kind, levels, np.array([np.eye(3)[:, third(levels, span)]] * 2))
    bars = np.bincount(nearest(levels, ratings), minlength=len(levels)) + 1.0  # No two levels share a rank.
    ranks = bars.cumsum() - bars / 2
    peaks = np.interp(np.linspace(*span, 3), levels, ranks)
    reach = bars * FOOTPRINT / 2 if kind == "it2" else 0.0
    start, end = ranks - reach, ranks + reach

    def triangle(term: int, at: Floats) -> Floats:
        return np.asarray(np.interp(at, peaks, np.eye(3)[term]))

    lower = [np.minimum(triangle(term, start), triangle(term, end)) for term in range(3)]
    upper = [triangle(term, np.clip(peaks[term], start, end)) for term in range(3)]
    return Partition(kind, levels, np.array([lower, upper]))


def levels_of(ratings: Floats) -> Floats:
    """The values in use, or an even grid over them if the scale is continuous."""
    values = np.unique(ratings)
    return values if len(values) <= MAX_LEVELS else np.linspace(values[0], values[-1], MAX_LEVELS)


def nearest(levels: Floats, ratings: Floats) -> Integers:
    """Each rating's place in `levels`. Halves go up."""
    return np.searchsorted((levels[1:] + levels[:-1]) / 2, ratings, side="right")


def third(ratings: Floats, scale: Span) -> Integers:
    """The crisp term: 0, 1 or 2 for the third of the scale. From 1 to 5, only 3 is Medium."""
    low, high = scale
    thrice = np.round(3 * (ratings - low) / (high - low), 9) if high > low else np.full(len(ratings), 1.5)
    return (thrice > 1).astype(np.int64) + (thrice >= 2)
