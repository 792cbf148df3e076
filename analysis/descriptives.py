"""Summaries and counts of each style, and whom they rest on."""

import math

import numpy as np
from scipy import special

from analysis.numeric import (
    Flags,
    Floats,
    Integers,
    UndefinedError,
    answered,
    noise_floor,
    with_ties_restored,
)
from analysis.responses import Responses
from analysis.results import CONFIDENCE, DIFFERENCES, Basis, Descriptives, LeftOut, TimeHistogram, Words
from analysis.settings import GRADES

TIME_BINS = 24


def describe(values: Floats) -> Descriptives:
    """The interval is mean ± t(n − 1) × sd / √n. Quartiles are R's default, type 7. NaN is skipped."""
    values = answered(values)
    n = len(values)
    if n == 0:
        return Descriptives(n=0, reason="nobody has a value for this style")
    mean = float(values.mean())
    minimum, q1, median, q3, maximum = np.quantile(values, [0, 0.25, 0.5, 0.75, 1]).tolist()
    sd = low = high = reason = None
    if n == 1:
        reason = "only one participant has a value for this style"
    elif (sd := float(values.std(ddof=1))) <= noise_floor(values):
        sd, reason = 0.0, "every participant has the same value for this style"
    else:
        margin = float(special.stdtrit(n - 1, (1 + CONFIDENCE) / 2)) * sd / math.sqrt(n)
        low, high = mean - margin, mean + margin
    return Descriptives(n, mean, median, q1, q3, minimum, maximum, sd, low, high, reason)


def basis(included: Flags, *exclusions: tuple[Flags, str]) -> Basis:
    """Count each participant who is not included under the first reason that applies to them."""
    unexplained = ~included
    left_out = []
    for applies, reason in exclusions:
        if count := int((unexplained & applies).sum()):
            left_out.append(LeftOut(count, reason))
        unexplained &= ~applies
    return Basis(int(included.sum()), left_out)


def grade_counts(answers: Floats) -> Integers:
    """Styles × grades, from one aim's participants × styles."""
    return np.stack([(answers == grade).sum(axis=0) for grade in range(1, len(GRADES) + 1)], axis=-1)


def difference_counts(responses: Responses) -> dict[str, list[int]]:
    if "difference" not in responses.trials:
        raise UndefinedError("the table does not have both rating_explained and rating_detailed")
    counts = {}
    for style, differences in _trials_by_style(responses, "difference").items():
        steps = np.sign(differences) * np.floor(with_ties_restored(np.abs(differences)) + 0.5)
        counts[style] = [int((steps == step).sum()) for step in DIFFERENCES]
    if not any(map(any, counts.values())):
        raise UndefinedError("no trial has both ratings")
    return counts


def time_histogram(responses: Responses) -> TimeHistogram:
    if "seconds" not in responses.cells:
        raise UndefinedError("the table has no seconds column")
    seconds = responses.cells["seconds"]
    positive = seconds[seconds > 0]
    if positive.size == 0:
        raise UndefinedError("no trial has a time above 0")
    # The margin gives the bins a width even when every time is the same.
    edges = np.geomspace(positive.min() / 1.05, positive.max() * 1.05, TIME_BINS + 1)
    counts, whiskers = {}, {}
    for style, times in zip(responses.styles, map(answered, seconds.T), strict=True):
        counts[style] = np.histogram(np.maximum(times, edges[0]), edges)[0].tolist()
        if times.size:
            low, high = np.quantile(times, [0.05, 0.95]).tolist()
            whiskers[style] = (low, high)
    return TimeHistogram(edges.tolist(), counts, whiskers)


def word_counts(responses: Responses) -> dict[str, Words]:
    if "words" not in responses.trials:
        raise UndefinedError("the table does not have the explanations' text")
    return {
        style: Words(len(words), float(words.mean()), int(words.min()), int(words.max()))
        for style, words in _trials_by_style(responses, "words").items()
        if words.size
    }


def _trials_by_style(responses: Responses, name: str) -> dict[str, Floats]:
    values = responses.trials[name]
    return {style: answered(values[responses.trial_styles == i]) for i, style in enumerate(responses.styles)}
