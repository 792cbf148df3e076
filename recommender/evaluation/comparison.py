"""Comparing the recommenders on a data set: by cross-validation, or on a separate table of ratings."""

from collections import Counter, defaultdict
from collections.abc import Callable
from statistics import fmean, stdev

import numpy as np
import pandas as pd

from recommender.arrays import Floats, Indices
from recommender.attributes import describe_items
from recommender.datasets import Dataset
from recommender.evaluation.accuracy import rmse
from recommender.evaluation.coverage import tradeoff
from recommender.evaluation.folds import split
from recommender.evaluation.holdout import hold_out
from recommender.evaluation.measuring import REASONS, error_metrics, list_metrics, mean_of
from recommender.evaluation.results import Basis, Evaluation, Metrics, Options, Point
from recommender.scale import scale_of
from recommender.scorers import DEFAULT_SCORER, check_scorer_name, fit_scorer, scorer_names
from recommender.settings import Settings

# In a fold, in pairs of a user and a situation. They bound the calls to a scorer, whatever the data's size.
MOST_PREDICTED = 3000
MOST_LISTED = 500


def evaluate(
    dataset: Dataset,
    options: Options,
    test: pd.DataFrame | None = None,
    report_progress: Callable[[float, str], None] = lambda share, activity: None,
) -> Evaluation:
    """With `test`, a table like the data set's ratings, train on the whole data set and predict every row."""
    names = list(dict.fromkeys(options.models or scorer_names()))
    for name in names:
        check_scorer_name(name)
    splits = split(dataset, options.folds, options.seed) if test is None else [(dataset, test)]
    folds, most_predicted = (options.folds, MOST_PREDICTED) if test is None else (1, len(test))
    settings, rng = Settings(), np.random.default_rng(options.seed)
    attributes = describe_items(dataset.items, settings)
    liked_from = scale_of(dataset.ratings["rating"].to_numpy()).from_five(float(settings.liked_rating))

    by_fold: dict[str, list[Metrics]] = defaultdict(list)
    errors: dict[str, list[Floats]] = defaultdict(list)
    evidence, errors_of_mean, reasons = [], [], dict(REASONS)
    counts: Counter[str] = Counter()
    for fold, (training, held_out) in enumerate(splits):
        holdout = hold_out(training, held_out, liked_from, most_predicted, MOST_LISTED, rng)
        truth = holdout.rows["rating"].to_numpy()
        for done, name in enumerate(names, start=fold * len(names)):
            report_progress(done / (folds * len(names)), f"Testing {name} on fold {fold + 1} of {folds}")
            scorer = fit_scorer(name, training, settings)
            errors[name].append(scorer.predict(holdout.rows.drop(columns="rating")).values - truth)
            of_lists, undefined = list_metrics(scorer, holdout, attributes, options)
            by_fold[name].append(error_metrics(errors[name][-1], holdout, options) | of_lists)
            reasons |= undefined
            del scorer  # Or two would be in memory during the next fit.
        evidence.append(holdout.evidence)
        errors_of_mean.append(rmse(training.ratings["rating"].mean() - truth) or 0)
        counts.update(
            held_out=len(held_out),
            scored=len(truth),
            possible_lists=holdout.possible_requests,
            lists=len(holdout.requests),
            judged_lists=sum(len(request.liked) > 0 for request in holdout.requests),
        )

    models = {name: _across(by_fold[name], mean_of) for name in names}
    size = len(dataset.ratings), dataset.ratings["user"].nunique(), len(dataset.items)
    repeated = 0 if test is None else len(test.merge(dataset.ratings[["user", "item"]].drop_duplicates()))
    return Evaluation(
        default=DEFAULT_SCORER,
        models=models,
        spread={name: _across(by_fold[name], _deviation) for name in names},
        by_fold=dict(by_fold),
        undefined={key: reasons[key] for each in models.values() for key in each if each[key] is None},
        mean_rmse=fmean(errors_of_mean),
        tradeoffs={side: _curves(errors, [each[side] for each in evidence]) for side in evidence[0]},
        options=options,
        basis=Basis(*size, folds=folds, liked_from=liked_from, repeated=repeated, **counts),
    )


def _across(folds: list[Metrics], summarise: Callable[[list[float]], float | None]) -> Metrics:
    """Each metric over the folds in which it is defined."""
    return {key: summarise([value for fold in folds if (value := fold[key]) is not None]) for key in folds[0]}


def _deviation(values: list[float]) -> float | None:
    return stdev(values) if len(values) > 1 else None


def _curves(errors: dict[str, list[Floats]], evidence: list[Indices]) -> dict[str, list[Point]]:
    return {name: tradeoff(np.concatenate(each), np.concatenate(evidence)) for name, each in errors.items()}
