"""Cross-validation of the fuzzy trees and their rivals. A model sees its training fold and nothing else."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeRegressor

from analysis.columns import ResponseError
from analysis.multicriteria.baselines import MIN_SKILL, Prediction, plain_predictions, rounded
from analysis.multicriteria.estimator import FuzzyTree
from analysis.multicriteria.folds import held_out
from analysis.multicriteria.metrics import score
from analysis.multicriteria.ratings import Ratings, scales_differ
from analysis.multicriteria.results import FUZZY_TREE, Evaluation, Scores
from analysis.multicriteria.segments import assess, find_segments
from analysis.multicriteria.unseen import Pairs, by_biases, stand_ins
from analysis.numeric import Flags, Floats, attempt

MAX_FOLDS = 20

Predictions = dict[str, Prediction]


def evaluate(ratings: Ratings, folds: int = 5, seed: int = 0) -> Evaluation:
    pairs = None if ratings.users is None or ratings.items is None else Pairs(ratings.users, ratings.items)
    tests = _test_rows(ratings, pairs, folds, seed)
    tasks = {"given_criteria": _validate(ratings, tests, partial(given_criteria, ratings, seed))}
    reasons: dict[str, str] = {}
    if pairs:
        tasks["unseen_items"] = _validate(ratings, tests, partial(unseen_items, ratings, pairs, seed))
    else:
        absent = (role for role, ids in (("user", ratings.users), ("item", ratings.items)) if ids is None)
        reasons["unseen_items"] = f"no column is known to hold the {' or the '.join(absent)}"
    criteria, random = ratings.criteria, np.random.default_rng(seed)
    return Evaluation(
        given_criteria=tasks["given_criteria"],
        unseen_items=tasks.get("unseen_items"),
        verdicts={task: verdict(scores) for task, scores in tasks.items()},
        rules=FuzzyTree()
        .fit(pd.DataFrame(criteria, columns=ratings.columns.criteria), ratings.overall)
        .rules(),
        segments=attempt(reasons, "segments", assess, find_segments(criteria, random), criteria, random),
        columns=ratings.columns,
        rows=len(criteria),
        scale=(float(ratings.overall.min()), float(ratings.overall.max())),
        folds=folds,
        seed=seed,
        notes=ratings.notes,
        undefined=reasons,
    )


def given_criteria(ratings: Ratings, seed: int, test: Flags) -> Predictions:
    criteria = _on_overall_scale(ratings, ~test)
    return _every_model(criteria[~test], ratings.overall[~test], criteria[test], seed)


def unseen_items(ratings: Ratings, pairs: Pairs, seed: int, test: Flags) -> Predictions:
    """Of the test rows, only who and what is known."""
    known, overall = pairs.take(~test), ratings.overall[~test]
    values = np.column_stack([_on_overall_scale(ratings, ~test)[~test], overall])
    trained = stand_ins(known, values, np.random.default_rng(seed))
    asked = by_biases(known, values, pairs.take(test))
    criteria_only = FuzzyTree().fit(trained[:, :-1], overall).predict_with_score(asked[:, :-1])
    trained_on, asked_about = (_shifted(rows).clip(overall.min(), overall.max()) for rows in (trained, asked))
    return _every_model(trained_on, overall, asked_about, seed) | {
        f"{FUZZY_TREE}_criteria_only": criteria_only,
        "biases_rounded": rounded(asked[:, -1], overall),
    }


def verdict(scores: dict[str, Scores]) -> str:
    ours = scores[FUZZY_TREE].mae
    if ours >= (1 - MIN_SKILL) * scores["median"].mae:
        return f"{FUZZY_TREE} shows no skill: it is not clearly better than always answering the median."
    better = sorted((rival.mae, name) for name, rival in scores.items() if rival.mae < ours - 5e-5)
    losses = ", ".join(f"{name} ({mae:.4f})" for mae, name in better)
    return f"{FUZZY_TREE} (MAE {ours:.4f}) loses to {losses or 'no other model'}."


def _on_overall_scale(ratings: Ratings, training: Flags) -> Floats:
    """Every row's criteria. On a scale of their own, neither their mean nor the shift would make sense."""
    criteria, overall = ratings.criteria[training], ratings.overall[training]
    if not scales_differ(criteria, overall):
        return ratings.criteria
    return np.asarray(
        overall.min() + (ratings.criteria - criteria.min()) * np.ptp(overall) / np.ptp(criteria)
    )


def _shifted(predicted: Floats) -> Floats:
    """Move the criteria by how far this user and item's overall ratings lay from them in training."""
    criteria, overall = predicted[:, :-1], predicted[:, -1:]
    return np.asarray(criteria + overall - criteria.mean(axis=1, keepdims=True))


def _every_model(criteria: Floats, overall: Floats, asked: Floats, seed: int) -> Predictions:
    trees = {
        f"{kind}_{split}": FuzzyTree(kind, split)
        for kind in ("it2", "t1", "crisp")
        for split in ("id3", "c45")
    }
    trees[f"{FUZZY_TREE}_segments"] = FuzzyTree(target="segments", refinements=0, random_state=seed)
    return {
        **{name: tree.fit(criteria, overall).predict_with_score(asked) for name, tree in trees.items()},
        "cart": _cart(criteria, overall, asked),
        **plain_predictions(criteria, overall, asked),
    }


def _cart(criteria: Floats, overall: Floats, asked: Floats) -> Prediction:
    """A crisp binary tree, free to choose its thresholds, that answers with its leaf's median."""
    tree = DecisionTreeRegressor(max_depth=6, min_samples_leaf=5, random_state=0).fit(criteria, overall)
    medians = pd.Series(overall).groupby(tree.apply(criteria)).median()
    return Prediction(medians.loc[tree.apply(asked)].to_numpy(), tree.predict(asked))


def _test_rows(ratings: Ratings, pairs: Pairs | None, folds: int, seed: int) -> list[Flags]:
    if not 2 <= folds <= MAX_FOLDS:
        raise ResponseError(f"The number of folds must be from 2 to {MAX_FOLDS}, not {folds}.")
    if pairs:
        groups, unit = pairs.groups(), "pairs of user and item"
    elif ratings.users is not None:
        groups, unit = ratings.users, "users"
    else:
        groups, unit = np.arange(len(ratings.overall)), "rows"
    if (count := len(np.unique(groups))) < 2 * folds:
        raise ResponseError(f"{folds} folds take {2 * folds} {unit}, and the table has {count}.")
    return held_out(groups, folds, np.random.default_rng(seed))


def _validate(
    ratings: Ratings, tests: Sequence[Flags], predict: Callable[[Flags], Predictions]
) -> dict[str, Scores]:
    pooled: dict[str, Floats] = {}
    for test in tests:
        for name, prediction in predict(test).items():
            pooled.setdefault(name, np.empty((2, len(test))))[:, test] = prediction
    return {name: score(ratings.overall, Prediction(*both), tests) for name, both in pooled.items()}
