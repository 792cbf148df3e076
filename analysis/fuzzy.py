"""Fuzzy synthetic evaluation: each style's survey answers, summed up as memberships of five grades."""

import numpy as np

from analysis import robustness
from analysis.composition import compose, largest, mean_grade, normalised
from analysis.descriptives import basis, grade_counts
from analysis.numeric import ROUNDING, Floats, UndefinedError, attempt, competition_ranks
from analysis.responses import Responses
from analysis.results import Basis, Fuzzy, FuzzyOverview
from analysis.settings import AIMS, GRADES, WEIGHT_PRESETS, Settings

# The least share of answers on each side of Medium for opinion to count as split.
SPLIT_SHARE = 0.25


def evaluate(
    responses: Responses, settings: Settings, reasons: dict[str, str]
) -> tuple[dict[str, Fuzzy | None], FuzzyOverview]:
    """Each row of R is the share of a style's answers to one aim at each grade; the overall vector is W ∘ R.

    Every answer counts. An aim that nobody answered is dropped, and the other weights grow to make up for
    it. A style without answers to one of the rest is not evaluated, since it could not be compared.
    If there is no bootstrap, `reasons` is told why.
    """
    aims = [aim for aim in responses.aims if not np.isnan(responses.cells[aim]).all()]
    if not aims:
        raise UndefinedError("the table has no survey answers")
    weights = _weights_over(aims, settings.weights)
    counts = np.stack([grade_counts(responses.cells[aim]) for aim in aims], axis=1)
    undefined = {
        style: f"nobody answered about its {aims[answers.argmin()]}"
        for style, answers in zip(responses.styles, counts.sum(axis=-1), strict=True)
        if not answers.all()
    }
    columns = [column for column, style in enumerate(responses.styles) if style not in undefined]
    if not columns:
        raise UndefinedError("no style has answers to all of the aims")
    styles = [responses.styles[column] for column in columns]
    answers = np.stack([responses.cells[aim][:, columns] for aim in aims], axis=-1)

    matrices = normalised(counts[columns].astype(float))
    composed = compose(weights, matrices, settings.operator)
    memberships, scores = normalised(composed), mean_grade(composed)
    ranks = competition_ranks(scores)
    shares = compose(weights, matrices, "weighted_sum")
    preset_ranks = {
        name: competition_ranks(mean_grade(compose(_weights_over(aims, preset), matrices, settings.operator)))
        for name, preset in WEIGHT_PRESETS.items()
    }
    weight_space = robustness.weight_space_shares(matrices, settings)
    resampled = attempt(reasons, "bootstrap", robustness.resample_memberships, answers, weights, settings)
    bootstraps = None if resampled is None else robustness.summarise_resamples(resampled)

    evaluations: dict[str, Fuzzy | None] = dict.fromkeys(responses.styles)
    for i, style in enumerate(styles):
        evaluations[style] = Fuzzy(
            basis=_respondents(responses, columns[i], answers[:, i]),
            matrix=dict(zip(aims, matrices[i].tolist(), strict=True)),
            composed=composed[i].tolist(),
            membership=memberships[i].tolist(),
            grades=[GRADES[grade] for grade in np.flatnonzero(largest(memberships[i]))],
            score=float(scores[i]),
            rank=int(ranks[i]),
            negative_share=float(shares[i, :2].sum()),
            positive_share=float(shares[i, 3:].sum()),
            split=_is_split(shares[i]),
            weight_space_share=float(weight_space[i]),
            preset_ranks={name: int(places[i]) for name, places in preset_ranks.items()},
            bootstrap=bootstraps[i] if bootstraps else None,
        )
    return evaluations, FuzzyOverview(
        weights=dict(zip(aims, weights.tolist(), strict=True)),
        aims_left_out=[aim for aim in AIMS if settings.weights.get(aim) and aim not in aims],
        ranking=[[styles[i] for i in np.flatnonzero(ranks == rank)] for rank in np.unique(ranks)],
        resamples=0 if resampled is None else len(resampled),
        weight_draws=robustness.WEIGHT_DRAWS,
        undefined=undefined,
    )


def _weights_over(aims: list[str], weights: dict[str, float]) -> Floats:
    chosen = np.array([weights.get(aim, 0.0) for aim in aims])
    if not chosen.any():
        raise UndefinedError("nobody answered about the aims that have a weight")
    return normalised(chosen / chosen.max())  # huge weights would overflow their sum


def _is_split(shares: Floats) -> bool:
    medium, sides = shares[2], (shares[:2], shares[3:])
    return all(side.sum() >= SPLIT_SHARE - ROUNDING and side.max() > medium + ROUNDING for side in sides)


def _respondents(responses: Responses, column: int, answers: Floats) -> Basis:
    seen = responses.seen[:, column]
    return basis(
        np.isfinite(answers).sum(axis=1) > 0,
        (~seen, "they have no trial of this style"),
        (seen, "they did not answer the survey about this style"),
    )
