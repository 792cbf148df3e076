"""The arithmetic of fuzzy synthetic evaluation, W ∘ R, for any stack of weights and matrices."""

from functools import reduce

import numpy as np

from analysis.numeric import ROUNDING, Flags, Floats

# Operator -> how a weight meets a membership, and how the aims are then joined. The bounded sums stop at 1,
# which weights that add up to 1 never pass: the bounded sum of products is then the weighted sum.
STEPS: dict[str, tuple[np.ufunc, np.ufunc]] = {
    "weighted_sum": (np.multiply, np.add),
    "max_min": (np.minimum, np.maximum),
    "max_product": (np.multiply, np.maximum),
    "bounded_min": (np.minimum, np.add),
    "bounded_product": (np.multiply, np.add),
}


def compose(weights: Floats, matrices: Floats, operator: str) -> Floats:
    """From weights (… × aims) and matrices (… × styles × aims × grades) to … × styles × grades."""
    meet, join = STEPS[operator]
    terms = (meet(weights[..., aim, None, None], matrices[..., aim, :]) for aim in range(weights.shape[-1]))
    return np.asarray(np.minimum(reduce(join, terms), 1.0))


def normalised(amounts: Floats) -> Floats:
    """Scaled so that the last axis adds up to 1."""
    return np.asarray(amounts / amounts.sum(axis=-1, keepdims=True))


def mean_grade(composed: Floats) -> Floats:
    return np.asarray((normalised(composed) * np.arange(1, composed.shape[-1] + 1)).sum(axis=-1))


def largest(values: Floats) -> Flags:
    """Which entries of the last axis are the largest, or tie for it."""
    return np.asarray(values >= values.max(axis=-1, keepdims=True) - ROUNDING)
