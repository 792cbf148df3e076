"""What a researcher can choose about an analysis. Imports without NumPy, pandas or SciPy."""

import math
from numbers import Real

import msgspec

AIMS = ("efficiency", "effectiveness", "persuasiveness", "satisfaction", "trust", "transparency")
GRADES = ("Very poor", "Poor", "Medium", "Good", "Very good")

OPERATORS = {
    "weighted_sum": "Weighted sum",
    "max_min": "Max–min",
    "max_product": "Max–product",
    "bounded_min": "Bounded sum of minima",
    "bounded_product": "Bounded sum of products",
}

# The paper weighs the aims equally, and remarks that a provider cares most for persuasiveness and a user
# for effectiveness. The figures for those two views are our own starting points.
WEIGHT_PRESETS: dict[str, dict[str, float]] = {
    "equal": dict.fromkeys(AIMS, 1.0),
    "provider": dict(zip(AIMS, (1.0, 1.0, 3.0, 2.0, 2.0, 1.0), strict=True)),
    "user": dict(zip(AIMS, (1.5, 3.0, 0.5, 2.0, 1.5, 1.5), strict=True)),
}

MAX_RESAMPLES = 100_000
# Larger seeds would not survive a JSON reader that holds numbers as doubles.
MAX_SEED = 2**53 - 1


class Settings(msgspec.Struct, frozen=True):
    """The choices behind the fuzzy evaluation and the exploratory section. No p-value depends on them."""

    # Only the proportions matter. An aim that is not named weighs nothing.
    weights: dict[str, float] = msgspec.field(default_factory=WEIGHT_PRESETS["equal"].copy)
    operator: str = "weighted_sum"
    seed: int = 0
    # 0 skips the bootstrap.
    resamples: int = 2000
    # Whether to look for what drives satisfaction, which uses the seed too.
    exploratory: bool = True

    def __post_init__(self) -> None:
        _check_weights(self.weights)
        # A copy in plain floats: the caller's dict may change later, and JSON cannot hold NumPy's numbers.
        weights = {aim: float(self.weights[aim]) for aim in AIMS if aim in self.weights}
        msgspec.structs.force_setattr(self, "weights", weights)
        if self.operator not in OPERATORS:
            raise ValueError(f"There is no operator {self.operator!r}. Choose from {', '.join(OPERATORS)}.")
        _check_whole_number("The seed", self.seed, MAX_SEED)
        _check_whole_number("The number of resamples", self.resamples, MAX_RESAMPLES)


def _check_weights(weights: dict[str, float]) -> None:
    for aim, weight in weights.items():
        if aim not in AIMS:
            raise ValueError(f"There is no aim {aim!r} to weigh. Choose from {', '.join(AIMS)}.")
        if isinstance(weight, bool) or not isinstance(weight, Real) or not 0 <= float(weight) < math.inf:
            raise ValueError(f"The weight of {aim} must be a number, 0 or more, not {weight!r}.")
    if not any(weights.values()):
        raise ValueError("At least one aim needs a weight above 0.")


def _check_whole_number(name: str, value: int, highest: int) -> None:
    if isinstance(value, bool) or not isinstance(value, int) or not 0 <= value <= highest:
        raise ValueError(f"{name} must be a whole number from 0 to {highest:,}, not {value!r}.")
