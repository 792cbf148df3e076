"""Every metric of one recommender on one fold."""

from collections import defaultdict
from collections.abc import Iterable
from statistics import fmean

import numpy as np

from recommender.arrays import Floats, Indices, settled
from recommender.attributes import Attributes
from recommender.evaluation.accuracy import mae, rmse
from recommender.evaluation.coverage import coverage
from recommender.evaluation.holdout import Holdout
from recommender.evaluation.relevance import ndcg, precision, recall
from recommender.evaluation.results import Metrics, Options
from recommender.evaluation.shown import describe_lists
from recommender.scorers.base import Scorer

REASONS = {
    **dict.fromkeys(["precision", "recall", "ndcg"], "no user liked a held-out item that a list could hold"),
    "cold_item_coverage": "no item is cold",
    "cold_item_rmse": "no cold item was tested",
    **dict.fromkeys(["cold_user_coverage", "cold_user_rmse"], "no cold user was tested"),
}


def error_metrics(errors: Floats, holdout: Holdout, options: Options) -> Metrics:
    return {
        "rmse": rmse(errors),
        "mae": mae(errors),
        "cold_item_rmse": rmse(errors[holdout.evidence["items"] < options.cold_threshold]),
        "cold_user_rmse": rmse(errors[holdout.evidence["users"] < options.cold_threshold]),
    }


def list_metrics(
    scorer: Scorer, holdout: Holdout, attributes: Attributes, options: Options
) -> tuple[Metrics, dict[str, str]]:
    """The metrics, and why any of those on diversity is undefined."""
    length, rng = options.list_length, np.random.default_rng(options.seed)
    lists, judged = [], []
    times_supported = np.zeros(len(holdout.item_ratings))
    served: dict[str, list[bool]] = defaultdict(list)
    for request in holdout.requests:
        scores = scorer.score_user(request.user, request.situation)
        best = best_items(scores.values, request.rated, length, rng)
        lists.append(best.tolist())
        times_supported += scores.supported
        served[request.user].append(len(best) > 0 and bool(scores.supported[best].all()))
        if len(request.liked):
            judged.append((np.isin(best, request.liked), len(request.liked)))

    items = times_supported / len(lists)
    users = np.array([fmean(each) for each in served.values()])
    user_ratings = {request.user: len(request.rated) for request in holdout.requests}
    cold_users = np.array([user_ratings[user] < options.cold_threshold for user in served])
    shown = describe_lists(lists, attributes)
    return {
        "precision": mean_of(precision(hits, length) for hits, _ in judged),
        "recall": mean_of(recall(hits, liked) for hits, liked in judged),
        "ndcg": mean_of(ndcg(hits, liked, length) for hits, liked in judged),
        "item_coverage": coverage(items),
        "weighted_item_coverage": coverage(items, holdout.popularity),
        "catalogue_coverage": shown.catalogue_coverage,
        "user_coverage": coverage(users),
        "cold_item_coverage": coverage(items[holdout.item_ratings < options.cold_threshold]),
        "cold_user_coverage": coverage(users[cold_users]),
        "entropy": shown.entropy,
        "intra_list_diversity": shown.intra_list_diversity,
        "intra_list_similarity": shown.intra_list_similarity,
    }, shown.undefined


def best_items(scores: Floats, rated: Indices, length: int, rng: np.random.Generator) -> Indices:
    """Ties fall at random, because the order of an items table often gives away popularity."""
    unrated = np.delete(np.arange(len(scores)), rated)
    costs = -settled(scores[unrated])
    if len(unrated) > length:
        in_reach = costs <= np.partition(costs, length - 1)[length - 1]
        unrated, costs = unrated[in_reach], costs[in_reach]
    shuffled = rng.permutation(len(unrated))
    return unrated[shuffled[np.argsort(costs[shuffled], kind="stable")[:length]]]


def mean_of(values: Iterable[float]) -> float | None:
    listed = list(values)
    return fmean(listed) if listed else None
