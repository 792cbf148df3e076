"""How good held-out predictions are."""

from collections.abc import Sequence

import numpy as np
from sklearn.metrics import roc_auc_score

from analysis.multicriteria.baselines import Prediction, rounded
from analysis.multicriteria.memberships import third
from analysis.multicriteria.results import Scores
from analysis.numeric import Flags, Floats, Integers, with_ties_restored

_HIGH = 2
_F_BETAS = {"f05": 0.5, "f1": 1.0, "f2": 2.0}


def score(overall: Floats, prediction: Prediction, folds: Sequence[Flags]) -> Scores:
    """`overall` has two values or more, so its greatest is High and its least is not."""
    scale = (overall.min(), overall.max())
    true, said = third(overall, scale), third(rounded(prediction.rating, overall).rating, scale)
    errors, scores = np.abs(prediction.rating - overall), with_ties_restored(prediction.score)
    pooled = _measures(errors, true, said, scores)
    by_fold = [_measures(errors[rows], true[rows], said[rows], scores[rows]) for rows in folds]
    return Scores(
        mae=pooled["mae"],
        **{name: pooled.get(name) for name in ("precision", "recall", *_F_BETAS, "auc")},
        confusion=np.bincount(3 * true + said, minlength=9).reshape(3, 3).tolist(),
        fold_mae=[fold["mae"] for fold in by_fold],
        fold_sd={
            name: float(np.std([fold[name] for fold in by_fold], ddof=1))
            for name in pooled
            if all(name in fold for fold in by_fold)
        },
        undefined={} if "precision" in pooled else {"precision": "the model predicts no rating as High"},
    )


def _measures(errors: Floats, true: Integers, said: Integers, scores: Floats) -> dict[str, float]:
    """Those that are defined."""
    liked, chosen = true == _HIGH, said == _HIGH
    hits = (liked & chosen).sum()
    found = {"mae": errors.mean()}
    if chosen.any():
        found["precision"] = hits / chosen.sum()
    if liked.any():
        found["recall"] = hits / liked.sum()
        for name, beta in _F_BETAS.items():
            found[name] = (1 + beta**2) * hits / (beta**2 * liked.sum() + chosen.sum())
        if not liked.all():
            found["auc"] = roc_auc_score(liked, scores)
    return {name: float(value) for name, value in found.items()}
