"""Names for the kinds of array that the package passes around."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]


def settled(values: Floats) -> Floats:
    """Round off floating-point error, so that a value exactly on a threshold passes it."""
    return np.round(values, 9)


def rows_by_group(groups: Indices) -> dict[int, Indices]:
    """Where each number occurs in `groups`, in order."""
    order = np.argsort(groups, kind="stable")
    numbers, starts = np.unique(groups[order], return_index=True)
    return dict(zip(numbers.tolist(), np.split(order, starts)[1:], strict=True))
