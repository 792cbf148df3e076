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
    return leading_directions(per_item_matrix(replace(left, values=centred)), dimensions)


def per_item_matrix(ratings: Ratings) -> sparse.csr_array:
    """Users by items, scaled so that the product of two columns is a mean over their raters, not a sum."""
    scaled = ratings.values / np.sqrt(np.bincount(ratings.items)[ratings.items] + INDIFFERENT_RATERS)
    return sparse.csr_array((scaled, (ratings.users, ratings.items)), shape=ratings.shape)


def leading_directions(matrix: sparse.csr_array, dimensions: int) -> Floats:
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
