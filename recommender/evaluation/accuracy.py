"""How far predicted ratings fall from real ones. An error is their difference. No errors give None."""

import numpy as np

from recommender.arrays import Floats


def mae(errors: Floats) -> float | None:
    return float(np.abs(errors).mean()) if len(errors) else None


def rmse(errors: Floats) -> float | None:
    return float(np.sqrt(np.square(errors).mean())) if len(errors) else None
