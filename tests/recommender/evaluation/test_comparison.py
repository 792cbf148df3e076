from dataclasses import replace
from math import log2
from statistics import fmean, stdev

import numpy as np
import pandas as pd
import pytest

from recommender.evaluation import comparison
from recommender.evaluation.comparison import evaluate
from recommender.evaluation.measuring import best_items
from recommender.evaluation.results import Options, Point
from recommender.scorers import DEFAULT_SCORER, fit_scorer
from tests.recommender.data import dataset_of, planted, ratings_of

# The mean is 3. With a damping of 5, item_mean gives a 3 + 4/7, b 3 + 1/6, e and f 3, c 3 − 1/6, d 3 − 4/7.
TINY = dataset_of(
    ratings_of(ann={"a": 5, "b": 4, "d": 1}, bob={"a": 5, "d": 1}, cat={"c": 2}),
    [{"item": item, "genres": genre} for item, genre in zip("abcdef", "xxyyzz", strict=True)],
)


def table_of(**by_user):
    return pd.DataFrame(ratings_of(**by_user)).astype({"rating": float})


def small(effect=1.0):
    dataset = planted(effect)
    return replace(dataset, ratings=dataset.ratings[:1000])


def test_every_metric_on_a_case_worked_out_on_paper():
    test = table_of(cat={"b": 5, "e": 4}, dan={"a": 4, "unlisted": 5}, ann={"c": 2})
    found = evaluate(TINY, Options(("item_mean",), list_length=2, cold_threshold=2), test)
    # The lists: cat and dan get a, b; ann gets e, f, which nobody rated. cat should find b and e, and dan a.
    errors = np.array([19 / 6 - 5, 3 - 4, 25 / 7 - 4, 3 - 5, 17 / 6 - 2])
    second = 1 / log2(3)
    assert found.models["item_mean"] == pytest.approx(
        {
            "rmse": np.mean(errors**2) ** 0.5,
            "mae": np.mean(abs(errors)),
            "cold_item_rmse": np.mean(errors[[0, 1, 3, 4]] ** 2) ** 0.5,
            "cold_user_rmse": np.mean(errors[:4] ** 2) ** 0.5,
            "precision": 1 / 2,
            "recall": (1 / 2 + 1) / 2,
            "ndcg": (second / (1 + second) + 1) / 2,
            "item_coverage": 4 / 6,
            "weighted_item_coverage": 9 / 10,
            "catalogue_coverage": 4 / 6,
            "user_coverage": 2 / 3,
            "cold_item_coverage": 2 / 4,
            "cold_user_coverage": 2 / 2,
            "entropy": 2 / 3 * log2(3) + 1 / 3 * log2(6),
            "intra_list_diversity": 0,
            "intra_list_similarity": 1,
        }
    )
    assert found.mean_rmse == pytest.approx((11 / 5) ** 0.5)
    assert found.tradeoffs["items"]["item_mean"][-1] == Point(2, 1 / 5, pytest.approx(3 / 7))
    assert found.tradeoffs["users"]["item_mean"][-1] == Point(2, 1 / 5, pytest.approx(5 / 6))
    assert set(found.spread["item_mean"].values()) == {None}


def test_an_undefined_metric_is_none_with_a_reason():
    plain = replace(TINY, items=TINY.items[["item", "title"]])
    found = evaluate(plain, Options(("mean",), cold_threshold=1), table_of(ann={"a": 5, "c": 1}))
    assert {key for key, value in found.models["mean"].items() if value is None} == set(found.undefined)
    assert found.undefined["recall"] == "no user liked a held-out item that a list could hold"
    assert found.undefined["cold_user_coverage"] == "no cold user was tested"
    assert found.undefined["intra_list_diversity"] == "the items have no attributes to compare"


def test_a_user_who_rated_the_whole_catalogue_gets_no_list():
    found = evaluate(
        dataset_of(ratings_of(ann={"a": 5, "b": 1})), Options(("biases",)), table_of(ann={"a": 5})
    )
    assert (found.models["biases"]["user_coverage"], found.undefined["entropy"]) == (0, "there are no lists")


def test_context_is_found_when_it_is_there_and_shuffled_ratings_give_no_gain():
    dataset, options = small(), Options(folds=2)
    real = evaluate(dataset, options)
    assert real.models[DEFAULT_SCORER]["rmse"] < 0.8 * real.models["biases"]["rmse"]
    assert real.models[DEFAULT_SCORER]["ndcg"] > real.models["biases"]["ndcg"] + 0.1

    shuffled = dataset.ratings.assign(rating=np.random.default_rng(0).permutation(dataset.ratings["rating"]))
    noise = evaluate(replace(dataset, ratings=shuffled), options)
    assert noise.models["mean"]["rmse"] == pytest.approx(noise.mean_rmse)
    assert min(metrics["rmse"] for metrics in noise.models.values()) > 0.995 * noise.mean_rmse


def test_no_scorer_sees_a_pair_or_a_rating_that_it_is_tested_on(monkeypatch):
    asked = []

    def spy(name, training, settings):
        scorer = fit_scorer(name, training, settings)
        predict = scorer.predict

        def noting(table):
            assert "rating" not in table
            assert table.merge(training.ratings, on=["user", "item"]).empty
            asked.append(len(table))
            return predict(table)

        scorer.predict = noting
        return scorer

    monkeypatch.setattr(comparison, "fit_scorer", spy)
    dataset = small()
    twice = pd.concat([dataset.ratings.assign(mood=mood) for mood in ("Happy", "Sad")], ignore_index=True)
    evaluate(replace(dataset, ratings=twice), Options(("mean",), folds=4))
    assert asked == [500] * 4


def test_another_scale_stretches_the_errors_and_changes_nothing_else():
    dataset, options = small(), Options(("biases",), folds=2)
    stretched = replace(dataset, ratings=dataset.ratings.assign(rating=25 * (dataset.ratings["rating"] - 1)))
    usual, percent = evaluate(dataset, options), evaluate(stretched, options)
    assert (usual.basis.liked_from, percent.basis.liked_from) == (4, 75)
    errors = {key: 25 * usual.models["biases"][key] for key in ("rmse", "mae")}
    assert percent.models["biases"] == pytest.approx(usual.models["biases"] | errors)


def test_figures_are_the_mean_and_spread_of_the_folds_and_follow_the_seed():
    found = evaluate(small(), Options(("mean", "biases"), folds=3))
    errors = [fold["rmse"] for fold in found.by_fold["biases"]]
    assert (found.models["biases"]["rmse"], found.spread["biases"]["rmse"]) == (fmean(errors), stdev(errors))
    assert evaluate(small(), Options(("biases",), folds=3)).models["biases"] == found.models["biases"]
    assert evaluate(small(), Options(("biases",), folds=3, seed=1)).models["biases"] != found.models["biases"]


def test_large_data_is_sampled_but_a_test_table_is_scored_whole(monkeypatch):
    monkeypatch.setattr(comparison, "MOST_PREDICTED", 2)
    monkeypatch.setattr(comparison, "MOST_LISTED", 1)
    dataset = dataset_of(ratings_of(**{f"u{n}": {"a": 1 + n % 5} for n in range(20)}))
    basis = evaluate(dataset, Options(("mean",), folds=2)).basis
    assert (basis.held_out, basis.scored, basis.possible_lists, basis.lists) == (20, 4, 20, 2)
    basis = evaluate(dataset, Options(("mean",)), dataset.ratings).basis
    assert (basis.held_out, basis.scored, basis.possible_lists, basis.lists) == (20, 20, 20, 1)


def test_ties_in_a_list_fall_at_random_and_rated_items_stay_out():
    rng, scores = np.random.default_rng(0), np.array([3.0, 3, 9, 4, 3, 1])
    lists = {tuple(best_items(scores, np.array([2]), 2, rng)) for _ in range(40)}
    assert lists == {(3, 0), (3, 1), (3, 4)}
