"""How much each term matters, by the marginal likelihood of the training ratings.

The likelihood is exact for a small data set. For a large one it is a product over samples of fixed size,
so this step takes the same time however much data there is.
"""

import math
from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import linalg, sparse

from recommender.arrays import Floats, Indices
from recommender.scorers.hybrid.terms import Rows, Term
from recommender.scorers.training import UNKNOWN

SAMPLE_SIZE = 500
# No one user or item fills a sample.
MOST_OF_ONE = 100

EXPECTED_NOISE = 0.4
# The prior's standard deviation for a variance's logarithm.
DOUBT = 1.5
MOST_STEPS = 12
LONGEST_STEP = 1.5
# Steps end when the next would gain less log likelihood than this.
SMALLEST_GAIN = 0.3
# Ratings that the terms explain perfectly would otherwise make the covariance singular.
LEAST_VARIANCE = 1e-4


def draw_samples(groups: Indices, within: Indices, count: int) -> list[Indices]:
    """Up to `count` samples of rows, each from a few random groups that overlap in `within`."""
    # The fixed seed makes a model a function of its data and settings alone.
    rng = np.random.default_rng(0)
    groups, within = (rng.permutation(numbers.max() + 1)[numbers] for numbers in (groups, within))
    order = np.lexsort((within, groups))
    place_in_group = np.arange(len(order)) - groups[order].searchsorted(groups[order])
    rows = order[place_in_group < MOST_OF_ONE][: count * SAMPLE_SIZE]
    return np.array_split(rows, math.ceil(len(rows) / SAMPLE_SIZE))


class Sample:
    """Ratings with each term's covariance among them, at a variance of one. Noise is the last term."""

    def __init__(self, rows: Rows, values: Floats, terms: list[Term], block_of: Indices) -> None:
        self.values = values
        self.designs = [_design(rows, term, block_of) for term in terms]
        self.designs.append(sparse.eye_array(len(values), format="csr"))
        # A row for each term, holding its covariance's lower triangle laid flat.
        self.triangles = sparse.vstack([_flat_triangle(z @ z.T) for z in self.designs], format="csr")

    def slope_and_curvature(self, variances: Floats) -> tuple[Floats, Floats]:
        """The log likelihood's gradient and average information, in the variances' logarithms."""
        size = len(self.values)
        # Transposed, the lower triangle is the upper one in the order that LAPACK works in place on.
        root = linalg.cholesky((variances @ self.triangles).reshape(size, size).T, overwrite_a=True)
        weights = linalg.cho_solve((root, False), self.values)
        pulls = np.stack([z @ (weights @ z) for z in self.designs], axis=1) * variances
        information = pulls.T @ linalg.cho_solve((root, False), pulls)
        inverse = linalg.lapack.dpotri(root, overwrite_c=True)[0].T
        inverse[np.diag_indices(size)] /= 2
        traces = 2 * variances * (self.triangles @ inverse.ravel())
        return (weights @ pulls - traces) / 2, information / 2


def fit_variances(samples: Sequence[Sample], terms: list[Term]) -> tuple[Floats, float]:
    """The most probable variance of each term and of the noise, by Newton's method."""
    expected = np.log([*(term.expected for term in terms), EXPECTED_NOISE])
    logs = expected.copy()
    for _ in range(MOST_STEPS):
        slopes, curvatures = zip(*(s.slope_and_curvature(np.exp(logs)) for s in samples), strict=True)
        slope = np.sum(slopes, axis=0) - (logs - expected) / DOUBT**2
        # A steep slope shortens the step, because far from the optimum the curvature misleads.
        curvature = np.sum(curvatures, axis=0) + np.diag(1 / DOUBT**2 + np.abs(slope) / LONGEST_STEP)
        step = np.linalg.solve(curvature, slope).clip(-LONGEST_STEP, LONGEST_STEP)
        logs = (logs + step).clip(min=np.log(LEAST_VARIANCE))
        if slope @ step / 2 < SMALLEST_GAIN:
            break
    return np.exp(logs[:-1]), float(np.exp(logs[-1]))


def _design(rows: Rows, term: Term, block_of: Indices) -> sparse.csr_array:
    """A column for each of the term's weights that these ratings depend on."""
    cells = rows.features.tocoo()
    conditions = rows.contexts[cells.row, term.context]
    kept = np.isin(block_of[cells.col], term.blocks) & (conditions != UNKNOWN)
    owners = rows.users[cells.row] * term.personal
    weights = (owners * (conditions.max() + 1) + conditions) * len(block_of) + cells.col
    columns, distinct = pd.factorize(weights[kept])
    values = cells.data[kept] / np.sqrt(len(term.blocks))
    return sparse.csr_array((values, (cells.row[kept], columns)), shape=(cells.shape[0], len(distinct)))


def _flat_triangle(square: sparse.csr_array) -> sparse.csr_array:
    lower = sparse.tril(square)
    places = lower.row * square.shape[0] + lower.col
    return sparse.csr_array((lower.data, places, [0, lower.nnz]), shape=(1, square.shape[0] ** 2))
