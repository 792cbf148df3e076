"""The studentized range distribution, behind every Tukey interval and p-value.

Q = W / S, where W is the range of k standard normal values and S² an independent χ²(df) / df, so
P(Q > q) = E[P(W > qS)]. SciPy integrates that adaptively for one q at a time, and subtracts from 1, which
loses small p-values. Here P(W > w) is tabulated once for each k and the upper tail is summed directly.
Both integrands are smooth and die away on either side, where the trapezoid rule converges geometrically.
"""

import math
from collections.abc import Callable
from functools import cache, lru_cache

import numpy as np
from numpy.typing import ArrayLike
from scipy import interpolate, optimize, special

from analysis.numeric import Floats

# Beyond this range no two pairs exceed it together, to double precision, so the tail is the sum over pairs.
WIDEST_TABULATED = 24.0
# The integral over S stops where its density has fallen by e to this power.
DEPTH = 45.0


def upper_tail(q: ArrayLike, groups: int, df: float) -> Floats:
    """P(Q > q) for each q ≥ 0."""
    ratios = np.asarray(q, dtype=float)[..., None]
    reach = math.sqrt(DEPTH / df)
    step = min(0.05, 0.25 / math.sqrt(df))
    nodes = np.arange(-reach - DEPTH / df, min(reach, 3.0), step)
    # A large Q comes from a small S: the integrand is shaped like the density of log S, shifted this far.
    log_s = nodes - np.log1p(ratios**2 / (2 * df)) / 2
    terms = np.exp(_log_density(log_s, df) + _log_range_tail(ratios * np.exp(log_s), groups))
    return np.asarray(np.minimum(terms.sum(axis=-1) / np.exp(_log_density(nodes, df)).sum(), 1.0))


@lru_cache(maxsize=1024)
def critical_value(alpha: float, groups: int, df: float) -> float:
    """The q for which P(Q > q) = alpha."""
    # It lies between the value for a single pair and Bonferroni's for all pairs.
    lowest, highest = (-math.sqrt(2) * special.stdtrit(df, alpha / 2 / n) for n in (1, math.comb(groups, 2)))
    return float(optimize.brentq(lambda q: upper_tail(q, groups, df) - alpha, lowest * 0.99, highest * 1.01))


def _log_density(log_s: Floats, df: float) -> Floats:
    """Of log S, up to a constant."""
    return df * (log_s - np.expm1(2 * log_s) / 2)


def _log_range_tail(w: Floats, groups: int) -> Floats:
    return _log_pair_tail(w) + _log_excess_over_pair(groups)(np.minimum(w, WIDEST_TABULATED))


def _log_pair_tail(w: Floats) -> Floats:
    return np.asarray(math.log(2) + special.log_ndtr(-w / math.sqrt(2)))


@cache
def _log_excess_over_pair(groups: int) -> Callable[[Floats], Floats]:
    """log P(W > w) less the same for one pair: a gentle curve from 0 up to the log of the number of pairs."""
    w = np.linspace(0, WIDEST_TABULATED, 601)[1:]
    step = 0.125
    highest = w[:, None] / 2 + np.arange(-9, 9, step)
    below = special.ndtr(highest)
    far_below = special.ndtr(highest - w[:, None]) / below
    # Given the highest value, the chance that any other is more than w below it.
    with np.errstate(divide="ignore"):
        any_far_below = -np.expm1((groups - 1) * np.log1p(-np.minimum(far_below, 1.0)))
    density = groups * np.exp(-(highest**2) / 2) / math.sqrt(2 * math.pi) * below ** (groups - 1)
    excess = np.log(step * (density * any_far_below).sum(axis=1)) - _log_pair_tail(w)
    spline: Callable[[Floats], Floats] = interpolate.make_interp_spline(np.r_[0, w], np.r_[0, excess], k=7)
    return spline
