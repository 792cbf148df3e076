"""The effects that hold for everyone, by generalised ridge regression on all the ratings.

Each person's own terms act as correlated noise in their ratings, so a horror fan's praise of a horror film
counts for less. Time and memory are linear in the ratings.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from scipy import linalg, sparse
from scipy.sparse.linalg import LinearOperator, cg

from recommender.arrays import Floats, Indices
from recommender.scorers.training import UNKNOWN

# Runs are as long as the limit on cells allows, within these bounds.
SHORTEST_RUN, LONGEST_RUN = 100, 256
MOST_CELLS = 50_000_000
TOLERANCE = 1e-4
MOST_ROUNDS = 200


class Precision:
    """The inverse of the ratings' personal covariance.

    The ratings are sorted by user and cut into runs of one length, which count as independent of each other.
    """

    def __init__(self, users: Indices, covariance: Callable[[Indices], Floats]) -> None:
        self.order = np.argsort(users, kind="stable")
        length = int(np.clip(MOST_CELLS // len(users), SHORTEST_RUN, LONGEST_RUN))
        starts = range(0, len(users), length)
        self.runs = np.zeros((len(starts), length, length), dtype=np.float32)
        for run, start in zip(self.runs, starts, strict=True):
            rows = self.order[start : start + length]
            run[: len(rows), : len(rows)] = linalg.inv(covariance(rows))
        self.diagonal = self._unsorted(self.runs.diagonal(axis1=1, axis2=2))

    def times(self, values: Floats) -> Floats:
        by_run = np.resize(values[self.order].astype(np.float32), (*self.runs.shape[:2], 1))
        return self._unsorted(self.runs @ by_run)

    def _unsorted(self, by_run: NDArray[np.floating]) -> Floats:
        values = np.empty(len(self.order))
        values[self.order] = by_run.ravel()[: len(values)]
        return values


def fit_effects(
    features: sparse.csr_array,
    variances: Floats,
    items: Indices,
    slots: Indices,
    values: Floats,
    precision: Precision,
) -> Floats:
    """What each item gains in each slot, by conjugate gradients. A slot is one condition of one context.

    `variances` has a row for each feature and a column for each slot. `slots` has a row for each rating.
    """
    width, deviations = variances.shape[1], np.sqrt(variances)
    known = slots != UNKNOWN
    cells = (items[:, None] * width + slots)[known]
    starts = np.append(0, known.sum(axis=1).cumsum())
    # A row for each rating, which picks its item's effect in each of its slots.
    picks = sparse.csr_array((np.ones(len(cells)), cells, starts), (len(items), features.shape[0] * width))

    def effects(weights: Floats) -> Floats:
        return np.asarray(features @ (deviations * weights.reshape(-1, width)))

    def pull(on_ratings: Floats) -> Floats:
        return np.ravel(deviations * (features.T @ (on_ratings @ picks).reshape(-1, width)))

    def curvature(weights: Floats) -> Floats:
        return weights + pull(precision.times(picks @ effects(weights).ravel()))

    diagonal = 1 + variances * (features.power(2).T @ (precision.diagonal @ picks).reshape(-1, width))
    weights, _ = cg(
        LinearOperator((variances.size,) * 2, curvature, dtype=float),
        pull(precision.times(values)),
        M=sparse.diags_array(1 / diagonal.ravel()),
        rtol=TOLERANCE,
        maxiter=MOST_ROUNDS,
    )
    return effects(weights)
