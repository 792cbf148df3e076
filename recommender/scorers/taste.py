"""Items as short vectors, whose dot product is how alike the same people rate them."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from recommender.arrays import Floats
from recommender.ratings import Ratings, damped_means, one_per_person

# An item's taste vector is shrunk as if this many more people had rated it, all indifferent.
INDIFFERENT_RATERS = 25
POWER_ROUNDS = 6


def fit_tastes(ratings: Ratings, residuals: Floats, dimensions: int) -> Floats:
    """A row for each item. `residuals` is what the items' levels leave unexplained of each rating."""
    left = one_per_person(replace(ratings, values=residuals))
    centred = left.values - damped_means(left.users, left.values, left.shape[0], 0)[left.users]
    scaled = centred / np.sqrt(np.bincount(left.items)[left.items] + INDIFFERENT_RATERS)
    matrix = sparse.csr_array((scaled, (left.users, left.items)), shape=left.shape)
    return _leading_directions(matrix, dimensions)


def _leading_directions(matrix: sparse.csr_array, dimensions: int) -> Floats:
    """A narrow V such that V Vᵀ approximates MᵀM, by subspace iteration, which suits any shape or rank."""
    # The fixed start makes a model a function of its data and settings alone.
    basis = np.random.default_rng(0).standard_normal((matrix.shape[0], dimensions))
    for _ in range(POWER_ROUNDS):
        basis = _orthonormal(matrix @ (matrix.T @ basis))
    return np.asarray(matrix.T @ basis)


def _orthonormal(columns: Floats) -> Floats:
    """A basis of the columns' span, which is narrower than they are when they depend on each other."""
    squares, axes = np.linalg.eigh(np.einsum("ui,uj->ij", columns, columns))
    real = squares > 1e-10 * squares.max(initial=1e-10)
    return np.asarray(np.einsum("ui,ij->uj", columns, axes[:, real] / np.sqrt(squares[real])))
