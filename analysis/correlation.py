"""How the aims go together, and whether what people did agrees with what they said."""

import math
from itertools import combinations

import numpy as np
from scipy import special

from analysis.numeric import (
    EMPTY_TABLE,
    Floats,
    Integers,
    UndefinedError,
    competition_ranks,
    with_ties_restored,
)
from analysis.responses import Responses
from analysis.results import Correlation, Measure, Perception

# Aim -> the behaviour that measures it, and whether less of that is better. Effectiveness takes the size of
# r − r′, because an overestimate and an underestimate must not cancel.
BEHAVIOURS = {
    "efficiency": ("seconds", True),
    "effectiveness": ("absolute_difference", True),
    "persuasiveness": ("difference", False),
}


def spearman(responses: Responses) -> dict[str, list[Correlation]]:
    """Every pair of aims within each style."""
    if len(responses.aims) < 2:
        raise UndefinedError("the table has fewer than two aims")
    if not responses.styles:
        raise UndefinedError(EMPTY_TABLE)
    matrices = {}
    for column, style in enumerate(responses.styles):
        levels = {aim: _levels(responses.cells[aim][:, column]) for aim in responses.aims}
        matrices[style] = [_correlate(a, b, levels[a], levels[b]) for a, b in combinations(levels, 2)]
    return matrices


def perception(responses: Responses, measures: dict[str, Measure]) -> dict[str, Perception]:
    """Measured against perceived efficiency, effectiveness and persuasiveness."""
    aims = [aim for aim, (behaviour, _) in BEHAVIOURS.items() if aim in measures and behaviour in measures]
    compared = {aim: row for aim in aims if (row := _perception_of(aim, responses, measures)).measured}
    if not compared:
        raise UndefinedError("no aim has both survey answers and its measure of behaviour")
    return compared


def _perception_of(aim: str, responses: Responses, measures: dict[str, Measure]) -> Perception:
    behaviour, lower_is_better = BEHAVIOURS[aim]
    # One long pause would otherwise decide which style is the slowest.
    statistic = "median" if behaviour == "seconds" else "mean"
    measured, perceived, within_styles = {}, {}, {}
    for column, style in enumerate(responses.styles):
        did, said = getattr(measures[behaviour].styles[style], statistic), measures[aim].styles[style].mean
        if did is not None and said is not None:
            measured[style], perceived[style] = did, said
        levels = (_levels(responses.cells[name][:, column]) for name in (behaviour, aim))
        within_styles[style] = _correlate(behaviour, aim, *levels)
    return Perception(
        measure=behaviour,
        lower_is_better=lower_is_better,
        statistic=statistic,
        measured=measured,
        perceived=perceived,
        measured_rank=_ranks(measured, lower_is_better),
        perceived_rank=_ranks(perceived, lower_is_better=False),
        within_styles=within_styles,
    )


def _ranks(values: dict[str, float], lower_is_better: bool) -> dict[str, int]:
    scores = np.array(list(values.values())) * (-1 if lower_is_better else 1)
    return dict(zip(values, competition_ranks(scores).tolist(), strict=True))


def _correlate(a: str, b: str, first: Integers, second: Integers) -> Correlation:
    """Spearman's rho: Pearson's r of the mid-ranks, over participants who have both values.

    p is two-sided, from t = rho √((n − 2) / (1 − rho²)), which is rough below about ten participants.
    """
    both = (first >= 0) & (second >= 0)
    n = int(both.sum())
    if n < 2:
        return Correlation(a, b, n, reason="fewer than two participants have both values")
    x, y = _centred_ranks(first[both]), _centred_ranks(second[both])
    for name, ranks in ((a, x), (b, y)):
        if not ranks.any():
            return Correlation(a, b, n, reason=f"{name.replace('_', ' ')} is the same for every participant")
    rho = min(max(float((x * y).sum()) / math.sqrt((x * x).sum() * (y * y).sum()), -1.0), 1.0)
    if n == 2:
        return Correlation(a, b, n, rho, reason="a test needs three participants who have both values")
    t = abs(rho) * math.sqrt((n - 2) / (1 - rho**2)) if abs(rho) < 1 else math.inf
    return Correlation(a, b, n, rho, p=float(2 * special.stdtr(n - 2, -t)))


def _levels(values: Floats) -> Integers:
    """Each value's place among the distinct values, or -1 for NaN. Any subset then ranks without a sort."""
    values = with_ties_restored(values)
    return np.where(np.isnan(values), -1, np.searchsorted(np.unique(values), values))


def _centred_ranks(levels: Integers) -> Floats:
    counts = np.bincount(levels)
    return np.asarray((np.cumsum(counts) - counts / 2 - len(levels) / 2)[levels])
