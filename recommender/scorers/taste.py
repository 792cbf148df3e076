"""A Gaussian process over items, which scores a newcomer with one small linear solve.

A person's ratings depart from the items' levels by their leniency, their taste and noise. Two items
share taste when the same people like both, or when their attributes are alike.

Large products use `einsum`, not `@`: on a busy server, waking BLAS's threads costs far more than the sums.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from recommender.arrays import Floats, Indices, Mask
from recommender.attributes import Attributes
from recommender.ratings import Ratings, damped_means, one_per_person
from recommender.scorers.biases import Biases, fit_biases
from recommender.settings import Settings

# An item's taste vector is shrunk as if this many more people had rated it, all indifferent.
INDIFFERENT_RATERS = 25
POWER_ROUNDS = 6


@dataclass(frozen=True)
class TasteScorer:
    biases: Biases
    tastes: Floats
    attributes: Attributes
    settings: Settings

    def score(self, items: Indices, values: Floats, local: Mask) -> Floats:
        levels = self.biases.local_levels(local)
        covariance = (
            self.settings.leniency_variance
            + self.settings.taste_weight * np.einsum("id,jd->ij", self.tastes, self.tastes[items])
            + self.settings.attribute_variance * self.attributes.similarity_to(items)
        )
        observed = covariance[items] + self.settings.noise_variance * np.eye(len(items))
        weights = np.linalg.solve(observed, values - levels[items])
        scores: Floats = levels + np.einsum("ij,j->i", covariance, weights)
        return scores


def fit_taste(ratings: Ratings, attributes: Attributes, settings: Settings) -> TasteScorer:
    biases = fit_biases(ratings, settings.damping)
    left = one_per_person(
        Ratings(ratings.users, ratings.items, biases.residuals, ratings.user_ids, ratings.item_ids)
    )
    centred = left.values - damped_means(left.users, left.values, left.shape[0], 0)[left.users]
    scaled = centred / np.sqrt(np.bincount(left.items)[left.items] + INDIFFERENT_RATERS)
    matrix = sparse.csr_array((scaled, (left.users, left.items)), shape=left.shape)
    return TasteScorer(biases, _leading_directions(matrix, settings.taste_dimensions), attributes, settings)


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
