"""Step 4: compare situations, by the cosine of their conditions' vectors laid end to end."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from recommender.arrays import Floats, Indices, settled


@dataclass(frozen=True)
class Factor:
    """`products` holds the dot product of each two conditions' vectors.

    Its last row and column are zeros, which is where the number for an unknown condition, −1, points.
    """

    name: str
    products: Floats
    in_data: bool


def compare_conditions(vectors: Mapping[str, Floats]) -> list[Factor]:
    """A condition that the data says nothing about resembles only itself, with a typical weight.

    With no context in the data at all, the cosine is thus the share of conditions that match.
    """
    learned = [row @ row for matrix in vectors.values() for row in matrix if row.any()]
    typical = float(np.mean(learned)) if learned else 1.0
    factors = []
    for name, matrix in vectors.items():
        products = matrix @ matrix.T + np.diag(typical * ~matrix.any(axis=1))
        factors.append(Factor(name, np.pad(products, (0, 1)), bool(matrix.any())))
    return factors


def cosines(factors: list[Factor], situations: Indices, target: Indices) -> Floats:
    """Each row of `situations` against `target`. Both hold a condition's number for each factor."""
    products, squares, target_square = np.zeros(len(situations)), np.zeros(len(situations)), 0.0
    for factor, conditions, wanted in zip(factors, situations.T, target, strict=True):
        products += factor.products[wanted, conditions]
        squares += factor.products[conditions, conditions]
        target_square += factor.products[wanted, wanted]
    lengths = np.sqrt(squares * target_square)
    return settled(np.divide(products, lengths, out=np.zeros_like(products), where=lengths > 0))
