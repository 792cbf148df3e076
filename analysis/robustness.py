"""How far a fuzzy verdict depends on who took part, and on the weights that were chosen."""

import numpy as np

from analysis.composition import compose, largest, mean_grade, normalised
from analysis.numeric import Floats, UndefinedError, competition_ranks
from analysis.results import CONFIDENCE, FuzzyBootstrap
from analysis.settings import GRADES, Settings

WEIGHT_DRAWS = 10_000
# Resamples drawn at a time: this bounds memory, and does not affect the result.
BLOCK = 100


def weight_space_shares(matrices: Floats, settings: Settings) -> Floats:
    """How often each style has the best mean grade, under weights drawn evenly from all that add up to 1."""
    weights = np.random.default_rng([settings.seed, 1]).dirichlet(np.ones(matrices.shape[1]), WEIGHT_DRAWS)
    winners = largest(mean_grade(compose(weights, matrices, settings.operator)))
    return np.asarray(normalised(winners.astype(float)).mean(axis=0))


def resample_memberships(answers: Floats, weights: Floats, settings: Settings) -> Floats:
    """Resamples × styles × grades, from answers as participants × styles × aims.

    A participant is drawn with all their answers, which keeps the dependence between styles and aims.
    """
    if settings.resamples == 0:
        raise UndefinedError("the settings ask for no resamples")
    given = ~np.isnan(answers)
    if given.sum(axis=0).min() < 2:
        raise UndefinedError("a style has only one participant's answer to an aim")
    answers = answers[given.any(axis=(1, 2))]
    n = len(answers)
    # Counting is a matrix product. Single precision holds these whole numbers exactly, in any order of sums.
    chosen = (answers[..., None] == np.arange(1, len(GRADES) + 1)).reshape(n, -1).astype(np.float32)
    random = np.random.default_rng([settings.seed, 0])
    times_drawn = np.empty((BLOCK, n), dtype=np.float32)
    memberships = []
    for done in range(0, settings.resamples, BLOCK):
        block = times_drawn[: settings.resamples - done]
        for resample in block:
            resample[:] = np.bincount(random.integers(n, size=n), minlength=n)
        counts = (block @ chosen).astype(float).reshape(len(block), *answers.shape[1:], len(GRADES))
        usable = counts.any(axis=-1).all(axis=(1, 2))
        memberships.append(normalised(compose(weights, normalised(counts[usable]), settings.operator)))
    if sum(map(len, memberships)) < settings.resamples / 2:
        raise UndefinedError("most resamples leave a style without answers to an aim")
    return np.concatenate(memberships)


def summarise_resamples(memberships: Floats) -> list[FuzzyBootstrap]:
    """Percentile intervals, and how often each grade and rank comes out, for each style."""
    scores = mean_grade(memberships)
    tails = [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2]
    membership_low, membership_high = np.quantile(memberships, tails, axis=0).tolist()
    score_low, score_high = np.quantile(scores, tails, axis=0).tolist()
    grade_shares = normalised(largest(memberships).astype(float)).mean(axis=0).tolist()
    columns = (membership_low, membership_high, score_low, score_high, grade_shares, _rank_shares(scores))
    return [FuzzyBootstrap(*style) for style in zip(*columns, strict=True)]


def _rank_shares(scores: Floats) -> list[list[float]]:
    """Styles × ranks. Styles that tie share the ranks they span."""
    styles = scores.shape[1]
    best, worst = competition_ranks(scores), styles + 1 - competition_ranks(-scores)
    spans = (((best <= rank) & (rank <= worst)) / (worst - best + 1) for rank in range(1, styles + 1))
    shares: list[list[float]] = np.stack([span.mean(axis=0) for span in spans], axis=1).tolist()
    return shares
