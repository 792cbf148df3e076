"""Segments of participants who are satisfied by different styles."""

import numpy as np

from analysis.multicriteria.folds import sample
from analysis.multicriteria.results import Preferences, Segment
from analysis.numeric import ROUNDING, Floats, UndefinedError
from analysis.responses import Responses

MIN_PARTICIPANTS = 50
MAX_PARTICIPANTS = 1000
MIN_STABILITY = 0.75
SHUFFLES = 99
# In grades, above the segment's own mean over the styles.
MIN_PREFERENCE = 0.3


def find_preferences(responses: Responses, seed: int) -> Preferences:
    random = np.random.default_rng(seed)
    if len(responses.styles) < 3:
        raise UndefinedError("it takes three styles to tell a pattern of preferences from noise")
    eligible = responses.cells["satisfaction"]
    eligible = eligible[np.isfinite(eligible).all(axis=1)]
    if len(eligible) < MIN_PARTICIPANTS:
        raise UndefinedError(
            f"it takes {MIN_PARTICIPANTS} participants who gave their satisfaction with every style, "
            f"and the study has {len(eligible)}"
        )
    answers = eligible[sample(len(eligible), MAX_PARTICIPANTS, random)]
    shuffled = random.permuted(np.tile(answers, (SHUFFLES, 1, 1)), axis=1)
    if _leading_share(answers) <= _leading_share(shuffled).max() + ROUNDING:
        raise UndefinedError("participants' preferences among the styles differ no more than chance would")

    # scikit-learn takes longer to import than the whole report takes to compute.
    from analysis.multicriteria.segments import assess, find_segments

    profiles = answers - answers.mean(axis=1, keepdims=True)
    segments = find_segments(profiles, random)
    quality = assess(segments, profiles, random)
    if quality.stability < MIN_STABILITY:
        raise UndefinedError(
            "the segments change from one subsample to the next "
            f"(their stability is {quality.stability:.2f}, and it takes {MIN_STABILITY})"
        )
    labels = segments.of(profiles)
    found = [_segment(answers[labels == label], responses.styles) for label in np.unique(labels)]
    return Preferences(len(answers), len(eligible), quality, sorted(found, key=lambda s: -s.participants))


def _leading_share(answers: Floats) -> Floats:
    """How much of the variation in preferences lies along one direction. Clustering finds groups in anything,
    so it runs only if this is more than when each style's answers are dealt to participants at random.
    """
    rest = answers - answers.mean(axis=-1, keepdims=True)
    rest -= rest.mean(axis=-2, keepdims=True)
    variances = np.linalg.eigvalsh(rest.mT @ rest)
    return np.asarray(variances[..., -1] / (variances.sum(axis=-1) + 1e-6))


def _segment(answers: Floats, styles: list[str]) -> Segment:
    means = dict(zip(styles, answers.mean(axis=0).tolist(), strict=True))
    preferred = [style for style in styles if means[style] >= answers.mean() + MIN_PREFERENCE]
    return Segment(len(answers), means, sorted(preferred, key=lambda style: -means[style]))
