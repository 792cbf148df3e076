"""Names for the kinds of array that the package passes around."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]


def settled(values: Floats) -> Floats:
    """Round off floating-point error, so that a value exactly on a threshold passes it."""
    return np.round(values, 9)
