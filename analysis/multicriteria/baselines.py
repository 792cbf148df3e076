"""The plain predictors that a fuzzy tree has to beat."""

from typing import NamedTuple

import numpy as np

from analysis.multicriteria.memberships import levels_of, nearest
from analysis.numeric import Floats

# A model that takes a smaller share off the median's error has been lucky, or is of no use.
MIN_SKILL = 0.05


class Prediction(NamedTuple):
    rating: Floats
    score: Floats  # The same before rounding, which ranks items more finely.


def plain_predictions(criteria: Floats, overall: Floats, asked: Floats) -> dict[str, Prediction]:
    """Fitted on `criteria` and `overall`, for the rows of criteria in `asked`."""
    median = np.full(len(asked), np.median(overall))
    mean = asked.mean(axis=1)
    centre = criteria.mean(axis=0)
    slopes = np.linalg.lstsq(criteria - centre, overall - overall.mean())[0]
    linear = (asked - centre) @ slopes + overall.mean()
    return {
        "median": Prediction(median, median),
        "criteria_mean": Prediction(mean, mean),
        "linear": Prediction(linear.clip(overall.min(), overall.max()), linear),
        # A tree answers on the scale, which alone lowers the absolute error.
        "linear_rounded": rounded(linear, overall),
    }


def rounded(scores: Floats, overall: Floats) -> Prediction:
    levels = levels_of(overall)
    return Prediction(levels[nearest(levels, scores)], scores)
