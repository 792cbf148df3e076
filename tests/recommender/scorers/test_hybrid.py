from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
import pytest
from scipy.stats import multivariate_normal

from benchmarks import accuracy
from benchmarks.training import FACTORS, made_up
from recommender.scorers import fit_scorer
from recommender.scorers.hybrid import variances
from recommender.scorers.hybrid.features import FIRST_ATTRIBUTE, MOST_BLOCKS, item_features
from recommender.scorers.hybrid.learned import fold_of, learn_features
from recommender.settings import Settings
from tests.recommender.data import MOODS, planted, require_public_data

NONE_LEARNED = np.zeros(0, dtype=int)


@cache
def tiny():
    """The scorer, and all its ratings as one sample."""
    dataset = made_up(200, np.random.default_rng(0))
    scorer = fit_scorer("hybrid", dataset, Settings())
    rows = scorer._training_rows(np.arange(200))
    values = (scorer.training.ratings.values - scorer.mean) / scorer.spread
    return scorer, variances.Sample(rows, values, scorer.terms, scorer.features.block_of)


def covariance_of(sample, weights):
    return sum(weight * (z @ z.T).toarray() for z, weight in zip(sample.designs, weights, strict=True))


def test_predictions_are_the_gaussian_process_posterior_mean():
    scorer, sample = tiny()
    signal = covariance_of(sample, [*scorer.variances, 0])
    expected = signal @ np.linalg.solve(signal + scorer.noise * np.eye(200), sample.values)

    predicted = scorer.predict(scorer.training.dataset.ratings)

    assert predicted.values == pytest.approx((scorer.mean + scorer.spread * expected).clip(1, 5), abs=1e-3)


def test_the_slope_is_that_of_the_log_likelihood():
    _, sample = tiny()
    logs, direction = np.random.default_rng(0).normal([[-3], [0]], 1, (2, len(sample.designs)))
    below, above = (
        multivariate_normal.logpdf(sample.values, cov=covariance_of(sample, np.exp(logs + step * direction)))
        for step in (-1e-5, 1e-5)
    )

    slope, _ = sample.slope_and_curvature(np.exp(logs))

    assert slope @ direction == pytest.approx((above - below) / 2e-5, rel=1e-5)


def test_samples_of_large_data_find_the_one_factor_that_matters():
    dataset = made_up(4000, np.random.default_rng(0))
    scorer = fit_scorer("hybrid", dataset, Settings(), {name: FACTORS[name] for name in "ab"})
    nobody = {
        condition: scorer.score_user("", {condition[0]: condition}).values
        for condition in ("a0", "a1", "b0", "b1")
    }

    # The made-up effect of b has a deviation of 0.3 in each condition, and a has none.
    assert np.std(nobody["b0"] - nobody["b1"]) > 0.2
    assert np.std(nobody["a0"] - nobody["a1"]) < 0.05


@pytest.mark.parametrize(
    ("cheap", "dear"),
    [(["stall"] * 20, ["bistro|bar"] * 20), (range(20), range(1000, 9000, 400))],
    ids=["categories", "numbers"],
)
def test_an_unrated_item_is_scored_from_any_attribute(cheap, dear):
    dataset = planted()
    items = dataset.items[["item", "title"]].assign(price=list(map(str, [*cheap, *dear])))
    ratings = dataset.ratings[~dataset.ratings["item"].isin(["c9", "d9"])][::7]
    ratings = ratings.assign(rating=np.where(ratings["item"].str.startswith("d"), 5.0, 1.0))
    scorer = fit_scorer("hybrid", replace(dataset, ratings=ratings, items=items), Settings())

    predicted = scorer.predict(pd.DataFrame({"user": "nobody", "item": ["c9", "d9"]}))

    assert predicted.values.round().tolist() == [1, 5]
    assert predicted.supported.tolist() == [True, True]


def test_prose_ids_blanks_and_constants_are_no_attributes():
    columns = {
        "plot": ["A", "B", "C"],
        "blank": "",
        "same": "x",
        "kind": ["a|b", "b", ""],
        "size": list("123"),
    }
    items = pd.DataFrame({"item": list("xyz"), "title": "T"} | columns)

    assert item_features(items, NONE_LEARNED).attributes == ["kind", "size"]


def test_many_attributes_share_a_bounded_number_of_blocks():
    items = pd.DataFrame({"item": list("xyz"), "title": "T"} | {f"is{n}": list("aab") for n in range(40)})

    features = item_features(items, NONE_LEARNED)

    assert (len(features.attributes), features.block_of.max()) == (40, FIRST_ATTRIBUTE + MOST_BLOCKS - 1)


def test_a_users_features_never_depend_on_their_own_ratings():
    ratings = tiny()[0].training.ratings
    changed = replace(ratings, values=np.where(ratings.users == 0, 6 - ratings.values, ratings.values))
    own, newcomers = fold_of(np.array([0, -1]))

    before, after = (learn_features(each, 3)[0] for each in (ratings, changed))

    assert np.array_equal(before[own], after[own])
    assert not np.allclose(before[newcomers], after[newcomers])


def test_the_description_says_how_each_factor_acts():
    dataset = planted()
    dataset = replace(dataset, ratings=dataset.ratings[::31])

    both, neither = (
        fit_scorer("hybrid", data, Settings(), factors).describe()
        for data, factors in (
            (dataset, MOODS | {"place": ["In", "Out"]}),
            (replace(dataset, items=dataset.items[["item", "title"]]), {}),
        )
    )

    assert "attributes (genres, directors)" in both
    assert "The situation (mood) acted through both" in both
    assert "does not record place, which acted only through the participant's own ratings" in both
    assert neither.endswith("under a weak prior. The study used no context.")
    assert "attributes" not in neither


def test_it_beats_biases_on_comoda():
    require_public_data()
    fold = next(accuracy.known_users(accuracy.comoda(), seed=0))

    hybrid, biases = (
        (accuracy.ours(name, *fold) - fold[-1]["rating"]).std() for name in ("hybrid", "biases")
    )

    assert hybrid < biases - 0.03
