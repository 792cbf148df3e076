"""What each metric is called, and how its value is written."""

from collections.abc import Callable
from functools import partial

from analysis.output.formats import MISSING, number
from recommender.evaluation.results import Evaluation

_three_places = partial(number, places=3)
_four_places = partial(number, places=4)


def _share(value: float | None) -> str:
    return MISSING if value is None else f"{number(100 * value, 1)}%"


METRICS: dict[str, tuple[str, Callable[[float | None], str]]] = {
    "rmse": ("RMSE", _three_places),
    "mae": ("MAE", _three_places),
    "precision": ("Precision", _four_places),
    "recall": ("Recall", _four_places),
    "ndcg": ("nDCG", _four_places),
    "item_coverage": ("Item space", _share),
    "weighted_item_coverage": ("Weighted item space", _share),
    "user_coverage": ("User space", _share),
    "catalogue_coverage": ("Catalogue", _share),
    "cold_item_coverage": ("Cold items covered", _share),
    "cold_item_rmse": ("Cold items’ RMSE", _three_places),
    "cold_user_coverage": ("Cold users covered", _share),
    "cold_user_rmse": ("Cold users’ RMSE", _three_places),
    "entropy": ("Entropy, bits", number),
    "intra_list_diversity": ("Intra-list diversity", _three_places),
    "intra_list_similarity": ("Intra-list similarity", _three_places),
}


def defined(evaluation: Evaluation, metric: str) -> dict[str, float]:
    """Its value for each recommender that has one."""
    return {name: value for name, each in evaluation.models.items() if (value := each[metric]) is not None}


def title(metric: str) -> str:
    return METRICS[metric][0]


def written(metric: str, value: float | None) -> str:
    return METRICS[metric][1](value)
