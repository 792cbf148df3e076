from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.recommendations import FACTORS, WORDING, draw_history, draw_situations
from recommender.datasets import DatasetError
from recommender.explanations import STYLES
from recommender.planning import Rated, check_support, describe, fit, recommend
from recommender.settings import Settings
from tests.recommender.data import (
    HAPPY,
    MOODS,
    SAD,
    dataset_of,
    planted_model,
    ratings_of,
    real_model,
)

ALL = list(STYLES)


def typical_participant(seed):
    model, rng = real_model("starter"), np.random.default_rng(seed)
    return recommend(model, draw_history(model, "typical", rng), *draw_situations(1, rng), ALL, WORDING, rng)


def test_a_seed_gives_the_same_recommendations_on_any_thread():
    alone = [typical_participant(seed) for seed in range(20)]

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(typical_participant, range(20))) == alone


def test_fallbacks_are_rare_on_the_starter_films():
    trials = [shown for seed in range(100) for shown in typical_participant(seed)]

    assert np.mean([bool(shown.fallbacks) for shown in trials]) < 0.05


def test_a_recommendation_records_its_rank_and_what_was_kept():
    model = planted_model(effect=0.8)
    history = [Rated(f"d{n}", 3, HAPPY) for n in range(4)] + [Rated("d4", 3, SAD)]

    [shown] = recommend(model, history, HAPPY, ["Context-aware"], WORDING, np.random.default_rng(0))

    assert (shown.item[0], shown.rank, shown.fallbacks) == ("c", 1, [])
    assert shown.evidence == {
        "situation": HAPPY,
        "local_ratings": (model.dataset.ratings["mood"] == "Happy").sum(),
        "local_threshold": 0.5,
        "own_ratings": 4,
        "own_threshold": 0.5,
    }


def test_thin_local_data_is_widened_and_recorded():
    model = fit(planted_model(effect=0.8).dataset, MOODS, Settings(min_local_ratings=2000))
    history = [Rated(f"d{n}", 3, SAD) for n in range(4)]

    [shown] = recommend(model, history, HAPPY, ["Avg"], WORDING, np.random.default_rng(0))

    assert shown.fallbacks == ["few_local_ratings", "few_own_ratings"]
    assert (shown.evidence["local_ratings"], shown.evidence["local_threshold"]) == (3200, -1)


def test_the_version_follows_the_data_the_factors_and_the_settings():
    dataset = planted_model().dataset
    version = fit(dataset, FACTORS, Settings()).version
    changed = [
        fit(replace(dataset, ratings=dataset.ratings[1:]), FACTORS, Settings()),
        fit(replace(dataset, items=dataset.items.assign(title="Thaw")), FACTORS, Settings()),
        fit(dataset, MOODS, Settings()),
        fit(dataset, FACTORS, Settings(damping=4.0)),
    ]

    assert fit(dataset, dict(reversed(FACTORS.items())), Settings()).version == version
    assert len({version, *(model.version for model in changed)}) == 5


@pytest.mark.parametrize(
    ("bounds", "pool"), [((1, 9), ["c", "b"]), ((3, 9), ["c", "b", "a"]), ((1, 1), ["c"])]
)
def test_the_pool_holds_the_most_rated_items(bounds, pool):
    dataset = dataset_of(ratings_of(ann={"a": 5, "b": 5, "c": 5}, bo={"b": 5, "c": 5}, cy={"c": 5}))
    settings = Settings(pool_min_ratings=2, min_pool_size=bounds[0], max_pool_size=bounds[1])

    assert fit(dataset, {}, settings).rating_pool == pool


def test_the_description_says_when_context_acts_only_through_own_ratings():
    model = planted_model(with_context=False)

    assert not model.has_context
    assert "3,200 ratings of 40 items by 80 people" in describe(model)
    assert "context acted only through the participant's own ratings" in describe(model)
    assert "Pearson" not in describe(model)


def test_the_description_gives_the_prefiltering_settings_when_they_apply():
    model = planted_model(effect=0.8)

    assert model.has_context
    assert "in each of 2 item clusters" in describe(model)
    assert "a cosine of at least 0.5" in describe(model)
    assert "only through" not in describe(model)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda r, i: (r.assign(rating=r["rating"] * 2), i), "ratings run from .* to 10, but"),
        (lambda r, i: (r.assign(rating=r["rating"] // 4), i), "ratings run from 0 to 1, but"),
        (
            lambda r, i: (r.replace("Sad", "Bored"), i),
            "“Bored” for mood, but the study knows only: Happy, Sad",
        ),
        (lambda r, i: (r[r["item"].isin(i["item"][:19])], i[:19]), "needs at least 20 items, .* has 19"),
        (lambda r, i: (r[r["user"].isin(["0", "1"])], i), "The Avg style"),
        (lambda r, i: (r.assign(user=r["user"] + r["item"]), i), "The Simu style"),
        (lambda r, i: (r, i.assign(genres="", directors="Director " + i["item"])), "The Simi style"),
        (lambda r, i: (r, i.drop(columns="directors")), "The Content style"),
    ],
)
def test_says_why_data_cannot_carry_a_study(change, message):
    dataset = planted_model().dataset
    ratings, items = change(dataset.ratings, dataset.items)
    model = fit(replace(dataset, ratings=ratings, items=items), MOODS, Settings())

    check_support(planted_model(), ALL, 12)
    with pytest.raises(DatasetError, match=message):
        check_support(model, ALL, 12)


@pytest.mark.parametrize(
    ("factors", "styles", "asked", "message"),
    [
        ({}, ["Context-aware"], 12, "at least one context factor"),
        (MOODS, ["Tarot"], 12, "no style named “Tarot”"),
        (MOODS, ["Avg"], 41, "can rate from 1 to 40 items"),
    ],
)
def test_says_why_a_protocol_cannot_be_run(factors, styles, asked, message):
    with pytest.raises(DatasetError, match=message):
        check_support(fit(planted_model().dataset, factors, Settings()), styles, asked)


def test_a_single_rating_is_refused_with_a_message_and_no_crash():
    model = fit(dataset_of([{"user": "ann", "item": "x", "rating": 5} | HAPPY]), MOODS, Settings())

    with pytest.raises(DatasetError, match="can rate from 1 to 1 items"):
        check_support(model, ALL, 12)
