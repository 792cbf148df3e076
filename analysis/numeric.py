"""What every statistic shares: how to say it is undefined, and how to tell variation from rounding."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Flags = NDArray[np.bool_]

Arguments = ParamSpec("Arguments")
Table = TypeVar("Table")

# Far above the error of double precision, and far below any difference that answers can make.
ROUNDING = 1e-12
EMPTY_TABLE = "the table is empty"


class UndefinedError(Exception):
    """A statistic does not exist for this data. The message completes "not defined, because …"."""


def attempt(
    reasons: dict[str, str],
    name: str,
    compute: Callable[Arguments, Table],
    *args: Arguments.args,
    **kwargs: Arguments.kwargs,
) -> Table | None:
    """Compute a table, or file the reason why not under its name."""
    try:
        return compute(*args, **kwargs)
    except UndefinedError as error:
        reasons[name] = str(error)
        return None


def noise_floor(values: Floats) -> float:
    """The largest standard deviation that rounding alone could leave in sums of these values."""
    return ROUNDING * float(np.abs(values).max(initial=1.0))


def answered(values: Floats) -> Floats:
    return values[~np.isnan(values)]


def with_ties_restored(values: Floats) -> Floats:
    """Make equal what should rank equal: the mean of 0.1 and 0.2 is not quite 0.15 in binary."""
    return np.round(values, 10)


def competition_ranks(scores: Floats) -> Integers:
    """Rank the last axis from the highest down, with ties sharing the better rank: 1, 1, 3."""
    beaten_by = scores[..., None, :] > scores[..., :, None] + ROUNDING
    return np.asarray(1 + beaten_by.sum(axis=-1))
