"""Tests of whether styles differ on one measure.

Each takes participants × styles. The paired tests need every cell filled; the paper's one-way tests skip
NaN. Sums of squares come from residuals, never from subtracting totals, so none can fall below zero.
"""

import math
from itertools import combinations
from typing import NamedTuple

import numpy as np
from scipy import special

from analysis import studentized_range
from analysis.numeric import (
    EMPTY_TABLE,
    Floats,
    Integers,
    UndefinedError,
    answered,
    noise_floor,
    with_ties_restored,
)
from analysis.results import CONFIDENCE, Anova, Contrast, Friedman, RmAnova


class Groups(NamedTuple):
    """The styles as separate groups."""

    sizes: Integers
    means: Floats  # NaN for a style without values
    compared: int  # styles with values
    df: int
    variance: float  # pooled


def rm_anova(complete: Floats) -> RmAnova:
    """One-way repeated-measures ANOVA, with the Greenhouse–Geisser correction.

    With E the residuals after participant and style means and S = EᵀE, ε = tr(S)² / ((k − 1) tr(S²)), and
    p comes from F(ε df1, ε df2). Generalized η² sets the styles against all variation; partial η² leaves
    out that between participants. Assumes independent participants and roughly normal differences.
    """
    n, k = _paired_shape(complete)
    means = complete.mean(axis=0)
    centred = complete - means
    residuals = centred - centred.mean(axis=1, keepdims=True)
    products = np.einsum("pi,pj->ij", residuals, residuals)
    styles, error = n * k * float(means.var()), float(products.trace())
    df1, df2 = k - 1, (k - 1) * (n - 1)
    if math.sqrt(error / df2) <= noise_floor(complete):
        raise UndefinedError("the differences between styles are the same for every participant")
    f = (styles / df1) / (error / df2)
    epsilon = min(max(error**2 / (df1 * float((products**2).sum())), 1 / df1), 1.0)
    return RmAnova(
        f=f,
        df1=df1,
        df2=df2,
        p_uncorrected=float(special.fdtrc(df1, df2, f)),
        epsilon=epsilon,
        p=float(special.fdtrc(epsilon * df1, epsilon * df2, f)),
        generalized_eta_squared=styles / (styles + float((centred**2).sum())),
        partial_eta_squared=styles / (styles + error),
    )


def paired_tukey(complete: Floats, styles: list[str]) -> list[Contrast]:
    """Each pair's own differences d against the studentized range: q = √2 |mean d| / (sd d / √n).

    No variance is pooled, so sphericity is not assumed. dz = mean d / sd d.
    """
    n, k = _paired_shape(complete)
    floor = noise_floor(complete)
    contrasts = []
    for (a, first), (b, second) in combinations(zip(styles, complete.T, strict=True), 2):
        gaps = first - second
        mean, sd = float(gaps.mean()), float(gaps.std(ddof=1))
        if sd <= floor:
            reason = "the difference between these two styles is the same for every participant"
            contrasts.append(Contrast(a, b, mean if abs(mean) > floor else 0.0, reason=reason))
        else:
            contrasts.append(_tukey_contrast(a, b, mean, sd / math.sqrt(n), k, n - 1, dz=mean / sd))
    return contrasts


def friedman(complete: Floats) -> Friedman:
    """Friedman's test on ranks within each participant, corrected for ties, by the χ² approximation.

    With ranks centred on 0, χ² = (k − 1) Σ (a style's rank sum)² / Σ rank². Kendall's W = χ² / (n (k − 1)).
    """
    n, k = _paired_shape(complete)
    values = with_ties_restored(complete)
    # A centred mid-rank is half of: the values below it, less the values above it.
    ranks = np.stack([np.sign(values[:, [style]] - values).sum(axis=1) / 2 for style in range(k)])
    spread = float((ranks**2).sum())
    if spread == 0:
        raise UndefinedError("every participant has the same value for all styles")
    chi2 = (k - 1) * float((ranks.sum(axis=1) ** 2).sum()) / spread
    return Friedman(chi2, k - 1, float(special.chdtrc(k - 1, chi2)), kendall_w=chi2 / (n * (k - 1)))


def anova(cells: Floats) -> Anova:
    """The paper's one-way ANOVA. It assumes separate groups with equal variances, which styles are not."""
    groups = _as_groups(cells)
    between = float(np.nansum(groups.sizes * (groups.means - np.nanmean(cells)) ** 2))
    df1 = groups.compared - 1
    f = between / df1 / groups.variance
    p = float(special.fdtrc(df1, groups.df, f))
    return Anova(f, df1, groups.df, p, eta_squared=between / (between + groups.variance * groups.df))


def tukey_hsd(cells: Floats, styles: list[str]) -> list[Contrast]:
    """The paper's Tukey HSD on the one-way ANOVA's pooled variance, in Kramer's form for unequal sizes."""
    groups = _as_groups(cells)
    contrasts = []
    for (i, a), (j, b) in combinations(enumerate(styles), 2):
        if groups.sizes[i] and groups.sizes[j]:
            difference = float(groups.means[i] - groups.means[j])
            error = math.sqrt(groups.variance * (1 / groups.sizes[i] + 1 / groups.sizes[j]))
            contrasts.append(_tukey_contrast(a, b, difference, error, groups.compared, groups.df))
        else:
            contrasts.append(Contrast(a, b, reason=f"nobody has a value for {b if groups.sizes[i] else a}"))
    return contrasts


def _tukey_contrast(
    a: str, b: str, difference: float, standard_error: float, groups: int, df: int, dz: float | None = None
) -> Contrast:
    unit = standard_error / math.sqrt(2)
    margin = studentized_range.critical_value(1 - CONFIDENCE, groups, df) * unit
    p = float(studentized_range.upper_tail(abs(difference) / unit, groups, df))
    return Contrast(a, b, difference, difference - margin, difference + margin, p, df, dz)


def _require_two_styles(styles: int) -> None:
    if styles < 2:
        raise UndefinedError("there is only one style" if styles else EMPTY_TABLE)


def _paired_shape(complete: Floats) -> tuple[int, int]:
    n, k = complete.shape
    _require_two_styles(k)
    if n < 2:
        raise UndefinedError(f"{'only one' if n else 'no'} participant has values for all the styles")
    return n, k


def _as_groups(cells: Floats) -> Groups:
    _require_two_styles(cells.shape[1])
    columns = [answered(column) for column in cells.T]
    sizes = np.array([len(column) for column in columns])
    compared = int(np.count_nonzero(sizes))
    if compared < 2:
        raise UndefinedError(f"{'only one style has' if compared else 'nobody has'} a value for this measure")
    df = int(sizes.sum()) - compared
    if df == 0:
        raise UndefinedError("no style has a value from more than one participant")
    means = np.array([column.mean() if column.size else np.nan for column in columns])
    variance = float(np.nansum((cells - means) ** 2)) / df
    if math.sqrt(variance) <= noise_floor(answered(means)):
        raise UndefinedError("the values do not vary within any style")
    return Groups(sizes, means, compared, df, variance)
